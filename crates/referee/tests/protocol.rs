//! The bot protocol, with a toy game and scripted players.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use arena_envelope::Limits;
use arena_game::{
    Checksum, Checksummer, Description, Game, IllegalAction, Outcome, Placing, Rules, Score, Seed,
    SettingError,
};
use arena_player::{FaultKind, HostError, Output, Player, RunState};
use arena_referee::{GameRecord, Incident, Observer, PlayError};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// One seat adds numbers up to 9 for six ticks, and hears of each tick afterwards.
#[derive(Default, Serialize, Deserialize)]
struct Sums<const LATE_ANSWERS_APPLY: bool> {
    tick: u32,
    sum: i64,
    untold: Vec<u32>,
    is_forfeited: bool,
}

impl<const LATE: bool> Rules for Sums<LATE> {
    type Game = Self;

    fn describe(&self) -> Description {
        Description { late_answers_apply: LATE, ..Description::new("sums", "", 1..=1) }
    }

    fn validate(&self) -> Result<(), SettingError> {
        Ok(())
    }

    fn for_trial(&self) -> Self {
        Self::default()
    }

    fn start(&self, _position: Seed, _seats: usize) -> Self {
        Self::default()
    }
}

impl<const LATE: bool> Game for Sums<LATE> {
    type Setup = ();
    type View = (i64, bool);
    type Event = Value;
    type Action = i64;
    type Sent = ();

    fn setup(&self, _seat: usize) {}

    fn tick(&self) -> u32 {
        self.tick
    }

    fn is_due(&self, _seat: usize) -> bool {
        true
    }

    fn view(&self, _seat: usize, _sent: &mut (), delta: bool) -> (i64, bool) {
        (self.sum, delta)
    }

    fn take_events(&mut self, _seat: usize) -> impl Iterator<Item = Value> {
        self.untold.drain(..).map(|tick| json!({"type": "played", "tick": tick}))
    }

    fn advance(&mut self, actions: &[Vec<i64>]) -> Vec<IllegalAction> {
        self.sum += actions[0].iter().filter(|&&number| number <= 9).sum::<i64>();
        self.untold.push(self.tick);
        self.tick += 1;
        let too_big = actions[0].iter().enumerate().filter(|&(_, &number)| number > 9);
        too_big
            .map(|(index, _)| IllegalAction { seat: 0, index, reason: "too big".into() })
            .collect()
    }

    fn forfeit(&mut self, _seats: &[usize]) {
        self.is_forfeited = true;
    }

    fn outcome(&self) -> Option<Outcome> {
        let score = Score::ratio(if self.is_forfeited { 0 } else { self.sum }, 1);
        (self.tick == 6)
            .then(|| Outcome { ticks: 6, seats: vec![Placing { rank: 1, score, outright: false }] })
    }

    fn checksum(&self) -> Checksum {
        Checksummer::default().finish()
    }
}

/// What one call of `run` writes to stdout, and returns. `!` starts what goes to stderr.
type Step = (String, Result<RunState, HostError>);

/// Follows its script, and then answers `{}` to everything.
struct Scripted {
    script: VecDeque<Step>,
    heard: Rc<RefCell<Vec<Value>>>,
}

impl Player for Scripted {
    fn send(&mut self, bytes: &[u8]) {
        self.heard
            .borrow_mut()
            .push(serde_json::from_slice(bytes.strip_suffix(b"\n").unwrap()).unwrap());
    }

    fn run(&mut self, output: &mut Output) -> Result<RunState, HostError> {
        let (text, status) = self.script.pop_front().unwrap_or(says("{}"));
        let (stdout, stderr) = text.split_once('!').unwrap_or((&text, ""));
        output.stdout.extend(stdout.bytes());
        output.stderr.extend(stderr.bytes());
        status
    }
}

fn says(line: &str) -> Step {
    (format!("{line}\n"), Ok(RunState::Blocked))
}

fn writes(text: &str, status: RunState) -> Step {
    (text.to_owned(), Ok(status))
}

fn thinks() -> Step {
    writes("", RunState::Paused)
}

#[derive(Default)]
struct Incidents(RefCell<Vec<String>>);

impl Observer for Incidents {
    fn observe(&self, _seat: usize, tick: u32, incident: Incident<'_>) {
        self.0.borrow_mut().push(format!("{tick} {incident:?}"));
    }
}

struct Played {
    result: Result<GameRecord, PlayError>,
    heard: Vec<Value>,
    incidents: Vec<String>,
}

impl Played {
    fn seat(&self) -> &arena_referee::SeatRecord {
        &self.result.as_ref().unwrap().seats[0]
    }

    fn score(&self) -> f64 {
        self.seat().placing.score.into()
    }

    fn ticks_asked(&self) -> Vec<u64> {
        self.heard.iter().filter_map(|message| message["tick"].as_u64()).collect()
    }

    fn events(&self, kind: &str) -> Vec<Value> {
        let events = self.heard.iter().filter_map(|message| message["events"].as_array()).flatten();
        events.filter(|event| event["type"] == kind).cloned().collect()
    }

    #[track_caller]
    fn assert_fault(&self, kind: FaultKind, tick: u32, words: &str) {
        let fault = self.seat().fault.as_ref().unwrap();
        assert!(
            fault.kind == kind && fault.tick == tick && fault.message.contains(words),
            "{fault:?}"
        );
    }
}

fn play_with<const LATE: bool>(limits: Limits, script: impl IntoIterator<Item = Step>) -> Played {
    let (heard, incidents) = (Rc::default(), Incidents::default());
    let player =
        Box::new(Scripted { script: script.into_iter().collect(), heard: Rc::clone(&heard) });
    let result = arena_referee::play(
        &Sums::<LATE>::default(),
        Seed::from_text(""),
        &limits,
        vec![player],
        &incidents,
        &mut Default::default(),
    );
    Played { result, heard: heard.take(), incidents: incidents.0.take() }
}

fn play(script: impl IntoIterator<Item = Step>) -> Played {
    play_with::<true>(Limits::default(), script)
}

#[test]
fn empty_answers_play_the_game_to_the_end() {
    let played = play([]);
    let start = &played.heard[0];
    assert_eq!(
        (&start["type"], &start["protocol"], &start["game"]),
        (&json!("start"), &json!(1), &json!("sums"))
    );
    assert!(
        start["seed"].as_u64().unwrap() < 1 << 53 && start["limits"]["fuel_per_tick"] == 20_000_000
    );
    assert_eq!(
        played.heard[1],
        json!({"type": "tick", "tick": 0, "view": [0, false], "events": []})
    );
    assert_eq!(
        played.heard[7],
        json!({"type": "end", "ranks": [1], "events": [{"type": "played", "tick": 5}]})
    );
    assert_eq!((&played.seat().fault, played.seat().missed_ticks), (&None, 0));
}

#[test]
fn delta_is_asked_for_in_the_answer_to_start() {
    assert_eq!(play([says(r#"{"delta":true,"unknown":[]}"#)]).heard[1]["view"], json!([0, true]));
}

#[test]
fn a_sleeper_acts_first_and_loses_no_events() {
    let played = play([says("{}"), says(r#"{"actions":[5],"sleep":3}"#)]);
    assert_eq!(
        (played.ticks_asked(), played.score(), played.seat().missed_ticks),
        (vec![0, 4, 5], 5.0, 0)
    );
    assert_eq!(played.events("played").len(), 6);
}

#[test]
fn a_late_answer_applies_when_it_arrives_and_the_next_message_is_current() {
    let played = play([says("{}"), thinks(), thinks(), says(r#"{"actions":[5]}"#)]);
    assert_eq!(
        (played.ticks_asked(), played.score(), played.seat().missed_ticks),
        (vec![0, 3, 4, 5], 5.0, 2)
    );
    assert_eq!(
        (played.events("played").len(), &played.incidents[..2]),
        (6, &["0 Missed".to_owned(), "1 Missed".into()][..])
    );
}

#[test]
fn a_late_answer_is_dropped_where_the_question_has_expired() {
    let script = [says("{}"), thinks(), says(r#"{"actions":[5]}"#), says(r#"{"actions":[2]}"#)];
    let played = play_with::<false>(Limits::default(), script);
    assert_eq!((played.ticks_asked(), played.score()), (vec![0, 1, 2, 3, 4, 5], 2.0));
}

#[test]
fn a_bot_that_thinks_on_after_answering_gets_no_message_until_it_is_done() {
    let played = play([
        says("{}"),
        writes("{}\n", RunState::Paused),
        thinks(),
        writes("", RunState::Blocked),
    ]);
    assert_eq!((played.ticks_asked(), played.seat().missed_ticks), (vec![0, 2, 3, 4, 5], 1));
}

#[test]
fn only_missing_more_than_the_limit_in_a_row_is_a_timeout() {
    let limits = Limits { max_missed_ticks: 2, ..Limits::default() };
    let twice = [says("{}"), thinks(), thinks(), says("{}"), thinks(), thinks()];
    assert_eq!(play_with::<true>(limits, twice).seat().fault, None);
    let played = play_with::<true>(limits, [says("{}"), thinks(), thinks(), thinks()]);
    played.assert_fault(FaultKind::Timeout, 2, "more than 2 ticks in a row");
    assert_eq!(
        (played.result.unwrap().ticks, played.heard.len()),
        (6, 2),
        "it plays defaults and hears no more"
    );
    play([thinks()]).assert_fault(FaultKind::Timeout, 0, "fuel_at_start");
}

#[test]
fn each_bad_action_is_rejected_alone_with_a_reason() {
    let played = play([
        says("{}"),
        says(r#"{"actions":[1,"two",30,4]}"#),
        says(r#"{"actions":7,"sleep":"no"}"#),
    ]);
    assert_eq!((played.score(), played.seat().rejected_actions), (5.0, 3));
    assert_eq!(
        played.events("rejected"),
        [
            json!({"type": "rejected", "action": "two", "reason": "invalid type: string \"two\", expected i64"}),
            json!({"type": "rejected", "action": 30, "reason": "too big"}),
            json!({"type": "rejected", "action": 7, "reason": "\"actions\" must be a list"}),
        ]
    );
    assert!(played.incidents.iter().any(|incident| incident.contains("must be a number of ticks")));
}

#[test]
fn actions_past_the_limit_are_dropped_with_one_rejection() {
    let played = play([says("{}"), says(&json!({"actions": vec![1; 5000]}).to_string())]);
    assert_eq!((played.score(), played.events("rejected").len()), (4096.0, 1));
}

#[test]
fn stray_lines_and_surplus_answers_go_to_the_log() {
    let noisy = "hello\r\n\n[1]\n{oops\n\u{feff}{\"actions\":[1]} \r\n{\"actions\":[8]}";
    let played = play([says("{}"), says(noisy)]);
    let count = |words| {
        played
            .incidents
            .iter()
            .filter(|incident| incident.starts_with("0 ") && incident.contains(words))
            .count()
    };
    assert_eq!((played.score(), count("not a JSON object"), count("surplus")), (1.0, 3, 1));
}

#[test]
fn an_answer_may_arrive_in_pieces() {
    let played = play([
        says("{}"),
        writes("{\"acti", RunState::Busy),
        writes("ons\":[3]", RunState::Listening),
        says("}"),
    ]);
    assert_eq!((played.score(), played.seat().missed_ticks), (3.0, 0));
}

#[test]
fn waiting_while_an_answer_is_owed_says_to_flush() {
    play([writes("", RunState::Blocked)]).assert_fault(
        FaultKind::Protocol,
        0,
        "forgotten to flush",
    );
    play([says("{}"), says("{}"), writes("{}", RunState::Blocked)]).assert_fault(
        FaultKind::Protocol,
        1,
        "with a newline:\n  {}",
    );
    play([says("{'a': 1}")]).assert_fault(FaultKind::Protocol, 0, "not a JSON object:\n  {'a': 1}");
}

#[test]
fn answer_bytes_is_exact_and_counts_stray_lines() {
    let limits = Limits { answer_bytes: 8, ..Limits::default() };
    assert_eq!(
        play_with::<true>(limits, [says("{      }\r"), says("{      }")]).seat().fault,
        None
    );
    for too_much in [says("{       }"), says("a\nb\nc\nd\n{}"), writes("{        ", RunState::Busy)]
    {
        play_with::<true>(limits, [too_much]).assert_fault(FaultKind::Protocol, 0, "answer_bytes");
    }
}

#[test]
fn the_log_is_cut_and_marked_but_a_fault_quotes_its_true_end() {
    let dies = writes("!last \x1b[0m words\n", RunState::Stopped(FaultKind::Trap, "boom".into()));
    let played = play_with::<true>(
        Limits { log_bytes: 10, ..Limits::default() },
        [writes("{}\n!one\r\ntwo and more\n", RunState::Blocked), dies],
    );
    assert_eq!(
        played.incidents,
        [
            "0 Log(\"one\")",
            "0 Log(\"two a\")",
            "0 Warning(\"the log is cut here, at the limit log_bytes\")"
        ]
    );
    played.assert_fault(
        FaultKind::Trap,
        0,
        "boom\nits log ends:\n  one\n  two and more\n  last \\u{1b}[0m words",
    );
}

#[test]
fn drawings_last_until_the_next_answer_and_a_bad_one_is_dropped_alone() {
    let circle = r#"{"shape":"circle","x":1,"y":2.5,"radius":3}"#;
    let played = play([
        says("{}"),
        says(&format!(r#"{{"draw":[{{"shape":"star"}},{circle},7],"actions":[2]}}"#)),
        says("{}"),
        says(r#"{"draw":{}}"#),
    ]);
    let expected = [
        "0 Warning(\"ignored a drawing",
        "0 Drew([Shape { geometry: Circle { x: 1.0, y: 2.5, radius: 3.0 }, color: None, seat: None, id: None, facts: None, seen_by: None, thickness: None }])",
        "1 Drew([])",
        "2 Warning(\"\\\"draw\\\" must be a list",
    ];
    assert_eq!((played.score(), played.incidents.len()), (2.0, expected.len()));
    for (incident, start) in played.incidents.iter().zip(expected) {
        assert!(incident.starts_with(start), "{incident}");
    }
}

#[test]
fn drawings_are_cut_at_their_limit_and_the_game_goes_on() {
    let text = "x".repeat(9 << 20);
    let large =
        format!(r#"{{"draw":[{{"shape":"text","x":0,"y":0,"text":"{text}"}}],"actions":[1]}}"#);
    let limits = Limits { answer_bytes: 10 << 20, ..Limits::default() };
    let played = play_with::<true>(limits, [says("{}"), says(&large), says(&large), says(&large)]);
    let cut = "1 Warning(\"the drawings are cut here: a game keeps 16 MiB of them\")";
    assert_eq!(
        (played.score(), &played.incidents[1..]),
        (3.0, &[cut, "1 Drew([])"].map(String::from)[..])
    );
}

#[test]
fn a_host_error_is_no_result() {
    let cause = HostError::System("no memory".into());
    assert_eq!(
        play([says("{}"), (String::new(), Err(cause.clone()))]).result,
        Err(PlayError::Seat { seat: 0, cause })
    );
}
