#include "sim/game/status_sources.h"

#include "sim/math/stagger.h"
#include "sim/terrain/shapes.h"

namespace phalanx::sim {
namespace {

constexpr std::int32_t kRenewalMs = 500;
// So that it does not lapse on the tick of its renewal.
constexpr std::int32_t kPeriodsLasted = 2;

}  // namespace

StatusSources::StatusSources(const GameParts& parts)
    : parts_(parts), period_ticks_(parts.ticks_in_ms(kRenewalMs)) {
  const Scenario& scenario = parts.scenario;
  for (const UnitType& type : scenario.types) has_auras_ = has_auras_ || !type.auras.empty();
  if (scenario.map) {
    for (const Ground& ground : scenario.map->grounds) has_grounds_ = has_grounds_ || ground.status;
  }
  for (const TerrainPatch& patch : scenario.terrain) {
    if (patch.status) patches_.push_back({pieces_of(patch.shape), patch.layers, *patch.status});
  }
}

void StatusSources::update() {
  const Stagger turns(parts_.state.tick(), period_ticks_);
  for (std::size_t index = 0; index < patches_.size(); ++index) {
    if (turns.is_due(static_cast<Uid>(index))) spread(patches_[index]);
  }
  if (!has_auras_ && !has_grounds_) return;
  const Units& units = parts_.state.units;
  for (const Slot unit : units.slots()) {
    if (!turns.is_due(units.uid(unit))) continue;
    radiate(unit);
    if (!has_grounds_ || flies(parts_.type_of(unit).layers)) continue;
    const Ground* ground = parts_.landscape.terrain().tiles.ground_at(units.position[unit]);
    if (ground != nullptr && ground->status)
      parts_.stats.keep_status_up(unit, *ground->status, kPeriodsLasted * period_ticks_);
  }
}

void StatusSources::radiate(Slot bearer) const {
  for (const Aura& aura : parts_.type_of(bearer).auras) {
    if (parts_.stats.of(bearer).is_unfinished) return;
    const AllianceId own = parts_.alliance_of(bearer);
    parts_.for_each_unit_within(
        parts_.state.units.position[bearer], aura.radius_subcm, [&](Slot unit) {
          if (includes(aura.affects, parts_.alliance_of(unit) == own))
            parts_.stats.keep_status_up(unit, aura.status, kPeriodsLasted * period_ticks_);
        });
  }
}

void StatusSources::spread(const Patch& patch) const {
  const Units& units = parts_.state.units;
  for (const PlacedShape& piece : patch.pieces) {
    parts_.grid.for_each_unit_near(piece.bounds(), units, [&](Slot unit) {
      if ((parts_.type_of(unit).layers & patch.layers) != 0 && piece.contains(units.position[unit]))
        parts_.stats.keep_status_up(unit, patch.status, kPeriodsLasted * period_ticks_);
    });
  }
}

}  // namespace phalanx::sim
