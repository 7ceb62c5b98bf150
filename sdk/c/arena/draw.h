// Shapes that the replay viewer shows to the bot's author until its next answer, for any game.
//
// `color` is a CSS colour, such as "red" or "#f80", or null for the seat's. A shape with a NaN or
// infinite number is left out.
#ifndef ARENA_DRAW_H
#define ARENA_DRAW_H

#include "session.h"

#ifdef __cplusplus
extern "C" {
#endif

void arena_draw_line(ArenaAnswer *answer, double x, double y, double x2, double y2,
                     const char *color);
void arena_draw_circle(ArenaAnswer *answer, double x, double y, double radius, const char *color);

/// `text` is UTF-8. Each byte that is not shows as U+FFFD.
void arena_draw_text(ArenaAnswer *answer, double x, double y, const char *text, const char *color);

#ifdef __cplusplus
}
#endif
#endif
