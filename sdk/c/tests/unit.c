#undef NDEBUG
#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arena/draw.h"
#include "arena/orts.h"

static ArenaJsonParser parser;

/// Takes ' for ", to keep the examples readable.
static const ArenaJson *parse(const char *source) {
    static char text[1024];
    assert(strlen(source) < sizeof text);
    strcpy(text, source);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    return arena_json_parse(&parser, text);
}

static void json_reads_every_type(void) {
    const ArenaJson *root = parse(" {'a': [-3, 2.5e1, true, null, {}], 'seed': 9007199254740991,"
                                  "'text': 'x\\n\\'\\u00e9\\ud83d\\ude00'}\r\n");
    const ArenaJson *list = arena_json_get(root, "a");
    assert(arena_json_int(arena_json_at(list, 0)) == -3);
    assert(arena_json_at(list, 1)->number == 25);
    assert(arena_json_int(arena_json_at(list, 2)) == 1);
    assert(arena_json_at(list, 3)->type == ARENA_JSON_NULL);
    assert(arena_json_at(list, 4)->type == ARENA_JSON_OBJECT);
    assert(!arena_json_at(list, 5) && !arena_json_get(arena_json_get(root, "absent"), "a"));
    assert((uint64_t)arena_json_get(root, "seed")->number == (UINT64_C(1) << 53) - 1);
    assert(arena_json_is(arena_json_get(root, "text"), "x\n\"\xc3\xa9\xf0\x9f\x98\x80"));
}

static void json_refuses_broken_text(void) {
    const char *broken[] = {"",    "{",       "[1,]",      "[1 2]", "{'a' 1}", "{'a'", "'a",
                            "'\\", "'\\u12'", "'\\ud83d'", "tru",   "-",       "1 1",  "[1}"};
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++) assert(!parse(broken[i]));
    char deep[1001] = "";
    memset(deep, '[', 500);
    memset(deep + 500, ']', 500);
    assert(!parse(deep));
}

static void rng_repeats_and_stays_in_range(void) {
    ArenaRng rng = {0};
    assert(arena_rng_next(&rng) == 0xe220a838);
    assert(arena_rng_next(&rng) == 0x6e789e6a);
    unsigned drawn = 0;
    for (int i = 0; i < 100; i++) drawn |= 1u << arena_rng_below(&rng, 5);
    assert(drawn == 0x1f);
    assert(arena_rng_below(&rng, 0) == 0);
}

static void ask_for_deltas(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    (void)context;
    (void)message;
    answer->delta = true;
}

static void answer_at_length(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    (void)context;
    answer->sleep = arena_json_int(arena_json_get(message, "tick"));
    orts_write_action(answer, orts_action(ORTS_DO_STOP, 7));
    arena_answer_add(answer, "{%200s}", "");
}

static void session_answers_start_and_tick_only(void) {
    FILE *input = tmpfile(), *output = tmpfile();
    assert(input && output);
    fprintf(input, "{\"type\":\"start\"}\n{\"type\":\"tick\",%9000s\"tick\":2}\n{\"type\":\"end\"}",
            "");
    rewind(input);
    arena_serve(input, output, ask_for_deltas, answer_at_length, NULL);
    rewind(output);
    char written[512] = "", expected[512];
    snprintf(expected, sizeof expected,
             "{\"delta\":true}\n{\"actions\":[{\"do\":\"stop\",\"id\":7},{%200s}],\"sleep\":2}\n",
             "");
    assert(fread(written, 1, sizeof written - 1, output) > 0 && strcmp(written, expected) == 0);
    fclose(input);
    fclose(output);
}

/// An own worker (1) beside an enemy's barracks site (2), and an own idle barracks (5).
static OrtsWorld *small_world(void) {
    OrtsWorld *world =
        orts_world_new(parse("{'width':64,'height':64,'tile':16,'max_units':9,'novelty':1,'stats':{"
                             "'worker':{'radius':3,'sight':6},'marine':{'cost':50},"
                             "'barracks':{'width':62,'height':46,'sight':4}}}"));
    orts_world_update(
        world,
        parse("{'tick':0,'events':[],'view':{'minerals':70,'tiles':[[1,2,1],[2,2,0]],'objects':["
              "{'id':1,'kind':'worker','owner':'me','x':100,'y':100,'hp':60,'activity':'idle'},"
              "{'id':2,'kind':'barracks','owner':'enemy','x':160,'y':104,'hp':9,"
              "'activity':'under_construction'},"
              "{'id':3,'kind':'dragon','owner':'enemy','x':1,'y':1},"
              "{'id':5,'kind':'barracks','owner':'me','x':900,'y':900,'activity':'idle'}]}}"));
    return world;
}

static void deltas_change_objects(void) {
    OrtsWorld *world = small_world();
    assert(world->objects.count == 3 && world->minerals == 70);
    assert(orts_tiles_contain(&world->blocked, 1, 2) && !orts_tiles_contain(&world->blocked, 2, 2));
    orts_world_update(
        world,
        parse(
            "{'tick':3,'view':{'moved':[[1,104,99],[3,2,2]],'hp':[[1,55]],'carrying':[[1,4]],"
            "'activity':[[1,'moving'],[2,null]],'amount':[[3,1]],"
            "'objects':[{'id':4,'kind':'minerals','owner':'neutral','x':9,'y':9,'amount':8}]},"
            "'events':[{'type':'eclipse'},{'type':'rejected','action':{'id':1},'reason':'no'}]}"));
    const OrtsObject *worker = orts_object(world, 1);
    assert(orts_same_point(worker->position, orts_point(104, 99)));
    assert(worker->hp == 55 && worker->carrying == 4 && worker->activity == ORTS_MOVING);
    assert(orts_object(world, 2)->activity == ORTS_NO_ACTIVITY);
    assert(world->objects.items[2].id == 4 && world->known_patches.items[0].amount == 8);
    assert(world->event_count == 1 && world->events[0].id == 1);
    assert(strcmp(world->events[0].reason, "no") == 0);
    orts_world_free(world);
}

static void buildings_are_remembered_until_seen_missing(void) {
    OrtsWorld *world = small_world();
    orts_world_update(world, parse("{'tick':1,'view':{'moved':[[1,600,600]],'gone':[2]}}"));
    assert(!orts_object(world, 2) && world->enemies.count == 0);
    assert(world->known_enemies.count == 1 && orts_tiles_contain(&world->walls, 10, 6));
    orts_world_update(world, parse("{'tick':2,'view':{'moved':[[1,100,100]]}}"));
    assert(world->known_enemies.count == 0 && !orts_tiles_contain(&world->walls, 10, 6));
    orts_world_free(world);
}

static void minerals_are_spent_once(void) {
    OrtsWorld *world = small_world();
    OrtsOrders *orders = orts_orders_new(world, 0);
    ArenaAnswer answer = {NULL, 0, 0, 0, false, NULL, 0, 0};
    orts_orders_begin(orders, &answer);
    orts_train(orders, orts_object(world, 5));
    orts_train(orders, orts_object(world, 5));
    assert(strcmp(answer.actions, "{\"do\":\"train\",\"id\":5,\"kind\":\"marine\"}") == 0);
    free(answer.actions);
    orts_orders_free(orders);
    orts_world_free(world);
}

static void draw_on_tick_one(void *context, const ArenaJson *message, ArenaAnswer *answer) {
    OrtsOrders *orders = (OrtsOrders *)context;
    orts_orders_begin(orders, answer);
    arena_draw_line(answer, 1, 2, 3, NAN, NULL);
    arena_draw_circle(answer, 1, 2, INFINITY, NULL);
    arena_draw_text(answer, -INFINITY, 2, "lost", NULL);
    if (arena_json_int(arena_json_get(message, "tick")) != 1) return;
    orts_act(orders, orts_action(ORTS_DO_STOP, 7));
    orts_draw_line(orders, orts_point(1, 2), orts_point(30, -40), "red");
    orts_draw_circle(orders, orts_point(1, 2), 20, NULL);
    orts_draw_text(orders, orts_point(1, 2), "hi", "#f80");
    arena_draw_circle(answer, -0.5, 1e30, 2, "");
    orts_sleep(orders, 2);
}

static void shapes_are_sent_once_and_only_if_finite(void) {
    OrtsWorld *world = small_world();
    OrtsOrders *orders = orts_orders_new(world, 0);
    FILE *input = tmpfile(), *output = tmpfile();
    assert(input && output);
    fputs("{\"type\":\"tick\",\"tick\":1}\n{\"type\":\"tick\",\"tick\":4}\n", input);
    rewind(input);
    arena_serve(input, output, ask_for_deltas, draw_on_tick_one, orders);
    rewind(output);
    char written[512] = "";
    const char *expected =
        "{\"actions\":[{\"do\":\"stop\",\"id\":7}],\"draw\":["
        "{\"shape\":\"line\",\"x\":1,\"y\":2,\"x2\":30,\"y2\":-40,\"color\":\"red\"},"
        "{\"shape\":\"circle\",\"x\":1,\"y\":2,\"radius\":20},"
        "{\"shape\":\"text\",\"x\":1,\"y\":2,\"text\":\"hi\",\"color\":\"#f80\"},"
        "{\"shape\":\"circle\",\"x\":-0.5,\"y\":1e+30,\"radius\":2}],\"sleep\":2}\n{}\n";
    assert(fread(written, 1, sizeof written - 1, output) > 0 && strcmp(written, expected) == 0);
    fclose(input);
    fclose(output);
    orts_orders_free(orders);
    orts_world_free(world);
}

static void drawn_text_is_escaped(void) {
    const char *cases[][2] = {
        {"\"\\\n\x1f%s", "\\\"\\\\\\u000a\\u001f%s"},
        {"\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80", "\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80"},
        {"\xff!\xe2\x82", "\\ufffd!\\ufffd\\ufffd"},          // Stray, then cut short.
        {"\xe0\x80\x80", "\\ufffd\\ufffd\\ufffd"},            // Overlong.
        {"\xed\xa0\x80", "\\ufffd\\ufffd\\ufffd"},            // A surrogate.
        {"\xf4\x90\x80\x80", "\\ufffd\\ufffd\\ufffd\\ufffd"}, // Past U+10FFFF.
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ArenaAnswer answer = {NULL, 0, 0, 0, false, NULL, 0, 0};
        arena_draw_text(&answer, 1, 2, cases[i][0], "\"");
        char expected[128];
        snprintf(expected, sizeof expected,
                 "{\"shape\":\"text\",\"x\":1,\"y\":2,\"text\":\"%s\",\"color\":\"\\\"\"}",
                 cases[i][1]);
        assert(strcmp(answer.draw, expected) == 0);
        free(answer.draw);
    }
}

static void paths_use_the_gap_and_cut_no_corner(void) {
    OrtsTileSet walls = {{0}};
    walls.rows[10] = ~(UINT64_C(1) << 40);
    OrtsPathMap map;
    orts_path_search(&map, &walls, orts_circle(orts_tile_square(5, 20).centre, 0));
    OrtsPoint tile = orts_point(5, 0);
    assert(map.steps[0][5] == 35 + 20 + 35);
    while (orts_path_step(&map, &tile)) {
        if (tile.y == 10) assert(tile.x == 40);
        if (tile.y == 9 && tile.x == 39) {
            assert(orts_path_step(&map, &tile) && orts_same_point(tile, orts_point(40, 9)));
        }
    }
    assert(orts_same_point(tile, orts_point(5, 20)));

    walls.rows[10] = UINT64_MAX;
    orts_path_search(&map, &walls, orts_circle(orts_tile_square(5, 20).centre, 0));
    tile = orts_point(5, 0);
    assert(!orts_path_step(&map, &tile));
}

static void a_line_may_graze_but_not_cut(void) {
    OrtsShape wall = {{0, 0}, {10, 5}, 0};
    assert(!orts_obstructs(wall, orts_circle(orts_point(-50, 8), 3), orts_point(50, 8)));
    assert(orts_obstructs(wall, orts_circle(orts_point(-50, 7), 3), orts_point(50, 7)));
    assert(!orts_obstructs(wall, orts_circle(orts_point(20, 0), 3), orts_point(0, 20)));
    assert(orts_obstructs(wall, orts_circle(orts_point(19, 0), 3), orts_point(0, 19)));
}

int main(void) {
    json_reads_every_type();
    json_refuses_broken_text();
    rng_repeats_and_stays_in_range();
    session_answers_start_and_tick_only();
    deltas_change_objects();
    buildings_are_remembered_until_seen_missing();
    minerals_are_spent_once();
    shapes_are_sent_once_and_only_if_finite();
    drawn_text_is_escaped();
    paths_use_the_gap_and_cut_no_corner();
    a_line_may_graze_but_not_cut();
    arena_json_free(&parser);
    puts("all tests passed");
    return 0;
}
