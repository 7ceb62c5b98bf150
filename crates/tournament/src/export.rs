//! Results as CSV.

use crate::{Bout, Record, Round, Standing};

/// One row per entrant. A Swiss and a playoff add columns.
pub fn standings_csv(standings: &[Standing]) -> Vec<u8> {
    let header = "rank,name,points,wins,ties,losses,elo,elo_low,elo_high,games,faults,missed_ticks,rejected_actions,fuel_total,fuel_per_tick,fuel_max";
    let has_stages = standings.iter().any(|it| it.buchholz.is_some() || it.seeded.is_some());
    let header = header.split(',').chain(
        ["buchholz", "sonneborn_berger", "bye", "seeded"].into_iter().filter(|_| has_stages),
    );
    let row = |it: &Standing| {
        let tie_breaks = [it.buchholz, it.sonneborn_berger].map(|it| it.map(|it| it.to_string()));
        let places = [it.bye, it.seeded].map(|it| it.map(|it| it.to_string()));
        let of_stages = tie_breaks
            .into_iter()
            .chain(places)
            .filter(|_| has_stages)
            .map(Option::unwrap_or_default);
        let rating = it.rating.map_or_else(Default::default, |rating| {
            [rating.elo, rating.low, rating.high].map(|elo| elo.to_string())
        });
        let counts = [
            it.games,
            it.faults,
            it.missed_ticks,
            it.rejected_actions,
            it.fuel.total,
            it.fuel.per_tick,
            it.fuel.max,
        ];
        let record =
            [it.record.wins, it.record.ties, it.record.losses].map(|count| count.to_string());
        [
            &[it.rank.to_string(), text(&it.name), it.points.to_string()][..],
            &record,
            &rating,
            &counts.map(|count| count.to_string()),
            &Vec::from_iter(of_stages),
        ]
        .concat()
    };
    write(header.map(str::to_owned).collect(), standings.iter().map(row))
}

/// The points that each row's entrant took from each column's.
pub fn cross_table_csv(standings: &[Standing], table: &[Vec<Record>]) -> Vec<u8> {
    let names = || standings.iter().map(|standing| text(&standing.name));
    let cell = |record: &Record| {
        if record.bouts() == 0 { String::new() } else { record.points().to_string() }
    };
    let rows = names()
        .zip(table)
        .map(|(name, row)| [name].into_iter().chain(row.iter().map(cell)).collect());
    write(["name".to_owned()].into_iter().chain(names()).collect(), rows)
}

/// One row per seat of each game. `replay_of` takes the numbers of a bout and its game.
pub fn games_csv(
    round: &Round,
    names: &[String],
    bouts: &[Bout],
    replay_of: impl Fn(usize, usize) -> String,
) -> Vec<u8> {
    let header = "bout_index,position,rotation,seat,name,rank,score,outright,ticks,missed_ticks,rejected_actions,fuel_total,fault,bout_winner,bout_reason,replay";
    let header =
        header.split(',').chain(round.stages().into_iter().flat_map(|_| ["stage", "round"]));
    let replay_of = &replay_of;
    let rows = bouts.iter().enumerate().flat_map(|(index, bout)| {
        let winner = bout
            .verdict
            .winner()
            .map_or(String::new(), |winner| text(&names[bout.fixture.entrants[winner]]));
        bout.seats().map(move |(rotation, seat, entrant, record)| {
            let stage = round
                .stage_of(bout.fixture.position)
                .map(|(stage, round)| [stage.to_string(), round.to_string()]);
            let cells = [
                index.to_string(),
                bout.fixture.position.to_string(),
                rotation.to_string(),
                seat.to_string(),
                text(&names[entrant]),
                record.placing.rank.to_string(),
                record.placing.score.to_string(),
                record.placing.outright.to_string(),
                bout.games[rotation].ticks.to_string(),
                record.missed_ticks.to_string(),
                record.rejected_actions.to_string(),
                record.fuel.total.to_string(),
                record.fault.as_ref().map_or(String::new(), |fault| fault.kind.to_string()),
                winner.clone(),
                bout.verdict.reason.clone(),
                replay_of(index, rotation),
            ];
            cells.into_iter().chain(stage.into_iter().flatten()).collect()
        })
    });
    write(header.map(str::to_owned).collect(), rows)
}

/// A user's text, with a quote in front of anything that a spreadsheet would take for a formula.
pub fn text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    // Some spreadsheets split at semicolons, so what follows one can start a cell too.
    let cell = ["=", "+", "-", "@"].iter().fold(cell.to_owned(), |cell, sign| {
        cell.replace(&format!(";{sign}"), &format!(";'{sign}"))
    });
    if is_formula { format!("'{cell}") } else { cell }
}

/// Each of `rows` must be as long as the header.
pub fn write(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [header].into_iter().chain(rows) {
        writer.write_record(row).expect("rows are as long as the header");
    }
    writer.into_inner().expect("writing to memory cannot fail")
}

/// Puts a byte order mark before `csv`, without which Excel garbles accents.
pub fn for_excel(csv: &[u8]) -> Vec<u8> {
    ["\u{feff}".as_bytes(), csv].concat()
}
