#include "rng.h"

uint32_t arena_rng_next(ArenaRng *rng) {
    uint64_t word = rng->state += UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ word >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    word = (word ^ word >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)(word >> 32);
}

int arena_rng_below(ArenaRng *rng, int bound) {
    uint64_t word = arena_rng_next(rng);
    return bound > 0 ? (int)(word * (uint64_t)bound >> 32) : 0;
}
