//! What the champion buys: tanks, marines against marines, and a base when it is safe.

use arena_sdk::orts::{Activity, Kind, Orders, Point, World};

use super::{Tuning, enemies_ever_seen, enemy_army, own_army, percent};
use crate::orts::builder::{Wish, free_cluster, minerals_left};
use crate::orts::commander::train_soldiers;
use crate::orts::has_finished;

/// What a worker brings in over 1,000 ticks, with the default rules.
const INCOME_OF_A_WORKER: u32 = 140;
/// Another base is started when the patches would last no longer than this.
const RESERVE_TICKS: u32 = 800;
const MOB: u32 = 7;
const MAX_FACTORIES: u32 = 8;
/// How many tanks early it begins to look for a cluster.
const FORESIGHT: u32 = 3;

pub(super) struct Spending<'a> {
    world: &'a World,
    tuning: &'a Tuning,
    home: Point,
    workers: i32,
    wanted_workers: i32,
    wanted_marines: usize,
    is_under_attack: bool,
    /// Whether the enemy's army is, or will soon be, too much for its own.
    is_pressed: bool,
}

impl<'a> Spending<'a> {
    pub(super) fn new(
        world: &'a World,
        tuning: &'a Tuning,
        home: Point,
        lanes: usize,
        is_under_attack: bool,
    ) -> Self {
        let seen = |kind| enemies_ever_seen(world).filter(|it| it.kind == kind).count() as u32;
        // A second barracks means marines, and more of them than have been seen.
        let marines = seen(Kind::Marine) + 4 * seen(Kind::Barracks).saturating_sub(1);
        // And a crowd of workers with no barracks means that they will come themselves.
        let mob = if seen(Kind::Barracks) == 0 && seen(Kind::Worker) >= MOB { MOB } else { 0 };
        let unseen = mob * world.stats().cost(Kind::Worker)
            + world.stats().cost(Kind::Tank)
                * (seen(Kind::Factory) + seen(Kind::Barracks).saturating_sub(1));
        // Against tanks that kite, a marine is money lost.
        let wanted_marines = if seen(Kind::Tank) > 1 {
            0
        } else {
            percent(marines + mob, tuning.marine_share).max(tuning.least_marines.max(0) as u32)
        };
        let is_defenceless = is_under_attack && world.own(Kind::Tank).next().is_none();
        let sites = world.own(Kind::ControlCenter).filter(|it| it.is(Activity::UnderConstruction));
        let spare = tuning.spare_workers.saturating_mul(1 + 2 * sites.count() as i32);
        Self {
            world,
            tuning,
            home,
            workers: world.own(Kind::Worker).count() as i32,
            wanted_workers: spare.saturating_add(lanes as i32).min(tuning.max_workers),
            wanted_marines: if is_defenceless {
                usize::MAX
            } else {
                wanted_marines.min(tuning.max_marines as u32) as usize
            },
            is_under_attack,
            is_pressed: is_under_attack
                || own_army(world) < percent(enemy_army(world) + unseen, tuning.caution),
        }
    }

    pub(super) fn needs_a_cluster(&self) -> bool {
        self.is_base_due(FORESIGHT) && free_cluster(self.world, self.home).is_none()
    }

    /// Trains what comes before saving for a building.
    pub(super) fn train_first(&self, orders: &mut Orders) {
        if self.workers < self.wanted_workers
            && (self.is_under_attack
                || self.workers < self.tuning.first_workers
                || self.world.own(Kind::Factory).next().is_some())
        {
            self.world.own(Kind::ControlCenter).for_each(|base| orders.train(base));
        }
        if self.is_pressed {
            train_soldiers(self.world, orders, self.wanted_marines);
        }
    }

    pub(super) fn train_the_rest(&self, orders: &mut Orders) {
        if !self.is_pressed {
            train_soldiers(self.world, orders, self.wanted_marines);
        }
    }

    pub(super) fn next_building(&self) -> Option<Wish> {
        let (world, tuning) = (self.world, self.tuning);
        let at_home = |kind: Kind, is_urgent| {
            let can_start = kind.prerequisites().iter().all(|&it| has_finished(world, it));
            let near = world.own(Kind::ControlCenter).next().map_or(self.home, |it| it.position());
            can_start.then_some(Wish { kind, near, is_urgent })
        };
        let count = |kind| world.own(kind).count() as u32;
        if self.is_under_attack {
            return None;
        } else if count(Kind::Barracks) == 0 && count(Kind::ControlCenter) > 0 {
            return at_home(Kind::Barracks, true);
        } else if count(Kind::Factory) == 0 && count(Kind::ControlCenter) > 0 {
            return at_home(Kind::Factory, true);
        } else if self.is_base_due(0)
            && (!self.is_pressed || self.is_running_out())
            && let Some(near) = free_cluster(world, self.home)
                .or((count(Kind::ControlCenter) == 0).then_some(self.home))
        {
            return Some(Wish { kind: Kind::ControlCenter, near, is_urgent: true });
        }

        // In minerals over 1,000 ticks.
        let appetite = |building: Kind| {
            let unit = building.trains().unwrap_or(Kind::Worker);
            count(building) * (1000 * world.stats().cost(unit) / world.stats().build_ticks(unit))
        };
        let workers =
            if self.workers < self.wanted_workers { appetite(Kind::ControlCenter) } else { 0 };
        let is_rich = world.minerals() >= 2 * world.stats().cost(Kind::Factory)
            && count(Kind::Factory) < MAX_FACTORIES;
        let has_surplus =
            appetite(Kind::Factory) + workers < percent(self.income(), tuning.capacity);
        at_home(Kind::Factory, false).filter(|_| has_surplus || is_rich)
    }

    /// Whether it would expand with so many more tanks.
    fn is_base_due(&self, more_tanks: u32) -> bool {
        let army = own_army(self.world) + more_tanks * self.world.stats().cost(Kind::Tank);
        self.world.own(Kind::ControlCenter).count() < 2 && army as i32 >= self.tuning.expand_at
            || self.is_running_out()
    }

    fn is_running_out(&self) -> bool {
        minerals_left(self.world) < self.income() * RESERVE_TICKS / 1000
    }

    /// Over 1,000 ticks.
    fn income(&self) -> u32 {
        INCOME_OF_A_WORKER * self.workers as u32
    }
}
