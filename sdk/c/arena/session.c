#include "session.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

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

static bool read_line(FILE *input, char **line, int *capacity) {
    int length = 0;
    while (length == 0 || (*line)[length - 1] != '\n') {
        *line = (char *)arena_grow(*line, capacity, length + READ_BYTES, 1);
        if (!fgets(*line + length, READ_BYTES, input)) break;
        length += (int)strlen(*line + length);
    }
    return length > 0;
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
    while (read_line(input, &line, &capacity)) {
        const ArenaJson *message = arena_json_parse(&parser, line);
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
