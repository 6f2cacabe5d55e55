#include "server/match/peers/history.h"

#include <cassert>

namespace phalanx::match {

History::History(sim::Tick tick, sim::TickHashes hashes)
    : first_(tick), last_hashed_(tick), ticks_{{.hashes = hashes}} {}

void History::add_input(std::shared_ptr<const sim::TickInput> input, Packet sealed) {
  assert(last_hashed_ == last_sealed() && input->tick == last_sealed() + 1);
  ticks_.push_back({std::move(input), std::move(sealed)});
}

void History::add_hashes(sim::TickHashes hashes) {
  assert(last_hashed_ + 1 == last_sealed());
  ticks_.back().hashes = hashes;
  last_hashed_ = last_sealed();
}

Checkpoint History::take_checkpoint(const sim::World& world) {
  assert(world.tick() == last_hashed_);
  if (checkpoints_.empty() || checkpoints_.back().tick != world.tick()) {
    checkpoints_.push_back({world.tick(), std::make_shared<const sim::Snapshot>(world.snapshot())});
    if (checkpoints_.size() > kMaxCheckpoints) thin_checkpoints();
  }
  return checkpoints_.back();
}

// The oldest is still needed, so the one to go is the one that leaves the smallest gap.
void History::thin_checkpoints() {
  const auto gap = [this](std::size_t i) {
    return checkpoints_[i + 1].tick - checkpoints_[i - 1].tick;
  };
  std::size_t spare = 1;
  for (std::size_t i = 2; i + 1 < checkpoints_.size(); ++i) {
    if (gap(i) < gap(spare)) spare = i;
  }
  checkpoints_.erase(checkpoints_.begin() + static_cast<std::ptrdiff_t>(spare));
}

// An earlier one if there is any, so that a bundle shows the step that went wrong.
std::size_t History::checkpoint_leading_to(sim::Tick tick) const {
  assert(!checkpoints_.empty());  // a peer starts from one, and the last that it needs is kept
  std::size_t index = 0;
  while (index + 1 < checkpoints_.size() && checkpoints_[index + 1].tick < tick) ++index;
  return index;
}

void History::forget_before(sim::Tick tick) {
  const auto unneeded = static_cast<std::ptrdiff_t>(checkpoint_leading_to(tick));
  checkpoints_.erase(checkpoints_.begin(), checkpoints_.begin() + unneeded);
  forget_ticks_before(checkpoints_.at(0).tick);
}

void History::forget_all_but_the_present() {
  checkpoints_.clear();
  forget_ticks_before(last_hashed_);
}

void History::forget_ticks_before(sim::Tick tick) {
  assert(tick <= last_hashed_);
  for (; first_ < tick; ++first_) ticks_.pop_front();
}

std::int32_t History::ticks_since_checkpoint() const {
  return last_hashed_ - (checkpoints_.empty() ? first_ : checkpoints_.back().tick);
}

Rewind History::rewind_to(sim::Tick tick) const {
  Rewind rewind{.checkpoint = checkpoints_.at(checkpoint_leading_to(tick)), .hashes = hashes(tick)};
  assert(rewind.checkpoint.tick <= tick);
  for (sim::Tick next = rewind.checkpoint.tick + 1; next <= tick; ++next) {
    rewind.inputs.push_back(at(next).input);
  }
  return rewind;
}

}  // namespace phalanx::match
