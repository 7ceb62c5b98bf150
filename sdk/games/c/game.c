// Nim, on the bare game protocol: each line of stdin gets one line of JSON on stdout.
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>

#include "arena/json.h"

static int stones, turn;
static bool pictures;

static void describe(void) {
    printf("\"name\":\"nim\",\"summary\":\"Whoever takes the last stone wins\",\"seats\":[2,2],"
           "\"rules\":\"Two players take turns to take one to three stones. A view has `stones` and "
           "`legal`, and an action is one of `legal`. A player who makes no legal move takes one "
           "stone.\"");
}

static int most(void) { return stones < 3 ? stones : 3; }

static void start(const ArenaJson *message) {
    stones = 15 + (int)((long long)arena_json_get(message, "seed")->number % 16);
    pictures = arena_json_int(arena_json_get(message, "pictures"));
    printf("\"size\":[6,5]");
}

static void step(const ArenaJson *message) {
    int taken = 0, index = 0, rejected = 0;
    printf("\"rejected\":[");
    ARENA_JSON_EACH(action, arena_json_at(arena_json_get(message, "actions"), turn)) {
        // An action may be any JSON value.
        int count = action->type == ARENA_JSON_NUMBER ? arena_json_int(action) : 0;
        if (!taken && count >= 1 && count <= most() && count == action->number) {
            taken = count;
        } else {
            printf("%s{\"seat\":%d,\"index\":%d,\"reason\":\"a move is one of `legal`\"}",
                   rejected++ ? "," : "", turn, index);
        }
        index++;
    }
    printf("]");
    stones -= taken ? taken : 1;
    turn = 1 - turn;
}

/// Adds the views or the result to the answer, and the picture.
static void show(void) {
    if (stones == 0) {
        printf(",\"result\":{\"ranks\":[%d,%d],\"reason\":\"{%d} took the last stone\"}", 2 - turn,
               1 + turn, 1 - turn);
    } else {
        printf(",\"views\":[%s{\"stones\":%d,\"legal\":[%.*s]}%s]", turn ? "null," : "", stones,
               2 * most() - 1, "1,2,3", turn ? "" : ",null");
    }
    if (!pictures) return;
    printf(",\"picture\":[");
    for (int i = 0; i < stones; i++) {
        printf("%s{\"shape\":\"circle\",\"x\":%d.5,\"y\":%d.5,\"radius\":0.4,\"seat\":%d}",
               i ? "," : "", i % 6, i / 6, turn);
    }
    printf("]");
}

int main(void) {
    static ArenaJsonParser parser;
    static char *line;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0; fflush(stdout)) {
        const ArenaJson *message = arena_json_parse(&parser, line);
        const ArenaJson *type = arena_json_get(message, "type");
        printf("{");
        if (arena_json_is(type, "describe")) {
            describe();
        } else if (arena_json_is(type, "start") || arena_json_is(type, "step")) {
            (arena_json_is(type, "start") ? start : step)(message);
            show();
        } else {
            fputs("this program is a game, and not a bot\n", stderr);
            return 1;
        }
        printf("}\n");
    }
}
