use arena_runner::KeptGames;
use arena_store::PublicValue;
use arena_tournament::{Draw, Format, Structure};
use maud::{Markup, html};
use serde_json::Value;

use super::Here;
use crate::layout::{isolated, table};
use crate::{Page, markdown};
use arena_text::{counted, grouped};

/// The manual's page on what every bot reads and writes. `cargo xtask rules` copies it.
const PROTOCOL: &str = include_str!("../../assets/protocol.md");

pub(super) fn render(here: Here) -> Markup {
    let (terms, game) = (&here.manifest.terms, &here.ruleset.game);
    let (values, defaults) = (here.ruleset.settings(), game.default_settings());
    let entries = values.as_object().into_iter().flatten();
    let changed =
        Vec::from_iter(entries.filter(|&(key, value)| defaults[key] != *value).map(|it| it.0));
    let content = html! {
        h1 { "Rules" }
        p.lead {
            (game.name) @if game.file().is_none() { ", rules version " (terms.rules_version) } ": " (isolated(&game.summary)) "."
        }
        @if !changed.is_empty() {
            p.panel.verdict {
                "The text below gives the game’s defaults. Here "
                @for (index, key) in changed.iter().enumerate() { @if index > 0 { ", " } code { (isolated(key)) } }
                @if changed.len() == 1 { " has " } @else { " have " } a href={ (here.link(Page::Rules)) "#settings" } { "another value" } "."
            }
        }
        @if let Some(page) = &game.rules_page { div.prose { (markdown::render(page)) } }
        @if let Some(file) = game.file() {
            @let url = if here.live.is_some() { here.url("api/v1/game") } else { here.url(&KeptGames::file_name(file)) };
            h2 { "The game’s file" }
            p {
                "The game is a program, which runs in the sandbox as the bots do. " a download href=(url) { "Its file" }
                " has the hash " code.hash { (file.hash) } ". To play it on your own machine, give that file to "
                code { "arena play" } " with " code { "--game" } "."
            }
        }
        (replaced_games(&here.manifest.replaced_games))
        h2 { "Format" }
        @if let Some(live) = &here.live { (live.rules) } @else { p { (format(here)) } }
        @if game.source.is_none() {
            h2 { "Limits" }
            p { "Bots run in a sandbox, and fuel is their only clock: one unit is about one WebAssembly instruction. The runtime is " (terms.runtime) "." }
            (limits(here))
            h2 { "How a bot talks to the game" }
            details { summary { "The starter bots do this for you. Show the protocol" } div.prose { (markdown::render(PROTOCOL)) } }
        }
        @if values.as_object().is_some_and(|it| !it.is_empty()) {
            h2 #settings { "Settings" }
            p { "These are the values in force here." }
            (settings("Settings", &values))
        }
        @if here.live.is_none() && !here.is_partial() { (verifying(here)) }
    };
    here.frame("Rules", content)
}

/// Owns up to each game program that was mended after a contest's deadline.
pub fn replaced_games(hashes: &[String]) -> Markup {
    html! {
        @for hash in hashes {
            p { "The game broke down, and the organiser mended it after the deadline. Until then its file had the hash " code.hash { (isolated(hash)) } "." }
        }
    }
}

fn verifying(here: Here) -> Markup {
    let manifest = &here.manifest;
    html! {
        h2 #verify { "Verifying the results" }
        p { "Each replay holds every action of its game. With a copy of this site’s folder, this plays them all through the rules, and checks the verdicts, the standings, the downloads and these pages:" }
        pre.panel { code { "arena verify SITE" } }
        p {
            "To prove that the bots really played so, give their files, and every game is played again. Each bot’s page has the hash of its file. "
            @if here.modules.is_empty() { "Built-in bots need no file, and the organiser has the others." } @else { "The files are part of this site." }
        }
        pre.panel { code { "arena verify SITE --bots " @if here.modules.is_empty() { "FOLDER" } @else { "SITE" } } }
        @match &manifest.round.seed {
            Some(seed) => p {
                "The positions follow from the seed " code.hash { (isolated(seed)) }
                @if !manifest.round.numbers.is_empty() {
                    " and the contestants’ numbers: " (manifest.round.numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", "))
                }
                ". The audit checks that too."
            },
            None => p { "The organiser has not revealed the seed, so the audit cannot show how the positions were drawn." },
        }
        @if let Some(PublicValue { description, value }) = &manifest.public_value {
            p {
                "The number " (Draw::number_of(value)) " comes from a public value. Before the deadline, the organiser described that value as “"
                (isolated(description)) "”. It turned out to be " code { (isolated(value)) } ", which you can check at its source."
            }
        }
    }
}

fn format(here: Here) -> Markup {
    let schedule = here.manifest.round.schedule;
    html! {
        @if let Some(run) = here.hill() {
            "A DynaHill. Newcomers enter at the bottom, and nobody is pushed off. In each run an entry meets 15 neighbours, and a meeting is "
            @if run.is_one_sided { "one game" } @else { (counted(schedule.positions as usize, "bout")) }
            " on fresh positions. A coin decides a level one. An entry then aims for its place less its victories plus its defeats. "
            "This site has the games of the last run, and the records of all."
        } @else if let Some(stages) = here.manifest.round.stages() {
            "It is " (stages.structure.describe()) ". " (explain_stages(stages.structure, schedule.positions))
            "A bout is one position, played once from each seat and judged as a whole. Ratings are a Bradley-Terry fit of all the bouts, on the Elo scale."
        } @else if here.manifest.round.format() == Format::Gauntlet && here.has_opponents() {
            "A gauntlet. Each contestant plays every house bot on the same " (counted(schedule.positions as usize, "position"))
            ". A bout is one position, played once from each seat and judged as a whole."
        } @else {
            "A round robin on " (counted(schedule.positions as usize, "position")) ", with "
            (counted(schedule.seats, "seat")) " to a game. "
            @if here.has_opponents() {
                "A bout is one position, played once from each seat and judged as a whole. Level bots are separated by "
                "their bouts against each other, and then by Sonneborn-Berger. Ratings are a Bradley-Terry fit on the Elo scale."
            } @else {
                "Everyone plays the same positions, and the highest mean score wins."
            }
        }
    }
}

/// The rules of a Swiss and of a knock-out, as far as `structure` has those.
pub fn explain_stages(structure: Structure, positions: u32) -> Markup {
    let bouts = counted(positions as usize, "bout");
    html! {
        @if structure.format == Format::Swiss {
            "In each round of the Swiss, bots meet others whose points are as near as can be, and never the same opponent twice. The first round is drawn by lot. "
            "A meeting is " (bouts) " on that round’s positions. It is worth 1 point to whoever wins more of them, or half to each. "
            "With an odd number of bots, the lowest that has had no bye gets one, worth 1 point. Level bots are separated by Buchholz, and then by Sonneborn-Berger. "
        }
        @if structure.has_bracket() {
            @if structure.playoff.is_some() { "The playoff is seeded from the standings, and byes go to the best. " } @else { "The bracket is drawn by lot. " }
            "A meeting of the knock-out is " (bouts) ". If it is level, up to as many again are played, and the first to be won decides. After that "
            @if structure.playoff.is_some() { "the better seed goes through. " } @else { "a coin decides. " }
            "The losers of the semi-finals meet for third place. "
        }
    }
}

fn limits(here: Here) -> Markup {
    let limits = here.manifest.terms.limits;
    let rows: [(&str, u64, &str); 7] = [
        ("fuel_per_tick", limits.fuel_per_tick, "Past this a bot is paused, and misses the tick"),
        ("fuel_at_start", limits.fuel_at_start, "To start, and to answer the first message"),
        ("max_missed_ticks", limits.max_missed_ticks.into(), "More in a row is a fault"),
        ("memory_mb", limits.memory_mb.into(), "A bot’s memory, in MiB"),
        ("answer_bytes", limits.answer_bytes.into(), "The size of one answer"),
        ("log_bytes", limits.log_bytes.into(), "The log that is kept from one game"),
        ("module_mb", here.manifest.guards.module_mb.into(), "A bot’s file, in MiB"),
    ];
    let rows = html! {
        thead { tr { th { "Limit" } th.number { "Value" } th.wide { "Meaning" } } }
        tbody { @for (key, value, meaning) in rows {
            tr { th scope="row" { code { (key) } } td.number { (grouped(value)) } td.wide.muted { (meaning) } }
        } }
    };
    table("Limits", "settings", rows)
}

/// Plain settings as a list, and each table of tables as a grid.
fn settings(label: &str, rules: &Value) -> Markup {
    let entries = || rules.as_object().into_iter().flatten();
    let is_grid = |value: &Value| {
        value.as_object().is_some_and(|it| !it.is_empty() && it.values().all(Value::is_object))
    };
    html! {
        dl.panel.pairs {
            @for (key, value) in entries().filter(|(_, value)| !is_grid(value)) {
                div { dt { code { (isolated(key)) } } dd { (setting(value)) } }
            }
        }
        @for (key, value) in entries().filter(|(_, value)| is_grid(value)) {
            h3 { code { (isolated(key)) } }
            (grid(&format!("{label}: {key}"), value))
        }
    }
}

fn grid(label: &str, tables: &Value) -> Markup {
    let columns = || tables.as_object().into_iter().flatten();
    let keys = columns().flat_map(|(_, table)| table.as_object()).flat_map(|table| table.keys());
    let keys: std::collections::BTreeSet<&String> = keys.collect();
    let rows = html! {
        thead { tr { td {} @for (name, _) in columns() { th.number { (name) } } } }
        tbody { @for key in keys {
            tr { th scope="row" { code { (key) } } @for (_, table) in columns() { td.number { (setting(&table[key])) } } }
        } }
    };
    table(label, "settings", rows)
}

fn setting(value: &Value) -> Markup {
    match value {
        Value::Null => html! { "–" },
        _ if let Some(file) = value["text"].as_str() => {
            html! { "a file of " (counted(file.lines().count(), "line")) }
        }
        Value::Array(list) if list.is_empty() => html! { "–" },
        Value::Array(list) if list.iter().all(|it| it["text"].is_string()) => {
            html! { (counted(list.len(), "file")) }
        }
        Value::String(text) => isolated(&arena_text::excerpt(text, 200)),
        _ => isolated(
            &value.as_u64().map_or_else(|| arena_text::excerpt(value.to_string(), 200), grouped),
        ),
    }
}
