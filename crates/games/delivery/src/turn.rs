//! One turn: the bids, and then each command from the highest bid down.

use std::cmp::Reverse;
use std::sync::Arc;

use arena_game::IllegalAction;
use arena_protocol::delivery::{Action, Command, Direction, Event, Point, Tile};

use crate::game::{Death, DeliveryGame};

impl DeliveryGame {
    pub(crate) fn play_turn(&mut self, actions: &[Vec<Action>]) -> Vec<IllegalAction> {
        let mut refusals = Vec::new();
        for (seat, own) in actions.iter().enumerate() {
            let (allowed, reason) = match self.robots[seat].is_alive() {
                true => (1, "a robot gives one command a turn"),
                false => (0, "the robot is dead"),
            };
            refusals.extend((allowed..own.len()).map(|index| IllegalAction {
                seat,
                index,
                reason: reason.to_owned(),
            }));
        }

        let living: Vec<usize> =
            (0..self.robots.len()).filter(|&it| self.robots[it].is_alive()).collect();
        self.robots.iter_mut().for_each(|it| (it.bid, it.was_pushed) = (None, false));
        let (default, mut queue) = (Action::default(), living.clone());
        let action = |seat: usize| actions[seat].first().unwrap_or(&default);
        let mut turn = Turn { events: vec![Vec::new(); actions.len()], game: self };
        queue.retain(|&seat| turn.pay(seat, action(seat).bid));
        turn.game.rng.shuffle(&mut queue);
        queue.sort_by_key(|&seat| Reverse(action(seat).bid));
        for seat in queue {
            if !turn.game.robots[seat].was_pushed {
                turn.obey(seat, &action(seat).command);
            }
        }

        let events = turn.events.concat();
        for seat in living {
            let robot = &mut self.robots[seat];
            robot.news.extend(events.iter().filter(|_| !robot.has_fault).cloned());
        }
        self.tick += 1;
        refusals
    }
}

struct Turn<'a> {
    game: &'a mut DeliveryGame,
    /// By seat.
    events: Vec<Vec<Event>>,
}

impl Turn<'_> {
    /// False if the bid kills it.
    fn pay(&mut self, seat: usize, bid: i64) -> bool {
        let robot = &mut self.game.robots[seat];
        robot.bid = Some(bid);
        let is_affordable = (1..=robot.money.into()).contains(&bid.unsigned_abs());
        if is_affordable {
            robot.money -= bid.unsigned_abs() as u32;
        } else {
            self.kill(seat, Death::Bid);
        }
        is_affordable
    }

    fn obey(&mut self, seat: usize, command: &Command) {
        match command {
            Command::Move { direction } => self.drive(seat, *direction),
            Command::Pick { packages } => packages.iter().for_each(|&id| self.pick(seat, id)),
            Command::Drop { packages } => packages.iter().for_each(|&id| self.drop(seat, id)),
        }
    }

    fn drive(&mut self, seat: usize, direction: Direction) {
        let (mut line, mut ahead) = (vec![seat], self.game.robots[seat].at.step(direction));
        while let Some(pushed) = self.robot_at(ahead) {
            let robot = &mut self.game.robots[pushed];
            robot.was_pushed = true;
            if let Some(&id) = self.game.rng.choose(&robot.cargo) {
                self.drop(pushed, id);
            }
            line.push(pushed);
            ahead = ahead.step(direction);
        }
        if self.game.board.tile(ahead) == Tile::Wall {
            return;
        }
        for seat in line {
            let at = self.game.robots[seat].at.step(direction);
            self.game.robots[seat].at = at;
            self.events[seat].push(Event::Moved { seat, direction });
            if self.game.board.tile(at) == Tile::Water {
                self.kill(seat, Death::Drowned);
            }
        }
    }

    fn pick(&mut self, seat: usize, id: u32) {
        let DeliveryGame { robots, piles, packages, setup, .. } = self.game;
        let robot = &mut robots[seat];
        if let Some(pile) = piles.get_mut(&robot.at)
            && let Ok(index) = pile.binary_search(&id)
            && robot.load + packages[&id].weight <= setup.capacity
        {
            Arc::make_mut(pile).remove(index);
            if pile.is_empty() {
                piles.remove(&robot.at);
            }
            insert_sorted(&mut robot.cargo, id);
            robot.load += packages[&id].weight;
            self.events[seat].push(Event::Picked { seat, package: id, at: robot.at });
        }
    }

    fn drop(&mut self, seat: usize, id: u32) {
        let robot = &mut self.game.robots[seat];
        let Ok(index) = robot.cargo.binary_search(&id) else { return };
        let package = self.game.packages[&robot.cargo.remove(index)];
        robot.load -= package.weight;
        if robot.at == package.destination {
            robot.score += u64::from(package.weight);
        } else {
            insert_sorted(Arc::make_mut(self.game.piles.entry(robot.at).or_default()), id);
        }
        self.events[seat].push(Event::Dropped { seat, package: id, at: robot.at });
    }

    fn kill(&mut self, seat: usize, death: Death) {
        let robot = &mut self.game.robots[seat];
        (robot.death, robot.cargo, robot.load) = (Some(death), Vec::new(), 0);
        self.events[seat].push(Event::Died { seat });
    }

    fn robot_at(&self, at: Point) -> Option<usize> {
        self.game.robots.iter().position(|it| it.is_alive() && it.at == at)
    }
}

fn insert_sorted(ids: &mut Vec<u32>, id: u32) {
    ids.insert(ids.partition_point(|&it| it < id), id);
}
