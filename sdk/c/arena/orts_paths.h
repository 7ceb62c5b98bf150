// Paths over tiles. One search from a goal serves every unit that is bound there.
#ifndef ARENA_ORTS_PATHS_H
#define ARENA_ORTS_PATHS_H

#include "orts_geometry.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { ORTS_UNREACHABLE = 0xffff };

typedef struct {
    /// By row and column, the straight steps to the goal, or ORTS_UNREACHABLE.
    uint16_t steps[ORTS_MAP_TILES][ORTS_MAP_TILES];
} OrtsPathMap;

/// Searches outwards from the open tiles under `goal`, or else from the nearest ones round it.
void orts_path_search(OrtsPathMap *map, const OrtsTileSet *walls, OrtsShape goal);

/// Moves `tile` one step towards the goal, diagonally where that cuts no corner.
/// False if it has arrived or there is no way.
bool orts_path_step(const OrtsPathMap *map, OrtsPoint *tile);

#ifdef __cplusplus
}
#endif
#endif
