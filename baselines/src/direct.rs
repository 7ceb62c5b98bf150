//! Plays a game with no sandbox, no JSON and no record, which no arena can beat.

use arena_game::{Game, Rules, Seed};
use arena_referee::seat_seed;
use arena_sdk::Seat;
use arena_sdk::protocol::{Limits, Start, VERSION};

pub(crate) struct Direct<G: Game, S> {
    pub game: G,
    /// Each with what it has been sent, and the ticks that it has yet to sleep.
    seats: Vec<(S, G::Sent, u32)>,
}

impl<G: Game, S: Seat<View = G::View, Event = G::Event, Action = G::Action>> Direct<G, S> {
    /// The seeds are the referee's, so the game is the same as in the sandbox.
    pub(crate) fn new<R: Rules<Game = G>>(
        rules: &R,
        position: Seed,
        seats: usize,
        bot: impl Fn(Start<G::Setup>) -> S,
    ) -> Self {
        let game = rules.start(position.derive("world", 0), seats);
        let start = |seat| Start {
            protocol: VERSION,
            game: rules.describe().name,
            seat,
            seats,
            seed: seat_seed(position, seat).derive("message", 0).to_number(),
            limits: Limits::default(),
            setup: game.setup(seat),
        };
        Self {
            seats: (0..seats).map(|seat| (bot(start(seat)), G::Sent::default(), 0)).collect(),
            game,
        }
    }

    /// Plays a tick and gives its actions, unless the game is over. `around` is to call each bot.
    pub(crate) fn step(
        &mut self,
        mut around: impl FnMut(&mut dyn FnMut()),
    ) -> Option<Vec<Vec<G::Action>>> {
        if self.game.outcome().is_some() {
            return None;
        }
        let mut actions: Vec<Vec<_>> = self.seats.iter().map(|_| Vec::new()).collect();
        for (seat, (bot, sent, sleep)) in self.seats.iter_mut().enumerate() {
            if *sleep > 0 || !self.game.is_due(seat) {
                *sleep = sleep.saturating_sub(1);
                continue;
            }
            let mut message = Some((
                self.game.view(seat, sent, S::WANTS_DELTA),
                self.game.take_events(seat).collect(),
            ));
            around(&mut || {
                let (view, events) = message.take().expect("a bot is called once");
                let answer = bot.tick(self.game.tick(), view, events);
                (actions[seat], *sleep) = (answer.actions, answer.sleep);
            });
        }
        self.game.advance(&actions);
        Some(actions)
    }
}
