#include "tests/compatibility/recorder/drills.h"

#include <deque>

namespace phalanx::compatibility {
namespace {

using sim::kMilli;
using sim::OrderKind;
using sim::bounds::cm;

constexpr sim::TeamId kRed{0};
constexpr sim::TeamId kBlue{1};
constexpr sim::ObstacleId kWall{1};
constexpr std::int32_t kQuarterTurnQ16 = sim::kFullTurnQ16 / 4;

constexpr sim::Vec2 at_cm(std::int32_t x, std::int32_t y) { return {cm(x), cm(y)}; }

// Red, which is the first type and regiment, and blue attack each other with swords.
sim::Scenario sword_fight() {
  sim::Scenario scenario;
  for (const std::string name : {"red", "blue"}) {
    const auto side = static_cast<std::int32_t>(scenario.teams.size());
    const std::int32_t x_cm = side == 0 ? -600 : 600;
    scenario.alliances.push_back(name);
    scenario.teams.push_back({.name = name, .alliance = sim::AllianceId{side}});
    scenario.types.push_back({.name = name,
                              .radius_subcm = cm(40),
                              .speed_subcm_per_tick = cm(20),
                              .acceleration_subcm_per_tick2 = cm(3),
                              .turn_q16_per_tick = 3'000,
                              .sight_subcm = cm(2'000),
                              .weapon = sim::Weapon{.damage_milli = 17 * kMilli,
                                                    .range_subcm = cm(40),
                                                    .cooldown_ticks = 14,
                                                    .windup_ticks = 4},
                              .corpse_ticks = 20});
    scenario.regiments.push_back(
        {.team = sim::TeamId{side},
         .type = sim::TypeId{side},
         .at_subcm = at_cm(x_cm, 0),
         .size_x = 3,
         .size_y = 5 - side,
         .spacing_subcm = cm(100),
         .jitter_subcm = cm(6),
         .order = sim::Order{.kind = OrderKind::kAttackMove, .to_subcm = at_cm(-x_cm, 0)}});
  }
  return scenario;
}

// Each drill is the sword fight with a change, most often to red.
class DrillBook {
 public:
  sim::Scenario& add(const std::string& name) {
    drills_.push_back({sword_fight()});
    drills_.back().scenario.name = name;
    return drills_.back().scenario;
  }
  sim::UnitType& add_body(const std::string& name) { return add(name).types.front(); }
  sim::Weapon& add_weapon(const std::string& name) { return add_body(name).weapon.value(); }
  sim::Weapon& add_missile(const std::string& name, sim::Delivery delivery) {
    sim::Weapon& weapon = add_weapon(name);
    weapon.delivery = delivery;
    weapon.range_subcm = cm(1'200);
    weapon.projectile_speed_subcm_per_tick = cm(70);
    weapon.scatter_subcm = cm(30);
    return weapon;
  }
  // Blue stands far off, so that red is free to march.
  sim::Scenario& add_march(const std::string& name) {
    sim::Scenario& scenario = add(name);
    scenario.regiments.back().at_subcm = at_cm(2'600, 0);
    for (sim::Regiment& regiment : scenario.regiments) regiment.order.reset();
    return scenario;
  }

  // These two change the last drill.
  sim::Obstacle& build_wall() {
    return drills_.back().scenario.obstacles.emplace_back(sim::Obstacle{
        .shape = {.kind = sim::ShapeKind::kBox, .half_size_subcm = at_cm(30, 350)}, .owner = kRed});
  }
  void order_red(std::int32_t tick, sim::Order order) {
    if (order.units.kind == sim::SelectionKind::kNone) {
      order.units = {.kind = sim::SelectionKind::kRegiment, .regiment = sim::RegimentId{1}};
    }
    drills_.back().orders.push_back({sim::Tick{tick}, kRed, order});
  }

  std::vector<Drill> drills() const { return {drills_.begin(), drills_.end()}; }

 private:
  std::deque<Drill> drills_;  // references outlast later additions
};

void add_weapon_drills(DrillBook& book) {
  book.add("melee");
  for (const auto& [name, delivery] : {std::pair{"instant", sim::Delivery::kInstant},
                                       {"straight", sim::Delivery::kStraight},
                                       {"ballistic", sim::Delivery::kBallistic},
                                       {"homing", sim::Delivery::kHoming}}) {
    book.add_missile(std::string(name) + "_shots", delivery);
    book.add_missile(std::string(name) + "_shots_at_a_wall", delivery);
    book.build_wall().blocks_sight = false;
  }
  sim::Weapon& beam = book.add_missile("beams", sim::Delivery::kInstant);
  beam.area = sim::DamageArea::kBeam;
  beam.area_radius_subcm = cm(25);
  beam.damage_milli = 3 * kMilli;
  sim::Weapon& blast = book.add_missile("blasts", sim::Delivery::kBallistic);
  blast.area = sim::DamageArea::kRadial;
  blast.area_radius_subcm = cm(150);
  blast.damage_milli = 5 * kMilli;
  sim::Scenario& careless = book.add("friendly_fire");
  careless.combat.friendly_fire = true;
  careless.types.front().weapon = blast;

  sim::Weapon& burn = book.add_weapon("burn");
  burn.burn_milli_per_tick = 900;
  burn.burn_ticks = 25;
  sim::Weapon& slow = book.add_missile("slow", sim::Delivery::kHoming);
  slow.slow_milli = 600;
  slow.slow_ticks = 20;
  book.add_weapon("knockback").knockback_subcm_per_tick = cm(50);
  book.add_weapon("criticals").critical_chance_milli = 300;
  book.add_body("armour").armour_milli = {370};
}

void add_body_drills(DrillBook& book) {
  book.add_body("avoidance").avoidance = true;
  book.add_body("capsules").half_length_subcm = cm(45);
  book.add_body("flyers").layers = sim::kAirLayer;
  book.build_wall();
  book.add_body("immovable").immovable = true;
  sim::Scenario& giants = book.add("giants");
  giants.types.front().radius_subcm = cm(300);
  giants.types.front().mass_milli = 60 * kMilli;
  giants.types.front().health_milli = 2'000 * kMilli;
  giants.regiments.front().size_x = giants.regiments.front().size_y = 1;
  book.add("stacked").regiments.front().spacing_subcm = 0;
  for (const std::int32_t rate_hz : {1, 10, 60, 240}) {
    book.add("tick_rate_" + std::to_string(rate_hz)).tick_rate_hz = rate_hz;
    book.build_wall();
  }

  // More units than one task of a thread holds, pressed together.
  sim::Scenario& crowd = book.add("crowd");
  for (sim::Regiment& regiment : crowd.regiments) {
    regiment.size_x = 10;
    regiment.size_y = 60;
  }
}

void add_order_drills(DrillBook& book) {
  for (const auto& [name, formation] : {std::pair{"line", sim::Formation::kLine},
                                        {"column", sim::Formation::kColumn},
                                        {"wedge", sim::Formation::kWedge},
                                        {"box", sim::Formation::kBox}}) {
    book.add(std::string(name) + "_in_a_fight").regiments.front().formation = formation;
    book.add_march(std::string(name) + "_on_the_march");
    book.order_red(2, {.kind = OrderKind::kSetFormation, .formation = formation});
    book.order_red(30, {.kind = OrderKind::kMove, .to_subcm = at_cm(0, 900), .facing_q16 = 0});
  }
  book.add_march("queued_orders");
  book.order_red(1, {.kind = OrderKind::kMove, .to_subcm = at_cm(-600, 400)});
  book.order_red(1, {.kind = OrderKind::kAttackMove, .queued = true, .to_subcm = at_cm(0, 400)});
  book.order_red(2, {.kind = OrderKind::kHold, .queued = true});
  book.add_march("patrol");
  book.order_red(1, {.kind = OrderKind::kPatrol, .to_subcm = at_cm(-600, 500)});
  book.order_red(130, {.kind = OrderKind::kStop});
  book.add("hold");
  book.order_red(8, {.kind = OrderKind::kHold});
  book.add("attack_unit");
  book.order_red(3,
                 {.kind = OrderKind::kAttackUnit,
                  .units = {.kind = sim::SelectionKind::kUids, .uids = {sim::Uid{1}, sim::Uid{9}}},
                  .target = sim::Uid{27}});
  book.add("surrender");
  book.order_red(50, {.kind = OrderKind::kCustom, .custom_name = "unknown"});
  book.order_red(60, {.kind = OrderKind::kSurrender});
  book.add("spawn_orders").teams.front().spawn = {.types = {sim::TypeId{0}}, .budget = 9};
  for (const std::int32_t tick : {10, 40, 70}) {
    book.order_red(tick, {.kind = OrderKind::kSpawn, .to_subcm = at_cm(0, 500), .count = 4});
  }
  sim::Scenario& waves = book.add("spawners");
  waves.spawners.push_back({waves.regiments.back(), sim::Tick{20}, 40, 3, 1});
}

void add_ground_drills(DrillBook& book) {
  const sim::Order past_the_wall{.kind = OrderKind::kMove, .to_subcm = at_cm(500, 0)};
  book.add_march("round_a_wall");
  book.build_wall().shape.angle_q16 = kQuarterTurnQ16 / 5;
  book.order_red(1, past_the_wall);
  book.add_march("against_a_wall");
  book.build_wall();
  book.order_red(1, {.kind = OrderKind::kMove, .pathfind = false, .to_subcm = at_cm(500, 0)});
  book.add_march("gates");
  book.build_wall();
  book.order_red(1, past_the_wall);
  book.order_red(12, {.kind = OrderKind::kOpenObstacle, .obstacle = kWall});
  book.order_red(36, {.kind = OrderKind::kCloseObstacle, .obstacle = kWall});
  book.add_march("breach");
  book.build_wall().health_milli = 400 * kMilli;
  book.order_red(1, {.kind = OrderKind::kAttackObstacle, .obstacle = kWall});
  book.add("placed_and_destroyed").teams.front().spawn = {.obstacles = {kWall}, .budget = 1};
  book.build_wall().present = false;
  book.order_red(5, {.kind = OrderKind::kPlaceObstacle, .facing_q16 = 2'000, .obstacle = kWall});
  book.order_red(50, {.kind = OrderKind::kDestroyObstacle, .obstacle = sim::ObstacleId{2}});
  book.add_march("terrain").terrain.push_back(
      {.shape = {.radius_subcm = cm(300)}, .cost_milli = 3'000});
  book.order_red(1, past_the_wall);
}

void add_victory_drills(DrillBook& book) {
  book.add_weapon("annihilation").damage_milli = 60 * kMilli;
  book.add_march("held_area").victory = {.hold_area_subcm = sim::Rect::around({}, cm(900)),
                                         .hold_ticks = 40};
  for (const auto& [name, rule] : {std::pair{"draw", sim::TimeLimitRule::kDraw},
                                   {"most_units", sim::TimeLimitRule::kMostUnits},
                                   {"most_health", sim::TimeLimitRule::kMostHealth},
                                   {"defender", sim::TimeLimitRule::kDefender}}) {
    sim::Scenario& scenario = book.add(std::string("time_limit_") + name);
    scenario.time_limit_ticks = 60;
    scenario.victory = {.at_time_limit = rule, .defender = scenario.alliance_of(kBlue)};
  }
}

}  // namespace

std::vector<Drill> all_drills() {
  DrillBook book;
  add_weapon_drills(book);
  add_body_drills(book);
  add_order_drills(book);
  add_ground_drills(book);
  add_victory_drills(book);
  return book.drills();
}

}  // namespace phalanx::compatibility
