//! Whom a unit shoots.

use arena_sdk::orts::{Object, Orders, TILE, World};

use super::is_within;

/// One tick's shooting. It counts the shots that are ordered, so that none is wasted on the dead.
pub(super) struct Fight<'a> {
    world: &'a World,
    /// Each enemy unit in sight, with the hit points that this tick's shots will leave it.
    targets: Vec<(&'a Object, i32)>,
}

impl<'a> Fight<'a> {
    pub(super) fn new(world: &'a World) -> Self {
        let units = world.enemies().filter(|it| it.kind.is_unit());
        Self { world, targets: units.map(|it| (it, it.hp.unwrap_or(0) as i32)).collect() }
    }

    pub(super) fn enemies(&self) -> impl Iterator<Item = &'a Object> + Clone {
        self.targets.iter().map(|it| it.0)
    }

    pub(super) fn nearest(&self, unit: &Object) -> Option<&'a Object> {
        self.enemies().min_by_key(|it| it.position().distance_squared(unit.position()))
    }

    pub(super) fn range(&self, unit: &Object) -> i32 {
        self.world.stats().unit(unit.kind).map_or(0, |it| it.range)
    }

    /// Between two units, hull to hull.
    pub(super) fn gap(&self, a: &Object, b: &Object) -> i32 {
        let radius = |it: &Object| self.world.stats().hull(it.kind).radius;
        a.position().distance(b.position()) - radius(a) - radius(b)
    }

    /// Of the enemy units in range, the one whose death takes most off their fire for each shot.
    fn best_target(&self, unit: &Object) -> Option<(usize, i32)> {
        let stats = self.world.stats();
        let weapon = stats.unit(unit.kind)?;
        let near =
            |enemy: &Object| is_within(enemy.position(), weapon.range + TILE, unit.position());
        let rated = self.targets.iter().enumerate().filter_map(|(index, &(enemy, hp))| {
            let theirs = stats
                .unit(enemy.kind)
                .filter(|_| near(enemy) && self.world.in_range(unit, enemy))?;
            let damage =
                weapon.min_damage.midpoint(weapon.max_damage).saturating_sub(theirs.armor).max(1)
                    as i32;
            let can_reply = self.gap(unit, enemy) <= theirs.range + 2 * TILE;
            let fire = 1000 * i64::from(theirs.max_damage)
                / i64::from(theirs.cooldown)
                / if can_reply { 1 } else { 2 };
            let merit =
                if hp > 0 { 100 * fire / i64::from((hp + damage - 1) / damage) } else { -1 };
            Some(((merit, -self.gap(unit, enemy)), index, damage))
        });
        rated.max_by_key(|it| it.0).map(|(_, index, damage)| (index, damage))
    }

    pub(super) fn has_target(&self, unit: &Object) -> bool {
        self.best_target(unit).is_some()
    }

    /// Fires, if `unit` is loaded and has an enemy unit in range.
    pub(super) fn shoot(&mut self, orders: &mut Orders, unit: &Object) -> bool {
        let target = if self.world.reload(unit) == 0 { self.best_target(unit) } else { None };
        if let Some((index, damage)) = target {
            self.targets[index].1 -= damage;
            orders.attack(unit, self.targets[index].0);
        }
        target.is_some()
    }

    /// Closes with the nearest enemy unit, and strikes the weakest within reach.
    pub(super) fn brawl(&mut self, orders: &mut Orders, unit: &Object) {
        if !self.shoot(orders, unit)
            && !self.has_target(unit)
            && let Some(enemy) = self.nearest(unit)
        {
            orders.attack(unit, enemy);
        }
    }
}
