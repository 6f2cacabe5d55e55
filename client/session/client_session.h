#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/wire/messages.h"

namespace phalanx::client {

// What every client keeps of its talk with a daemon: the welcome, the latest status, the numbers of
// its orders, and the end. It does no I/O: send what take_messages returns.
class ClientSession {
 public:
  // Keeps a Welcome, a MatchStatus, a MatchEnd or the first Goodbye, and ignores all else.
  void observe(const wire::Message& message);

  // Nothing is sent after the Goodbye.
  void send(wire::Message message);
  // `order` is an Order of order.fbs, and a `wanted_tick` that is sealed already means the next
  // open one. Gives the number that its OrderResult will carry, or nothing before the Welcome or
  // after the Goodbye. The daemon refuses an order for a seat that the client lacks.
  std::optional<std::uint32_t> send_order(std::uint8_t team, std::uint32_t wanted_tick,
                                          wire::Bytes order);
  void set_ready(bool ready) { send(wire::SetReady{ready}); }
  // Each call gets one PauseResult.
  void set_paused(bool paused) { send(wire::SetPaused{paused}); }
  void leave(wire::Goodbye goodbye = {});

  std::vector<wire::Message> take_messages() { return std::exchange(outbox_, {}); }

  // Without its payload.
  const std::optional<wire::Welcome>& welcome() const { return welcome_; }
  // The teams of this client's seats, in the order in which they were granted.
  const std::vector<std::uint8_t>& own_teams() const { return own_teams_; }
  bool is_lockstep() const { return welcome_ && welcome_->pace == wire::Pace::kLockstep; }
  const std::optional<wire::MatchStatus>& status() const { return status_; }
  const std::optional<wire::MatchEnd>& match_end() const { return match_end_; }
  // Said by either side. Nothing happens after it.
  const std::optional<wire::Goodbye>& goodbye() const { return goodbye_; }

 protected:
  // Leaves because of a bad message. That is the cause of the end even if the daemon has said
  // Goodbye since, as it may have while a frame waited in a buffer.
  void reject(std::string why);
  // Whether the Goodbye is this side's.
  bool has_left() const { return has_left_; }

 private:
  void take_seats(const wire::Welcome& welcome);

  std::vector<wire::Message> outbox_;
  std::optional<wire::Welcome> welcome_;
  std::vector<std::uint8_t> own_teams_;
  std::map<std::uint8_t, std::uint32_t> next_sequences_;  // by team
  std::optional<wire::MatchStatus> status_;
  std::optional<wire::MatchEnd> match_end_;
  std::optional<wire::Goodbye> goodbye_;
  bool has_left_ = false;
};

}  // namespace phalanx::client
