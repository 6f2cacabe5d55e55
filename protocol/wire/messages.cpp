#include "protocol/wire/messages.h"

#include <array>

namespace phalanx::wire {

std::string_view name_of(GoodbyeReason reason) {
  if (reason == GoodbyeReason::kOther) return "other";
  static constexpr auto kNames = std::to_array<std::string_view>({"left",
                                                                  "match_over",
                                                                  "wrong_wire_version",
                                                                  "wrong_rules_version",
                                                                  "wrong_extensions",
                                                                  "unknown_seat",
                                                                  "seat_taken",
                                                                  "seat_reclaimed",
                                                                  "server_full",
                                                                  "bad_message",
                                                                  "handshake_timeout",
                                                                  "heartbeat_timeout",
                                                                  "outbox_full",
                                                                  "too_far_behind",
                                                                  "stalled",
                                                                  "desync",
                                                                  "keeps_diverging",
                                                                  "connection_lost",
                                                                  "token_required",
                                                                  "token_invalid",
                                                                  "token_expired",
                                                                  "token_for_other_match",
                                                                  "not_permitted",
                                                                  "origin_refused",
                                                                  "seat_forfeited",
                                                                  "kicked",
                                                                  "shutting_down",
                                                                  "too_many_connections",
                                                                  "message_too_large",
                                                                  "too_many_requests",
                                                                  "too_many_orders",
                                                                  "order_too_large",
                                                                  "too_many_snapshots"});
  static_assert(kNames.size() == static_cast<std::size_t>(kLastGoodbyeReason) + 1);
  return kNames.at(static_cast<std::size_t>(reason));
}

std::string_view name_of(OrderRefusal refusal) {
  if (refusal == OrderRefusal::kOther) return "other";
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"none", "not_seated", "stale_sequence", "invalid", "not_allowed", "too_early", "too_many",
       "match_over", "not_visible"});
  static_assert(kNames.size() == static_cast<std::size_t>(OrderRefusal::kNotVisible) + 1);
  return kNames.at(static_cast<std::size_t>(refusal));
}

std::string_view name_of(EndCause cause) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"decided", "tick_limit", "stopped", "desync", "abandoned", "not_ready"});
  static_assert(kNames.size() == static_cast<std::size_t>(EndCause::kNotReady) + 1);
  return kNames.at(static_cast<std::size_t>(cause));
}

std::string_view name_of(SeatState state) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"empty", "loading", "unready", "ready", "away", "holding", "bot", "forfeited"});
  static_assert(kNames.size() == static_cast<std::size_t>(SeatState::kForfeited) + 1);
  return kNames.at(static_cast<std::size_t>(state));
}

std::string_view name_of(SeatOutcome outcome) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"undecided", "won", "lost", "drew", "surrendered", "forfeited", "abandoned"});
  static_assert(kNames.size() == static_cast<std::size_t>(SeatOutcome::kAbandoned) + 1);
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::string_view name_of(Phase phase) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"waiting", "playing", "paused", "ended"});
  static_assert(kNames.size() == static_cast<std::size_t>(Phase::kEnded) + 1);
  return kNames.at(static_cast<std::size_t>(phase));
}

std::string_view name_of(Load load) {
  static constexpr auto kNames =
      std::to_array<std::string_view>({"normal", "shedding_frames", "slowed"});
  static_assert(kNames.size() == static_cast<std::size_t>(Load::kSlowed) + 1);
  return kNames.at(static_cast<std::size_t>(load));
}

std::string_view name_of(PauseRefusal refusal) {
  if (refusal == PauseRefusal::kOther) return "other";
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"none", "not_seated", "wrong_phase", "none_left", "not_yours"});
  static_assert(kNames.size() == static_cast<std::size_t>(PauseRefusal::kNotYours) + 1);
  return kNames.at(static_cast<std::size_t>(refusal));
}

std::string describe(const Goodbye& goodbye) {
  const std::string reason(name_of(goodbye.reason));
  return goodbye.detail.empty() ? reason : reason + ": " + goodbye.detail;
}

}  // namespace phalanx::wire
