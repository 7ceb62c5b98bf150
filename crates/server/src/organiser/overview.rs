//! The state of a contest, as its organiser sees it.

use std::collections::BTreeMap;

use crate::contest::stage::{FinalState, Stage};
use arena_store::data::{Data, FileChanges, GameErrors, Submission, SubmissionStatus, Tables};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::contest::clock::Phase;
use crate::error::Result;
use arena_audit::commitment;

#[derive(Serialize, JsonSchema)]
pub struct Overview {
    pub phase: Phase,
    #[serde(rename = "final")]
    pub final_state: FinalState,
    #[schemars(with = "Option<String>")]
    pub deadline: Option<Timestamp>,
    pub paused: bool,
    pub sign_up_open: bool,
    /// The hash of the final's secret; null until a server has run.
    pub commitment: Option<String>,
    pub games_played: u64,
    /// Uploads with no verdict yet.
    pub pending: usize,
    pub suspended: Vec<Suspension>,
    /// How the contest's file differed from the contest, the last time that a server found it did.
    pub file_changes: Option<FileChanges>,
    /// Null unless the game's present file has broken down.
    pub game_errors: Option<GameErrors>,
    pub users: Vec<Participant>,
}

#[derive(Serialize, JsonSchema)]
pub struct Suspension {
    pub submission: u32,
    /// Of its owner, or of the house bot.
    pub name: String,
    pub version: u32,
    pub reason: String,
}

/// A user, and what they have entered.
#[derive(Serialize, JsonSchema)]
pub struct Participant {
    pub id: u32,
    pub name: String,
    pub reference: Option<String>,
    /// One of organiser, disqualified, playing, suspended, pending, withdrawn, refused and no_upload.
    pub status: &'static str,
    pub uploads: usize,
    pub active_versions: Vec<u32>,
}

impl Overview {
    pub(crate) fn new(data: &Data, tables: &Tables) -> Result<Self> {
        let (state, users, submissions) = (tables.state()?, tables.users()?, tables.submissions()?);
        let mut by_owner = BTreeMap::<_, Vec<_>>::new();
        submissions.iter().for_each(|it| by_owner.entry(it.owner).or_default().push(it));
        let suspension = |it: &Submission| {
            let owner = users.iter().find(|user| Some(user.id) == it.owner).map(|user| &user.name);
            Suspension {
                submission: it.id,
                name: owner.or(it.entrant.as_ref().map(|it| &it.name)).cloned().unwrap_or_default(),
                version: it.version,
                reason: it.reason.clone().unwrap_or_default(),
            }
        };
        let participants = users.iter().map(|user| {
            let own = by_owner.remove(&Some(user.id)).unwrap_or_default();
            let role = [(user.is_organiser, "organiser"), (user.is_disqualified, "disqualified")];
            Participant {
                id: user.id,
                name: user.name.clone(),
                reference: user.reference.clone(),
                status: role.into_iter().find(|it| it.0).map_or_else(|| progress(&own), |it| it.1),
                uploads: own.len(),
                active_versions: own
                    .iter()
                    .filter(|it| it.is_active)
                    .map(|it| it.version)
                    .collect(),
            }
        });
        let having = |status| submissions.iter().filter(move |it| it.status == status);
        Ok(Self {
            phase: Phase::at(Timestamp::now(), &state),
            final_state: Stage::read(data, tables)?.final_state,
            deadline: state.deadline,
            paused: state.is_paused,
            sign_up_open: state.invitation.is_some()
                && Phase::at(Timestamp::now(), &state) == Phase::Open,
            commitment: state.setup.map(|it| commitment(&it.secret)),
            games_played: tables.games_played()?,
            pending: having(SubmissionStatus::Pending).count(),
            suspended: having(SubmissionStatus::Suspended).map(suspension).collect(),
            file_changes: state.file_changes,
            game_errors: state.game_errors,
            users: participants.collect(),
        })
    }
}

/// How far a contestant with these submissions has got.
fn progress(own: &[&Submission]) -> &'static str {
    let stage = |it: &&Submission| match (it.status, it.is_active) {
        (SubmissionStatus::Accepted, true) => (0, "playing"),
        (SubmissionStatus::Pending, _) => (1, "pending"),
        (SubmissionStatus::Suspended, _) => (2, "suspended"),
        (SubmissionStatus::Accepted, false) => (3, "withdrawn"),
        (SubmissionStatus::Refused, _) => (4, "refused"),
    };
    own.iter().map(stage).min().map_or("no_upload", |(_, word)| word)
}
