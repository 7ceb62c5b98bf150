//! What the rows of a server's database hold. Each is stored as JSON.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arena_game::{Seed, Verdict};
use arena_referee::GameRecord;
use arena_referee::replay::Terms;
use arena_tournament::Format;
use arena_tournament::config::{Guards, ServerSettings};
use arena_tournament::hill::Run;
use arena_tournament::{Record, Schedule, Standing};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{Entrant, LiveBoutId};

/// The state of the contest as a whole.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// `None` until a server has run.
    pub setup: Option<Setup>,
    pub deadline: Option<Timestamp>,
    pub is_paused: bool,
    /// The hash of the code that opens sign-up.
    pub invitation: Option<String>,
    pub finale: Finale,
    /// What the organiser gave the final when it began, if the contest asks for one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub public_value: Option<String>,
    /// Each deadline that passed, and was then moved.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lifted_deadlines: Vec<Timestamp>,
    /// How the contest's file differed from the contest, the last time that it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file_changes: Option<FileChanges>,
    /// Those of the game's present file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game_errors: Option<GameErrors>,
    /// The hash of each game program that broke down, and was replaced after the deadline.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaced_games: Vec<String>,
    /// Only of a final that ends with a knock-out.
    #[serde(default)]
    pub reveal: Reveal,
}

/// How much of the final's knock-out is public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reveal {
    /// Its first so many.
    Meetings(u32),
    /// All of it, with the secret, even if the final is played again.
    Whole,
}

impl Default for Reveal {
    fn default() -> Self {
        Self::Meetings(0)
    }
}

/// The bouts that have no result because the game broke down.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct GameErrors {
    pub bouts: u32,
    /// By name, how many of those bouts each entrant was in.
    pub by_entrant: BTreeMap<String, u32>,
    /// The newest first.
    pub latest: Vec<GameErrorReport>,
}

impl GameErrors {
    /// Each entrant with its number of such bouts, the highest first.
    pub fn entrants(&self) -> Vec<(&str, u32)> {
        let mut entrants = Vec::from_iter(self.by_entrant.iter().map(|(name, &it)| (&**name, it)));
        entrants.sort_by_key(|&(_, bouts)| Reverse(bouts));
        entrants
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct GameErrorReport {
    #[schemars(with = "String")]
    pub happened: Timestamp,
    pub entrants: Vec<String>,
    /// With the game's traceback, and a command that shows it again.
    pub error: String,
}

/// What a server found when it started with a file that had been edited.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct FileChanges {
    #[schemars(with = "String")]
    pub found: Timestamp,
    /// A sentence for each difference, which says so if the edit was ignored.
    pub differences: Vec<String>,
}

/// What the contest's file said when the server last started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub name: String,
    pub format: Format,
    pub terms: Terms,
    pub guards: Guards,
    pub schedule: Schedule,
    pub settings: ServerSettings,
    /// The house bots' shares of the draw.
    pub numbers: Vec<i64>,
    /// The final's seed. It is drawn when the contest opens, and is not the file's.
    pub secret: String,
}

/// How far the final has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finale {
    #[default]
    NotStarted,
    Started,
    Finished,
}

/// An account: a contestant, which is one [`Person`] or a team of them, or an organiser.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct User {
    pub id: u32,
    /// As the standings have it.
    pub name: String,
    /// Whose own it is, even while they are in a team. `None` for a team.
    pub person: Option<u32>,
    pub is_organiser: bool,
    pub is_disqualified: bool,
    /// The user's share of the draw.
    pub number: Option<i64>,
    /// A later deadline, for this user alone.
    pub extension: Option<Timestamp>,
    /// When the user last chose what plays. An earlier upload that is admitted later yields to it.
    pub chose_at: Timestamp,
}

impl User {
    /// Its name, if it is a team.
    pub fn team(&self) -> Option<&str> {
        self.person.is_none().then_some(&self.name)
    }
}

/// Someone with a token. Only they, their team and the organiser see these details.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: u32,
    /// The account that they act for.
    pub user: u32,
    pub name: String,
    /// Their id in the roster, such as a student number.
    pub reference: Option<String>,
    pub email: Option<String>,
    pub section: Option<String>,
}

/// A file that was stored, under its hash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upload {
    pub blake3: String,
    pub bytes: u64,
    /// Letters, digits and dots only.
    pub extension: String,
}

/// One version of a contestant's bot or of a house bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Submission {
    pub id: u32,
    /// `None` for a house bot.
    pub owner: Option<u32>,
    /// Counts its owner's uploads, from 1.
    pub version: u32,
    /// When its last byte arrived.
    pub received: Timestamp,
    pub module: Upload,
    pub source: Option<Upload>,
    /// What its owner would like it called on a hill.
    pub wanted_name: Option<String>,
    /// How it appears in results. Set when it is first accepted.
    pub entrant: Option<Entrant>,
    pub status: SubmissionStatus,
    /// Why it is refused or suspended.
    pub reason: Option<String>,
    /// What the admission test found besides.
    pub notes: Vec<String>,
    /// It is meant to play, which it does while it is accepted.
    pub is_active: bool,
    /// The hash of the secret in the form that sent it, so that the form is taken only once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub form: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "Status")]
pub enum SubmissionStatus {
    /// It waits for the admission test.
    Pending,
    Accepted,
    Refused,
    /// The host could not run it.
    Suspended,
}

/// A bot, as a party to bouts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Competitor {
    #[serde(flatten)]
    pub entrant: Entrant,
    /// `None` for a built-in bot, whose name is then its source.
    pub submission: Option<u32>,
    pub owner: Option<u32>,
}

/// Why a bout is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Ladder,
    Hill { run: u32 },
    Unrated { request: u32 },
}

/// A bout that the server has played. Its faults hold only their public part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveBout {
    /// Rises with each bout that is stored.
    pub number: u32,
    pub id: LiveBoutId,
    pub occasion: Occasion,
    /// The [digest](crate::terms_digest) of what it was played under.
    pub terms: String,
    /// In the seat order of the first game.
    pub competitors: Vec<Competitor>,
    pub verdict: Verdict,
    pub games: Vec<GameRecord>,
    pub ended: Timestamp,
    /// The disk space that it takes, with its files.
    pub bytes: u64,
}

/// A contestant's wish for an unrated bout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    pub id: u32,
    pub owner: u32,
    pub asked: Timestamp,
    pub competitors: Vec<Competitor>,
    pub position: Seed,
    /// The bout, or why there is none. `None` while it waits.
    pub outcome: Option<Result<LiveBoutId, String>>,
}

/// A run of a server's hill.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HillRun {
    #[serde(flatten)]
    pub run: Run,
    pub seed: String,
    pub terms: String,
    /// Bouts in each meeting.
    pub positions: u32,
    /// In order of name.
    pub competitors: Vec<Competitor>,
    /// When it ended, and the hill then.
    pub ending: Option<(Timestamp, Vec<Standing>)>,
}

/// An assessment of every contestant against the same opponents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub id: u32,
    pub name: String,
    /// When it took the versions that were active.
    pub taken: Timestamp,
    pub terms: Terms,
    pub schedule: Schedule,
    /// House bots and built-in bots, in order of name.
    pub opponents: Vec<Competitor>,
    pub is_finished: bool,
    /// Why it stopped, the last time that it was played.
    pub error: Option<String>,
}

/// One version in a checkpoint. It counts for its owner's members at the time, even if they move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    pub id: u32,
    pub checkpoint: u32,
    pub competitor: Competitor,
    /// Its owner's name at the time, if that is a team.
    pub team: Option<String>,
    /// `None` until the checkpoint is finished, and for a version that was suspended.
    pub result: Option<AssessmentResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssessmentResult {
    pub standing: Standing,
    /// By opponent.
    pub against: Vec<Record>,
}

/// What a [`LiveBout`] adds to the standings.
#[derive(Deserialize)]
pub struct BoutResult {
    pub id: LiveBoutId,
    pub verdict: Verdict,
    pub games: Vec<GameRecord>,
}
