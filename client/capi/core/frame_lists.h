#pragma once

#include <vector>

#include "client/capi/include/phalanx.h"
#include "protocol/frames/frame_decoder.h"

// A picture's short lists in their C form. Unlike its batches, they are converted.
namespace phalanx::capi {

phalanx_footprint c_footprint_of(const frames::Footprint& shape);

struct ReportLists {
  explicit ReportLists(const frames::Picture& picture);

  std::vector<phalanx_obstacle> obstacles;
  std::vector<phalanx_hud_team> teams;
  std::vector<phalanx_hud_regiment> regiments;
  std::vector<phalanx_hud_order> orders;
  std::vector<phalanx_hud_event> events;
};

// Its texts point into the setup.
struct SetupLists {
  explicit SetupLists(const frames::Setup& setup);

  std::vector<phalanx_team_style> teams;
  std::vector<phalanx_agent_style> agent_styles;
  std::vector<phalanx_effect_style> effect_styles;
  std::vector<phalanx_popup_style> popup_styles;
  std::vector<phalanx_terrain_patch> terrain;
  std::vector<const char*> regiment_names;
};

// Its texts and outlines point into the picture's setup and map.
struct LandscapeLists {
  explicit LandscapeLists(const frames::Picture& picture);

  std::vector<phalanx_shape_style> obstacle_styles;
  std::vector<phalanx_shape_style> terrain_styles;
  std::vector<phalanx_ground> grounds;
};

}  // namespace phalanx::capi
