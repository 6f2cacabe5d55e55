#include <cmath>
#include <numbers>
#include <stdexcept>

#include "config/scenario_loader.h"
#include "server/render/stage.h"
#include "tests/bench/sections.h"
#include "tests/bench/timed_world.h"

namespace phalanx::bench {
namespace {

constexpr int kWallPieces = 170;
constexpr double kWallLengthCm = 17'000;
constexpr int kWallBlocks = 34;  // of 36 units, on each side
constexpr int kWallTicks = 120;

// A straight wall, or an arc of a circle.
struct WallCourse {
  const char* name;
  double heading_deg;
  double bend_deg;

  double heading_deg_at(double share) const { return heading_deg + bend_deg * (share - 0.5); }

  std::string point_at(double share, double aside_cm = 0) const {
    constexpr double kRadians = std::numbers::pi / 180;
    const double along_cm = (share - 0.5) * kWallLengthCm;
    const double half_turn = (heading_deg_at(share) - heading_deg) * kRadians / 2;
    const double chord_cm = half_turn == 0 ? along_cm : along_cm * std::sin(half_turn) / half_turn;
    const double chord_angle = heading_deg * kRadians + half_turn;
    const double angle = heading_deg_at(share) * kRadians;
    return "[" + std::to_string(chord_cm * std::cos(chord_angle) - aside_cm * std::sin(angle)) +
           ", " + std::to_string(chord_cm * std::sin(chord_angle) + aside_cm * std::cos(angle)) +
           "]";
  }
};

std::string wall_box(const WallCourse& course, double share, double length_cm) {
  return "[[obstacles]]\nat_cm = " + course.point_at(share) + "\nsize_cm = [" +
         std::to_string(length_cm) +
         ", 100]\nangle_deg = " + std::to_string(course.heading_deg_at(share)) + "\n";
}

// Only a line can bend, and one of 16 stretches keeps within 15 cm of the arc.
std::string whole_wall(const WallCourse& course) {
  if (course.bend_deg == 0) return wall_box(course, 0.5, kWallLengthCm);
  constexpr int kStretches = 16;
  std::string text = "[[obstacles]]\nshape = 'line'\npoints_cm = [";
  for (int bend = 0; bend <= kStretches; ++bend)
    text += course.point_at(1.0 * bend / kStretches) + ", ";
  return text + "]\n";
}

std::string wall_in_pieces(const WallCourse& course) {
  std::string text;
  for (int piece = 0; piece < kWallPieces; ++piece)
    text += wall_box(course, (piece + 0.5) / kWallPieces,
                     kWallLengthCm / kWallPieces + (course.bend_deg == 0 ? 0 : 2));
  return text;
}

// Footmen with archers behind them, all of whom would attack if they saw each other.
std::string armies_along(const WallCourse& course) {
  std::string text = R"(rules_version = 2
types.footman = { radius_cm = 40, sight_cm = 2500, stance = "aggressive", weapon = { range_cm = 40 } }
types.archer = { radius_cm = 40, sight_cm = 4500, weapon = { range_cm = 4000, delivery = "ballistic" } }
)";
  for (const int side : {-1, 1}) {
    for (int block = 0; block < kWallBlocks; ++block) {
      const bool shoots = block % 2 == 1;
      const double share = 0.1 + 0.8 * (block - block % 2) / (kWallBlocks - 2);
      text += std::string("[[regiments]]\nteam = '") + (side < 0 ? "red" : "blue") + "'\ntype = '" +
              (shoots ? "archer" : "footman") +
              "'\nsize = [6, 6]\nat_cm = " + course.point_at(share, side * (shoots ? 1400 : 550)) +
              "\n";
    }
  }
  return text;
}

struct WallTimes {
  double tick_ms = 0;
  double frame_ms = 0;
};

// One side of the comparison, with a viewer in red's seat.
class WalledBattle {
 public:
  explicit WalledBattle(const std::string& text)
      : WalledBattle(config::parse_scenario(text).value()) {}

  void step() {
    world_.step();
    auto view = render::capture_view(world_.world(), world_.world().hashes());
    now_ += std::chrono::seconds(1);
    const auto start = std::chrono::steady_clock::now();
    stage_.publish(std::move(view), now_);
    stage_.advance(now_);
    if (!stage_.poll_frame(kViewer, now_)) throw std::runtime_error("no frame came");
    frames_.tick_ms.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }

  WallTimes medians() const { return {world_.times().quantile_ms(0.5), frames_.quantile_ms(0.5)}; }

 private:
  static constexpr render::ViewerId kViewer{1};

  explicit WalledBattle(const config::LoadedScenario& loaded)
      : world_(loaded.scenario, 1), stage_(loaded.scenario, loaded.presentation) {
    stage_.add_viewer(kViewer, sim::TeamId{0}, {});
  }

  TimedWorld world_;
  render::Stage stage_;
  render::Time now_;
  Times frames_;
};

}  // namespace

void measure_walls(Scoreboard& scores) {
  std::printf("\nA wall between two armies, in one piece and in %d: medians on one thread\n",
              kWallPieces);
  for (const WallCourse& course :
       {WallCourse{"straight", 90, 0}, {"slanted", 53, 0}, {"curved", 90, 90}}) {
    WalledBattle whole(armies_along(course) + whole_wall(course));
    WalledBattle pieces(armies_along(course) + wall_in_pieces(course));
    // In turns, so that a disturbance of the machine falls on both.
    for (int tick = 0; tick < kWallTicks; ++tick) {
      whole.step();
      pieces.step();
    }
    const WallTimes one = whole.medians();
    const WallTimes many = pieces.medians();
    std::printf("  %-10s tick %6.2f and %6.2f ms, fogged frame %6.2f and %6.2f ms\n", course.name,
                one.tick_ms, many.tick_ms, one.frame_ms, many.frame_ms);
    const std::string name = std::string(course.name) + " wall, 170 pieces over one: ";
    scores.at_most(name + "tick", many.tick_ms / one.tick_ms, 2);
    scores.at_most(name + "fogged frame", many.frame_ms / one.frame_ms, 2);
  }
}

}  // namespace phalanx::bench
