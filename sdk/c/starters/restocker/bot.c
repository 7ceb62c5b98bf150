// A bot for `restocker` that goes to the nearest chest or trap until all are done, and then leaves.
#include "arena/session.h"
#include "arena/support.h"

// A cell is an index into the largest level, with a wall round it.
enum { STRIDE = 102, CELLS = STRIDE * STRIDE, MAX_JOBS = 100, MAX_CHEST_GOLD = 6 };

// The steps to the north, east, south and west.
static const int STEPS[] = {-STRIDE, 1, STRIDE, -1};

typedef struct {
    int goal;
    char *directions; // The way on from each cell before the goal.
} Leg;

static bool is_floor[CELLS], is_goal[CELLS];
static Leg tour[MAX_JOBS + 1];
static int share, leg, last_leg;

static int int_field(const ArenaJson *object, const char *key) {
    return arena_json_int(arena_json_get(object, key));
}

static int cell(const ArenaJson *point) {
    return (int_field(point, "y") + 1) * STRIDE + int_field(point, "x") + 1;
}

static bool contains(const ArenaJson *points, int wanted) {
    ARENA_JSON_EACH(point, points) {
        if (cell(point) == wanted) return true;
    }
    return false;
}

// Searches breadth first. The game's floor is always connected.
static Leg leg_to_nearest_goal(int start) {
    static int queue[CELLS], entered_by[CELLS];
    bool is_seen[CELLS] = {false};
    int head = 0, length = 1;
    queue[0] = start;
    is_seen[start] = true;
    for (; !is_goal[queue[head]]; head++) {
        for (int side = 0; side < 4; side++) {
            int next = queue[head] + STEPS[side];
            if (!is_floor[next] || is_seen[next]) continue;
            is_seen[next] = true;
            entered_by[next] = side;
            queue[length++] = next;
        }
    }
    Leg found = {queue[head], (char *)arena_allocate(CELLS)};
    for (int here = found.goal; here != start;) {
        int side = entered_by[here];
        here -= STEPS[side];
        found.directions[here] = "NESW"[side];
    }
    return found;
}

// Works out the whole tour, since the start has far more fuel than a tick.
static void plan(const ArenaJson *setup) {
    int gold = int_field(setup, "gold"), chests = 0, traps = 0;
    ARENA_JSON_EACH(chest, arena_json_get(setup, "chests")) {
        // A chest takes at least 1 gold.
        if (chests == gold) break;
        is_goal[cell(chest)] = true;
        chests++;
    }
    ARENA_JSON_EACH(trap, arena_json_get(setup, "traps")) {
        is_goal[cell(trap)] = true;
        traps++;
    }
    share = gold >= chests * MAX_CHEST_GOLD ? (int)MAX_CHEST_GOLD : gold / chests;

    int entrance = cell(arena_json_get(setup, "entrance")), here = entrance;
    for (; last_leg < chests + traps; last_leg++) {
        tour[last_leg] = leg_to_nearest_goal(here);
        here = tour[last_leg].goal;
        is_goal[here] = false;
    }
    is_goal[entrance] = true;
    tour[last_leg] = leg_to_nearest_goal(here);
}

static void on_tick(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    (void)context;
    const ArenaJson *view = arena_json_get(message, "view");
    int here = cell(arena_json_get(view, "position"));
    bool has_arrived = here == tour[leg].goal;
    if (has_arrived && contains(arena_json_get(view, "sprung_traps"), here)) {
        arena_answer_add(answer, "{\"type\":\"reset\"}");
    } else if (has_arrived && contains(arena_json_get(view, "empty_chests"), here)) {
        arena_answer_add(answer, "{\"type\":\"fill\",\"gold\":%d}", share);
    } else if (has_arrived && leg == last_leg) {
        arena_answer_add(answer, "{\"type\":\"leave\"}");
    } else {
        if (has_arrived) leg++;
        char direction = tour[leg].directions[here];
        arena_answer_add(answer, "{\"type\":\"move\",\"direction\":\"%c\"}", direction);
    }
}

static void on_start(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    (void)context, (void)answer;
    const ArenaJson *game = arena_json_get(message, "game");
    if (!arena_json_is(game, "restocker")) {
        arena_fail("this bot plays restocker, but the game is \"%s\"", arena_json_string(game));
    }
    const ArenaJson *setup = arena_json_get(message, "setup");
    int row_start = STRIDE + 1;
    ARENA_JSON_EACH(row, arena_json_get(setup, "rows")) {
        const char *symbols = arena_json_string(row);
        for (int x = 0; symbols[x]; x++) is_floor[row_start + x] = symbols[x] != '#';
        row_start += STRIDE;
    }
    plan(setup);
}

int main(void) {
    arena_serve(stdin, stdout, on_start, on_tick, NULL);
    return 0;
}
