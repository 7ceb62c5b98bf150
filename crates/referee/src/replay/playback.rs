//! Plays a replay through the rules, with no bot.

use arena_envelope::MAX_ACTIONS;
use arena_game::{Description, Game, IllegalAction, Outcome, Rules, Seed};
use serde_json::value::RawValue;

use super::{CHECKPOINT_TICKS, ChecksumLine, Header, Reader, ReplayError};
use crate::answer::read_action;
use crate::seat_state::{SeatState, Turn};
use crate::{Fault, GameError, GameRecord, faulted_seats, forfeit, world_seed};

/// Something that passed between the host and one seat.
#[derive(Clone, Copy, Debug)]
pub enum Exchange<'a> {
    /// Each message is the very line that was sent, with its ending.
    Start(&'a [u8]),
    Tick(u32, &'a [u8]),
    End(u32, &'a [u8]),
    /// The answer to the last message.
    Answer {
        actions: &'a [Box<RawValue>],
        /// How many were rejected.
        rejected: usize,
        sleep: u32,
        delta: bool,
    },
    Fault(&'a Fault),
}

/// Follows one seat through a replay.
pub struct Listener<'a> {
    pub seat: usize,
    /// Whether each view is to be as a seat's first would be, in place of what was sent.
    pub wants_full_views: bool,
    pub hear: &'a mut dyn FnMut(Exchange<'_>),
}

/// A replay that is being played through the rules, and checked on the way.
pub struct Playback<'a, G: Game> {
    name: String,
    game: G,
    states: Vec<SeatState<G>>,
    reader: Reader<'a>,
    listener: Option<Listener<'a>>,
}

/// What the seats did on one tick.
pub struct RecordedTick<A> {
    pub turns: Vec<Turn>,
    /// The seats that the game was told had a fault.
    pub faulted: Vec<usize>,
    /// What the game was then given, by seat, unless those faults ended it.
    pub actions: Option<Vec<Vec<A>>>,
}

impl<'a, G: Game> Playback<'a, G> {
    /// Sets up the game of `header`, whose rules are `rules`, and gives the answers to `start`.
    pub fn open<R: Rules<Game = G>>(
        rules: &R,
        header: &Header,
        reader: Reader<'a>,
        listener: Option<Listener<'a>>,
    ) -> Result<(Self, Vec<Turn>), ReplayError> {
        let start = |world, seats| rules.start(world, seats);
        Self::of_game(rules.describe(), start, header, reader, listener)
    }

    /// As [`Playback::open`]. `start` sets up the game, from its seed and its number of seats.
    pub fn of_game(
        Description { name, seats, .. }: Description,
        start: impl FnOnce(Seed, usize) -> G,
        header: &Header,
        reader: Reader<'a>,
        listener: Option<Listener<'a>>,
    ) -> Result<(Self, Vec<Turn>), ReplayError> {
        let count = header.seats.len();
        ensure(seats.contains(&count), 0, "the game does not have that many seats")?;
        let game = start(world_seed(header.position), count);
        let states = SeatState::open(
            &game,
            &name,
            header.position,
            &header.terms.limits,
            &Vec::from_iter(header.seats.iter().map(|it| &it.params)),
        )?;
        let mut playback = Self { name, game, states, reader, listener };
        playback.check_moment()?;
        let mut turns = Vec::new();
        for state in &playback.states {
            tell(&mut playback.listener, state.seat, || Exchange::Start(state.last_message()));
            turns.push(read_turn(&mut playback.reader, 0, state.seat)?);
        }
        forfeit(&mut playback.game, &turns);
        playback.book(&turns);
        Ok((playback, turns))
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// Checks that the recorded result follows from the recorded actions and faults, and gives it.
    pub fn play_out(mut self) -> Result<GameRecord, ReplayError> {
        loop {
            match self.game.outcome() {
                Some(outcome) => return self.finish(outcome),
                None => drop(self.step()?),
            }
        }
    }

    /// Plays one tick of a game that has no outcome yet.
    pub fn step(&mut self) -> Result<RecordedTick<G::Action>, ReplayError> {
        let Self { game, states, reader, listener, .. } = self;
        let tick = game.tick();
        if tick.is_multiple_of(CHECKPOINT_TICKS) {
            let is_same =
                reader.next::<ChecksumLine>()? == ChecksumLine { tick, checksum: game.checksum() };
            ensure(is_same, tick, "the state differs from its checksum")?;
        }
        let mut turns = Vec::new();
        for state in states.iter_mut() {
            if state.has_turn(game) {
                let turn = read_turn(reader, tick, state.seat)?;
                if !turn.busy {
                    if listener.as_ref().is_some_and(|it| it.wants_full_views) {
                        state.forget_views();
                    }
                    tell(listener, turn.seat, || Exchange::Tick(tick, state.tick_message(game)));
                    state.skip_message();
                }
                turns.push(turn);
            }
        }
        let goes_on = !forfeit(game, &turns);
        let actions = goes_on.then(|| advance(game, states.len(), &turns)).transpose();
        // A game that has broken down rejects nothing, and that is no fault of the replay.
        GameError::check(&self.name, &self.game)?;
        let actions = actions?;
        self.check_moment()?;
        self.book(&turns);
        Ok(RecordedTick { faulted: faulted_seats(&turns), turns, actions })
    }

    /// Checks the recorded result against the game's `outcome`, and gives it.
    pub fn finish(mut self, outcome: Outcome) -> Result<GameRecord, ReplayError> {
        for state in &mut self.states {
            let seat = state.seat;
            if let Some(line) = state.end_message(&mut self.game, &outcome) {
                tell(&mut self.listener, seat, || Exchange::End(outcome.ticks, line));
            }
        }
        let record = SeatState::close(&self.name, &mut self.states, &self.game, outcome);
        ensure(
            record.confirms(&self.reader.next()?),
            record.ticks,
            "the recorded result is not the one that was reached",
        )?;
        self.reader.expect_end()?;
        Ok(record)
    }

    fn check_moment(&mut self) -> Result<(), ReplayError> {
        let Some(moment) = self.game.take_moment() else { return Ok(()) };
        let is_same = self.reader.next::<Box<RawValue>>()?.get() == moment.get();
        ensure(is_same, self.game.tick(), "the recorded picture is not the one that the game draws")
    }

    fn book(&mut self, turns: &[Turn]) {
        for turn @ &Turn { seat, sleep, delta, .. } in turns {
            match &turn.fault {
                Some(fault) => tell(&mut self.listener, seat, || Exchange::Fault(fault)),
                None if turn.missed => {}
                None => tell(&mut self.listener, seat, || Exchange::Answer {
                    actions: &turn.actions,
                    rejected: turn.rejected.len(),
                    sleep,
                    delta,
                }),
            }
            self.states[seat].book(turn);
        }
    }
}

/// Makes the exchange only if it is listened to, since views are dear.
fn tell<'e>(listener: &mut Option<Listener>, seat: usize, exchange: impl FnOnce() -> Exchange<'e>) {
    if let Some(listener) = listener.as_mut().filter(|listener| listener.seat == seat) {
        (listener.hear)(exchange());
    }
}

fn read_turn(reader: &mut Reader, tick: u32, seat: usize) -> Result<Turn, ReplayError> {
    let turn: Turn = reader.next()?;
    ensure((turn.tick, turn.seat) == (tick, seat), tick, "a turn is missing or out of place")?;
    let most_actions = if turn.missed || turn.fault.is_some() { 0 } else { MAX_ACTIONS };
    ensure(
        turn.actions.len() <= most_actions,
        tick,
        "a seat has more actions than it could have sent",
    )?;
    ensure(
        turn.fault.as_ref().is_none_or(|fault| fault.tick == tick),
        tick,
        "a fault names another tick",
    )?;
    Ok(turn)
}

/// Plays the tick, and checks that the rules reject just what the replay says.
fn advance<G: Game>(
    game: &mut G,
    seats: usize,
    turns: &[Turn],
) -> Result<Vec<Vec<G::Action>>, ReplayError> {
    let tick = game.tick();
    let mut actions: Vec<Vec<G::Action>> = (0..seats).map(|_| Vec::new()).collect();
    let (mut submitted, mut ill_formed) = (vec![Vec::new(); seats], vec![Vec::new(); seats]);
    for (seat, text) in
        turns.iter().flat_map(|turn| turn.actions.iter().map(|text| (turn.seat, text.get())))
    {
        match read_action::<G>(text) {
            Ok(action) => {
                actions[seat].push(action);
                submitted[seat].push(text);
            }
            Err(_) => ill_formed[seat].push(text),
        }
    }
    let refusals = game.advance(&actions);
    for turn in turns {
        let own = refusals.iter().filter(|refusal| refusal.seat == turn.seat);
        let refused: Vec<&str> =
            own.map(|&IllegalAction { seat, index, .. }| submitted[seat][index]).collect();
        let recorded: Vec<&str> =
            turn.rejected.iter().map(|rejection| rejection.action.get()).collect();
        // Between the two may stand one thing that was no action at all, such as a surplus one.
        let between = recorded
            .strip_prefix(&ill_formed[turn.seat][..])
            .and_then(|rest| rest.strip_suffix(&refused[..]));
        let has_room_for_one = turn.actions.is_empty() || turn.actions.len() == MAX_ACTIONS;
        let holds = between.is_some_and(|between| between.len() <= usize::from(has_room_for_one));
        ensure(holds, tick, "the rules reject other actions than the recorded ones")?;
    }
    Ok(actions)
}

fn ensure(holds: bool, tick: u32, cause: &'static str) -> Result<(), ReplayError> {
    if holds { Ok(()) } else { Err(ReplayError::Mismatch { tick, cause }) }
}
