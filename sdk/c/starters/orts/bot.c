// A bot for `orts` that mines, builds barracks and attacks. README.md lists what it can call.
#include "arena/orts.h"

enum { WORKERS_WANTED = 10, ARMY_SIZE = 8, GUARD_DISTANCE = 150, ALARM_DISTANCE = 120 };

static void run_economy(const OrtsWorld *world, OrtsOrders *orders) {
    if (world->own[ORTS_CONTROL_CENTER].count == 0) return;
    const OrtsObject *home = &world->own[ORTS_CONTROL_CENTER].items[0];
    OrtsObjects workers = world->own[ORTS_WORKER];

    const OrtsObject *enemy = orts_nearest(world->enemies, home->position);
    bool is_alarm = enemy && orts_distance(enemy->position, home->position) < ALARM_DISTANCE;

    // Workers fight what comes near their home. Otherwise the first one puts up barracks whenever
    // there are minerals to spare, and the rest mine.
    ORTS_EACH(worker, workers) {
        bool can_build = worker == &workers.items[0] && orts_can_afford(orders, ORTS_BARRACKS);
        OrtsPoint site;
        if (is_alarm) {
            orts_attack(orders, worker, orts_nearest(world->enemies, worker->position));
        } else if (can_build && orts_site_near(world, ORTS_BARRACKS, home->position, &site)) {
            orts_build(orders, worker, ORTS_BARRACKS, site);
        } else {
            orts_harvest(orders, worker);
        }
    }
    if (workers.count < WORKERS_WANTED) orts_train(orders, home);
}

static void run_army(const OrtsWorld *world, OrtsOrders *orders) {
    ORTS_EACH(barracks, world->own[ORTS_BARRACKS]) {
        orts_train(orders, barracks);
    }

    // Marines fight what is near. Once there are enough of them, they go looking.
    bool is_strong = world->own[ORTS_MARINE].count >= ARMY_SIZE;
    ORTS_EACH(marine, world->own[ORTS_MARINE]) {
        const OrtsObject *enemy = orts_nearest(world->known_enemies, marine->position);
        bool is_near = enemy && orts_distance(enemy->position, marine->position) < GUARD_DISTANCE;
        if (enemy && (is_strong || is_near)) {
            orts_attack(orders, marine, enemy);
        } else if (is_strong) {
            orts_explore(orders, marine);
        }
    }
}

// Called on every tick. An order states an aim, so repeat it for as long as the aim holds.
static void tick(const OrtsWorld *world, OrtsOrders *orders) {
    // Log with arena_log, not printf: stdout is for the game. `arena play --log` shows it.
    if (world->tick % 500 == 0) arena_log("%d minerals in stock", world->minerals);
    run_economy(world, orders);
    run_army(world, orders);
}

int main(void) {
    orts_run(tick);
    return 0;
}
