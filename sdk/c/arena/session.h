// The run loop, for any game.
#ifndef ARENA_SESSION_H
#define ARENA_SESSION_H

#include <stdio.h>

#include "json.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The answer to one message.
typedef struct {
    /// JSON objects with commas between them.
    char *actions;
    int length, capacity;
    /// How many ticks to skip after this one.
    int sleep;
    /// In the answer to `start`: asks for changes in place of full views.
    bool delta;
    /// The shapes from draw.h: JSON objects with commas between them.
    char *draw;
    int draw_length, draw_capacity;
} ArenaAnswer;

/// Adds an action: a JSON object, formatted as by printf.
void arena_answer_add(ArenaAnswer *answer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/// Fills in the answer to a `start` or `tick` message, which lasts for the call.
typedef void ArenaHandler(void *context, const ArenaJson *message, ArenaAnswer *answer);

/// Answers the host's messages until `input` ends.
void arena_serve(FILE *input, FILE *output, ArenaHandler *on_start, ArenaHandler *on_tick,
                 void *context);

/// The fuel that the bot may still use before it is paused and misses this tick. Natively it is an
/// estimate, which counts one unit for each nanosecond since the last message.
long long arena_fuel_left(void);

/// The parameter `key` that the bot was given, as in `bot.wasm,depth=3`, or null.
const ArenaJson *arena_param(const char *key);

/// The same, or else `fallback`. A parameter of another type ends the bot with a message.
int arena_param_int(const char *key, int fallback);
double arena_param_number(const char *key, double fallback);
bool arena_param_bool(const char *key, bool fallback);
const char *arena_param_string(const char *key, const char *fallback);

#ifdef __cplusplus
}
#endif
#endif
