#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/physics/bodies.h"

namespace phalanx::sim {

// Pairs of bodies that may touch in this tick. The arrays only grow, and are padded.
struct PairList {
  void reserve_more(std::size_t pairs);
  void add(std::uint32_t first_body, std::uint32_t second_body, ContactProfile profile);
  PairArrays from(std::size_t pair) { return {first.data() + pair, second.data() + pair}; }

  std::size_t count = 0;
  std::vector<std::uint32_t> first;  // always of the list's own chunk
  std::vector<std::uint32_t> second;
  std::vector<std::int32_t> sizes;
  std::vector<std::int32_t> shares;
};

// Each pair with a body in one chunk, once.
struct ChunkPairs {
  PairList discs;
  std::optional<ContactProfile> shared_profile;  // of all the discs, whose own are then not filled
  PairList capsules;
};

// One worker's means to find them.
class NeighbourSearch {
 public:
  void find_pairs(const BodyChunk& chunk, const Bodies& bodies, const Grid& grid,
                  const BodyRules& rules, const Kernels& kernels, ChunkPairs& pairs);

 private:
  void list_ranges(const BodyGroup& group, const Rect& box, const BodyChunk& chunk,
                   const Bodies& bodies, const Grid& grid);
  void add_range(const BodyGroup& other);
  void pair_group(const BodyGroup& group, const Rect& box, const Bodies& bodies,
                  const Kernels& kernels, PairList& pairs);

  std::vector<BodyRange> ranges_;
  std::size_t bodies_in_ranges_ = 0;
  std::vector<Slot> giants_;
  std::optional<std::int16_t> common_type_;  // of all the groups that the chunk has met

  std::vector<float> candidate_x_;
  std::vector<float> candidate_y_;
  std::vector<float> candidate_radius_;
  std::vector<std::uint32_t> candidate_body_;
};

// The box around the sweeps of a group, which is not empty.
Rect swept_box(const BodyGroup& group, const Bodies& bodies);

}  // namespace phalanx::sim
