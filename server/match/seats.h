#pragma once

#include <optional>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "server/match/client_id.h"
#include "server/match/limits.h"
#include "sim/rules/scenario.h"

namespace phalanx::match {

// Who commands each team. None of this reaches the world.
class Seats {
 public:
  explicit Seats(const sim::Scenario& scenario);

  // The teams that the Hello asks for, if it may have them all. Any that are still held are held
  // under the same token, by a connection that the newcomer replaces.
  tl::expected<std::vector<sim::TeamId>, wire::Goodbye> check_claim(const wire::Hello& hello,
                                                                    Instant now) const;
  void occupy(sim::TeamId team, ClientId client, const std::string& token);
  // Until `reserved_until`, only its token can have the seat.
  void vacate(sim::TeamId team, Instant reserved_until);

  std::optional<ClientId> holder(sim::TeamId team) const { return seats_[raw(team)].holder; }
  std::vector<std::string> names() const;
  // The seats that have fallen empty since the last call, and still are.
  std::vector<std::uint8_t> take_vacated();

 private:
  struct Seat {
    std::string name;
    std::optional<ClientId> holder;
    std::string token;
    Instant reserved_until;
    bool newly_vacated = false;
  };

  wire::Goodbye unknown_seat(const std::string& name) const;

  std::vector<Seat> seats_;
};

}  // namespace phalanx::match
