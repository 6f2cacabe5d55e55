#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sim/physics/bodies.h"

namespace phalanx::sim {

// A body as one chunk knows it. The chunk's own are numbered from 0, and its guests follow them.
struct ChunkBody {
  std::uint32_t number = 0;
  std::int32_t kind = 0;
  Slot unit{};
};

// Some of the pairs that the search has found, as indices into `bodies`. The taker may write over
// them.
struct FoundPairs {
  const ChunkBody* bodies = nullptr;
  std::span<std::uint32_t> firsts;
  std::span<std::uint32_t> seconds;
};

// One worker's means to find the pairs that can touch in a tick.
//
// It takes a patch's bodies and its *guests*, the bodies of other patches that reach into it, and
// sorts them into bins that fit their size. A row of bins lies together in memory, so a body's
// candidates are a few short windows. Bodies of over twice the size get bins of their own, and look
// among the smaller ones, so a large or fast body widens no search but its own.
class alignas(64) PairSearch {
 public:
  // Returns whether to go on.
  using TakePairs = std::function<bool(const FoundPairs&)>;

  PairSearch(const PairKernels& kernels, const Bodies& bodies)
      : kernels_(kernels), bodies_(bodies) {}

  // Appends the patch's guests, and hands over each pair once. Returns false if it was stopped.
  bool find(const Patch& patch, BodyRange chunk, std::vector<std::uint32_t>& guests,
            const TakePairs& take);

 private:
  struct BoxArrays {
    std::vector<FramePoint> low;
    std::vector<FramePoint> high;
    std::vector<std::int32_t> radius;
    std::vector<std::uint32_t> bin;
    std::vector<ChunkBody> body;

    void make_room(std::size_t count);
    FrameBoxes from(std::size_t first) { return {&low[first], &high[first], &radius[first]}; }
  };

  struct SizeClass {
    Bins bins;
    std::uint32_t count = 0;
  };

  Rect add_guests(const Patch& patch, std::vector<std::uint32_t>& guests) const;
  void put_in_frame(BodyRange own, std::span<const std::uint32_t> guests, const Rect& area);
  std::uint32_t choose_bins();
  void sort_into_bins(std::uint32_t bin_count);
  bool pair_within(BodyRange sorted, const Bins& bins, const TakePairs& take);
  bool pair_with_smaller(BodyRange sorted, const Bins& smaller, const TakePairs& take);
  bool test_windows(std::size_t windows, std::size_t candidates, const TakePairs& take);

  const PairKernels& kernels_;
  const Bodies& bodies_;
  std::size_t count_ = 0;
  Vec2 frame_size_;
  BoxArrays unsorted_;
  BoxArrays sorted_;
  std::vector<std::int32_t> extents_;
  std::vector<SizeClass> classes_;  // from the smallest
  std::vector<std::uint32_t> bin_starts_;
  std::vector<Vec2> guest_low_;
  std::vector<Vec2> guest_high_;
  std::vector<std::int32_t> guest_radius_;
  std::vector<Window> windows_;
  std::vector<std::uint32_t> firsts_;
  std::vector<std::uint32_t> seconds_;
};

}  // namespace phalanx::sim
