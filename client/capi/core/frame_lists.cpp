#include "client/capi/core/frame_lists.h"

namespace phalanx::capi {
namespace {

static_assert(static_cast<int>(frames::Task::kPatrol) == PHALANX_TASK_PATROL);
static_assert(static_cast<int>(frames::HudEventKind::kObstacleLost) == PHALANX_HUD_OBSTACLE_LOST);

phalanx_obstacle c_form(const frames::Obstacle& obstacle) {
  return {.id = obstacle.id,
          .footprint = c_footprint_of(obstacle.footprint),
          .height_cm = obstacle.height_cm,
          .health_ratio = obstacle.health_ratio,
          .owner = obstacle.owner,
          .is_open = obstacle.open,
          .is_destructible = obstacle.destructible,
          .style = obstacle.style,
          .ground_cm = obstacle.ground_cm};
}

phalanx_hud_team c_form(const frames::HudTeam& team) {
  return {team.team, team.alive, team.budget_left, team.surrendered};
}

phalanx_hud_regiment c_form(const frames::HudRegiment& regiment) {
  return {.id = regiment.id,
          .team = regiment.team,
          .type = regiment.type,
          .first_uid = regiment.first_uid,
          .last_uid = regiment.last_uid,
          .alive = regiment.alive,
          .health_ratio = regiment.health_ratio,
          .x_cm = regiment.x_cm,
          .y_cm = regiment.y_cm,
          .formation = regiment.formation};
}

phalanx_hud_order c_form(const frames::HudOrder& order) {
  return {order.regiment, static_cast<int>(order.task), order.x_cm, order.y_cm, order.target};
}

phalanx_hud_event c_form(const frames::HudEvent& event) {
  return {.kind = static_cast<int>(event.kind),
          .tick = event.tick,
          .team = event.team,
          .subject = event.subject,
          .count = event.count,
          .x_cm = event.x_cm,
          .y_cm = event.y_cm};
}

phalanx_team_style c_form(const frames::TeamStyle& team) {
  return {team.name.c_str(), team.alliance, team.colour};
}

phalanx_agent_style c_form(const frames::AgentStyle& style) {
  return {style.name.c_str(),   style.mesh.c_str(), style.radius_cm,
          style.half_length_cm, style.height_cm,    style.corpse_ticks};
}

phalanx_effect_style c_form(const frames::EffectStyle& style) {
  return {style.name.c_str(), style.colour, style.duration_s, style.weapon.c_str()};
}

phalanx_popup_style c_form(const frames::PopupStyle& style) {
  return {style.name.c_str(), style.colour, style.scale};
}

phalanx_terrain_patch c_form(const frames::TerrainPatch& patch) {
  return {patch.name.c_str(), c_footprint_of(patch.footprint), patch.cost};
}

phalanx_shape_style c_form(const frames::ShapeStyle& shape) {
  static_assert(sizeof(frames::Point) == 2 * sizeof(float));
  return {.name = shape.name.c_str(),
          .style = shape.style.c_str(),
          .outline_cm = shape.outline_cm.empty() ? nullptr : &shape.outline_cm.front().x,
          .point_count = static_cast<std::uint32_t>(shape.outline_cm.size()),
          .line_width_cm = shape.line_width_cm,
          .colour = shape.colour};
}

phalanx_ground c_form(const frames::Ground& ground) {
  return {ground.name.c_str(), ground.style.c_str(), ground.colour, ground.height_cm,
          ground.blocks_walkers};
}

const char* c_form(const std::string& text) { return text.c_str(); }

template <class Item>
auto c_forms(const std::vector<Item>& items) {
  std::vector<decltype(c_form(items.front()))> converted;
  converted.reserve(items.size());
  for (const Item& item : items) converted.push_back(c_form(item));
  return converted;
}

}  // namespace

phalanx_footprint c_footprint_of(const frames::Footprint& shape) {
  return {shape.x_cm, shape.y_cm, shape.half_x_cm, shape.half_y_cm, shape.angle_rad, shape.circle};
}

ReportLists::ReportLists(const frames::Picture& picture)
    : obstacles(c_forms(picture.obstacles)),
      teams(c_forms(picture.hud.teams)),
      regiments(c_forms(picture.hud.regiments)),
      orders(c_forms(picture.hud.orders)),
      events(c_forms(picture.hud.events)) {}

SetupLists::SetupLists(const frames::Setup& setup)
    : teams(c_forms(setup.teams)),
      agent_styles(c_forms(setup.agent_styles)),
      effect_styles(c_forms(setup.effect_styles)),
      popup_styles(c_forms(setup.popup_styles)),
      terrain(c_forms(setup.terrain)),
      regiment_names(c_forms(setup.regiment_names)) {}

LandscapeLists::LandscapeLists(const frames::Picture& picture)
    : obstacle_styles(c_forms(picture.setup.obstacle_styles)),
      terrain_styles(c_forms(picture.setup.terrain_styles)) {
  if (picture.map) grounds = c_forms(picture.map->layout.grounds);
}

}  // namespace phalanx::capi
