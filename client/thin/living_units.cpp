#include "client/thin/living_units.h"

#include <algorithm>

namespace phalanx::client {
namespace {

template <class Visit>
void for_each_living_slot(const frames::Picture& picture, const Visit& visit) {
  for (const auto& [index, batch] : picture.agents) {
    for (std::size_t slot = 0; slot < batch.token.size(); ++slot) {
      const bool dead =
          !batch.dynamic_parameters.empty() &&
          frames::pose_of(batch.dynamic_parameters[slot].status) == frames::Pose::kDead;
      if (batch.token[slot] != 0 && !dead) visit(batch, slot);
    }
  }
}

frames::Vec3d location_of(const frames::Transforms& transforms, std::size_t slot) {
  if (!transforms.location_double.empty()) return transforms.location_double[slot];
  if (transforms.location.empty()) return {};
  const frames::Vec3 location = transforms.location[slot];
  return {location.x, location.y, location.z};
}

}  // namespace

std::size_t count_living_units(const frames::Picture& picture) {
  std::size_t count = 0;
  for_each_living_slot(picture, [&](const frames::AgentBatch&, std::size_t) { ++count; });
  return count;
}

std::vector<LivingUnit> living_units(const frames::Picture& picture) {
  std::vector<LivingUnit> units;
  for_each_living_slot(picture, [&](const frames::AgentBatch& batch, std::size_t slot) {
    units.push_back({frames::uid_of_token(batch.token[slot]), location_of(batch.transforms, slot)});
  });
  std::ranges::sort(units, {}, &LivingUnit::uid);
  return units;
}

}  // namespace phalanx::client
