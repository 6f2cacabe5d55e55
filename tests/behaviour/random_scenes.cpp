#include "tests/behaviour/random_scenes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <random>
#include <sstream>
#include <vector>

#include "tests/behaviour/stage.h"

namespace phalanx::behaviour {
namespace {

struct SceneType {
  const char* name;
  int radius_cm;
  int half_length_cm;
  const char* other_keys;
  int most_a_side;
};

constexpr std::array<SceneType, 5> kSceneTypes{{
    {"dog", 20, 0, "mass = 0.3\nspeed_cm_s = 550", 6},
    {"man", 40, 0, "", 7},
    {"archer", 35, 0, "mass = 0.8\navoidance = true", 6},
    {"rider", 50, 60, "mass = 6\nspeed_cm_s = 900\nacceleration_cm_s2 = 900\nturn_deg_s = 200", 3},
    {"ogre", 120, 0, "mass = 20\nspeed_cm_s = 300\nacceleration_cm_s2 = 600", 2},
}};

// The field is three yards in a row, parted by two walls with a gate each.
constexpr int kYardCm = 4'000;
constexpr int kHalfFieldCm = 2'500;

class SceneWriter {
 public:
  explicit SceneWriter(std::uint32_t seed) : random_(seed) { text_ << "seed = " << seed << "\n"; }

  std::string write() {
    for (const SceneType& type : kSceneTypes) {
      text_ << "[types." << type.name << "]\nradius_cm = " << type.radius_cm
            << "\nhalf_length_cm = " << type.half_length_cm << "\n"
            << type.other_keys << "\n";
    }
    const int regiments = between(2, 5);
    for (int index = 0; index < regiments; ++index) add_regiment(index);
    for (const int x : {-kYardCm / 2, kYardCm / 2}) add_wall_with_gate(x);
    for (int tries = between(0, 14); tries > 0; --tries) add_clutter();
    return text_.str();
  }

 private:
  struct Disc {
    Point centre;
    double radius_cm;
  };

  int between(int low, int high) {
    return low + static_cast<int>(random_() % static_cast<std::uint32_t>(high - low + 1));
  }

  // Somewhere in a yard that is so far from all that has been placed.
  std::optional<Point> find_room(double radius_cm, double gap_cm) {
    for (int tries = 0; tries < 40; ++tries) {
      const int slack = kYardCm / 2 - 100 - static_cast<int>(radius_cm + gap_cm);
      if (slack < 0) break;
      const int yard = between(-1, 1);
      const int x = yard * kYardCm + between(-slack, slack);
      const Point point{static_cast<double>(x),
                        static_cast<double>(between(-kHalfFieldCm, kHalfFieldCm))};
      if (std::ranges::any_of(taken_, [&](const Disc& disc) {
            return distance(point, disc.centre) < disc.radius_cm + radius_cm + gap_cm;
          })) {
        continue;
      }
      taken_.push_back({point, radius_cm});
      return point;
    }
    return std::nullopt;
  }

  static std::string pair(double x, double y) {
    return (std::ostringstream() << "[" << x << ", " << y << "]").str();
  }

  void add_regiment(int index) {
    const SceneType& type = kSceneTypes[between(0, kSceneTypes.size() - 1)];
    const int size_x = between(1, type.most_a_side);
    const int size_y = between(1, type.most_a_side);
    const double spacing_cm = 2.5 * type.radius_cm + 2 * type.half_length_cm;
    const double radius_cm = std::hypot(size_x, size_y) * spacing_cm / 2;
    const std::optional<Point> start = find_room(radius_cm, 0);
    const std::optional<Point> goal = find_room(radius_cm, 0);
    if (!start || !goal) return;
    widest_cm_ = std::max(widest_cm_, 2 * type.radius_cm);
    text_ << "[[regiments]]\nname = \"r" << index << "\"\nteam = \"red\"\ntype = \"" << type.name
          << "\"\njitter_cm = 4\nat_cm = " << pair(start->x, start->y)
          << "\nsize = " << pair(size_x, size_y) << "\n";
    if (between(0, 2) == 0) text_ << "formation = \"box\"\n";
    const int role = index == 0 ? 9 : between(0, 9);
    if (role == 0) text_ << "order = { kind = \"hold\" }\n";
    if (role <= 1) return;
    const std::optional<Point> waypoint = role == 2 ? find_room(radius_cm, 0) : std::nullopt;
    const Point first = waypoint.value_or(*goal);
    text_ << "order = { to_cm = " << pair(first.x, first.y) << " }\n";
    if (waypoint) {
      text_ << "[[script]]\norder = { regiment = \"r" << index
            << "\", queued = true, to_cm = " << pair(goal->x, goal->y) << " }\n";
    }
  }

  // Some gates are shut at first, and open after a few seconds.
  void add_wall_with_gate(int x) {
    constexpr int kWallCm = 8'000;
    const int gap = widest_cm_ + between(50, 400);
    const int y = between(-kHalfFieldCm, kHalfFieldCm);
    const int thickness = between(20, 200);
    for (const int side : {-1, 1}) {
      text_ << "[[obstacles]]\nat_cm = " << pair(x, y + side * (gap + kWallCm) / 2.0)
            << "\nsize_cm = " << pair(thickness, kWallCm) << "\n";
    }
    if (between(0, 3) != 0) return;
    text_ << "[[obstacles]]\nname = \"gate" << x << "\"\nat_cm = " << pair(x, y)
          << "\nsize_cm = " << pair(thickness, gap)
          << "\n[[script]]\nteam = \"red\"\nat_s = " << between(1, 12)
          << "\norder = { kind = \"open_obstacle\", obstacle = \"gate" << x << "\" }\n";
  }

  // It leaves room to pass on every side.
  void add_clutter() {
    const int radius_cm = between(50, 600);
    const std::optional<Point> at = find_room(radius_cm, widest_cm_ + 60);
    if (!at) return;
    text_ << "[[obstacles]]\nat_cm = " << pair(at->x, at->y) << "\n";
    if (radius_cm < 300 && between(0, 1) == 0) {
      text_ << "radius_cm = " << radius_cm << "\n";
    } else {
      const int thickness = between(10, radius_cm / 2);
      text_ << "size_cm = " << pair(thickness, radius_cm * 1.9)
            << "\nangle_deg = " << between(0, 179) << "\n";
    }
  }

  std::mt19937 random_;
  std::ostringstream text_;
  std::vector<Disc> taken_;
  int widest_cm_ = 0;
};

}  // namespace

std::string random_scene(std::uint32_t seed) { return SceneWriter(seed).write(); }

}  // namespace phalanx::behaviour
