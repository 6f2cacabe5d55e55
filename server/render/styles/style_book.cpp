#include "server/render/styles/style_book.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "protocol/frames/frame.h"
#include "server/render/styles/agent_styles.h"
#include "server/render/styles/catalogue.h"
#include "server/render/styles/effect_styles.h"
#include "server/render/styles/footprints.h"
#include "server/render/styles/lengths.h"
#include "server/render/styles/scenery_styles.h"
#include "sim/rules/weapon_use.h"

namespace phalanx::render {
namespace {

constexpr double kFlashS = 0.2;
constexpr double kEaseS = 0.4;

struct NamedColour {
  std::string_view name;
  std::uint32_t rgb;
};

constexpr std::array<NamedColour, 10> kTeamPalette{{{"red", 0xd9412f},
                                                    {"blue", 0x2f7be0},
                                                    {"green", 0x3fb24f},
                                                    {"yellow", 0xf0c930},
                                                    {"purple", 0x9552d6},
                                                    {"orange", 0xf08a24},
                                                    {"teal", 0x22b8b0},
                                                    {"pink", 0xee78b8},
                                                    {"white", 0xececec},
                                                    {"black", 0x34343a}}};

// A team named after a colour wears it, and the others share out the rest.
std::vector<frames::TeamStyle> make_team_styles(const sim::Scenario& scenario,
                                                const frames::Presentation& presentation) {
  std::vector<std::uint32_t> unclaimed;
  for (const NamedColour& colour : kTeamPalette) {
    if (!scenario.find_team(colour.name)) unclaimed.push_back(colour.rgb);
  }
  if (unclaimed.empty()) unclaimed.push_back(0x909090);

  std::vector<frames::TeamStyle> styles;
  std::size_t handed_out = 0;
  for (const sim::Team& team : scenario.teams) {
    const auto named = std::ranges::find(kTeamPalette, team.name, &NamedColour::name);
    const std::uint32_t rgb =
        named != kTeamPalette.end() ? named->rgb : unclaimed[handed_out++ % unclaimed.size()];
    const auto chosen = presentation.team_colours.find(team.name);
    styles.push_back({team.name, static_cast<std::uint8_t>(team.alliance),
                      chosen != presentation.team_colours.end() ? chosen->second
                                                                : frames::colour_from_rgb(rgb)});
  }
  return styles;
}

frames::Area field_of(const sim::Scenario& scenario) {
  if (const auto& map = scenario.map) {
    const double x = precise_cm(map->origin_subcm.x);
    const double y = precise_cm(map->origin_subcm.y);
    const double tile_cm = map->tile_cm;
    return {x, y, x + map->size_x * tile_cm, y + map->size_y * tile_cm};
  }
  std::optional<frames::Area> field;
  const auto cover = [&](const frames::Area& area) {
    const frames::Area old = field.value_or(area);
    field = {std::min(old.min_x, area.min_x), std::min(old.min_y, area.min_y),
             std::max(old.max_x, area.max_x), std::max(old.max_y, area.max_y)};
  };
  const auto cover_regiment = [&](const sim::Regiment& regiment) {
    const double spacing_cm = precise_cm(regiment.spacing_subcm);
    const double body_cm = precise_cm(scenario.type(regiment.type).bound_subcm());
    const double half_x_cm = spacing_cm * (regiment.size_x - 1) / 2 + body_cm;
    const double half_y_cm = spacing_cm * (regiment.size_y - 1) / 2 + body_cm;
    const double x = precise_cm(regiment.at_subcm.x);
    const double y = precise_cm(regiment.at_subcm.y);
    cover({x - half_x_cm, y - half_y_cm, x + half_x_cm, y + half_y_cm});
  };
  for (const sim::Regiment& regiment : scenario.regiments) cover_regiment(regiment);
  for (const sim::Spawner& spawner : scenario.spawners) cover_regiment(spawner.wave);
  for (const sim::TerrainPatch& patch : scenario.terrain) cover(area_around(patch.shape));
  for (const sim::Obstacle& obstacle : scenario.obstacles) {
    if (obstacle.present) cover(area_around(obstacle.shape));
  }
  return field.value_or(frames::Area{});
}

frames::Setup make_setup(const sim::Scenario& scenario, const frames::Presentation& presentation) {
  const auto ticks_in = [&](double seconds) {
    return static_cast<std::uint32_t>(std::max(1.0, std::round(seconds * scenario.tick_rate_hz)));
  };
  frames::Setup setup{.name = scenario.name,
                      .tick_rate_hz = static_cast<std::uint16_t>(scenario.tick_rate_hz),
                      .grid_cell_cm = static_cast<std::uint32_t>(scenario.grid.cell_size_cm),
                      .field = field_of(scenario),
                      .flash_ticks = ticks_in(kFlashS),
                      .ease_ticks = ticks_in(kEaseS),
                      .teams = make_team_styles(scenario, presentation),
                      .popup_styles = {{"damage", frames::colour_from_rgb(0xffffff), 1},
                                       {"critical", frames::colour_from_rgb(0xffcf33), 1.6F},
                                       {"obstacle", frames::colour_from_rgb(0xc9bda4), 1}}};
  for (const sim::TerrainPatch& patch : scenario.terrain) {
    setup.terrain.push_back({patch.name, footprint_of(patch.shape),
                             static_cast<float>(patch.cost_milli) / sim::kMilli});
    setup.terrain_styles.push_back(make_terrain_style(patch, presentation));
  }
  for (const sim::Obstacle& obstacle : scenario.obstacles) {
    setup.obstacle_styles.push_back(make_obstacle_style(obstacle, presentation));
  }
  for (const sim::Regiment& regiment : scenario.regiments) {
    setup.regiment_names.push_back(regiment.name);
  }
  return setup;
}

std::uint16_t add_effect_style(frames::Setup& setup, frames::EffectStyle style) {
  setup.effect_styles.push_back(std::move(style));
  return static_cast<std::uint16_t>(setup.effect_styles.size() - 1);
}

frames::TypeLook look_of(const sim::UnitType& type, const frames::Presentation& presentation) {
  const auto found = presentation.types.find(type.name);
  return found == presentation.types.end() ? frames::TypeLook{} : found->second;
}

bool strikes_with_a_beam(const sim::UnitType& type) {
  const sim::DamageArea area = type.weapon ? type.weapon->area : sim::DamageArea::kPoint;
  return area == sim::DamageArea::kBeam ||
         (area == sim::DamageArea::kPoint && strikes_from_afar(type));
}

// `make` gives the style of a role, if there is one.
template <class Make>
EffectSet add_effects(frames::Setup& setup, const sim::UnitType& wielder, const Make& make) {
  EffectSet set{.strike_is_beam = strikes_with_a_beam(wielder)};
  for (std::size_t role = 0; role < set.effects.size(); ++role) {
    if (auto style = make(static_cast<frames::EffectRole>(role))) {
      set.effects[role] = add_effect_style(setup, std::move(*style));
    }
  }
  return set;
}

sim::UnitType wielding(sim::UnitType type, const sim::Weapon& weapon) {
  type.weapon = weapon;
  return type;
}

TypeStyles add_type(frames::Setup& setup, const sim::UnitType& type,
                    const frames::Presentation& presentation, bool shows_healing) {
  const frames::TypeLook look = look_of(type, presentation);
  const frames::AgentStyle& agent =
      setup.agent_styles.emplace_back(make_agent_style(type, look, setup.tick_rate_hz));
  TypeStyles styles{add_effects(setup, type, [&](frames::EffectRole role) {
    if (role == frames::EffectRole::kHeal && !shows_healing)
      return std::optional<frames::EffectStyle>();
    return make_effect_style(role, type, look, agent, presentation, setup.tick_rate_hz);
  })};
  for (const sim::Weapon& weapon : type.other_weapons) {
    const sim::UnitType wielder = wielding(type, weapon);
    styles.other_weapons.push_back(add_effects(setup, wielder, [&](frames::EffectRole role) {
      if (!belongs_to_weapon(role)) return std::optional<frames::EffectStyle>();
      return make_effect_style(role, wielder, {}, agent, presentation, setup.tick_rate_hz);
    }));
  }
  styles.popups = look.popups;
  styles.popup_offset_cm =
      static_cast<std::int32_t>((agent.relative.location.z + agent.height_cm) * agent.scale.z);
  styles.launch_height_subcm =
      static_cast<std::int32_t>(weapon_height_cm(agent) * sim::kSubcmPerCm);
  return styles;
}

// Its effects are sized for the first type that has it.
AbilityStyles add_ability(frames::Setup& setup, const sim::Scenario& scenario, sim::AbilityId id,
                          const frames::Presentation& presentation) {
  const sim::Ability& ability = scenario.abilities[raw(id)];
  const auto found = std::ranges::find_if(scenario.types, [id](const sim::UnitType& type) {
    return std::ranges::count(type.abilities, id) > 0;
  });
  sim::UnitType caster = found != scenario.types.end() ? *found : sim::UnitType{};
  caster.weapon = ability.effect;
  caster.weapon->name = ability.name;
  const frames::AgentStyle agent =
      make_agent_style(caster, look_of(caster, presentation), setup.tick_rate_hz);
  const EffectSet effects = add_effects(setup, caster, [&](frames::EffectRole role) {
    return make_ability_style(role, caster, agent, presentation, setup.tick_rate_hz);
  });
  return {effects, add_effect_style(setup, make_cast_style(*caster.weapon, agent, presentation))};
}

template <class Shaped>
void add_outlines(const std::vector<Shaped>& things, std::vector<frames::ShapeStyle>& styles) {
  for (std::size_t i = 0; i < things.size(); ++i) {
    const sim::Shape& shape = things[i].shape;
    styles[i].outline_cm = outline_of(shape);
    if (shape.kind == sim::ShapeKind::kLine)
      styles[i].line_width_cm = 2 * to_cm(shape.radius_subcm);
  }
}

void cut_terrain_into_boxes(const std::vector<sim::TerrainPatch>& patches, frames::Setup& setup) {
  const auto terrain = std::exchange(setup.terrain, {});
  const auto styles = std::exchange(setup.terrain_styles, {});
  for (std::size_t i = 0; i < patches.size(); ++i) {
    for (const frames::Footprint& box :
         boxes_covering(patches[i].shape, frames::kMaxListedTables / patches.size())) {
      setup.terrain.push_back({terrain[i].name, box, terrain[i].cost});
      setup.terrain_styles.push_back(styles[i]);
    }
  }
}

}  // namespace

StyleBook::StyleBook(sim::Scenario rules, const frames::Presentation& presentation)
    : scenario(std::move(rules)),
      setup(make_setup(scenario, presentation)),
      catalogue(make_catalogue(scenario)),
      shows_healing(!scenario.abilities.empty() || !scenario.statuses.empty()),
      has_weapon_or_status_bits(!scenario.statuses.empty()),
      rubble(add_effect_style(setup, make_rubble_style(presentation))),
      fog_of_war(presentation.fog_of_war),
      idle_batch_s(presentation.idle_batch_s),
      lod_distances_cm(presentation.lod_distances_cm) {
  if (scenario.map)
    map = std::make_shared<const frames::Map>(make_map(*scenario.map, presentation));
  for (const sim::UnitType& type : scenario.types) {
    types.push_back(add_type(setup, type, presentation, shows_healing));
    has_weapon_or_status_bits |= type.weapon_count() > 1;
  }
  for (std::int32_t id = 0; id < std::ssize(scenario.abilities); ++id) {
    abilities.push_back(add_ability(setup, scenario, sim::AbilityId{id}, presentation));
  }
  if (shows_healing)
    setup.popup_styles.push_back({"heal", frames::colour_from_rgb(kHealingRgb), 1});
}

const EffectSet& StyleBook::effects_of(sim::TypeId type, std::int32_t weapon) const {
  if (weapon >= sim::bounds::kMaxWeapons) return abilities[weapon - sim::bounds::kMaxWeapons];
  const TypeStyles& styles = types[raw(type)];
  return weapon > 0 ? styles.other_weapons[weapon - 1] : styles;
}

frames::Setup StyleBook::setup_for(const frames::Subscription& subscription) const {
  frames::Setup made = setup;
  if (map && subscription.map) made.map = map->layout;
  if (subscription.game) made.catalogue = catalogue;
  if (subscription.outlines) {
    add_outlines(scenario.terrain, made.terrain_styles);
    add_outlines(scenario.obstacles, made.obstacle_styles);
  } else {
    cut_terrain_into_boxes(scenario.terrain, made);
  }
  return made;
}

}  // namespace phalanx::render
