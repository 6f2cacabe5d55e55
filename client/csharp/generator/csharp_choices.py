"""What the headers cannot say about the C# form of their declarations."""

import re

# By the prefix of their constants. One that is missing here is named after its prefix.
ENUM_NAMES = {
    "ACTION": "AgentAction",
    "ARRAY": "Arrays",
    "BATCH_FLAG": "BatchFlags",
    "CLIENT": "ClientState",
    "CLIENT_FLAG": "ClientFlags",
    "ERROR": "ErrorCode",
    "EVENT": "WorldEventKind",
    "GAME": "GameEventKind",
    "HUD": "HudEventKind",
    "NAME": "NameKind",
    "NOTICE": "NoticeKind",
    "OBJECTIVE": "ObjectiveState",
    "OBSERVE": "ObserveFlags",
    "ORDER": "OrderKind",
    "ORDER_FLAG": "OrderFlags",
    "SCOPE": "FieldScope",
    "SEAT": "SeatState",
    "SELECT": "SelectionKind",
    "STATUS": "StatusBits",
    "STEP": "StepOptions",
    "SUBSCRIBE": "SubscribeOptions",
    "TARGET": "AbilityTarget",
    "TASK": "UnitTask",
}
BIT_SETS = re.compile(r"Arrays|\w+Flags|\w+Options")
# Indices and masks, which are handier as plain integers.
NUMBER_SETS = {"Feature", "StatusBits"}
# Hand-written types speak for these.
INTERNAL_ENUMS = {"BatchFlags", "ClientFlags", "ObserveFlags", "OrderFlags", "StatusBits"}
DEFINES_IN_ENUMS = {"OrderKind": "PHALANX_NO_ORDER"}

# These would clash with Unity's or a game's own.
STRUCT_NAMES = {
    "phalanx_event": "WorldEvent",
    "phalanx_field": "Column",
    "phalanx_field_info": "FieldDescription",
    "phalanx_game": "GameState",
    "phalanx_result": "MatchResult",
    "phalanx_type_info": "TypeRules",
}
# The caller fills these, so their C# forms are written by hand.
INPUTS = re.compile(
    r"phalanx_(\w+_options|area|order|subscription|unit_orders|batch_(input|start))"
)
# These point into the library's memory. Every other struct with pointers is copied.
VIEWS = re.compile(
    r"phalanx_(transforms|\w+_batch|frame_info|landscape|game|units|field|batch_arrays)"
)

HIDDEN_MEMBERS = re.compile(r"struct_size|reserved\w*")
BOOLEANS = re.compile(r"(is|has|blocks)_\w+|own_world")
BOOLEAN_BYTES = {"hidden", "is_free", "fog_seen", "terminated", "truncated", "alive", "action_mask"}
# Every other uint32_t is far below 2^31, and becomes an int.
UNSIGNED = {"colour", "own_teams", "sequence"}

# The type of one entry, for an array with several numbers in each.
ENTRY_TYPES = {
    "angular_velocity": "Vector3",
    "animation_a": "AnimationWords",
    "animation_b": "AnimationWords",
    "dynamic_parameters": "AgentParameters",
    "health_bar": "HealthBar",
    "identity": "ulong",
    "interpolation": "Interpolation",
    "location": "Vector3",
    "location_double": "DoubleVector3",
    "orientation": "Quaternion",
    "outline_cm": "Vector2",
    "popup_values": "Popup",
    "relative_location": "Vector3",
    "relative_rotation": "Quaternion",
    "relative_scale": "Vector3",
    "scale": "Vector3",
    "velocity": "Vector3",
}

# For an array with no count that is named after it, the members whose product is its length.
# The first pattern that matches STRUCT.MEMBER applies.
LENGTHS = {
    r"\w+_batch\.popup_\w+": "popup_count",
    r"\w+_batch\.burst_\w+": "burst_count",
    r"\w+_batch\.\w+": "slot_count",
    r"(units|field)\.\w+": "count",
    r"frame_info\.overview_\w+": "overview_columns overview_rows",
    r"landscape\.tiles": "map_columns map_rows",
    r"landscape\.height_levels": "height_columns height_rows",
    r"landscape\.fog_seen": "fog_columns fog_rows",
    r"shape_style\.outline_cm": "point_count",
    r"batch_arrays\.agent_team": "agent_count",
    r"batch_arrays\.(seed|tick|terminated|truncated|winner|simulation_s)": "world_count",
    r"batch_arrays\.observation": "world_count agent_count row_count Feature.Count",
    r"batch_arrays\.observed_uid": "world_count agent_count row_count",
    r"batch_arrays\.action_mask": "world_count agent_count action_count",
    r"batch_arrays\.(uid|alive|damage_dealt|health_lost|kills|reward)": "world_count agent_count",
    r"\w+_info\.(price|bounty|income_per_s)": "catalogue.resource_count",
    r"type_info\.armour": "catalogue.damage_type_count",
}
