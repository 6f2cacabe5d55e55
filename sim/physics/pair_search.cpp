#include "sim/physics/pair_search.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <utility>

#include "sim/kernels/box_loops.h"

namespace phalanx::sim {
namespace {

// The largest body of a class is at most so many times the size of its smallest.
constexpr std::int32_t kClassSizeRatio = 2;
// Where bodies are few, bins grow, or counting the empty ones would be most of the work.
constexpr std::int64_t kMostBinsPerBody = 8;
// Two bodies that touch are at most so many columns apart, and one row. As many empty bins end each
// row, so that no window needs holding to the frame.
constexpr std::uint32_t kColumnsApart = 2;
// Bin 0 takes the bodies that touch nothing, and nobody looks there.
constexpr std::uint32_t kFirstBin = 1;
// Windows are tested when they hold about so many candidates, which the first cache has room for.
constexpr std::size_t kCandidatesAtOnce = 2'048;
constexpr std::size_t kWindowsAtOnce = 512;

}  // namespace

void PairSearch::BoxArrays::make_room(std::size_t count) {
  const std::size_t size = count + kWindowPadding;
  if (low.size() >= size) return;
  low.resize(size);
  high.resize(size);
  radius.resize(size);
  bin.resize(size);
  body.resize(size);
}

bool PairSearch::find(const Patch& patch, BodyRange chunk, std::vector<std::uint32_t>& guests,
                      const TakePairs& take) {
  const BodyRange own = patch.bodies;
  if (own.count == 0) return true;
  const auto first_guest = static_cast<std::uint32_t>(guests.size());
  const Rect area = add_guests(patch, guests);
  const std::span<const std::uint32_t> own_guests = std::span(guests).subspan(first_guest);
  count_ = own.count + own_guests.size();
  if (count_ == 1) return true;

  put_in_frame(own, own_guests, area);
  ChunkBody* next = unsorted_.body.data();
  for (std::uint32_t body = own.first; body < own.last(); ++body)
    *next++ = {body - chunk.first, bodies_.kind[body], bodies_.slot[body]};
  std::uint32_t number = chunk.count + first_guest;
  for (const std::uint32_t guest : own_guests)
    *next++ = {number++, bodies_.kind[guest], bodies_.slot[guest]};
  sort_into_bins(choose_bins());

  BodyRange sorted{bin_starts_[kFirstBin], 0};
  for (std::size_t index = 0; index < classes_.size(); ++index) {
    sorted = {sorted.last(), classes_[index].count};
    if (!pair_within(sorted, classes_[index].bins, take)) return false;
    for (const SizeClass& smaller : std::span(classes_).first(index)) {
      if (!pair_with_smaller(sorted, smaller.bins, take)) return false;
    }
  }
  assert(sorted.last() == count_);
  return true;
}

// Returns what they and the patch's own bodies cover.
Rect PairSearch::add_guests(const Patch& patch, std::vector<std::uint32_t>& guests) const {
  const Rect reach = patch.cover.reach;
  const std::size_t first = guests.size();
  std::size_t count = first;
  const auto add_cell = [&](Vec2 /*cell*/, BodyRange range) {
    if (guests.size() < count + range.count) guests.resize(count + range.count + kWindowsAtOnce);
    for (std::uint32_t body = range.first; body < range.last(); ++body) {
      guests[count] = body;
      // Whether two boxes overlap is too hard to predict for a branch.
      const Vec2 gap = bodies_.cover_high[body] - reach.min;
      const Vec2 other_gap = reach.max - bodies_.cover_low[body];
      count += (gap.x | gap.y | other_gap.x | other_gap.y) >= 0 ? 1 : 0;
    }
  };
  bodies_.for_each_patch_near(reach, [&](const Patch& other) {
    if (&other != &patch) bodies_.for_each_cell_near(reach, other, add_cell);
  });
  guests.resize(count);
  Rect area = reach;
  for (const std::uint32_t guest : std::span(guests).subspan(first))
    area = area.joined(bodies_.cover(guest));
  return area;
}

void PairSearch::put_in_frame(BodyRange own, std::span<const std::uint32_t> guests,
                              const Rect& area) {
  const Vec2 size = area.max - area.min;
  const auto frames_across =
      static_cast<std::uint32_t>(std::max(size.x, size.y) / (kFrameSize - 2));
  const Frame frame{area.min, static_cast<int>(std::bit_width(frames_across))};
  frame_size_ = {(size.x >> frame.shift) + 1, (size.y >> frame.shift) + 1};
  assert(frame_size_.x < kFrameSize && frame_size_.y < kFrameSize);

  unsorted_.make_room(count_);
  sorted_.make_room(count_);
  if (extents_.size() < count_) extents_.resize(count_);
  kernels_.put_in_frame(&bodies_.cover_low[own.first], &bodies_.cover_high[own.first],
                        &bodies_.radius[own.first], own.count, frame, unsorted_.from(0),
                        extents_.data());
  guest_low_.resize(guests.size());
  guest_high_.resize(guests.size());
  guest_radius_.resize(guests.size());
  for (std::size_t index = 0; index < guests.size(); ++index) {
    guest_low_[index] = bodies_.cover_low[guests[index]];
    guest_high_[index] = bodies_.cover_high[guests[index]];
    guest_radius_[index] = bodies_.radius[guests[index]];
  }
  kernels_.put_in_frame(guest_low_.data(), guest_high_.data(), guest_radius_.data(), guests.size(),
                        frame, unsorted_.from(own.count), extents_.data() + own.count);
}

// Returns the number of bins.
std::uint32_t PairSearch::choose_bins() {
  classes_.clear();
  std::fill_n(unsorted_.bin.begin(), count_, 0);
  std::uint32_t bin_count = kFirstBin;
  ExtentCount left = kernels_.count_extents(extents_.data(), count_, 1, kMaxShort);
  while (left.count > 0) {
    const std::int32_t limit = kClassSizeRatio * left.least;
    const ExtentCount taken =
        left.largest <= limit ? left
                              : kernels_.count_extents(extents_.data(), count_, left.least, limit);
    const std::int64_t area_of_bin =
        std::int64_t{frame_size_.x} * frame_size_.y / (kMostBinsPerBody * taken.count);
    const auto width = static_cast<std::uint32_t>(
        std::max<std::int64_t>(taken.largest, square_root(area_of_bin / 2)));
    Bins bins{taken.least, taken.largest, (1U << 16) / width, bin_count + kColumnsApart};
    bins.row_length = bins.column_at(frame_size_.x) + 1 + kColumnsApart;
    // An empty row follows the last.
    bin_count = bins.first + (bins.row_at(frame_size_.y) + 2) * bins.row_length;
    kernels_.number_bins(unsorted_.from(0), extents_.data(), count_, bins, unsorted_.bin.data());
    classes_.push_back({bins, static_cast<std::uint32_t>(taken.count)});
    if (taken.count == left.count) break;
    left = kernels_.count_extents(extents_.data(), count_, limit + 1, kMaxShort);
  }
  return bin_count;
}

// A counting sort. The counts go two places up, so that handing out the places leaves the starts.
void PairSearch::sort_into_bins(std::uint32_t bin_count) {
  bin_starts_.assign(bin_count + 2, 0);
  std::uint32_t* const starts = bin_starts_.data();
  const std::size_t count = count_;
  for (const std::uint32_t bin : std::span(unsorted_.bin).first(count)) ++starts[bin + 2];
  std::partial_sum(bin_starts_.begin(), bin_starts_.end(), bin_starts_.begin());
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint32_t bin = unsorted_.bin[index];
    const std::uint32_t place = starts[bin + 1]++;
    sorted_.low[place] = unsorted_.low[index];
    sorted_.high[place] = unsorted_.high[index];
    sorted_.radius[place] = unsorted_.radius[index];
    sorted_.bin[place] = bin;
    sorted_.body[place] = unsorted_.body[index];
  }
}

// Each looks forward along its own row, and both ways along the next.
bool PairSearch::pair_within(BodyRange sorted, const Bins& bins, const TakePairs& take) {
  if (windows_.size() < kWindowsAtOnce) windows_.resize(kWindowsAtOnce);
  const std::uint32_t* const own_row = bin_starts_.data();
  const std::uint32_t* const next_row = own_row + bins.row_length;
  for (std::uint32_t body = sorted.first; body < sorted.last();) {
    std::size_t windows = 0;
    std::size_t candidates = 0;
    for (const std::uint32_t last =
             std::min<std::uint32_t>(sorted.last(), body + kWindowsAtOnce / 2);
         body < last && candidates < kCandidatesAtOnce; ++body) {
      const std::size_t bin = sorted_.bin[body];
      const Window ahead{body, body + 1, own_row[bin + kColumnsApart + 1]};
      const Window above{body, next_row[bin - kColumnsApart], next_row[bin + kColumnsApart + 1]};
      windows_[windows++] = ahead;
      windows_[windows++] = above;
      candidates += ahead.last - ahead.first + above.last - above.first;
    }
    if (!test_windows(windows, candidates, take)) return false;
  }
  return true;
}

bool PairSearch::pair_with_smaller(BodyRange sorted, const Bins& smaller, const TakePairs& take) {
  const Rect frame{{}, frame_size_};
  const auto point_of = [](FramePoint point) {
    return Vec2{static_cast<std::int32_t>(x_of(point)), static_cast<std::int32_t>(y_of(point))};
  };
  std::size_t windows = 0;
  std::size_t candidates = 0;
  for (std::uint32_t body = sorted.first; body < sorted.last(); ++body) {
    const Rect area = Rect{point_of(sorted_.low[body]), point_of(sorted_.high[body])}.grown(
        sorted_.radius[body] + smaller.largest_extent);
    const Vec2 min = frame.nearest_to(area.min);
    const Vec2 max = frame.nearest_to(area.max);
    const std::uint32_t first_column = smaller.column_at(min.x);
    const std::uint32_t last_column = smaller.column_at(max.x);
    for (std::uint32_t row = smaller.row_at(min.y), last = smaller.row_at(max.y); row <= last;
         ++row) {
      const std::uint32_t* starts = &bin_starts_[smaller.first + row * smaller.row_length];
      const Window window{body, starts[first_column], starts[last_column + 1]};
      windows_[windows] = window;
      windows += window.last > window.first ? 1 : 0;
      candidates += window.last - window.first;
      if ((windows == kWindowsAtOnce || candidates >= kCandidatesAtOnce) &&
          !test_windows(std::exchange(windows, 0), std::exchange(candidates, 0), take))
        return false;
    }
  }
  return test_windows(windows, candidates, take);
}

bool PairSearch::test_windows(std::size_t windows, std::size_t candidates, const TakePairs& take) {
  if (firsts_.size() < candidates + kWindowPadding) {
    firsts_.resize(candidates + kWindowPadding);
    seconds_.resize(candidates + kWindowPadding);
  }
  const std::size_t pairs = kernels_.select_pairs(
      sorted_.from(0), std::span(windows_).first(windows), firsts_.data(), seconds_.data());
  assert(pairs <= candidates);
  return pairs == 0 || take({sorted_.body.data(), std::span(firsts_).first(pairs),
                             std::span(seconds_).first(pairs)});
}

}  // namespace phalanx::sim
