#include "orts_geometry.h"

#include <math.h>
#include <stdlib.h>

static int min(int a, int b) { return a < b ? a : b; }
static int max(int a, int b) { return a > b ? a : b; }
static int clamp(int value, int low, int high) { return min(max(value, low), high); }
static int64_t cross(OrtsPoint a, OrtsPoint b) { return (int64_t)a.x * b.y - (int64_t)a.y * b.x; }

int orts_distance(OrtsPoint a, OrtsPoint b) {
    OrtsPoint step = orts_subtract(a, b);
    // IEEE 754 fixes the result of sqrt, unlike that of hypot or sin.
    return (int)sqrt((double)orts_dot(step, step));
}

OrtsPoint orts_towards(OrtsPoint from, OrtsPoint goal, int length) {
    int distance = max(orts_distance(from, goal), 1);
    return orts_point(from.x + (int)((int64_t)(goal.x - from.x) * length / distance),
                      from.y + (int)((int64_t)(goal.y - from.y) * length / distance));
}

OrtsPoint orts_nearest_point(OrtsShape shape, OrtsPoint point) {
    OrtsPoint centre = shape.centre, half = shape.half;
    return orts_point(clamp(point.x, centre.x - half.x, centre.x + half.x),
                      clamp(point.y, centre.y - half.y, centre.y + half.y));
}

bool orts_is_within(OrtsShape a, int reach, OrtsShape b) {
    OrtsPoint gap = orts_point(max(abs(a.centre.x - b.centre.x) - a.half.x - b.half.x, 0),
                               max(abs(a.centre.y - b.centre.y) - a.half.y - b.half.y, 0));
    int64_t limit = max(a.radius + b.radius + reach, 0);
    return orts_dot(gap, gap) <= limit * limit;
}

/// Whether a segment enters the open box with these half sides around the origin.
static bool crosses_box(OrtsPoint from, OrtsPoint to, int half_x, int half_y) {
    if (min(from.x, to.x) >= half_x || max(from.x, to.x) <= -half_x) return false;
    if (min(from.y, to.y) >= half_y || max(from.y, to.y) <= -half_y) return false;
    OrtsPoint step = orts_subtract(to, from);
    int64_t across = (int64_t)half_x * abs(step.y) + (int64_t)half_y * abs(step.x);
    return orts_same_point(from, to) || llabs(cross(from, step)) < across;
}

/// Whether a segment enters the open disc of `radius` around the origin.
static bool crosses_disc(OrtsPoint from, OrtsPoint to, int radius) {
    OrtsPoint step = orts_subtract(to, from);
    int64_t squared = (int64_t)radius * radius;
    if (orts_dot(from, step) >= 0) return orts_dot(from, from) < squared;
    if (orts_dot(to, step) <= 0) return orts_dot(to, to) < squared;
    return cross(from, step) * cross(from, step) < squared * orts_dot(step, step);
}

bool orts_obstructs(OrtsShape solid, OrtsShape body, OrtsPoint to) {
    OrtsPoint half = solid.half;
    OrtsPoint start = orts_subtract(body.centre, solid.centre);
    OrtsPoint end = orts_subtract(to, solid.centre);
    int reach = solid.radius + body.radius;
    if (!crosses_box(start, end, half.x + reach, half.y + reach)) return false;
    // The centre must stay out of a rounded rectangle: four corner discs and two boxes.
    for (int i = 0; i < 4; i++) {
        OrtsPoint corner = orts_point(i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y);
        if (crosses_disc(orts_subtract(start, corner), orts_subtract(end, corner), reach)) {
            return true;
        }
    }
    return crosses_box(start, end, half.x + reach, half.y) ||
           crosses_box(start, end, half.x, half.y + reach);
}

bool orts_is_on_map(OrtsShape shape) {
    int middle = ORTS_MAP_POINTS / 2;
    return abs(shape.centre.x - middle) + shape.half.x + shape.radius <= middle &&
           abs(shape.centre.y - middle) + shape.half.y + shape.radius <= middle;
}

OrtsPoint orts_clamp_to_map(OrtsPoint point) {
    int last = ORTS_MAP_POINTS - 1;
    return orts_point(clamp(point.x, 0, last), clamp(point.y, 0, last));
}

OrtsPoint orts_tile_at(OrtsPoint point) {
    point = orts_clamp_to_map(point);
    return orts_point(point.x / ORTS_TILE, point.y / ORTS_TILE);
}

OrtsShape orts_tile_square(int x, int y) {
    int half = ORTS_TILE / 2;
    OrtsShape square = {{x * ORTS_TILE + half, y * ORTS_TILE + half}, {half, half}, 0};
    return square;
}

OrtsTileRect orts_tiles_under(OrtsShape shape) {
    OrtsPoint extent = orts_point(shape.half.x + shape.radius, shape.half.y + shape.radius);
    OrtsPoint low = orts_tile_at(orts_subtract(shape.centre, extent));
    OrtsPoint high = orts_tile_at(orts_point(shape.centre.x + extent.x, shape.centre.y + extent.y));
    OrtsTileRect rect = {low.x, low.y, high.x, high.y};
    return rect;
}

/// The columns of `rect`, widened by `margin` on both sides, as the bits of a row.
static uint64_t columns(OrtsTileRect rect, int margin) {
    return (UINT64_MAX << max(rect.left - margin, 0)) &
           (UINT64_MAX >> max(ORTS_MAP_TILES - 1 - rect.right - margin, 0));
}

bool orts_tiles_contain_any(const OrtsTileSet *set, OrtsTileRect rect) {
    for (int y = rect.top; y <= rect.bottom; y++) {
        if (set->rows[y] & columns(rect, 0)) return true;
    }
    return false;
}

bool orts_tiles_contain_all(const OrtsTileSet *set, OrtsTileRect rect) {
    for (int y = rect.top; y <= rect.bottom; y++) {
        if (~set->rows[y] & columns(rect, 0)) return false;
    }
    return true;
}

void orts_tiles_add(OrtsTileSet *set, OrtsTileRect rect, int sight) {
    for (int y = rect.top; y <= rect.bottom; y++) set->rows[y] |= columns(rect, sight);
    for (int dy = 1, dx = sight; dy <= sight; dy++) {
        while (dx * dx + dy * dy > sight * (sight + 1)) dx--;
        if (rect.top - dy >= 0) set->rows[rect.top - dy] |= columns(rect, dx);
        if (rect.bottom + dy < ORTS_MAP_TILES) set->rows[rect.bottom + dy] |= columns(rect, dx);
    }
}
