#include "protocol/token/token.h"

#include <gmock/gmock.h>

namespace phalanx::token {
namespace {

using Kind = Refusal::Kind;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::int64_t kNow = 1'800'000'000;
const Secret kSecret = Secret::from_text("0123456789abcdef0123456789abcdef").value();
const Claims kRed{.match_id = "final",
                  .expires_at_s = kNow + 60,
                  .role = Role::kPlayer,
                  .seats = {"red"},
                  .subject = "user-7",
                  .name = "Zoë",
                  .thin_only = true,
                  .id = "1"};

std::string base64url(std::string_view bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const auto byte = [&](std::size_t at) { return at < bytes.size() ? bytes[at] & 0xff : 0; };
    text += kDigits[((byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8)) & 63];
  }
  return text;
}

std::string signed_as_is(const std::string& claims,
                         const std::string& header = R"({"alg":"HS256"})") {
  const std::string text = base64url(header) + "." + base64url(claims);
  return text + "." + base64url(kSecret.sign(text));
}

Refusal refusal_of(const std::string& token, std::int64_t now_s = kNow) {
  const auto claims = verify(token, kSecret, "final", now_s);
  EXPECT_FALSE(claims) << token;
  return claims ? Refusal{} : claims.error();
}

TEST(Tokens, AMintedOneGivesItsClaimsBack) {
  EXPECT_EQ(verify(mint(kRed, kSecret).value(), kSecret, "final", kNow).value(), kRed);
}

// Version 1, as Python's hmac module signed it.
TEST(Tokens, OneOfTheFirstVersionStaysValid) {
  const char* const token =
      "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJ2ZXIiOiAxLCAiYXVkIjogImZpbmFsIiwgImV4cCI6IDE4MDA"
      "wMDAwNjAsICJyb2xlIjogInBsYXllciIsICJzZWF0cyI6IFsicmVkIl0sICJzdWIiOiAidXNlci03IiwgIm5hbWU"
      "iOiAiWm9cdTAwZWIiLCAidGhpbl9vbmx5IjogdHJ1ZSwgImp0aSI6ICIxIn0._VM9rIxfoBrLdoROyY0gr5iArqH"
      "lo7C5PZxz0g-X4Sg";
  EXPECT_EQ(verify(token, kSecret, "final", kNow).value(), kRed);
}

TEST(Tokens, ChangingAnyCharacterOrCuttingItShortMakesItInvalid) {
  const std::string token = mint(kRed, kSecret).value();
  for (std::size_t at = 0; at < token.size(); ++at) {
    std::string forged = token;
    forged[at] = forged[at] == 'A' ? 'B' : 'A';
    EXPECT_EQ(refusal_of(forged).kind, Kind::kInvalid);
    EXPECT_EQ(refusal_of(token.substr(0, at)).kind, at == 0 ? Kind::kMissing : Kind::kInvalid);
  }
  EXPECT_EQ(refusal_of(token + "=").kind, Kind::kInvalid);
}

TEST(Tokens, AnotherSecretOrAlgorithmIsRefused) {
  const Secret other = Secret::from_text(std::string(32, 'x')).value();
  EXPECT_EQ(refusal_of(mint(kRed, other).value()).kind, Kind::kInvalid);

  const std::string claims = R"({"aud":"final","exp":1900000000,"role":"admin"})";
  EXPECT_TRUE(verify(signed_as_is(claims), kSecret, "final", kNow));
  const std::string none = R"({"alg":"none"})";
  EXPECT_EQ(refusal_of(base64url(none) + "." + base64url(claims) + ".").kind, Kind::kInvalid);
  EXPECT_THAT(refusal_of(signed_as_is(claims, none)).detail, HasSubstr("HS256"));
}

TEST(Tokens, OneExpiresOnItsVerySecond) {
  const std::string token = mint(kRed, kSecret).value();
  EXPECT_TRUE(verify(token, kSecret, "final", kNow + 59));
  EXPECT_EQ(refusal_of(token, kNow + 60).kind, Kind::kExpired);
}

TEST(Tokens, AMatchmakersClockMayBeAMinuteAhead) {
  const std::string token =
      signed_as_is(R"({"aud":"final","exp":1900000000,"nbf":1800000060,"role":"admin"})");
  EXPECT_TRUE(verify(token, kSecret, "final", kNow));
  EXPECT_THAT(refusal_of(token, kNow - 1).detail, HasSubstr("not valid yet"));
}

TEST(Tokens, OneForAnotherMatchIsRefused) {
  for (const char* match_id : {"fina", "final2", "Final", "*"}) {
    Claims claims = kRed;
    claims.match_id = match_id;
    EXPECT_EQ(refusal_of(mint(claims, kSecret).value()).kind, Kind::kWrongMatch);
  }
}

TEST(Tokens, ClaimsMayBeSpelledAsOtherLibrariesSpellThem) {
  const std::string token = signed_as_is(
      R"({"iss":"lobby", "aud":["semi","final"], "exp":1900000000.5, "role":"player",
          "seats":"red", "name":null, "rank":{"elo":9}})");
  EXPECT_THAT(verify(token, kSecret, "final", kNow).value().seats, ElementsAre("red"));
}

TEST(Tokens, AWrongClaimIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("aud":"final","role":"admin")", "exp"},
      {R"("aud":"final","exp":1900000000000,"role":"admin")", "exp"},
      {R"("aud":"final","exp":"1900000000","role":"admin")", "exp"},
      {R"("exp":1900000000,"role":"admin")", "aud"},
      {R"("aud":{"a":"final"},"exp":1900000000,"role":"admin")", "aud"},
      {R"("aud":"final","exp":1900000000)", "role"},
      {R"("aud":"final","exp":1900000000,"role":"player")", "seats"},
      {R"("aud":"final","exp":1900000000,"role":"spectator","seats":["red"])", "seats"},
      {R"("aud":"final","exp":1900000000,"role":"admin","thin_only":1)", "thin_only"},
      {R"("aud":"final","exp":1900000000,"role":"admin","ver":2)", "ver"}};
  for (const auto& [claims, key] : cases) {
    EXPECT_THAT(refusal_of(signed_as_is("{" + claims + "}")).detail, HasSubstr('"' + key + '"'));
  }
  EXPECT_THAT(refusal_of(signed_as_is("[1]")).detail, HasSubstr("JSON object"));
}

TEST(Tokens, TheLongestThatIsMintedIsAccepted) {
  Claims claims = kRed;
  std::string longest;
  for (claims.name.assign(2800, 'n'); const auto token = mint(claims, kSecret);
       claims.name += 'n') {
    longest = *token;
  }
  EXPECT_GE(longest.size(), kMaxTokenBytes - 1);
  EXPECT_TRUE(verify(longest, kSecret, "final", kNow));
  EXPECT_THAT(refusal_of(longest + "AA").detail, HasSubstr("4096 bytes"));
}

TEST(Secrets, OneHasFrom32To4096BytesAndNoErrorQuotesIt) {
  EXPECT_TRUE(Secret::from_text(std::string(4096, 'k')));
  for (const std::string& text : {std::string(31, 'k'), std::string(4097, 'k'),
                                  std::string(20, 'k') + "\n" + std::string(20, 'k')}) {
    EXPECT_THAT(Secret::from_text(text).error(), testing::Not(HasSubstr("kkk")));
  }
}

TEST(Secrets, WhatAnEditorAddsAroundOneIsNoPartOfIt) {
  const auto saved = Secret::from_text("\xef\xbb\xbf 0123456789abcdef0123456789abcdef\r\n");
  EXPECT_EQ(saved.value().sign("text"), kSecret.sign("text"));
}

}  // namespace
}  // namespace phalanx::token
