// A JSON reader. A missing value is a null pointer, which every accessor accepts.
#ifndef ARENA_JSON_H
#define ARENA_JSON_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    ARENA_JSON_NULL,
    ARENA_JSON_BOOLEAN,
    ARENA_JSON_NUMBER,
    ARENA_JSON_STRING,
    ARENA_JSON_ARRAY,
    ARENA_JSON_OBJECT
} ArenaJsonType;

typedef struct ArenaJson {
    ArenaJsonType type;
    /// Its name, if it is a member of an object.
    const char *key;
    const char *string;
    /// A boolean is 0 or 1.
    double number;
    /// The first value inside this one, and the one that follows this one.
    const struct ArenaJson *first, *next;
} ArenaJson;

/// Holds the values of the latest parse. Starts zeroed.
typedef struct {
    ArenaJson *values;
    int count, capacity;
} ArenaJsonParser;

/// Null if `text` is ill-formed. Strings are decoded in place, so the result lasts until `text`
/// changes or the parser is used again.
const ArenaJson *arena_json_parse(ArenaJsonParser *parser, char *text);
void arena_json_free(ArenaJsonParser *parser);

const ArenaJson *arena_json_get(const ArenaJson *object, const char *key);
const ArenaJson *arena_json_at(const ArenaJson *array, int index);

/// 0 for anything but a boolean or a number that fits.
int arena_json_int(const ArenaJson *value);

/// "" for anything but a string.
const char *arena_json_string(const ArenaJson *value);
bool arena_json_is(const ArenaJson *value, const char *string);

#define ARENA_JSON_EACH(item, array) \
    for (const ArenaJson *item = arena_json_at(array, 0); item; item = item->next)

#ifdef __cplusplus
}
#endif
#endif
