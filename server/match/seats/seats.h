#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <vector>

#include "server/match/client_id.h"
#include "server/match/effects.h"
#include "server/match/settings.h"

namespace phalanx::match {

struct Seat {
  sim::TeamId team{};
  std::string name;
  std::string alliance;
  bool is_required = false;
  bool is_bots = false;  // whenever it has no player

  wire::SeatState state = wire::SeatState::kEmpty;
  std::optional<ClientId> holder;
  std::string identity;  // of its present or latest player, as is the name
  std::string player;
  Duration grace_left{};
  bool was_ready = false;  // its latest player, when that one's connection went
  bool newly_vacated = false;
  bool has_been_surrendered = false;  // by the match, after its forfeit

  std::uint32_t orders = 0;
  std::uint32_t pauses = 0;
  std::uint32_t disconnects = 0;

  // It has a player, or may soon have its own back.
  bool is_attended() const { return holder || state == wire::SeatState::kAway; }
  bool is_kept_for(const std::string& whom) const {
    return is_attended() && !identity.empty() && identity == whom;
  }
};

// Who commands each team, and what becomes of a seat without a player. None of this reaches the
// world, except through the orders that the match gives for the bot and for a forfeit.
class Seats {
 public:
  Seats(const sim::Scenario& scenario, const PlayRules& rules, Effects& effects);

  void occupy(sim::TeamId team, ClientId client, const std::string& identity,
              const std::string& player);
  // One who has only lost the connection gets the grace period.
  void vacate(sim::TeamId team, bool may_return);

  // From now on a missing player is an absence.
  void start_play();
  // Grace periods run only by this.
  void pass_time(Duration elapsed);

  bool bot_sees_all() const { return rules_.bot_sees_all; }
  bool are_required_ready() const;
  bool any_is_attended() const;
  // Play has had players, and has none left.
  bool are_deserted() const { return has_had_players_ && !any_is_attended(); }

  Seat& operator[](sim::TeamId team) { return seats_[raw(team)]; }
  const Seat& operator[](sim::TeamId team) const { return seats_[raw(team)]; }
  const std::vector<Seat>& all() const { return seats_; }
  std::uint32_t pauses_left(const Seat& seat) const {
    assert(seat.pauses <= rules_.pauses_per_seat);
    return rules_.pauses_per_seat - seat.pauses;
  }
  std::vector<wire::SeatStatus> statuses() const;
  // The seats that have fallen empty since the last call, and still are.
  std::vector<std::uint8_t> take_vacated();

 private:
  Absence absence_of(const Seat& seat) const {
    return seat.is_bots ? Absence::kBot : rules_.on_absence;
  }
  void give_up_on(Seat& seat);

  PlayRules rules_;
  Effects& effects_;
  std::vector<Seat> seats_;
  bool has_started_ = false;
  bool has_had_players_ = false;
};

}  // namespace phalanx::match
