#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "client/session/client_session.h"

namespace phalanx::client {

// The orders that have been sent and have no result yet. It outlives connections, so that each
// order is applied exactly once however they are cut. It does no I/O.
class UnansweredOrders {
 public:
  struct Settlement {
    std::vector<wire::OrderResult> results;  // that were lost with the connection
    std::size_t resent = 0;                  // under new numbers
    std::size_t dropped = 0;                 // their match or their seat is gone
  };

  // Show it every message in each direction.
  void note_sent(const wire::Message& message);
  void note_received(const wire::Message& message);

  // For each new session, as soon as it has its Welcome. It sends those that never arrived.
  Settlement settle(ClientSession& session);

 private:
  // By team and sequence.
  std::map<std::pair<std::uint8_t, std::uint32_t>, wire::SubmitOrder> orders_;
  std::uint32_t run_id_ = 0;
};

}  // namespace phalanx::client
