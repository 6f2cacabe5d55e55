#pragma once

#include <functional>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "protocol/wire/messages.h"

namespace phalanx::match {

// What a Hello's token allows. Whatever else the Hello asks for is refused as not_permitted.
struct Grant {
  // Who this is. The same identity takes its seats back from an earlier connection, and stays out
  // once it is kicked. An empty one is nobody's. It is never logged or sent.
  std::string identity;
  // If not empty, the name that others see, in place of the one in the Hello.
  std::string name;
  // Seats or alliances. A Hello that names no seat gets these, so a player cannot shed its fog by
  // watching. With none, the client can only be a spectator.
  std::vector<std::string> seats;
  // Any free seats, or none, whatever `seats` says.
  bool may_choose_seats = false;
  // A peer simulates the whole world, so no fog or delay holds for it.
  bool may_be_peer = true;
};

// Called on the session's thread for each Hello of the right wire version.
using Authoriser = std::function<tl::expected<Grant, wire::Goodbye>(const wire::Hello&)>;

// An open server's: anyone may do anything, and a token is only an identity.
inline Grant open_grant(const wire::Hello& hello) {
  return {.identity = hello.token, .may_choose_seats = true};
}

}  // namespace phalanx::match
