//! pMARS's flags, and the battle that they describe.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use arena_corewar::{Assembly, Parameters, Placement, Results, USUAL_FORMULA};
use clap::ArgAction::Count;

use crate::failure::bad_input;
use crate::setup::JobsArg;
use crate::terminal;

/// The seeds of the generator that places the warriors.
const MAX_POSITION: u32 = (1 << 31) - 1;

const FLAGS_BY_KEY: [(&str, &str); 7] = [
    ("rounds", "-r"),
    ("core_size", "-s"),
    ("cycles", "-c"),
    ("processes", "-p"),
    ("length", "-l"),
    ("distance", "-d"),
    ("pspace_size", "-S"),
];

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Rounds to play [default: 1, or 250 for `score`]
    #[arg(short = 'r', long, value_name = "N")]
    rounds: Option<u32>,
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
    /// Cells of p-space [default: the core's size over its largest divisor up to 16]
    #[arg(short = 'S', long, value_name = "N")]
    pspace_size: Option<u32>,
    /// Where the second warrior is in the first round, and the seed of the rest. Any other text is a seed too [default: random]
    #[arg(short = 'F', long, value_name = "N", allow_hyphen_values = true)]
    position: Option<String>,
    /// Take the seed from the warriors' code
    #[arg(short = 'f', long, action = Count)]
    fixed: u8,
    /// Play each position once with each first mover, or as many of those as -r says
    #[arg(short = 'P', long, action = Count)]
    permute: u8,
    /// What a survivor scores, among W warriors of which S survive
    #[arg(short = '=', long, default_value = USUAL_FORMULA, allow_hyphen_values = true)]
    formula: String,
    /// Refuse what ICWS'88 does not have
    #[arg(short = '8', long, action = Count)]
    icws88: u8,
    /// Print load files, and play nothing
    #[arg(short = 'A', long, action = Count)]
    pub assemble_only: u8,
    /// Print no listings
    #[arg(short = 'b', long, action = Count)]
    pub brief: u8,
    /// Print the results as numbers alone
    #[arg(short = 'k', long, action = Count)]
    pub koth: u8,
    /// Print the highest score first
    #[arg(short = 'o', long, action = Count)]
    pub sort: u8,
    /// Read more flags and file names from FILE, or from stdin for -
    #[arg(short = '@', long, value_name = "FILE")]
    options: Option<PathBuf>,
    #[arg(short = 'R', value_name = "N", hide = true)]
    read_limit: Option<u32>,
    #[arg(short = 'W', value_name = "N", hide = true)]
    write_limit: Option<u32>,
    #[arg(short = 'e', short_alias = 'V', hide = true)]
    debugs: bool,
    #[arg(short = 'Q', hide = true)]
    exit_code: Option<String>,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

/// As in pMARS, giving a switch again turns it off again.
pub(super) fn is_on(times_given: u8) -> bool {
    times_given % 2 == 1
}

impl Flags {
    /// Checks all the flags, for battles of so many `warriors`.
    pub(super) fn parameters(&self, warriors: usize, usual_rounds: u32) -> Result<Parameters> {
        let Self { core_size, cycles, processes, length, .. } = *self;
        let mut parameters = Parameters {
            distance: self.distance.unwrap_or(length),
            pspace_size: self.pspace_size.unwrap_or(Parameters::default_pspace_size(core_size)),
            rounds: self.rounds.unwrap_or(usual_rounds),
            warriors: warriors as u32,
            only_88: is_on(self.icws88),
            presets_registers: true,
            core_size,
            cycles,
            processes,
            length,
        };
        parameters.validate().map_err(|error| {
            let flag = FLAGS_BY_KEY.iter().find(|it| it.0 == error.key);
            bad_input(flag.map_or("the flags", |it| it.1), error)
        })?;
        if self.debugs {
            return Err(bad_input("-e or -V", "arena has no debugger and no verbose assembly"));
        } else if self.exit_code.is_some() {
            return Err(bad_input(
                "-Q",
                "arena gives no score as its exit status; read the output of -k",
            ));
        } else if self.is_fixed() && self.position.is_some() {
            return Err(bad_input("-f", "it cannot be used with -F"));
        }
        if let Some(file) = &self.options {
            return Err(bad_input(file.display(), "put a space between -@ and the file's name"));
        }
        for (flag, limit) in [("-R", self.read_limit), ("-W", self.write_limit)] {
            if limit.is_some_and(|it| it != core_size) {
                return Err(bad_input(
                    flag,
                    "arena has no read or write limits, so only the size of the core is accepted",
                ));
            }
        }
        if is_on(self.permute) && warriors != 2 {
            return Err(bad_input("-P", "it needs exactly two warriors"));
        } else if is_on(self.permute) && self.rounds.is_none() {
            parameters.rounds = 2 * (core_size - 2 * parameters.distance + 1);
        }
        self.scores(&Results::new(warriors))?;
        Ok(parameters)
    }

    /// The number for `-F` that gives these battles.
    pub(super) fn position(&self, parameters: &Parameters, warriors: &[&Assembly]) -> Result<u32> {
        // At the distance itself the generator would be stuck on 0.
        let from_bits = |bits: u32| parameters.distance + 1 + bits % (1 << 30);
        let from_hash = |bytes: &[u8]| {
            from_bits(u32::from_le_bytes(blake3::hash(bytes).as_bytes().as_chunks().0[0]))
        };
        match &self.position {
            Some(text) if let Ok(position @ ..=MAX_POSITION) = text.parse() => {
                let problem =
                    format!("it must be at least the least distance, {}", parameters.distance);
                (position >= parameters.distance)
                    .then_some(position)
                    .ok_or_else(|| bad_input(format!("-F {text}"), problem))
            }
            Some(text) => Ok(from_hash(text.as_bytes())),
            None if self.is_fixed() => {
                let code = Vec::from_iter(warriors.iter().map(|it| &it.warrior));
                Ok(from_hash(&serde_json::to_vec(&code)?))
            }
            None => {
                let random =
                    getrandom::u32().map_err(|it| anyhow!("cannot get a random seed: {it}"))?;
                let position = from_bits(random);
                if parameters.rounds > 0 && warriors.len() > 1 {
                    terminal::tell(format_args!("To play this battle again, add -F {position}"));
                }
                Ok(position)
            }
        }
    }

    /// Whether the seed follows from the warriors.
    pub(super) fn is_fixed(&self) -> bool {
        is_on(self.fixed)
    }

    pub(super) fn placement(&self, position: u32) -> Placement {
        if is_on(self.permute) { Placement::Permuted(position) } else { Placement::Drawn(position) }
    }

    pub(super) fn scores(&self, results: &Results) -> Result<Vec<i64>> {
        results
            .scores(&self.formula)
            .map_err(|problem| bad_input(format!("-= {}", self.formula), problem))
    }

    /// Without `--jobs`, rayon starts a thread for each core when it first needs them.
    pub(super) fn limit_threads(&self) -> Result<()> {
        let Some(jobs) = self.jobs.jobs else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.into());
        pool.build_global().context("cannot start threads")
    }
}
