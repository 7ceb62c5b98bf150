#include "orts_navigator.h"

#include <stdlib.h>
#include <string.h>

enum {
    /// The longest leg, in tiles.
    LOOKAHEAD = 9,
    /// A search costs about half a million fuel, so a burst of new goals takes several ticks.
    SEARCHES_PER_TICK = 8,
    /// A goal that moves less than this keeps the unit on its current leg.
    GOAL_DRIFT = 12,
    /// After this many collisions in a row, a unit steps anywhere.
    PATIENCE = 3,
    /// After this many sidesteps in a row, a unit may try the other side.
    SIDESTEPS_PER_SIDE = 12,
    TURNS = 16,
    MAX_NEIGHBOURS = 48
};

/// The cosines of sixteenths of a circle, times 256.
static const int COSINES[TURNS] = {256,  237,  181,  98,  0, -98, -181, -237,
                                   -256, -237, -181, -98, 0, 98,  181,  237};

/// A unit on its way to a target.
typedef struct {
    const OrtsWorld *world;
    OrtsShape body, target;
    OrtsShape neighbours[MAX_NEIGHBOURS];
    int neighbour_count;
} Walker;

static bool is_in_the_way(const Walker *walker, OrtsShape solid, OrtsPoint to) {
    OrtsShape body = walker->body;
    if (memcmp(&solid, &walker->target, sizeof solid) == 0) return false;
    if (!orts_is_within(solid, 1, body)) return orts_obstructs(solid, body, to);
    // Rounded positions may seem to overlap here, so go by direction alone.
    OrtsPoint away = orts_subtract(body.centre, orts_nearest_point(solid, body.centre));
    return orts_dot(orts_subtract(to, body.centre), away) < solid.radius;
}

/// Whether the line to `to` avoids terrain and fixtures.
static bool is_clear(const Walker *walker, OrtsPoint to) {
    const OrtsWorld *world = walker->world;
    OrtsPoint from = walker->body.centre;
    OrtsShape area = {{(from.x + to.x) / 2, (from.y + to.y) / 2},
                      {abs(from.x - to.x) / 2, abs(from.y - to.y) / 2},
                      walker->body.radius + 2};
    OrtsTileRect rect = orts_tiles_under(area);
    if (!orts_tiles_contain_any(&world->walls, rect)) return true;
    for (int y = rect.top; y <= rect.bottom; y++) {
        for (int x = rect.left; x <= rect.right; x++) {
            if (!orts_tiles_contain(&world->blocked, x, y)) continue;
            if (is_in_the_way(walker, orts_tile_square(x, y), to)) return false;
        }
    }
    ORTS_EACH(fixture, world->fixtures) {
        OrtsShape solid = orts_shape(world, fixture);
        if (orts_is_within(solid, 0, area) && is_in_the_way(walker, solid, to)) return false;
    }
    return true;
}

/// Null if this tick's searches are used up.
static const OrtsPathMap *map_to(OrtsNavigator *navigator, const OrtsWorld *world,
                                 OrtsShape target) {
    OrtsTileRect goal = orts_tiles_under(target);
    for (int i = 0; i < ORTS_KEPT_ROUTES && i < navigator->searches; i++) {
        const OrtsRoute *route = &navigator->routes[i];
        if (route->walls_version != world->walls_version) continue;
        if (memcmp(&route->goal, &goal, sizeof goal) == 0) return &route->map;
    }
    if (navigator->searches_this_tick == SEARCHES_PER_TICK) return NULL;
    navigator->searches_this_tick++;
    OrtsRoute *route = &navigator->routes[navigator->searches++ % ORTS_KEPT_ROUTES];
    route->goal = goal;
    route->walls_version = world->walls_version;
    orts_path_search(&route->map, &world->walls, target);
    return &route->map;
}

/// Finds the farthest place on the way that is a straight walk, other units aside.
static bool next_waypoint(OrtsNavigator *navigator, const Walker *walker, OrtsPoint *waypoint) {
    OrtsShape body = walker->body, target = walker->target;
    bool is_solid = target.radius > 0 || target.half.x > 0;
    // A point inside the target makes the unit walk until it touches.
    *waypoint = orts_towards(orts_nearest_point(target, body.centre), target.centre, 1);
    OrtsPoint contact =
        orts_towards(*waypoint, body.centre, is_solid ? target.radius + body.radius : 0);
    if (orts_distance(body.centre, *waypoint) <= LOOKAHEAD * ORTS_TILE &&
        is_clear(walker, contact)) {
        return true;
    }
    const OrtsPathMap *map = map_to(navigator, walker->world, target);
    if (!map) return false;
    OrtsPoint path[LOOKAHEAD], tile = orts_tile_at(body.centre);
    int length = 0;
    while (length < LOOKAHEAD && orts_path_step(map, &tile)) {
        path[length++] = orts_tile_square(tile.x, tile.y).centre;
    }
    while (length > 1 && !is_clear(walker, path[length - 1])) length--;
    if (length > 0) *waypoint = path[length - 1];
    return true;
}

static void find_neighbours(Walker *walker, int reach) {
    OrtsPoint centre = walker->body.centre;
    walker->neighbour_count = 0;
    ORTS_EACH(other, walker->world->objects) {
        OrtsPoint apart = orts_subtract(other->position, centre);
        if (orts_dot(apart, apart) > reach * reach || orts_is_fixture(other->kind)) continue;
        if (orts_same_point(other->position, centre)) continue;
        if (walker->neighbour_count == MAX_NEIGHBOURS) return;
        walker->neighbours[walker->neighbour_count++] = orts_shape(walker->world, other);
    }
}

/// Whether the line to `to` avoids units as well.
static bool is_free(const Walker *walker, OrtsPoint to) {
    for (int i = 0; i < walker->neighbour_count; i++) {
        if (is_in_the_way(walker, walker->neighbours[i], to)) return false;
    }
    return orts_is_on_map(orts_circle(to, walker->body.radius)) && is_clear(walker, to);
}

/// The place `length` away, `turn` sixteenths of a circle off the line to `wanted`.
static OrtsPoint veer(OrtsPoint from, OrtsPoint wanted, int turn, int length) {
    OrtsPoint ahead = orts_subtract(orts_towards(from, wanted, 256), from);
    int cosine = COSINES[(turn + TURNS) % TURNS], sine = COSINES[(turn + TURNS + 12) % TURNS];
    return orts_point(from.x + (ahead.x * cosine - ahead.y * sine) * length / (256 * 256),
                      from.y + (ahead.x * sine + ahead.y * cosine) * length / (256 * 256));
}

/// Replaces the waypoint with a short step round whatever is close. False if the way is free.
static bool sidestep(Walker *walker, ArenaRng *rng, OrtsTrip *trip) {
    OrtsPoint from = walker->body.centre, wanted = trip->waypoint;
    int stride = 2 * walker->body.radius + 6;
    if (trip->collisions < PATIENCE) {
        find_neighbours(walker, stride + ORTS_TILE);
        int to_contact = orts_distance(from, wanted) - walker->target.radius - walker->body.radius;
        int probe = to_contact < 2 ? 2 : to_contact < stride ? to_contact : stride;
        if (trip->collisions < 2 && is_free(walker, veer(from, wanted, 0, probe))) return false;
        bool may_choose = trip->sidesteps == 0;
        if (trip->sidesteps % SIDESTEPS_PER_SIDE == 0)
            trip->side = arena_rng_below(rng, 2) ? 1 : -1;
        for (int turn = 1; turn < TURNS; turn++) {
            for (int tried = 0; tried < (may_choose ? 2 : 1); tried++) {
                if (may_choose) trip->side = -trip->side;
                trip->waypoint = veer(from, wanted, turn * trip->side, stride);
                if (is_free(walker, trip->waypoint)) return true;
            }
        }
    }
    trip->waypoint = veer(from, wanted, arena_rng_below(rng, TURNS), stride);
    return true;
}

bool orts_steer(OrtsNavigator *navigator, const OrtsWorld *world, ArenaRng *rng, OrtsTrip *trip,
                const OrtsObject *unit, OrtsShape target) {
    if (orts_same_point(unit->position, target.centre)) return false;
    bool is_same_trip = orts_distance(trip->goal, target.centre) <= GOAL_DRIFT;
    // The next leg starts just before this one ends, so the unit never stands still.
    bool is_leg_ending =
        !orts_same_point(trip->waypoint, target.centre) &&
        orts_distance(trip->waypoint, unit->position) < world->settings.stats[unit->kind].speed;
    if (unit->activity == ORTS_MOVING && (is_same_trip || trip->sidesteps > 0) && !is_leg_ending) {
        return false;
    }
    Walker walker;
    walker.world = world;
    walker.body = orts_shape(world, unit);
    walker.target = target;
    OrtsPoint waypoint;
    if (!next_waypoint(navigator, &walker, &waypoint)) return false;
    trip->goal = target.centre;
    trip->waypoint = waypoint;
    trip->collisions = trip->has_collided && is_same_trip ? trip->collisions + 1 : 0;
    trip->has_collided = false;
    bool is_crowded = trip->collisions > 0 || trip->sidesteps > 0;
    trip->sidesteps = is_crowded && sidestep(&walker, rng, trip) ? trip->sidesteps + 1 : 0;
    return true;
}
