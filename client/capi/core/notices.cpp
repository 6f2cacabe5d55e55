#include "client/capi/core/notices.h"

#include <cstddef>
#include <utility>

#include "client/capi/core/boundary.h"

namespace phalanx::capi {

Notice notice_of(const client::ConnectionEvent& event) {
  if (const auto* loss = std::get_if<client::Disconnected>(&event)) {
    return {.kind = PHALANX_NOTICE_DISCONNECTED, .detail = loss->cause};
  }
  if (const auto* back = std::get_if<client::Reconnected>(&event)) {
    return {.kind = PHALANX_NOTICE_RECONNECTED,
            .tick = back->tick,
            .reason = back->has_daemon_restarted ? "restarted" : ""};
  }
  const auto& lost = std::get<client::LostOrder>(event);
  return {.kind = PHALANX_NOTICE_ORDER_LOST,
          .team = lost.team,
          .sequence = lost.sequence,
          .reason = lost.reason,
          .detail = lost.detail};
}

void NoticeQueue::add(Notice notice) {
  constexpr std::size_t kMaxNotices = 4'096;
  if (waiting_.size() == kMaxNotices) {
    waiting_.pop_front();
    ++dropped_;
  }
  waiting_.push_back(std::move(notice));
}

void NoticeQueue::add(const wire::Notice& notice) {
  if (notice.kind == wire::NoticeKind::kOther) return;
  const bool is_message = notice.kind == wire::NoticeKind::kMessage;
  add(Notice{.kind = is_message ? PHALANX_NOTICE_MESSAGE : PHALANX_NOTICE_ORDER_FAILED,
             .team = notice.team ? *notice.team : PHALANX_NO_TEAM,
             .sequence = notice.sequence,
             .tick = notice.tick,
             .detail = notice.text,
             .order_kind = notice.order_kind,
             .place_cm = notice.place_cm});
}

void NoticeQueue::take(phalanx_notice* given) {
  fill_grown(given, offsetof(phalanx_notice, order_kind), "notice", [this](phalanx_notice& notice) {
    taken_ = {};
    if (!waiting_.empty()) {
      taken_ = std::move(waiting_.front());
      waiting_.pop_front();
    }
    notice.kind = taken_.kind;
    notice.team = taken_.team;
    notice.sequence = taken_.sequence.value_or(0);
    notice.tick = taken_.tick;
    notice.reason = taken_.reason.c_str();
    notice.detail = taken_.detail.c_str();
    notice.order_kind = taken_.order_kind;
    notice.has_sequence = taken_.sequence.has_value();
    if (!taken_.place_cm) return;
    notice.has_place = 1;
    notice.x_cm = (*taken_.place_cm)[0];
    notice.y_cm = (*taken_.place_cm)[1];
  });
}

void fill_result(const std::optional<wire::MatchEnd>& end, const char* why_none,
                 phalanx_result* given) {
  fill_grown(given, offsetof(phalanx_result, ending), "result", [&](phalanx_result& result) {
    if (!end) throw Failure(PHALANX_ERROR_STATE, why_none);
    result.tick = end->tick;
    result.state_hash = end->state_hash;
    result.grid_hash = end->grid_hash;
    result.cause = wire::name_of(end->cause).data();  // a literal, so it ends in a zero
    result.winner = end->winner.c_str();
    result.detail = end->detail.c_str();
    result.ending = end->ending.c_str();
  });
}

}  // namespace phalanx::capi
