#include "tests/bench/workloads.h"

#include <cmath>
#include <optional>
#include <stdexcept>

#include "config/scenario_loader.h"

namespace phalanx::bench {
namespace {

using sim::Vec2;

constexpr const char* kFootman = R"(
[types.footman]
radius_cm = 40
speed_cm_s = 400
acceleration_cm_s2 = 1200
)";

constexpr const char* kSwordsman = R"(
radius_cm = 40
speed_cm_s = 400
sight_cm = 2500
weapon = { damage = 24, range_cm = 40, cooldown_s = 0.9, windup_s = 0.3, critical_chance = 0.1 }
)";

constexpr const char* kArcher = R"(
[types.archer]
radius_cm = 35
mass = 0.8
speed_cm_s = 420
health = 60
sight_cm = 4500

[types.archer.weapon]
damage = 22
range_cm = 4000
cooldown_s = 2
windup_s = 0.6
delivery = "ballistic"
projectile_speed_cm_s = 3000
scatter_cm = 160
)";

std::string pair_text(Vec2 pair) {
  return "[" + std::to_string(pair.x) + ", " + std::to_string(pair.y) + "]";
}

struct Block {
  int side = -1;  // red's, or 1 for blue's
  std::string type = "footman";
  Vec2 at_cm;
  Vec2 size{1, 1};
  int spacing_cm = 100;
  int jitter_cm = 8;
  std::string order = "move";
  std::optional<Vec2> to_cm;

  std::string text() const {
    std::string text = std::string("\n[[regiments]]\nteam = \"") + (side < 0 ? "red" : "blue") +
                       "\"\ntype = \"" + type + "\"\nat_cm = " + pair_text(at_cm) +
                       "\nsize = " + pair_text(size) +
                       "\nspacing_cm = " + std::to_string(spacing_cm) +
                       "\njitter_cm = " + std::to_string(jitter_cm) + "\n";
    if (to_cm) text += "order = { kind = \"" + order + "\", to_cm = " + pair_text(*to_cm) + " }\n";
    return text;
  }
};

std::string pairs_text(int units, bool ordered) {
  const int pairs = units / 2'000;
  const auto per_row = static_cast<int>(std::ceil(std::sqrt(pairs)));
  std::string text = kFootman;
  for (int pair = 0; pair < pairs; ++pair) {
    for (const int side : {-1, 1}) {
      Block block{.side = side,
                  .at_cm = {pair % per_row * 9000 + side * 1100, pair / per_row * 9000},
                  .size = {20, 50}};
      if (ordered) block.to_cm = block.at_cm - Vec2{side * 4000, 0};
      text += block.text();
    }
  }
  return text;
}

}  // namespace

std::string press_text(int units) { return pairs_text(units, true); }
std::string resting_text(int units) { return pairs_text(units, false); }

std::string giant_text(int units) {
  return press_text(units) + "\n[types.giant]\nradius_cm = 1500\nmass = 5000\nspeed_cm_s = 400\n" +
         Block{.type = "giant", .at_cm = {9000, 4500}, .to_cm = Vec2{9000, 20'000}}.text();
}

std::string scattered_text(int units) {
  const Block block{.size = {400, units / 400}, .spacing_cm = 16 * 256, .to_cm = Vec2{10'000, 0}};
  return kFootman + block.text();
}

std::string pile_text(int units) {
  return kFootman + Block{.size = {50, units / 50}, .spacing_cm = 0, .jitter_cm = 0}.text();
}

// Each front is 500 files wide, with three ranks of swordsmen and one of archers on each side.
// Every fifth is of levies, so that some die on every tick while the army stays near its size.
std::string battle_text(int units) {
  std::string text = std::string("[types.veteran]\nhealth = 600") + kSwordsman +
                     "[types.levy]\nhealth = 100" + kSwordsman + kArcher;
  for (int front = 0; front < units / 4'000; ++front) {
    const Vec2 centre{front % 10 * 12'000, front / 10 * 45'000};
    for (const int side : {-1, 1}) {
      Block block{.side = side,
                  .type = front % 5 == 0 ? "levy" : "veteran",
                  .at_cm = centre + Vec2{side * 400, 0},
                  .size = {3, 500},
                  .spacing_cm = 85,
                  .jitter_cm = 2,
                  .order = "attack_move",
                  .to_cm = centre - Vec2{side * 1000, 0}};
      text += block.text();
      block.type = "archer";
      block.at_cm = centre + Vec2{side * 1500, 0};
      block.size.x = 1;
      text += block.text();
    }
  }
  return text;
}

sim::Scenario compile(const std::string& text) {
  auto loaded = config::parse_scenario(text);
  if (!loaded) throw std::runtime_error(config::to_string(loaded.error()));
  return std::move(loaded->scenario);
}

Times time_press(const std::string& text, std::size_t threads) {
  return TimedWorld(compile(text), threads).run(kPressTicks).times();
}

}  // namespace phalanx::bench
