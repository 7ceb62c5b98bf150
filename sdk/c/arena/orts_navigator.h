// Turns "go there" into the straight legs that the game understands. The orders use it.
#ifndef ARENA_ORTS_NAVIGATOR_H
#define ARENA_ORTS_NAVIGATOR_H

#include "orts_paths.h"
#include "orts_world.h"
#include "rng.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { ORTS_KEPT_ROUTES = 32 };

/// One unit's progress. Starts zeroed.
typedef struct {
    OrtsPoint goal, waypoint;
    /// Legs in a row that went round other units, and that ended in a collision.
    int sidesteps, collisions;
    bool has_collided;
    /// 1 or -1. Keeping to one side is what gets a unit round a crowd.
    int side;
} OrtsTrip;

typedef struct {
    OrtsTileRect goal;
    int walls_version;
    OrtsPathMap map;
} OrtsRoute;

/// The latest searches, which all units share. Starts zeroed.
typedef struct {
    OrtsRoute routes[ORTS_KEPT_ROUTES];
    int searches, searches_this_tick;
} OrtsNavigator;

/// True if `unit` needs a new move, to `trip->waypoint`, in order to get to `target`.
bool orts_steer(OrtsNavigator *navigator, const OrtsWorld *world, ArenaRng *rng, OrtsTrip *trip,
                const OrtsObject *unit, OrtsShape target);

#ifdef __cplusplus
}
#endif
#endif
