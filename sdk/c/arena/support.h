// Logging, failing and allocating.
#ifndef ARENA_SUPPORT_H
#define ARENA_SUPPORT_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Writes a line to the bot's log. Use it in place of printf: stdout carries the protocol.
void arena_log(const char *format, ...) __attribute__((format(printf, 1, 2)));

/// Logs a line and aborts.
void arena_fail(const char *format, ...) __attribute__((format(printf, 1, 2), noreturn));

/// Zeroed memory. Never null.
void *arena_allocate(size_t size);

/// Grows an array to hold at least `count` items, and returns its place. New items are zeroed.
void *arena_grow(void *items, int *capacity, int count, size_t item_size);

#ifdef __cplusplus
}
#endif
#endif
