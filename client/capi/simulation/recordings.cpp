#include <algorithm>
#include <utility>

#include "client/capi/core/boundary.h"
#include "client/capi/include/phalanx_learning.h"
#include "client/capi/simulation/order_structs.h"
#include "client/capi/simulation/worlds.h"
#include "protocol/replay/build_info.h"
#include "protocol/replay/playback.h"
#include "protocol/replay/writer.h"

// The C functions that write and read recordings.
namespace phalanx::capi {
namespace {

// `bad_input` is the code for whatever is not the system's failure.
template <class T>
T value_of_file(replay::Result<T> result, phalanx_error bad_input = PHALANX_ERROR_SNAPSHOT) {
  if (!result) {
    const replay::Error& error = result.error();
    throw Failure(error.kind == replay::Error::Kind::kIo ? PHALANX_ERROR_IO : bad_input,
                  error.message);
  }
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

// An episode keeps no hashes, which would slow all those that are never saved.
void save_recording(AnyWorld& source, const std::string& path, bool overwrites) {
  const std::vector<const History::Entry*> entries = source.commands().history.entries();
  const WorldContext& context = *source.scene().context();
  if (!overwrites && !replay::check_vacant(path)) {
    throw Failure(PHALANX_ERROR_IO, path + ": there is a file already, and overwriting is off");
  }
  sim::World world = context.start();
  sim::TickHashes hashes = world.hashes();
  replay::Writer writer = value_of_file(
      replay::Writer::create(path, overwrites,
                             {.scenario = context.scenario,
                              .hashes = hashes,
                              .presentation = frames::write_presentation(context.presentation),
                              .build = replay::describe_build(world.simd_level())}),
      PHALANX_ERROR_IO);

  sim::TickInput input;
  for (auto next = entries.begin(); world.tick() < source.scene().tick();) {
    const sim::Tick tick = world.tick() + 1;
    if (next != entries.end() && (*next)->tick == tick) {
      (*next++)->orders.fill(tick, input);
    } else {
      input = {.tick = tick};
    }
    world.step(input);
    hashes = world.hashes();
    value_of_file(writer.write_tick(input, hashes));
    if (raw(tick) % replay::kCheckpointPeriodTicks == 0) {
      value_of_file(writer.write_checkpoint(world.snapshot(), hashes));
    }
  }
  value_of_file(writer.finish());
  if (hashes != source.hashes()) {
    throw Failure(PHALANX_ERROR_INTERNAL,
                  path + ": playing this world's orders again led to other hashes");
  }
}

class Recording final : public Object {
 public:
  using Handle = phalanx_recording;
  static constexpr const char* kKind = "recording";

  explicit Recording(const std::string& path)
      : playback_(value_of_file(replay::Playback::open(path, context_->world_options()))),
        warning_(playback_.reader().warning().value_or("")) {
    replay::Reader& reader = playback_.reader();
    context_->scenario = reader.header().scenario;
    context_->presentation = value_or_fail(frames::read_presentation(reader.header().presentation),
                                           PHALANX_ERROR_SNAPSHOT);
    value_of_file(reader.for_each_tick([this](const replay::TickRecord& record) {
      if (record.input.orders.empty()) return;
      Milestone next = milestones_.back();
      next.tick = record.input.tick;
      next.order_count += record.input.orders.size();
      next.history.add(next.tick, TickOrders(record.input.orders));
      milestones_.push_back(std::move(next));
    }));
    reader.rewind();
  }

  void describe(phalanx_recording_info& info) const {
    info.last_tick = raw(playback_.reader().last_tick());
    info.order_count = static_cast<std::uint32_t>(milestones_.back().order_count);
    info.build = playback_.reader().header().build.c_str();
    info.warning = warning_.c_str();
  }

  phalanx_order order(std::size_t number) {
    checked_index(static_cast<std::int64_t>(number), milestones_.back().order_count, "order");
    if (entries_.empty()) entries_ = milestones_.back().history.entries();
    const auto before =
        std::prev(std::ranges::upper_bound(milestones_, number, {}, &Milestone::order_count));
    const History::Entry& entry = *entries_[before - milestones_.begin()];
    entry.orders.fill(number - before->order_count, last_order_);
    return c_order_of(last_order_, entry.tick);
  }

  phalanx_world* open_world(std::uint32_t number) {
    const sim::Tick last = playback_.reader().last_tick();
    const auto tick = static_cast<sim::Tick>(checked_index(number, raw(last) + 1, "tick"));
    go_to(tick);
    const auto milestone =
        std::prev(std::ranges::upper_bound(milestones_, tick, {}, &Milestone::tick));
    return open_handle<FrozenWorld>(
        Scene(context_, playback_.world()).frozen(playback_.recorded_hashes()), milestone->history);
  }

 private:
  // All orders up to a tick that has some.
  struct Milestone {
    sim::Tick tick{};
    std::size_t order_count = 0;
    History history;
  };

  // The last tick is always simulated, since a checkpoint has no events.
  void go_to(sim::Tick tick) {
    if (tick != sim::Tick{} && tick != playback_.world().tick()) {
      if (tick != playback_.world().tick() + 1) value_of_file(playback_.seek(tick - 1));
      value_of_file(playback_.step());
    }
    value_of_file(playback_.seek(tick));  // which compares the hashes
  }

  std::shared_ptr<WorldContext> context_ = std::make_shared<WorldContext>();
  replay::Playback playback_;
  std::string warning_;
  std::vector<Milestone> milestones_ = std::vector<Milestone>(1);
  std::vector<const History::Entry*> entries_;  // once an order has been asked for
  sim::TeamOrder last_order_;
};

}  // namespace

extern "C" {

PHALANX_API phalanx_error phalanx_world_save_recording(phalanx_world* world, const char* path,
                                                       int32_t overwrites) {
  return guarded(
      [&] { save_recording(*Use<AnyWorld>(world), &required(path, "path"), overwrites != 0); });
}

PHALANX_API phalanx_error phalanx_recording_open(const char* path, phalanx_recording** recording) {
  return guarded([&] {
    phalanx_recording*& opened = cleared(recording, "recording");
    opened = open_handle<Recording>(&required(path, "path"));
  });
}

PHALANX_API phalanx_error phalanx_recording_get_info(phalanx_recording* recording,
                                                     phalanx_recording_info* info) {
  return guarded([&] { Use<Recording>(recording)->describe(struct_to_fill(info, "info")); });
}

PHALANX_API phalanx_error phalanx_recording_get_order(phalanx_recording* recording, uint32_t number,
                                                      phalanx_order* order) {
  return guarded([&] {
    phalanx_order& out = struct_to_fill(order, "order");
    out = Use<Recording>(recording)->order(number);
  });
}

PHALANX_API phalanx_error phalanx_recording_open_world(phalanx_recording* recording, uint32_t tick,
                                                       phalanx_world** world) {
  return guarded([&] {
    phalanx_world*& opened = cleared(world, "world");
    opened = Use<Recording>(recording)->open_world(tick);
  });
}

PHALANX_API phalanx_error phalanx_recording_close(phalanx_recording* recording) {
  return guarded([&] { close_handle<Recording>(recording); });
}

}  // extern "C"
}  // namespace phalanx::capi
