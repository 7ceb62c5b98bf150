// Points, outlines and tiles, all in whole numbers, so that every platform agrees.
#ifndef ARENA_ORTS_GEOMETRY_H
#define ARENA_ORTS_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    /// Points along the side of a tile.
    ORTS_TILE = 16,
    ORTS_MAP_TILES = 64,
    ORTS_MAP_POINTS = ORTS_MAP_TILES * ORTS_TILE
};

/// A place, or the step between two. `x` grows to the right and `y` downwards.
typedef struct {
    int x, y;
} OrtsPoint;

/// Everything within `radius` of a rectangle. Circles and rectangles are both special cases.
typedef struct {
    OrtsPoint centre;
    /// Half the rectangle's width and height.
    OrtsPoint half;
    int radius;
} OrtsShape;

/// A block of tiles on the map, with all four edges included.
typedef struct {
    int left, top, right, bottom;
} OrtsTileRect;

/// Bit x of row y stands for the tile (x, y).
typedef struct {
    uint64_t rows[ORTS_MAP_TILES];
} OrtsTileSet;

static inline OrtsPoint orts_point(int x, int y) {
    OrtsPoint point = {x, y};
    return point;
}

static inline OrtsPoint orts_subtract(OrtsPoint a, OrtsPoint b) {
    return orts_point(a.x - b.x, a.y - b.y);
}

static inline int64_t orts_dot(OrtsPoint a, OrtsPoint b) {
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline bool orts_same_point(OrtsPoint a, OrtsPoint b) { return a.x == b.x && a.y == b.y; }

static inline OrtsShape orts_circle(OrtsPoint centre, int radius) {
    OrtsShape shape = {centre, {0, 0}, radius};
    return shape;
}

static inline bool orts_is_tile(int x, int y) {
    return x >= 0 && x < ORTS_MAP_TILES && y >= 0 && y < ORTS_MAP_TILES;
}

/// False for a tile off the map.
static inline bool orts_tiles_contain(const OrtsTileSet *set, int x, int y) {
    return orts_is_tile(x, y) && (set->rows[y] >> x & 1);
}

/// Rounded down.
int orts_distance(OrtsPoint a, OrtsPoint b);

/// The place `length` from `from` in the direction of `goal`, which it may pass.
OrtsPoint orts_towards(OrtsPoint from, OrtsPoint goal, int length);

/// The place in the inner rectangle, or the centre of a circle, that is nearest to `point`.
OrtsPoint orts_nearest_point(OrtsShape shape, OrtsPoint point);

/// Whether the distance from hull to hull is at most `reach`.
bool orts_is_within(OrtsShape a, int reach, OrtsShape b);

/// Whether the circle `body` overlaps `solid` anywhere on its way to `to`.
bool orts_obstructs(OrtsShape solid, OrtsShape body, OrtsPoint to);

bool orts_is_on_map(OrtsShape shape);

/// The place on the map that is nearest to `point`.
OrtsPoint orts_clamp_to_map(OrtsPoint point);

/// The column and row of the tile that holds `point`.
OrtsPoint orts_tile_at(OrtsPoint point);

/// The square that the tile (x, y) fills.
OrtsShape orts_tile_square(int x, int y);

/// The tiles that the shape's bounding box touches.
OrtsTileRect orts_tiles_under(OrtsShape shape);

bool orts_tiles_contain_any(const OrtsTileSet *set, OrtsTileRect rect);
bool orts_tiles_contain_all(const OrtsTileSet *set, OrtsTileRect rect);

/// Adds `rect`, and the tiles that an object on it sees with `sight`, which may be 0.
void orts_tiles_add(OrtsTileSet *set, OrtsTileRect rect, int sight);

#ifdef __cplusplus
}
#endif
#endif
