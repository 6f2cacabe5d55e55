#include "sim/version1/troops.h"

#include "sim/orders/formation.h"
#include "sim/physics/sleep.h"
#include "sim/version1/navigator.h"
#include "sim/version1/progress.h"
#include "sim/version1/steering.h"
#include "sim/version1/targeting.h"
#include "sim/version1/unit_orders.h"

namespace phalanx::sim::version1 {
namespace {

class Troops final : public Behaviour {
 public:
  explicit Troops(const BattleParts& parts) : parts_(parts) {}

  void give(const Order& order, std::span<const Slot> units) override {
    unit_orders_.give(order, units);
  }
  void commit_orders() override { order_queue_.commit(parts_.workers); }
  void close_ranks() override { unit_orders_.reform(); }
  void on_obstacles_changed() override { navigator_.on_obstacles_changed(parts_.workers); }

  const ChunkLists<Attack>& choose_attacks(const Sight& /*sight*/) override {
    targeting_.update(parts_.state.tick(), parts_.landscape.obstacles(), parts_.state.units,
                      parts_.workers);
    return targeting_.attacks();
  }
  Vec2 front_of(Slot unit) const override { return parts_.state.units.facing[unit]; }

  void navigate(std::span<const Event> /*events*/) override {
    progress_.update(targeting_.engagements(), parts_.grid, parts_.landscape.obstacles(),
                     parts_.workers);
    order_queue_.advance(parts_.workers);
    navigator_.plan(targeting_.engagements(), parts_.workers);
  }

  void steer() override {
    steering_.steer(targeting_.engagements(), parts_.grid, parts_.state.units, parts_.workers);
    steering_.for_each_turned_capsule([&](Vec2 position) { unsettle_at(position, parts_.grid); });
  }
  std::span<const std::int32_t> body_kinds() const override {
    return parts_.state.units.type.values();
  }

  void muster(const Regiment& regiment, SlotRange units) override {
    if (regiment.formation == Formation::kNone) return;
    unit_orders_.give({.kind = OrderKind::kSetFormation,
                       .formation = regiment.formation,
                       .spacing_subcm = formation_spacing_of(parts_.scenario, regiment)},
                      list_slots(units));
  }
  void end_tick() override {}

  void on_started() override {}
  tl::expected<void, std::string> on_restored() override {
    navigator_.survey();
    return {};
  }
  const TroopState* troop_state() const override { return nullptr; }

 private:
  BattleParts parts_;
  UnitKernels kernels_{parts_.simd, parts_.kernels};
  OrderQueue order_queue_{parts_.state};
  UnitOrders unit_orders_{parts_.scenario, parts_.state, order_queue_};
  Targeting targeting_{parts_.scenario};
  Progress progress_{parts_.scenario, kernels_, parts_.state};
  Navigator navigator_{parts_.scenario, parts_.landscape, parts_.state};
  Steering steering_{parts_.scenario, parts_.landscape, kernels_};
};

}  // namespace

std::unique_ptr<Behaviour> make_troops(const BattleParts& parts) {
  return std::make_unique<Troops>(parts);
}

}  // namespace phalanx::sim::version1
