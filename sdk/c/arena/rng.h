// A generator based on SplitMix64. Unlike rand(), it gives the same numbers natively and in wasm.
#ifndef ARENA_RNG_H
#define ARENA_RNG_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    /// Starts as the seed.
    uint64_t state;
} ArenaRng;

uint32_t arena_rng_next(ArenaRng *rng);

/// A number from 0 to `bound` - 1, or 0 if `bound` is not positive.
int arena_rng_below(ArenaRng *rng, int bound);

#ifdef __cplusplus
}
#endif
#endif
