//! What the built-in `orts` strategies share.

mod army;
mod builder;
mod plans;
mod scout;

use arena_sdk::orts::{Activity, Bot, Kind, Orders, Point, World};

pub use plans::{EXPAND, Plan, RUSH, TANKS};

use self::army::Army;
use self::builder::Builder;
use self::scout::Scout;

/// Carries out a [`Plan`].
pub struct Commander {
    plan: &'static Plan,
    /// Where the first control center stood.
    home: Option<Point>,
    scout: Scout,
    builder: Builder,
    army: Army,
}

impl Commander {
    pub fn new(plan: &'static Plan) -> Self {
        Self {
            plan,
            home: None,
            scout: Scout::default(),
            builder: Builder::default(),
            army: Army::default(),
        }
    }

    fn train(&self, world: &World, orders: &mut Orders) {
        let count = |kind| world.own(kind).count();
        let wanted_workers =
            (self.plan.workers_per_base * count(Kind::ControlCenter)).min(self.plan.max_workers);
        if count(Kind::Worker) < wanted_workers {
            world.own(Kind::ControlCenter).for_each(|base| orders.train(base));
        }
        for factory in world.own(Kind::Factory).filter(|factory| factory.is(Activity::Idle)) {
            // Cheaper units must not keep a tank from ever being affordable.
            if orders.can_afford(Kind::Tank) {
                orders.train(factory)
            } else {
                orders.reserve(Kind::Tank)
            }
        }
        if count(Kind::Marine) < self.plan.max_marines {
            world.own(Kind::Barracks).for_each(|barracks| orders.train(barracks));
        }
    }
}

impl Bot for Commander {
    fn tick(&mut self, world: &World, orders: &mut Orders) {
        self.home = self.home.or_else(|| Some(world.own(Kind::ControlCenter).next()?.position()));
        let Some(home) = self.home else { return };

        // Minerals go to whoever asks first.
        let scout = self.scout.tick(world, orders, self.plan, home);
        let builder = self.builder.continue_job(world, orders);
        self.train(world, orders);
        self.builder.consider_job(world, orders, self.plan, home, scout);

        for worker in
            world.own(Kind::Worker).filter(|worker| ![scout, builder].contains(&Some(worker.id)))
        {
            orders.harvest(worker);
        }
        self.army.tick(world, orders, self.plan, home);
        // Standing orders make four decisions a second nearly as good as eight, at half the fuel.
        orders.sleep(1);
    }
}
