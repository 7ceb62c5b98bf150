//! The game protocol, from the game's side.

use arena_game::{Game, IllegalAction, Rules, Score, Seed};
use arena_sdk::Session;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::{Pen, Program};

pub(crate) struct GameSession<R: Rules> {
    program: Program<R>,
    game: Option<R::Game>,
    seats: usize,
    has_pictures: bool,
}

/// Any of the host's messages. Serde would buffer a tagged enum, which costs time on every step.
#[derive(Deserialize)]
struct Message<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    #[serde(default)]
    seats: usize,
    #[serde(default)]
    seed: u64,
    world: Option<Seed>,
    settings: Option<&'a RawValue>,
    #[serde(default)]
    pictures: bool,
    #[serde(default, borrow)]
    actions: Vec<Vec<&'a RawValue>>,
    #[serde(default)]
    faults: Vec<usize>,
}

#[derive(Serialize)]
#[serde(bound = "")]
struct Answer<G: Game> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    setup: Vec<G::Setup>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    backdrop: Option<Pen>,
    views: Vec<Option<G::View>>,
    events: Vec<Vec<G::Event>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rejected: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scores: Vec<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<Pen>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<Value>,
}

impl<R: Rules> Session for GameSession<R> {
    fn respond(&mut self, line: &str, out: &mut Vec<u8>) -> serde_json::Result<()> {
        let message: Message = serde_json::from_str(line)?;
        let answer = match message.kind {
            "describe" => return serde_json::to_writer(out, &self.describe()),
            "start" => self.start(&message),
            "step" => self.step(&message),
            _ => return Ok(()),
        };
        match answer {
            Ok(answer) => serde_json::to_writer(out, &answer),
            Err(error) => serde_json::to_writer(out, &json!({"error": error})),
        }
    }
}

impl<R: Rules> GameSession<R> {
    pub(crate) fn new(program: Program<R>) -> Self {
        Self { program, game: None, seats: 0, has_pictures: false }
    }

    fn describe(&self) -> Value {
        let (rules, it) = (R::default(), R::default().describe());
        let mut answer = json!({
            "name": it.name,
            "summary": it.summary,
            "seats": [it.seats.start(), it.seats.end()],
            "tick": it.tick,
            "late_answers_apply": it.late_answers_apply,
            "settings": rules,
        });
        self.program.fields.iter().for_each(|(field, value)| answer[field] = value.clone());
        answer
    }

    fn start(&mut self, message: &Message) -> Result<Answer<R::Game>, String> {
        let settings = message.settings.expect("this program is a game, and not a bot");
        let rules: R = serde_json::from_str(settings.get()).map_err(|it| without_position(&it))?;
        rules.validate().map_err(|it| it.to_string())?;
        if message.seats > rules.most_seats() {
            return Err(format!("these settings have room for {} seats", rules.most_seats()));
        }
        let world = message.world.unwrap_or_else(|| Seed::from_text(&message.seed.to_string()));
        let game = self.game.insert(rules.start(world, message.seats));
        (self.seats, self.has_pictures) = (message.seats, message.pictures);
        let setup = (0..self.seats).map(|seat| game.setup(seat)).collect();
        let stage = self.program.stage.filter(|_| self.has_pictures).map(|stage| {
            let mut pen = Pen::default();
            (stage(game, &mut pen), pen)
        });
        let (size, backdrop) = stage.unzip();
        Ok(Answer { setup, size, backdrop, ..self.answer()? })
    }

    fn step(&mut self, message: &Message) -> Result<Answer<R::Game>, String> {
        let game = self.game.as_mut().ok_or("a step came before the start")?;
        let (mut actions, mut places, mut illegal) = (Vec::new(), Vec::new(), Vec::new());
        for (seat, own) in message.actions.iter().enumerate() {
            let read = |(index, text): (usize, &&RawValue)| {
                let action = serde_json::from_str(text.get());
                let action = action.map_err(|it| {
                    illegal.push(IllegalAction { seat, index, reason: without_position(&it) })
                });
                Some((action.ok()?, index))
            };
            let (well_formed, indices): (Vec<_>, Vec<_>) =
                own.iter().enumerate().filter_map(read).unzip();
            actions.push(well_formed);
            places.push(indices);
        }
        if !message.faults.is_empty() {
            game.forfeit(&message.faults);
        }
        if message.faults.is_empty() || game.outcome().is_none() {
            let refused = game.advance(&actions).into_iter();
            illegal
                .extend(refused.map(|it| IllegalAction { index: places[it.seat][it.index], ..it }));
        }
        let rejected = illegal
            .iter()
            .map(|it| json!({"seat": it.seat, "index": it.index, "reason": it.reason}));
        Ok(Answer { rejected: rejected.collect(), ..self.answer()? })
    }

    /// What follows from the state alone.
    fn answer(&mut self) -> Result<Answer<R::Game>, String> {
        let (game, seats) = (self.game.as_mut().expect("it has started"), 0..self.seats);
        game.error().map_or(Ok(()), Err)?;
        let outcome = game.outcome();
        let events = seats.clone().map(|seat| game.take_events(seat).collect()).collect();
        // The host may drop a view, when a bot is busy or asleep. So each view must be whole.
        let view = |seat| {
            (outcome.is_none() && game.is_due(seat))
                .then(|| game.view(seat, &mut Default::default(), false))
        };
        let scores = match &outcome {
            Some(outcome) => outcome.seats.iter().map(|it| it.score).collect(),
            None => seats
                .clone()
                .map(|seat| game.score(seat))
                .collect::<Option<_>>()
                .unwrap_or_default(),
        };
        let picture = self.program.draw.filter(|_| self.has_pictures).map(|draw| {
            let mut pen = Pen::default();
            draw(game, &mut pen);
            pen
        });
        let result = outcome.as_ref().map(|outcome| {
            let (ranks, outright): (Vec<_>, Vec<_>) =
                outcome.seats.iter().map(|it| (it.rank, it.outright)).unzip();
            json!({"ranks": ranks, "outright": outright, "reason": game.reason()})
        });
        let (setup, size, backdrop, rejected) = Default::default();
        Ok(Answer {
            setup,
            size,
            backdrop,
            views: seats.map(view).collect(),
            events,
            rejected,
            scores,
            picture,
            result,
        })
    }
}

/// The position would count from the start of a part that nobody sees alone.
fn without_position(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned()
}
