// Spreads workers over patches, and brings their loads home.
#include <limits.h>

#include "orts_memory.h"

/// A worker already at a patch counts as this many points of extra distance.
enum { CROWDING_PENALTY = 24 };

/// The nearest finished control center, or null.
static const OrtsObject *depot_near(const OrtsWorld *world, OrtsPoint place) {
    const OrtsObject *nearest = NULL;
    int least = INT_MAX;
    ORTS_EACH(depot, world->own[ORTS_CONTROL_CENTER]) {
        int distance = orts_distance(depot->position, place);
        if (!orts_takes_orders(depot) || distance >= least) continue;
        least = distance;
        nearest = depot;
    }
    return nearest;
}

static int miners_bound_for(const OrtsOrders *orders, const OrtsObject *patch) {
    int count = 0;
    ORTS_EACH(worker, orders->world->own[ORTS_WORKER]) {
        const OrtsPlan *plan = &orders->plans[worker->id];
        count += plan->has_patch && plan->patch == patch->id;
    }
    return count;
}

/// The patch that `worker` is bound for, or null if none has room.
static const OrtsObject *patch_for(OrtsOrders *orders, const OrtsObject *worker) {
    const OrtsWorld *world = orders->world;
    OrtsPlan *plan = &orders->plans[worker->id];
    ORTS_EACH(patch, world->known_patches) {
        if (plan->has_patch && plan->patch == patch->id) return patch;
    }
    const OrtsObject *best = NULL;
    int least = INT_MAX;
    ORTS_EACH(patch, world->known_patches) {
        const OrtsObject *depot = depot_near(world, patch->position);
        if (!depot) break;
        // The haul is repeated on every trip, so it counts for more than the walk there.
        int cost = orts_distance(depot->position, patch->position) +
                   orts_distance(worker->position, patch->position) / 12;
        if (cost >= least) continue;
        int crowd = miners_bound_for(orders, patch);
        cost += CROWDING_PENALTY * crowd;
        if (cost >= least || crowd >= world->settings.miners_per_patch) continue;
        least = cost;
        best = patch;
    }
    plan->has_patch = best != NULL;
    if (best) plan->patch = best->id;
    return best;
}

void orts_harvest(OrtsOrders *orders, const OrtsObject *worker) {
    const OrtsWorld *world = orders->world;
    const OrtsSettings *settings = &world->settings;
    if (worker->activity == ORTS_MINING || !orts_takes_orders(worker)) return;
    const OrtsObject *patch =
        worker->carrying < settings->max_load ? patch_for(orders, worker) : NULL;
    if (patch) {
        if (orts_reaches(world, worker, settings->mine_reach, patch)) {
            orts_act_on(orders, ORTS_DO_MINE, worker, patch);
        } else {
            orts_approach(orders, worker, orts_shape(world, patch));
        }
        return;
    }
    const OrtsObject *depot = depot_near(world, worker->position);
    if (!depot) return;
    if (worker->carrying == 0) {
        orts_explore(orders, worker);
    } else if (orts_reaches(world, worker, settings->return_reach, depot)) {
        orders->plans[worker->id].has_patch = false;
        orts_act_on(orders, ORTS_DO_RETURN, worker, depot);
    } else {
        orts_approach(orders, worker, orts_shape(world, depot));
    }
}
