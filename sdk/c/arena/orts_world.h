// What the bot sees, and what it remembers.
#ifndef ARENA_ORTS_WORLD_H
#define ARENA_ORTS_WORLD_H

#include "orts_messages.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    OrtsObject *items;
    int count, capacity;
} OrtsObjects;

/// Runs a statement with `object` pointing at each item of an OrtsObjects.
#define ORTS_EACH(object, list) \
    for (const OrtsObject *object = (list).items; object && object < (list).items + (list).count; \
         object++)

/// Everything that the bot has been told. Pointers into it last for one tick; keep ids instead.
typedef struct {
    OrtsSettings settings;
    int tick;
    /// The stock at the start of this tick.
    int minerals;
    /// What happened since the last tick that the bot saw.
    OrtsEvent *events;
    int event_count, event_capacity;

    /// Everything in sight, in order of id.
    OrtsObjects objects;
    /// The bot's own objects by kind, oldest first, unfinished buildings included.
    OrtsObjects own[ORTS_KIND_COUNT];
    /// The enemy's units and buildings in sight.
    OrtsObjects enemies;
    /// Buildings and patches that left sight and are not known to be gone, as last seen.
    OrtsObjects remembered;
    /// In sight or remembered. Fixtures are everyone's buildings, and patches.
    OrtsObjects known_enemies, known_patches, fixtures;

    /// Tiles in sight now, ever seen, and seen to be obstacles.
    OrtsTileSet visible, explored, blocked;
    /// Tiles that are blocked or under a fixture.
    OrtsTileSet walls;
    /// Goes up whenever `walls` changes.
    int walls_version;
    /// By row and column, the last tick on which a tile left sight.
    int lost_at[ORTS_MAP_TILES][ORTS_MAP_TILES];
} OrtsWorld;

/// A world in which nothing has been seen yet.
OrtsWorld *orts_world_new(const ArenaJson *setup);
void orts_world_free(OrtsWorld *world);

/// Takes in a `tick` message with a delta view.
void orts_world_update(OrtsWorld *world, const ArenaJson *message);

/// The object with `id` if it is in sight, or null.
const OrtsObject *orts_object(const OrtsWorld *world, int id);

/// Null if the list is empty.
const OrtsObject *orts_nearest(OrtsObjects list, OrtsPoint place);

/// The outline of an object of `kind` at `centre`.
OrtsShape orts_footprint(const OrtsWorld *world, OrtsKind kind, OrtsPoint centre);
OrtsShape orts_shape(const OrtsWorld *world, const OrtsObject *object);

/// Whether `target` is within `reach` of `unit` for certain, though positions are rounded.
bool orts_reaches(const OrtsWorld *world, const OrtsObject *unit, int reach,
                  const OrtsObject *target);

/// Whether `unit` can shoot `target` from where it stands.
bool orts_in_range(const OrtsWorld *world, const OrtsObject *unit, const OrtsObject *target);

/// Finds an explored site close to `near` that leaves a tile free all round a building of `kind`,
/// and keeps clear of patches and idle soldiers. False if there is none.
bool orts_site_near(const OrtsWorld *world, OrtsKind kind, OrtsPoint near, OrtsPoint *site);

#ifdef __cplusplus
}
#endif
#endif
