// A bot for `delivery` that takes what fits and walks to the nearest destination.
#include <stdlib.h>

#include "arena/session.h"
#include "arena/support.h"

enum { CACHED_TILES = 4000000, UNREACHABLE = -1, NO_GOAL = 0 };

// A tile is an index into the map with a wall round it.
typedef struct {
    bool is_land, may_hold_packages;
    int *distances; // Null until distances_to needs them.
} Tile;

typedef struct {
    int id, weight, destination;
} Package;

// The ids of a pick or a drop. Any that do not fit wait for the next turn.
typedef struct {
    char text[4096];
    int length;
} IdList;

static int seat, capacity, stride, tile_count, map_count, goal;
static Tile *tiles;
static int *queue;

static int int_field(const ArenaJson *object, const char *key) {
    return arena_json_int(arena_json_get(object, key));
}

static int tile_field(const ArenaJson *object, const char *key) {
    const ArenaJson *point = arena_json_get(object, key);
    return int_field(point, "y") * stride + int_field(point, "x");
}

static Package read_package(const ArenaJson *it) {
    Package package = {int_field(it, "id"), int_field(it, "weight"), tile_field(it, "destination")};
    return package;
}

static void add_id(IdList *ids, int id) {
    size_t room = sizeof ids->text - (size_t)ids->length;
    if (room < sizeof ",2147483647") return;
    ids->length += snprintf(ids->text + ids->length, room, "%s%d", ids->length ? "," : "", id);
}

// The sides are north, east, south and west.
static int neighbour(int tile, int side) {
    const int steps[] = {stride, 1, -stride, -1};
    return tile + steps[side];
}

// Each tile's steps to `target` over land, breadth first. The result lasts until the next call.
static const int *distances_to(int target) {
    if (tiles[target].distances) return tiles[target].distances;
    if (++map_count > CACHED_TILES / tile_count) {
        for (int tile = 0; tile < tile_count; tile++) {
            free(tiles[tile].distances);
            tiles[tile].distances = NULL;
        }
        map_count = 1;
    }
    int *distances = (int *)arena_allocate((size_t)tile_count * sizeof(int));
    for (int tile = 0; tile < tile_count; tile++) distances[tile] = UNREACHABLE;
    distances[target] = 0;
    queue[0] = target;
    for (int head = 0, length = 1; head < length; head++) {
        for (int side = 0; side < 4; side++) {
            int next = neighbour(queue[head], side);
            if (!tiles[next].is_land || distances[next] != UNREACHABLE) continue;
            distances[next] = distances[queue[head]] + 1;
            queue[length++] = next;
        }
    }
    return tiles[target].distances = distances;
}

static int nearer(const int *distances, int best, int other) {
    bool is_better = best == NO_GOAL || distances[other] < distances[best];
    return distances[other] > 0 && is_better ? other : best;
}

// The nearest destination, or with no cargo the nearest tile that may hold packages.
static int nearest_goal(int tile, const ArenaJson *cargo) {
    const int *distances = distances_to(tile);
    int best = NO_GOAL;
    ARENA_JSON_EACH(it, cargo) best = nearer(distances, best, read_package(it).destination);
    if (best != NO_GOAL) return best;
    for (int stop = 0; stop < tile_count; stop++) {
        if (tiles[stop].may_hold_packages) best = nearer(distances, best, stop);
    }
    return best;
}

// An action bids 1 unless it has a "bid".
static void decide(int tile, const ArenaJson *view, ArenaAnswer *answer) {
    const ArenaJson *cargo = arena_json_get(view, "cargo");
    IdList arrived = {"", 0}, fitting = {"", 0};
    int room = capacity;
    ARENA_JSON_EACH(it, cargo) {
        Package package = read_package(it);
        room -= package.weight;
        if (package.destination == tile) add_id(&arrived, package.id);
    }
    tiles[tile].may_hold_packages = false;
    ARENA_JSON_EACH(it, arena_json_get(view, "here")) {
        Package package = read_package(it);
        if (package.weight > capacity || distances_to(tile)[package.destination] < 0) continue;
        tiles[tile].may_hold_packages = true;
        // The game skips those that no longer fit.
        if (package.weight <= room) add_id(&fitting, package.id);
    }

    if (arrived.length > 0) {
        arena_answer_add(answer, "{\"type\":\"drop\",\"packages\":[%s]}", arrived.text);
    } else if (fitting.length > 0) {
        arena_answer_add(answer, "{\"type\":\"pick\",\"packages\":[%s]}", fitting.text);
        goal = NO_GOAL;
    } else {
        if (goal == NO_GOAL || goal == tile) goal = nearest_goal(tile, cargo);
        if (goal == NO_GOAL) return;
        const int *distances = distances_to(goal);
        int side = 0;
        while (distances[neighbour(tile, side)] != distances[tile] - 1) side++;
        arena_answer_add(answer, "{\"type\":\"move\",\"direction\":\"%c\"}", "NESW"[side]);
    }
}

static void on_tick(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    (void)context;
    ARENA_JSON_EACH(event, arena_json_get(message, "events")) {
        // A push can knock a package off the robot.
        bool is_drop = arena_json_is(arena_json_get(event, "type"), "dropped");
        if (!is_drop || int_field(event, "seat") != seat) continue;
        tiles[tile_field(event, "at")].may_hold_packages = true;
        goal = NO_GOAL;
    }
    const ArenaJson *view = arena_json_get(message, "view");
    ARENA_JSON_EACH(robot, arena_json_get(view, "robots")) {
        if (int_field(robot, "seat") == seat) decide(tile_field(robot, "at"), view, answer);
    }
}

static void on_start(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    (void)context, (void)answer;
    const ArenaJson *game = arena_json_get(message, "game");
    if (!arena_json_is(game, "delivery")) {
        arena_fail("this bot plays delivery, but the game is \"%s\"", arena_json_string(game));
    }
    const ArenaJson *setup = arena_json_get(message, "setup");
    int y = int_field(setup, "height");
    seat = int_field(message, "seat");
    capacity = int_field(setup, "capacity");
    stride = int_field(setup, "width") + 2;
    tile_count = stride * (y + 2);
    tiles = (Tile *)arena_allocate((size_t)tile_count * sizeof(Tile));
    queue = (int *)arena_allocate((size_t)tile_count * sizeof(int));
    ARENA_JSON_EACH(row, arena_json_get(setup, "rows")) {
        Tile *tile = &tiles[y-- * stride + 1];
        for (const char *symbol = arena_json_string(row); *symbol; symbol++, tile++) {
            tile->is_land = *symbol == '.' || *symbol == '@';
            tile->may_hold_packages = *symbol == '@';
        }
    }
}

int main(void) {
    arena_serve(stdin, stdout, on_start, on_tick, NULL);
    return 0;
}
