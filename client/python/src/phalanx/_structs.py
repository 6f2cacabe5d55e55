"""The structs of phalanx.h, under their own names. A test holds each to the compiler's layout."""

import ctypes
from ctypes import c_char_p as text
from ctypes import c_double as f64
from ctypes import c_float as f32
from ctypes import c_int32 as i32
from ctypes import c_uint32 as u32
from ctypes import c_uint64 as u64
from ctypes import c_void_p as pointer
from typing import Any

Struct = type[ctypes.Structure]
ALL: dict[str, Struct] = {}


def _struct(name: str, *runs: tuple[Any, str]) -> Struct:
    """Each run is a type, and the names of the members that have it."""
    fields = [(member, kind) for kind, members in runs for member in members.split()]
    ALL[name] = type(name, (ctypes.Structure,), {"_fields_": fields})
    return ALL[name]


def new(struct: Struct, **members: Any) -> Any:
    return struct(struct_size=ctypes.sizeof(struct), **members)


area = _struct("area", (f64, "min_x_cm min_y_cm max_x_cm max_y_cm"))
order = _struct(
    "order",
    (u32, "struct_size"),
    (i32, "kind team"),
    (u32, "flags"),
    (i32, "select regiment"),
    (ctypes.POINTER(i32), "uids"),
    (area, "area"),
    (u32, "uid_count"),
    (i32, "target"),
    (f64, "x_cm y_cm facing_deg spacing_cm"),
    (i32, "formation obstacle type count"),
    (text, "name"),
    (ctypes.POINTER(i32), "arguments"),
    (u32, "argument_count wanted_tick"),
    (f64, "frontage_cm"),
    (i32, "walk target_regiment stance"),
    (u32, "reserved"),
)

subscription = _struct(
    "subscription",
    (u32, "struct_size flags arrays"),
    (f32, "rate_hz"),
    (area, "view"),
    (f32 * 3, "camera_cm"),
    (u32, "overview_cells max_units reserved"),
)
transforms = _struct(
    "transforms",
    (pointer, "location location_double orientation scale velocity angular_velocity"),
    (pointer, "interpolation relative_location relative_rotation relative_scale"),
)
agent_batch = _struct(
    "agent_batch",
    (u32, "struct_size index slot_count popup_count"),
    (transforms, "transforms"),
    (pointer, "token hidden health_bar lod style dynamic_parameters animation_a animation_b"),
    (transforms, "popup_transforms"),
    (pointer, "popup_values"),
)
effect_batch = _struct(
    "effect_batch",
    (u32, "struct_size index slot_count burst_count own_world reserved"),
    (transforms, "transforms"),
    (pointer, "identity hidden is_free style"),
    (transforms, "burst_transforms"),
    (pointer, "burst_style"),
)
footprint = _struct(
    "footprint", (f32, "x_cm y_cm half_x_cm half_y_cm angle_rad"), (u32, "is_circle")
)
obstacle = _struct(
    "obstacle",
    (i32, "id"),
    (footprint, "footprint"),
    (f32, "height_cm health_ratio"),
    (i32, "owner"),
    (u32, "is_open is_destructible style"),
    (f32, "ground_cm"),
    (u32 * 2, "reserved"),
)
hud_team = _struct(
    "hud_team",
    (i32, "team"),
    (u32, "alive"),
    (i32, "budget_left"),
    (u32, "has_surrendered"),
    (u32 * 4, "reserved"),
)
hud_regiment = _struct(
    "hud_regiment",
    (i32, "id team type first_uid last_uid"),
    (u32, "alive"),
    (f32, "health_ratio x_cm y_cm"),
    (i32, "formation"),
    (u32 * 4, "reserved"),
)
hud_order = _struct(
    "hud_order", (i32, "regiment task"), (f32, "x_cm y_cm"), (i32, "target"), (u32 * 3, "reserved")
)
hud_event = _struct(
    "hud_event",
    (i32, "kind"),
    (u32, "tick"),
    (i32, "team subject"),
    (u32, "count"),
    (f32, "x_cm y_cm"),
    (u32 * 3, "reserved"),
)
frame_info = _struct(
    "frame_info",
    (u32, "struct_size sequence tick"),
    (f32, "time_since_tick_s"),
    (u64, "state_hash grid_hash"),
    (u32, "arrays is_overview_only dropped_popups dropped_bursts"),
    (u32, "agent_batch_count effect_batch_count"),
    (pointer, "obstacles hud_teams hud_regiments hud_orders hud_events"),
    (u32, "obstacle_count hud_team_count hud_regiment_count hud_order_count hud_event_count"),
    (u32, "overview_columns overview_rows reserved"),
    (f64, "overview_origin_x_cm overview_origin_y_cm overview_cell_cm"),
    (pointer, "overview_count overview_team"),
)

team_style = _struct(
    "team_style", (text, "name"), (i32, "alliance"), (u32, "colour"), (u32 * 4, "reserved")
)
agent_style = _struct(
    "agent_style",
    (text, "name mesh"),
    (f32, "radius_cm half_length_cm height_cm"),
    (u32, "corpse_ticks"),
    (u32 * 8, "reserved"),
)
effect_style = _struct(
    "effect_style",
    (text, "name"),
    (u32, "colour"),
    (f32, "duration_s"),
    (text, "weapon"),
    (u32 * 2, "reserved"),
)
popup_style = _struct(
    "popup_style", (text, "name"), (u32, "colour"), (f32, "scale"), (u32 * 4, "reserved")
)
terrain_patch = _struct(
    "terrain_patch", (text, "name"), (footprint, "footprint"), (f32, "cost"), (u32 * 3, "reserved")
)
setup = _struct(
    "setup",
    (u32, "struct_size tick_rate_hz"),
    (text, "name"),
    (area, "field"),
    (i32, "team"),
    (u32, "has_fog"),
    (f32, "delay_s"),
    (u32, "grid_cell_cm"),
    (ctypes.POINTER(team_style), "teams"),
    (ctypes.POINTER(agent_style), "agent_styles"),
    (ctypes.POINTER(effect_style), "effect_styles"),
    (ctypes.POINTER(popup_style), "popup_styles"),
    (ctypes.POINTER(terrain_patch), "terrain"),
    (ctypes.POINTER(text), "regiment_names"),
    (u32, "team_count agent_style_count effect_style_count popup_style_count terrain_count"),
    (u32, "regiment_name_count"),
)
shape_style = _struct(
    "shape_style",
    (text, "name style"),
    (pointer, "outline_cm"),
    (u32, "point_count"),
    (f32, "line_width_cm"),
    (u32, "colour"),
    (u32 * 5, "reserved"),
)
ground = _struct(
    "ground",
    (text, "name style"),
    (u32, "colour"),
    (f32, "height_cm"),
    (u32, "blocks_walkers"),
    (u32 * 5, "reserved"),
)
landscape = _struct(
    "landscape",
    (u32, "struct_size obstacle_style_count terrain_style_count ground_count"),
    (ctypes.POINTER(shape_style), "obstacle_styles terrain_styles"),
    (ctypes.POINTER(ground), "grounds"),
    (u32, "map_columns map_rows"),
    (f64, "map_origin_x_cm map_origin_y_cm tile_cm"),
    (pointer, "tiles"),
    (u32, "height_columns height_rows"),
    (f64, "lowest_cm highest_cm"),
    (pointer, "height_levels"),
    (u32, "fog_columns fog_rows"),
    (f64, "fog_origin_x_cm fog_origin_y_cm fog_cell_cm"),
    (pointer, "fog_seen"),
)

ids, amounts = ctypes.POINTER(i32), ctypes.POINTER(f64)
weapon_info = _struct(
    "weapon_info",
    (text, "name"),
    (ids, "statuses"),
    (u32, "status_count"),
    (f32, "damage heal"),
    (i32, "damage_type"),
    (f32, "range_cm min_range_cm arc_rad area_radius_cm cooldown_s"),
    (u32, "ammunition is_missile"),
    (i32, "affects"),
    (u32 * 8, "reserved"),
)
aura_info = _struct(
    "aura_info", (i32, "status"), (f32, "radius_cm"), (i32, "affects"), (u32 * 3, "reserved")
)
type_info = _struct(
    "type_info",
    (text, "name"),
    (u32, "is_building"),
    (f32, "radius_cm half_length_cm health speed_cm_s sight_cm shield morale"),
    (i32, "cost"),
    (f32, "build_s"),
    (ctypes.POINTER(f32), "armour"),
    (amounts, "price bounty income_per_s"),
    (ctypes.POINTER(weapon_info), "weapons"),
    (ctypes.POINTER(aura_info), "auras"),
    (ids, "abilities trains researches"),
    (u32, "weapon_count aura_count ability_count train_count research_count squad_size"),
    (u32 * 12, "reserved"),
)
resource_info = _struct("resource_info", (text, "name"), (f64, "max"), (u32 * 4, "reserved"))
status_info = _struct(
    "status_info",
    (text, "name"),
    (amounts, "income_per_s"),
    (f32, "duration_s"),
    (u32, "max_stacks"),
    (f32, "speed_factor damage_factor attack_rate_factor range_factor damage_taken_factor"),
    (f32, "health_per_s morale"),
    (u32 * 7, "reserved"),
)
ability_info = _struct(
    "ability_info",
    (text, "name"),
    (amounts, "price"),
    (weapon_info, "effect"),
    (i32, "target"),
    (u32, "is_automatic is_cast_together"),
    (i32, "summon"),
    (u32, "summon_count"),
    (u32 * 7, "reserved"),
)
upgrade_info = _struct(
    "upgrade_info",
    (text, "name"),
    (amounts, "price"),
    (i32, "status"),
    (u32, "max_level"),
    (f32, "build_s"),
    (u32 * 5, "reserved"),
)
placeable_info = _struct(
    "placeable_info",
    (text, "name"),
    (amounts, "price"),
    (i32, "obstacle"),
    (footprint, "footprint"),
    (f32, "height_cm health"),
    (i32, "cost"),
    (f32, "build_s"),
    (u32 * 5, "reserved"),
)
allowance = _struct(
    "allowance",
    (ids, "types obstacles"),
    (area, "area"),
    (u32, "type_count obstacle_count"),
    (i32, "budget"),
    (u32 * 5, "reserved"),
)
named_area = _struct("named_area", (text, "name"), (area, "area"), (u32 * 4, "reserved"))
field_info = _struct(
    "field_info", (text, "name"), (i32, "scope"), (u32, "is_public"), (u32 * 4, "reserved")
)
catalogue = _struct(
    "catalogue",
    (u32, "struct_size rules_version"),
    (ctypes.POINTER(text), "alliances damage_types"),
    (ctypes.POINTER(type_info), "types"),
    (ctypes.POINTER(resource_info), "resources"),
    (ctypes.POINTER(status_info), "statuses"),
    (ctypes.POINTER(ability_info), "abilities"),
    (ctypes.POINTER(upgrade_info), "upgrades"),
    (ctypes.POINTER(placeable_info), "placeables"),
    (ctypes.POINTER(allowance), "allowances"),
    (ctypes.POINTER(named_area), "areas"),
    (ctypes.POINTER(text), "custom_orders"),
    (ctypes.POINTER(field_info), "fields"),
    (u32, "alliance_count damage_type_count type_count resource_count status_count ability_count"),
    (
        u32,
        "upgrade_count placeable_count allowance_count area_count custom_order_count field_count",
    ),
    (u32, "time_limit_ticks reserved"),
)

stock = _struct(
    "stock", (i32, "team resource"), (f64, "amount income_per_s"), (u32 * 2, "reserved")
)
upgrade_level = _struct("upgrade_level", (i32, "team upgrade"), (u32, "level reserved"))
queue_entry = _struct(
    "queue_entry",
    (i32, "building team type upgrade"),
    (u32, "start_tick finish_tick"),
    (u32 * 2, "reserved"),
)
rally_point = _struct("rally_point", (i32, "building"), (f32, "x_cm y_cm"), (u32, "reserved"))
construction = _struct(
    "construction", (i32, "id"), (u32, "is_obstacle start_tick finish_tick"), (u32 * 2, "reserved")
)
regiment_state = _struct(
    "regiment_state",
    (u64, "statuses"),
    (i32, "id"),
    (u32, "moving fighting"),
    (f32, "morale"),
    (i32, "stance"),
    (u32, "is_routing"),
    (u32 * 4, "reserved"),
)
cooldown = _struct(
    "cooldown", (i32, "regiment ability"), (u32, "ready_units ready_tick"), (u32 * 2, "reserved")
)
ammunition = _struct("ammunition", (i32, "regiment weapon"), (u32, "shots reserved"))
sighted_regiment = _struct(
    "sighted_regiment",
    (i32, "id team type first_uid last_uid"),
    (u32, "seen"),
    (f32, "x_cm y_cm"),
    (u32, "is_routing"),
    (u32 * 3, "reserved"),
)
objective = _struct(
    "objective", (text, "name text"), (i32, "team state progress total"), (u32 * 4, "reserved")
)
field_value = _struct("field_value", (i32, "field key"), (f64, "value"), (u32 * 2, "reserved"))
game_event = _struct(
    "game_event",
    (i32, "kind"),
    (u32, "tick"),
    (i32, "team subject"),
    (f32, "x_cm y_cm"),
    (u32 * 2, "reserved"),
)
game = _struct(
    "game",
    (u32, "struct_size tick"),
    (pointer, "stocks upgrades queues rally_points construction regiments cooldowns ammunition"),
    (pointer, "sighted"),
    (ctypes.POINTER(objective), "objectives"),
    (pointer, "fields fallen events status_sets"),
    (u32, "stock_count upgrade_count queue_count rally_point_count construction_count"),
    (u32, "regiment_count cooldown_count ammunition_count sighted_count objective_count"),
    (u32, "field_count fallen_count event_count status_set_count"),
)

client_options = _struct(
    "client_options",
    (u32, "struct_size flags"),
    (text, "address name token"),
    (ctypes.POINTER(text), "seats"),
    (u32, "seat_count"),
    (i32, "threads"),
    (ctypes.POINTER(subscription), "subscription"),
    (text, "ca_file ca_pem"),
    (u32, "reconnect_timeout_ms reserved"),
)
client_status = _struct(
    "client_status",
    (u32, "struct_size"),
    (i32, "state"),
    (u32, "has_advanced tick daemon_tick tick_rate_hz"),
    (f32, "fraction buffer_ms round_trip_ms"),
    (u32, "is_lockstep team_count own_teams"),
    (i32, "paused_by"),
    (u32, "phase_left_ms speed_percent dropped_notices"),
    (text, "end_reason"),
)
notice = _struct(
    "notice",
    (u32, "struct_size"),
    (i32, "kind team"),
    (u32, "sequence tick reserved"),
    (text, "reason detail"),
    (i32, "order_kind"),
    (u32, "has_sequence has_place"),
    (f32, "x_cm y_cm"),
    (u32, "reserved_since_3"),
)
seat = _struct(
    "seat",
    (u32, "struct_size"),
    (i32, "state"),
    (text, "name alliance_name player"),
    (u32, "is_required pauses_left grace_left_ms"),
    (i32, "outcome"),
    (u32, "units_alive orders pauses disconnects"),
)
result = _struct(
    "result",
    (u32, "struct_size tick"),
    (u64, "state_hash grid_hash"),
    (text, "cause winner detail ending"),
)

world_options = _struct(
    "world_options",
    (u32, "struct_size"),
    (i32, "threads"),
    (text, "path toml"),
    (ctypes.POINTER(text), "overrides"),
    (u32, "override_count reserved"),
)
world_info = _struct(
    "world_info",
    (u32, "struct_size tick tick_rate_hz time_limit_ticks"),
    (u64, "seed"),
    (u32, "is_finished is_frozen unit_count team_count type_count field_count"),
    (text, "name winner warnings"),
)
team = _struct("team", (u32, "struct_size"), (i32, "alliance"), (text, "name alliance_name"))
unit_type = _struct(
    "unit_type",
    (u32, "struct_size"),
    (i32, "cost"),
    (text, "name"),
    (f64, "radius_cm half_length_cm speed_cm_s health sight_cm damage range_cm cooldown_s"),
)
units = _struct(
    "units",
    (u32, "struct_size count"),
    (pointer, "uid team type regiment x_subcm y_subcm facing_x facing_y"),
    (pointer, "velocity_x_subcm_per_tick velocity_y_subcm_per_tick health_milli"),
    (pointer, "task goal_x_subcm goal_y_subcm quarry arrived target"),
)
field = _struct("field", (u32, "struct_size count"), (text, "table name"), (pointer, "values"))
event = _struct(
    "event",
    (i32, "kind unit unit_type unit_team source source_type source_team"),
    (i32, "at_x_subcm at_y_subcm from_x_subcm from_y_subcm amount_milli object"),
    (u32, "is_critical"),
    (i32, "weapon"),
    (u32, "tick"),
    (u32 * 2, "reserved"),
)
