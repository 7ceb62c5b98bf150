//! Core War's tools, with the flags and the output of pMARS.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use arena_corewar::{Assembly, Battle, Instruction, MAX_SOURCE_BYTES, Parameters, Word, assemble};
use arena_text::excerpt;
use serde_json::json;

use crate::failure::bad_input;
use crate::{json, terminal};

/// The seeds of the generator that places the second warrior.
const MAX_POSITION: u32 = (1 << 31) - 1;

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// Print a warrior's listing
    #[command(args_override_self = true)]
    Assemble {
        /// Redcode source, or - for stdin
        file: PathBuf,
        #[command(flatten)]
        flags: Flags,
    },
    /// Play two warriors against each other
    #[command(args_override_self = true)]
    Battle {
        a: PathBuf,
        b: PathBuf,
        #[command(flatten)]
        flags: Flags,
    },
}

#[derive(clap::Args)]

pub(crate) struct Flags {
    /// Rounds to play
    #[arg(short = 'r', long, value_name = "N", default_value_t = 1)]
    rounds: u32,
    /// Cells in the core
    #[arg(short = 's', long, value_name = "N", default_value_t = 8000)]
    core_size: u32,
    /// Cycles until a tie
    #[arg(short = 'c', long, value_name = "N", default_value_t = 80_000)]
    cycles: u32,
    /// The most processes of one warrior
    #[arg(short = 'p', long, value_name = "N", default_value_t = 8000)]
    processes: u32,
    /// The most instructions in a warrior
    #[arg(short = 'l', long, value_name = "N", default_value_t = 100)]
    length: u32,
    /// The least distance between the warriors [default: the length]
    #[arg(short = 'd', long, value_name = "N")]
    distance: Option<u32>,
    /// Cells of p-space [default: a 16th of the core]
    #[arg(short = 'S', long, value_name = "N")]
    pspace_size: Option<u32>,
    /// Where the second warrior is in the first round, and the seed of the rest [default: random]
    #[arg(short = 'F', long, value_name = "N")]
    position: Option<u32>,
    /// Print no listings
    #[arg(short = 'b', long)]
    brief: bool,
    /// Print only a line of `wins ties` for each warrior
    #[arg(short = 'k', long)]
    koth: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    match args {
        Args::Assemble { file, flags } => {
            let parameters = flags.parameters()?;
            let assembly = load(&file, &parameters, 1)?;
            if flags.json {
                json::print(&assembly.warrior)?;
            } else if !flags.brief {
                terminal::print(listing(&assembly, parameters.core_size))?;
            }
            Ok(())
        }
        Args::Battle { a, b, flags } => battle([&a, &b], &flags),
    }
}

impl Flags {
    fn parameters(&self) -> Result<Parameters> {
        let Self { rounds, core_size, cycles, processes, length, .. } = *self;
        let parameters = Parameters {
            distance: self.distance.unwrap_or(length),
            pspace_size: self.pspace_size.unwrap_or(Parameters::default_pspace_size(core_size)),
            core_size,
            cycles,
            processes,
            length,
            rounds,
        };
        parameters.validate().map_err(|error| bad_input("the flags", error))?;
        Ok(parameters)
    }

    fn position(&self, distance: u32) -> Result<u32> {
        match self.position {
            Some(position) if (distance..=MAX_POSITION).contains(&position) => Ok(position),
            Some(position) => Err(bad_input(
                format!("-F {position}"),
                format!("it must be from the least distance, {distance}, to {MAX_POSITION}"),
            )),
            None => {
                let random =
                    getrandom::u32().map_err(|it| anyhow!("cannot get a random seed: {it}"))?;
                let position = distance + 1 + random % (1 << 30);
                if self.rounds > 0 {
                    terminal::tell(format_args!("To play this battle again, add -F {position}"));
                }
                Ok(position)
            }
        }
    }
}

fn battle(files: [&Path; 2], flags: &Flags) -> Result<()> {
    let parameters = flags.parameters()?;
    let warriors = [load(files[0], &parameters, 2)?, load(files[1], &parameters, 2)?];
    if !(flags.brief || flags.koth || flags.json) {
        warriors.iter().try_for_each(|it| terminal::print(listing(it, parameters.core_size)))?;
    }
    let position = flags.position(parameters.distance)?;
    let pins = warriors.each_ref().map(|it| it.pin.map(|(_, pin)| pin));
    let shares_pspace = pins[0].is_some() && pins[0] == pins[1];
    let mut battle =
        Battle::new(parameters, warriors.each_ref().map(|it| &it.warrior), position, shares_pspace);
    let mut counts = [0_u32; 3];
    (0..parameters.rounds).for_each(|_| counts[battle.play_round().winner.unwrap_or(2)] += 1);

    let [first, second, ties] = counts;
    let score = |seat: usize| {
        let [name, author] = name_and_author(&warriors[seat]);
        format!("{name} by {author} scores {}", 3 * counts[seat] + ties)
    };
    if flags.json {
        json::print(&json!({"wins": [first, second], "ties": ties, "position": position}))?;
    } else if flags.koth {
        terminal::print(format!("{first} {ties}\n{second} {ties}"))?;
    } else if parameters.rounds > 0 {
        terminal::print(format!("{}\n{}\nResults: {first} {second} {ties}", score(0), score(1)))?;
    }
    Ok(())
}

fn load(path: &Path, parameters: &Parameters, warriors: u32) -> Result<Assembly> {
    let read = |source: &mut dyn Read| {
        let mut bytes = Vec::new();
        source.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    let source = if path == "-" {
        read(&mut io::stdin())
    } else {
        File::open(path).and_then(|mut it| read(&mut it))
    };
    let source =
        source.map_err(|error| bad_input(path.display(), format!("cannot read it: {error}")))?;
    let at = |line| format!("{}:{line}", path.display());
    let assembly =
        assemble(&source, parameters, warriors).map_err(|it| bad_input(at(it.line), it.problem))?;
    for warning in &assembly.warnings {
        terminal::warn(format_args!("{}: {}", at(warning.line), warning.problem));
    }
    Ok(assembly)
}

fn name_and_author(assembly: &Assembly) -> [String; 2] {
    [(&assembly.name, "Unknown"), (&assembly.author, "Anonymous")].map(|(text, default)| {
        excerpt(text.as_deref().filter(|it| !it.is_empty()).unwrap_or(default), 255)
    })
}

fn listing(assembly: &Assembly, core_size: u32) -> String {
    let ([name, author], warrior) = (name_and_author(assembly), &assembly.warrior);
    let signed = |number: u16| {
        i64::from(number) - if u32::from(number) > core_size / 2 { core_size.into() } else { 0 }
    };
    let line = |(address, &Instruction { word, a, b }): (usize, _)| {
        let Word { opcode, modifier, a_mode, b_mode } = word;
        format!(
            "{:<7}{}.{:<2} {}{:>6}, {}{:>6}     \n",
            if address == usize::from(warrior.start) { "START" } else { "" },
            opcode.name(),
            modifier.name(),
            a_mode.name(),
            signed(a),
            b_mode.name(),
            signed(b),
        )
    };
    let lines: String = warrior.code.iter().enumerate().map(line).collect();
    format!(
        "Program \"{name}\" (length {}) by \"{author}\"\n\n       ORG      START\n{lines}",
        warrior.code.len()
    )
}
