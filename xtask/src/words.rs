//! Ranks the instruction words that the Core War simulator has a routine for.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;

use anyhow::Result;
use arena_corewar::{Battle, Parameters, Placement, Tracer, Word, assemble};

use crate::{root, warriors};

const FILE: &str = "crates/games/corewar/common_words.txt";
const HEADING: &str = "\
# The words that public warriors execute most, each with its share of 100,000 steps.
# One word stands for all that behave alike. The list affects only speed.
# `cargo xtask words` writes it, from other warriors than the benchmark times.
";
const WORDS: usize = 254;
const ROUNDS: u32 = 4;

/// By the word's spelling.
#[derive(Default)]
struct Tally(BTreeMap<[&'static str; 4], u64>);

impl Tracer for Tally {
    fn execute(&mut self, _seat: usize, _cycle: u32, _address: usize, word: Word) {
        let Word { opcode, modifier, a_mode, b_mode } = word.simplest();
        *self
            .0
            .entry([opcode.name(), modifier.name(), a_mode.name(), b_mode.name()])
            .or_default() += 1;
    }
}

pub(crate) fn rank() -> Result<()> {
    let mut tally = Tally::default();
    for pairing in warriors::untimed()? {
        let parameters = Parameters {
            processes: pairing.processes,
            length: 200,
            distance: 200,
            ..Parameters::default()
        };
        let load = |seat: usize| {
            anyhow::Ok(assemble(&fs::read(&pairing.files[seat])?, &parameters)?.warrior)
        };
        let warriors = [(&load(0)?, None), (&load(1)?, None)];
        let mut battle = Battle::new(parameters, &warriors, Placement::Drawn(pairing.position));
        for _ in 0..ROUNDS {
            battle.preview(parameters.cycles, &mut tally);
            battle.play_round();
        }
    }
    let steps: u64 = tally.0.values().sum();
    let mut ranked = Vec::from_iter(tally.0);
    ranked.sort_by_key(|&(_, count)| Reverse(count));
    let entry = |&([opcode, modifier, a, b], count): &([&str; 4], u64)| {
        format!(
            "{:<9}{:<7}",
            format!("{opcode}.{modifier}{a}{b}"),
            (count * 100_000).div_ceil(steps)
        )
    };
    let line =
        |entries: &[_]| String::from_iter(entries.iter().map(entry)).trim_end().to_owned() + "\n";
    let lines = String::from_iter(ranked[..WORDS].chunks(6).map(line));
    Ok(fs::write(root().join(FILE), HEADING.to_owned() + &lines)?)
}
