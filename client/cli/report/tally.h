#pragma once

#include <compare>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "client/cli/offline/roster.h"

// The numbers of a battle report: docs/balancing.md says what each means.
namespace phalanx::cli::report {

// One team's units of one type.
struct Force {
  sim::TeamId team{};
  sim::TypeId type{};

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 of the comparison for a pointer.
  friend auto operator<=>(const Force&, const Force&) = default;
};

struct Harm {
  std::int64_t damage_milli = 0;
  std::int64_t kills = 0;

  Harm& operator+=(const Harm& more) {
    damage_milli += more.damage_milli;
    kills += more.kills;
    return *this;
  }
};

// By attacker, and then by victim. No attacker stands for what no unit did.
using HarmTable = std::map<std::optional<Force>, std::map<Force, Harm>>;

// Of a regiment, or summed over some.
struct Deeds {
  std::int64_t units = 0;
  Harm dealt;
  Harm taken;
  std::int64_t obstacle_damage_milli = 0;
  std::int64_t healing_milli = 0;

  std::int64_t alive() const { return units - taken.kills; }
  Deeds& operator+=(const Deeds& more);
};

struct Fate {
  Deeds deeds;
  std::optional<sim::Tick> first_fought;
  std::optional<sim::Tick> last_routed;
  std::optional<sim::Tick> destroyed;
  bool is_routing = false;
  sim::Rect start_subcm;              // round its units' centres
  std::vector<sim::Vec2> path_subcm;  // of their mean
};

struct TeamSample {
  std::int64_t units = 0;
  std::int64_t routing_units = 0;          // among those
  std::int64_t health_milli = 0;           // of those that are not immovable
  std::vector<std::int32_t> stocks_milli;  // by resource
};

struct Sample {
  double time_s = 0;
  std::vector<TeamSample> teams;
};

struct Fall {
  sim::TeamId team{};
  sim::Vec2 at_subcm;
};

// Follows a battle from tick 0.
class Tally {
 public:
  explicit Tally(const sim::World& world);

  // After every step.
  void add_tick(const sim::World& world, const sim::TickInput& input);
  // After the last, so that the samples end on it.
  void finish(const sim::World& world);

  const Roster& roster() const { return roster_; }
  // In the roster's order.
  const std::vector<Fate>& fates() const { return fates_; }
  const HarmTable& harm() const { return harm_; }
  // Evenly spaced but for the last, and never more than a few hundred.
  const std::vector<Sample>& samples() const { return samples_; }
  const std::vector<Fall>& falls() const { return falls_; }

  std::map<Force, Deeds> deeds_by_force() const;
  std::map<sim::TeamId, Deeds> deeds_by_team() const;

 private:
  struct Attacker {
    sim::Uid uid{};
    Force force;
  };

  static std::optional<Attacker> attacker_in(const sim::Event& event);

  void add_newcomers(const sim::World& world);
  void add_event(const sim::World& world, const sim::Event& event);
  void add_death(const sim::World& world, const sim::Event& event);
  void add_harm(const std::optional<Attacker>& attacker, const sim::Event& event, Harm harm);
  void note_fighting(sim::Uid uid, sim::Tick tick);
  void take_sample(const sim::World& world);
  // Null for UID 0.
  Fate* fate_of(sim::Uid uid);

  Roster roster_;
  std::vector<Fate> fates_;
  HarmTable harm_;
  std::vector<Sample> samples_;
  std::vector<Fall> falls_;
  std::unordered_map<sim::Uid, Attacker> last_attackers_;  // of the living
  std::int32_t sample_period_ticks_ = 1;
};

}  // namespace phalanx::cli::report
