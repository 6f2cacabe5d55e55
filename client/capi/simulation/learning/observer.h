#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "client/capi/include/phalanx_learning.h"
#include "client/capi/simulation/learning/nearest_index.h"
#include "client/capi/simulation/scene.h"

namespace phalanx::capi {

// In place of a slot: an agent without a living unit.
inline constexpr sim::Slot kNobody{~std::uint32_t{0}};

struct ObservationShape {
  std::size_t friends = 4;
  std::size_t enemies = 4;
  double scale_cm = 1'000;
  bool has_fog = true;

  // Null options are the defaults.
  static ObservationShape read(const phalanx_observation_options* options,
                               const WorldContext& context);

  std::size_t rows() const { return 1 + friends + enemies; }
  std::size_t first_enemy_row() const { return 1 + friends; }
};

// Describes what lies round each unit. It keeps only memory from one call to the next.
class Observer {
 public:
  explicit Observer(const ObservationShape& shape);

  // Writes shape.rows() rows of features, and as many UIDs, for each of `observers`.
  void observe(const sim::World& world, std::span<const sim::Slot> observers, float* features,
               std::int32_t* uids);

 private:
  using Row = std::array<float, PHALANX_FEATURE_COUNT>;

  void describe_units(const sim::World& world);
  void sort_out(const sim::World& world, sim::AllianceId alliance);
  void observe_from(const sim::World& world, sim::Slot observer, float* features,
                    std::int32_t* uids);

  ObservationShape shape_;
  float per_subcm_;
  std::vector<Row> own_rows_;  // by slot
  NearestIndex friends_;
  NearestIndex enemies_;
  std::vector<NearestIndex::Neighbour> nearest_;
};

}  // namespace phalanx::capi
