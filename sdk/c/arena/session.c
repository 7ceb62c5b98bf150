#include "session.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "support.h"

enum { USUAL_ACTION_BYTES = 128, READ_BYTES = 4096 };

void arena_answer_add(ArenaAnswer *answer, const char *format, ...) {
    int start = answer->length + (answer->length > 0);
    for (int room = USUAL_ACTION_BYTES;;) {
        answer->actions = (char *)arena_grow(answer->actions, &answer->capacity, start + room, 1);
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(answer->actions + start, (size_t)room, format, arguments);
        va_end(arguments);
        if (length < 0) arena_fail("cannot format the action %s", format);
        if (length < room) {
            if (start > 0) answer->actions[start - 1] = ',';
            answer->length = start + length;
            return;
        }
        room = length + 1;
    }
}

#ifndef __wasm__
static long long message_count, last_message_at;

static long long nanoseconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}
#endif

static bool read_line(FILE *input, char **line, int *capacity) {
    int length = 0;
    while (length == 0 || (*line)[length - 1] != '\n') {
        *line = (char *)arena_grow(*line, capacity, length + READ_BYTES, 1);
        if (!fgets(*line + length, READ_BYTES, input)) break;
        length += (int)strlen(*line + length);
    }
#ifndef __wasm__
    message_count++;
    last_message_at = nanoseconds();
#endif
    return length > 0;
}

/// The first message on stdin, which is kept so that a bot can ask about it at any time.
static const ArenaJson *start_message(void) {
    static ArenaJsonParser parser;
    static const ArenaJson *message;
    static char *line;
    static int capacity;
    if (!line && read_line(stdin, &line, &capacity)) {
        message = arena_json_parse(&parser, line);
        if (!message) arena_fail("the host's message is not JSON");
    }
    return message;
}

#ifdef __wasm__
__attribute__((import_module("arena"), import_name("fuel_left"))) long long arena_host_fuel(void);

long long arena_fuel_left(void) { return arena_host_fuel(); }
#else
long long arena_fuel_left(void) {
    const ArenaJson *limits = arena_json_get(start_message(), "limits");
    const ArenaJson *allowance =
        arena_json_get(limits, message_count > 1 ? "fuel_per_tick" : "fuel_at_start");
    long long used = nanoseconds() - last_message_at;
    return allowance && allowance->number > (double)used ? (long long)allowance->number - used : 0;
}
#endif

const ArenaJson *arena_param(const char *key) {
    return arena_json_get(arena_json_get(start_message(), "params"), key);
}

static const ArenaJson *typed_param(const char *key, ArenaJsonType type, const char *what) {
    const ArenaJson *value = arena_param(key);
    if (value && value->type != type) arena_fail("the parameter %s must be %s", key, what);
    return value;
}

int arena_param_int(const char *key, int fallback) {
    const ArenaJson *value = typed_param(key, ARENA_JSON_NUMBER, "a whole number");
    if (value && value->number != arena_json_int(value)) {
        arena_fail("the parameter %s must be a whole number", key);
    }
    return value ? arena_json_int(value) : fallback;
}

double arena_param_number(const char *key, double fallback) {
    const ArenaJson *value = typed_param(key, ARENA_JSON_NUMBER, "a number");
    return value ? value->number : fallback;
}

bool arena_param_bool(const char *key, bool fallback) {
    const ArenaJson *value = typed_param(key, ARENA_JSON_BOOLEAN, "true or false");
    return value ? value->number != 0 : fallback;
}

const char *arena_param_string(const char *key, const char *fallback) {
    const ArenaJson *value = typed_param(key, ARENA_JSON_STRING, "text");
    return value ? value->string : fallback;
}

static void write_answer(FILE *output, const ArenaAnswer *answer) {
    const char *comma = "";
    fputc('{', output);
    if (answer->length > 0) {
        fprintf(output, "\"actions\":[%s]", answer->actions);
        comma = ",";
    }
    if (answer->draw_length > 0) {
        fprintf(output, "%s\"draw\":[%s]", comma, answer->draw);
        comma = ",";
    }
    if (answer->sleep > 0) {
        fprintf(output, "%s\"sleep\":%d", comma, answer->sleep);
        comma = ",";
    }
    if (answer->delta) fprintf(output, "%s\"delta\":true", comma);
    fputs("}\n", output);
    fflush(output);
}

void arena_serve(FILE *input, FILE *output, ArenaHandler *on_start, ArenaHandler *on_tick,
                 void *context) {
    ArenaJsonParser parser = {NULL, 0, 0};
    ArenaAnswer answer = {NULL, 0, 0, 0, false, NULL, 0, 0};
    char *line = NULL;
    int capacity = 0;
    const ArenaJson *message = input == stdin ? start_message() : NULL;
    for (; message || read_line(input, &line, &capacity); message = NULL) {
        if (!message) message = arena_json_parse(&parser, line);
        if (!message) arena_fail("the host's message is not JSON");
        const ArenaJson *type = arena_json_get(message, "type");
        bool is_start = arena_json_is(type, "start");
        if (!is_start && !arena_json_is(type, "tick")) continue;
        answer.length = answer.draw_length = answer.sleep = 0;
        answer.delta = false;
        (is_start ? on_start : on_tick)(context, message, &answer);
        write_answer(output, &answer);
    }
    free(line);
    free(answer.actions);
    free(answer.draw);
    arena_json_free(&parser);
}
