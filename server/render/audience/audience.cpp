#include "server/render/audience/audience.h"

#include <algorithm>
#include <cassert>

#include "protocol/wire/text.h"
#include "server/render/audience/attached_effects.h"
#include "server/render/audience/overview.h"

namespace phalanx::render {

Audience::Audience(const StyleBook& book, std::optional<sim::AllianceId> alliance)
    : book_(book),
      side_{book.scenario, alliance},
      sight_limit_(book.fog_of_war ? alliance : std::nullopt) {}

Happenings Audience::take(const Publication& publication) {
  const RenderView& view = *publication.view;
  if (!memory_ || view.tick < tick_) {
    rest();
    memory_ = std::make_unique<Memory>(Memory{AgentHistory(book_), KnownObstacles(book_),
                                              HudWatch(side_), FogSurvey(book_.scenario)});
    ++obstacles_revision_;
  }
  built_ = std::make_unique<Built>(Built{AllianceSight(book_.scenario, view, sight_limit_)});

  Happenings happenings{collect_one_shots(book_, publication, built_->sight),
                        memory_->hud.collect(view_.get(), publication),
                        collect_game_news(side_, view_.get(), publication)};
  for (const sim::Uid unit : happenings.one_shots.hit_units) {
    memory_->agents.note_hit(unit, view.tick);
  }
  if (memory_->obstacles.update(view, built_->sight)) ++obstacles_revision_;

  view_ = publication.view;
  tick_ = view.tick;
  view_time_ = publication.due;
  ++revision_;
  return happenings;
}

void Audience::rest() {
  built_.reset();
  view_.reset();
}

frames::FrameHeader Audience::header() const {
  const sim::TickHashes hashes = fogged() ? sim::TickHashes{} : view_->hashes;
  return {.tick = static_cast<std::uint32_t>(view_->tick),
          .state_hash = hashes.state,
          .grid_hash = hashes.grid,
          .finished = view_->finished};
}

std::span<const std::uint32_t> Audience::seen_units() {
  assert(has_view());
  if (!built_->seen_units) built_->seen_units = built_->sight.seen_rows(view_->units);
  return *built_->seen_units;
}

std::size_t Audience::units_in(const sim::Rect& area) {
  return static_cast<std::size_t>(std::ranges::count_if(
      seen_units(), [&](std::uint32_t row) { return area.contains(view_->units.position[row]); }));
}

const AgentRows& Audience::agents(frames::Encoding encoding) {
  if (built_->agents == nullptr) {
    built_->agents =
        &memory_->agents.build(*view_, seen_units(), built_->sight.seen_rows(view_->corpses));
  }
  if (encoding == frames::Encoding::kPlain) return *built_->agents;
  if (!built_->has_packed_agents) {
    packed_agents_ = *built_->agents;
    coarsen(packed_agents_.columns, book_.scenario.tick_rate_hz);
    built_->has_packed_agents = true;
  }
  return packed_agents_;
}

const EffectRows& Audience::effects(frames::Encoding encoding) {
  if (!built_->effects) {
    built_->effects =
        build_effect_rows(book_, *view_, agents(frames::Encoding::kPlain), built_->sight);
  }
  if (encoding == frames::Encoding::kPlain) return *built_->effects;
  if (!built_->packed_effects) {
    coarsen(built_->packed_effects.emplace(*built_->effects).columns, book_.scenario.tick_rate_hz);
  }
  return *built_->packed_effects;
}

const frames::Overview& Audience::overview(std::uint16_t max_side) {
  const auto [entry, missing] = built_->overviews.try_emplace(max_side);
  if (missing) entry->second = make_overview(view_->units, seen_units(), max_side);
  return entry->second;
}

const FogSurvey& Audience::survey_fog(Time now, bool hurry) {
  memory_->fog.advance({*view_, built_->sight, revision_}, now, hurry);
  return memory_->fog;
}

const frames::Hud& Audience::hud() {
  if (!built_->hud) built_->hud = make_hud(side_, *view_);
  return *built_->hud;
}

frames::Game Audience::game(const std::optional<sim::Rect>& area) {
  const GameOutlook outlook{side_, *view_, seen_units(), memory_->obstacles.rows()};
  if (!built_->game) built_->game = make_game(outlook);
  frames::Game game = *built_->game;
  game.fields = make_field_values(outlook, game.sighted, area);
  return game;
}

void Audience::complete(frames::Catalogue& catalogue) const {
  for (const std::string& name : view_->game.custom_orders) {
    catalogue.custom_orders.push_back(wire::printable_line(name));
  }
  for (const FieldRows& field : view_->game.fields) {
    catalogue.fields.emplace_back(field.info).name = wire::printable_line(field.info.name);
  }
}

}  // namespace phalanx::render
