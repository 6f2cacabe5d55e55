#include "tests/behaviour/game/game.h"

#include <algorithm>

namespace phalanx::behaviour {

sim::Order cast_of(int regiment, const std::string& ability, Point at_cm, int target_uid) {
  return for_regiment(regiment, {.kind = sim::OrderKind::kCast,
                                 .to_subcm = behaviour::at_cm(at_cm.x, at_cm.y),
                                 .target = sim::Uid{target_uid},
                                 .custom_name = ability});
}

sim::TypeId type_named(Stage& stage, const std::string& name) {
  return sim::find_named<sim::TypeId>(stage.world().scenario().types, name).value();
}

std::string refusal_of(Stage& stage, int team, const sim::Order& order) {
  sim::World& world = stage.world();
  world.step({world.tick() + 1, {{sim::TeamId{team}, order}}});
  return world.game().refusals().empty() ? "" : world.game().refusals().front().reason;
}

sim::Slot slot_of(const Stage& stage, int uid) { return stage.units().find(sim::Uid{uid}).value(); }

int stacks_of(Stage& stage, int uid, const std::string& status) {
  const auto id = sim::find_named<sim::StatusId>(stage.world().scenario().statuses, status);
  return stage.world().game().status(slot_of(stage, uid), id.value()).stacks;
}

double stock_of(Stage& stage, int team) {
  return stage.world().game().stock_milli(sim::TeamId{team}, {}) / 1000.0;
}

int count_of(Stage& stage, const std::string& type) {
  return static_cast<int>(
      std::ranges::count(stage.units().type.values(), raw(type_named(stage, type))));
}

void expect_a_restored_world_to_agree(Stage& stage, int ticks) {
  auto restored = sim::World::restore(stage.world().scenario(), stage.world().snapshot());
  ASSERT_TRUE(restored) << restored.error();
  stage.run_to(stage.tick() + ticks);
  while (restored->tick() < stage.world().tick()) restored->step();
  EXPECT_EQ(restored->hashes(), stage.world().hashes());
}

}  // namespace phalanx::behaviour
