#include "orts_world.h"

#include <stdlib.h>
#include <string.h>

#include "support.h"

static void push(OrtsObjects *list, const OrtsObject *object) {
    list->items =
        (OrtsObject *)arena_grow(list->items, &list->capacity, list->count + 1, sizeof *object);
    list->items[list->count++] = *object;
}

/// Where `id` is, or belongs, in a list that is in order of id.
static int place_of(OrtsObjects list, int id) {
    int low = 0, high = list.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (list.items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static OrtsObject *find(OrtsObjects list, int id) {
    int place = place_of(list, id);
    return place < list.count && list.items[place].id == id ? &list.items[place] : NULL;
}

static void insert(OrtsObjects *list, const OrtsObject *object) {
    int place = place_of(*list, object->id);
    if (!find(*list, object->id)) {
        push(list, object);
        for (int i = list->count - 1; i > place; i--) list->items[i] = list->items[i - 1];
    }
    list->items[place] = *object;
}

static void erase(OrtsObjects *list, int id) {
    if (!find(*list, id)) return;
    int place = place_of(*list, id);
    list->count--;
    for (int i = place; i < list->count; i++) list->items[i] = list->items[i + 1];
}

static int int_at(const ArenaJson *array, int index) {
    return arena_json_int(arena_json_at(array, index));
}

static void apply_changes(OrtsWorld *world, const ArenaJson *view) {
    enum { MOVED, HP, AMOUNT, CARRYING, ACTIVITY, FIELD_COUNT };
    static const char *const KEYS[] = {"moved", "hp", "amount", "carrying", "activity"};
    for (int field = 0; field < FIELD_COUNT; field++) {
        ARENA_JSON_EACH(change, arena_json_get(view, KEYS[field])) {
            OrtsObject *object = find(world->objects, int_at(change, 0));
            if (!object) continue;
            int value = int_at(change, 1);
            if (field == MOVED) object->position = orts_point(value, int_at(change, 2));
            if (field == HP) object->hp = value;
            if (field == AMOUNT) object->amount = value;
            if (field == CARRYING) object->carrying = value;
            if (field == ACTIVITY) object->activity = orts_read_activity(arena_json_at(change, 1));
        }
    }
}

static void apply_delta(OrtsWorld *world, const ArenaJson *view) {
    ARENA_JSON_EACH(id, arena_json_get(view, "gone")) {
        const OrtsObject *object = find(world->objects, arena_json_int(id));
        if (!object) continue;
        if (orts_is_fixture(object->kind) && object->owner != ORTS_ME) {
            insert(&world->remembered, object);
        }
        erase(&world->objects, object->id);
    }
    apply_changes(world, view);
    ARENA_JSON_EACH(json, arena_json_get(view, "objects")) {
        OrtsObject object;
        if (!orts_read_object(json, &object)) continue;
        insert(&world->objects, &object);
        erase(&world->remembered, object.id);
    }
    ARENA_JSON_EACH(tile, arena_json_get(view, "tiles")) {
        int x = int_at(tile, 0), y = int_at(tile, 1);
        if (!orts_is_tile(x, y)) continue;
        world->explored.rows[y] |= UINT64_C(1) << x;
        if (int_at(tile, 2)) world->blocked.rows[y] |= UINT64_C(1) << x;
    }
}

static void read_events(OrtsWorld *world, const ArenaJson *events) {
    world->event_count = 0;
    ARENA_JSON_EACH(json, events) {
        OrtsEvent event;
        if (!orts_read_event(json, &event)) continue;
        world->events = (OrtsEvent *)arena_grow(world->events, &world->event_capacity,
                                                world->event_count + 1, sizeof event);
        world->events[world->event_count++] = event;
    }
}

static void look(OrtsWorld *world) {
    OrtsTileSet visible = {{0}};
    ORTS_EACH(object, world->objects) {
        if (object->owner != ORTS_ME || object->activity == ORTS_BUILDING) continue;
        int sight = world->settings.stats[object->kind].sight;
        orts_tiles_add(&visible, orts_tiles_under(orts_shape(world, object)), sight);
    }
    for (int y = 0; y < ORTS_MAP_TILES; y++) {
        uint64_t lost = world->visible.rows[y] & ~visible.rows[y];
        for (int x = 0; lost; x++, lost >>= 1) {
            if (lost & 1) world->lost_at[y][x] = world->tick;
        }
    }
    world->visible = visible;
}

/// Drops what was seen to end, and what would be in sight if it were still there.
static void forget(OrtsWorld *world) {
    for (int i = 0; i < world->event_count; i++) {
        OrtsEvent event = world->events[i];
        if (event.type == ORTS_DIED || event.type == ORTS_EXHAUSTED)
            erase(&world->remembered, event.id);
    }
    for (int i = world->remembered.count - 1; i >= 0; i--) {
        const OrtsObject *object = &world->remembered.items[i];
        if (orts_tiles_contain_any(&world->visible, orts_tiles_under(orts_shape(world, object)))) {
            erase(&world->remembered, object->id);
        }
    }
}

static void list_known(OrtsWorld *world, const OrtsObject *object) {
    if (object->owner == ORTS_ENEMY) push(&world->known_enemies, object);
    if (object->kind == ORTS_MINERALS) push(&world->known_patches, object);
    if (orts_is_fixture(object->kind)) push(&world->fixtures, object);
}

static void rebuild_lists(OrtsWorld *world) {
    for (int kind = 0; kind < ORTS_KIND_COUNT; kind++) world->own[kind].count = 0;
    world->enemies.count = world->known_enemies.count = 0;
    world->known_patches.count = world->fixtures.count = 0;
    ORTS_EACH(object, world->objects) {
        if (object->owner == ORTS_ME) push(&world->own[object->kind], object);
        if (object->owner == ORTS_ENEMY) push(&world->enemies, object);
        list_known(world, object);
    }
    ORTS_EACH(object, world->remembered) {
        list_known(world, object);
    }
}

static void chart_walls(OrtsWorld *world) {
    OrtsTileSet walls = world->blocked;
    ORTS_EACH(fixture, world->fixtures) {
        orts_tiles_add(&walls, orts_tiles_under(orts_shape(world, fixture)), 0);
    }
    if (memcmp(&walls, &world->walls, sizeof walls) == 0) return;
    world->walls = walls;
    world->walls_version++;
}

OrtsWorld *orts_world_new(const ArenaJson *setup) {
    OrtsWorld *world = (OrtsWorld *)arena_allocate(sizeof *world);
    orts_read_settings(setup, &world->settings);
    return world;
}

void orts_world_free(OrtsWorld *world) {
    if (!world) return;
    for (int kind = 0; kind < ORTS_KIND_COUNT; kind++) free(world->own[kind].items);
    free(world->events);
    free(world->objects.items);
    free(world->enemies.items);
    free(world->remembered.items);
    free(world->known_enemies.items);
    free(world->known_patches.items);
    free(world->fixtures.items);
    free(world);
}

void orts_world_update(OrtsWorld *world, const ArenaJson *message) {
    const ArenaJson *view = arena_json_get(message, "view");
    world->tick = arena_json_int(arena_json_get(message, "tick"));
    world->minerals = arena_json_int(arena_json_get(view, "minerals"));
    apply_delta(world, view);
    read_events(world, arena_json_get(message, "events"));
    look(world);
    forget(world);
    rebuild_lists(world);
    chart_walls(world);
}

const OrtsObject *orts_object(const OrtsWorld *world, int id) { return find(world->objects, id); }

const OrtsObject *orts_nearest(OrtsObjects list, OrtsPoint place) {
    const OrtsObject *nearest = NULL;
    int64_t least = INT64_MAX;
    ORTS_EACH(object, list) {
        OrtsPoint step = orts_subtract(object->position, place);
        if (orts_dot(step, step) >= least) continue;
        least = orts_dot(step, step);
        nearest = object;
    }
    return nearest;
}

OrtsShape orts_footprint(const OrtsWorld *world, OrtsKind kind, OrtsPoint centre) {
    const OrtsStats *stats = &world->settings.stats[kind];
    OrtsShape shape = {centre, {stats->width / 2, stats->height / 2}, stats->radius};
    return shape;
}

OrtsShape orts_shape(const OrtsWorld *world, const OrtsObject *object) {
    return orts_footprint(world, object->kind, object->position);
}

bool orts_reaches(const OrtsWorld *world, const OrtsObject *unit, int reach,
                  const OrtsObject *target) {
    int rounding = orts_is_fixture(target->kind) ? 1 : 2;
    return orts_is_within(orts_shape(world, unit), reach - rounding, orts_shape(world, target));
}

bool orts_in_range(const OrtsWorld *world, const OrtsObject *unit, const OrtsObject *target) {
    return orts_is_unit(unit->kind) &&
           orts_reaches(world, unit, world->settings.stats[unit->kind].range, target);
}
