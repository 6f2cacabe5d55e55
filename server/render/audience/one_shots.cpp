#include "server/render/audience/one_shots.h"

#include <algorithm>

#include "server/render/audience/rows.h"
#include "server/render/styles/lengths.h"

namespace phalanx::render {
namespace {

using frames::EffectRole;

class OneShotCollector {
 public:
  OneShotCollector(const StyleBook& book, const RenderView& view, AllianceSight& sight,
                   OneShots& out)
      : book_(book), view_(view), sight_(sight), out_(out) {}

  void add(const sim::Event& event) {
    switch (event.kind) {
      case sim::EventKind::kSpawn:
        if (sees_unit(event)) add_burst(unit_of(event), EffectRole::kSpawn, {event.at_subcm});
        return;
      case sim::EventKind::kDeath:
        if (sees_unit(event)) add_burst(unit_of(event), EffectRole::kDeath, {event.at_subcm});
        return;
      case sim::EventKind::kHit:
        if (sees_unit(event)) add_hit(event);
        return;
      case sim::EventKind::kStrike:
        add_strike(event);
        return;
      case sim::EventKind::kLaunch:
        if (shows(event, EffectRole::kLaunch) && sees_source(event)) {
          add_burst(weapon_of(event), EffectRole::kLaunch, {event.from_subcm, 0, aim_of(event)});
        }
        return;
      case sim::EventKind::kImpact:
        if (shows(event, EffectRole::kImpact) && sight_.sees(event.at_subcm, 0)) {
          add_burst(weapon_of(event), EffectRole::kImpact, {event.at_subcm});
        }
        return;
      case sim::EventKind::kObstacleHit:
        if (sees_obstacle(event)) add_obstacle_hit(event);
        return;
      case sim::EventKind::kObstacleDestroyed:
        if (sees_obstacle(event)) out_.bursts.push_back({event.at_subcm, book_.rubble});
        return;
      case sim::EventKind::kHeal:
        if (sees_unit(event)) add_heal(event);
        return;
      case sim::EventKind::kCast:
        add_cast(event);
        return;
      case sim::EventKind::kRout:
      case sim::EventKind::kRally:
      case sim::EventKind::kBuilt:
      case sim::EventKind::kUpgrade:
        return;
    }
  }

 private:
  static std::int32_t aim_of(const sim::Event& event) {
    return yaw_of(event.at_subcm - event.from_subcm);
  }

  const TypeStyles& unit_of(const sim::Event& event) const {
    return book_.types[raw(event.unit_type)];
  }

  const EffectSet& weapon_of(const sim::Event& event) const {
    return book_.effects_of(event.source_type, event.weapon);
  }

  bool shows(const sim::Event& event, EffectRole role) const {
    return weapon_of(event).effect(role).has_value();
  }

  // A survivor is judged where it stands now, so that nothing is shown over an agent that is not.
  bool sees_body(sim::Uid uid, sim::TeamId team, sim::TypeId type, sim::Vec2 at) {
    if (sight_.is_friend(team)) return true;
    const auto row = view_.units.find(uid);
    return sight_.sees_body(team, type, row ? view_.units.position[*row] : at, uid);
  }

  bool sees_unit(const sim::Event& event) {
    return sees_body(event.unit, event.unit_team, event.unit_type, event.at_subcm);
  }

  bool sees_source(const sim::Event& event) {
    return sees_body(event.source, event.source_team, event.source_type, event.from_subcm);
  }

  bool sees_obstacle(const sim::Event& event) {
    return sight_.sees(event.at_subcm, 0, sim::ObstacleId{event.object});
  }

  void add_burst(const EffectSet& effects, EffectRole role, Burst burst) {
    const auto style = effects.effect(role);
    if (!style) return;
    burst.style = *style;
    out_.bursts.push_back(burst);
  }

  void add_hit(const sim::Event& event) {
    out_.hit_units.push_back(event.unit);
    // Not turned toward the blow, which may come from out of sight.
    add_burst(unit_of(event), EffectRole::kHit, {event.at_subcm});
    add_popup(event, event.critical ? PopupKind::kCritical : PopupKind::kDamage);
  }

  void add_heal(const sim::Event& event) {
    add_burst(unit_of(event), EffectRole::kHeal, {event.at_subcm});
    if (book_.shows_healing) add_popup(event, PopupKind::kHeal);
  }

  void add_cast(const sim::Event& event) {
    if (sees_source(event))
      out_.bursts.push_back({event.from_subcm, book_.abilities[event.object].cast});
  }

  void add_popup(const sim::Event& event, PopupKind kind) {
    const TypeStyles& styles = unit_of(event);
    if (!styles.popups) return;
    out_.popups.push_back({.at = event.at_subcm,
                           .unit = event.unit,
                           .kind = kind,
                           .value_milli = event.amount_milli,
                           .offset_cm = styles.popup_offset_cm});
  }

  void add_strike(const sim::Event& event) {
    if (!shows(event, EffectRole::kStrike) || !sight_.sees(event.at_subcm, 0)) return;
    if (!weapon_of(event).strike_is_beam) {
      add_burst(weapon_of(event), EffectRole::kStrike,
                {event.at_subcm, 0, sees_source(event) ? aim_of(event) : 0});
    } else if (sees_source(event)) {
      add_burst(
          weapon_of(event), EffectRole::kStrike,
          {event.from_subcm, 0, aim_of(event), sim::length(event.at_subcm - event.from_subcm)});
    }
  }

  void add_obstacle_hit(const sim::Event& event) {
    constexpr std::int32_t kOffsetCm = 300;
    out_.popups.push_back({.at = event.at_subcm,
                           .kind = PopupKind::kObstacle,
                           .value_milli = event.amount_milli,
                           .offset_cm = kOffsetCm});
  }

  const StyleBook& book_;
  const RenderView& view_;
  AllianceSight& sight_;
  OneShots& out_;
};

}  // namespace

OneShots collect_one_shots(const StyleBook& book, const Publication& publication,
                           AllianceSight& sight) {
  OneShots one_shots;
  OneShotCollector collector(book, *publication.view, sight, one_shots);
  publication.for_each_event([&](const sim::Event& event) { collector.add(event); });
  return one_shots;
}

}  // namespace phalanx::render
