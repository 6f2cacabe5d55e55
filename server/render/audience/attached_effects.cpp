#include "server/render/audience/attached_effects.h"

#include <algorithm>
#include <cmath>

#include "protocol/frames/batches.h"
#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

using frames::EffectRole;

// What an effect follows.
struct Parent {
  bool projectile = false;
  std::int32_t id = 0;
  sim::Vec2 position;
  std::int32_t z = 0;
  sim::Vec2 velocity;
  std::int32_t vz = 0;
  std::int32_t yaw = 0;
  std::int32_t pitch = 0;
  std::int32_t spin = 0;
};

void attach(const Parent& parent, const EffectSet& styles, EffectRole role, EffectRows& rows) {
  const auto style = styles.effect(role);
  if (!style) return;
  rows.keys.push_back(RowKey{parent.projectile} << 40U | static_cast<RowKey>(parent.id) << 8U |
                      sim::raw(role));
  // The state and the counter are each viewer's own.
  rows.columns.append({0, 0, *style, parent.velocity.x, parent.velocity.y, parent.vz,
                       parent.position.x, parent.position.y, parent.z, parent.yaw, parent.pitch,
                       parent.spin});
}

void attach_to_agents(const StyleBook& book, const AgentRows& agents, EffectRows& rows) {
  using enum frames::AgentColumn;
  const auto& table = agents.columns;
  for (std::size_t row = 0; row < agents.size(); ++row) {
    const auto status = static_cast<std::uint32_t>(table[kStatus][row]);
    const TypeStyles& styles = book.types[table[kStyle][row]];
    const bool aura =
        styles.effect(EffectRole::kAura) && frames::pose_of(status) != frames::Pose::kDead;
    if (!aura && (status & (frames::kBurningBit | frames::kSlowedBit)) == 0) continue;

    const Parent parent{.id = table[kUid][row],
                        .position = {table[kX][row], table[kY][row]},
                        .velocity = {table[kVx][row], table[kVy][row]},
                        .yaw = table[kYaw][row],
                        .spin = table[kSpin][row]};
    if (aura) attach(parent, styles, EffectRole::kAura, rows);
    if ((status & frames::kBurningBit) != 0) attach(parent, styles, EffectRole::kBurning, rows);
    if ((status & frames::kSlowedBit) != 0) attach(parent, styles, EffectRole::kSlowed, rows);
  }
}

// The slope of a lobbed projectile's parabola, which leaves and lands at 45 degrees.
std::int32_t climb_per_tick(const sim::Scenario& scenario, const ProjectileRows& projectiles,
                            std::size_t row, sim::Tick tick) {
  const sim::TypeId type{projectiles.type[row]};
  const std::int32_t weapon = projectiles.weapon_at(row);
  if (weapon == 0 && !scenario.type(type).weapon) return 0;
  if (scenario.weapon_of(type, weapon).delivery != sim::Delivery::kBallistic) return 0;
  const std::int64_t flown = raw(tick) - projectiles.launch_tick[row];
  const std::int64_t left = projectiles.end_tick[row] - raw(tick);
  if (flown < 0 || left <= 0) return 0;
  return sim::scale(sim::length(projectiles.velocity[row]), left - flown, left + flown);
}

std::int32_t height_above_ground(const StyleBook& book, const ProjectileRows& projectiles,
                                 std::size_t row, sim::Tick tick) {
  const TypeStyles& styles = book.types[projectiles.type[row]];
  if (book.scenario.rules_version == 1) return styles.launch_height_subcm + projectiles.height[row];
  const sim::Vec2 at = projectiles.position[row];
  const double ground_cm = frames::ground_cm_at(book.map.get(), precise_cm(at.x), precise_cm(at.y));
  // A flyer is drawn higher than the rules have it, so its missile comes down from there.
  const double flown = static_cast<double>(raw(tick) - projectiles.launch_tick[row]) /
                       std::max(1, projectiles.end_tick[row] - projectiles.launch_tick[row]);
  const double lift_cm = book.setup.agent_styles[projectiles.type[row]].relative.location.z;
  return projectiles.height[row] + static_cast<std::int32_t>(std::lround(
                                       (lift_cm * (1 - flown) - ground_cm) * sim::kSubcmPerCm));
}

void attach_to_projectiles(const StyleBook& book, const RenderView& view, AllianceSight& sight,
                           EffectRows& rows) {
  const ProjectileRows& projectiles = view.projectiles;
  for (std::size_t row = 0; row < projectiles.id.size(); ++row) {
    // A team's own too: one that homes in would point at a hidden enemy.
    if (!sight.sees(projectiles.position[row], 0)) continue;
    const EffectSet& styles =
        book.effects_of(sim::TypeId{projectiles.type[row]}, projectiles.weapon_at(row));
    const sim::Vec2 velocity = projectiles.velocity[row];
    const std::int32_t climb =
        projectiles.climb[row] + climb_per_tick(book.scenario, projectiles, row, view.tick);
    const Parent parent{.projectile = true,
                        .id = projectiles.id[row],
                        .position = projectiles.position[row],
                        .z = height_above_ground(book, projectiles, row, view.tick),
                        .velocity = velocity,
                        .vz = climb,
                        .yaw = yaw_of(velocity),
                        .pitch = yaw_of({sim::length(velocity), climb})};
    attach(parent, styles, EffectRole::kProjectile, rows);
    attach(parent, styles, EffectRole::kTrail, rows);
  }
}

}  // namespace

EffectRows build_effect_rows(const StyleBook& book, const RenderView& view, const AgentRows& agents,
                             AllianceSight& sight) {
  EffectRows rows;
  attach_to_agents(book, agents, rows);
  attach_to_projectiles(book, view, sight, rows);
  rows.columns.append({});
  return rows;
}

}  // namespace phalanx::render
