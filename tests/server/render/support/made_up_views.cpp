#include "tests/server/render/support/made_up_views.h"

#include <numeric>

namespace phalanx::render::test {
namespace {

void append_vector(Vec2s& column, sim::Vec2 value) {
  column.x.push_back(value.x);
  column.y.push_back(value.y);
}

}  // namespace

std::string made_up_scenario(const std::string& presentation) {
  return R"(
    [types.archer]
    radius_cm = 40
    weapon = { damage = 1, range_cm = 900, delivery = "straight", projectile_speed_cm_s = 3000 }
    [[regiments]]
    team = "red"
    type = "archer"
    at_cm = [0, 0]
    [presentation]
    types.archer.effects.trail = ""
  )" + presentation;
}

std::vector<std::int32_t> uids_up_to(std::int32_t last) {
  std::vector<std::int32_t> uids(static_cast<std::size_t>(last));
  std::iota(uids.begin(), uids.end(), 1);
  return uids;
}

RenderView view_of(std::int32_t tick, const std::vector<std::int32_t>& uids) {
  RenderView view{.tick = sim::Tick{tick}, .team_surrendered = {0}, .team_spent = {0}};
  UnitRows& units = view.units;
  units.uid = uids;
  units.type.resize(uids.size());
  units.team.resize(uids.size());
  units.status.resize(uids.size());
  units.health.assign(uids.size(), 100 * sim::kMilli);
  for (const std::int32_t uid : uids) {
    append_vector(units.position, {sim::bounds::cm(uid), 0});
    append_vector(units.facing, {sim::kUnitLength, 0});
    append_vector(units.velocity, {});
  }
  return view;
}

void add_projectile(RenderView& view, std::int32_t id) {
  ProjectileRows& rows = view.projectiles;
  rows.id.push_back(id);
  for (Int32s* column :
       {&rows.type, &rows.team, &rows.height, &rows.climb, &rows.launch_tick, &rows.end_tick}) {
    column->push_back(0);
  }
  append_vector(rows.position, {sim::bounds::cm(id), 0});
  append_vector(rows.velocity, {sim::bounds::cm(100), 0});
}

void add_hit(RenderView& view, std::int32_t uid, std::int32_t value) {
  view.events.push_back({.kind = sim::EventKind::kHit,
                         .unit = sim::Uid{uid},
                         .at_subcm = {sim::bounds::cm(10 * value), 0},
                         .amount_milli = value * sim::kMilli});
}

}  // namespace phalanx::render::test
