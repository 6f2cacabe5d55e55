#include "sim/physics/bodies.h"

#include <algorithm>
#include <cstdlib>

namespace phalanx::sim {
namespace {

// A pair across two chunks is solved in both, so chunks are large, but for giants, which have
// many contacts each.
constexpr std::uint32_t kChunkBodies = 2048;
constexpr std::uint32_t kGiantWeight = 16;

// Covers rounding in the search's floats and in the push kernel's shifted lengths.
constexpr std::int32_t kSweepSlackSubcm = 32;

// At least the length of `v`, and at most a twelfth more.
std::int32_t length_from_above(Vec2 v) {
  const Vec2 size{std::abs(v.x), std::abs(v.y)};
  return std::max(size.x, size.y) + (std::min(size.x, size.y) * 27 >> 6) + 1;
}

}  // namespace

void Bodies::gather(const Grid& grid, const Units& units, const BodyRules& rules,
                    Workers& workers) {
  list_groups(grid, units, workers);
  split_into_chunks();
  resize(units.size());
  workers.for_each(chunks.size(), [&](std::size_t chunk, std::size_t /*worker*/) {
    list_slots(chunks[chunk], grid, units);
    copy_motion(chunks[chunk], grid, units, rules);
  });
  overhang_subcm = 0;
  for (const BodyChunk& chunk : chunks) {
    overhang_subcm = std::max(overhang_subcm, chunk.overhang_subcm);
  }
}

const BodyGroup& Bodies::group_of_giant(Slot giant) const {
  return *(groups.end() - (giants_.end() - std::ranges::lower_bound(giants_, giant)));
}

void Bodies::list_groups(const Grid& grid, const Units& units, Workers& workers) {
  giants_.clear();
  if (grid.has_giant_types()) {
    is_giant_.resize(units.size());
    for (const Slot unit : units.slots()) {
      is_giant_[raw(unit)] = grid.is_giant(units.type_of(unit)) ? 1 : 0;
      if (is_giant(unit)) giants_.push_back(unit);
    }
  }
  groups.resize(grid.cell_count());
  groups.resize(grid.cell_count() + giants_.size(), {.bodies = {0, 1}});

  const auto is_ordinary = [&](Member member) { return !is_giant(member.slot()); };
  for_each_block(grid, workers, [&](const Block& block, std::size_t /*worker*/) {
    BodyGroup* group = &groups[block.first_cell];
    for (const Cell& cell : block.cells) {
      const std::size_t members = cell.members().size();
      const std::size_t ordinary =
          giants_.empty() ? members : std::ranges::count_if(cell.members(), is_ordinary);
      *group++ = {.bodies = {0, static_cast<std::uint32_t>(ordinary)},
                  .cell_has_giants = ordinary < members,
                  .cell = &cell,
                  .block = &block};
    }
  });
}

void Bodies::split_into_chunks() {
  chunks.clear();
  std::uint32_t body_count = 0;
  std::uint32_t weight = kChunkBodies;
  for (std::uint32_t index = 0; index < groups.size(); ++index) {
    if (weight >= kChunkBodies) {
      chunks.push_back({.first_group = index, .bodies = {body_count, 0}});
      weight = 0;
    }
    BodyGroup& group = groups[index];
    group.bodies.first = body_count;
    body_count += group.bodies.count;
    weight += group.cell != nullptr ? group.bodies.count : kGiantWeight;
    chunks.back().last_group = index + 1;
    chunks.back().bodies.count += group.bodies.count;
  }
}

void Bodies::resize(std::size_t count) {
  slot.resize(count);
  type.resize(count);
  for (auto* array : {&position, &predicted, &next_predicted, &low, &high}) array->resize(count);
  for (auto* array : {&sweep_x, &sweep_y, &sweep_radius}) array->resize(count + kKernelPadding);
}

void Bodies::list_slots(const BodyChunk& chunk, const Grid& grid, const Units& units) {
  for (std::uint32_t index = chunk.first_group; index < chunk.last_group; ++index) {
    BodyGroup& group = groups[index];
    Slot* next = slot.data() + group.bodies.first;
    std::int32_t lowest_type = bounds::kMaxTypes;
    std::int32_t highest_type = 0;
    const auto add = [&](Slot unit) {
      *next++ = unit;
      lowest_type = std::min(lowest_type, units.type[unit]);
      highest_type = std::max(highest_type, units.type[unit]);
    };
    if (group.cell == nullptr) {
      add(giants_[index - grid.cell_count()]);
    } else {
      for (const Member member : group.cell->members()) {
        if (!group.cell_has_giants || !is_giant(member.slot())) add(member.slot());
      }
    }
    if (lowest_type == highest_type) group.type = static_cast<std::int16_t>(lowest_type);
  }
}

// A body keeps to the box around its free course, grown by its allowance. Its sweep is the circle
// around that box, grown by its bound.
void Bodies::copy_motion(BodyChunk& chunk, const Grid& grid, const Units& units,
                         const BodyRules& rules) {
  std::int32_t overhang = 0;
  for (std::uint32_t body = chunk.bodies.first; body < chunk.bodies.first + chunk.bodies.count;
       ++body) {
    const Slot unit = slot[body];
    const MotionLimits& limits = rules.limits(units.type[unit]);
    const Vec2 start = units.position[unit];
    const Vec2 velocity = units.velocity[unit];
    const Rect course = Rect::spanning(start, start + velocity).grown(limits.allowance_subcm);
    const Rect box{bounds::kWorld.nearest_to(course.min), bounds::kWorld.nearest_to(course.max)};
    const Vec2 half_size{(box.max.x - box.min.x + 1) >> 1, (box.max.y - box.min.y + 1) >> 1};
    const std::int32_t travel =
        length_from_above(half_size) + kSweepSlackSubcm + (limits.bound_subcm >> 12);

    type[body] = static_cast<std::uint8_t>(units.type[unit]);
    position[body] = start;
    predicted[body] = box.nearest_to(start + rules.per_substep(velocity));
    low[body] = box.min;
    high[body] = box.max;
    sweep_x[body] = box.min.x + half_size.x;
    sweep_y[body] = box.min.y + half_size.y;
    sweep_radius[body] = limits.bound_subcm + travel;
    const std::int32_t unregistered = grid.is_giant(units.type_of(unit)) ? 0 : limits.bound_subcm;
    overhang = std::max(overhang, unregistered + travel + std::max(half_size.x, half_size.y));
  }
  chunk.overhang_subcm = overhang;
}

}  // namespace phalanx::sim
