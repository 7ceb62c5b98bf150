#include "support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void arena_log(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

void arena_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    abort();
}

void *arena_allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) arena_fail("out of memory");
    return memory;
}

void *arena_grow(void *items, int *capacity, int count, size_t item_size) {
    if (count <= *capacity) return items;
    size_t old_size = (size_t)*capacity * item_size;
    *capacity = count + count / 2 + 8;
    size_t new_size = (size_t)*capacity * item_size;
    char *grown = (char *)realloc(items, new_size);
    if (!grown) arena_fail("out of memory");
    memset(grown + old_size, 0, new_size - old_size);
    return grown;
}
