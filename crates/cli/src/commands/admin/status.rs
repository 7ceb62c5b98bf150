//! The state of a contest, for people.

use std::collections::BTreeSet;

use arena_server::{Overview, Participant};

use crate::terminal;

pub(super) fn describe(overview: &Overview) -> String {
    let playing = overview.users.iter().filter(|it| it.status == "playing").count();
    let yes_or_no = |flag| if flag { "yes" } else { "no" }.to_owned();
    let rows = [
        ("Deadline", overview.deadline.map_or("none".to_owned(), |it| format!("{it:.0}"))),
        ("Paused", yes_or_no(overview.paused)),
        ("Sign-up open", yes_or_no(overview.sign_up_open)),
        ("Users", format!("{}, of whom {playing} playing", overview.users.len())),
        ("With no bot", overview.users.iter().filter(|it| it.lacks_bot()).count().to_string()),
        ("Being checked", overview.pending.to_string()),
        ("Games played", overview.games_played.to_string()),
        (
            "Secret's hash",
            overview.commitment.clone().unwrap_or("none until a server has run".to_owned()),
        ),
    ];
    let phase = format!("{:?}", overview.phase).to_lowercase();
    let mut text =
        terminal::table(["Phase", &phase], rows.map(|(label, value)| [label.to_owned(), value]));
    if let Some(advice) = overview.final_state.advice() {
        text += &format!("\n\n{advice} `arena admin final` plays what it lacks.");
    }
    text.extend(overview.final_warning.iter().map(|it| format!("\n\nwarning: {it}.")));
    text.extend(overview.revealed.map(|it| format!("\n\nOf the final's knock-out, the public has {}. The page /show or `arena admin reveal` goes on.", terminal::counted(it as usize, "meeting"))));
    text.extend(overview.extensions.iter().map(|it| {
        format!(
            "\n\n{} {} an extension until {:.0}.",
            it.name,
            if it.is_over { "had" } else { "has" },
            it.until
        )
    }));
    for it in &overview.checkpoints {
        let state = match &overview.checkpoint_progress {
            Some(progress) if progress.part == it.name => "is being played",
            _ if it.finished => "is finished",
            _ => "is unfinished, and goes on if you take it again",
        };
        text += &format!("\n\nThe checkpoint {}, taken at {:.0}, {state}.", it.name, it.taken);
    }
    let disqualified = overview.users.iter().filter(|it| it.status == "disqualified");
    for name in BTreeSet::from_iter(disqualified.map(|it| &it.plays_as)) {
        text += &format!("\n\n{name} is disqualified.");
    }
    for it in &overview.suspended {
        text += &format!(
            "\n\nSubmission {}, version {} of {}, is suspended: {}",
            it.submission, it.version, it.name, it.reason
        );
    }
    if let Some(errors) = &overview.game_errors {
        text += &format!(
            "\n\nThe game broke down in {}. Such a bout has no result.",
            terminal::counted(errors.bouts as usize, "bout")
        );
        text.extend(
            errors
                .entrants()
                .into_iter()
                .map(|(name, bouts)| format!("\n  {name} was in {bouts}.")),
        );
        for it in &errors.latest {
            text += &format!(
                "\n\n{}, at {:.0}: {}",
                it.entrants.join(" against "),
                it.happened,
                terminal::hanging(&it.error)
            );
        }
    }
    if let Some(changes) = &overview.file_changes {
        text += &format!(
            "\n\nThe contest's file had been edited when the server started at {:.0}:",
            changes.found
        );
        text.extend(changes.differences.iter().map(|it| format!("\n  {it}")));
    }
    text
}

pub(super) fn user_table(users: &[Participant]) -> String {
    let row = |it: &Participant| {
        let active: Vec<String> = it.active_versions.iter().map(u32::to_string).collect();
        [
            it.name.clone(),
            it.reference.clone().unwrap_or_default(),
            it.team.clone().unwrap_or_default(),
            it.section.clone().unwrap_or_default(),
            it.status.to_owned(),
            it.uploads.to_string(),
            active.join(", "),
            it.extension.map_or(String::new(), |it| format!("{it:.0}")),
        ]
    };
    terminal::table(
        ["Name", "Id", "Team", "Section", "Status", ">Uploads", "Active versions", "Extension"],
        users.iter().map(row),
    )
}
