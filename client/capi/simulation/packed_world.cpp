#include <utility>

#include "client/capi/core/boundary.h"
#include "client/capi/include/phalanx_learning.h"
#include "client/capi/simulation/saved_world.h"
#include "client/capi/simulation/worlds.h"
#include "protocol/lockstep/codec.h"

// A whole world as bytes, whose layout is in docs/learning.md.
namespace phalanx::capi {
namespace {

constexpr std::uint32_t kPackedWorldMagic = 0x50'58'48'50;  // "PHXP"
constexpr std::uint32_t kPackedWorldVersion = 1;

template <class Bytes>
void append_section(std::vector<std::uint8_t>& bytes, const Bytes& section) {
  append_word(bytes, count_of(section));
  bytes.insert(bytes.end(), section.begin(), section.end());
}

lockstep::Bytes encode_orders(sim::Tick tick, const TickOrders& orders) {
  if (orders.empty()) return {};
  sim::TickInput input;
  orders.fill(tick, input);
  return lockstep::encode_tick_input(input);
}

lockstep::Bytes encode_unplaced_scenario(const WorldContext& context) {
  if (!context.unplaced_regiments) return {};
  sim::Scenario scenario = context.scenario;
  scenario.regiments = *context.unplaced_regiments;
  return lockstep::encode_scenario(scenario);
}

std::vector<std::uint8_t> pack_world(const Scene& scene, const Episode::Commands& commands) {
  const WorldContext& context = *scene.context();
  std::vector<std::uint8_t> bytes;
  append_word(bytes, kPackedWorldMagic);
  append_word(bytes, kPackedWorldVersion);
  append_word(bytes, static_cast<std::uint32_t>(context.threads));
  append_word(bytes, static_cast<std::uint32_t>(commands.bot_teams.to_ulong()));
  append_section(bytes, write_saved_world(context.scenario, scene.snapshot()));
  append_section(bytes, frames::write_presentation(context.presentation));
  append_section(bytes, context.warnings);
  append_section(bytes, encode_unplaced_scenario(context));
  append_section(bytes, encode_orders(scene.tick() + 1, commands.waiting));
  append_section(bytes, commands.history.cause_of_loss());
  if (commands.history.cause_of_loss().empty()) {
    for (const History::Entry* entry : commands.history.entries()) {
      append_section(bytes, encode_orders(entry->tick, entry->orders));
    }
  }
  append_word(bytes, 0);
  return bytes;
}

class PackReader {
 public:
  explicit PackReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  std::uint32_t word() { return word_at(take(kWordBytes), 0); }
  std::span<const std::uint8_t> section() { return take(word()); }
  std::string text() {
    const auto bytes = section();
    return {bytes.begin(), bytes.end()};
  }
  // Nothing for an empty section.
  std::optional<sim::TickInput> input(const sim::Scenario& scenario) {
    const auto bytes = section();
    if (bytes.empty()) return std::nullopt;
    return value_or_fail(lockstep::decode_tick_input(bytes, scenario), PHALANX_ERROR_SNAPSHOT);
  }

 private:
  std::span<const std::uint8_t> take(std::size_t count) {
    if (count > rest_.size())
      throw Failure(PHALANX_ERROR_SNAPSHOT, "the packed world is cut short");
    return std::exchange(rest_, rest_.subspan(count)).first(count);
  }

  std::span<const std::uint8_t> rest_;
};

Episode unpack_world(PackReader reader) {
  if (reader.word() != kPackedWorldMagic) {
    throw Failure(PHALANX_ERROR_SNAPSHOT, "these bytes are not a packed world");
  }
  if (const std::uint32_t version = reader.word(); version != kPackedWorldVersion) {
    throw Failure(PHALANX_ERROR_SNAPSHOT,
                  "this library cannot read packed worlds of version " + std::to_string(version));
  }
  auto context = std::make_shared<WorldContext>();
  context->threads = read_thread_count(static_cast<std::int32_t>(reader.word()));
  Episode::Commands commands{.bot_teams = reader.word()};
  SavedWorld saved = read_saved_world(reader.section());
  context->scenario = std::move(saved.scenario);
  context->presentation =
      value_or_fail(frames::read_presentation(reader.section()), PHALANX_ERROR_SNAPSHOT);
  context->warnings = reader.text();
  if (const auto bytes = reader.section(); !bytes.empty()) {
    context->unplaced_regiments = std::make_shared<const std::vector<sim::Regiment>>(
        value_or_fail(lockstep::decode_scenario(bytes), PHALANX_ERROR_SNAPSHOT).regiments);
  }
  if (auto input = reader.input(context->scenario)) {
    commands.waiting = TickOrders(std::move(input->orders));
  }
  if (std::string cause = reader.text(); !cause.empty()) {
    commands.history = History::lost(std::move(cause));
  }
  while (auto input = reader.input(context->scenario)) {
    commands.history.add(input->tick, TickOrders(std::move(input->orders)));
  }
  return {context, saved.snapshot, std::move(commands)};
}

}  // namespace

extern "C" {

PHALANX_API phalanx_error phalanx_world_pack(phalanx_world* world, const void** bytes,
                                             size_t* size) {
  return guarded([&] {
    const void*& first = cleared(bytes, "bytes");
    size_t& length = cleared(size, "size");
    const Use<AnyWorld> used(world);
    const auto packed = used->hand_out(pack_world(used->scene(), used->commands()));
    first = packed.data();
    length = packed.size();
  });
}

PHALANX_API phalanx_error phalanx_world_unpack(const void* bytes, size_t size,
                                               phalanx_world** world) {
  return guarded([&] {
    phalanx_world*& opened = cleared(world, "world");
    const auto& first = required(static_cast<const std::uint8_t*>(bytes), "bytes");
    opened = open_handle<OfflineWorld>(unpack_world(PackReader({&first, size})));
  });
}

}  // extern "C"
}  // namespace phalanx::capi
