#include "sim/movement/company.h"

#include <algorithm>

#include "sim/kernels/per_level.h"
#include "sim/parallel/small_tasks.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kCompanySubcm = bounds::cm(400);
// Beside more regiments than this, all of a regiment counts as being in company.
constexpr std::int32_t kMostNeighbours = 8;
constexpr std::size_t kRegimentsPerTask = 16;

Rect box_around(const Vec2Column& points, SlotRange rows) {
  std::int32_t left = bounds::kAny.max;
  std::int32_t bottom = left;
  std::int32_t right = -left;
  std::int32_t top = right;
  for (std::size_t row = rows.first; row < rows.last; ++row) {
    const Vec2 point = at(points, row);
    left = point.x < left ? point.x : left;
    right = point.x > right ? point.x : right;
    bottom = point.y < bottom ? point.y : bottom;
    top = point.y > top ? point.y : top;
  }
  return {{left, bottom}, {right, top}};
}

void mark_inside(const Vec2Column& points, SlotRange rows, Rect area, std::int32_t value,
                 std::int32_t* marks) {
  PHALANX_INDEPENDENT_ROUNDS
  for (std::size_t row = rows.first; row < rows.last; ++row) {
    const Vec2 point = at(points, row);
    marks[row] |= pick(flag(point.x >= area.min.x) & flag(point.x <= area.max.x) &
                           flag(point.y >= area.min.y) & flag(point.y <= area.max.y),
                       value, 0);
  }
}

}  // namespace

Company::Company(const Army& army, SimdLevel simd)
    : army_(army),
      box_around_(PerLevel<box_around>::at(simd)),
      mark_inside_(PerLevel<mark_inside>::at(simd)) {}

void Company::update(Workers& workers) {
  const Units& units = army_.state.units;
  regiments_.clear();
  for_each_equal_run(units.regiment.values(), units.slots(),
                     [&](SlotRange members) { regiments_.push_back(members); });
  boxes_.resize(regiments_.size());
  for_each_in_tasks_of(kRegimentsPerTask, workers, regiments_.size(),
                       [&](std::size_t index, std::size_t /*worker*/) {
                         const SlotRange members = regiments_[index];
                         boxes_[index] = box_around_(units.position, members)
                                             .grown(army_.body_of(*members.begin()).bound_subcm());
                       });
  tree_.build(boxes_);
  of_units_.resize(units.size());
  for_each_in_tasks_of(kRegimentsPerTask, workers, regiments_.size(),
                       [&](std::size_t index, std::size_t /*worker*/) { mark_members(index); });
}

void Company::mark_members(std::size_t regiment) {
  const SlotRange members = regiments_[regiment];
  const UnitType& type = army_.body_of(*members.begin());
  const std::int32_t value = type.avoidance ? kNearAndWary : kNear;
  const std::span<std::int32_t> marks = std::span(of_units_).subspan(members.first, members.size());
  std::ranges::fill(marks, kAlone);
  std::int32_t neighbours = 0;
  tree_.search_within(
      boxes_[regiment].grown(kCompanySubcm),
      [&](const Rect& /*box*/) { return neighbours <= kMostNeighbours; },
      [&](std::uint32_t other) {
        if (other == regiment) return;
        ++neighbours;
        mark_inside_(army_.state.units.position, members,
                     boxes_[other].grown(kCompanySubcm + type.bound_subcm()), value,
                     of_units_.data());
      });
  if (neighbours > kMostNeighbours) std::ranges::fill(marks, value);
}

}  // namespace phalanx::sim
