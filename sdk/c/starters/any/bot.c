#include "arena/simple.h"

// Adds the action for this view. The game's rules say what a view and an action hold.
// To write one of your own: arena_answer_add(answer, "{\"column\":%d}", 3);
static void choose(const ArenaJson *view, ArenaRng *rng, ArenaAnswer *answer) {
    const ArenaJson *legal = arena_json_get(view, "legal");
    int count = 0;
    ARENA_JSON_EACH(action, legal) count++;
    if (count > 0) arena_answer_add_json(answer, arena_json_at(legal, arena_rng_below(rng, count)));
}

int main(void) { arena_run(choose); }
