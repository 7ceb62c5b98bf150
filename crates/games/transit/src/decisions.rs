//! Which answers are legal, what the conductor answers for a silent player, and what each does.

use arena_protocol::transit::{Action, Event, Leg, Question, Router};

use crate::game::TransitGame;

impl TransitGame {
    pub(crate) fn check(&self, action: Action) -> Result<(), String> {
        let among = |kind: &str, choice: usize, legal: &[usize], which: &str| match legal
            .contains(&choice)
        {
            true => Ok(()),
            false => Err(format!("{kind} {choice} is not one {which}; those are {legal:?}")),
        };
        match (&self.question, action) {
            (Question::Destination { offers }, Action::Destination { junction }) => {
                among("junction", junction, &offers.map(|it| it.junction), "that is offered")
            }
            (Question::Segment { segments, .. }, Action::Segment { segment }) => {
                among("segment", segment, segments, "that starts here")
            }
            (Question::Purchase { routes, .. }, Action::BuyRoute { route }) => {
                among("route", route, routes, "that is for sale and affordable")
            }
            (Question::Purchase { right_of_way: false, .. }, Action::BuyRightOfWay) => {
                Err("the player has a right-of-way already, or cannot afford one".to_owned())
            }
            (Question::Purchase { .. }, Action::BuyRightOfWay | Action::BuyNothing) => Ok(()),
            (Question::Sale { routes }, Action::Sell { route }) => {
                among("route", route, routes, "that the player owns")
            }
            (Question::Destination { .. }, _) => {
                Err("the question is which destination to take".to_owned())
            }
            (Question::Segment { .. }, _) => {
                Err("the question is which segment to take".to_owned())
            }
            (Question::Purchase { .. }, _) => Err("the question is what to buy".to_owned()),
            (Question::Sale { .. }, _) => Err("the question is which route to sell".to_owned()),
        }
    }

    pub(crate) fn default_decision(&self) -> Action {
        match &self.question {
            Question::Destination { offers } => {
                Action::Destination { junction: offers[0].junction }
            }
            Question::Segment { .. } => {
                let player = &self.couriers[self.turn.seat].public;
                let destination =
                    player.destination.expect("only a player with a destination moves").junction;
                let router =
                    Router::new(&self.board, self.constants.fares(&self.owners, self.turn.seat));
                Action::Segment {
                    segment: router.from(player.junction, player.riding).to(destination).segments
                        [0],
                }
            }
            Question::Purchase { .. } => Action::BuyNothing,
            Question::Sale { routes } => {
                let cheapest = routes.iter().min_by_key(|&&it| self.board.routes[it].price);
                Action::Sell { route: *cheapest.expect("only an owner is asked") }
            }
        }
    }

    /// `action` is legal.
    pub(crate) fn carry_out(&mut self, action: Action) {
        let seat = self.turn.seat;
        match (action, &self.question) {
            (Action::Destination { junction }, &Question::Destination { offers }) => {
                self.current().public.destination =
                    offers.into_iter().find(|it| it.junction == junction);
            }
            (Action::Segment { segment }, _) => self.board_segment(segment),
            (Action::BuyRoute { route }, _) => {
                self.transfer(route, Some(seat), -self.board.routes[route].price)
            }
            (Action::Sell { route }, _) => {
                self.transfer(route, None, self.board.routes[route].sale_value())
            }
            (Action::BuyRightOfWay, _) => {
                self.couriers[seat].cash -= self.constants.right_of_way_price;
                self.current().public.has_right_of_way = true;
                self.tell_solvent(Event::RightOfWayBought { seat });
            }
            (Action::BuyNothing | Action::Destination { .. }, _) => {}
        }
    }

    fn board_segment(&mut self, segment: usize) {
        let (from, route) = (self.turn.seat, self.board.segments[segment].route);
        self.current().public.leg = Some(Leg { segment, travelled: 0 });
        if self.current().public.riding.replace(route) == Some(route) {
            return;
        }
        let amount = self.constants.fares(&self.owners, from)[route];
        self.current().cash -= amount;
        if let Some(owner) = self.owners[route].filter(|&it| it != from) {
            self.couriers[owner].cash += amount;
            self.couriers[owner].news.push(Event::FareReceived { from, route, amount });
        }
    }

    fn transfer(&mut self, route: usize, owner: Option<usize>, proceeds: i32) {
        self.current().cash += proceeds;
        self.owners[route] = owner;
        self.tell_solvent(Event::RouteChangedOwner { route, owner });
    }
}
