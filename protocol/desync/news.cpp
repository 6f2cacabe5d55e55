#include "protocol/desync/news.h"

#include <array>
#include <string_view>

#include "protocol/desync/reports.h"
#include "protocol/wire/text.h"
#include "sim/world.h"

namespace phalanx::desync {
namespace {

constexpr auto kEndingNames = std::to_array<std::string_view>(
    {"", "annihilation", "held_area", "time_limit", "extension", "failure"});
static_assert(kEndingNames.size() == sim::raw(sim::Ending::kFailure) + 1);

float place_cm_of(std::int32_t subcm) { return static_cast<float>(subcm) / sim::kSubcmPerCm; }

}  // namespace

std::vector<wire::Notice> notices_of(const sim::World& world,
                                     std::span<const std::uint32_t> sequences) {
  std::vector<wire::Notice> notices;
  for (const sim::Refusal& refusal : world.game().refusals()) {
    wire::Notice notice{.kind = wire::NoticeKind::kOrderFailed,
                        .tick = to_wire(world.tick()),
                        .team = static_cast<std::uint8_t>(refusal.team),
                        .text = wire::printable_line(refusal.reason),
                        .order_kind = raw(refusal.kind)};
    if (refusal.order_index && *refusal.order_index < sequences.size()) {
      notice.sequence = sequences[*refusal.order_index];
    }
    notices.push_back(std::move(notice));
  }
  for (const sim::Message& message : world.game().messages()) {
    wire::Notice notice{.tick = to_wire(world.tick()), .text = wire::printable_line(message.text)};
    if (message.team) notice.team = static_cast<std::uint8_t>(*message.team);
    if (const auto& at = message.at_subcm)
      notice.place_cm = {place_cm_of(at->x), place_cm_of(at->y)};
    notices.push_back(std::move(notice));
  }
  return notices;
}

// A failure is no result of the game, and clients of wire version 1 know no cause for it.
wire::EndCause end_cause_of(const sim::World& world) {
  const sim::Ending ending = world.outcome().ending;
  if (ending == sim::Ending::kNone) return wire::EndCause::kTickLimit;
  return ending == sim::Ending::kFailure ? wire::EndCause::kStopped : wire::EndCause::kDecided;
}

wire::MatchEnd result_of(const sim::World& world, sim::TickHashes hashes, wire::EndCause cause) {
  return {.cause = cause,
          .tick = to_wire(world.tick()),
          .state_hash = hashes.state,
          .grid_hash = hashes.grid,
          .winner = world.winner_name().value_or(""),
          .detail = wire::printable_line(world.game().end_reason()),
          .ending = std::string(kEndingNames.at(raw(world.outcome().ending)))};
}

}  // namespace phalanx::desync
