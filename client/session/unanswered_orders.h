#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/wire/messages.h"

namespace phalanx::client {

// It will get no result, and is not sent again.
struct LostOrder {
  std::uint8_t team = 0;
  std::uint32_t sequence = 0;
  const char* reason = "";  // a lasting name
  const char* detail = "";
};

// The orders that have no result yet. It outlives connections, so that none is applied twice
// however they are cut. The caller's sequence numbers last too: it translates to and from those on
// the wire. It does no I/O.
class UnansweredOrders {
 public:
  // By default a daemon drops a client that sends over 512 of a seat's orders at once.
  static constexpr std::size_t kMaxUnsentPerSeat = 500;

  // Beyond the limit, the seat's oldest unsent order is lost.
  void add(wire::SubmitOrder order);
  // Call it only between a Welcome and the end of that connection.
  std::vector<wire::SubmitOrder> take_unsent();

  // Show it each message that arrives. A result or a notice gets the caller's number.
  void translate(wire::Message& message);

  // For each Welcome. Those that never arrived become unsent again. It gives the results that were
  // lost with the last connection.
  std::vector<wire::OrderResult> settle(const std::vector<wire::SeatGrant>& seats);
  // The daemon has restarted, so they were meant for another world.
  void lose_all();

  std::vector<LostOrder> take_lost() { return std::exchange(lost_, {}); }

 private:
  struct Sent {
    wire::SubmitOrder order;
    std::uint32_t wire_sequence = 0;
  };

  void answer(wire::OrderResult& result);
  void remember_answered(Sent sent);
  void lose(const wire::SubmitOrder& order, const char* reason, const char* detail);

  std::deque<wire::SubmitOrder> unsent_;
  std::deque<Sent> sent_;
  std::deque<Sent> answered_;  // the latest, since one may still fail at its tick
  std::map<std::uint8_t, std::uint32_t> next_wire_sequences_;  // by team
  std::vector<LostOrder> lost_;
};

}  // namespace phalanx::client
