//! The state of a contest, as its organiser sees it.

use std::collections::BTreeMap;

use arena_audit::commitment;
use arena_store::data::{
    Data, FileChanges, GameErrors, Lock, Progress, Submission, SubmissionStatus, Tables,
};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::contest::circumstances::{Circumstances, FinalState};
use crate::contest::clock::{self, Phase};
use crate::contest::final_size;
use crate::error::Result;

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
    /// Why the final could not be played if every contestant entered.
    pub final_warning: Option<String>,
    /// How many meetings of the final's knock-out are public. Null unless some are still to be revealed.
    pub revealed: Option<u32>,
    /// Each that is later than the common deadline, whether or not it has run out.
    pub extensions: Vec<Extension>,
    pub checkpoints: Vec<CheckpointSummary>,
    /// Null unless a checkpoint is being played.
    pub checkpoint_progress: Option<Progress>,
    /// One for each person.
    pub users: Vec<Participant>,
}

#[derive(Serialize, JsonSchema)]
pub struct Extension {
    /// The contestant's.
    pub name: String,
    #[schemars(with = "String")]
    pub until: Timestamp,
    #[serde(skip)]
    pub is_over: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct CheckpointSummary {
    pub name: String,
    #[schemars(with = "String")]
    pub taken: Timestamp,
    pub against: Vec<String>,
    pub positions: u32,
    /// How many versions it assesses.
    pub versions: u64,
    pub finished: bool,
    /// Why it stopped, the last time that it was played.
    pub error: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Suspension {
    pub submission: u32,
    /// Of its owner, or of the house bot.
    pub name: String,
    pub version: u32,
    pub reason: String,
}

/// A person, and what they or their team have entered.
#[derive(Serialize, JsonSchema)]
pub struct Participant {
    /// Of their account, which the members of a team share.
    pub id: u32,
    /// Theirs alone.
    pub person: u32,
    pub name: String,
    /// Their id in the roster.
    pub reference: Option<String>,
    pub email: Option<String>,
    pub team: Option<String>,
    pub section: Option<String>,
    /// The name of their account, as the standings have it.
    pub plays_as: String,
    /// One of organiser, disqualified, playing, suspended, pending, withdrawn, refused and no_upload.
    pub status: &'static str,
    pub uploads: usize,
    pub active_versions: Vec<u32>,
    #[schemars(with = "Option<String>")]
    pub last_upload: Option<Timestamp>,
    #[schemars(with = "Option<String>")]
    pub extension: Option<Timestamp>,
}

impl Participant {
    /// Whether they are a contestant with no bot in play or on its way there.
    pub fn lacks_bot(&self) -> bool {
        matches!(self.status, "no_upload" | "refused" | "withdrawn" | "suspended")
    }
}

impl Overview {
    pub(crate) fn new(data: &Data, tables: &Tables) -> Result<Self> {
        let (state, users, submissions) = (tables.state()?, tables.users()?, tables.submissions()?);
        let (circumstances, users) = (
            Circumstances::read(data, tables)?,
            BTreeMap::from_iter(users.iter().map(|it| (Some(it.id), it))),
        );
        let mut by_owner = BTreeMap::<_, Vec<_>>::new();
        submissions.iter().for_each(|it| by_owner.entry(it.owner).or_default().push(it));
        let suspension = |it: &Submission| {
            let owner = users.get(&it.owner).map(|user| &user.name);
            Suspension {
                submission: it.id,
                name: owner.or(it.entrant.as_ref().map(|it| &it.name)).cloned().unwrap_or_default(),
                version: it.version,
                reason: it.reason.clone().unwrap_or_default(),
            }
        };
        let participants = tables.people()?.into_iter().filter_map(|person| {
            let user = users.get(&Some(person.user))?;
            let own = by_owner.get(&Some(user.id)).map_or(&[][..], Vec::as_slice);
            let role = [(user.is_organiser, "organiser"), (user.is_disqualified, "disqualified")];
            Some(Participant {
                id: user.id,
                person: person.id,
                name: person.name,
                reference: person.reference,
                email: person.email,
                team: user.team().map(str::to_owned),
                section: person.section,
                plays_as: user.name.clone(),
                last_upload: own.last().map(|it| it.received),
                extension: clock::extension_of(user, state.deadline),
                status: role.into_iter().find(|it| it.0).map_or_else(|| progress(own), |it| it.1),
                uploads: own.len(),
                active_versions: own
                    .iter()
                    .filter(|it| it.is_active)
                    .map(|it| it.version)
                    .collect(),
            })
        });
        let extensions = users.values().filter(|it| !it.is_disqualified).filter_map(|it| {
            let until = clock::extension_of(it, state.deadline)?;
            Some(Extension { name: it.name.clone(), until, is_over: until <= Timestamp::now() })
        });
        let mut checkpoints = Vec::new();
        for it in tables.checkpoints()? {
            checkpoints.push(CheckpointSummary {
                against: it.opponents.into_iter().map(|it| it.entrant.name).collect(),
                positions: it.schedule.positions,
                versions: tables.count_assessments_in(it.id)?,
                finished: it.is_finished,
                name: it.name,
                taken: it.taken,
                error: it.error,
            });
        }
        let having = |status| submissions.iter().filter(move |it| it.status == status);
        Ok(Self {
            phase: circumstances.phase,
            final_state: circumstances.final_state,
            deadline: state.deadline,
            paused: state.is_paused,
            sign_up_open: state.invitation.is_some() && circumstances.phase == Phase::Open,
            commitment: state.setup.map(|it| commitment(&it.secret)),
            games_played: tables.games_played()?,
            pending: having(SubmissionStatus::Pending).count(),
            suspended: having(SubmissionStatus::Suspended).map(suspension).collect(),
            file_changes: state.file_changes,
            game_errors: state.game_errors,
            final_warning: final_size::warning(tables)?,
            revealed: circumstances.revealed.filter(|_| circumstances.is_revealing()),
            extensions: extensions.collect(),
            checkpoints,
            checkpoint_progress: data.progress(Lock::Checkpoint)?,
            users: participants.collect(),
        })
    }
}

/// How far a contestant with these submissions has got.
fn progress(own: &[&Submission]) -> &'static str {
    let rank = |it: &&Submission| match (it.status, it.is_active) {
        (SubmissionStatus::Accepted, true) => (0, "playing"),
        (SubmissionStatus::Pending, _) => (1, "pending"),
        (SubmissionStatus::Suspended, _) => (2, "suspended"),
        (SubmissionStatus::Accepted, false) => (3, "withdrawn"),
        (SubmissionStatus::Refused, _) => (4, "refused"),
    };
    own.iter().map(rank).min().map_or("no_upload", |(_, word)| word)
}
