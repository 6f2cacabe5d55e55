#pragma once

#include <cstdint>
#include <unordered_map>

#include "protocol/frames/batches.h"
#include "protocol/frames/game.h"

namespace phalanx::render {

// Numbers the sets of statuses that an audience has seen, so that a unit's 64 bits fit into the
// spare 16 of its status word, where they cost nothing until they change.
class StatusPalette {
 public:
  const frames::StatusSets& sets() const { return sets_; }

  // Call it before numbering a view's units. Each new set has the whole list sent again, so sets
  // that have gone must not pile up.
  void forget_if_large() {
    constexpr std::size_t kLarge = 1'024;
    if (sets_.size() > kLarge) *this = {};
  }

  // Once it is full, a new set counts as the empty one.
  std::uint32_t index_of(std::uint64_t set) {
    if (set == 0) return 0;
    if (set == sets_[last_]) return last_;
    if (const auto found = indices_.find(set); found != indices_.end())
      return last_ = found->second;
    if (sets_.size() == frames::kMaxStatusSets) return 0;
    last_ = static_cast<std::uint32_t>(sets_.size());
    sets_.push_back(set);
    indices_.emplace(set, last_);
    return last_;
  }

 private:
  frames::StatusSets sets_{0};
  std::unordered_map<std::uint64_t, std::uint32_t> indices_;
  std::uint32_t last_ = 0;
};

}  // namespace phalanx::render
