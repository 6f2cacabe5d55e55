#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "client/capi/include/phalanx.h"
#include "client/resumable/resumable_connection.h"
#include "protocol/wire/messages.h"

// What clients and offline worlds both tell their callers.
namespace phalanx::capi {

struct Notice {
  std::int32_t kind = PHALANX_NOTICE_NONE;
  std::int32_t team = PHALANX_NO_TEAM;
  std::optional<std::uint32_t> sequence;
  std::uint32_t tick = 0;
  std::string reason;
  std::string detail;
  std::int32_t order_kind = 0;
  std::optional<std::array<float, 2>> place_cm;
};

// For any event but a message.
Notice notice_of(const client::ConnectionEvent& event);

// Keeps the newest, and counts the rest.
class NoticeQueue {
 public:
  void add(Notice notice);
  // One of a kind that this build does not know is passed over.
  void add(const wire::Notice& notice);
  // Its texts last until the next call.
  void take(phalanx_notice* given);
  std::uint32_t dropped() const { return dropped_; }

 private:
  std::deque<Notice> waiting_;
  Notice taken_;
  std::uint32_t dropped_ = 0;
};

// Its texts point into `end`. Without one, this fails with the reason given.
void fill_result(const std::optional<wire::MatchEnd>& end, const char* why_none,
                 phalanx_result* given);

}  // namespace phalanx::capi
