/* The C API of Phalanx, for C99 or later and for C++. docs/c_api.md is its manual.
 *
 * - A function that can fail returns a phalanx_error, and phalanx_last_error() then says why.
 * - A handle is a number and never an address, so a null, closed or foreign one is an error.
 * - Set `struct_size` to the struct's sizeof, also in one that the library fills. In a struct that
 *   you fill, zero is every other member's default, and `reserved` must be zero.
 * - Structs that come in arrays have `reserved` members instead, and never change their size.
 * - No pointer may be null unless its comment says so. Text is UTF-8, and is copied on the way in.
 * - Any thread may call any function. Calls on one handle take turns.
 *
 * libphalanx has every function. libphalanx_thin lacks those of "Worlds" and "Peers". */
#ifndef PHALANX_H
#define PHALANX_H

#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define PHALANX_API __attribute__((visibility("default")))
#elif defined(PHALANX_BUILDING_LIBRARY)
#define PHALANX_API __declspec(dllexport)
#else
#define PHALANX_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(readability-identifier-naming, modernize-use-using) */

/* ---- Errors and versions ----------------------------------------------------------------------
 */

/* Rises when something is added. Nothing is ever changed or removed. */
#define PHALANX_API_VERSION 4

typedef int32_t phalanx_error;
enum {
  PHALANX_OK = 0,
  PHALANX_ERROR_HANDLE = 1,    /* null, closed, or of another kind */
  PHALANX_ERROR_SIZE = 2,      /* a struct_size or a count */
  PHALANX_ERROR_ARGUMENT = 3,  /* a null pointer, or a value out of bounds */
  PHALANX_ERROR_STATE = 4,     /* this handle cannot do that, or not yet */
  PHALANX_ERROR_NOT_FOUND = 5, /* no such name or index */
  PHALANX_ERROR_SCENARIO = 6,
  PHALANX_ERROR_SNAPSHOT = 7,
  PHALANX_ERROR_ORDER = 8,   /* the rules do not allow it */
  PHALANX_ERROR_IO = 9,      /* a file or the network */
  PHALANX_ERROR_DAEMON = 10, /* the daemon refused or dropped this client, or broke the protocol */
  PHALANX_ERROR_MEMORY = 11,
  PHALANX_ERROR_INTERNAL = 12
};

/* Why this thread's latest failed call failed. Valid until its next failure; never null. */
PHALANX_API const char* phalanx_last_error(void);
/* "handle", "size" and so on; "unknown" for any other number. */
PHALANX_API const char* phalanx_error_name(phalanx_error error);
/* The PHALANX_API_VERSION that the library was built with. */
PHALANX_API uint32_t phalanx_api_version(void);
/* The release, such as "1.2.3". */
PHALANX_API const char* phalanx_version(void);

typedef struct phalanx_world phalanx_world;   /* an offline battle, or one frozen tick */
typedef struct phalanx_client phalanx_client; /* a peer or a thin client of a daemon */
typedef struct phalanx_frame phalanx_frame;   /* render batches of one moment */

#define PHALANX_NO_TEAM (-1)

/* Its edges are inside. */
typedef struct phalanx_area {
  double min_x_cm, min_y_cm, max_x_cm, max_y_cm;
} phalanx_area;

/* ---- Orders -----------------------------------------------------------------------------------
 */

/* Each comment names what that kind reads. */
enum {
  PHALANX_ORDER_MOVE = 0,            /* the selection, x_cm, y_cm, facing_deg, frontage_cm, walk */
  PHALANX_ORDER_ATTACK_MOVE = 1,     /* as MOVE */
  PHALANX_ORDER_ATTACK_UNIT = 2,     /* the selection, target */
  PHALANX_ORDER_ATTACK_OBSTACLE = 3, /* the selection, obstacle */
  PHALANX_ORDER_STOP = 4,            /* the selection */
  PHALANX_ORDER_HOLD = 5,            /* the selection */
  PHALANX_ORDER_PATROL = 6,          /* as MOVE */
  PHALANX_ORDER_SET_FORMATION = 7,   /* the selection, formation, spacing_cm, facing_deg,
                                        frontage_cm */
  PHALANX_ORDER_SPAWN = 8,           /* type, count, x_cm, y_cm, facing_deg */
  PHALANX_ORDER_SURRENDER = 9,       /* nothing */
  PHALANX_ORDER_OPEN_OBSTACLE = 10,  /* obstacle */
  PHALANX_ORDER_CLOSE_OBSTACLE = 11, /* obstacle */
  PHALANX_ORDER_PLACE_OBSTACLE = 12, /* obstacle (the one to copy), x_cm, y_cm, facing_deg */
  PHALANX_ORDER_DESTROY_OBSTACLE = 13, /* obstacle */
  PHALANX_ORDER_CUSTOM = 14,           /* name, arguments, and what else its extension reads */
  /* From rules version 2 on. */
  PHALANX_ORDER_ATTACK_REGIMENT = 15, /* the selection, target_regiment, walk */
  PHALANX_ORDER_SET_STANCE = 16,      /* the selection, stance */
  PHALANX_ORDER_CAST = 17,     /* the selection, name (an ability's), and target or x_cm, y_cm */
  PHALANX_ORDER_TRAIN = 18,    /* the selection (buildings), type, count (of squads) */
  PHALANX_ORDER_RESEARCH = 19, /* the selection, name (an upgrade's) */
  PHALANX_ORDER_CANCEL = 20,   /* the selection, count (from the end of each queue) */
  PHALANX_ORDER_SET_RALLY = 21 /* the selection, x_cm, y_cm */
};

enum {
  PHALANX_SELECT_NONE = 0,
  PHALANX_SELECT_REGIMENT = 1,
  PHALANX_SELECT_UIDS = 2,
  PHALANX_SELECT_AREA = 3, /* the team's units whose centres are in it */
  PHALANX_SELECT_ALL = 4
};

enum {
  PHALANX_ORDER_FLAG_QUEUED = 1,   /* after the units' present orders, not in their place */
  PHALANX_ORDER_FLAG_STRAIGHT = 2, /* push at the goal, with no pathfinding */
  PHALANX_ORDER_FLAG_FACING = 4    /* facing_deg is given */
};

enum {
  PHALANX_FORMATION_NONE = 0,
  PHALANX_FORMATION_LINE = 1,
  PHALANX_FORMATION_COLUMN = 2,
  PHALANX_FORMATION_WEDGE = 3,
  PHALANX_FORMATION_BOX = 4
};

/* How readily a unit fights when no order names its target. */
enum {
  PHALANX_STANCE_DEFENSIVE = 0,
  PHALANX_STANCE_AGGRESSIVE = 1,
  PHALANX_STANCE_HOLD_RANKS = 2,
  PHALANX_STANCE_SKIRMISH = 3,
  PHALANX_STANCE_HOLD_FIRE = 4
};

/* What a unit is doing about its orders. */
enum {
  PHALANX_TASK_IDLE = 0,
  PHALANX_TASK_MOVE = 1,
  PHALANX_TASK_ATTACK_MOVE = 2,
  PHALANX_TASK_ATTACK_UNIT = 3,
  PHALANX_TASK_ATTACK_OBSTACLE = 4,
  PHALANX_TASK_HOLD = 5,
  PHALANX_TASK_PATROL = 6
};

typedef struct phalanx_order {
  uint32_t struct_size;
  int32_t kind;   /* PHALANX_ORDER_ */
  int32_t team;   /* who gives it */
  uint32_t flags; /* PHALANX_ORDER_FLAG_ */
  int32_t select; /* PHALANX_SELECT_: which of the next three picks the units */
  int32_t regiment;
  const int32_t* uids;
  phalanx_area area;
  uint32_t uid_count;
  int32_t target;    /* a UID */
  double x_cm, y_cm; /* the goal of the units' centre */
  double facing_deg; /* from +x toward +y */
  double spacing_cm; /* 0: a quarter more than the body's width */
  int32_t formation; /* PHALANX_FORMATION_ */
  int32_t obstacle;
  int32_t type;
  int32_t count; /* 0: one */
  const char* name;
  const int32_t* arguments;
  uint32_t argument_count;
  uint32_t wanted_tick; /* for a client; 0, or a tick that is sealed already: the next one */
  /* Since API version 2. Anything but zero needs rules version 2. */
  double frontage_cm; /* above 0: the regiments form one line of this width */
  int32_t walk;       /* not 0: at half speed */
  int32_t target_regiment;
  int32_t stance; /* PHALANX_STANCE_ */
  uint32_t reserved;
} phalanx_order;

/* ---- Frames -----------------------------------------------------------------------------------
 */

/* The arrays that a renderer asks for. docs/frames.md explains each. */
enum {
  PHALANX_ARRAY_IDENTITY = 1 << 0, /* an agent's token, an effect's identity */
  PHALANX_ARRAY_HIDDEN = 1 << 1,
  PHALANX_ARRAY_LOCATION = 1 << 2,
  PHALANX_ARRAY_ORIENTATION = 1 << 3,
  PHALANX_ARRAY_SCALE = 1 << 4,
  PHALANX_ARRAY_VELOCITY = 1 << 5,
  PHALANX_ARRAY_ANGULAR_VELOCITY = 1 << 6,
  PHALANX_ARRAY_INTERPOLATION = 1 << 7,
  PHALANX_ARRAY_HEALTH_BAR = 1 << 8,
  PHALANX_ARRAY_LOD = 1 << 9,
  PHALANX_ARRAY_STYLE = 1 << 10,
  PHALANX_ARRAY_DYNAMIC_PARAMETERS = 1 << 11,
  PHALANX_ARRAY_ANIMATION_A = 1 << 12,
  PHALANX_ARRAY_ANIMATION_B = 1 << 13,
  PHALANX_ARRAY_RELATIVE_LOCATION = 1 << 14,
  PHALANX_ARRAY_RELATIVE_ROTATION = 1 << 15,
  PHALANX_ARRAY_RELATIVE_SCALE = 1 << 16,
  PHALANX_ARRAY_POPUPS = 1 << 17,
  PHALANX_ARRAY_ATTACHED_EFFECTS = 1 << 18,
  PHALANX_ARRAY_BURSTS = 1 << 19,
  PHALANX_ARRAY_DOUBLE_LOCATION = 1 << 20,
  PHALANX_ARRAY_HUD = 1 << 21
};

enum {
  PHALANX_SUBSCRIBE_VIEW = 1,          /* `view` is given; otherwise everything is in view */
  PHALANX_SUBSCRIBE_CAMERA = 2,        /* `camera_cm` is given; otherwise every LOD is 0 */
  PHALANX_SUBSCRIBE_PLAIN = 4,         /* a thin client's frames come unrounded, and far larger */
  PHALANX_SUBSCRIBE_OVERVIEW_ONLY = 8, /* as if max_units allowed none */
  PHALANX_SUBSCRIBE_FOG = 16, /* under fog of war, the landscape says which ground is in sight */
  /* Of these three, only a client's first subscription counts. */
  PHALANX_SUBSCRIBE_NO_MAP = 32, /* do without the map; a thin client's rounded frames stay flat */
  PHALANX_SUBSCRIBE_OUTLINES = 64, /* a polygon or a line comes whole, and not as several boxes */
  PHALANX_SUBSCRIBE_NO_GAME = 128, /* no catalogue or game, and no agent's weapon or statuses */
  PHALANX_SUBSCRIBE_WHOLE_LAST_FRAME = 256 /* a thin client's last frame ignores `view` */
};

typedef struct phalanx_subscription {
  uint32_t struct_size;
  uint32_t flags;  /* PHALANX_SUBSCRIBE_ */
  uint32_t arrays; /* 0: all but angular velocity, LOD, double location and the relative ones */
  float rate_hz;   /* a thin client's frames a second; 0: 20 */
  phalanx_area view;
  float camera_cm[3];
  uint32_t overview_cells; /* 8 to 512 a side; 0: no overview */
  uint32_t max_units;      /* with more in view, only the overview comes; 0: no limit */
  uint32_t reserved;
} phalanx_subscription;

/* Floats for each slot, as the comments say. An array that was not asked for is null. */
typedef struct phalanx_transforms {
  const float* location;          /* x, y, z in cm; z is up */
  const double* location_double;  /* the same, in its place */
  const float* orientation;       /* x, y, z, w */
  const float* scale;             /* 3 */
  const float* velocity;          /* 3, in cm/s */
  const float* angular_velocity;  /* 3: the axis times rad/s */
  const float* interpolation;     /* speed, prediction time, snap distance, enabled */
  const float* relative_location; /* 3 */
  const float* relative_rotation; /* 4 */
  const float* relative_scale;    /* 3 */
} phalanx_transforms;

/* The parts of an agent's status, which is the last of its dynamic parameters. */
enum {
  PHALANX_STATUS_POSE_MASK = 7, /* idle, moving, winding up, recovering, dead */
  PHALANX_STATUS_BURNING = 8,
  PHALANX_STATUS_SLOWED = 16,
  PHALANX_STATUS_WEAPON_SHIFT = 5, /* 3 bits: indexes its type's weapons */
  PHALANX_STATUS_TEAM_SHIFT = 8,   /* 8 bits */
  PHALANX_STATUS_SET_SHIFT = 16    /* 16 bits: indexes phalanx_game.status_sets */
};

/* Units and corpses. Each keeps its slot for as long as it is seen. */
typedef struct phalanx_agent_batch {
  uint32_t struct_size;
  uint32_t index; /* the batch's lasting name, below 1,024 */
  uint32_t slot_count;
  uint32_t popup_count;
  phalanx_transforms transforms;
  const int32_t* token; /* the UID is token & 0x7fffffff; snap when a token changes */
  const uint8_t* hidden;
  const float* health_bar; /* opacity, current ratio, target ratio */
  const uint8_t* lod;
  const uint16_t* style;
  const uint32_t* dynamic_parameters; /* hit flash, team colour, death fade, status */
  const uint32_t* animation_a;        /* 4 */
  const uint32_t* animation_b;        /* 4 */
  phalanx_transforms popup_transforms;
  const float* popup_values; /* value, style, scale, height in cm */
} phalanx_agent_batch;

/* Projectiles and other effects that follow something, and bursts, which happen once. */
typedef struct phalanx_effect_batch {
  uint32_t struct_size;
  uint32_t index;
  uint32_t slot_count;
  uint32_t burst_count;
  uint32_t own_world; /* 0: the transforms are the parent's, with the relative ones beside them */
  uint32_t reserved;
  phalanx_transforms transforms;
  const uint32_t* identity; /* epoch, counter */
  const uint8_t* hidden;
  const uint8_t* is_free;
  const uint16_t* style;
  phalanx_transforms burst_transforms;
  const uint16_t* burst_style;
} phalanx_effect_batch;

/* A box turned about z, or a circle whose radius is half_x_cm. */
typedef struct phalanx_footprint {
  float x_cm, y_cm, half_x_cm, half_y_cm, angle_rad;
  uint32_t is_circle;
} phalanx_footprint;

typedef struct phalanx_obstacle {
  int32_t id;
  phalanx_footprint footprint;
  float height_cm;
  float health_ratio;
  int32_t owner; /* a team, or PHALANX_NO_TEAM */
  uint32_t is_open;
  uint32_t is_destructible;
  uint32_t style;  /* indexes phalanx_landscape.obstacle_styles */
  float ground_cm; /* the height of the ground under its centre */
  uint32_t reserved[2];
} phalanx_obstacle;

typedef struct phalanx_hud_team {
  int32_t team;
  uint32_t alive;
  int32_t budget_left;
  uint32_t has_surrendered;
  uint32_t reserved[4];
} phalanx_hud_team;

typedef struct phalanx_hud_regiment {
  int32_t id, team, type, first_uid, last_uid;
  uint32_t alive;
  float health_ratio, x_cm, y_cm;
  int32_t formation; /* PHALANX_FORMATION_ */
  uint32_t reserved[4];
} phalanx_hud_regiment;

typedef struct phalanx_hud_order {
  int32_t regiment;
  int32_t task; /* PHALANX_TASK_ */
  float x_cm, y_cm;
  int32_t target;
  uint32_t reserved[3];
} phalanx_hud_order;

enum {
  PHALANX_HUD_REINFORCED = 0,
  PHALANX_HUD_UNDER_ATTACK = 1,
  PHALANX_HUD_LOSSES = 2,
  PHALANX_HUD_REGIMENT_DESTROYED = 3,
  PHALANX_HUD_OBSTACLE_LOST = 4
};

typedef struct phalanx_hud_event {
  int32_t kind; /* PHALANX_HUD_ */
  uint32_t tick;
  int32_t team;
  int32_t subject; /* a regiment or an obstacle */
  uint32_t count;
  float x_cm, y_cm;
  uint32_t reserved[3];
} phalanx_hud_event;

typedef struct phalanx_frame_info {
  uint32_t struct_size;
  uint32_t sequence; /* play popups, bursts and HUD events once for each value */
  uint32_t tick;
  float time_since_tick_s;
  uint64_t state_hash, grid_hash; /* from a daemon, to a viewer without fog; otherwise 0 */
  uint32_t arrays;                /* PHALANX_ARRAY_ */
  uint32_t is_overview_only;
  uint32_t dropped_popups, dropped_bursts;
  uint32_t agent_batch_count, effect_batch_count;

  const phalanx_obstacle* obstacles;
  const phalanx_hud_team* hud_teams;
  const phalanx_hud_regiment* hud_regiments;
  const phalanx_hud_order* hud_orders;
  const phalanx_hud_event* hud_events;
  uint32_t obstacle_count, hud_team_count, hud_regiment_count, hud_order_count, hud_event_count;

  uint32_t overview_columns, overview_rows;
  uint32_t reserved;
  double overview_origin_x_cm, overview_origin_y_cm, overview_cell_cm;
  const uint8_t* overview_count; /* row by row: the units in each cell, up to 255 */
  const uint8_t* overview_team;  /* and the team that has most of them */
} phalanx_frame_info;

/* Colours are 0xAABBGGRR. */
typedef struct phalanx_team_style {
  const char* name;
  int32_t alliance;
  uint32_t colour;
  uint32_t reserved[4];
} phalanx_team_style;

typedef struct phalanx_agent_style {
  const char* name; /* the unit type's */
  const char* mesh;
  float radius_cm, half_length_cm, height_cm;
  uint32_t corpse_ticks;
  uint32_t reserved[8];
} phalanx_agent_style;

typedef struct phalanx_effect_style {
  const char* name;
  uint32_t colour;
  float duration_s;
  const char* weapon; /* the name of the weapon or the ability that it shows; "" for none */
  uint32_t reserved[2];
} phalanx_effect_style;

typedef struct phalanx_popup_style {
  const char* name;
  uint32_t colour;
  float scale;
  uint32_t reserved[4];
} phalanx_popup_style;

typedef struct phalanx_terrain_patch {
  const char* name;
  phalanx_footprint footprint;
  float cost; /* divides speed */
  uint32_t reserved[3];
} phalanx_terrain_patch;

/* What is the same in every frame of a match. */
typedef struct phalanx_setup {
  uint32_t struct_size;
  uint32_t tick_rate_hz;
  const char* name;
  phalanx_area field;
  int32_t team; /* whose view this is, or PHALANX_NO_TEAM */
  uint32_t has_fog;
  float delay_s; /* of a spectator's frames */
  uint32_t grid_cell_cm;
  const phalanx_team_style* teams;
  const phalanx_agent_style* agent_styles; /* in the order of the scenario's types */
  const phalanx_effect_style* effect_styles;
  const phalanx_popup_style* popup_styles;
  const phalanx_terrain_patch* terrain;
  const char* const* regiment_names; /* regiment 1 is first; "" if it has none */
  uint32_t team_count, agent_style_count, effect_style_count, popup_style_count, terrain_count,
      regiment_name_count;
} phalanx_setup;

/* How an obstacle or a terrain patch looks. */
typedef struct phalanx_shape_style {
  const char* name;  /* from the scenario; "" if it has none */
  const char* style; /* such as "wall", "gate" or "water" */
  /* With PHALANX_SUBSCRIBE_OUTLINES, x and y of a polygon's corners or a line's bends, from the
   * footprint's centre and before its turn. The footprint is then only a box round them. */
  const float* outline_cm;
  uint32_t point_count;
  float line_width_cm; /* 0 for a polygon */
  uint32_t colour;
  uint32_t reserved[5];
} phalanx_shape_style;

/* A kind of ground, such as road or woods. */
typedef struct phalanx_ground {
  const char* name;
  const char* style;
  uint32_t colour;
  float height_cm; /* of what stands on it, such as rock */
  uint32_t blocks_walkers;
  uint32_t reserved[5];
} phalanx_ground;

/* The map, the shapes' styles and the fog. Each grid's rows run along x, from the lowest y, and its
 * origin is its corner with the lowest x and y. A grid that is absent has no rows. */
typedef struct phalanx_landscape {
  uint32_t struct_size;
  uint32_t obstacle_style_count, terrain_style_count, ground_count; /* 0 from an older daemon */
  const phalanx_shape_style* obstacle_styles;
  const phalanx_shape_style* terrain_styles; /* one for each of phalanx_setup.terrain */
  const phalanx_ground* grounds;

  uint32_t map_columns, map_rows;
  double map_origin_x_cm, map_origin_y_cm, tile_cm;
  const uint8_t* tiles; /* each indexes `grounds` */
  uint32_t height_columns, height_rows;
  double lowest_cm, highest_cm;  /* of the levels 0 and 65,535 */
  const uint16_t* height_levels; /* stretched over the tiles, each at the centre of its pixel */

  uint32_t fog_columns, fog_rows;
  double fog_origin_x_cm, fog_origin_y_cm, fog_cell_cm;
  const uint8_t* fog_seen; /* 1 for a cell in sight; nothing outside the grid is */
} phalanx_landscape;

/* All that these point to stays as it is until the frame is closed, whatever becomes of the world
 * or client that it came from. `number` counts from 0 up to the info's count of such batches. */
PHALANX_API phalanx_error phalanx_frame_get_info(phalanx_frame* frame, phalanx_frame_info* info);
PHALANX_API phalanx_error phalanx_frame_get_setup(phalanx_frame* frame, phalanx_setup* setup);
PHALANX_API phalanx_error phalanx_frame_get_landscape(phalanx_frame* frame,
                                                      phalanx_landscape* landscape);
/* The ground's height at `count` places, given as x and y. Without a map, 0. */
PHALANX_API phalanx_error phalanx_frame_get_heights(phalanx_frame* frame, const double* places_cm,
                                                    uint32_t count, double* heights_cm);
PHALANX_API phalanx_error phalanx_frame_get_agents(phalanx_frame* frame, uint32_t number,
                                                   phalanx_agent_batch* batch);
PHALANX_API phalanx_error phalanx_frame_get_effects(phalanx_frame* frame, uint32_t number,
                                                    phalanx_effect_batch* batch);
PHALANX_API phalanx_error phalanx_frame_close(phalanx_frame* frame);

/* ---- The catalogue ----------------------------------------------------------------------------
 */

/* The rules that a player's interface needs. Types, resources, statuses, abilities and upgrades are
 * numbered by their places in its lists. A price, a bounty or an income has resource_count numbers.
 */

enum { PHALANX_AFFECTS_ENEMIES = 0, PHALANX_AFFECTS_FRIENDS = 1, PHALANX_AFFECTS_ALL = 2 };

/* A weapon, or what an ability does. */
typedef struct phalanx_weapon_info {
  const char* name;        /* may be "" */
  const int32_t* statuses; /* that it gives to those it hits */
  uint32_t status_count;
  float damage, heal;
  int32_t damage_type;          /* indexes phalanx_catalogue.damage_types */
  float range_cm, min_range_cm; /* from surface to surface */
  float arc_rad;                /* its whole width, centred on the facing */
  float area_radius_cm;         /* of a blast, or half a beam's width; 0 if it strikes one unit */
  float cooldown_s;
  uint32_t ammunition; /* of one unit; 0: it needs none */
  uint32_t is_missile;
  int32_t affects; /* PHALANX_AFFECTS_ */
  uint32_t reserved[8];
} phalanx_weapon_info;

typedef struct phalanx_aura_info {
  int32_t status;
  float radius_cm;
  int32_t affects; /* PHALANX_AFFECTS_ */
  uint32_t reserved[3];
} phalanx_aura_info;

/* Its body, a circle or a capsule, is the footprint of a building. */
typedef struct phalanx_type_info {
  const char* name;
  uint32_t is_building;
  float radius_cm, half_length_cm, health, speed_cm_s, sight_cm;
  float shield;        /* the share stopped of a blow from the front */
  float morale;        /* of a fresh regiment; 0: it has none */
  int32_t cost;        /* against the team's spawn budget */
  float build_s;       /* of a squad in a queue, or of a building where it is placed */
  const float* armour; /* the share stopped, for each damage type */
  const double* price; /* of one unit */
  const double* bounty;
  const double* income_per_s;
  const phalanx_weapon_info* weapons;
  const phalanx_aura_info* auras;
  const int32_t* abilities;
  const int32_t* trains;     /* types */
  const int32_t* researches; /* upgrades */
  uint32_t weapon_count, aura_count, ability_count, train_count, research_count;
  uint32_t squad_size; /* the units that one place in a queue makes, and is paid for */
  uint32_t reserved[12];
} phalanx_type_info;

typedef struct phalanx_resource_info {
  const char* name;
  double max;
  uint32_t reserved[4];
} phalanx_resource_info;

/* Each stack applies the factors and the sums once more. */
typedef struct phalanx_status_info {
  const char* name;
  const double* income_per_s;
  float duration_s; /* 0: for good */
  uint32_t max_stacks;
  float speed_factor, damage_factor, attack_rate_factor, range_factor, damage_taken_factor;
  float health_per_s, morale;
  uint32_t reserved[7];
} phalanx_status_info;

enum { PHALANX_TARGET_CASTER = 0, PHALANX_TARGET_UNIT = 1, PHALANX_TARGET_PLACE = 2 };

typedef struct phalanx_ability_info {
  const char* name;
  const double* price;
  phalanx_weapon_info effect; /* with the ability's range and cooldown */
  int32_t target;             /* PHALANX_TARGET_ */
  uint32_t is_automatic;
  uint32_t is_cast_together; /* every selected unit casts at a unit or a place, and not just one */
  int32_t summon;            /* a type, or -1 */
  uint32_t summon_count;
  uint32_t reserved[7];
} phalanx_ability_info;

typedef struct phalanx_upgrade_info {
  const char* name;
  const double* price;
  int32_t status; /* that it gives for good */
  uint32_t max_level;
  float build_s;
  uint32_t reserved[5];
} phalanx_upgrade_info;

/* An obstacle that some team may place a copy of. */
typedef struct phalanx_placeable_info {
  const char* name;
  const double* price;
  int32_t obstacle;            /* its id; its style is obstacle_styles[obstacle - 1] */
  phalanx_footprint footprint; /* at 0, 0, and turned as a copy is if the order has no facing */
  float height_cm;
  float health; /* 0: weapons cannot harm it */
  int32_t cost;
  float build_s;
  uint32_t reserved[5];
} phalanx_placeable_info;

/* What a team may spawn and place, and where. The HUD has the budget that is left. */
typedef struct phalanx_allowance {
  const int32_t* types;
  const int32_t* obstacles;
  phalanx_area area;
  uint32_t type_count, obstacle_count;
  int32_t budget;
  uint32_t reserved[5];
} phalanx_allowance;

typedef struct phalanx_named_area {
  const char* name;
  phalanx_area area;
  uint32_t reserved[4];
} phalanx_named_area;

enum {
  PHALANX_SCOPE_UNIT = 0,
  PHALANX_SCOPE_REGIMENT = 1,
  PHALANX_SCOPE_TEAM = 2,
  PHALANX_SCOPE_MATCH = 3
};

/* A script's or an extension's field that players may see. */
typedef struct phalanx_field_info {
  const char* name;
  int32_t scope;      /* PHALANX_SCOPE_ */
  uint32_t is_public; /* otherwise only its own alliance sees a row */
  uint32_t reserved[4];
} phalanx_field_info;

typedef struct phalanx_catalogue {
  uint32_t struct_size;
  uint32_t rules_version; /* 0 if there is no catalogue: from an older daemon, or unsubscribed */
  const char* const* alliances;
  const char* const* damage_types;
  const phalanx_type_info* types;
  const phalanx_resource_info* resources;
  const phalanx_status_info* statuses;
  const phalanx_ability_info* abilities;
  const phalanx_upgrade_info* upgrades;
  const phalanx_placeable_info* placeables;
  const phalanx_allowance* allowances; /* by team */
  const phalanx_named_area* areas;
  const char* const* custom_orders;
  const phalanx_field_info* fields;
  uint32_t alliance_count, damage_type_count, type_count, resource_count, status_count,
      ability_count, upgrade_count, placeable_count, allowance_count, area_count,
      custom_order_count, field_count;
  uint32_t time_limit_ticks;
  uint32_t reserved;
} phalanx_catalogue;

/* It is the same in every frame of a match, and what it points to lasts as long as this one. */
PHALANX_API phalanx_error phalanx_frame_get_catalogue(phalanx_frame* frame,
                                                      phalanx_catalogue* catalogue);

/* ---- The state of play ------------------------------------------------------------------------
 */

/* All of this is of the viewer's alliance, or of everyone for a spectator. It needs
 * PHALANX_ARRAY_HUD. */

typedef struct phalanx_stock {
  int32_t team, resource;
  double amount;
  double income_per_s; /* of the last whole second */
  uint32_t reserved[2];
} phalanx_stock;

typedef struct phalanx_upgrade_level {
  int32_t team, upgrade;
  uint32_t level;
  uint32_t reserved;
} phalanx_upgrade_level;

typedef struct phalanx_queue_entry {
  int32_t building; /* a UID */
  int32_t team;
  int32_t type, upgrade;            /* what it makes; the other is -1 */
  uint32_t start_tick, finish_tick; /* 0 until its turn comes */
  uint32_t reserved[2];
} phalanx_queue_entry;

typedef struct phalanx_rally_point {
  int32_t building;
  float x_cm, y_cm;
  uint32_t reserved;
} phalanx_rally_point;

/* Something that is going up. An enemy's is listed while it is shown. */
typedef struct phalanx_construction {
  int32_t id; /* a building's UID, or an obstacle */
  uint32_t is_obstacle;
  uint32_t start_tick, finish_tick;
  uint32_t reserved[2];
} phalanx_construction;

typedef struct phalanx_regiment_state {
  uint64_t statuses; /* a bit for each status that any of its units has */
  int32_t id;
  uint32_t moving; /* its units that have yet to reach the goal of a move, attack-move or patrol */
  uint32_t fighting; /* and those that have a target */
  float morale;      /* it routs at 0; also 0 for a type without morale */
  int32_t stance;    /* PHALANX_STANCE_: its first unit's */
  uint32_t is_routing;
  uint32_t reserved[4];
} phalanx_regiment_state;

typedef struct phalanx_cooldown {
  int32_t regiment, ability;
  uint32_t ready_units; /* that may cast it now */
  uint32_t ready_tick;  /* if none may, the first tick on which one will */
  uint32_t reserved[2];
} phalanx_cooldown;

typedef struct phalanx_ammunition {
  int32_t regiment, weapon;
  uint32_t shots; /* of all its units */
  uint32_t reserved;
} phalanx_ammunition;

/* An enemy regiment with units in sight. The UIDs, the count and the centre are of those alone. */
typedef struct phalanx_sighted_regiment {
  int32_t id, team, type, first_uid, last_uid;
  uint32_t seen;
  float x_cm, y_cm;
  uint32_t is_routing;
  uint32_t reserved[3];
} phalanx_sighted_regiment;

enum { PHALANX_OBJECTIVE_OPEN = 0, PHALANX_OBJECTIVE_DONE = 1, PHALANX_OBJECTIVE_FAILED = 2 };

typedef struct phalanx_objective {
  const char* name; /* with the team, what it is known by */
  const char* text;
  int32_t team;            /* PHALANX_NO_TEAM: everyone's */
  int32_t state;           /* PHALANX_OBJECTIVE_ */
  int32_t progress, total; /* a total of 0: it has no count */
  uint32_t reserved[4];
} phalanx_objective;

/* A value of 0 is left out, and so is that of a unit outside the view. */
typedef struct phalanx_field_value {
  int32_t field; /* indexes phalanx_catalogue.fields */
  int32_t key;   /* a UID, a regiment, a team, or 0 for the match */
  double value;
  uint32_t reserved[2];
} phalanx_field_value;

/* Each comment says what `subject` is. */
enum {
  PHALANX_GAME_ROUTED = 0,         /* a regiment */
  PHALANX_GAME_RALLIED = 1,        /* a regiment */
  PHALANX_GAME_BUILT = 2,          /* a UID */
  PHALANX_GAME_OBSTACLE_BUILT = 3, /* an obstacle */
  PHALANX_GAME_RESEARCHED = 4      /* an upgrade */
};

typedef struct phalanx_game_event {
  int32_t kind; /* PHALANX_GAME_; skip one that you do not know */
  uint32_t tick;
  int32_t team, subject;
  float x_cm, y_cm;
  uint32_t reserved[2];
} phalanx_game_event;

typedef struct phalanx_game {
  uint32_t struct_size;
  uint32_t
      tick; /* a thin client's is renewed five times a second, so it may be behind the frame's */
  const phalanx_stock* stocks;           /* by team, and then by resource */
  const phalanx_upgrade_level* upgrades; /* those above level 0 */
  const phalanx_queue_entry* queues;     /* each building's are in the order of their turns */
  const phalanx_rally_point* rally_points;
  const phalanx_construction* construction;
  const phalanx_regiment_state* regiments; /* by id */
  const phalanx_cooldown* cooldowns;       /* for each regiment and each of its abilities */
  const phalanx_ammunition* ammunition;    /* and each of its weapons that needs any */
  const phalanx_sighted_regiment* sighted;
  const phalanx_objective* objectives;
  const phalanx_field_value* fields; /* by field, and then by key */
  /* These two are news: take them once for each phalanx_frame_info.sequence. */
  const int32_t* fallen; /* the UIDs of those who have died */
  const phalanx_game_event* events;
  /* What this frame's agents index by their status: a bit for each status. Entry 0 is 0. */
  const uint64_t* status_sets;
  uint32_t stock_count, upgrade_count, queue_count, rally_point_count, construction_count,
      regiment_count, cooldown_count, ammunition_count, sighted_count, objective_count, field_count,
      fallen_count, event_count, status_set_count;
} phalanx_game;

PHALANX_API phalanx_error phalanx_frame_get_game(phalanx_frame* frame, phalanx_game* game);

/* ---- Clients ----------------------------------------------------------------------------------
 */

enum {
  PHALANX_CLIENT_FLAG_UNREADY = 1,    /* play waits for phalanx_client_set_ready */
  PHALANX_CLIENT_FLAG_UNBUFFERED = 2, /* no jitter buffer: show everything as soon as it comes */
  /* After a lost connection, take the seats back and send the orders that never arrived. */
  PHALANX_CLIENT_FLAG_RECONNECT = 4
};

#define PHALANX_ALL_CPUS (-1)

typedef struct phalanx_client_options {
  uint32_t struct_size;
  uint32_t flags;      /* PHALANX_CLIENT_FLAG_ */
  const char* address; /* HOST:PORT or tls://HOST:PORT; the only member that is required */
  const char* name;    /* what the daemon's logs and other players call this client */
  const char* token;
  const char* const* seats; /* none: a spectator, or the seats that the token names */
  uint32_t seat_count;
  int32_t threads; /* that a peer simulates on: up to 256, or PHALANX_ALL_CPUS; 0: one */
  const phalanx_subscription* subscription; /* null: the defaults */
  /* Since API version 4. The authorities that a tls:// daemon's certificate may come from, as a PEM
   * file or as its text, but not both. With neither, the system's are trusted. */
  const char* ca_file;
  const char* ca_pem;
  uint32_t reconnect_timeout_ms; /* how long each reconnection may take, up to a day; 0: a minute */
  uint32_t reserved;
} phalanx_client_options;

enum {
  PHALANX_CLIENT_CONNECTING = 0,
  PHALANX_CLIENT_LOADING = 1, /* admitted, with no tick or frame to show yet */
  PHALANX_CLIENT_WAITING = 2, /* for the players */
  PHALANX_CLIENT_PLAYING = 3,
  PHALANX_CLIENT_PAUSED = 4,
  PHALANX_CLIENT_ENDED = 5,       /* the connection is over, and all has been shown */
  PHALANX_CLIENT_RECONNECTING = 6 /* the last tick or frame stays, and orders wait */
};

typedef struct phalanx_client_status {
  uint32_t struct_size;
  int32_t state;         /* PHALANX_CLIENT_ */
  uint32_t has_advanced; /* this poll brought a new tick or frame */
  uint32_t tick;         /* of the present one */
  uint32_t daemon_tick;  /* as last heard */
  uint32_t tick_rate_hz;
  float fraction;      /* draw this far, 0 to 1, from the one before to the present one */
  float buffer_ms;     /* the delay that the jitter buffer adds */
  float round_trip_ms; /* below 0 until it has been measured */
  uint32_t is_lockstep;
  uint32_t team_count;
  uint32_t own_teams;     /* bit T is set if this client commands team T */
  int32_t paused_by;      /* a team, or PHALANX_NO_TEAM */
  uint32_t phase_left_ms; /* until the wait or the pause ends by itself; 0 if it does not */
  uint32_t speed_percent; /* below 100 while an overloaded daemon slows the match */
  uint32_t dropped_notices;
  const char* end_reason; /* "match_over", "seat_taken" and so on; "" until ENDED */
} phalanx_client_status;

enum {
  PHALANX_NOTICE_NONE = 0,
  PHALANX_NOTICE_ORDER_SEALED = 1,  /* team, sequence, tick */
  PHALANX_NOTICE_ORDER_REFUSED = 2, /* team, sequence, reason, detail */
  PHALANX_NOTICE_PAUSE_GRANTED = 3, /* answers a request to pause or to resume */
  PHALANX_NOTICE_PAUSE_REFUSED = 4, /* reason */
  PHALANX_NOTICE_DESYNC = 5,        /* a peer's: tick, detail */
  PHALANX_NOTICE_RESYNCED = 6,      /* a peer's: tick */
  PHALANX_NOTICE_SEAT_VACATED = 7,  /* a peer's: team, tick */
  PHALANX_NOTICE_MESSAGE = 8, /* a script's: team (or none for everyone), tick, detail, the place */
  /* An order came to nothing at its tick or later: team, tick, detail, order_kind, the sequence. */
  PHALANX_NOTICE_ORDER_FAILED = 9,
  /* Only with PHALANX_CLIENT_FLAG_RECONNECT. */
  PHALANX_NOTICE_DISCONNECTED = 10, /* detail */
  PHALANX_NOTICE_RECONNECTED = 11,  /* tick; the reason is "restarted" if the daemon is, or "" */
  PHALANX_NOTICE_ORDER_LOST = 12    /* it will get no result: team, sequence, reason, detail */
};

typedef struct phalanx_notice {
  uint32_t struct_size;
  int32_t kind; /* PHALANX_NOTICE_; skip one that you do not know */
  int32_t team;
  uint32_t sequence;
  uint32_t tick;
  uint32_t reserved;
  const char* reason; /* a lasting name, such as "not_allowed" */
  const char* detail; /* for a person */
  /* Since API version 3. */
  int32_t order_kind;    /* PHALANX_ORDER_ */
  uint32_t has_sequence; /* a failure has none offline, or if it comes after its order's own tick */
  uint32_t has_place;
  float x_cm, y_cm;
  uint32_t reserved_since_3;
} phalanx_notice;

enum {
  PHALANX_SEAT_EMPTY = 0,
  PHALANX_SEAT_LOADING = 1,
  PHALANX_SEAT_UNREADY = 2,
  PHALANX_SEAT_READY = 3,
  PHALANX_SEAT_AWAY = 4, /* its player is gone, and the grace period runs */
  PHALANX_SEAT_HOLDING = 5,
  PHALANX_SEAT_BOT = 6,
  PHALANX_SEAT_FORFEITED = 7
};

enum {
  PHALANX_OUTCOME_UNDECIDED = 0,
  PHALANX_OUTCOME_WON = 1,
  PHALANX_OUTCOME_LOST = 2,
  PHALANX_OUTCOME_DREW = 3,
  PHALANX_OUTCOME_SURRENDERED = 4,
  PHALANX_OUTCOME_FORFEITED = 5,
  PHALANX_OUTCOME_ABANDONED = 6
};

typedef struct phalanx_seat {
  uint32_t struct_size;
  int32_t state; /* PHALANX_SEAT_ */
  const char* name;
  const char* alliance_name;
  const char* player;
  uint32_t is_required;
  uint32_t pauses_left;
  uint32_t grace_left_ms;
  int32_t outcome;                                   /* PHALANX_OUTCOME_ */
  uint32_t units_alive, orders, pauses, disconnects; /* 0 until there is a result */
} phalanx_seat;

typedef struct phalanx_result {
  uint32_t struct_size;
  uint32_t tick;
  uint64_t state_hash, grid_hash;
  const char* cause;  /* "decided", "tick_limit", "stopped" and so on */
  const char* winner; /* an alliance; "" for none */
  const char* detail; /* for a person, such as a script's reason or its failure */
  /* Since API version 3: "annihilation", "held_area", "time_limit", "extension" (or a script),
   * "failure" (of one of those), or "" if no rule ended the battle. */
  const char* ending;
} phalanx_result;

/* Returns at once. Whether the daemon can be reached shows in the polls. */
PHALANX_API phalanx_error phalanx_thin_connect(const phalanx_client_options* options,
                                               phalanx_client** client);

/* Takes in the news, and moves on by at most one tick or frame: call it until has_advanced is 0.
 * It never waits. Once the connection has failed it returns PHALANX_ERROR_IO or _DAEMON, and still
 * fills `status`. Text that a client hands out is valid until its next poll or its close. */
PHALANX_API phalanx_error phalanx_client_poll(phalanx_client* client,
                                              phalanx_client_status* status);
/* Takes the oldest notice. Its text is valid until the next such call. */
PHALANX_API phalanx_error phalanx_client_next_notice(phalanx_client* client,
                                                     phalanx_notice* notice);
/* A notice with this team and sequence number will tell what became of the order. */
PHALANX_API phalanx_error phalanx_client_order(phalanx_client* client, const phalanx_order* order,
                                               uint32_t* sequence);
PHALANX_API phalanx_error phalanx_client_set_ready(phalanx_client* client, int32_t is_ready);
PHALANX_API phalanx_error phalanx_client_set_paused(phalanx_client* client, int32_t is_paused);
PHALANX_API phalanx_error phalanx_client_subscribe(phalanx_client* client,
                                                   const phalanx_subscription* subscription);
/* The present frame, for you to close. No array is copied if you do so before the next poll. */
PHALANX_API phalanx_error phalanx_client_open_frame(phalanx_client* client, phalanx_frame** frame);
PHALANX_API phalanx_error phalanx_client_get_seat(phalanx_client* client, int32_t team,
                                                  phalanx_seat* seat);
/* PHALANX_ERROR_STATE until the match has ended. */
PHALANX_API phalanx_error phalanx_client_get_result(phalanx_client* client, phalanx_result* result);
/* Returns at once, and leaves the farewell to a thread of the library's. */
PHALANX_API phalanx_error phalanx_client_close(phalanx_client* client);

/* The one call that waits: for closed clients' threads to end. Call it before you unload the
 * library or exit. PHALANX_ERROR_STATE if some still run when the time is up. */
PHALANX_API phalanx_error phalanx_wait_for_threads(uint32_t timeout_ms);

/* ---- Peers ------------------------------------------------------------------------------------
 */

/* As phalanx_thin_connect, for a client that simulates the match on a thread of its own. */
PHALANX_API phalanx_error phalanx_peer_connect(const phalanx_client_options* options,
                                               phalanx_client** client);
/* The peer's present tick as a frozen world, for you to close. Nothing is copied. */
PHALANX_API phalanx_error phalanx_peer_open_world(phalanx_client* client, phalanx_world** world);

/* ---- Worlds -----------------------------------------------------------------------------------
 */

/* A world's arrays and events hold the simulation's own integers. */
#define PHALANX_SUBCM_PER_CM 256
#define PHALANX_DIRECTION_LENGTH 16384

typedef struct phalanx_world_options {
  uint32_t struct_size;
  int32_t threads;              /* up to 256, or PHALANX_ALL_CPUS; 0: the calling thread alone */
  const char* path;             /* of a scenario file; or else */
  const char* toml;             /* a scenario's text; with neither, the embedded battle of 10,000 */
  const char* const* overrides; /* each KEY=VALUE, as for `phalanx run --set` */
  uint32_t override_count;
  uint32_t reserved;
} phalanx_world_options;

typedef struct phalanx_world_info {
  uint32_t struct_size;
  uint32_t tick;
  uint32_t tick_rate_hz;
  uint32_t time_limit_ticks;
  uint64_t seed;
  uint32_t is_finished; /* by victory or by the time limit: where `phalanx run` stops */
  uint32_t is_frozen;
  uint32_t unit_count, team_count, type_count, field_count;
  const char* name;
  const char* winner;   /* an alliance; "" for none */
  const char* warnings; /* the scenario loader's, a line each */
} phalanx_world_info;

typedef struct phalanx_team {
  uint32_t struct_size;
  int32_t alliance;
  const char* name;
  const char* alliance_name;
} phalanx_team;

typedef struct phalanx_unit_type {
  uint32_t struct_size;
  int32_t cost;
  const char* name;
  double radius_cm, half_length_cm, speed_cm_s, health, sight_cm;
  double damage, range_cm, cooldown_s; /* all 0 without a weapon */
} phalanx_unit_type;

/* The living units, in rising order of UID. Each array has `count` entries. */
typedef struct phalanx_units {
  uint32_t struct_size;
  uint32_t count;
  const int32_t *uid, *team, *type, *regiment;
  const int32_t *x_subcm, *y_subcm;
  const int32_t *facing_x, *facing_y; /* PHALANX_DIRECTION_LENGTH long */
  const int32_t *velocity_x_subcm_per_tick, *velocity_y_subcm_per_tick;
  const int32_t* health_milli;
  const int32_t* task; /* PHALANX_TASK_: its present order */
  const int32_t *goal_x_subcm, *goal_y_subcm;
  const int32_t* quarry;  /* the unit or obstacle that it was ordered to attack */
  const int32_t* arrived; /* 1 once it has reached its goal */
  const int32_t* target;  /* the UID that it is fighting, or 0 */
} phalanx_units;

/* One column of one of the world's tables, built in or an extension's. */
typedef struct phalanx_field {
  uint32_t struct_size;
  uint32_t count;
  const char* table;
  const char* name;
  const int32_t* values; /* in the table "units", in the order of phalanx_units */
} phalanx_field;

/* Each comment says what `unit`, `source`, `object` and the places `at` and `from` are. */
enum {
  PHALANX_EVENT_SPAWN = 0,  /* unit appeared at `at` */
  PHALANX_EVENT_STRIKE = 1, /* source, at `from`, dealt a blow or a beam that ends at `at` */
  PHALANX_EVENT_LAUNCH = 2, /* source, at `from`, shot the projectile `object` toward `at` */
  PHALANX_EVENT_IMPACT = 3, /* source's projectile `object` ended at `at`, on unit if not 0 */
  PHALANX_EVENT_HIT = 4,    /* unit, at `at`, lost amount_milli to source's blow from `from` */
  PHALANX_EVENT_DEATH = 5,  /* unit died at `at` */
  PHALANX_EVENT_OBSTACLE_HIT = 6,       /* obstacle `object` lost amount_milli to source */
  PHALANX_EVENT_OBSTACLE_DESTROYED = 7, /* obstacle `object`, centred on `at`, is gone */
  /* From rules version 2 on. */
  PHALANX_EVENT_HEAL = 8,    /* unit, at `at`, regained amount_milli from source */
  PHALANX_EVENT_CAST = 9,    /* source, at `from`, cast the ability `object` at `at` or on unit */
  PHALANX_EVENT_ROUT = 10,   /* the regiment `object` broke; unit is its first, `at` its centre */
  PHALANX_EVENT_RALLY = 11,  /* and likewise came back */
  PHALANX_EVENT_BUILT = 12,  /* unit, or else obstacle `object`, at `at`, was finished */
  PHALANX_EVENT_UPGRADE = 13 /* unit, a building at `at`, finished the upgrade `object` */
};

#define PHALANX_FIRST_ABILITY_WEAPON 8

typedef struct phalanx_event {
  int32_t kind; /* PHALANX_EVENT_; skip one that you do not know */
  int32_t unit, unit_type, unit_team;
  int32_t source, source_type, source_team;
  int32_t at_x_subcm, at_y_subcm, from_x_subcm, from_y_subcm;
  int32_t amount_milli;
  int32_t object;
  uint32_t is_critical;
  /* The source's: one of its type's, or PHALANX_FIRST_ABILITY_WEAPON plus an ability. */
  int32_t weapon;
  uint32_t tick; /* in which it happened */
  uint32_t reserved[2];
} phalanx_event;

enum {
  PHALANX_NAME_TEAM = 0,
  PHALANX_NAME_TYPE = 1,
  PHALANX_NAME_REGIMENT = 2,
  PHALANX_NAME_OBSTACLE = 3
};

PHALANX_API phalanx_error phalanx_world_load(const phalanx_world_options* options,
                                             phalanx_world** world);
/* An offline world that goes on from here, with the same bots and waiting orders. */
PHALANX_API phalanx_error phalanx_world_clone(phalanx_world* world, phalanx_world** clone);
/* A read-only copy of this tick, whose arrays last until it is closed. */
PHALANX_API phalanx_error phalanx_world_freeze(phalanx_world* world, phalanx_world** frozen);
PHALANX_API phalanx_error phalanx_world_close(phalanx_world* world);

/* These are for offline worlds: a frozen one gives PHALANX_ERROR_STATE. */

/* Checks the order now, and applies it in the next step. */
PHALANX_API phalanx_error phalanx_world_order(phalanx_world* world, const phalanx_order* order);
/* Lets the built-in bot give the team's orders, or stops it. */
PHALANX_API phalanx_error phalanx_world_set_bot(phalanx_world* world, int32_t team, int32_t plays);
PHALANX_API phalanx_error phalanx_world_step(phalanx_world* world);
/* Back to tick 0. A seed is below 2^63, and the info has the present one. */
PHALANX_API phalanx_error phalanx_world_reset(phalanx_world* world, uint64_t seed);
/* Takes on the snapshot's scenario and state. After a failure the world is as it was. */
PHALANX_API phalanx_error phalanx_world_restore(phalanx_world* world, const void* bytes,
                                                size_t size);
/* `team` is the one whose fog of war applies, or PHALANX_NO_TEAM. */
PHALANX_API phalanx_error phalanx_world_subscribe(phalanx_world* world, int32_t team,
                                                  const phalanx_subscription* subscription);
/* The present tick's frame, for you to close. */
PHALANX_API phalanx_error phalanx_world_open_frame(phalanx_world* world, phalanx_frame** frame);
/* As phalanx_client_next_notice, with every team's messages and failed orders. */
PHALANX_API phalanx_error phalanx_world_next_notice(phalanx_world* world, phalanx_notice* notice);
/* PHALANX_ERROR_STATE until it is finished. Its text is valid until the next such call. */
PHALANX_API phalanx_error phalanx_world_get_result(phalanx_world* world, phalanx_result* result);

/* These are for every world. What they point to is the world's own memory, and is valid until its
 * next step, reset, restore or close. */

PHALANX_API phalanx_error phalanx_world_get_info(phalanx_world* world, phalanx_world_info* info);
PHALANX_API phalanx_error phalanx_world_get_hashes(phalanx_world* world, uint64_t* state_hash,
                                                   uint64_t* grid_hash);
PHALANX_API phalanx_error phalanx_world_get_units(phalanx_world* world, phalanx_units* units);
/* Those of the last step. */
PHALANX_API phalanx_error phalanx_world_get_events(phalanx_world* world,
                                                   const phalanx_event** events, uint32_t* count);
PHALANX_API phalanx_error phalanx_world_get_team(phalanx_world* world, int32_t team,
                                                 phalanx_team* description);
PHALANX_API phalanx_error phalanx_world_get_type(phalanx_world* world, int32_t type,
                                                 phalanx_unit_type* description);
/* The number of the team, type, regiment or obstacle (PHALANX_NAME_) that the scenario so names. */
PHALANX_API phalanx_error phalanx_world_find_id(phalanx_world* world, int32_t kind,
                                                const char* name, int32_t* id);
/* `number` counts from 0 up to the info's field_count. */
PHALANX_API phalanx_error phalanx_world_get_field(phalanx_world* world, uint32_t number,
                                                  phalanx_field* field);
PHALANX_API phalanx_error phalanx_world_find_field(phalanx_world* world, const char* table,
                                                   const char* name, phalanx_field* field);
/* The bytes are valid until this world's next snapshot or its close. */
PHALANX_API phalanx_error phalanx_world_snapshot(phalanx_world* world, const void** bytes,
                                                 size_t* size);

/* Both queries write the first `capacity` UIDs, and set `count` to the number of all that match.
 * `uids` may be null if `capacity` is 0. */

/* The units whose centres are in the area, by UID. */
PHALANX_API phalanx_error phalanx_world_query_area(phalanx_world* world, const phalanx_area* area,
                                                   int32_t* uids, uint32_t capacity,
                                                   uint32_t* count);
/* The units whose bodies come within reach_cm of the point, the nearest first. */
PHALANX_API phalanx_error phalanx_world_query_point(phalanx_world* world, double x_cm, double y_cm,
                                                    double reach_cm, int32_t* uids,
                                                    uint32_t capacity, uint32_t* count);

/* NOLINTEND(readability-identifier-naming, modernize-use-using) */
#ifdef __cplusplus
}
#endif

#endif
