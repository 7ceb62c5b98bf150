//! A bot that follows a fixed plan.

use arena_sdk::orts::{Activity, Bot, Kind, Orders, Point, World};

use super::army::Army;
use super::builder::{Builder, Wish, free_cluster, minerals_left};
use super::militia::Militia;
use super::scout::Scout;
use super::{Plan, has_finished, starting_place};

/// With fewer minerals than this at its bases, it needs another.
const LAST_MINERALS: u32 = 900;

/// Carries out a [`Plan`].
pub struct Commander {
    economy: Economy,
    army: Army,
}

/// All of a plan but the fighting that soldiers do.
pub(super) struct Economy {
    pub plan: &'static Plan,
    home: Option<Point>,
    scout: Scout,
    builder: Builder,
    pub militia: Militia,
}

impl Commander {
    pub fn new(plan: &'static Plan) -> Self {
        Self { economy: Economy::new(plan), army: Army::default() }
    }
}

impl Bot for Commander {
    fn tick(&mut self, world: &World, orders: &mut Orders) {
        let Some(home) = self.economy.tick(world, orders) else { return };
        self.army.tick(world, orders, self.economy.plan, home);
        // Standing orders make four decisions a second nearly as good as eight, at half the fuel.
        orders.sleep(u32::from(!self.economy.militia.is_out()));
    }
}

impl Economy {
    pub(super) fn new(plan: &'static Plan) -> Self {
        let (home, scout, builder, militia) = Default::default();
        Self { plan, home, scout, builder, militia }
    }

    /// Returns the place where it began.
    pub(super) fn tick(&mut self, world: &World, orders: &mut Orders) -> Option<Point> {
        self.home = self.home.or_else(|| starting_place(world));
        let home = self.home?;

        // Minerals go to whoever asks first.
        let wants_minerals = world.own(Kind::ControlCenter).count() < self.plan.bases().min(2);
        let scout = self.scout.tick(world, orders, wants_minerals, home);
        self.militia.muster(world);
        if self.militia.is_out() {
            self.builder.give_up();
        }
        let lacks = |kind, first| self.militia.is_out() || world.own(kind).count() < first;
        let (workers_first, marines_first) = (
            lacks(Kind::Worker, self.plan.first_workers),
            lacks(Kind::Marine, self.plan.first_marines),
        );
        let train = |orders: &mut Orders, kind| world.own(kind).for_each(|it| orders.train(it));
        [(workers_first, Kind::ControlCenter), (marines_first, Kind::Barracks)]
            .into_iter()
            .filter(|it| it.0)
            .for_each(|it| train(orders, it.1));

        let builder = self.builder.continue_job(world, orders);
        let wanted_workers = self.plan.workers_per_base * world.own(Kind::ControlCenter).count();
        if !workers_first
            && world.own(Kind::Worker).count() < wanted_workers.min(self.plan.max_workers)
        {
            train(orders, Kind::ControlCenter);
        }
        train_soldiers(world, orders, if marines_first { 0 } else { self.plan.max_marines });
        if !self.militia.is_out() {
            self.builder
                .consider_job(world, orders, &[scout], || next_building(world, self.plan, home));
        }
        for miner in self.militia.command(world, orders, &[scout, builder]) {
            orders.harvest(miner);
        }
        Some(home)
    }
}

pub(super) fn train_soldiers(world: &World, orders: &mut Orders, max_marines: usize) {
    for factory in world.own(Kind::Factory).filter(|factory| factory.is(Activity::Idle)) {
        // Cheaper units must not keep a tank from ever being affordable.
        if orders.can_afford(Kind::Tank) {
            orders.train(factory)
        } else {
            orders.reserve(Kind::Tank)
        }
    }
    if world.own(Kind::Marine).count() < max_marines {
        world.own(Kind::Barracks).for_each(|barracks| orders.train(barracks));
    }
}

/// The first building that the plan lacks and can start.
fn next_building(world: &World, plan: &Plan, home: Point) -> Option<Wish> {
    let has_no_base = world.own(Kind::ControlCenter).next().is_none();
    if minerals_left(world) < LAST_MINERALS
        && let Some(near) = free_cluster(world, home).or(has_no_base.then_some(home))
    {
        return Some(Wish { kind: Kind::ControlCenter, near, is_urgent: true });
    }
    let is_lacking = |&(step, &kind): &(usize, &Kind)| {
        let built = plan.build_order[..=step].iter().filter(|&&it| it == kind).count();
        world.own(kind).count() < built + usize::from(kind == Kind::ControlCenter)
    };
    let (step, &kind) = plan.build_order.iter().enumerate().find(is_lacking)?;
    let near = if kind == Kind::ControlCenter { free_cluster(world, home)? } else { home };
    let can_start = kind.prerequisites().iter().all(|&it| has_finished(world, it));
    can_start.then_some(Wish { kind, near, is_urgent: step < plan.opening })
}
