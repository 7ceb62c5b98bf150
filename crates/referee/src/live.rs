//! A game in progress.

use arena_envelope::{Limits, Params, Rejection};
use arena_game::{Description, Game, Outcome, Rules, Score, Seed};
use arena_player::Player;
use serde_json::value::RawValue;

use crate::caller::Caller;
use crate::replay::Recorder;
use crate::seat::Seat;
use crate::seat_state::SeatState;
use crate::{GameError, GameRecord, Observer, PlayError, Turn, forfeit, world_seed};

/// Who answers for a seat.
pub enum Occupant {
    Bot(Box<dyn Player>, Params),
    /// Whoever steps the match, through [`Step::message`] and [`Step::answer`]. It uses no fuel.
    Caller,
}

/// A [`Match`] of any game.
pub trait Step {
    /// Plays the answers to `start` the first time, and after that one tick.
    ///
    /// It does nothing once there is a [record](Step::record). After an error it must not be called.
    fn step(&mut self) -> Result<(), PlayError>;

    /// The line that a [caller's](Occupant::Caller) seat is to answer in the next step, if it is
    /// due. Once the game is over, that is the `end` message.
    fn message(&self, seat: usize) -> Option<&[u8]>;

    /// Gives a caller's answer to its message, as a bot would write it. Without one it answers `{}`.
    fn answer(&mut self, seat: usize, line: &[u8]);

    /// The actions of `seat` that the last step rejected. Its next message lists them too.
    fn rejected(&self, seat: usize) -> &[Rejection<Box<RawValue>>];

    /// The score of `seat` so far, in a game that keeps one.
    fn score(&self, seat: usize) -> Option<Score>;

    /// The result, once the game is over.
    fn record(&self) -> Option<&GameRecord>;

    /// Steps until the game is over.
    fn play_out(&mut self) -> Result<GameRecord, PlayError> {
        loop {
            match self.record() {
                Some(record) => return Ok(record.clone()),
                None => self.step()?,
            }
        }
    }
}

/// One game between running bots, which is played a [step](Step) at a time.
pub struct Match<'a, G: Game> {
    description: Description,
    game: G,
    seats: Vec<Seat<'a>>,
    states: Vec<SeatState<G>>,
    /// By seat; `None` for a bot's.
    callers: Vec<Option<Caller>>,
    /// The seats that are sent a message next.
    due: Vec<usize>,
    /// Those of the last step.
    turns: Vec<Turn>,
    recorder: &'a mut Recorder,
    has_started: bool,
    record: Option<GameRecord>,
}

/// Plays `position` to its end, with one player a seat. See [`Match::new`].
pub fn play<R: Rules>(
    rules: &R,
    position: Seed,
    limits: &Limits,
    players: Vec<Box<dyn Player>>,
    observer: &dyn Observer,
    recorder: &mut Recorder,
) -> Result<GameRecord, PlayError> {
    let occupants = players.into_iter().map(|it| Occupant::Bot(it, Params::new())).collect();
    Match::new(rules, position, limits, occupants, observer, recorder)?.play_out()
}

impl<'a, G: Game> Match<'a, G> {
    /// Sets up `position` with one occupant a seat. The game must allow that many.
    ///
    /// `observer` hears what the bots' authors may want to know, and `recorder` gets the replay.
    pub fn new<R: Rules<Game = G>>(
        rules: &R,
        position: Seed,
        limits: &Limits,
        occupants: Vec<Occupant>,
        observer: &'a dyn Observer,
        recorder: &'a mut Recorder,
    ) -> Result<Self, GameError> {
        let game = rules.start(world_seed(position), occupants.len());
        Self::of_game(rules.describe(), game, position, limits, occupants, observer, recorder)
    }

    /// As [`Match::new`], for a `game` that has been set up from the position's [`world_seed`].
    pub fn of_game(
        description: Description,
        mut game: G,
        position: Seed,
        limits: &Limits,
        occupants: Vec<Occupant>,
        observer: &'a dyn Observer,
        recorder: &'a mut Recorder,
    ) -> Result<Self, GameError> {
        let count = occupants.len();
        let none = Params::new();
        let params = occupants
            .iter()
            .map(|it| if let Occupant::Bot(_, params) = it { params } else { &none });
        let states =
            SeatState::open(&game, &description.name, position, limits, &Vec::from_iter(params))?;
        recorder.moment(&mut game);
        let seat = |(index, occupant)| {
            let (player, caller): (Box<dyn Player>, _) = match occupant {
                Occupant::Bot(player, _) => (player, None),
                Occupant::Caller => {
                    let caller = Caller::default();
                    (Box::new(caller.clone()), Some(caller))
                }
            };
            (Seat::new(index, count, player, *limits, observer), caller)
        };
        let (seats, callers) = occupants.into_iter().enumerate().map(seat).unzip();
        Ok(Self {
            description,
            game,
            seats,
            states,
            callers,
            due: (0..count).collect(),
            turns: Vec::new(),
            recorder,
            has_started: false,
            record: None,
        })
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    fn play_start(&mut self) -> Result<(), PlayError> {
        for (seat, state) in self.seats.iter_mut().zip(&self.states) {
            self.turns.push(seat.start(state.last_message())?);
        }
        forfeit(&mut self.game, &self.turns);
        self.has_started = true;
        Ok(())
    }

    fn play_tick(&mut self) -> Result<(), PlayError> {
        let Self { description, game, seats, states, turns, .. } = self;
        let mut actions: Vec<Vec<_>> = seats.iter().map(|_| Vec::new()).collect();
        for &seat in &self.due {
            let (state, is_made) = (&mut states[seat], self.callers[seat].is_some());
            let turn;
            (turn, actions[seat]) =
                seats[seat].take_turn::<G>(game.tick(), description.late_answers_apply, || {
                    if is_made { state.last_message() } else { state.tick_message(game) }
                })?;
            turns.push(turn);
        }
        if !forfeit(game, turns) {
            let mut illegal = game.advance(&actions);
            illegal.sort_by_key(|it| it.seat);
            for action in illegal {
                let turn = turns.iter_mut().find(|turn| turn.seat == action.seat);
                seats[action.seat].refuse(turn.expect("only a seat with a turn acts"), action);
            }
        }
        Ok(())
    }

    fn prepare_tick(&mut self) {
        self.recorder.checkpoint(&self.game);
        for (state, caller) in self.states.iter_mut().zip(&self.callers) {
            if state.has_turn(&mut self.game) {
                self.due.push(state.seat);
                // A bot's message is made only once it is ready for one.
                if caller.is_some() {
                    state.tick_message(&self.game);
                }
            }
        }
    }

    fn finish(&mut self, outcome: Outcome) {
        for (seat, state) in self.seats.iter_mut().zip(&mut self.states) {
            let index = state.seat;
            let message = state.end_message(&mut self.game, &outcome);
            self.due.extend(message.map(|_| index));
            seat.end(outcome.ticks, message);
        }
        let record =
            SeatState::close(&self.description.name, &mut self.states, &self.game, outcome);
        self.recorder.write(&record.public());
        self.record = Some(record);
    }
}

impl<G: Game> Step for Match<'_, G> {
    fn step(&mut self) -> Result<(), PlayError> {
        if self.record.is_some() {
            return Ok(());
        }
        self.turns.clear();
        if self.has_started { self.play_tick() } else { self.play_start() }?;
        GameError::check(&self.description.name, &self.game)?;
        for turn in &mut self.turns {
            self.seats[turn.seat].settle(turn);
            self.recorder.write(turn);
            self.states[turn.seat].book(turn);
        }
        self.recorder.moment(&mut self.game);
        self.due.clear();
        match self.game.outcome() {
            Some(outcome) => self.finish(outcome),
            None => self.prepare_tick(),
        }
        Ok(())
    }

    fn message(&self, seat: usize) -> Option<&[u8]> {
        let is_asked = self.due.contains(&seat) && self.callers[seat].is_some();
        is_asked.then(|| self.states[seat].last_message())
    }

    fn answer(&mut self, seat: usize, line: &[u8]) {
        if self.due.contains(&seat)
            && let Some(caller) = &self.callers[seat]
        {
            caller.set_answer(line);
        }
    }

    fn rejected(&self, seat: usize) -> &[Rejection<Box<RawValue>>] {
        self.turns.iter().find(|turn| turn.seat == seat).map_or(&[], |turn| &turn.rejected)
    }

    fn score(&self, seat: usize) -> Option<Score> {
        self.record
            .as_ref()
            .map(|it| it.seats[seat].placing.score)
            .or_else(|| self.game.score(seat))
    }

    fn record(&self) -> Option<&GameRecord> {
        self.record.as_ref()
    }
}
