// Chooses where to build.
#include <limits.h>
#include <stdlib.h>

#include "orts_world.h"

/// In tiles.
enum { SEARCH_RADIUS = 14 };

static bool is_good_site(const OrtsWorld *world, OrtsKind kind, OrtsPoint site) {
    OrtsShape footprint = orts_footprint(world, kind, site), surround = footprint;
    surround.radius = ORTS_TILE;
    if (!orts_is_on_map(surround) ||
        orts_tiles_contain_any(&world->walls, orts_tiles_under(surround)) ||
        !orts_tiles_contain_all(&world->explored, orts_tiles_under(footprint))) {
        return false;
    }
    int elbow_room = kind == ORTS_CONTROL_CENTER ? ORTS_TILE : 4 * ORTS_TILE;
    ORTS_EACH(patch, world->known_patches) {
        if (orts_is_within(footprint, elbow_room, orts_circle(patch->position, 0))) return false;
    }
    ORTS_EACH(object, world->objects) {
        bool is_soldier = orts_is_unit(object->kind) && object->kind != ORTS_WORKER;
        if (is_soldier && object->activity == ORTS_IDLE &&
            orts_is_within(surround, 0, orts_shape(world, object))) {
            return false;
        }
    }
    return true;
}

/// Centres a side in whole tiles, so that the paths round the building stay a tile wide.
static int offset_in_tile(int side) { return (side / ORTS_TILE + 1) % 2 * ORTS_TILE / 2; }

bool orts_site_near(const OrtsWorld *world, OrtsKind kind, OrtsPoint near, OrtsPoint *site) {
    const OrtsStats *stats = &world->settings.stats[kind];
    OrtsPoint middle = orts_tile_at(near);
    int least = INT_MAX;
    for (int ring = 0; ring <= SEARCH_RADIUS && least == INT_MAX; ring++) {
        for (int dy = -ring; dy <= ring; dy++) {
            for (int dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
                OrtsPoint place =
                    orts_point((middle.x + dx) * ORTS_TILE + offset_in_tile(stats->width),
                               (middle.y + dy) * ORTS_TILE + offset_in_tile(stats->height));
                int distance = orts_distance(place, near);
                if (distance >= least || !is_good_site(world, kind, place)) continue;
                least = distance;
                *site = place;
            }
        }
    }
    return least != INT_MAX;
}
