//! `transit`, built as a program with the Rust kit.

fn main() {
    arena_game_kit::Program::<arena_transit::Transit>::default()
        .describe("name", "transit-program")
        .describe("max_ticks", 100_000)
        .run();
}
