// What the orders keep from tick to tick. A bot has no need of this file.
#ifndef ARENA_ORTS_MEMORY_H
#define ARENA_ORTS_MEMORY_H

#include "orts_navigator.h"
#include "orts_orders.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What is kept about one unit. Starts zeroed.
typedef struct {
    OrtsTrip trip;
    /// The target of its last attack order.
    int target;
    bool has_patch;
    int patch;
    bool has_destination;
    /// The tile that it is exploring towards.
    OrtsPoint destination;
} OrtsPlan;

struct OrtsOrders {
    const OrtsWorld *world;
    ArenaAnswer *answer;
    ArenaRng rng;
    /// The stock, and the units that may be added, after this tick's orders so far.
    int minerals, unit_room;
    /// By id, for everything that has been in sight.
    OrtsPlan *plans;
    int plan_capacity;
    OrtsNavigator navigator;
};

/// Orders `unit` to attack, mine or return to `target`.
void orts_act_on(OrtsOrders *orders, OrtsVerb verb, const OrtsObject *unit,
                 const OrtsObject *target);

#ifdef __cplusplus
}
#endif
#endif
