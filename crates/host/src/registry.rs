//! The built-in games and bots. No other part of the host names one.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use arena_game::SettingError;
use arena_tournament::config::suggest;

use crate::{Builtin, BuiltinMap, GameInfo};

/// Embeds the bots in `builtin/GAME/`.
macro_rules! builtins {
    ($game:literal, $extension:literal, { $($name:literal: $summary:literal,)* }) => {
        vec![$(
            Builtin::new($name, $summary, &include_bytes!(concat!("../builtin/", $game, "/", $name, ".", $extension))[..])
        ),*]
    };
}

/// Embeds the bots in `builtin/RELEASE/GAME/`. The first release's folders kept no copy of the
/// built-in bots that played, so each of its bots that has since been rebuilt must be listed.
macro_rules! released {
    ($release:literal, $game:literal, $extension:literal, [$($name:literal),*]) => {
        vec![$(
            Builtin::new($name, "", &include_bytes!(concat!("../builtin/", $release, "/", $game, "/", $name, ".", $extension))[..])
        ),*]
    };
}

/// Embeds the maps in `builtin/GAME/maps/`.
macro_rules! maps {
    ($game:literal, [$($name:literal),*]) => {
        vec![$(
            BuiltinMap { name: $name, text: include_str!(concat!("../builtin/", $game, "/maps/", $name, ".txt")) }
        ),*]
    };
}

static GAMES: LazyLock<Vec<Arc<GameInfo>>> =
    LazyLock::new(|| built_in_games().into_iter().map(Arc::new).collect());

fn built_in_games() -> Vec<GameInfo> {
    vec![
        GameInfo::of::<arena_orts::Orts, _>(builtins!("orts", "wasm", {
            "idle": "Does nothing",
            "random": "Gives random legal orders",
            "rush": "Builds barracks first and attacks with groups of marines",
            "tanks": "Defends, climbs the tech tree and moves out with tanks",
            "expand": "Takes further mineral clusters and wins on economy",
        }))
        .with_practice_bots(builtins!("orts", "wasm", {
            "champion": "Scouts, adapts, kites and focuses its fire; the strongest",
            "sparring": "Plays one of eight tricks and openings, as its parameter style says",
        }))
        .with_maps(maps!("orts", ["skirmish", "brawl", "kiting", "plains", "gates"]))
        .with_rules(include_str!("../rules/orts.md"))
        .with_earlier(released!(
            "0.1.0",
            "orts",
            "wasm",
            ["idle", "random", "rush", "tanks", "expand"]
        )),
        GameInfo::assembled::<arena_corewar::Corewar, _>(builtins!("corewar", "red", {
            "imp": "A ring of three imps, which is hard to kill",
            "stone": "Bombs every fifth cell",
            "paper": "Copies itself all over the core",
            "scanner": "Looks for the enemy, stuns it and clears the core",
            "clear": "An LP warrior that wipes the core from two places",
            "switch": "Plays stone or paper, and remembers in p-space which one lost",
        }))
        .with_rules(include_str!("../rules/corewar.md")),
        GameInfo::of::<arena_delivery::Delivery, _>(builtins!("delivery", "wasm", {
            "courier": "Takes the nearest packages to the nearest destination, and always bids 1",
            "quicksilver": "Hides packages, bids by the danger and drowns loaded rivals",
        }))
        .with_rules(include_str!("../rules/delivery.md"))
        .with_earlier(released!("0.1.0", "delivery", "wasm", ["courier", "quicksilver"])),
        GameInfo::of::<arena_transit::Transit, _>(builtins!("transit", "wasm", {
            "default": "Leaves everything to the conductor",
            "tycoon": "Values routes and plans its trips",
        }))
        .with_rules(include_str!("../rules/transit.md"))
        .with_earlier(released!("0.1.0", "transit", "wasm", ["default", "tycoon"])),
        GameInfo::of::<arena_restocker::Restocker, _>(builtins!("restocker", "wasm", {
            "naive": "Does the nearest job next, with equal gold in each chest",
            "planner": "Searches for the best treasure and tour before it takes a step",
        }))
        .with_rules(include_str!("../rules/restocker.md"))
        .with_earlier(released!("0.1.0", "restocker", "wasm", ["naive", "planner"])),
    ]
}

/// The built-in bots of every game program.
pub(crate) fn bots_for_any_game() -> Vec<Builtin> {
    builtins!("any", "wasm", {
        "random": "Plays one of the view's `legal`, if the view has such a list",
        "idle": "Does nothing",
    })
}

/// Every game that is built in.
pub fn games() -> &'static [Arc<GameInfo>] {
    &GAMES
}

/// The built-in game that is called `name`. [`Host::resolve`](crate::Host::resolve) finds any game.
///
/// # Errors
///
/// Blames the setting `game`, and lists the games.
pub fn built_in_game(name: &str) -> Result<Arc<GameInfo>, SettingError> {
    GAMES.iter().find(|game| game.name.eq_ignore_ascii_case(name.trim())).cloned().ok_or_else(
        || {
            let advice = suggest(name, GAMES.iter().map(|game| &*game.name));
            SettingError::new("game", format!("is {name:?}, which is not a game; {advice}"))
        },
    )
}

/// The game whose source has the extension of `path`.
pub fn game_of_source(path: &Path) -> Option<&'static GameInfo> {
    let extension = path.extension()?;
    let is_it = |game: &&GameInfo| {
        game.source.is_some() && extension.eq_ignore_ascii_case(game.extension())
    };
    GAMES.iter().map(Arc::as_ref).find(is_it)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_games_page_explains_each_of_its_settings() {
        for game in games() {
            let (page, settings) = (game.rules_page.as_ref().unwrap(), game.default_settings());
            for key in settings.as_object().unwrap().keys() {
                let spellings = [format!("`{key}`"), format!("`rules.{key}`")];
                assert!(spellings.iter().any(|it| page.contains(it)), "{}: {key}", game.name);
            }
        }
    }
}
