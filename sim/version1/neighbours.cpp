#include "sim/version1/neighbours.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace phalanx::sim::version1 {
namespace {

template <class Element>
void grow_to(std::vector<Element>& array, std::size_t size) {
  if (array.size() < size) array.resize(size + size / 4);
}

}  // namespace

void NeighbourSearch::find(std::size_t chunk_index, const Units& units, Neighbours& found) {
  const BodyChunk& chunk = bodies_.chunks()[chunk_index];
  found.clear();
  low_ = bodies_.low.data();
  high_ = bodies_.high.data();
  Lookahead ahead;
  if (chunk_index + 1 < bodies_.chunks().size()) {
    const BodyChunk& next = bodies_.chunks()[chunk_index + 1];
    ahead.add(next.groups.data(), next.groups.size());
    ahead.add(&bodies_.low[next.bodies.first], next.bodies.count);
    ahead.add(&bodies_.high[next.bodies.first], next.bodies.count);
  }
  ahead.spread_over(chunk.groups.size());
  for (const BodyGroup& group : chunk.groups) {
    ahead.step();
    add_group(group, chunk.bodies, units, found);
    if (found.bytes() <= kMaxListBytesPerBody * chunk.bodies.count) continue;
    found = {.unlisted = chunk.groups};
    return;
  }
  order_runs(found.runs);
}

const Neighbours& NeighbourSearch::find_again(const BodyGroup& group, BodyRange chunk,
                                              const Units& units) {
  of_one_group_.clear();
  low_ = bodies_.first_low.data();
  high_ = bodies_.first_high.data();
  add_group(group, chunk, units, of_one_group_);
  return of_one_group_;
}

void NeighbourSearch::add_group(const BodyGroup& group, BodyRange chunk, const Units& units,
                                Neighbours& found) {
  list_groups_near(group);
  while (near_count_ > 0) {
    const std::int32_t kind = near_[0]->kind;
    if (pairs_.pair(group.kind, kind).kind == PairKind::kCapsules) {
      add_capsule_pairs(group, kind, chunk, units, found);
    } else {
      add_run(group, kind, found);
    }
  }
}

void NeighbourSearch::list_groups_near(const BodyGroup& group) {
  std::size_t count = 0;
  const auto consider = [&](std::span<const BodyGroup> others) {
    grow_to(near_, count + others.size());
    for (const BodyGroup& other : others) {
      near_[count] = &other;
      // Whether two boxes overlap is too hard to predict for a branch.
      const Vec2 gap = other.reach.max - group.reach.min;
      const Vec2 other_gap = group.reach.max - other.reach.min;
      count += (gap.x | gap.y | other_gap.x | other_gap.y) >= 0 ? 1 : 0;
    }
  };
  giants_.clear();
  const auto visit_cell = [&](const Cell& cell, std::size_t number) {
    const CellGroups& groups = bodies_.groups_of_cell(number);
    consider({groups.first, groups.count});
    if (!groups.has_giants) return;
    for (const Member member : cell.members()) {
      if (std::ranges::binary_search(grid_.giants(), member.slot(), {}, &Grid::Giant::slot))
        giants_.push_back(member.slot());
    }
  };
  grid_.for_each_cell_in(grid_.cells_over(group.reach.grown(bodies_.overhang_subcm())), visit_cell,
                         group.block);

  if (!giants_.empty()) {
    std::ranges::sort(giants_);
    giants_.erase(std::unique(giants_.begin(), giants_.end()), giants_.end());
    for (const Slot giant : giants_) consider({&bodies_.group_of_giant(giant, grid_), 1});
  }
  near_count_ = count;
}

// Takes the near groups of one kind off the list, and puts those of their bodies that the group can
// reach after the candidates so far.
std::span<std::uint32_t> NeighbourSearch::select_candidates(const BodyGroup& group,
                                                            std::int32_t kind, Neighbours& found) {
  grow_to(ranges_, near_count_);
  std::size_t ranges = 0;
  std::size_t left = 0;
  for (const BodyGroup* other : std::span(near_).first(near_count_)) {
    ranges_[ranges] = other->bodies;
    near_[left] = other;
    ranges += other->kind == kind ? 1 : 0;
    left += other->kind == kind ? 0 : 1;
  }
  near_count_ = left;
  if (pairs_.pair(group.kind, kind).kind == PairKind::kApart) return {};

  grow_to(found.candidates, found.candidate_count + (ranges + 1) * kMaxGroupBodies);
  std::uint32_t* out = &found.candidates[found.candidate_count];
  return {out, kernels_.select_bodies(low_, high_, std::span(ranges_).first(ranges),
                                      group.reach.grown(rules_.limits(kind).reach_subcm), out)};
}

void NeighbourSearch::add_run(const BodyGroup& group, std::int32_t kind, Neighbours& found) {
  const GroupRule& rule = pairs_.pair(group.kind, kind);
  auto count = static_cast<std::uint32_t>(select_candidates(group, kind, found).size());
  const bool lists_own = kind == group.kind;
  if (rule.share == 0 || count <= (lists_own ? 1U : 0U)) return;
  found.candidates[found.candidate_count + count] = bodies_.nobody();
  count += count % 2;
  found.runs.push_back({group.bodies,
                        {static_cast<std::uint32_t>(found.candidate_count), count},
                        &rule.discs,
                        lists_own});
  found.candidate_count += count;
}

// A pair within the chunk is listed once, and moves both its bodies.
void NeighbourSearch::add_capsule_pairs(const BodyGroup& group, std::int32_t kind, BodyRange chunk,
                                        const Units& units, Neighbours& found) {
  const GroupRule& rule = pairs_.pair(group.kind, kind);
  const auto half_shaft_of = [&](std::uint32_t body, std::int32_t body_kind) {
    return half_shaft(scenario_.types[type_of_kind(body_kind)], units.facing[bodies_.slot[body]]);
  };
  const auto covered_by = [&](std::uint32_t body, Vec2 half) {
    const Vec2 extent{std::abs(half.x), std::abs(half.y)};
    return Rect{low_[body] - extent, high_[body] + extent};
  };
  std::array<Vec2, kMaxGroupBodies> own_halves;
  for (std::uint32_t index = 0; index < group.bodies.count; ++index) {
    own_halves[index] = half_shaft_of(group.bodies.first + index, group.kind);
  }
  for (const std::uint32_t other : select_candidates(group, kind, found)) {
    const bool in_chunk = other >= chunk.first && other < chunk.last();
    const std::uint32_t last =
        in_chunk ? std::min(group.bodies.last(), other) : group.bodies.last();
    if (last <= group.bodies.first) continue;
    const Vec2 other_half = half_shaft_of(other, kind);
    const Rect reach = covered_by(other, other_half).grown(rule.rest_subcm);
    for (std::uint32_t body = group.bodies.first; body < last; ++body) {
      const Vec2 half = own_halves[body - group.bodies.first];
      if (!covered_by(body, half).overlaps(reach)) continue;
      found.capsules.push_back({body, other, half, other_half, rule.rest_subcm, rule.share,
                                in_chunk ? pairs_.pair(kind, group.kind).share : 0});
    }
  }
}

// Runs of one shape in a row let the CPU predict the kernel's loops.
void NeighbourSearch::order_runs(std::vector<DiscRun>& runs) {
  constexpr std::uint32_t kLengths = 32;
  const auto shape_of = [](const DiscRun& run) {
    return (run.own.count - 1) / 4 * kLengths + std::min(run.candidates.count / 2, kLengths - 1);
  };
  std::array<std::uint32_t, kMaxGroupBodies / 4 * kLengths> starts{};
  for (const DiscRun& run : runs) ++starts[shape_of(run)];
  std::uint32_t total = 0;
  for (std::uint32_t& start : starts) total += std::exchange(start, total);
  ordered_runs_.assign(runs.begin(), runs.end());
  for (const DiscRun& run : ordered_runs_) runs[starts[shape_of(run)]++] = run;
}

}  // namespace phalanx::sim::version1
