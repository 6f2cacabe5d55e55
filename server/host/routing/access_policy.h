#pragma once

#include <optional>
#include <string>
#include <vector>

#include "protocol/token/secret.h"
#include "server/host/network/observer.h"
#include "server/match/seats/access.h"

namespace phalanx::host {

struct AccessRules {
  std::optional<token::Secret> secret;  // none: an open server
  std::string match_id;
  std::vector<std::string> allowed_origins;  // as parse_origin gives them
  bool listens_beyond_loopback = false;
  bool delays_spectators = false;  // then none may be a peer, which always has the present
};

// "*", or an origin as a browser would send it.
tl::expected<std::string, std::string> parse_origin(const std::string& text);

struct Denial {
  unsigned status = 403;
  wire::Goodbye cause;
};

// Decides who may do what. Any thread may ask.
class AccessPolicy {
 public:
  explicit AccessPolicy(AccessRules rules) : rules_(std::move(rules)) {}

  // Only while the router is closed, since no token is checked then.
  void set_match_id(std::string match_id) { rules_.match_id = std::move(match_id); }

  tl::expected<match::Grant, wire::Goodbye> authorise(const wire::Hello& hello,
                                                      std::int64_t now_s) const;
  // The token's "sub", or nothing.
  std::string subject_of(const wire::Hello& hello, std::int64_t now_s) const;
  // Keeps a foreign web page from using its visitor's browser to reach the daemon.
  std::optional<Denial> check_origin(const HttpRequest& request) const;
  std::optional<Denial> check_admin(const HttpRequest& request, std::int64_t now_s) const;

 private:
  AccessRules rules_;
};

}  // namespace phalanx::host
