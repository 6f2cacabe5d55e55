#include "protocol/replay/self_check.h"

#include "protocol/lockstep/codec.h"

namespace phalanx::replay {
namespace {

SelfCheckFailure twin_differs(std::string cause, const sim::World& world, const sim::World& twin,
                              const sim::Snapshot& origin, std::vector<sim::TickInput> inputs) {
  return {std::move(cause), DesyncBundle{.scenario = world.scenario(),
                                         .tick = world.tick(),
                                         .expected = capture_side("original", world),
                                         .actual = capture_side("restored", twin),
                                         .checkpoint = origin,
                                         .inputs = std::move(inputs)}};
}

}  // namespace

SelfCheck::SelfCheck(sim::WorldOptions options) : options_(std::move(options)) {
  options_.on_phase_end = nullptr;  // the caller's timer is for its own world
}

std::optional<SelfCheckFailure> SelfCheck::check(const sim::World& world,
                                                 const sim::TickInput& input) {
  const sim::TickHashes hashes = world.hashes();
  if (twin_) {
    twin_->step(input);
    if (twin_->hashes() != hashes) {
      return twin_differs("a world restored on the tick before stepped to other hashes", world,
                          *twin_, twin_origin_, {input});
    }
  }

  auto snapshot = lockstep::decode_snapshot(lockstep::encode_snapshot(world.snapshot()));
  if (!snapshot) return SelfCheckFailure{"its snapshot does not decode: " + snapshot.error()};
  auto twin = sim::World::restore(world.scenario(), *snapshot, options_);
  if (!twin) return SelfCheckFailure{"its snapshot is refused: " + twin.error()};
  if (twin->hashes() != hashes) {
    return twin_differs("its snapshot restores to other hashes", world, *twin, *snapshot, {});
  }
  twin_ = std::move(*twin);
  twin_origin_ = std::move(*snapshot);
  return std::nullopt;
}

}  // namespace phalanx::replay
