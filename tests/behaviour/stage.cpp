#include "tests/behaviour/stage.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>

#include "config/scenario_loader.h"

namespace phalanx::behaviour {
namespace {

Point turned(Point point, int degrees) {
  const double radians = degrees * std::numbers::pi / 180;
  return {point.x * std::cos(radians) - point.y * std::sin(radians),
          point.x * std::sin(radians) + point.y * std::cos(radians)};
}

Point in_cm(sim::Vec2 point) { return {point.x / 256.0, point.y / 256.0}; }

void place(sim::Vec2& point, const Placing& placing) {
  const Point moved = turned(in_cm(point), placing.turn_deg);
  point = at_cm(moved.x + placing.shift_cm.x, moved.y + placing.shift_cm.y);
}

void turn(std::int32_t& angle_q16, const Placing& placing) {
  angle_q16 = (angle_q16 + placing.turn_deg * sim::kFullTurnQ16 / 360) % sim::kFullTurnQ16;
}

void place(sim::Order& order, const Placing& placing) {
  place(order.to_subcm, placing);
  if (order.facing_q16) turn(*order.facing_q16, placing);
}

void place(sim::Regiment& regiment, const Placing& placing) {
  place(regiment.at_subcm, placing);
  if ((placing.turn_deg + 45) / 90 % 2 == 1) std::swap(regiment.size_x, regiment.size_y);
  if (!regiment.facing_q16 && !regiment.order) regiment.facing_q16 = 0;
  if (regiment.facing_q16) turn(*regiment.facing_q16, placing);
  if (regiment.order) place(*regiment.order, placing);
}

void place(sim::Shape& shape, const Placing& placing) {
  place(shape.at_subcm, placing);
  turn(shape.angle_q16, placing);
}

sim::World placed_world(sim::Scenario scenario, const Placing& placing) {
  scenario.seed = placing.seed;
  for (sim::Regiment& regiment : scenario.regiments) place(regiment, placing);
  for (sim::Spawner& spawner : scenario.spawners) place(spawner.wave, placing);
  for (sim::Obstacle& obstacle : scenario.obstacles) place(obstacle.shape, placing);
  for (sim::TerrainPatch& patch : scenario.terrain) place(patch.shape, placing);
  for (sim::ScriptedOrder& scripted : scenario.script) place(scripted.order, placing);
  auto world = sim::World::create(std::move(scenario));
  if (!world) throw std::runtime_error(world.error());
  return std::move(*world);
}

sim::Scenario scenario_or_throw(config::LoadResult loaded) {
  if (!loaded) throw std::runtime_error(to_string(loaded.error()));
  return std::move(loaded->scenario);
}

}  // namespace

const std::vector<Placing> kSquarePlacings{
    {}, {90, {1'237, -841}, 2}, {180, {-70'013, 45'519}, 3}, {270, {903'311, 1'200'007}, 4}};
const std::vector<Placing> kAllPlacings = [] {
  std::vector<Placing> all = kSquarePlacings;
  all.insert(all.end(), {{33, {-555, 20'101}, 5}, {229, {31'415, -92'653}, 6}});
  return all;
}();

std::ostream& operator<<(std::ostream& out, const Placing& placing) {
  return out << "turned by " << placing.turn_deg << " degrees, with seed " << placing.seed;
}

double distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

Point middle_of(const std::vector<Point>& points) {
  Point sum;
  for (const Point point : points) sum = {sum.x + point.x, sum.y + point.y};
  const auto count = static_cast<double>(points.size());
  return {sum.x / count, sum.y / count};
}

Point size_of(const std::vector<Point>& points) {
  const auto x = std::ranges::minmax(points, {}, &Point::x);
  const auto y = std::ranges::minmax(points, {}, &Point::y);
  return {x.max.x - x.min.x, y.max.y - y.min.y};
}

sim::Vec2 at_cm(double x, double y) {
  return {static_cast<std::int32_t>(std::lround(x * 256)),
          static_cast<std::int32_t>(std::lround(y * 256))};
}

sim::Order for_regiment(int regiment, sim::Order order) {
  order.units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{regiment}};
  return order;
}

std::string joined(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

sim::Scenario scenario_in(const std::string& toml, const std::vector<std::string>& overrides) {
  return scenario_or_throw(config::parse_scenario("rules_version = 2\n" + toml, {overrides}));
}

sim::Scenario case_named(const std::string& name, const std::vector<std::string>& overrides) {
  return scenario_or_throw(
      config::load_scenario("tests/behaviour/cases/" + name + ".toml", {overrides}));
}

Stage::Stage(sim::Scenario scenario, const Placing& placing)
    : placing_(placing), world_(placed_world(std::move(scenario), placing)) {}

void Stage::run_to(int last_tick, const std::function<void()>& each_tick) {
  while (tick() < last_tick) {
    world_.step();
    if (each_tick) each_tick();
  }
}

void Stage::give(int team, sim::Order order) {
  place(order, placing_);
  const sim::TeamOrder given{sim::TeamId{team}, std::move(order)};
  const auto allowed = world_.check_order(given);
  EXPECT_TRUE(allowed) << allowed.error();
  world_.step({world_.tick() + 1, {given}});
}

std::vector<Point> Stage::positions(int first_uid, int last_uid) const {
  std::vector<Point> points;
  for (const sim::Slot unit : units().slots_of({first_uid, last_uid})) {
    const Point point = in_cm(units().position[unit]);
    points.push_back(
        turned({point.x - placing_.shift_cm.x, point.y - placing_.shift_cm.y}, -placing_.turn_deg));
  }
  return points;
}

double Stage::health(int uid) const { return health(uid, uid); }

double Stage::health(int first_uid, int last_uid) const {
  double sum = 0;
  for (const sim::Slot unit : units().slots_of({first_uid, last_uid}))
    sum += units().health[unit] / 1000.0;
  return sum;
}

bool Stage::all_rest() const {
  for (const sim::Slot unit : units().slots()) {
    if (units().arrived[unit] == 0 || units().velocity[unit] != sim::Vec2{}) return false;
  }
  return true;
}

void in_each(const std::vector<Placing>& placings, const sim::Scenario& scenario,
             const std::function<void(Stage&)>& body) {
  for (const Placing& placing : placings) {
    SCOPED_TRACE(testing::Message() << placing);
    Stage stage(scenario, placing);
    body(stage);
  }
}

}  // namespace phalanx::behaviour
