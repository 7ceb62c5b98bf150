//! Plays a game on from one decision to the next, and sends the notifications.

use arena_protocol::transit::{Event, Offer, Question, Router};

use crate::game::{Courier, TransitGame, Turn};

impl TransitGame {
    /// Goes on until there is a new question, or the game is over.
    pub(crate) fn conduct(&mut self) {
        while !self.is_over {
            if let Some(question) = self.offer().or_else(|| self.travel()).or_else(|| self.settle())
            {
                return self.question = question;
            }
            self.end_turn();
        }
    }

    pub(crate) fn current(&mut self) -> &mut Courier {
        &mut self.couriers[self.turn.seat]
    }

    pub(crate) fn tell_current(&mut self, event: Event) {
        self.current().news.push(event);
    }

    pub(crate) fn tell_solvent(&mut self, event: Event) {
        self.couriers
            .iter_mut()
            .filter(|it| !it.public.is_bankrupt)
            .for_each(|it| it.news.push(event.clone()));
    }

    fn offer(&mut self) -> Option<Question> {
        let courier = &mut self.couriers[self.turn.seat];
        if courier.public.destination.is_some() || self.turn.has_arrived {
            return None;
        }
        let mut termini: Vec<usize> =
            self.board.termini().filter(|&it| it != courier.public.junction).collect();
        let router = Router::new(&self.board, vec![0; self.owners.len()]);
        let shortest = router.from(courier.public.junction, None);
        let offers = [(); 2].map(|()| {
            let junction = termini.swap_remove(courier.offers.below(termini.len()));
            Offer { junction, payoff: self.constants.payoff(shortest.to(junction).distance) }
        });
        self.tell_current(Event::DestinationsOffered { offers });
        Some(Question::Destination { offers })
    }

    fn travel(&mut self) -> Option<Question> {
        let Courier { public: player, dice, .. } = &mut self.couriers[self.turn.seat];
        let roll =
            || (0..2 + u32::from(player.has_right_of_way)).map(|_| dice.within(1..=6) as u32).sum();
        let moves_left = self.turn.moves_left.get_or_insert_with(roll);
        if let Some(leg) = &mut player.leg {
            let segment = self.board.segments[leg.segment];
            let steps = (*moves_left).min(segment.length - leg.travelled);
            (leg.travelled, *moves_left) = (leg.travelled + steps, *moves_left - steps);
            if leg.travelled < segment.length {
                return None;
            }
            (player.junction, player.leg) = (segment.other_end(player.junction), None);
            if let Some(offer) = player.destination.take_if(|it| it.junction == player.junction) {
                return Some(self.arrive(offer));
            }
        }
        let segments = self.board.junctions[player.junction].segments.clone();
        (*moves_left > 0).then_some(Question::Segment { segments, moves_left: *moves_left })
    }

    fn arrive(&mut self, Offer { junction, payoff }: Offer) -> Question {
        (self.turn.moves_left, self.turn.has_arrived) = (Some(0), true);
        self.tell_current(Event::Arrived { junction, payoff });
        let courier = self.current();
        (courier.cash, courier.public.riding) = (courier.cash + payoff, None);
        let (cash, has_right_of_way) = (courier.cash, courier.public.has_right_of_way);
        Question::Purchase {
            routes: self
                .routes_of(None)
                .filter(|&it| self.board.routes[it].price <= cash)
                .collect(),
            right_of_way: !has_right_of_way && self.constants.right_of_way_price <= cash,
        }
    }

    /// Asks for a sale if the player is in debt, or with nothing to sell declares it bankrupt.
    fn settle(&mut self) -> Option<Question> {
        if self.current().cash >= 0 {
            return None;
        }
        let routes: Vec<usize> = self.routes_of(Some(self.turn.seat)).collect();
        if routes.is_empty() {
            self.current().public.is_bankrupt = true;
            self.current().outlasted_by =
                self.couriers.iter().filter(|it| !it.public.is_bankrupt).count();
            self.tell_current(Event::WentBankrupt);
        }
        (!routes.is_empty()).then_some(Question::Sale { routes })
    }

    fn end_turn(&mut self) {
        self.tell_current(Event::TurnEnded);
        let (seat, seats) = (self.turn.seat, self.couriers.len());
        self.winner = (self.turn.has_arrived
            && self.couriers[seat].cash >= self.constants.winning_cash)
            .then_some(seat);
        let next = (1..=seats)
            .map(|it| (seat + it) % seats)
            .find(|&it| !self.couriers[it].public.is_bankrupt);
        let round = self.round + u32::from(next <= Some(seat));
        match next.filter(|_| self.winner.is_none() && round <= self.constants.max_rounds) {
            Some(seat) => {
                (self.round, self.turn) = (round, Turn { seat, ..Turn::default() });
                self.tell_current(Event::TurnBegan { round });
            }
            None => {
                self.is_over = true;
                self.couriers
                    .iter_mut()
                    .for_each(|it| it.news.push(Event::GameEnded { winner: self.winner }));
            }
        }
    }
}
