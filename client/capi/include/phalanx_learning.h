/* The part of Phalanx's C API for training an AI: orders and observations as arrays, batches of
 * worlds, and recordings. docs/learning.md is its manual, and phalanx.h has the conventions.
 *
 * libphalanx has these functions since API version 3. libphalanx_thin lacks them. */
#ifndef PHALANX_LEARNING_H
#define PHALANX_LEARNING_H

#include "phalanx.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(readability-identifier-naming, modernize-use-using) */

typedef struct phalanx_batch phalanx_batch;         /* many worlds of one scenario */
typedef struct phalanx_recording phalanx_recording; /* a .phx file that is being read */

/* ---- Changing an offline world ----------------------------------------------------------------
 */

enum {
  PHALANX_STEP_STOP_AT_END = 1, /* simulate no tick once the battle is finished */
  PHALANX_STEP_KEEP_EVENTS = 2  /* add to the events of the step before */
};

/* Among the kinds of unit orders: the unit goes on as if nobody had spoken to it. */
#define PHALANX_NO_ORDER (-1)

/* An order for each of `count` units, from its own team. One for a dead unit is dropped. */
typedef struct phalanx_unit_orders {
  uint32_t struct_size;
  uint32_t count;
  const int32_t* uids;
  /* PHALANX_NO_ORDER, or PHALANX_ORDER_ MOVE, ATTACK_MOVE, PATROL, STOP, HOLD, ATTACK_UNIT,
   * ATTACK_OBSTACLE or ATTACK_REGIMENT */
  const int32_t* kinds;
  const double* to_cm;    /* x and y for each; may be null if no kind has a goal */
  const int32_t* targets; /* a UID, an obstacle or a regiment; may be null if no kind attacks one */
  uint32_t flags;         /* PHALANX_ORDER_FLAG_QUEUED and _STRAIGHT, for all */
  uint32_t reserved;
} phalanx_unit_orders;

/* One step of several ticks, after which phalanx_world_get_events has the events of them all. */
PHALANX_API phalanx_error phalanx_world_step_many(phalanx_world* world, uint32_t ticks,
                                                  uint32_t flags);
/* Checks the orders now, and applies them in the next tick. If one is refused, none is given. */
PHALANX_API phalanx_error phalanx_world_order_units(phalanx_world* world,
                                                    const phalanx_unit_orders* orders);
/* As phalanx_world_reset, with x and y for each of the `count` units of tick 0, in order of UID. */
PHALANX_API phalanx_error phalanx_world_reset_at(phalanx_world* world, uint64_t seed,
                                                 const double* positions_cm, uint32_t count);

/* ---- Observing any world ----------------------------------------------------------------------
 */

/* A unit's observation has a row for itself, then one for each of its nearest friends, then one for
 * each of the nearest enemies that its team sees. A row with nobody in it is all zeros. These are a
 * row's floats, with lengths in multiples of scale_cm. */
enum {
  PHALANX_FEATURE_PRESENT = 0, /* 1 */
  PHALANX_FEATURE_X = 1,       /* from the observer; in its own row, from the world's origin */
  PHALANX_FEATURE_Y = 2,
  PHALANX_FEATURE_DISTANCE = 3,   /* from centre to centre */
  PHALANX_FEATURE_VELOCITY_X = 4, /* a second */
  PHALANX_FEATURE_VELOCITY_Y = 5,
  PHALANX_FEATURE_FACING_X = 6, /* of length 1 */
  PHALANX_FEATURE_FACING_Y = 7,
  PHALANX_FEATURE_HEALTH = 8,   /* the share of its type's */
  PHALANX_FEATURE_RELOAD_S = 9, /* until it can begin its next blow */
  PHALANX_FEATURE_TYPE = 10,
  PHALANX_FEATURE_IN_RANGE = 11, /* 1 for an enemy within the observer's range on level ground */
  PHALANX_FEATURE_COUNT = 12
};

enum { PHALANX_OBSERVE_THROUGH_FOG = 1 };

typedef struct phalanx_observation_options {
  uint32_t struct_size;
  uint32_t flags;            /* PHALANX_OBSERVE_ */
  uint32_t friends, enemies; /* rows for each, up to 256 */
  double scale_cm;           /* 0: 1,000 */
} phalanx_observation_options;

/* In both, `count` is the number of living units, and the arrays are in the order of their UIDs. */

/* Sets bit T of a unit's word if team T sees it. Without fog of war, every team sees every unit. */
PHALANX_API phalanx_error phalanx_world_get_visibility(phalanx_world* world, uint32_t* seen_by,
                                                       uint32_t count);
/* Each unit has 1 + friends + enemies rows. `features` takes PHALANX_FEATURE_COUNT floats a row,
 * and `uids` one number a row, which is 0 for nobody. */
PHALANX_API phalanx_error phalanx_world_observe(phalanx_world* world,
                                                const phalanx_observation_options* options,
                                                float* features, int32_t* uids, uint32_t count);

/* ---- Keeping any world ------------------------------------------------------------------------
 */

/* Beside what a snapshot holds, these bytes have the bots, the waiting orders, the looks and the
 * orders so far. They are valid until this world's next pack or snapshot, or its close. */
PHALANX_API phalanx_error phalanx_world_pack(phalanx_world* world, const void** bytes,
                                             size_t* size);
/* An offline world that goes on as a clone of the packed one would. */
PHALANX_API phalanx_error phalanx_world_unpack(const void* bytes, size_t size,
                                               phalanx_world** world);
/* Writes the battle from tick 0 to the present one, which it simulates again for the hashes.
 * PHALANX_ERROR_STATE for a world that has been restored, or that came from a peer. */
PHALANX_API phalanx_error phalanx_world_save_recording(phalanx_world* world, const char* path,
                                                       int32_t overwrites);

/* ---- Recordings -------------------------------------------------------------------------------
 */

typedef struct phalanx_recording_info {
  uint32_t struct_size;
  uint32_t last_tick;
  uint32_t order_count;
  uint32_t reserved;
  const char* build;   /* what wrote it */
  const char* warning; /* "" unless the file was cut short */
} phalanx_recording_info;

/* A file that is missing or damaged, or that this library plays differently, is
 * PHALANX_ERROR_SNAPSHOT. What a recording points to is valid until its close, but for an order's
 * lists and name, which last until you get the next order. */
PHALANX_API phalanx_error phalanx_recording_open(const char* path, phalanx_recording** recording);
PHALANX_API phalanx_error phalanx_recording_get_info(phalanx_recording* recording,
                                                     phalanx_recording_info* info);
/* `number` counts from 0 in the order of play, and wanted_tick is the tick that applied it. */
PHALANX_API phalanx_error phalanx_recording_get_order(phalanx_recording* recording, uint32_t number,
                                                      phalanx_order* order);
/* A frozen world with that tick's events, for you to close. The next tick is the quickest. */
PHALANX_API phalanx_error phalanx_recording_open_world(phalanx_recording* recording, uint32_t tick,
                                                       phalanx_world** world);
PHALANX_API phalanx_error phalanx_recording_close(phalanx_recording* recording);

/* ---- Batches ----------------------------------------------------------------------------------
 */

/* What an agent does in a step. */
enum {
  PHALANX_ACTION_NONE = 0, /* it goes on as it was */
  PHALANX_ACTION_STOP = 1,
  PHALANX_ACTION_HOLD = 2,
  PHALANX_ACTION_MOVE = 3,   /* plus 0 to 7: that many eighths of a turn from +x toward +y */
  PHALANX_ACTION_ATTACK = 11 /* plus N: the enemy in row N of the enemies that it observes */
};

enum {
  PHALANX_BATCH_FLAG_NO_AUTO_RESET = 1, /* a finished world waits for phalanx_batch_reset */
  PHALANX_BATCH_FLAG_NO_HISTORY = 2     /* keep no orders, so that no episode can be saved */
};

typedef struct phalanx_batch_options {
  uint32_t struct_size;
  uint32_t flags;          /* PHALANX_BATCH_FLAG_ */
  uint32_t world_count;    /* up to 65,536; 0: one */
  int32_t threads;         /* up to 256, or PHALANX_ALL_CPUS; 0: the calling thread alone */
  uint32_t ticks_per_step; /* 0: 8 */
  uint32_t agent_teams;    /* bit T makes agents of team T's units; 0: all teams without a bot */
  /* 0: one for each starting unit, and for up to 1,024 that spawners and scripted orders bring */
  uint32_t agents_per_team;
  uint32_t reserved;
  const phalanx_observation_options* observation; /* null: 4 friends and 4 enemies */
} phalanx_batch_options;

/* The arrays stay where they are until the batch is closed, and each step or reset rewrites them.
 * An agent is a place that one unit takes for the rest of an episode. */
typedef struct phalanx_batch_arrays {
  uint32_t struct_size;
  uint32_t world_count;
  uint32_t agent_count;  /* in each world */
  uint32_t row_count;    /* of an observation */
  uint32_t action_count; /* PHALANX_ACTION_ATTACK + enemies */
  uint32_t starting_unit_count;
  const int32_t* agent_team; /* by agent */

  /* By world. */
  const uint64_t* seed;
  const int32_t* tick;
  const uint8_t* terminated;  /* the battle is decided */
  const uint8_t* truncated;   /* its time is up, with no winner */
  const int32_t* winner;      /* an alliance, or -1 */
  const double* simulation_s; /* spent in the simulation's own ticks since the batch was opened */

  /* By world, then by agent. */
  const int32_t* uid; /* 0 until a unit has taken the place */
  const uint8_t* alive;
  const float* observation;    /* row_count rows each, as from phalanx_world_observe */
  const int32_t* observed_uid; /* row_count each */
  const uint8_t* action_mask;  /* action_count each: 1 if that action can be taken */
  const float* damage_dealt;   /* to enemies in the last step */
  const float* health_lost;    /* in the last step; below 0 if it was healed */
  const int32_t* kills;        /* enemies who died in the last step, and whom it hit last */
  /* The two above as shares of each unit's full health, dealt less lost. A battle's last step
   * adds 1 for its winners, and takes 1 from the others unless it is a draw. */
  const float* reward;
} phalanx_batch_arrays;

/* Each array is by world, then by agent, and may be null. The last three are as in
 * phalanx_unit_orders, and prevail over the actions. */
typedef struct phalanx_batch_input {
  uint32_t struct_size;
  uint32_t flags;         /* PHALANX_ORDER_FLAG_QUEUED and _STRAIGHT, for `kinds` */
  const int32_t* actions; /* PHALANX_ACTION_; one that its mask rules out does nothing */
  const int32_t* kinds;
  const double* to_cm;
  const int32_t* targets;
} phalanx_batch_input;

typedef struct phalanx_batch_start {
  uint32_t struct_size;
  uint32_t count;
  const uint32_t* worlds; /* which to reset, each at most once */
  const uint64_t* seeds;  /* one for each */
  /* For each, x and y of starting_unit_count units, which also hold for its later episodes.
   * Null: the scenario's. */
  const double* positions_cm;
} phalanx_batch_start;

/* Takes the scenario, the looks and the bots of `world`. World N starts at tick 0, with N added to
 * the seed. The step after an episode's last one only resets that world, and adds world_count to
 * its seed. The threads never change a result. */
PHALANX_API phalanx_error phalanx_batch_open(phalanx_world* world,
                                             const phalanx_batch_options* options,
                                             phalanx_batch** batch);
PHALANX_API phalanx_error phalanx_batch_get_arrays(phalanx_batch* batch,
                                                   phalanx_batch_arrays* arrays);
/* If the input is refused, no world has moved. A world whose script fails is finished, and gives
 * PHALANX_ERROR_SCENARIO once the others have been stepped. */
PHALANX_API phalanx_error phalanx_batch_step(phalanx_batch* batch,
                                             const phalanx_batch_input* input);
PHALANX_API phalanx_error phalanx_batch_reset(phalanx_batch* batch,
                                              const phalanx_batch_start* start);
/* Any order, as for phalanx_world_order. It applies before the next step's actions. */
PHALANX_API phalanx_error phalanx_batch_order(phalanx_batch* batch, uint32_t number,
                                              const phalanx_order* order);
/* A frozen copy of one world, with the last step's events, for you to close. */
PHALANX_API phalanx_error phalanx_batch_open_world(phalanx_batch* batch, uint32_t number,
                                                   phalanx_world** world);
PHALANX_API phalanx_error phalanx_batch_close(phalanx_batch* batch);

/* NOLINTEND(readability-identifier-naming, modernize-use-using) */
#ifdef __cplusplus
}
#endif

#endif
