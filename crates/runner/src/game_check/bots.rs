//! The bots that a game is tested with. They run in this process, and use no fuel.

use std::cell::RefCell;
use std::rc::Rc;

use arena_game::Rng;
use arena_player::{FaultKind, HostError, Output, Player, RunState};
use arena_text::excerpt;
use serde::Serialize;
use serde_json::{Value, json};

/// Of a view or of a list of actions, as a report quotes it.
const MAX_QUOTED_BYTES: usize = 400;
/// A crashing bot fails on each message with a chance of one in this many.
const MESSAGES_PER_CRASH: usize = 4;
/// Now and then a nonsense bot sends as many actions as an answer may have.
const FLOOD: usize = 4096;
const FLOOD_BYTES: usize = 100_000;
const FLOOD_ONE_IN: usize = 200;

/// How a test bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Idle,
    /// Plays one of the view's `legal`, if the view has such a list.
    Random,
    /// Plays at random, and soon fails.
    Crashing,
    /// Mixes legal actions with damaged ones, and with values of every type.
    Nonsense,
}

/// What one seat was shown on one tick, and what it did.
#[derive(Clone, Debug, Serialize)]
pub struct Move {
    pub tick: u64,
    pub seat: usize,
    pub view: String,
    /// Whether the view had a list of legal actions.
    #[serde(skip)]
    pub had_legal: bool,
    /// `None` if the bot crashed.
    pub actions: Option<String>,
}

/// The moves of all the seats of one game, in order.
pub(super) type Transcript = Rc<RefCell<Vec<Move>>>;

pub(super) struct TestBot {
    pub style: Style,
    pub seat: usize,
    pub rng: Rng,
    pub transcript: Transcript,
    /// The message that it is to answer.
    pub message: Option<Value>,
}

impl Player for TestBot {
    fn send(&mut self, bytes: &[u8]) {
        // A view may be nested too deeply to read.
        self.message = Some(serde_json::from_slice(bytes).unwrap_or_default());
    }

    fn run(&mut self, output: &mut Output) -> Result<RunState, HostError> {
        let Some(message) = self.message.take().filter(|it| it["type"] != "end") else {
            return Ok(RunState::Blocked);
        };
        let (view, tick) = (&message["view"], message["tick"].as_u64());
        let crashes = self.style == Style::Crashing && self.rng.below(MESSAGES_PER_CRASH) == 0;
        let actions = (!crashes).then(|| json!(tick.map_or_else(Vec::new, |_| self.choose(view))));
        if tick.is_some() || crashes {
            let quote = |value: &Value| excerpt(value.to_string(), MAX_QUOTED_BYTES);
            self.transcript.borrow_mut().push(Move {
                tick: tick.unwrap_or(0),
                seat: self.seat,
                view: quote(view),
                had_legal: view["legal"].is_array(),
                actions: actions.as_ref().map(quote),
            });
        }
        let Some(actions) = actions else {
            return Ok(RunState::Stopped(FaultKind::Trap, "crashed on purpose".to_owned()));
        };
        output.stdout.extend(format!("{}\n", json!({"actions": actions})).bytes());
        Ok(RunState::Blocked)
    }
}

impl TestBot {
    fn choose(&mut self, view: &Value) -> Vec<Value> {
        let rng = &mut self.rng;
        let legal = view["legal"].as_array().and_then(|it| rng.choose(it)).cloned();
        match (self.style, legal) {
            (Style::Idle, _) => Vec::new(),
            (Style::Random | Style::Crashing, legal) => legal.into_iter().collect(),
            // In many games an illegal move loses at once, and nonsense should reach later ticks too.
            (Style::Nonsense, Some(legal)) if rng.below(FLOOD_ONE_IN) == 0 => {
                let action = damaged(legal, rng);
                let count = FLOOD.min(FLOOD_BYTES / (action.to_string().len() + 1));
                vec![action; count]
            }
            (Style::Nonsense, Some(legal)) => match rng.below(12) {
                0 => vec![nonsense(rng)],
                1 | 2 => vec![damaged(legal, rng)],
                3 => vec![nonsense(rng), legal.clone(), damaged(legal.clone(), rng), legal],
                _ => vec![legal],
            },
            (Style::Nonsense, None) => (0..=rng.below(3)).map(|_| nonsense(rng)).collect(),
        }
    }
}

fn nonsense(rng: &mut Rng) -> Value {
    let values = json!([
        null, true, false, 0, 1, -1, 0.5, 99, 1e300, i64::MAX, i64::MIN, "", "0", "\n\u{0}é🐑{0}",
        "x".repeat(5000), [], [[]], [0, 0], [-1, 99], ["", null], {}, {"type": "nonsense"}, {"x": {}, "y": []}
    ]);
    values.as_array().and_then(|it| rng.choose(it)).cloned().unwrap_or_default()
}

/// `action`, with one part of it missing or replaced.
fn damaged(mut action: Value, rng: &mut Rng) -> Value {
    let part = match &mut action {
        Value::Array(list) if rng.below(4) == 0 => {
            return json!(list[..list.len().saturating_sub(1)]);
        }
        Value::Array(list) => {
            let index = rng.below(list.len());
            list.get_mut(index)
        }
        Value::Object(table) => {
            let key = table.keys().nth(rng.below(table.len())).cloned().unwrap_or_default();
            if rng.below(4) == 0 { table.remove(&key).and(None) } else { table.get_mut(&key) }
        }
        _ => return nonsense(rng),
    };
    part.into_iter().for_each(|part| *part = damaged(part.take(), rng));
    action
}
