#include "orts_orders.h"

#include <limits.h>
#include <stdlib.h>

#include "draw.h"
#include "orts_memory.h"
#include "support.h"

enum {
    /// Tiles between the places that explorers go to see. No building fits between them.
    LANDMARK_SPACING = 3,
    /// A place that was never seen is worth this many points of extra walking.
    NOVELTY = 2000
};

OrtsOrders *orts_orders_new(const OrtsWorld *world, uint64_t seed) {
    OrtsOrders *orders = (OrtsOrders *)arena_allocate(sizeof *orders);
    orders->world = world;
    orders->rng.state = seed;
    return orders;
}

void orts_orders_free(OrtsOrders *orders) {
    if (orders) free(orders->plans);
    free(orders);
}

void orts_orders_begin(OrtsOrders *orders, ArenaAnswer *answer) {
    const OrtsWorld *world = orders->world;
    orders->answer = answer;
    orders->minerals = world->minerals;
    orders->navigator.searches_this_tick = 0;
    orders->unit_room = world->settings.max_units;
    ORTS_EACH(object, world->objects) {
        orders->plans = (OrtsPlan *)arena_grow(orders->plans, &orders->plan_capacity,
                                               object->id + 1, sizeof(OrtsPlan));
        if (object->owner != ORTS_ME) continue;
        if (orts_is_unit(object->kind) || object->activity == ORTS_TRAINING) orders->unit_room--;
    }
    for (int i = 0; i < world->event_count; i++) {
        OrtsEvent event = world->events[i];
        if (event.type == ORTS_BLOCKED && orts_object(world, event.id)) {
            orders->plans[event.id].trip.has_collided = true;
        }
    }
}

ArenaRng *orts_rng(OrtsOrders *orders) { return &orders->rng; }

bool orts_can_afford(const OrtsOrders *orders, OrtsKind kind) {
    return orders->minerals >= orders->world->settings.stats[kind].cost;
}

void orts_reserve(OrtsOrders *orders, OrtsKind kind) {
    int cost = orders->world->settings.stats[kind].cost;
    orders->minerals = orders->minerals > cost ? orders->minerals - cost : 0;
}

void orts_sleep(OrtsOrders *orders, int ticks) { orders->answer->sleep = ticks; }

void orts_act(OrtsOrders *orders, OrtsAction action) { orts_write_action(orders->answer, action); }

void orts_act_on(OrtsOrders *orders, OrtsVerb verb, const OrtsObject *unit,
                 const OrtsObject *target) {
    OrtsAction action = orts_action(verb, unit->id);
    action.target = target->id;
    orts_act(orders, action);
}

void orts_walk(OrtsOrders *orders, const OrtsObject *unit, OrtsPoint goal) {
    orts_approach(orders, unit, orts_circle(orts_clamp_to_map(goal), 0));
}

void orts_approach(OrtsOrders *orders, const OrtsObject *unit, OrtsShape target) {
    OrtsTrip *trip = &orders->plans[unit->id].trip;
    if (!orts_takes_orders(unit)) return;
    if (!orts_steer(&orders->navigator, orders->world, &orders->rng, trip, unit, target)) return;
    OrtsAction action = orts_action(ORTS_DO_MOVE, unit->id);
    action.place = trip->waypoint;
    orts_act(orders, action);
}

void orts_attack(OrtsOrders *orders, const OrtsObject *unit, const OrtsObject *target) {
    const OrtsWorld *world = orders->world;
    OrtsPlan *plan = &orders->plans[unit->id];
    if (!orts_takes_orders(unit)) return;
    if (unit->activity == ORTS_ATTACKING && plan->target == target->id) return;
    if (orts_object(world, target->id) && orts_in_range(world, unit, target)) {
        plan->target = target->id;
        orts_act_on(orders, ORTS_DO_ATTACK, unit, target);
    } else {
        orts_approach(orders, unit, orts_shape(world, target));
    }
}

/// Each building needs a finished one of every kind that is listed before it.
static bool has_prerequisites(const OrtsWorld *world, OrtsKind kind) {
    for (int needed = ORTS_CONTROL_CENTER; needed < (int)kind; needed++) {
        bool is_finished = false;
        ORTS_EACH(building, world->own[needed]) {
            is_finished |= orts_takes_orders(building);
        }
        if (!is_finished) return false;
    }
    return true;
}

/// Sends own idle units off the site. True if nothing but `worker` is on it.
static bool clear_site(OrtsOrders *orders, const OrtsObject *worker, OrtsShape site) {
    bool is_clear = true;
    ORTS_EACH(other, orders->world->objects) {
        if (other->id == worker->id) continue;
        if (!orts_is_within(orts_shape(orders->world, other), 1, site)) continue;
        is_clear = false;
        if (other->owner == ORTS_ME && orts_is_unit(other->kind) && other->activity == ORTS_IDLE) {
            OrtsPoint outwards = other->position;
            if (orts_same_point(outwards, site.centre)) outwards.x++;
            orts_walk(orders, other, orts_towards(site.centre, outwards, 5 * ORTS_TILE));
        }
    }
    return is_clear;
}

void orts_build(OrtsOrders *orders, const OrtsObject *worker, OrtsKind kind, OrtsPoint site) {
    const OrtsWorld *world = orders->world;
    if (!orts_takes_orders(worker)) return;
    bool can_pay = orts_can_afford(orders, kind);
    orts_reserve(orders, kind);
    orders->plans[worker->id].has_patch = false;
    OrtsShape footprint = orts_footprint(world, kind, site);
    if (!orts_is_within(orts_shape(world, worker), world->settings.build_reach - 1, footprint)) {
        orts_approach(orders, worker, footprint);
    } else if (clear_site(orders, worker, footprint) && can_pay && has_prerequisites(world, kind)) {
        OrtsAction action = orts_action(ORTS_DO_BUILD, worker->id);
        action.kind = kind;
        action.place = site;
        orts_act(orders, action);
    }
}

void orts_train(OrtsOrders *orders, const OrtsObject *building) {
    if (!orts_is_building(building->kind) || building->activity != ORTS_IDLE) return;
    OrtsAction action = orts_action(ORTS_DO_TRAIN, building->id);
    action.kind = building->kind == ORTS_FACTORY    ? ORTS_TANK
                  : building->kind == ORTS_BARRACKS ? ORTS_MARINE
                                                    : ORTS_WORKER;
    if (orders->unit_room <= 0 || !orts_can_afford(orders, action.kind)) return;
    orders->unit_room--;
    orts_reserve(orders, action.kind);
    orts_act(orders, action);
}

static bool choose_destination(const OrtsWorld *world, OrtsPoint from, OrtsPoint *tile) {
    int least = INT_MAX;
    for (int y = 0; y < ORTS_MAP_TILES; y += LANDMARK_SPACING) {
        for (int x = 0; x < ORTS_MAP_TILES; x += LANDMARK_SPACING) {
            int cost = orts_tiles_contain(&world->explored, x, y) ? world->lost_at[y][x] : -NOVELTY;
            if (cost >= least || orts_tiles_contain(&world->visible, x, y)) continue;
            cost += orts_distance(from, orts_tile_square(x, y).centre);
            if (cost >= least) continue;
            least = cost;
            *tile = orts_point(x, y);
        }
    }
    return least != INT_MAX;
}

void orts_explore(OrtsOrders *orders, const OrtsObject *unit) {
    OrtsPlan *plan = &orders->plans[unit->id];
    OrtsPoint *tile = &plan->destination;
    if (!plan->has_destination || orts_tiles_contain(&orders->world->visible, tile->x, tile->y)) {
        plan->has_destination = choose_destination(orders->world, unit->position, tile);
    }
    if (plan->has_destination) orts_walk(orders, unit, orts_tile_square(tile->x, tile->y).centre);
}

void orts_draw_line(OrtsOrders *orders, OrtsPoint from, OrtsPoint to, const char *color) {
    arena_draw_line(orders->answer, from.x, from.y, to.x, to.y, color);
}

void orts_draw_circle(OrtsOrders *orders, OrtsPoint centre, int radius, const char *color) {
    arena_draw_circle(orders->answer, centre.x, centre.y, radius, color);
}

void orts_draw_text(OrtsOrders *orders, OrtsPoint centre, const char *text, const char *color) {
    arena_draw_text(orders->answer, centre.x, centre.y, text, color);
}
