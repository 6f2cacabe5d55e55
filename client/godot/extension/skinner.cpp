// PhalanxSkinner: the part of baking a model that touches every vertex in every pose.
#include "client/godot/extension/native_class.h"
#include "client/godot/instances/skinning.h"

namespace phalanx::godot {
namespace {

class Skinner {
 public:
  // Positions and normals come as bytes. The result is the bytes of an RGBAF image.
  Variant bake(const Variant& positions, const Variant& normals, const Variant& joints,
               const Variant& weights, const Variant& transforms, std::uint32_t pose_count) {
    const SkinnedMesh mesh{recast<const Point>(positions.as_packed<std::uint8_t>()),
                           recast<const Point>(normals.as_packed<std::uint8_t>()),
                           joints.as_packed<std::int32_t>(), weights.as_packed<float>()};
    const std::vector<PosedVertex> posed =
        skin(mesh, recast<const Placement>(transforms.as_packed<float>()), pose_count);
    return Variant::packed(recast<const std::uint8_t>(std::span(posed)));
  }
};

}  // namespace

NativeClass skinner_class() {
  return native_class<Skinner>("PhalanxSkinner", {method("bake", &Skinner::bake)});
}

}  // namespace phalanx::godot
