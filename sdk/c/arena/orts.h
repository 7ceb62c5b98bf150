// Everything that a bot for `orts` needs, in C or C++.
#ifndef ARENA_ORTS_H
#define ARENA_ORTS_H

#include "orts_orders.h"
#include "orts_paths.h"
#include "orts_world.h"
#include "session.h"
#include "support.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Reads the world and gives one tick's orders.
typedef void OrtsBot(const OrtsWorld *world, OrtsOrders *orders);

/// Plays one game on stdin and stdout.
void orts_run(OrtsBot *bot);

#ifdef __cplusplus
}
#endif
#endif
