// The shortest way to write a bot, for any game.
#ifndef ARENA_SIMPLE_H
#define ARENA_SIMPLE_H

#include "rng.h"
#include "session.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Adds the actions for one view to `answer`. `rng` is seeded from the game.
typedef void ArenaChooser(const ArenaJson *view, ArenaRng *rng, ArenaAnswer *answer);

/// Plays one game, and calls `choose` with each view.
void arena_run(ArenaChooser *choose);

/// Adds a part of a message as an action, such as an element of a view's `legal`.
void arena_answer_add_json(ArenaAnswer *answer, const ArenaJson *action);

#ifdef __cplusplus
}
#endif
#endif
