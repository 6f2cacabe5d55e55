"""The structs of phalanx_learning.h, in the manner of _structs."""

import ctypes

from ._structs import _struct

text, pointer = ctypes.c_char_p, ctypes.c_void_p
i32, u32, f64 = ctypes.c_int32, ctypes.c_uint32, ctypes.c_double

unit_orders = _struct(
    "unit_orders",
    (u32, "struct_size count"),
    (pointer, "uids kinds to_cm targets"),
    (u32, "flags reserved"),
)
observation_options = _struct(
    "observation_options", (u32, "struct_size flags friends enemies"), (f64, "scale_cm")
)
recording_info = _struct(
    "recording_info", (u32, "struct_size last_tick order_count reserved"), (text, "build warning")
)
batch_options = _struct(
    "batch_options",
    (u32, "struct_size flags world_count"),
    (i32, "threads"),
    (u32, "ticks_per_step agent_teams agents_per_team reserved"),
    (ctypes.POINTER(observation_options), "observation"),
)
batch_arrays = _struct(
    "batch_arrays",
    (u32, "struct_size world_count agent_count row_count action_count starting_unit_count"),
    (pointer, "agent_team seed tick terminated truncated winner simulation_s"),
    (pointer, "uid alive observation observed_uid action_mask"),
    (pointer, "damage_dealt health_lost kills reward"),
)
batch_input = _struct(
    "batch_input", (u32, "struct_size flags"), (pointer, "actions kinds to_cm targets")
)
batch_start = _struct(
    "batch_start", (u32, "struct_size count"), (pointer, "worlds seeds positions_cm")
)
