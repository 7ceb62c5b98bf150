#include "simple.h"

#include <string.h>

#include "support.h"

typedef struct {
    ArenaChooser *choose;
    ArenaRng rng;
} Bot;

static void on_start(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    (void)answer;
    ((Bot *)context)->rng.state = (uint64_t)arena_json_get(message, "seed")->number;
}

static void on_tick(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    Bot *bot = (Bot *)context;
    bot->choose(arena_json_get(message, "view"), &bot->rng, answer);
}

void arena_run(ArenaChooser *choose) {
    Bot bot = {choose, {0}};
    arena_serve(stdin, stdout, on_start, on_tick, &bot);
}

static void append(ArenaAnswer *answer, const char *text) {
    int length = (int)strlen(text);
    answer->actions =
        (char *)arena_grow(answer->actions, &answer->capacity, answer->length + length + 1, 1);
    memcpy(answer->actions + answer->length, text, (size_t)length + 1);
    answer->length += length;
}

static void append_string(ArenaAnswer *answer, const char *text) {
    append(answer, "\"");
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        char spelling[8] = {(char)*byte};
        if (*byte < ' ' || *byte == '"' || *byte == '\\') {
            snprintf(spelling, sizeof spelling, "\\u%04x", *byte);
        }
        append(answer, spelling);
    }
    append(answer, "\"");
}

static void append_json(ArenaAnswer *answer, const ArenaJson *value) {
    bool is_object = value && value->type == ARENA_JSON_OBJECT;
    char number[32];
    switch (value ? value->type : ARENA_JSON_NULL) {
    case ARENA_JSON_NULL: append(answer, "null"); break;
    case ARENA_JSON_BOOLEAN: append(answer, value->number ? "true" : "false"); break;
    case ARENA_JSON_NUMBER:
        snprintf(number, sizeof number, "%.17g", value->number);
        append(answer, number);
        break;
    case ARENA_JSON_STRING: append_string(answer, value->string); break;
    case ARENA_JSON_ARRAY:
    case ARENA_JSON_OBJECT:
        append(answer, is_object ? "{" : "[");
        for (const ArenaJson *part = value->first; part; part = part->next) {
            if (is_object) {
                append_string(answer, part->key);
                append(answer, ":");
            }
            append_json(answer, part);
            if (part->next) append(answer, ",");
        }
        append(answer, is_object ? "}" : "]");
    }
}

void arena_answer_add_json(ArenaAnswer *answer, const ArenaJson *action) {
    if (answer->length > 0) append(answer, ",");
    append_json(answer, action);
}
