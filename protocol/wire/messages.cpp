#include "protocol/wire/messages.h"

#include <array>

namespace phalanx::wire {

std::string_view name_of(GoodbyeReason reason) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"left", "match_over", "wrong_wire_version", "wrong_rules_version", "wrong_extensions",
       "unknown_seat", "seat_taken", "seat_reclaimed", "server_full", "bad_message",
       "handshake_timeout", "heartbeat_timeout", "outbox_full", "too_far_behind", "stalled",
       "desync", "keeps_diverging", "connection_lost"});
  static_assert(kNames.size() == static_cast<std::size_t>(GoodbyeReason::kConnectionLost) + 1);
  return kNames.at(static_cast<std::size_t>(reason));
}

std::string_view name_of(OrderRefusal refusal) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"none", "not_seated", "stale_sequence", "invalid",
                                       "not_allowed", "too_early", "too_many", "match_over"});
  static_assert(kNames.size() == static_cast<std::size_t>(OrderRefusal::kMatchOver) + 1);
  return kNames.at(static_cast<std::size_t>(refusal));
}

std::string_view name_of(EndCause cause) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"decided", "tick_limit", "stopped", "desync"});
  static_assert(kNames.size() == static_cast<std::size_t>(EndCause::kDesync) + 1);
  return kNames.at(static_cast<std::size_t>(cause));
}

std::string describe(const Goodbye& goodbye) {
  const std::string reason(name_of(goodbye.reason));
  return goodbye.detail.empty() ? reason : reason + ": " + goodbye.detail;
}

}  // namespace phalanx::wire
