#include "sim/troops/troops.h"

#include <utility>

#include "sim/combat/striking.h"
#include "sim/combat/targeting.h"
#include "sim/combat/weapon_choice.h"
#include "sim/movement/crowd.h"
#include "sim/movement/navigator.h"
#include "sim/movement/steering.h"
#include "sim/orders/group_orders.h"
#include "sim/physics/sleep.h"

namespace phalanx::sim {
namespace {

class Troops final : public Behaviour {
 public:
  explicit Troops(const BattleParts& parts) : parts_(parts) {}

  void give(const Order& order, std::span<const Slot> units) override {
    orders_.give(order, units);
  }
  void commit_orders() override { flow_.commit(parts_.workers); }
  void close_ranks() override {}
  void on_obstacles_changed() override { obstacles_changed_ = true; }

  const ChunkLists<Attack>& choose_attacks(const Sight& sight) override {
    sectors_.trim();
    sides_.forget_census();
    take_in_changes();
    targeting_.update(sight, parts_.workers);
    weapon_choice_.update(targeting_.targets(), sight.obstacles(), parts_.workers);
    striking_.update(targeting_.targets(), sight, parts_.workers);
    if (parts_.stats.arms().counts_shots()) {
      striking_.attacks().for_each(
          [&](const Attack& attack) { parts_.stats.spend_shot(attack.attacker, attack.weapon); });
    }
    return striking_.attacks();
  }

  // A formation has one front, whichever way a man in it has turned to fight.
  Vec2 front_of(Slot unit) const override {
    const std::optional<Slot> regiment = army_.formation_of(unit);
    const bool is_in_the_ranks =
        regiment && state_.anchors.march_of(*regiment) != March::kLoose &&
        state_.conduct.pursuit_of(unit) != Pursuit::kFlee &&
        length_squared(state_.conduct.post[unit] - parts_.state.units.position[unit]) <=
            square(kInTheRanksSubcm + army_.type_of(unit).bound_subcm());
    return is_in_the_ranks ? state_.anchors.facing[*regiment] : parts_.state.units.facing[unit];
  }

  void navigate(std::span<const Event> events) override {
    const Engagements& engagements = striking_.engagements();
    take_in_changes();
    targeting_.raise_alarms(events);
    flow_.advance(parts_.workers);
    paces_.update(parts_.workers);
    marching_.update(engagements, parts_.workers, wishes_);
    navigator_.update(engagements, parts_.landscape.obstacles(), parts_.workers, wishes_);
    marching_.take_new_paths(engagements, parts_.workers);
    paths_.drop_unused(parts_.workers);
  }

  void steer() override {
    crowd_.update(striking_.engagements(), parts_.workers);
    steering_.steer(striking_.engagements(), parts_.workers);
    steering_.unsettled().for_each([&](Vec2 position) { unsettle_at(position, parts_.grid); });
  }
  std::span<const std::int32_t> body_kinds() const override { return steering_.body_kinds(); }

  void muster(const Regiment& regiment, SlotRange units) override {
    orders_.muster(regiment, units);
  }
  // So that what is derived from the blockers between ticks follows from the state alone.
  void end_tick() override { take_in_changes(); }

  void on_started() override {
    state_.alliances.append_rows(1, parts_.scenario.alliances.size());
    take_in_changes();
  }
  tl::expected<void, std::string> on_restored() override {
    if (state_.alliances.size() != parts_.scenario.alliances.size())
      return tl::make_unexpected(
          "the snapshot does not fit the scenario: alliances: must have a row for each");
    blockers_.update(parts_.state, parts_.landscape.obstacles(), true);
    paths_.reindex();
    return {};
  }
  const TroopState* troop_state() const override { return &state_; }

 private:
  static constexpr std::int32_t kInTheRanksSubcm = bounds::cm(200);

  void take_in_changes() {
    const std::vector<BlockerChange> changes = blockers_.update(
        parts_.state, parts_.landscape.obstacles(), std::exchange(obstacles_changed_, false));
    sectors_.forget_around(changes);
    paths_.outdate(changes);
  }

  BattleParts parts_;
  TroopState state_{parts_.state};
  Army army_{parts_.scenario, parts_.state, state_,
             parts_.stats.can_differ() ? &parts_.stats : nullptr};
  bool obstacles_changed_ = false;

  Blockers blockers_{parts_.scenario, parts_.landscape.terrain()};
  SectorCache sectors_{blockers_};
  PathBook paths_{parts_.state, state_, sectors_};
  PathScheduler scheduler_{parts_.state, state_, sectors_, paths_};
  PathWishes wishes_;

  OrderFlow flow_{army_};
  GroupOrders orders_{army_, flow_};
  Sides sides_{parts_.scenario};
  Targeting targeting_{army_, parts_.ballistics, sides_, sectors_, parts_.simd};
  WeaponChoice weapon_choice_{army_, parts_.stats};
  Striking striking_{army_, parts_.simd};
  Paces paces_{army_, parts_.simd};
  Marching marching_{army_, paths_, blockers_, paces_};
  Navigator navigator_{army_, paths_, scheduler_, blockers_, marching_, paces_, parts_.simd};
  Crowd crowd_{army_, blockers_, sides_, paces_, parts_.simd};
  Steering steering_{army_, blockers_, marching_, paces_, parts_.kernels, parts_.simd};
};

}  // namespace

std::unique_ptr<Behaviour> make_troops(const BattleParts& parts) {
  return std::make_unique<Troops>(parts);
}

}  // namespace phalanx::sim
