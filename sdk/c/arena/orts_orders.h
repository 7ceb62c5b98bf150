// Orders that do the walking for you.
//
// Apart from orts_act, orts_sleep and orts_draw_*, each states an aim: call it on every tick for as
// long as the aim holds. It finds the path, gets round other units, and sends an action only when
// one is needed.
#ifndef ARENA_ORTS_ORDERS_H
#define ARENA_ORTS_ORDERS_H

#include "orts_world.h"
#include "rng.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct OrtsOrders OrtsOrders;

OrtsOrders *orts_orders_new(const OrtsWorld *world, uint64_t seed);
void orts_orders_free(OrtsOrders *orders);

/// Starts a tick's orders, which go into `answer`. Update the world first.
void orts_orders_begin(OrtsOrders *orders, ArenaAnswer *answer);

/// Randomness from the seat's own seed.
ArenaRng *orts_rng(OrtsOrders *orders);

/// Whether the stock covers `kind`, after what this tick's orders have spent or reserved.
bool orts_can_afford(const OrtsOrders *orders, OrtsKind kind);

/// Keeps the price of `kind`, or all there is, from this tick's later orders.
void orts_reserve(OrtsOrders *orders, OrtsKind kind);

/// Skips the next `ticks` ticks at no cost. Standing orders carry on.
void orts_sleep(OrtsOrders *orders, int ticks);

/// Sends an action as it is.
void orts_act(OrtsOrders *orders, OrtsAction action);

void orts_walk(OrtsOrders *orders, const OrtsObject *unit, OrtsPoint goal);

/// Goes until it touches `target`.
void orts_approach(OrtsOrders *orders, const OrtsObject *unit, OrtsShape target);

/// Gets in range of `target`, which may be a remembered one, and shoots.
void orts_attack(OrtsOrders *orders, const OrtsObject *unit, const OrtsObject *target);

/// Mines the best known patch and carries each load to the nearest control center.
/// With no patch to go to, it explores.
void orts_harvest(OrtsOrders *orders, const OrtsObject *worker);

/// Goes to `site` and starts a building there, once it is paid for and nothing is in the way.
/// Its price is reserved meanwhile, and own idle units are sent off the site.
void orts_build(OrtsOrders *orders, const OrtsObject *worker, OrtsKind kind, OrtsPoint site);

/// Trains the building's unit, if the building is free and there are minerals and room for it.
void orts_train(OrtsOrders *orders, const OrtsObject *building);

/// Goes to see a place that is near and has long been out of sight, then the next.
void orts_explore(OrtsOrders *orders, const OrtsObject *unit);

/// Each shows a shape in the replay viewer until the next answer. `color` is a CSS colour, such as
/// "red" or "#f80", or null for the seat's. `text` is UTF-8.
void orts_draw_line(OrtsOrders *orders, OrtsPoint from, OrtsPoint to, const char *color);
void orts_draw_circle(OrtsOrders *orders, OrtsPoint centre, int radius, const char *color);
void orts_draw_text(OrtsOrders *orders, OrtsPoint centre, const char *text, const char *color);

#ifdef __cplusplus
}
#endif
#endif
