#include "tests/bench/box2d_press.h"

#include <box2d/box2d.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "tests/bench/sections.h"
#include "tests/bench/workloads.h"

namespace phalanx::bench {
namespace {

// Box2D is tuned for metres.
constexpr float kSubcmPerMetre = 100.0F * sim::kSubcmPerCm;

float in_metres(std::int32_t subcm) { return static_cast<float>(subcm) / kSubcmPerMetre; }
b2Vec2 in_metres(sim::Vec2 subcm) { return {in_metres(subcm.x), in_metres(subcm.y)}; }

struct Disc {
  b2Body* body;
  b2Vec2 goal;
};

b2Body* add_disc(b2World& world, b2Vec2 position, float radius) {
  b2BodyDef body_definition;
  body_definition.type = b2_dynamicBody;
  body_definition.position = position;
  body_definition.fixedRotation = true;
  b2CircleShape circle;
  circle.m_radius = radius;
  b2FixtureDef fixture;
  fixture.shape = &circle;
  fixture.density = 1;
  fixture.friction = 0;
  b2Body* body = world.CreateBody(&body_definition);
  body->CreateFixture(&fixture);
  return body;
}

// No disc comes near enough to its goal to brake.
void steer(const Disc& disc, float top_speed, float most_change) {
  b2Vec2 heading = disc.goal - disc.body->GetPosition();
  heading.Normalize();
  b2Vec2 change = top_speed * heading - disc.body->GetLinearVelocity();
  const float wanted_change = change.Normalize();
  disc.body->SetLinearVelocity(disc.body->GetLinearVelocity() +
                               std::min(wanted_change, most_change) * change);
}

Baseline run_box2d(const sim::Scenario& scenario) {
  const sim::UnitType& type = scenario.types[0];
  const auto rate_hz = static_cast<float>(scenario.tick_rate_hz);
  b2World world({0, 0});
  world.SetAllowSleeping(false);
  world.SetContinuousPhysics(false);

  const sim::World start = sim::World::create(scenario).value();
  const sim::Units& units = start.state().units;
  std::vector<Disc> discs;
  for (const sim::Slot unit : units.slots()) {
    discs.push_back({add_disc(world, in_metres(units.position[unit]), in_metres(type.radius_subcm)),
                     in_metres(units.order.goal[unit])});
  }

  std::chrono::duration<double, std::milli> stepping{};
  for (int tick = 0; tick < kPressTicks; ++tick) {
    for (const Disc& disc : discs) {
      steer(disc, in_metres(type.speed_subcm_per_tick) * rate_hz,
            in_metres(type.acceleration_subcm_per_tick2) * rate_hz);
    }
    const auto before = std::chrono::steady_clock::now();
    world.Step(1 / rate_hz, 4, 2);
    stepping += std::chrono::steady_clock::now() - before;
  }

  std::vector<sim::Vec2> positions;
  for (const Disc& disc : discs) {
    const b2Vec2 position = kSubcmPerMetre * disc.body->GetPosition();
    positions.push_back({static_cast<std::int32_t>(std::lround(position.x)),
                         static_cast<std::int32_t>(std::lround(position.y))});
  }
  return {stepping.count() / kPressTicks, measure_overlap(positions, type.radius_subcm)};
}

}  // namespace

const Baseline& box2d_baseline() {
  static const Baseline baseline = run_box2d(compile(press_text(kUnits)));
  return baseline;
}

}  // namespace phalanx::bench
