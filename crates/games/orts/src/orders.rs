//! Turns a tick's actions into standing orders.

use std::cmp::Reverse;

use arena_game::IllegalAction;
use arena_protocol::orts::{Action, Id, Kind, MAP_POINTS, Point};

use crate::OrtsGame;
use crate::entity::{Entity, FINE, Key, Task, fine_hull, tiles_under, to_fine};
use crate::lots::Purpose;

/// Why an action is illegal. Each reason follows from what the seat can see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Illegal {
    #[error("you have no object with id {0}")]
    NotYours(Id),
    #[error("the worker is inside a building site and takes no orders")]
    Building,
    #[error("the building is still under construction")]
    Unfinished,
    #[error("a {0} cannot {1}")]
    Unable(Kind, &'static str),
    #[error("speed must be at least 1")]
    TooSlow,
    #[error("no object with id {0} is in sight")]
    NotInSight(Id),
    #[error("the target is not {0}")]
    WrongTarget(&'static str),
    #[error("out of reach: move to within {0} points, hull to hull")]
    OutOfReach(i32),
    #[error("the worker is full")]
    Full,
    #[error("the worker carries nothing")]
    Empty,
    #[error("the patch already has {0} miners")]
    Crowded(u32),
    #[error("a {0} cannot make a {1}")]
    CannotMake(Kind, Kind),
    #[error("a {0} needs a finished {1}")]
    Needs(Kind, Kind),
    #[error("it costs {cost} minerals and you have {stock}")]
    TooDear { cost: u32, stock: u32 },
    #[error("you already have {0} units, which is the limit")]
    UnitLimit(u32),
    #[error("part of the site is out of sight")]
    SiteUnseen,
    #[error("the site is not clear")]
    SiteTaken,
}

/// An action for an object that exists and is the sender's.
#[derive(Clone, Copy)]
struct Order {
    seat: usize,
    index: usize,
    key: Key,
    action: Action,
}

impl OrtsGame {
    /// Gives each object the last of its actions that is legal.
    pub(crate) fn take_orders(&mut self, actions: &[Vec<Action>]) -> Vec<IllegalAction> {
        let mut refusals = Vec::new();
        let mut refuse = |seat, index, why: Illegal| {
            refusals.push(IllegalAction { seat, index, reason: why.to_string() });
        };
        let mut orders = Vec::with_capacity(actions.iter().map(Vec::len).sum());
        for (seat, actions) in actions.iter().enumerate() {
            for (index, &action) in actions.iter().enumerate() {
                match self.in_sight(seat, action.id()) {
                    Ok(key) if self.world[key].owner == Some(seat) => {
                        orders.push(Order { seat, index, key, action });
                    }
                    _ => refuse(seat, index, Illegal::NotYours(action.id())),
                }
            }
        }

        // Each object's orders, latest first. One that fails gives way to the next.
        orders.sort_unstable_by_key(|order| (order.key, Reverse(order.index)));
        let mut queues: Vec<&[Order]> = orders.chunk_by(|a, b| a.key == b.key).collect();
        while !queues.is_empty() {
            if !queues.is_sorted_by_key(|queue| self.precedence(&queue[0])) {
                queues.sort_by_cached_key(|queue| self.precedence(&queue[0]));
            }
            queues.retain_mut(|queue| {
                let Err(why) = self.obey(queue[0]) else { return false };
                refuse(queue[0].seat, queue[0].index, why);
                *queue = &queue[1..];
                !queue.is_empty()
            });
        }
        refusals
    }

    /// Orders that free minerals or patches come first. A seat buys in the order that it wrote;
    /// which seat buys first, and who gets a place at a patch, are drawn.
    fn precedence(&self, order: &Order) -> (u8, u64) {
        match order.action {
            Action::Build { .. } | Action::Train { .. } => {
                (1 + u8::from(order.seat != self.lots.first_seat()), order.index as u64)
            }
            Action::Mine { .. } => (3, self.lots.draw(Purpose::Patch, &self.world[order.key])),
            _ => (0, 0),
        }
    }

    fn obey(&mut self, Order { seat, key, action, .. }: Order) -> Result<(), Illegal> {
        match self.world[key].task {
            Task::Build { .. } => return Err(Illegal::Building),
            Task::Rise { .. } => return Err(Illegal::Unfinished),
            _ => {}
        }
        self.world[key].task = match action {
            Action::Move { x, y, speed, .. } => self.order_move(key, on_map(x, y), speed)?,
            Action::Attack { target, .. } => self.order_attack(seat, key, target)?,
            Action::Mine { target, .. } => self.order_mine(seat, key, target)?,
            Action::Return { target, .. } => self.order_return(seat, key, target)?,
            Action::Build { kind, x, y, .. } => self.order_build(seat, key, kind, on_map(x, y))?,
            Action::Train { kind, .. } => self.order_train(seat, key, kind)?,
            Action::Stop { .. } => self.order_stop(seat, key),
        };
        Ok(())
    }

    pub(crate) fn order_move(
        &self,
        key: Key,
        goal: Point,
        speed: Option<i32>,
    ) -> Result<Task, Illegal> {
        let kind = self.world[key].kind;
        let top_speed = self.settings.stats.unit(kind).ok_or(Illegal::Unable(kind, "move"))?.speed;
        let speed = speed.unwrap_or(top_speed).min(top_speed);
        require(speed >= 1, Illegal::TooSlow)?;
        Ok(Task::Move { goal, speed: speed * FINE })
    }

    fn order_attack(&self, seat: usize, key: Key, target: Id) -> Result<Task, Illegal> {
        let unit = &self.world[key];
        let stats =
            self.settings.stats.unit(unit.kind).ok_or(Illegal::Unable(unit.kind, "attack"))?;
        let target = self.in_sight(seat, target)?;
        require(self.world[target].owner == Some(1 - seat), Illegal::WrongTarget("an enemy"))?;
        require(
            unit.reaches(stats.range, self.world[target].shape),
            Illegal::OutOfReach(stats.range),
        )?;
        Ok(Task::Attack { target })
    }

    fn order_mine(&self, seat: usize, key: Key, target: Id) -> Result<Task, Illegal> {
        let (worker, rules) = (self.worker(key, "mine")?, &self.settings);
        let patch = self.in_sight(seat, target)?;
        require(self.world[patch].kind == Kind::Minerals, Illegal::WrongTarget("a mineral patch"))?;
        let is_mining_it =
            |entity: &Entity| matches!(entity.task, Task::Mine { patch: it, .. } if it == patch);
        if is_mining_it(worker) {
            return Ok(worker.task);
        }
        require(
            worker.reaches(rules.mine_reach, self.world[patch].shape),
            Illegal::OutOfReach(rules.mine_reach),
        )?;
        require(worker.minerals < rules.max_load, Illegal::Full)?;
        let miners = self.world.iter().filter(|(_, entity)| is_mining_it(entity)).count();
        require(
            miners < rules.miners_per_patch as usize,
            Illegal::Crowded(rules.miners_per_patch),
        )?;
        Ok(Task::Mine { patch, ticks_done: 0 })
    }

    fn order_return(&mut self, seat: usize, key: Key, target: Id) -> Result<Task, Illegal> {
        let (worker, reach) = (self.worker(key, "return minerals")?, self.settings.return_reach);
        let depot = &self.world[self.in_sight(seat, target)?];
        let is_depot =
            depot.kind == Kind::ControlCenter && depot.owner == Some(seat) && !depot.is_site();
        require(is_depot, Illegal::WrongTarget("a finished control_center of yours"))?;
        require(worker.reaches(reach, depot.shape), Illegal::OutOfReach(reach))?;
        require(worker.minerals > 0, Illegal::Empty)?;
        self.players[seat].minerals += std::mem::take(&mut self.world[key].minerals);
        Ok(Task::Idle)
    }

    fn order_build(
        &mut self,
        seat: usize,
        key: Key,
        kind: Kind,
        at: Point,
    ) -> Result<Task, Illegal> {
        let (worker, reach) = (self.worker(key, "build")?, self.settings.build_reach);
        require(kind.is_building(), Illegal::CannotMake(worker.kind, kind))?;
        for &needed in kind.prerequisites() {
            let mut own = self.world.owned_by(seat);
            require(
                own.any(|it| it.kind == needed && !it.is_site()),
                Illegal::Needs(kind, needed),
            )?;
        }
        let footprint = fine_hull(self.settings.stats.hull(kind)).at(at);
        require(worker.reaches(reach, footprint), Illegal::OutOfReach(reach))?;
        // Otherwise the answer would tell what stands in the fog.
        require(
            self.players[seat].fog.visible().contains_all(tiles_under(footprint)),
            Illegal::SiteUnseen,
        )?;
        require(self.world.has_room(footprint, Some(key)), Illegal::SiteTaken)?;
        self.pay(seat, kind)?;

        let stats = &self.settings.stats;
        let site = self.world.spawn(stats, kind, Some(seat), at);
        self.world[site].task = Task::Rise { ticks_left: stats.build_ticks(kind) };
        self.world.enter_site(key, site);
        Ok(self.world[key].task)
    }

    fn order_train(&mut self, seat: usize, key: Key, unit: Kind) -> Result<Task, Illegal> {
        let (building, limit) = (&self.world[key], self.settings.max_units);
        require(building.kind.is_building(), Illegal::Unable(building.kind, "train"))?;
        require(building.kind.trains() == Some(unit), Illegal::CannotMake(building.kind, unit))?;
        let is_training = |entity: &Entity| matches!(entity.task, Task::Train { .. });
        if is_training(building) {
            return Ok(building.task);
        }
        let units = self.world.owned_by(seat).filter(|it| it.kind.is_unit() || is_training(it));
        require(units.count() < limit as usize, Illegal::UnitLimit(limit))?;
        self.pay(seat, unit)?;
        Ok(Task::Train { unit, ticks_left: self.settings.stats.build_ticks(unit) })
    }

    fn order_stop(&mut self, seat: usize, key: Key) -> Task {
        if let Task::Train { unit, .. } = self.world[key].task {
            self.players[seat].minerals += self.settings.stats.cost(unit);
        }
        Task::Idle
    }

    fn pay(&mut self, seat: usize, kind: Kind) -> Result<(), Illegal> {
        let (cost, stock) = (self.settings.stats.cost(kind), self.players[seat].minerals);
        self.players[seat].minerals =
            stock.checked_sub(cost).ok_or(Illegal::TooDear { cost, stock })?;
        Ok(())
    }

    fn worker(&self, key: Key, verb: &'static str) -> Result<&Entity, Illegal> {
        let entity = &self.world[key];
        require(entity.kind == Kind::Worker, Illegal::Unable(entity.kind, verb))?;
        Ok(entity)
    }

    /// The dead, the hidden and the never seen all get the same answer.
    fn in_sight(&self, seat: usize, id: Id) -> Result<Key, Illegal> {
        let key = self.players[seat].fog.key_of(id);
        key.filter(|&key| self.world.get(key).is_some_and(|entity| entity.listed[seat]))
            .ok_or(Illegal::NotInSight(id))
    }
}

fn require(condition: bool, otherwise: Illegal) -> Result<(), Illegal> {
    if condition { Ok(()) } else { Err(otherwise) }
}

pub(crate) fn on_map(x: i32, y: i32) -> Point {
    to_fine(Point::new(x.clamp(0, MAP_POINTS), y.clamp(0, MAP_POINTS)))
}
