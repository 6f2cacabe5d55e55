#include "sim/physics/neighbours.h"

#include <algorithm>
#include <utility>

namespace phalanx::sim {
namespace {

template <class Element>
void grow_to(std::vector<Element>& array, std::size_t size) {
  if (array.size() < size + kKernelPadding) array.resize(size + size / 8 + kKernelPadding);
}

// Gives each pair its profile, moves the capsules out, and drops those that pass through each
// other.
void sort_pairs_by_kind(const Bodies& bodies, const BodyRules& rules, ChunkPairs& pairs) {
  PairList& discs = pairs.discs;
  grow_to(discs.sizes, discs.count);
  grow_to(discs.shares, discs.count);
  const std::size_t found = std::exchange(discs.count, 0);
  for (std::size_t pair = 0; pair < found; ++pair) {
    const std::uint32_t first = discs.first[pair];
    const std::uint32_t second = discs.second[pair];
    const PairRule& rule = rules.pair(bodies.type[first], bodies.type[second]);
    if (rule.kind == PairKind::kDiscs) {
      discs.add(first, second, rule.profile);
    } else if (rule.kind == PairKind::kCapsules) {
      pairs.capsules.reserve_more(1);
      grow_to(pairs.capsules.sizes, pairs.capsules.count + 1);
      grow_to(pairs.capsules.shares, pairs.capsules.count + 1);
      pairs.capsules.add(first, second, rule.profile);
    }
  }
}

}  // namespace

void PairList::reserve_more(std::size_t pairs) {
  grow_to(first, count + pairs);
  grow_to(second, count + pairs);
}

void PairList::add(std::uint32_t first_body, std::uint32_t second_body, ContactProfile profile) {
  first[count] = first_body;
  second[count] = second_body;
  sizes[count] = profile.size;
  shares[count++] = profile.shares;
}

Rect swept_box(const BodyGroup& group, const Bodies& bodies) {
  Rect box = bodies.sweep_box(group.bodies.first);
  for (std::uint32_t index = 1; index < group.bodies.count; ++index) {
    box = box.joined(bodies.sweep_box(group.bodies.first + index));
  }
  return box;
}

void NeighbourSearch::find_pairs(const BodyChunk& chunk, const Bodies& bodies, const Grid& grid,
                                 const BodyRules& rules, const Kernels& kernels,
                                 ChunkPairs& pairs) {
  pairs.discs.count = 0;
  pairs.capsules.count = 0;
  pairs.shared_profile.reset();
  common_type_.reset();
  for (std::uint32_t index = chunk.first_group; index < chunk.last_group; ++index) {
    const BodyGroup& group = bodies.groups[index];
    if (group.bodies.count == 0) continue;
    const Rect box = swept_box(group, bodies);
    list_ranges(group, box, chunk, bodies, grid);
    if (bodies_in_ranges_ > 1) pair_group(group, box, bodies, kernels, pairs.discs);
  }

  const std::int16_t type = common_type_.value_or(BodyGroup::kMixedTypes);
  if (type != BodyGroup::kMixedTypes && rules.pair(type, type).kind == PairKind::kDiscs) {
    pairs.shared_profile = rules.pair(type, type).profile;
  } else {
    sort_pairs_by_kind(bodies, rules, pairs);
  }
}

// The group's own bodies, then those of each group in reach that will not list this one in turn.
void NeighbourSearch::list_ranges(const BodyGroup& group, const Rect& box, const BodyChunk& chunk,
                                  const Bodies& bodies, const Grid& grid) {
  ranges_.clear();
  giants_.clear();
  bodies_in_ranges_ = 0;
  add_range(group);
  const auto consider = [&](const BodyGroup& other) {
    const bool has_had_its_turn =
        other.bodies.first >= chunk.bodies.first && other.bodies.first <= group.bodies.first;
    if (!has_had_its_turn && other.bodies.count > 0) add_range(other);
  };
  const auto visit_cell = [&](const Cell& cell, std::size_t number) {
    consider(bodies.groups[number]);
    if (!bodies.groups[number].cell_has_giants) return;
    for (const Member member : cell.members()) {
      if (bodies.is_giant(member.slot())) giants_.push_back(member.slot());
    }
  };
  grid.for_each_cell_in(grid.cells_over(box.grown(bodies.overhang_subcm)), visit_cell, group.block);

  if (giants_.empty()) return;
  std::ranges::sort(giants_);
  giants_.erase(std::unique(giants_.begin(), giants_.end()), giants_.end());
  for (const Slot giant : giants_) consider(bodies.group_of_giant(giant));
}

inline void NeighbourSearch::add_range(const BodyGroup& other) {
  ranges_.push_back(other.bodies);
  bodies_in_ranges_ += other.bodies.count;
  common_type_ =
      common_type_.value_or(other.type) == other.type ? other.type : BodyGroup::kMixedTypes;
}

void NeighbourSearch::pair_group(const BodyGroup& group, const Rect& box, const Bodies& bodies,
                                 const Kernels& kernels, PairList& pairs) {
  if (candidate_body_.size() < bodies_in_ranges_ + kKernelPadding) {
    for (auto* array : {&candidate_x_, &candidate_y_, &candidate_radius_}) {
      grow_to(*array, bodies_in_ranges_);
    }
    grow_to(candidate_body_, bodies_in_ranges_);
  }
  const Candidates candidates{candidate_x_.data(), candidate_y_.data(), candidate_radius_.data(),
                              candidate_body_.data()};
  const Vec2 half_size{(box.max.x - box.min.x + 1) / 2, (box.max.y - box.min.y + 1) / 2};
  const std::size_t total = kernels.gather_candidates(bodies.sweeps(), ranges_, box.min + half_size,
                                                      half_size, candidates);

  // In slices, so that the room set aside for a crowded cell stays near what it needs.
  constexpr std::uint32_t kSliceBodies = 32;
  for (std::uint32_t first = 0; first < group.bodies.count; first += kSliceBodies) {
    const BodyRange slice{first, std::min(kSliceBodies, group.bodies.count - first)};
    pairs.reserve_more(slice.count * total);
    pairs.count += kernels.pair_candidates(candidates, slice, total, pairs.from(pairs.count));
  }
}

}  // namespace phalanx::sim
