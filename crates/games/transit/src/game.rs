//! The state of a game, and what a seat may know of it.

use std::cmp::Reverse;
use std::sync::Arc;

use arena_game::{
    Checksum, Checksummer, Game, IllegalAction, Outcome, Placing, Rng, Score, Seed, rank_by,
};
use arena_protocol::transit::{
    Action, Board, Constants, Event, Player, Question, Setup, State, View,
};

/// One game of `transit`. Between ticks it waits for an answer to `question`.
#[derive(Clone, Debug)]
pub struct TransitGame {
    pub(crate) constants: Constants,
    pub(crate) board: Arc<Board>,
    pub(crate) owners: Vec<Option<usize>>,
    pub(crate) couriers: Vec<Courier>,
    pub(crate) tick: u32,
    pub(crate) round: u32,
    pub(crate) turn: Turn,
    /// Once the game is over, the last that was asked.
    pub(crate) question: Question,
    pub(crate) is_over: bool,
    pub(crate) winner: Option<usize>,
}

/// A player, with what only it and the conductor know.
#[derive(Clone, Debug)]
pub(crate) struct Courier {
    /// Its `is_wealthy` is filled in only when it is shown.
    pub public: Player,
    pub cash: i32,
    /// How many went bankrupt after it or not at all, which puts the latest first.
    pub outlasted_by: usize,
    pub has_fault: bool,
    pub news: Vec<Event>,
    /// Each seat has its own, so that one player's choices do not change another's luck.
    pub dice: Rng,
    pub offers: Rng,
}

/// How far the current turn has got.
#[derive(Clone, Debug, Default)]
pub(crate) struct Turn {
    pub seat: usize,
    /// `None` until the dice are rolled.
    pub moves_left: Option<u32>,
    pub has_arrived: bool,
}

impl TransitGame {
    pub(crate) fn new(constants: Constants, board: Board, seats: usize, position: Seed) -> Self {
        let termini: Vec<usize> = board.termini().collect();
        let courier = |seat: usize| {
            let [dice, mut offers] =
                ["dice", "offers"].map(|label| position.derive(label, seat as u64).rng());
            let public =
                Player { junction: termini[offers.below(termini.len())], ..Player::default() };
            Courier {
                public,
                cash: constants.initial_cash,
                outlasted_by: 0,
                has_fault: false,
                news: Vec::new(),
                dice,
                offers,
            }
        };
        let mut game = Self {
            constants,
            owners: vec![None; board.routes.len()],
            couriers: (0..seats).map(courier).collect(),
            board: board.into(),
            tick: 0,
            round: 1,
            turn: Turn::default(),
            question: Question::Sale { routes: Vec::new() },
            is_over: false,
            winner: None,
        };
        game.tell_current(Event::TurnBegan { round: 1 });
        game.conduct();
        game
    }

    pub(crate) fn state(&self, seat: usize) -> State {
        let show = |it: &Courier| Player {
            is_wealthy: it.cash >= self.constants.wealthy_cash,
            ..it.public.clone()
        };
        State {
            round: self.round,
            cash: self.couriers[seat].cash,
            players: self.couriers.iter().map(show).collect(),
            owners: self.owners.clone(),
        }
    }

    pub(crate) fn routes_of(&self, owner: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.owners.len()).filter(move |&route| self.owners[route] == owner)
    }

    /// Its cash, and what its routes would fetch.
    pub(crate) fn worth(&self, seat: usize) -> i32 {
        self.couriers[seat].cash
            + self.routes_of(Some(seat)).map(|it| self.board.routes[it].sale_value()).sum::<i32>()
    }
}

impl Game for TransitGame {
    type Setup = Setup;
    type View = View;
    type Event = Event;
    type Action = Action;
    type Sent = ();

    fn setup(&self, seat: usize) -> Setup {
        Setup {
            constants: self.constants,
            board: Board::clone(&self.board),
            state: self.state(seat),
        }
    }

    fn tick(&self) -> u32 {
        self.tick
    }

    fn is_due(&self, seat: usize) -> bool {
        !self.is_over && self.turn.seat == seat
    }

    fn view(&self, seat: usize, (): &mut (), _delta: bool) -> View {
        View { question: self.question.clone(), state: self.state(seat) }
    }

    fn take_events(&mut self, seat: usize) -> impl Iterator<Item = Event> {
        self.couriers[seat].news.drain(..)
    }

    fn advance(&mut self, actions: &[Vec<Action>]) -> Vec<IllegalAction> {
        let (mut decision, mut refusals) = (None, Vec::new());
        for (seat, own) in actions.iter().enumerate() {
            for (index, &action) in own.iter().enumerate() {
                let verdict = match decision {
                    _ if !self.is_due(seat) => Err("it is not this seat's decision".to_owned()),
                    Some(_) => Err("the decision has been made already".to_owned()),
                    None => self.check(action),
                };
                match verdict {
                    Ok(()) => decision = Some(action),
                    Err(reason) => refusals.push(IllegalAction { seat, index, reason }),
                }
            }
        }
        if !self.is_over {
            self.carry_out(decision.unwrap_or_else(|| self.default_decision()));
            self.conduct();
        }
        self.tick += 1;
        refusals
    }

    fn forfeit(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.couriers[seat].has_fault = true);
    }

    fn score(&self, seat: usize) -> Option<Score> {
        let is_bankrupt = self.couriers[seat].public.is_bankrupt;
        Some(Score::ratio(if is_bankrupt { 0 } else { self.worth(seat).into() }, 1))
    }

    fn outcome(&self) -> Option<Outcome> {
        if !self.is_over {
            return None;
        }
        let merit = |(seat, it): (usize, &Courier)| {
            let worth = (!it.public.is_bankrupt).then(|| self.worth(seat));
            (!it.has_fault, self.winner == Some(seat), worth, Reverse(it.outlasted_by))
        };
        let merits: Vec<_> = self.couriers.iter().enumerate().map(merit).collect();
        let placing =
            |(rank, &(is_sound, has_won, worth, _)): (u32, &(bool, bool, Option<i32>, _))| {
                Placing {
                    rank,
                    score: Score::ratio(worth.unwrap_or(0).into(), 1),
                    outright: is_sound && has_won,
                }
            };
        Some(Outcome {
            ticks: self.tick,
            seats: rank_by(&merits).into_iter().zip(&merits).map(placing).collect(),
        })
    }

    fn reason(&self) -> Option<String> {
        Some(match self.winner {
            Some(seat) if self.couriers[seat].has_fault => {
                format!("the conductor took {{{seat}}} to the winning cash, which ends the game")
            }
            Some(seat) => format!("{{{seat}}} arrived with the winning cash"),
            None if self.couriers.iter().all(|it| it.public.is_bankrupt) => {
                "all are bankrupt".to_owned()
            }
            None => "the last round has been played, so cash and routes decide".to_owned(),
        })
    }

    fn checksum(&self) -> Checksum {
        let (mut checksum, number) =
            (Checksummer::default(), |it: Option<usize>| it.map_or(-1, |it| it as i64));
        checksum.add([
            self.tick,
            self.round,
            self.turn.seat as u32,
            self.turn.moves_left.unwrap_or(u32::MAX),
        ]);
        checksum.add(self.owners.iter().map(|&it| number(it)));
        for Courier { public: it, cash, has_fault, dice, offers, .. } in &self.couriers {
            checksum.add(
                [
                    Some(it.junction),
                    it.leg.map(|it| it.segment),
                    it.riding,
                    it.destination.map(|it| it.junction),
                ]
                .map(number),
            );
            checksum.add([
                *cash,
                it.leg.map_or(0, |it| it.travelled as i32),
                it.has_right_of_way.into(),
                it.is_bankrupt.into(),
                (*has_fault).into(),
            ]);
            checksum.add([dice, offers].map(|rng| rng.clone().next_u64()));
        }
        checksum.finish()
    }
}
