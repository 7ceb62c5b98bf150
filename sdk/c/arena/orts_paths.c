#include "orts_paths.h"

#include <string.h>

/// The straight ones come first.
static const OrtsPoint DIRECTIONS[] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                       {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

typedef struct {
    OrtsPathMap *map;
    /// Walls, and tiles that have been queued.
    OrtsTileSet closed;
    uint16_t queue[ORTS_MAP_TILES * ORTS_MAP_TILES];
    int queued;
} Search;

static inline void visit(Search *search, int x, int y, int steps) {
    if (!orts_is_tile(x, y) || orts_tiles_contain(&search->closed, x, y)) return;
    search->closed.rows[y] |= UINT64_C(1) << x;
    search->map->steps[y][x] = (uint16_t)steps;
    search->queue[search->queued++] = (uint16_t)(y * ORTS_MAP_TILES + x);
}

void orts_path_search(OrtsPathMap *map, const OrtsTileSet *walls, OrtsShape goal) {
    Search search;
    search.map = map;
    search.closed = *walls;
    search.queued = 0;
    memset(map, 0xff, sizeof *map);
    for (; search.queued == 0 && goal.radius < ORTS_MAP_POINTS; goal.radius += ORTS_TILE) {
        OrtsTileRect rect = orts_tiles_under(goal);
        for (int y = rect.top; y <= rect.bottom; y++) {
            for (int x = rect.left; x <= rect.right; x++) visit(&search, x, y, 0);
        }
    }
    for (int next = 0; next < search.queued; next++) {
        int x = search.queue[next] % ORTS_MAP_TILES, y = search.queue[next] / ORTS_MAP_TILES;
        int steps = map->steps[y][x] + 1;
        visit(&search, x + 1, y, steps);
        visit(&search, x - 1, y, steps);
        visit(&search, x, y + 1, steps);
        visit(&search, x, y - 1, steps);
    }
}

static int steps_at(const OrtsPathMap *map, int x, int y) {
    return orts_is_tile(x, y) ? (int)map->steps[y][x] : (int)ORTS_UNREACHABLE;
}

bool orts_path_step(const OrtsPathMap *map, OrtsPoint *tile) {
    OrtsPoint from = *tile;
    int least = steps_at(map, from.x, from.y);
    // A unit beside a building often stands on one of its tiles, and may leave that in any
    // direction.
    bool is_on_wall = least == ORTS_UNREACHABLE;
    for (int i = 0; i < 8; i++) {
        int x = from.x + DIRECTIONS[i].x, y = from.y + DIRECTIONS[i].y;
        if (steps_at(map, x, y) >= least) continue;
        bool cuts_corner = steps_at(map, x, from.y) == ORTS_UNREACHABLE ||
                           steps_at(map, from.x, y) == ORTS_UNREACHABLE;
        if (cuts_corner && !is_on_wall) continue;
        least = steps_at(map, x, y);
        *tile = orts_point(x, y);
    }
    return !orts_same_point(from, *tile);
}
