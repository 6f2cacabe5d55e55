#include "client/godot/instances/skinning.h"

#include <cmath>
#include <stdexcept>

namespace phalanx::godot {
namespace {

Point turned(const Placement& m, Point p) {
  return {dot({m[0], m[1], m[2]}, p), dot({m[4], m[5], m[6]}, p), dot({m[8], m[9], m[10]}, p)};
}

float packed_normal(Point normal) {
  const float length = std::sqrt(dot(normal, normal));
  const Point unit = length > 0 ? normal * (1 / length) : Point{0, 1, 0};
  const auto byte_of = [](float axis) { return std::round(axis * 127 + 127); };
  return byte_of(unit.x) + 256 * byte_of(unit.y) + 65536 * byte_of(unit.z);
}

Placement blend_of(const SkinnedMesh& mesh, std::size_t vertex, std::span<const Placement> pose) {
  const std::size_t influences = mesh.joints.size() / mesh.positions.size();
  if (influences == 0) return pose[0];
  Placement blend{};
  for (std::size_t i = vertex * influences; i < (vertex + 1) * influences; ++i) {
    if (mesh.weights[i] == 0) continue;
    const auto joint = static_cast<std::size_t>(mesh.joints[i]);
    if (joint >= pose.size())
      throw std::invalid_argument("a vertex has a joint that the skin lacks");
    for (std::size_t k = 0; k < blend.size(); ++k) blend[k] += pose[joint][k] * mesh.weights[i];
  }
  return blend;
}

}  // namespace

std::vector<PosedVertex> skin(const SkinnedMesh& mesh, std::span<const Placement> transforms,
                              std::size_t pose_count) {
  if (pose_count == 0 || transforms.empty() || transforms.size() % pose_count != 0 ||
      mesh.normals.size() != mesh.positions.size() || mesh.weights.size() != mesh.joints.size()) {
    throw std::invalid_argument("the arrays of a skinned mesh differ in length");
  }
  const std::size_t joint_count = transforms.size() / pose_count;
  std::vector<PosedVertex> posed;
  posed.reserve(mesh.positions.size() * pose_count);
  for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
    for (std::size_t pose = 0; pose < pose_count; ++pose) {
      const Placement m =
          blend_of(mesh, vertex, transforms.subspan(pose * joint_count, joint_count));
      posed.push_back({turned(m, mesh.positions[vertex]) + Point{m[3], m[7], m[11]},
                       packed_normal(turned(m, mesh.normals[vertex]))});
    }
  }
  return posed;
}

}  // namespace phalanx::godot
