//! What a broker and workers cost, beside one machine.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::speed::{DUEL, row};
use super::{Bench, release_binary};

const SHORT_BOUTS: u32 = 5000;
/// Linux gives CPU time in these parts of a second.
const CLOCK_TICKS: f64 = 100.0;

/// It is killed when it is dropped.
struct Daemon {
    child: Child,
    log: PathBuf,
}

pub(super) fn print(bench: &Bench) -> Result<()> {
    let store = bench.scratch.path().join("broker");
    let mut command = Command::new("nats-server");
    command.args(["-js", "-a", "127.0.0.1", "-p", "-1", "-sd"]).arg(store);
    let broker = Daemon::spawn(bench, "broker", &mut command).context("install nats-server")?;
    let address = broker.await_line("client connections on ")?;
    let worker = |name: &str| {
        let mut command = arena(bench, &format!("worker {address} --jobs 1 --log-level debug"));
        let worker = Daemon::spawn(bench, name, &mut command)?;
        worker.await_line("waiting for bouts").map(|_| worker)
    };
    let [first, second] = [worker("first")?, worker("second")?];

    println!("\n| Measure | Result | Target |\n|---|---|---|");
    let duel = bench.write("duel.toml", DUEL.replace("positions = 20", "positions = 60"))?;
    let local = bench.measure_best("run", &duel, "--jobs 2")?;
    let remote = bench.measure_best("run", &duel, &format!("--cluster {address}"))?;
    ensure!(local.json == remote.json, "the results differ");
    let share = 100.0 * local.time.as_secs_f64() / remote.time.as_secs_f64();
    row(
        "Two one-thread workers, over `--jobs 2`",
        format!("{share:.0}% of the speed"),
        "85%",
        share >= 85.0,
    );

    let short = format!(
        "positions = {SHORT_BOUTS}\ngame = 'corewar'\nrules = {{ rounds = 1, cycles = 1 }}\n\
         bots = [{{ name = 'imp', source = 'builtin:imp' }}, {{ name = 'stone', source = 'builtin:stone' }}]"
    );
    let mut costs = String::new();
    for (name, file, bouts) in [
        ("Core War, one cycle", bench.write("short.toml", short)?, SHORT_BOUTS),
        ("`rush` against `tanks`", duel.clone(), 60),
    ] {
        let out = tempfile::tempdir_in(&bench.scratch)?;
        let spent = || anyhow::Ok([first.cpu()? + second.cpu()?, broker.cpu()?, children_cpu()?]);
        let before = spent()?;
        let run = bench.measure(
            "run",
            &file,
            &format!("--cluster {address} --out {}", out.path().display()),
        )?;
        let (after, bouts) = (spent()?, f64::from(bouts));
        let [worker, broker, coordinator] =
            [0, 1, 2].map(|it| (after[it] - before[it]) * 1e3 / bouts);
        let (kb, rate) =
            (replay_bytes(out.path())? as f64 / 1e3 / bouts, bouts / run.time.as_secs_f64());
        costs += &format!(
            "\n| {name} | {kb:.1} kB | {worker:.2} ms | {broker:.2} ms | {coordinator:.2} ms | {rate:.0} |"
        );
    }

    drop((first, second));
    let (doomed, out) = (worker("doomed")?, bench.scratch.path().join("takeover"));
    let mut run = arena(bench, &format!("run --cluster {address} --out"));
    let _run = Daemon::spawn(bench, "run", run.arg(out).arg(duel))?;
    doomed.await_line("playing a bout")?;
    drop(doomed);
    let began = Instant::now();
    worker("heir")?.await_line("\"deliveries\":2")?;
    let seconds = began.elapsed().as_secs_f64();
    row(
        "Taking up the bout of a killed worker",
        format!("{seconds:.0} s"),
        "30 s",
        seconds <= 30.0,
    );

    println!(
        "\n| One bout | Replays | Worker's CPU | Broker's | Coordinator's | Bouts a second |\n|---|---|---|---|---|---|{costs}"
    );
    Ok(())
}

impl Daemon {
    fn spawn(bench: &Bench, name: &str, command: &mut Command) -> Result<Self> {
        let log = bench.scratch.path().join(name).with_extension("log");
        let file = File::create(&log)?;
        Ok(Self { child: command.stdout(file.try_clone()?).stderr(file).spawn()?, log })
    }

    /// Gives the rest of the first line of its log that has `words`.
    fn await_line(&self, words: &str) -> Result<String> {
        let began = Instant::now();
        loop {
            let log = fs::read_to_string(&self.log)?;
            if let Some((line, _)) = log.split_once(words).and_then(|it| it.1.split_once('\n')) {
                return Ok(line.to_owned());
            }
            ensure!(began.elapsed().as_secs() < 120, "no {words:?} in {log}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    fn cpu(&self) -> Result<f64> {
        cpu_seconds(&self.child.id().to_string(), 11)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

fn arena(bench: &Bench, arguments: &str) -> Command {
    let mut command = Command::new(release_binary());
    command.args(arguments.split(' ')).env("ARENA_CACHE_DIR", bench.scratch.path().join("cache"));
    command
}

/// Of those that have ended.
fn children_cpu() -> Result<f64> {
    cpu_seconds("self", 13)
}

/// The user's and the system's, from the `field`s after the name in Linux's `stat`.
fn cpu_seconds(process: &str, field: usize) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat"))?;
    let fields = stat.rsplit_once(')').context("no name in stat")?.1.split_whitespace();
    Ok(fields.skip(field).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? / CLOCK_TICKS)
}

fn replay_bytes(results: &Path) -> Result<u64> {
    fs::read_dir(results.join("replays"))?.map(|entry| Ok(entry?.metadata()?.len())).sum()
}
