#include "tests/server/render/support/scenarios.h"

namespace phalanx::render::test {

std::string carnival_scenario() {
  return R"(
    name = "carnival"

    [types.knight]
    radius_cm = 40
    half_length_cm = 30
    health = 90
    corpse_s = 0.5
    weapon = { damage = 30, range_cm = 40, cooldown_s = 0.6, windup_s = 0.2, critical_chance = 0.3 }

    [types.archer]
    radius_cm = 35
    health = 60
    corpse_s = 0.5
    [types.archer.weapon]
    damage = 8
    range_cm = 1400
    cooldown_s = 1.5
    delivery = "ballistic"
    projectile_speed_cm_s = 2000
    burn_per_s = 6
    burn_s = 1

    [types.wisp]
    radius_cm = 30
    layers = ["air"]
    health = 50
    [types.wisp.weapon]
    damage = 5
    range_cm = 700
    cooldown_s = 1
    area = "beam"
    area_radius_cm = 20
    slow = 0.3
    slow_s = 0.5

    [[regiments]]
    team = "red"
    type = "knight"
    at_cm = [-500, 0]
    size = [1, 4]
    order = { kind = "attack_move", to_cm = [900, 0] }

    [[regiments]]
    team = "red"
    type = "archer"
    at_cm = [-900, 0]
    size = [1, 2]
    order = { kind = "attack_move", to_cm = [0, 0] }

    [[regiments]]
    team = "blue"
    type = "wisp"
    at_cm = [500, 0]
    size = [1, 2]
    order = { kind = "attack_move", to_cm = [-900, 0] }

    [[spawners]]
    team = "blue"
    type = "knight"
    at_cm = [500, 0]
    size = [1, 3]
    first_s = 0.1
    period_s = 2.5
    waves = 4
    order = { kind = "attack_move", to_cm = [-900, 0] }

    [[obstacles]]
    name = "fence"
    shape = "box"
    at_cm = [0, 900]
    size_cm = [400, 60]
    angle_deg = 30
    health = 100
    owner = "blue"

    [[script]]
    at_s = 3
    team = "blue"
    order = { kind = "destroy_obstacle", obstacle = "fence" }

    [presentation]
    idle_batch_s = 0.2
    lod_distances_cm = [600, 900]
    [presentation.types.knight]
    scale = [1.5, 1, 1.25]
    mesh_offset_cm = [0, 0, 4]
    mesh_yaw_deg = 90
    mesh_scale = 2
    clips.windup = { frames = [100, 111], fps = 60 }
    [presentation.types.wisp]
    effects.aura = "halo"
    [presentation.effects]
    halo = { offset_cm = [20, 0, 650], radius_cm = 55 }
    trail = { offset_cm = [-30, 0, 0], server_interpolated = true }
  )";
}

}  // namespace phalanx::render::test
