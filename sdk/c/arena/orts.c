#include "orts.h"

typedef struct {
    OrtsBot *bot;
    OrtsWorld *world;
    OrtsOrders *orders;
} Game;

static void on_start(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    Game *game = (Game *)context;
    const ArenaJson *name = arena_json_get(message, "game"),
                    *seed = arena_json_get(message, "seed");
    if (!arena_json_is(name, "orts")) {
        arena_fail("this bot plays orts, but the game is \"%s\"", arena_json_string(name));
    }
    game->world = orts_world_new(arena_json_get(message, "setup"));
    game->orders = orts_orders_new(game->world, seed ? (uint64_t)seed->number : 0);
    answer->delta = true;
}

static void on_tick(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    Game *game = (Game *)context;
    if (!game->world) arena_fail("a tick came before the start");
    orts_world_update(game->world, message);
    orts_orders_begin(game->orders, answer);
    game->bot(game->world, game->orders);
}

void orts_run(OrtsBot *bot) {
    Game game = {bot, NULL, NULL};
    arena_serve(stdin, stdout, on_start, on_tick, &game);
    orts_orders_free(game.orders);
    orts_world_free(game.world);
}
