use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::Result;
use arena_host::{GameInfo, games};
use serde_json::json;

use crate::{json, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    if args.json {
        let describe = |game: &Arc<GameInfo>| {
            let bots: Vec<_> = game
                .builtins
                .iter()
                .map(|bot| json!({"name": bot.name, "summary": bot.summary}))
                .collect();
            json!({
                "name": game.name,
                "summary": game.summary,
                "rules_version": game.rules_version,
                "seats": {"min": game.seats.start(), "max": game.seats.end()},
                "bots": bots,
            "maps": Vec::from_iter(game.maps.iter().map(|it| json!({"name": it.name, "summary": it.summary()}))),
            })
        };
        return Ok(json::print(
            &json!({"games": games().iter().map(describe).collect::<Vec<_>>()}),
        )?);
    }
    let describe = |game: &Arc<GameInfo>| {
        let bots =
            game.builtins.iter().map(|bot| format!("\n  builtin:{:<13}{}", bot.name, bot.summary));
        let maps: String = game
            .maps
            .iter()
            .map(|map| format!("\n    {:<19}{}", map.name, map.summary()))
            .collect();
        format!(
            "{} ({}): {}{}{}{maps}",
            game.name,
            seats(game.seats.clone()),
            game.summary,
            bots.collect::<String>(),
            if maps.is_empty() { "" } else { "\n  Its maps, for --set rules.map=builtin:NAME:" }
        )
    };
    Ok(terminal::print(games().iter().map(describe).collect::<Vec<_>>().join("\n\n"))?)
}

/// Such as `2 seats` or `2 to 6 seats`.
pub(crate) fn seats(range: RangeInclusive<usize>) -> String {
    match range.into_inner() {
        (fewest, most) if fewest == most => terminal::counted(most, "seat"),
        (fewest, most) => format!("{fewest} to {most} seats"),
    }
}
