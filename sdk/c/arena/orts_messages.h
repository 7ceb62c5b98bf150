// The messages of `orts`, as types.
#ifndef ARENA_ORTS_MESSAGES_H
#define ARENA_ORTS_MESSAGES_H

#include "json.h"
#include "orts_geometry.h"
#include "session.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    ORTS_WORKER,
    ORTS_MARINE,
    ORTS_TANK,
    ORTS_CONTROL_CENTER,
    ORTS_BARRACKS,
    ORTS_FACTORY,
    ORTS_MINERALS,
    ORTS_SHEEP,
    ORTS_KIND_COUNT
} OrtsKind;

typedef enum { ORTS_ME, ORTS_ENEMY, ORTS_NEUTRAL } OrtsOwner;

typedef enum {
    ORTS_IDLE,
    ORTS_MOVING,
    ORTS_ATTACKING,
    ORTS_MINING,
    ORTS_BUILDING,
    ORTS_TRAINING,
    ORTS_UNDER_CONSTRUCTION,
    /// For neutral objects, and the enemy's apart from sites.
    ORTS_NO_ACTIVITY
} OrtsActivity;

/// What does not apply to a kind is 0.
typedef struct {
    int cost, hp, armor, sight, build_ticks;
    int radius, width, height;
    int speed, range, min_damage, max_damage, cooldown;
    int amount;
} OrtsStats;

typedef struct {
    int max_ticks, starting_minerals, starting_workers, max_units;
    int mining_ticks, max_load, miners_per_patch;
    int mine_reach, return_reach, build_reach;
    int extra_clusters, patches_per_cluster, sheep;
    OrtsStats stats[ORTS_KIND_COUNT];
} OrtsSettings;

/// What does not apply to an object is 0.
typedef struct {
    int id;
    OrtsKind kind;
    OrtsOwner owner;
    OrtsActivity activity;
    OrtsPoint position;
    int hp, amount, carrying;
} OrtsObject;

typedef enum { ORTS_BLOCKED, ORTS_DIED, ORTS_EXHAUSTED, ORTS_REJECTED } OrtsEventType;

typedef struct {
    OrtsEventType type;
    /// For a rejection, the object that was given the order.
    int id;
    /// Why an action was rejected; otherwise "".
    const char *reason;
} OrtsEvent;

typedef enum {
    ORTS_DO_MOVE,
    ORTS_DO_ATTACK,
    ORTS_DO_MINE,
    ORTS_DO_RETURN,
    ORTS_DO_BUILD,
    ORTS_DO_TRAIN,
    ORTS_DO_STOP
} OrtsVerb;

typedef struct {
    OrtsVerb verb;
    int id;
    /// For attack, mine and return.
    int target;
    /// For build and train.
    OrtsKind kind;
    /// For move and build.
    OrtsPoint place;
    /// For move; 0 is the unit's maximum.
    int speed;
} OrtsAction;

static inline bool orts_is_unit(OrtsKind kind) { return kind <= ORTS_TANK; }

static inline bool orts_is_building(OrtsKind kind) {
    return kind >= ORTS_CONTROL_CENTER && kind <= ORTS_FACTORY;
}

/// Whether it never moves.
static inline bool orts_is_fixture(OrtsKind kind) {
    return orts_is_building(kind) || kind == ORTS_MINERALS;
}

/// False for a site and for the worker inside it.
static inline bool orts_takes_orders(const OrtsObject *object) {
    return object->activity != ORTS_BUILDING && object->activity != ORTS_UNDER_CONSTRUCTION;
}

const char *orts_kind_name(OrtsKind kind);

/// An action with its other fields zeroed.
OrtsAction orts_action(OrtsVerb verb, int id);
void orts_write_action(ArenaAnswer *answer, OrtsAction action);

void orts_read_settings(const ArenaJson *setup, OrtsSettings *settings);
OrtsActivity orts_read_activity(const ArenaJson *name);

/// False for a kind that this library does not know.
bool orts_read_object(const ArenaJson *json, OrtsObject *object);

/// False for a type that this library does not know.
bool orts_read_event(const ArenaJson *json, OrtsEvent *event);

#ifdef __cplusplus
}
#endif
#endif
