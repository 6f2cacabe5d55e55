#pragma once

#include <map>
#include <set>
#include <string>
#include <tl/expected.hpp>
#include <vector>

#include "server/match/pacing/rate_meter.h"
#include "server/match/seats/access.h"
#include "server/match/seats/seats.h"

namespace phalanx::match {

// Decides whether a Hello may come in, and to which seats.
class Admission {
 public:
  struct Ticket {
    Grant grant;
    // Any that are still held are held by the same identity, on a connection that this replaces.
    std::vector<sim::TeamId> seats;
  };
  template <class Value>
  using OrRefusal = tl::expected<Value, wire::Goodbye>;

  Admission(sim::Scenario scenario, const Limits& limits, const Seats& seats)
      : scenario_(std::move(scenario)), limits_(limits), seats_(seats) {}

  void set_authoriser(Authoriser authoriser) { authoriser_ = std::move(authoriser); }
  void ban(const std::string& identity);

  OrRefusal<Ticket> consider(const wire::Hello& hello, const std::string& origin,
                             std::size_t clients_admitted, Instant now);

 private:
  OrRefusal<void> check_role(const wire::Hello& hello, const Grant& grant) const;
  OrRefusal<std::vector<sim::TeamId>> choose_seats(const wire::Hello& hello,
                                                   const Grant& grant) const;
  OrRefusal<sim::TeamId> choose_seat(const std::string& name, const Grant& grant,
                                     const std::vector<sim::TeamId>& chosen) const;
  bool is_permitted(sim::TeamId seat, const Grant& grant) const;
  OrRefusal<void> count_snapshot(const std::string& origin, Instant now);

  sim::Scenario scenario_;
  Limits limits_;
  const Seats& seats_;
  Authoriser authoriser_ = open_grant;
  std::set<std::string> banned_;
  std::map<std::string, RateMeter> snapshots_;  // by address, of the last minute
};

}  // namespace phalanx::match
