// A bot for `transit` that takes the delivery that pays most for its length, and buys a
// right-of-way.
#include "arena/session.h"
#include "arena/support.h"

// The cash that a right-of-way must leave. With less, fares are a risk; with more, it is too late.
enum { MIN_RESERVE = 10, MAX_RESERVE = 39 };
enum { FAR = 1000000 };

typedef struct {
    int ends[2], length;
} Segment;

typedef struct {
    int junction, payoff;
} Offer;

static int seat, right_of_way_price, junction_count, segment_count;
static Segment *segments;
static int *distances;

static int int_field(const ArenaJson *object, const char *key) {
    return arena_json_int(arena_json_get(object, key));
}

static int length_of(const ArenaJson *array) {
    int length = 0;
    ARENA_JSON_EACH(item, array) length++;
    return length;
}

static Offer read_offer(const ArenaJson *question, int index) {
    const ArenaJson *it = arena_json_at(arena_json_get(question, "offers"), index);
    Offer offer = {int_field(it, "junction"), int_field(it, "payoff")};
    return offer;
}

// Sets each junction's shortest distance, by going over the segments until none gives a shortcut.
static void measure_from(int start) {
    for (int junction = 0; junction < junction_count; junction++) distances[junction] = FAR;
    distances[start] = 0;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (const Segment *it = segments; it < segments + segment_count; it++) {
            for (int end = 0; end < 2; end++) {
                int distance = distances[it->ends[1 - end]] + it->length;
                if (distance >= distances[it->ends[end]]) continue;
                distances[it->ends[end]] = distance;
                has_changed = true;
            }
        }
    }
}

// The questions are destination, segment, purchase and sale. With no action, the conductor decides.
static void decide(const ArenaJson *view, ArenaAnswer *answer) {
    const ArenaJson *question = arena_json_get(view, "question");
    const ArenaJson *type = arena_json_get(question, "type");
    if (arena_json_is(type, "destination")) {
        measure_from(int_field(arena_json_at(arena_json_get(view, "players"), seat), "junction"));
        Offer best = read_offer(question, 0), other = read_offer(question, 1);
        if (other.payoff * distances[best.junction] > best.payoff * distances[other.junction]) {
            best = other;
        }
        arena_answer_add(answer, "{\"type\":\"destination\",\"junction\":%d}", best.junction);
    } else if (arena_json_is(type, "purchase") && int_field(question, "right_of_way")) {
        int reserve = int_field(view, "cash") - right_of_way_price;
        if (MIN_RESERVE <= reserve && reserve <= MAX_RESERVE) {
            arena_answer_add(answer, "{\"type\":\"buy_right_of_way\"}");
        }
    }
}

static void on_tick(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    (void)context;
    ARENA_JSON_EACH(event, arena_json_get(message, "events")) {
        if (arena_json_is(arena_json_get(event, "type"), "arrived")) {
            arena_log("earned %d at junction %d", int_field(event, "payoff"),
                      int_field(event, "junction"));
        }
    }
    decide(arena_json_get(message, "view"), answer);
}

static void on_start(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    (void)context, (void)answer;
    const ArenaJson *game = arena_json_get(message, "game");
    if (!arena_json_is(game, "transit")) {
        arena_fail("this bot plays transit, but the game is \"%s\"", arena_json_string(game));
    }
    const ArenaJson *setup = arena_json_get(message, "setup");
    seat = int_field(message, "seat");
    right_of_way_price = int_field(arena_json_get(setup, "constants"), "right_of_way_price");
    junction_count = length_of(arena_json_get(setup, "junctions"));
    segment_count = length_of(arena_json_get(setup, "segments"));
    distances = (int *)arena_allocate((size_t)junction_count * sizeof(int));
    segments = (Segment *)arena_allocate((size_t)segment_count * sizeof(Segment));
    Segment *segment = segments;
    ARENA_JSON_EACH(it, arena_json_get(setup, "segments")) {
        for (int end = 0; end < 2; end++) {
            segment->ends[end] = arena_json_int(arena_json_at(arena_json_get(it, "ends"), end));
        }
        segment->length = int_field(it, "length");
        segment++;
    }
}

int main(void) {
    arena_serve(stdin, stdout, on_start, on_tick, NULL);
    return 0;
}
