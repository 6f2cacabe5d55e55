#include "tests/sim/battles.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

namespace phalanx::sim {

UnitType footman() {
  return {.radius_subcm = cm(40),
          .speed_subcm_per_tick = cm_per_s(400),
          .acceleration_subcm_per_tick2 = cm_per_s(1200) / 30,
          .sight_subcm = cm(1500)};
}

UnitType armed(UnitType type, const Weapon& weapon) {
  type.weapon = weapon;
  return type;
}

Weapon sword() { return {.damage_milli = 10'000, .range_subcm = cm(30), .cooldown_ticks = 30}; }

Weapon bow(Delivery delivery) {
  return {.damage_milli = 10'000,
          .range_subcm = cm(3000),
          .cooldown_ticks = 300,
          .delivery = delivery,
          .projectile_speed_subcm_per_tick = cm_per_s(3000)};
}

std::int32_t rules_version_under_test() {
  const char* named = std::getenv("PHALANX_TEST_RULES_VERSION");
  return named != nullptr ? std::stoi(named) : 1;
}

Scenario scenario_of(std::vector<UnitType> types) {
  Scenario scenario;
  scenario.rules_version = rules_version_under_test();
  scenario.alliances = {"red", "blue"};
  scenario.teams = {{"red", AllianceId{0}}, {"blue", AllianceId{1}}};
  scenario.types = std::move(types);
  for (std::size_t index = 0; index < scenario.types.size(); ++index) {
    scenario.types[index].name = "type" + std::to_string(index);
  }
  return scenario;
}

Regiment& add_block(Scenario& scenario, TeamId team, int type, Vec2 at, Vec2 size,
                    std::int32_t spacing_cm) {
  scenario.regiments.push_back({.team = team,
                                .type = TypeId{type},
                                .at_subcm = at,
                                .size_x = size.x,
                                .size_y = size.y,
                                .spacing_subcm = cm(spacing_cm)});
  return scenario.regiments.back();
}

Obstacle& add_wall(Scenario& scenario, Vec2 at, Vec2 size_cm, std::int32_t angle_deg) {
  scenario.obstacles.push_back({.shape = {.kind = ShapeKind::kBox,
                                          .at_subcm = at,
                                          .half_size_subcm = {cm(size_cm.x) / 2, cm(size_cm.y) / 2},
                                          .angle_q16 = angle_deg * kFullTurnQ16 / 360}});
  return scenario.obstacles.back();
}

Order order_to(OrderKind kind, Vec2 to) { return {.kind = kind, .to_subcm = to}; }

Order for_regiment(std::int32_t regiment, Order order) {
  order.units = {.kind = SelectionKind::kRegiment, .regiment = RegimentId{regiment}};
  return order;
}

namespace {

std::vector<UnitType> types_of_every_mechanic() {
  UnitType swordsman = armed(footman(), {.damage_milli = 25'000,
                                         .range_subcm = cm(30),
                                         .cooldown_ticks = 20,
                                         .windup_ticks = 5,
                                         .critical_chance_milli = 200});
  swordsman.corpse_ticks = 40;
  swordsman.armour_milli = {100};
  UnitType rider = armed(footman(), {.damage_milli = 20'000,
                                     .range_subcm = cm(40),
                                     .cooldown_ticks = 25,
                                     .knockback_subcm_per_tick = cm_per_s(900)});
  rider.half_length_subcm = cm(70);
  rider.mass_milli = 5'000;
  rider.speed_subcm_per_tick = cm_per_s(900);
  rider.turn_q16_per_tick = 1'000;
  UnitType giant = armed(footman(), {.damage_milli = 30'000,
                                     .range_subcm = cm(80),
                                     .cooldown_ticks = 40,
                                     .area = DamageArea::kRadial,
                                     .area_radius_subcm = cm(150)});
  giant.radius_subcm = cm(300);
  giant.mass_milli = 200'000;
  giant.health_milli = 2'000'000;
  const auto shooter = [](Delivery delivery) {
    Weapon weapon = bow(delivery);
    weapon.cooldown_ticks = 35;
    weapon.scatter_subcm = cm(50);
    weapon.burn_milli_per_tick = weapon.slow_milli = 200;
    weapon.burn_ticks = weapon.slow_ticks = 20;
    UnitType type = armed(footman(), weapon);
    type.avoidance = true;
    return type;
  };
  UnitType flyer = armed(footman(), {.damage_milli = 5'000,
                                     .range_subcm = cm(600),
                                     .cooldown_ticks = 30,
                                     .area = DamageArea::kBeam,
                                     .area_radius_subcm = cm(20)});
  flyer.layers = kAirLayer;
  return {swordsman,
          rider,
          giant,
          shooter(Delivery::kStraight),
          shooter(Delivery::kBallistic),
          shooter(Delivery::kHoming),
          flyer};
}

}  // namespace

Scenario every_mechanic() {
  Scenario scenario = scenario_of(types_of_every_mechanic());
  scenario.navigation.work_cells_per_tick = 4'096;
  for (const TeamId team : {kRed, kBlue}) {
    const std::int32_t side = team == kRed ? -1 : 1;
    const auto field = [&](int type, std::int32_t x_cm, std::int32_t y_cm, Vec2 size,
                           std::int32_t spacing_cm) {
      Regiment& regiment =
          add_block(scenario, team, type, at_cm(side * x_cm, y_cm), size, spacing_cm);
      regiment.jitter_subcm = cm(8);
      regiment.order = order_to(OrderKind::kAttackMove, at_cm(-side * 2000, y_cm / 2));
    };
    field(0, 1400, 0, {20, 55}, 100);
    field(1, 1800, side * 3600, {3, 4}, 250);
    field(2, 3000, 0, {1, 2}, 900);
    for (const int type : {3, 4, 5, 6}) field(type, 3700, (type - 4) * 900, {2, 5}, 120);
  }
  scenario.regiments[0].formation = Formation::kBox;
  add_wall(scenario, at_cm(0, 1200), {60, 1200}, 20).health_milli = 60'000;
  add_wall(scenario, at_cm(0, -1200), {60, 800});
  scenario.terrain.push_back(
      {.shape = {.at_subcm = at_cm(0, 3000), .radius_subcm = cm(500)}, .cost_milli = 3'000});
  scenario.spawners.push_back(
      {.wave = scenario.regiments[1], .first_tick = Tick{20}, .period_ticks = 50, .waves = 3});
  scenario.victory.hold_area_subcm = Rect::around(at_cm(-3700, 0), cm(300));
  scenario.victory.hold_ticks = 10'000;

  Order queued = for_regiment(4, order_to(OrderKind::kPatrol, at_cm(-3000, -2000)));
  queued.queued = true;
  scenario.script = {
      {Tick{2}, kRed, queued},
      {Tick{5}, kBlue,
       for_regiment(12, {.kind = OrderKind::kAttackObstacle, .obstacle = ObstacleId{1}})},
      {Tick{6}, kBlue, for_regiment(9, {.kind = OrderKind::kAttackUnit, .target = Uid{1113}})},
      {Tick{130}, kRed, {.kind = OrderKind::kDestroyObstacle, .obstacle = ObstacleId{2}}},
      {Tick{60}, kRed, {.kind = OrderKind::kOpenObstacle, .obstacle = ObstacleId{2}}},
      {Tick{90},
       kRed,
       {.kind = OrderKind::kPlaceObstacle, .to_subcm = at_cm(300, 0), .obstacle = ObstacleId{2}}}};
  return scenario;
}

World start(const Scenario& scenario, WorldOptions options) {
  auto world = World::create(scenario, std::move(options));
  if (!world) throw std::runtime_error(world.error());
  return std::move(*world);
}

void run(World& world, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) world.step();
}

void give(World& world, TeamId team, const Order& order) {
  const auto allowed = world.check_order({team, order});
  EXPECT_TRUE(allowed) << allowed.error();
  world.step({world.tick() + 1, {{team, order}}});
}

std::vector<Event> run_collecting(World& world, int ticks, EventKind kind) {
  std::vector<Event> events;
  for (int tick = 0; tick < ticks; ++tick) {
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind == kind) events.push_back(event);
    }
  }
  return events;
}

Vec2 position_of(const World& world, std::int32_t uid) {
  return world.state().units.position[world.state().units.find_key(uid).value()];
}

std::int32_t health_of(const World& world, std::int32_t uid) {
  const auto unit = world.state().units.find_key(uid);
  return unit ? world.state().units.health[*unit] : 0;
}

double distance_cm(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y) / kSubcmPerCm; }

std::vector<Vec2> positions(const World& world) {
  std::vector<Vec2> points;
  for (const Slot unit : world.state().units.slots())
    points.push_back(world.state().units.position[unit]);
  return points;
}

Rect extent(const std::vector<Vec2>& points) {
  Rect box{points.front(), points.front()};
  for (const Vec2 point : points) box = box.joined({point, point});
  return box;
}

double worst_overlap_cm(const World& world, double radius_cm) {
  const Units& units = world.state().units;
  double worst = 0;
  for (const Slot unit : units.slots()) {
    const Vec2 position = units.position[unit];
    for (const Slot other :
         world.units_in(Rect::around(position, cm(2 * static_cast<int>(radius_cm))))) {
      if (other != unit)
        worst = std::max(worst, 2 * radius_cm - distance_cm(position, units.position[other]));
    }
  }
  return worst;
}

}  // namespace phalanx::sim
