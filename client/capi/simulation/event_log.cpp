#include "client/capi/simulation/event_log.h"

#include "client/capi/core/boundary.h"

namespace phalanx::capi {
namespace {

phalanx_event c_event_of(const sim::Event& event, sim::Tick tick) {
  return {.kind = raw(event.kind),
          .unit = raw(event.unit),
          .unit_type = raw(event.unit_type),
          .unit_team = raw(event.unit_team),
          .source = raw(event.source),
          .source_type = raw(event.source_type),
          .source_team = raw(event.source_team),
          .at_x_subcm = event.at_subcm.x,
          .at_y_subcm = event.at_subcm.y,
          .from_x_subcm = event.from_subcm.x,
          .from_y_subcm = event.from_subcm.y,
          .amount_milli = event.amount_milli,
          .object = event.object,
          .is_critical = event.critical,
          .weapon = event.weapon,
          .tick = static_cast<std::uint32_t>(tick)};
}

}  // namespace

void EventLog::clear() {
  events_.clear();
  has_overflowed_ = false;
}

void EventLog::add(const sim::World& world) {
  // A single tick always fits.
  if (!events_.empty() && events_.size() + world.events().size() > kMaxEvents) {
    has_overflowed_ = true;
    events_ = std::vector<phalanx_event>();
  }
  if (has_overflowed_) return;
  for (const sim::Event& event : world.events()) events_.push_back(c_event_of(event, world.tick()));
}

std::span<const phalanx_event> EventLog::events() const {
  if (!has_overflowed_) return events_;
  throw Failure(PHALANX_ERROR_STATE, "the last step had more than " + std::to_string(kMaxEvents) +
                                         " events; take steps of fewer ticks to read them");
}

}  // namespace phalanx::capi
