#pragma once

#include <map>
#include <string>
#include <tuple>

#include "client/cli/orders/counterparts.h"
#include "client/cli/orders/recorded_battle.h"

namespace phalanx::cli {

// Why a recorded order no longer applies.
enum class Lapse : std::uint8_t { kNotInScenario, kNoUnits, kNoTarget, kRefused, kBattleOver };

struct LapseCause {
  Lapse kind = Lapse::kRefused;
  std::string detail;
};

// Puts a recorded order into the numbers of another battle. If the scenario is the same, so is
// every order.
class Translator {
 public:
  // `recorded` outlives it, and the world is at tick 0.
  Translator(const RecordedBattle& recorded, const sim::World& world);

  // After every step.
  void update(const sim::World& world, const sim::TickInput& input);
  tl::expected<sim::TeamOrder, LapseCause> translate(const sim::World& world,
                                                     const RecordedOrder& order) const;

  // Whether any type, regiment, unit or obstacle has had another number than in the recording.
  bool renumbers() const { return renumbers_; }

 private:
  // What a regiment or an obstacle is known by in both battles: its origin, its team, its type or
  // its place in the scenario, and its wave or tick. Those that are alike pair as they arrive.
  using Key = std::tuple<Roster::Origin, std::int32_t, std::int32_t, std::int32_t>;

  struct Pairing {
    std::multimap<Key, std::size_t> waiting;
    std::vector<bool> is_in_scenario;  // by index in the recording, as is the next
    Indices partners;
    std::size_t arrived = 0;

    void expect(const std::optional<Key>& key);
    // Gives whether the newcomer has the number that it had.
    bool arrive(const Key& key);
  };

  template <class Id>
  using Found = tl::expected<Id, LapseCause>;

  std::optional<Key> expected_key(const sim::Scenario& scenario, std::size_t regiment) const;
  std::optional<Key> expected_obstacle_key(const sim::Scenario& scenario,
                                           std::size_t obstacle) const;
  void pair_newcomers();

  Found<sim::RegimentId> regiment_for(sim::RegimentId id, sim::Tick tick, Lapse if_absent) const;
  Found<sim::ObstacleId> obstacle_for(sim::ObstacleId id, sim::Tick tick) const;
  // At least one.
  Found<std::vector<sim::Uid>> units_for(sim::Uid uid, sim::Tick tick, Lapse if_absent) const;
  Found<std::vector<sim::Uid>> selection_for(const sim::World& world,
                                             const RecordedOrder& order) const;

  const RecordedBattle& recorded_;
  const Roster& before_;
  Counterparts counterparts_;
  Roster now_;
  Pairing regiments_;
  Pairing obstacles_;
  bool renumbers_ = false;
};

}  // namespace phalanx::cli
