#include "orts_messages.h"

#include "support.h"

// Each list is in the order of its enum.
static const char *const KINDS[] = {"worker",   "marine",  "tank",     "control_center",
                                    "barracks", "factory", "minerals", "sheep"};
static const char *const OWNERS[] = {"me", "enemy"};
static const char *const ACTIVITIES[] = {"idle",     "moving",   "attacking",         "mining",
                                         "building", "training", "under_construction"};
static const char *const EVENT_TYPES[] = {"blocked", "died", "exhausted", "rejected"};
static const char *const VERBS[] = {"move", "attack", "mine", "return", "build", "train", "stop"};

#define COUNT(names) ((int)(sizeof(names) / sizeof *(names)))

/// `count` if the name is not listed.
static int index_of(const ArenaJson *name, const char *const *names, int count) {
    int index = 0;
    while (index < count && !arena_json_is(name, names[index])) index++;
    return index;
}

static int field(const ArenaJson *object, const char *key) {
    return arena_json_int(arena_json_get(object, key));
}

const char *orts_kind_name(OrtsKind kind) { return KINDS[kind]; }

OrtsAction orts_action(OrtsVerb verb, int id) {
    OrtsAction action = {verb, id, 0, ORTS_WORKER, {0, 0}, 0};
    return action;
}

void orts_write_action(ArenaAnswer *answer, OrtsAction action) {
    char details[96] = "";
    int x = action.place.x, y = action.place.y;
    switch (action.verb) {
    case ORTS_DO_MOVE:
        if (action.speed == 0) {
            snprintf(details, sizeof details, ",\"x\":%d,\"y\":%d", x, y);
        } else {
            snprintf(details, sizeof details, ",\"x\":%d,\"y\":%d,\"speed\":%d", x, y,
                     action.speed);
        }
        break;
    case ORTS_DO_ATTACK:
    case ORTS_DO_MINE:
    case ORTS_DO_RETURN:
        snprintf(details, sizeof details, ",\"target\":%d", action.target);
        break;
    case ORTS_DO_BUILD:
        snprintf(details, sizeof details, ",\"kind\":\"%s\",\"x\":%d,\"y\":%d", KINDS[action.kind],
                 x, y);
        break;
    case ORTS_DO_TRAIN:
        snprintf(details, sizeof details, ",\"kind\":\"%s\"", KINDS[action.kind]);
        break;
    case ORTS_DO_STOP:
        break;
    }
    arena_answer_add(answer, "{\"do\":\"%s\",\"id\":%d%s}", VERBS[action.verb], action.id, details);
}

static void read_stats(const ArenaJson *json, OrtsStats *stats) {
    stats->cost = field(json, "cost");
    stats->hp = field(json, "hp");
    stats->armor = field(json, "armor");
    stats->sight = field(json, "sight");
    stats->build_ticks = field(json, "build_ticks");
    stats->radius = field(json, "radius");
    stats->width = field(json, "width");
    stats->height = field(json, "height");
    stats->speed = field(json, "speed");
    stats->range = field(json, "range");
    stats->min_damage = field(json, "min_damage");
    stats->max_damage = field(json, "max_damage");
    stats->cooldown = field(json, "cooldown");
    stats->amount = field(json, "amount");
}

void orts_read_settings(const ArenaJson *setup, OrtsSettings *settings) {
    if (field(setup, "width") != ORTS_MAP_TILES || field(setup, "height") != ORTS_MAP_TILES ||
        field(setup, "tile") != ORTS_TILE) {
        arena_fail("this library needs a map of %d by %d tiles of %d points", ORTS_MAP_TILES,
                   ORTS_MAP_TILES, ORTS_TILE);
    }
    settings->max_ticks = field(setup, "max_ticks");
    settings->starting_minerals = field(setup, "starting_minerals");
    settings->starting_workers = field(setup, "starting_workers");
    settings->max_units = field(setup, "max_units");
    settings->mining_ticks = field(setup, "mining_ticks");
    settings->max_load = field(setup, "max_load");
    settings->miners_per_patch = field(setup, "miners_per_patch");
    settings->mine_reach = field(setup, "mine_reach");
    settings->return_reach = field(setup, "return_reach");
    settings->build_reach = field(setup, "build_reach");
    settings->extra_clusters = field(setup, "extra_clusters");
    settings->patches_per_cluster = field(setup, "patches_per_cluster");
    settings->sheep = field(setup, "sheep");
    const ArenaJson *stats = arena_json_get(setup, "stats");
    for (int kind = 0; kind < ORTS_KIND_COUNT; kind++) {
        read_stats(arena_json_get(stats, KINDS[kind]), &settings->stats[kind]);
    }
}

OrtsActivity orts_read_activity(const ArenaJson *name) {
    return (OrtsActivity)index_of(name, ACTIVITIES, COUNT(ACTIVITIES));
}

bool orts_read_object(const ArenaJson *json, OrtsObject *object) {
    object->id = field(json, "id");
    object->kind = (OrtsKind)index_of(arena_json_get(json, "kind"), KINDS, COUNT(KINDS));
    object->owner = (OrtsOwner)index_of(arena_json_get(json, "owner"), OWNERS, COUNT(OWNERS));
    object->activity = orts_read_activity(arena_json_get(json, "activity"));
    object->position = orts_point(field(json, "x"), field(json, "y"));
    object->hp = field(json, "hp");
    object->amount = field(json, "amount");
    object->carrying = field(json, "carrying");
    return object->kind != ORTS_KIND_COUNT;
}

bool orts_read_event(const ArenaJson *json, OrtsEvent *event) {
    int type = index_of(arena_json_get(json, "type"), EVENT_TYPES, COUNT(EVENT_TYPES));
    if (type == COUNT(EVENT_TYPES)) return false;
    event->type = (OrtsEventType)type;
    event->id = field(type == ORTS_REJECTED ? arena_json_get(json, "action") : json, "id");
    event->reason = arena_json_string(arena_json_get(json, "reason"));
    return true;
}
