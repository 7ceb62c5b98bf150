//! The JSON of the API. Outside programs read these, so fields are only ever added.

use arena_runner::KeptInterpreters;
use arena_runner::report::GameJson;
use arena_store::PublicValue;
use arena_store::data::{
    self, LiveBout, Lock, Occasion, Person, Progress, Setup, SubmissionStatus, Tables,
};
use arena_tournament::Format;
use arena_tournament::config::{LimitSettings, ServerSettings};
use arena_tournament::{Fixture, Record, Standing};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::assessments::Mark;
use crate::app::App;
use crate::contest::circumstances::{Circumstances, FinalState};
use crate::contest::clock::Phase;
use crate::contest::{accounts, clock, submissions};
use crate::error::Result;
use arena_audit::commitment;

/// How many bouts a list has.
pub(super) const LISTED_BOUTS: u32 = 20;

#[derive(Serialize, JsonSchema)]
pub(super) struct Problem {
    /// What went wrong, and what to do about it.
    pub error: String,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Contest")]
pub(super) struct ContestJson {
    name: String,
    game: String,
    /// Null for a built-in game.
    program: Option<Program>,
    format: Format,
    /// Of the final.
    positions: u32,
    seats: usize,
    /// Every setting of the game, defaults included.
    rules: Value,
    rules_version: u32,
    runtime: String,
    /// The BLAKE3 hash of the Python interpreter. Null until the first script has needed one.
    interpreter: Option<String>,
    limits: LimitSettings,
    server: ServerSettings,
    phase: Phase,
    #[serde(rename = "final")]
    final_state: FinalState,
    /// Null unless the final is being played.
    final_progress: Option<Progress>,
    /// How many meetings of the final's knock-out are public. Null unless some are still to be revealed.
    revealed: Option<u32>,
    #[schemars(with = "Option<String>")]
    deadline: Option<Timestamp>,
    paused: bool,
    sign_up_open: bool,
    /// The BLAKE3 hash of the secret that the final's positions are drawn from.
    commitment: String,
    /// The shares of the final's draw, sorted. Null until the deadline has frozen them.
    numbers: Option<Vec<i64>>,
    /// Each deadline that passed, after which the organiser opened the contest again.
    #[schemars(with = "Vec<String>")]
    lifted_deadlines: Vec<Timestamp>,
    /// When the last entry was made, if an extension let that be after the deadline.
    #[schemars(with = "Option<String>")]
    last_late_entry: Option<Timestamp>,
    /// The hash of each game program that broke down, and that the organiser mended after the deadline.
    replaced_games: Vec<String>,
}

/// The contest's game program, which `/api/v1/game` gives.
#[derive(Serialize, JsonSchema)]
struct Program {
    /// Of its file.
    blake3: Option<String>,
    /// For a script, the hash of the interpreter that it runs on.
    interpreter: Option<String>,
}

impl ContestJson {
    pub(super) fn new(app: &App, tables: &Tables) -> Result<Self> {
        let Setup { name, format, terms, guards, schedule, settings, secret, .. } =
            app.setup.clone();
        let (state, circumstances) = (tables.state()?, Circumstances::read(&app.data, tables)?);
        Ok(Self {
            name,
            game: terms.game,
            program: terms
                .program
                .map(|it| Program { blake3: it.blake3, interpreter: it.interpreter }),
            format,
            positions: schedule.positions,
            seats: schedule.seats,
            rules: app.ruleset.settings(),
            rules_version: terms.rules_version,
            runtime: terms.runtime,
            interpreter: KeptInterpreters::new(app.data.dir()).first_hash(),
            limits: LimitSettings { bot: terms.limits, guards },
            server: ServerSettings {
                deadline: state.deadline.map(|it| it.to_string()),
                ..settings
            },
            phase: circumstances.phase,
            final_state: circumstances.final_state,
            final_progress: app.data.progress(Lock::Playing)?,
            revealed: circumstances.revealed.filter(|_| circumstances.is_revealing()),
            deadline: state.deadline,
            paused: state.is_paused,
            sign_up_open: state.invitation.is_some(),
            commitment: commitment(&secret),
            numbers: submissions::frozen_numbers(tables, &app.setup)?,
            lifted_deadlines: state.lifted_deadlines,
            replaced_games: state.replaced_games,
            last_late_entry: submissions::last_late_entry(tables)?,
        })
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Final {
    pub standings: Vec<FinalStanding>,
    pub secret: Option<String>,
    pub commitment: String,
    /// The shares of the draw, sorted.
    pub numbers: Vec<i64>,
    /// What one of the numbers stands for, if the contest named a public value.
    pub public_value: Option<PublicValue>,
    /// The entrants have changed since it was played.
    pub outdated: bool,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct FinalStanding {
    #[serde(flatten)]
    pub standing: Standing,
    /// Only after a hill, where the name is an entry's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    /// Only if the standings were narrowed to a section.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank_in_section: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Account {
    id: u32,
    /// Under `/me` the person's, and otherwise the account's.
    name: String,
    /// The account's name, as the standings have it.
    plays_as: String,
    /// Null for someone who plays alone.
    team: Option<String>,
    members: Vec<String>,
    /// Only under `/me`.
    section: Option<String>,
    /// Null unless they may enter after the common deadline.
    #[schemars(with = "Option<String>")]
    extension: Option<Timestamp>,
    /// The oldest first.
    checkpoints: Vec<CheckpointResult>,
    organiser: bool,
    disqualified: bool,
    number: Option<i64>,
    /// The oldest first.
    submissions: Vec<Submission>,
    /// The unrated bouts that were asked for lately.
    unrated: Vec<Request>,
    /// The latest first.
    bouts: Vec<Bout>,
}

#[derive(Serialize, JsonSchema)]
struct CheckpointResult {
    name: String,
    /// The id of the version that was assessed.
    submission: Option<u32>,
    points: f64,
    #[serde(flatten)]
    record: Record,
    against: Vec<RecordAgainst>,
    /// The page that leads to its games.
    url: String,
}

#[derive(Serialize, JsonSchema)]
struct RecordAgainst {
    name: String,
    #[serde(flatten)]
    record: Record,
}

impl From<Mark> for CheckpointResult {
    fn from(mark: Mark) -> Self {
        Self {
            url: mark.url(),
            against: mark
                .against()
                .map(|(name, record)| RecordAgainst { name: name.to_owned(), record })
                .collect(),
            name: mark.checkpoint.name,
            submission: mark.assessment.competitor.submission,
            points: mark.result.standing.points.into(),
            record: mark.result.standing.record,
        }
    }
}

impl Account {
    /// `person` is the member who asks for their own.
    pub(super) fn read(tables: &Tables, id: u32, person: Option<&Person>) -> Result<Self> {
        let user = accounts::by_id(tables, id)?;
        Ok(Self {
            id,
            name: person.map_or(&user.name, |it| &it.name).clone(),
            team: user.team().map(str::to_owned),
            members: tables.members_of(id)?.into_iter().map(|it| it.name).collect(),
            section: person.and_then(|it| it.section.clone()),
            extension: clock::extension_of(&user, tables.state()?.deadline),
            checkpoints: Mark::all(tables, id, person)?.into_iter().map(Into::into).collect(),
            plays_as: user.name,
            organiser: user.is_organiser,
            disqualified: user.is_disqualified,
            number: user.number,
            submissions: tables.submissions_of(Some(id))?.into_iter().map(Into::into).collect(),
            unrated: tables.requests_of(id)?.into_iter().map(Into::into).collect(),
            bouts: tables.bouts_of(id, LISTED_BOUTS)?.into_iter().map(Into::into).collect(),
        })
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Submission {
    id: u32,
    /// Counts its owner's uploads, from 1.
    version: u32,
    /// What the standings call it, once it is accepted.
    name: Option<String>,
    status: SubmissionStatus,
    /// Why it is refused or suspended.
    reason: Option<String>,
    /// What the admission test found besides.
    notes: Vec<String>,
    active: bool,
    /// When its last byte arrived.
    #[schemars(with = "String")]
    received: Timestamp,
    bytes: u64,
    blake3: String,
    /// Null if it came with no source archive.
    source_blake3: Option<String>,
}

impl From<data::Submission> for Submission {
    fn from(it: data::Submission) -> Self {
        Self {
            id: it.id,
            version: it.version,
            name: it.entrant.map(|it| it.name),
            status: it.status,
            reason: it.reason,
            notes: it.notes,
            active: it.is_active,
            received: it.received,
            bytes: it.module.bytes,
            blake3: it.module.blake3,
            source_blake3: it.source.map(|it| it.blake3),
        }
    }
}

/// A wish for an unrated bout. While it waits, `bout` and `error` are both null.
#[derive(Serialize, JsonSchema)]
pub(super) struct Request {
    id: u32,
    bots: Vec<String>,
    bout: Option<String>,
    error: Option<String>,
}

impl From<data::Request> for Request {
    fn from(it: data::Request) -> Self {
        Self {
            id: it.id,
            bots: it.competitors.into_iter().map(|it| it.entrant.name).collect(),
            bout: it.outcome.clone().and_then(|it| Some(it.ok()?.to_string())),
            error: it.outcome.and_then(Result::err),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Bouts {
    /// The latest first.
    pub bouts: Vec<Bout>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Bout {
    id: String,
    /// Rises with each bout.
    sequence: u32,
    rated: bool,
    #[schemars(with = "String")]
    ended: Timestamp,
    /// In the seat order of the first game.
    bots: Vec<String>,
    /// The id of each one's version; null for a built-in bot.
    submissions: Vec<Option<u32>>,
    /// Null for a tie.
    winner: Option<String>,
    reason: String,
    /// Each as `arena play --json` prints it.
    games: Vec<Value>,
    game_ids: Vec<String>,
}

impl From<LiveBout> for Bout {
    fn from(bout: LiveBout) -> Self {
        let submissions = bout.competitors.iter().map(|it| it.submission).collect();
        let bots: Vec<String> = bout.competitors.into_iter().map(|it| it.entrant.name).collect();
        let game = |(rotation, record)| {
            let seated =
                Fixture::of_seats(bots.len()).seating(rotation).into_iter().map(|it| &bots[it]);
            serde_json::json!(GameJson::new(record, seated))
        };
        Self {
            id: bout.id.to_string(),
            sequence: bout.number,
            rated: !matches!(bout.occasion, Occasion::Unrated { .. }),
            ended: bout.ended,
            winner: bout.verdict.winner().map(|it| bots[it].clone()),
            reason: bout.verdict.reason,
            games: bout.games.iter().enumerate().map(game).collect(),
            game_ids: (0..bout.games.len()).map(|game| bout.id.game(game)).collect(),
            bots,
            submissions,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SignUp {
    pub name: String,
    pub code: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Number {
    /// Null takes it back.
    #[serde(deserialize_with = "Option::deserialize")]
    pub number: Option<i64>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Opponents {
    /// Names on the ladder, or `builtin:NAME`. They are repeated to fill the seats.
    pub opponents: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Meetings {
    /// How many are to be public in all, so that asking twice reveals no more than asking once.
    pub meetings: u32,
}
