//! What a bot costs when it is a Python script.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use arena_kits::Language;

use super::Bench;
use super::server::Server;
use super::speed::checksums;

const SCRIPTS: usize = 200;
const POSITIONS: u32 = 100;
/// It only starts and answers.
const BARE: &str = "import sys\nfor line in sys.stdin:\n    print('{}', flush=True)\n";

pub(super) fn print(bench: &Bench) -> Result<()> {
    let dir = bench.scratch.path().join("script");
    Language::named("python").expect("it has a kit").create(&dir, "orts", &Default::default())?;
    let starter = fs::read_to_string(dir.join("bot.py"))?;
    let edition = |number: usize| format!("{starter}\nEDITION = {number}\n");
    let one_tick = "builtin:idle --set rules.max_ticks=1";
    let first = bench.measure("play", &dir, one_tick)?.time;
    let mut rows = vec![(
        "The first use, which builds the interpreter".to_owned(),
        format!("{:.0} s", first.as_secs_f64()),
    )];

    let edits = (0..9).map(|number| {
        fs::write(dir.join("bot.py"), edition(number))?;
        Ok(bench.measure("play", &dir, one_tick)?.time)
    });
    rows.push(("From saving `bot.py` to the end of the first tick".to_owned(), median(edits)?));

    rows.push((
        "Whole games in the sandbox, over the same script under `python3`".to_owned(),
        over_native(bench, &dir)?,
    ));

    let sources = [bench.write("bare.py", BARE)?, dir.clone(), "builtin:random".into()];
    let [bare, script, module] = sources.map(|it| it.display().to_string()).map(|source| {
        let bots = format!(
            "bots = [{{name = 'a', source = '{source}'}}, {{name = 'b', source = 'builtin:idle'}}]"
        );
        let [few, many] = [1, 1 + POSITIONS].map(|positions| {
            let file = bench.write(
                "starts.toml",
                format!("positions = {positions}\nrules.max_ticks = 1\n{bots}"),
            )?;
            bench.measure_best("run", &file, "--jobs 1").map(|it| it.time)
        });
        anyhow::Ok((many? - few?).as_secs_f64() * 1e3 / f64::from(2 * POSITIONS))
    });
    rows.push(("One more game of one tick, stored".to_owned(), format!("{:.1} ms with a script that only answers, {:.1} ms with the starter, and {:.1} ms with `builtin:random`", bare?, script?, module?)));

    let field = bench.scratch.path().join("field");
    fs::create_dir(&field)?;
    (0..SCRIPTS).try_for_each(|it| fs::write(field.join(format!("{it}.py")), edition(it)))?;
    // On a hill each entry meets a few others, and in a round robin all of them.
    let file = bench.write(
        "field.toml",
        "entries = 'field/*.py'\nformat = 'dynahill'\npositions = 1\nrules.max_ticks = 5",
    )?;
    let results = bench.scratch.path().join("field-results");
    let run = bench.measure("run", &file, &format!("--jobs 1 --out {}", results.display()))?;
    let modules =
        [field, results.join("python")].into_iter().flat_map(fs::read_dir).flatten().flatten();
    let bytes: u64 = modules.flat_map(|it| it.metadata()).map(|it| it.len()).sum();
    rows.push((
        format!("{SCRIPTS} different scripts in one `run`, one job"),
        format!(
            "{} MB of memory; {} MB of scripts and interpreter on disk",
            run.peak_mb.unwrap_or(0),
            bytes / 1_000_000
        ),
    ));

    let server = Server::start(bench, "scripts", "")?;
    let token = server.add_user("ann")?;
    let uploads = (0..5).map(|number| {
        let (file, began) = (bench.write("upload.py", edition(number))?, Instant::now());
        let verdict = server.submit(&token, &file)?;
        ensure!(verdict["status"] == "accepted", "{verdict}");
        Ok(began.elapsed())
    });
    rows.push(("From `arena submit` to the verdict".to_owned(), median(uploads)?));

    println!("\n| The Python starter as a script | Result |\n|---|---|");
    rows.iter().for_each(|(measure, result)| println!("| {measure} | {result} |"));
    Ok(())
}

fn median(times: impl Iterator<Item = Result<Duration>>) -> Result<String> {
    let mut times = times.collect::<Result<Vec<_>>>()?;
    times.sort();
    Ok(format!("{:.2} s", times[times.len() / 2].as_secs_f64()))
}

/// Starting is left out: a run of one-tick games is taken off each.
fn over_native(bench: &Bench, dir: &Path) -> Result<String> {
    let flags = "--against builtin:idle --seed bench --positions 3 --jobs 1";
    let measure = |bot: &Path| {
        let starts =
            bench.measure_best("gauntlet", bot, &format!("{flags} --set rules.max_ticks=1"))?;
        let games = bench.measure_best("gauntlet", bot, flags)?;
        anyhow::Ok(((games.time - starts.time).as_secs_f64(), checksums(&games.json)))
    };
    let command = format!("exec:python3 '{}'", dir.join("bot.py").display());
    let (sandboxed, native) = (measure(dir)?, measure(Path::new(&command))?);
    ensure!(sandboxed.1 == native.1, "the games differ");
    Ok(format!("{:.2} times the time", sandboxed.0 / native.0))
}
