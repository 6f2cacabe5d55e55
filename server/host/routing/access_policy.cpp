#include "server/host/routing/access_policy.h"

#include <algorithm>
#include <cctype>

#include "config/reader/diagnostic.h"
#include "protocol/token/token.h"
#include "server/host/network/remote.h"

namespace phalanx::host {
namespace {

using wire::GoodbyeReason;

constexpr std::string_view kAfterScheme = "://";

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string authority_of(const std::string& origin) {
  const std::size_t scheme_end = origin.find(kAfterScheme);
  return scheme_end == std::string::npos ? "" : origin.substr(scheme_end + kAfterScheme.size());
}

// Anyone can point a name of their own at 127.0.0.1, and their page then has the daemon's origin.
bool is_local_name(const std::string& authority) {
  auto address = wire::parse_address(authority);
  if (!address) address = wire::parse_address(authority + ":80");
  if (!address) return false;
  const std::string host = lower_case(address->host);
  return parse_ip(host) || host == "localhost" || host.ends_with(".localhost");
}

wire::Goodbye goodbye_for(const token::Refusal& refusal) {
  switch (refusal.kind) {
    case token::Refusal::Kind::kMissing:
      return {GoodbyeReason::kTokenRequired, refusal.detail};
    case token::Refusal::Kind::kExpired:
      return {GoodbyeReason::kTokenExpired, refusal.detail};
    case token::Refusal::Kind::kWrongMatch:
      return {GoodbyeReason::kTokenForOtherMatch, refusal.detail};
    case token::Refusal::Kind::kInvalid:
      break;
  }
  return {GoodbyeReason::kTokenInvalid, refusal.detail};
}

std::string_view bearer_token_of(const HttpRequest& request) {
  const std::string_view header = request.authorization;
  if (!lower_case(request.authorization).starts_with("bearer ")) return {};
  return header.substr(header.rfind(' ') + 1);
}

Denial forbid(std::string why) { return {403, {GoodbyeReason::kNotPermitted, std::move(why)}}; }

}  // namespace

tl::expected<std::string, std::string> parse_origin(const std::string& text) {
  if (text == "*") return text;
  std::string origin = lower_case(text);
  if (origin.ends_with('/')) origin.pop_back();
  const std::string authority = authority_of(origin);
  if (authority.empty() || authority.find_first_of("/?#*@ ") != std::string::npos) {
    return tl::make_unexpected("'" + text +
                               "' is not * or an origin, such as https://play.example.com");
  }
  if ((origin.starts_with("https:") && origin.ends_with(":443")) ||
      (origin.starts_with("http:") && origin.ends_with(":80"))) {
    origin.erase(origin.rfind(':'));
  }
  return origin;
}

tl::expected<match::Grant, wire::Goodbye> AccessPolicy::authorise(const wire::Hello& hello,
                                                                  std::int64_t now_s) const {
  if (!rules_.secret) return match::open_grant(hello);
  auto claims = token::verify(hello.token, *rules_.secret, rules_.match_id, now_s);
  if (!claims) return tl::unexpected(goodbye_for(claims.error()));
  if (claims->role == token::Role::kAdmin) {
    return tl::unexpected(forbid("an admin token is for the admin API only").cause);
  }
  const bool is_delayed = rules_.delays_spectators && claims->role == token::Role::kSpectator;
  return match::Grant{
      .identity = claims->subject.empty() ? "token " + hello.token : "subject " + claims->subject,
      .name = std::move(claims->name),
      .seats = std::move(claims->seats),
      .may_be_peer = !claims->thin_only && !is_delayed};
}

std::string AccessPolicy::subject_of(const wire::Hello& hello, std::int64_t now_s) const {
  if (!rules_.secret) return "";
  const auto claims = token::verify(hello.token, *rules_.secret, rules_.match_id, now_s);
  return claims ? claims->subject : "";
}

// Only browsers send an Origin, and a page cannot forge it.
std::optional<Denial> AccessPolicy::check_origin(const HttpRequest& request) const {
  if (request.origin.empty()) return std::nullopt;
  const std::string origin = lower_case(request.origin);
  for (const std::string& allowed : rules_.allowed_origins) {
    if (allowed == "*" || allowed == origin) return std::nullopt;
  }
  const bool is_own_page =
      !request.host.empty() && authority_of(origin) == lower_case(request.host);
  const bool relies_on_loopback = !rules_.secret && !rules_.listens_beyond_loopback;
  if (is_own_page && (!relies_on_loopback || is_local_name(request.host))) return std::nullopt;
  return Denial{
      403,
      {GoodbyeReason::kOriginRefused, "a page from " + config::quoted_text(request.origin) +
                                          " may not connect; see --allow-origin"}};
}

std::optional<Denial> AccessPolicy::check_admin(const HttpRequest& request,
                                                std::int64_t now_s) const {
  if (!rules_.secret) {
    if (rules_.listens_beyond_loopback) {
      return forbid("with no secret, the admin API is off unless the daemon is on loopback alone");
    }
    if (request.is_forwarded || !is_local_name(request.host)) {
      return forbid(
          "with no secret, the admin API takes no proxy, and no Host but localhost or an IP "
          "address");
    }
    // Pages that are allowed to play are not thereby admins.
    return AccessPolicy({}).check_origin(request);
  }
  const auto claims =
      token::verify(bearer_token_of(request), *rules_.secret, rules_.match_id, now_s);
  if (!claims) return Denial{401, goodbye_for(claims.error())};
  if (claims->role != token::Role::kAdmin) return forbid("this is not an admin token");
  return std::nullopt;
}

}  // namespace phalanx::host
