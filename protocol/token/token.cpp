#include "protocol/token/token.h"

#include <sodium.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <nlohmann/json.hpp>
#include <optional>

namespace phalanx::token {
namespace {

using Json = nlohmann::json;
using Kind = Refusal::Kind;

constexpr int kBase64Url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
constexpr std::string_view kHeader = R"({"alg":"HS256","typ":"JWT"})";
constexpr std::array<std::string_view, 3> kRoleNames{"player", "spectator", "admin"};
// In the year 5138. A later time was surely given in milliseconds, and would never come.
constexpr double kLatestTimeS = 1e11;

std::string to_base64url(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), kBase64Url), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), kBase64Url);
  text.pop_back();  // its terminator
  return text;
}

// Anything but an object, if the part does not hold one.
Json decode_part(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &size, nullptr, kBase64Url) != 0) {
    return {};
  }
  bytes.resize(size);
  return Json::parse(bytes, nullptr, /*allow_exceptions=*/false);
}

tl::unexpected<Refusal> refuse_token(std::string detail, Kind kind = Kind::kInvalid) {
  return tl::unexpected(Refusal{kind, std::move(detail)});
}

// Signatures are compared as text, so that each token has just one spelling.
tl::expected<Json, Refusal> signed_payload(std::string_view token, const Secret& secret) {
  if (token.empty())
    return refuse_token("this match takes a token, and none was given", Kind::kMissing);
  if (token.size() > kMaxTokenBytes || std::count(token.begin(), token.end(), '.') != 2) {
    return refuse_token("the token is not a JSON Web Token of at most " +
                        std::to_string(kMaxTokenBytes) + " bytes");
  }
  const std::string_view signed_part = token.substr(0, token.rfind('.'));
  const std::string_view signature = token.substr(signed_part.size() + 1);
  const std::string expected = to_base64url(secret.sign(signed_part));
  if (signature.size() != expected.size() ||
      sodium_memcmp(signature.data(), expected.data(), expected.size()) != 0) {
    return refuse_token("the token is not signed by HS256 with this daemon's secret");
  }
  const std::size_t dot = signed_part.find('.');
  Json header = decode_part(signed_part.substr(0, dot));
  if (!header.is_object() || header["alg"] != "HS256" || header.contains("crit")) {
    return refuse_token("the token's header must have the \"alg\" HS256, and no \"crit\"");
  }
  Json payload = decode_part(signed_part.substr(dot + 1));
  if (!payload.is_object()) return refuse_token("the token's claims are not a JSON object");
  return payload;
}

// Reads claims by their types, and remembers the first that is wrong. Null counts as absent.
class ClaimReader {
 public:
  explicit ClaimReader(Json payload) : payload_(std::move(payload)) {}

  void require(bool holds, const char* key, const char* expected) {
    if (holds || !fault_.empty()) return;
    fault_ = std::string("the token's \"") + key + "\" must be " + expected;
  }

  std::string text(const char* key) {
    const Json& value = payload_[key];
    require(value.is_null() || value.is_string(), key, "text");
    return value.is_string() ? value.get<std::string>() : "";
  }

  // One text stands for a list of one.
  std::vector<std::string> texts(const char* key) {
    const Json& value = payload_[key];
    std::vector<std::string> texts;
    for (const Json& item : value) {
      require(item.is_string() && !value.is_object(), key, "text or a list of texts");
      if (item.is_string()) texts.push_back(item.get<std::string>());
    }
    return texts;
  }

  bool flag(const char* key) {
    const Json& value = payload_[key];
    require(value.is_null() || value.is_boolean(), key, "true or false");
    return value == true;
  }

  std::optional<std::int64_t> time_s(const char* key) {
    const Json& value = payload_[key];
    const double seconds = value.is_number() ? value.get<double>() : -1;
    const bool is_time = seconds >= 0 && seconds < kLatestTimeS;
    require(value.is_null() || is_time, key, "a Unix time in seconds");
    return is_time ? std::optional(static_cast<std::int64_t>(seconds)) : std::nullopt;
  }

  Role role() {
    const auto found = std::find(kRoleNames.begin(), kRoleNames.end(), text("role"));
    require(found != kRoleNames.end(), "role", "player, spectator or admin");
    return found == kRoleNames.end() ? Role{} : static_cast<Role>(found - kRoleNames.begin());
  }

  bool has_known_version() { return payload_["ver"].is_null() || payload_["ver"] == kTokenVersion; }
  const std::string& fault() const { return fault_; }

 private:
  Json payload_;
  std::string fault_;
};

}  // namespace

std::string_view name_of(Role role) { return kRoleNames.at(static_cast<std::size_t>(role)); }

tl::expected<std::string, std::string> mint(const Claims& claims, const Secret& secret) {
  Json payload{{"ver", kTokenVersion},
               {"aud", claims.match_id},
               {"exp", claims.expires_at_s},
               {"role", name_of(claims.role)}};
  if (!claims.seats.empty()) payload["seats"] = claims.seats;
  if (!claims.subject.empty()) payload["sub"] = claims.subject;
  if (!claims.name.empty()) payload["name"] = claims.name;
  if (claims.thin_only) payload["thin_only"] = true;
  if (!claims.id.empty()) payload["jti"] = claims.id;

  std::string token = to_base64url(kHeader) + ".";
  try {
    token += to_base64url(payload.dump());
  } catch (const Json::type_error&) {
    return tl::make_unexpected("a name is not valid UTF-8");
  }
  token += "." + to_base64url(secret.sign(token));
  if (token.size() <= kMaxTokenBytes) return token;
  return tl::make_unexpected("the token would have more than " + std::to_string(kMaxTokenBytes) +
                             " bytes");
}

tl::expected<Claims, Refusal> verify(std::string_view token, const Secret& secret,
                                     std::string_view match_id, std::int64_t now_s) {
  auto payload = signed_payload(token, secret);
  if (!payload) return tl::unexpected(payload.error());

  ClaimReader reader(std::move(*payload));
  reader.require(reader.has_known_version(), "ver", "1");
  const std::vector<std::string> matches = reader.texts("aud");
  reader.require(!matches.empty(), "aud", "the match's id");
  const std::optional<std::int64_t> expires_at_s = reader.time_s("exp");
  reader.require(expires_at_s.has_value(), "exp", "a Unix time in seconds");
  const std::int64_t starts_at_s = reader.time_s("nbf").value_or(0);
  Claims claims{.match_id = std::string(match_id),
                .expires_at_s = expires_at_s.value_or(0),
                .role = reader.role(),
                .seats = reader.texts("seats"),
                .subject = reader.text("sub"),
                .name = reader.text("name"),
                .thin_only = reader.flag("thin_only"),
                .id = reader.text("jti")};
  reader.require(claims.seats.empty() != (claims.role == Role::kPlayer), "seats",
                 "given for a player, and for no other role");
  if (!reader.fault().empty()) return refuse_token(reader.fault());

  if (std::find(matches.begin(), matches.end(), match_id) == matches.end()) {
    return refuse_token("the token is for another match", Kind::kWrongMatch);
  }
  if (now_s >= claims.expires_at_s) {
    const std::string age = std::to_string(now_s - claims.expires_at_s);
    return refuse_token("the token expired " + age + " s ago", Kind::kExpired);
  }
  if (now_s + kClockSkewS < starts_at_s) return refuse_token("the token is not valid yet");
  return claims;
}

std::string random_id() {
  std::string bytes(12, '\0');
  randombytes_buf(bytes.data(), bytes.size());
  return to_base64url(bytes);
}

std::int64_t unix_time_s() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::seconds(1);
}

}  // namespace phalanx::token
