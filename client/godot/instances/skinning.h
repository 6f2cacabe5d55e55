#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "client/godot/instances/instance.h"

namespace phalanx::godot {

struct SkinnedMesh {
  std::span<const Point> positions;
  std::span<const Point> normals;
  // Equally many for each vertex. With none, the mesh is rigid and follows joint 0.
  std::span<const std::int32_t> joints;
  std::span<const float> weights;
};

// A texel of a vertex animation. The normal has 8 bits an axis, x lowest, as a whole number.
struct PosedVertex {
  Point position;
  float normal = 0;
};

// Every pose of the first vertex, then of the second, and so on. `transforms` has those of every
// joint in the first pose, then in the second. Throws std::invalid_argument if they do not fit.
std::vector<PosedVertex> skin(const SkinnedMesh& mesh, std::span<const Placement> transforms,
                              std::size_t pose_count);

}  // namespace phalanx::godot
