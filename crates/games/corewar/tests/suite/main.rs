mod admission;
mod assembler;
mod oracle;
mod plain;
mod simulator;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1994), failure_persistence: None, ..Config::default() }
}

/// In these tests ` / ` stands for a line break.
fn source(text: &str) -> Vec<u8> {
    text.replace(" / ", "\n").into_bytes()
}
