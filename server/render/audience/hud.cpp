#include "server/render/audience/hud.h"

#include <algorithm>

#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

using frames::HudEvent;
using frames::HudEventKind;

static_assert(sim::raw(sim::Task::kPatrol) == sim::raw(frames::Task::kPatrol));

// A regiment is reported as under attack again only after this long without a hit.
constexpr std::int32_t kQuietS = 5;

// Regiments take their UIDs in turn, so both ids and UIDs rise with the rows.
const RegimentRow* regiment_of(const RenderView& view, std::int32_t uid) {
  const auto found = std::ranges::lower_bound(view.regiments, uid, {},
                                              [](const RegimentRow& row) { return row.uids.max; });
  return found != view.regiments.end() && found->uids.contains(uid) ? &*found : nullptr;
}

frames::HudRegiment summarise(const sim::Scenario& scenario, const UnitRows& units,
                              const RegimentRow& regiment) {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t health = 0;
  for (const sim::Slot member : regiment.members) {
    x += units.position.x[raw(member)];
    y += units.position.y[raw(member)];
    health += units.health[raw(member)];
  }
  const auto alive = static_cast<std::int64_t>(regiment.members.size());
  const std::int64_t full_health = alive * scenario.type(regiment.type).health_milli;
  return {.id = regiment.id,
          .first_uid = regiment.uids.min,
          .last_uid = regiment.uids.max,
          .alive = static_cast<std::uint32_t>(alive),
          .health_ratio = static_cast<float>(health) / static_cast<float>(full_health),
          .x_cm = to_cm(x / alive),
          .y_cm = to_cm(y / alive),
          .team = static_cast<std::uint8_t>(regiment.team),
          .type = static_cast<std::uint8_t>(regiment.type),
          .formation = static_cast<std::uint8_t>(regiment.formation)};
}

// An attack's goal is where its quarry is, which may be out of sight, so only a march tells its
// goal.
frames::HudOrder describe_order(std::int32_t regiment, const OrderRow& order) {
  frames::HudOrder described{.regiment = regiment, .task = static_cast<frames::Task>(order.task)};
  if (order.task == sim::Task::kAttackUnit || order.task == sim::Task::kAttackObstacle) {
    described.target = order.quarry;
  } else if (order.task != sim::Task::kIdle && order.task != sim::Task::kHold) {
    described.x_cm = to_cm(order.goal.x);
    described.y_cm = to_cm(order.goal.y);
  }
  return described;
}

void add_queued_orders(const Side& side, const RenderView& view, frames::Hud& hud) {
  const QueuedOrderRows& queued = view.queued_orders;
  for (std::size_t row = 0; row < queued.uid.size(); ++row) {
    const RegimentRow* regiment = regiment_of(view, queued.uid[row]);
    if (regiment == nullptr || !side.includes(regiment->team) ||
        view.units.uid[regiment->members.first] != queued.uid[row]) {
      continue;
    }
    hud.orders.push_back(describe_order(regiment->id, {static_cast<sim::Task>(queued.task[row]),
                                                       queued.goal[row], queued.quarry[row]}));
  }
  std::ranges::stable_sort(hud.orders, {}, &frames::HudOrder::regiment);
}

HudEvent hud_event(HudEventKind kind, sim::Tick tick, std::int32_t subject, sim::TeamId team,
                   sim::Vec2 at, std::size_t count = 0) {
  return {.tick = static_cast<std::uint32_t>(tick),
          .subject = subject,
          .count = static_cast<std::uint32_t>(count),
          .x_cm = to_cm(at.x),
          .y_cm = to_cm(at.y),
          .kind = kind,
          .team = static_cast<std::uint8_t>(team)};
}

void compare_regiments(const Side& side, const RenderView& before, const RenderView& now,
                       std::vector<HudEvent>& events) {
  const auto report = [&](HudEventKind kind, const RenderView& view, const RegimentRow& regiment,
                          std::size_t count) {
    if (!side.includes(regiment.team)) return;
    const std::size_t middle = regiment.members.first + regiment.members.size() / 2;
    events.push_back(
        hud_event(kind, now.tick, regiment.id, regiment.team, view.units.position[middle], count));
  };
  auto present = now.regiments.begin();
  for (const RegimentRow& old : before.regiments) {
    const bool survives = present != now.regiments.end() && present->id == old.id;
    const std::size_t alive = survives ? (present++)->members.size() : 0;
    if (alive < old.members.size()) {
      report(HudEventKind::kLosses, before, old, old.members.size() - alive);
    }
    if (!survives) report(HudEventKind::kRegimentDestroyed, before, old, 0);
  }
  for (; present != now.regiments.end(); ++present) {
    report(HudEventKind::kReinforced, now, *present, present->members.size());
  }
}

void compare_obstacles(const Side& side, const RenderView& before, const RenderView& now,
                       std::vector<HudEvent>& events) {
  for (const ObstacleRow& old : before.obstacles) {
    if (old.owner && side.includes(*old.owner) &&
        !std::ranges::binary_search(now.obstacles, old.id, {}, &ObstacleRow::id)) {
      events.push_back(
          hud_event(HudEventKind::kObstacleLost, now.tick, old.id, *old.owner, old.position));
    }
  }
}

}  // namespace

frames::Hud make_hud(const Side& side, const RenderView& view) {
  frames::Hud hud;
  std::vector<std::uint32_t> alive(side.scenario.teams.size());
  for (const RegimentRow& regiment : view.regiments) {
    if (!side.includes(regiment.team)) continue;
    hud.regiments.push_back(summarise(side.scenario, view.units, regiment));
    hud.orders.push_back(describe_order(regiment.id, regiment.order));
    alive[raw(regiment.team)] += hud.regiments.back().alive;
  }
  add_queued_orders(side, view, hud);
  for (std::size_t team = 0; team < alive.size(); ++team) {
    if (!side.includes(static_cast<sim::TeamId>(team))) continue;
    hud.teams.push_back(
        {.alive = alive[team],
         .budget_left = side.scenario.teams[team].spawn.budget - view.team_spent[team],
         .team = static_cast<std::uint8_t>(team),
         .surrendered = view.team_surrendered[team] != 0});
  }
  return hud;
}

std::vector<HudEvent> HudWatch::collect(const RenderView* before, const Publication& publication) {
  const RenderView& view = *publication.view;
  std::vector<HudEvent> events;
  std::erase_if(last_hit_, [&](const auto& entry) {
    return view.tick - entry.second > kQuietS * side_.scenario.tick_rate_hz;
  });
  publication.for_each_event([&](const sim::Event& event) {
    if (event.kind == sim::EventKind::kHit) note_hit(view, event, events);
  });
  if (before != nullptr) {
    compare_regiments(side_, *before, view, events);
    compare_obstacles(side_, *before, view, events);
  }
  return events;
}

void HudWatch::note_hit(const RenderView& view, const sim::Event& hit,
                        std::vector<HudEvent>& events) {
  if (!side_.includes(hit.unit_team)) return;
  const RegimentRow* regiment = regiment_of(view, raw(hit.unit));
  if (regiment != nullptr && last_hit_.insert_or_assign(regiment->id, view.tick).second) {
    events.push_back(hud_event(HudEventKind::kUnderAttack, view.tick, regiment->id, regiment->team,
                               hit.at_subcm));
  }
}

}  // namespace phalanx::render
