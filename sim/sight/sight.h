#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "sim/sight/trajectory.h"
#include "sim/terrain/obstacle_map.h"
#include "sim/terrain/terrain.h"

namespace phalanx::sim {

// A barrier counts only between bodies on its layers, so a flyer at either end looks over it.
inline bool stands_between(const Barrier& barrier, std::int32_t layers, std::int32_t other_layers) {
  return (barrier.layers & layers) != 0 && (barrier.layers & other_layers) != 0;
}

// Something that can be seen or shot at.
struct Mark {
  Vec2 position;
  std::int32_t radius_subcm = 0;
  std::int32_t height_subcm = 0;  // of its top, above the ground
  std::int32_t layers = kAllLayers;
  ObstacleId itself{};  // an obstacle does not hide itself
};

// The one answer to "can this eye see that body" and "does this shot get there", for targeting, fog
// of war and order checks. It holds the obstacles of one moment, and any thread may use it.
class Sight {
 public:
  Sight(std::shared_ptr<const Terrain> terrain, std::shared_ptr<const ObstacleMap> obstacles,
        bool bodies_have_height);

  const Terrain& terrain() const { return *terrain_; }
  const ObstacleMap& obstacles() const { return *obstacles_; }
  bool bodies_have_height() const { return bodies_have_height_; }

  Mark mark_of(const UnitType& type, Vec2 position) const;
  // Whatever lies at a point, as high as a man.
  Mark mark_at(Vec2 position, std::int32_t radius_subcm = 0, ObstacleId itself = {}) const;

  // From its centre to a mark's surface, on level ground. It sees at least as far as it shoots.
  static std::int32_t range_of_sight_subcm(const UnitType& type);
  // What a shooter gains in range and sight by standing above its mark, and the most that can be.
  std::int32_t high_ground_subcm(const UnitType& type, Vec2 from, Vec2 mark) const;
  std::int32_t most_high_ground_subcm(const UnitType& type) const;

  bool sees(const UnitType& type, Vec2 from, const Mark& mark) const;
  // The same at any distance.
  bool has_line_of_sight(const UnitType& type, Vec2 from, const Mark& mark) const;

  struct Look {
    bool sees = false;
    const Barrier* wall = nullptr;  // one that hides a mark which is near enough to be seen
  };
  // Like `sees`. A `suspect` is a wall that hid this mark from another eye, and is tried first.
  Look look(const UnitType& type, Vec2 from, const Mark& mark,
            const Barrier* suspect = nullptr) const;
  // Whether such a wall lies between a mark and every point of an area, whatever its height.
  static bool lies_between(const Barrier& wall, const Rect& area, const Mark& mark);
  // True only if it hides the mark from this type's eyes anywhere in the area.
  bool surely_hides(const Barrier& wall, const UnitType& type, const Rect& area,
                    const Mark& mark) const;
  // All that may hide from an eye at `from` a point of the square that reaches so far round `to`.
  void list_walls_along(Vec2 from, Vec2 to, std::int32_t margin_subcm,
                        std::vector<const Barrier*>& walls) const;

  // The way that this type's blow or missile would take. The weapon may be null.
  Trajectory shot_at(const UnitType& type, const Weapon* weapon, Vec2 from, const Mark& mark) const;
  bool shot_arrives(const UnitType& type, Vec2 from, const Mark& mark) const;
  // Whether it both sees the mark and would hit it, at any distance.
  bool has_clear_shot(const UnitType& type, Vec2 from, const Mark& mark) const;
  // Whether a body is out of the reach of a blast, or of a beam that starts there.
  bool is_sheltered(Vec2 blast, const Mark& mark) const;

 private:
  struct Screen;
  struct Spines {
    std::vector<Barrier> lines;
    BoxTree tree;
  };

  std::int32_t raised(Vec2 position, std::int32_t above_ground_subcm) const;
  bool is_near_enough(const UnitType& type, Vec2 from, const Mark& mark) const;
  bool is_concealed(Vec2 from, const Mark& mark) const;
  Trajectory gaze_at(const UnitType& type, Vec2 from, const Mark& mark) const;
  const Barrier* wall_across(const Trajectory& way, const Screen& screen) const;
  bool is_clear(const Trajectory& way, const Screen& screen) const;
  bool clears_ground(const Trajectory& way, const Screen& screen) const;
  bool stops(const Barrier& barrier, const Trajectory& way) const;
  const Spines& spines() const;

  std::shared_ptr<const Terrain> terrain_;
  std::shared_ptr<const ObstacleMap> obstacles_;
  bool bodies_have_height_;
  // Made when first needed, which a match without fog never does under version 1.
  mutable std::once_flag spines_once_;
  mutable Spines spines_;
};

}  // namespace phalanx::sim
