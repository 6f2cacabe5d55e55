#include "server/render/audience/game_report.h"

#include <algorithm>

#include "protocol/wire/text.h"
#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

static_assert(sim::raw(sim::ObjectiveState::kFailed) == sim::raw(frames::ObjectiveState::kFailed));

template <class Row>
std::vector<Row> rows_of_side(const Side& side, const std::vector<Row>& rows) {
  std::vector<Row> own;
  for (const Row& row : rows) {
    if (side.includes(sim::TeamId{row.team})) own.push_back(row);
  }
  return own;
}

template <class Row>
std::vector<Row> rows_of_side(const Side& side, const std::vector<TeamsOwn<Row>>& rows) {
  std::vector<Row> own;
  for (const TeamsOwn<Row>& entry : rows) {
    if (side.includes(entry.team)) own.push_back(entry.row);
  }
  return own;
}

frames::RegimentState state_of(const UnitRows& units, const RegimentRow& regiment) {
  frames::RegimentState state{
      .id = regiment.id,
      .moving = regiment.moving,
      .morale = static_cast<float>(from_milli(regiment.morale.morale_milli)),
      .stance = raw(regiment.stance),
      .is_routing = regiment.morale.is_routing};
  for (const sim::Slot member : regiment.members) {
    state.fighting += units.target[raw(member)] != 0 ? 1 : 0;
    if (!units.status_bits.empty()) state.statuses |= units.status_bits[raw(member)];
  }
  return state;
}

std::optional<frames::SightedRegiment> sighting_of(const GameOutlook& outlook,
                                                   const RegimentRow& regiment) {
  const auto all = outlook.seen_units;
  const auto first = std::lower_bound(all.begin(), all.end(), regiment.members.first);
  const std::span seen(
      first, std::lower_bound(first, all.end(), regiment.members.first + regiment.members.size()));
  if (seen.empty()) return std::nullopt;
  const UnitRows& units = outlook.view.units;
  std::int64_t x = 0;
  std::int64_t y = 0;
  for (const std::uint32_t row : seen) {
    x += units.position.x[row];
    y += units.position.y[row];
  }
  return frames::SightedRegiment{.id = regiment.id,
                                 .first_uid = units.uid[seen.front()],
                                 .last_uid = units.uid[seen.back()],
                                 .seen = static_cast<std::uint32_t>(seen.size()),
                                 .x_cm = to_cm(x / std::ssize(seen)),
                                 .y_cm = to_cm(y / std::ssize(seen)),
                                 .team = static_cast<std::uint8_t>(regiment.team),
                                 .type = static_cast<std::uint8_t>(regiment.type),
                                 .is_routing = regiment.morale.is_routing};
}

std::vector<frames::Construction> construction_in_sight(const GameOutlook& outlook) {
  std::vector<frames::Construction> sites;
  for (const frames::Construction& site : outlook.view.game.unfinished_buildings) {
    const auto row = outlook.view.units.find(sim::Uid{site.id});
    if (row && std::ranges::binary_search(outlook.seen_units, *row)) sites.push_back(site);
  }
  for (const ObstacleRow& obstacle : outlook.known_obstacles) {
    if (obstacle.finish_tick <= outlook.view.tick) continue;
    frames::Construction& site = sites.emplace_back(work_until(
        obstacle.finish_tick, outlook.side.scenario.obstacles[obstacle.pattern].build_ticks));
    site.id = obstacle.id;
    site.is_obstacle = true;
  }
  return sites;
}

frames::Objective report_of(const sim::Objective& objective) {
  return {.name = wire::printable_line(objective.name),
          .team = static_cast<std::int8_t>(objective.team ? raw(*objective.team) : -1),
          .text = wire::printable_line(objective.text),
          .state = static_cast<frames::ObjectiveState>(objective.state),
          .progress = objective.progress,
          .total = objective.total};
}

// Picks the rows of one field that a side may see.
struct FieldReport {
  const GameOutlook& outlook;
  const FieldRows& field;
  std::int32_t index;
  std::vector<frames::FieldValue>& out;

  void add(std::size_t row, std::int32_t key) const {
    if (field.values[row] == 0) return;
    out.push_back({static_cast<double>(field.values[row]) / field.divisor, index, key});
  }

  void add_units(const sim::Rect& area) const {
    const UnitRows& units = outlook.view.units;
    for (const std::uint32_t row : outlook.seen_units) {
      const bool may_see =
          field.info.is_public || outlook.side.includes(sim::TeamId{units.team[row]});
      if (may_see && area.contains(units.position[row])) add(row, units.uid[row]);
    }
  }

  void add_regiments(std::span<const frames::SightedRegiment> sighted) const {
    for (const RegimentRow& regiment : outlook.view.regiments) {
      if (outlook.side.includes(regiment.team) ||
          (field.info.is_public &&
           std::ranges::binary_search(sighted, regiment.id, {}, &frames::SightedRegiment::id))) {
        add(raw(regiment.slot), regiment.id);
      }
    }
  }

  void add_teams() const {
    for (std::int32_t team = 0; team < std::ssize(field.values); ++team) {
      if (field.info.is_public || outlook.side.includes(sim::TeamId{team})) add(team, team);
    }
  }
};

// It compares views, since events are lost with the ticks that the server does not show.
std::vector<std::int32_t> find_fallen(const Side& side, const UnitRows& before,
                                      const UnitRows& now) {
  std::vector<std::int32_t> fallen;
  auto living = now.uid.begin();
  for (auto old = before.uid.begin(); old != before.uid.end(); ++old) {
    std::tie(old, living) = std::mismatch(old, before.uid.end(), living, now.uid.end());
    if (old == before.uid.end()) break;
    if (side.includes(sim::TeamId{before.team[old - before.uid.begin()]})) fallen.push_back(*old);
  }
  return fallen;
}

std::optional<frames::GameEvent> game_event_of(const sim::Event& event, const RenderView& view) {
  using enum frames::GameEventKind;
  const auto told = [&](frames::GameEventKind kind, std::int32_t subject, sim::TeamId team) {
    return frames::GameEvent{static_cast<std::uint32_t>(view.tick),
                             subject,
                             to_cm(event.at_subcm.x),
                             to_cm(event.at_subcm.y),
                             kind,
                             static_cast<std::uint8_t>(team)};
  };
  if (event.kind == sim::EventKind::kRout) return told(kRouted, event.object, event.unit_team);
  if (event.kind == sim::EventKind::kRally) return told(kRallied, event.object, event.unit_team);
  if (event.kind == sim::EventKind::kUpgrade)
    return told(kResearched, event.object, event.unit_team);
  if (event.kind != sim::EventKind::kBuilt) return std::nullopt;
  if (event.unit != sim::Uid{}) return told(kBuilt, raw(event.unit), event.unit_team);
  const auto built = std::ranges::lower_bound(view.obstacles, event.object, {}, &ObstacleRow::id);
  if (built == view.obstacles.end() || built->id != event.object || !built->owner)
    return std::nullopt;
  return told(kObstacleBuilt, event.object, *built->owner);
}

}  // namespace

frames::Game make_game(const GameOutlook& outlook) {
  const Side& side = outlook.side;
  const GameRows& rows = outlook.view.game;
  frames::Game game{.tick = static_cast<std::uint32_t>(outlook.view.tick),
                    .stocks = rows_of_side(side, rows.stocks),
                    .upgrades = rows_of_side(side, rows.upgrades),
                    .queues = rows_of_side(side, rows.queues),
                    .rally_points = rows_of_side(side, rows.rally_points),
                    .construction = construction_in_sight(outlook),
                    .cooldowns = rows_of_side(side, rows.cooldowns),
                    .ammunition = rows_of_side(side, rows.ammunition)};
  for (const RegimentRow& regiment : outlook.view.regiments) {
    if (side.includes(regiment.team)) {
      game.regiments.push_back(state_of(outlook.view.units, regiment));
    } else if (const auto sighting = sighting_of(outlook, regiment)) {
      game.sighted.push_back(*sighting);
    }
  }
  for (const sim::Objective& objective : rows.objectives) {
    if (!objective.team || side.includes(*objective.team))
      game.objectives.push_back(report_of(objective));
  }
  return game;
}

std::vector<frames::FieldValue> make_field_values(const GameOutlook& outlook,
                                                  std::span<const frames::SightedRegiment> sighted,
                                                  const std::optional<sim::Rect>& area) {
  std::vector<frames::FieldValue> values;
  std::int32_t index = 0;
  for (const FieldRows& field : outlook.view.game.fields) {
    const FieldReport report{outlook, field, index++, values};
    switch (field.info.scope) {
      case frames::FieldScope::kUnit:
        if (area) report.add_units(*area);
        break;
      case frames::FieldScope::kRegiment:
        report.add_regiments(sighted);
        break;
      case frames::FieldScope::kTeam:
        report.add_teams();
        break;
      case frames::FieldScope::kMatch:
        report.add(0, 0);
        break;
    }
  }
  return values;
}

GameNews collect_game_news(const Side& side, const RenderView* before,
                           const Publication& publication) {
  GameNews news;
  if (before != nullptr) news.fallen = find_fallen(side, before->units, publication.view->units);
  publication.for_each_event([&](const sim::Event& event) {
    const auto told = game_event_of(event, *publication.view);
    if (told && side.includes(sim::TeamId{told->team})) news.events.push_back(*told);
  });
  return news;
}

}  // namespace phalanx::render
