//! Shots and deaths.

use crate::OrtsGame;
use crate::entity::{Entity, Key, Task};
use crate::fog::News;
use crate::lots::Purpose;

impl OrtsGame {
    /// Fires every loaded attacker, and only then removes the dead, so all shots land together.
    pub(crate) fn shoot(&mut self, attackers: &[Key]) {
        let shots: Vec<_> = attackers
            .iter()
            .filter_map(|&key| Some((key, self.shot_of(&self.world[key])?)))
            .collect();
        for &(attacker, Shot { target, damage, cooldown }) in &shots {
            self.show_shot(attacker, target);
            self.world[attacker].reloaded_at = self.tick + cooldown;
            self.world[target].hp = self.world[target].hp.saturating_sub(damage);
        }
        for (_, Shot { target, .. }) in shots {
            if self.world.get(target).is_some_and(|victim| victim.hp == 0) {
                self.destroy(target);
            }
        }
    }

    /// Ends the attacks whose target died, left sight or left range.
    pub(crate) fn drop_lost_targets(&mut self, attackers: &[Key]) {
        for &key in attackers {
            if self.world.get(key).is_some_and(|unit| self.target_of(unit).is_none()) {
                self.world[key].task = Task::Idle;
            }
        }
    }

    fn target_of(&self, unit: &Entity) -> Option<Key> {
        let Task::Attack { target: key } = unit.task else { return None };
        let (target, range) = (self.world.get(key)?, self.settings.stats.unit(unit.kind)?.range);
        (target.is_on_map() && target.listed[unit.owner?] && unit.reaches(range, target.shape))
            .then_some(key)
    }

    fn shot_of(&self, unit: &Entity) -> Option<Shot> {
        let target = (unit.reloaded_at <= self.tick).then(|| self.target_of(unit))??;
        let stats = &self.settings.stats;
        let weapon = stats.unit(unit.kind)?;
        let faces = u64::from(weapon.max_damage - weapon.min_damage) + 1;
        let roll = weapon.min_damage + (self.lots.draw(Purpose::Damage, unit) % faces) as u32;
        let damage = roll.saturating_sub(stats.armor(self.world[target].kind)).max(1);
        Some(Shot { target, damage, cooldown: weapon.cooldown })
    }

    fn destroy(&mut self, key: Key) {
        let Some(victim) = self.world.remove(key) else { return };
        self.announce(&victim, News::Died);
        self.show_death(&victim);
        if let Some(seat) = victim.owner {
            self.players[1 - seat].destroyed += u64::from(self.settings.stats.cost(victim.kind));
        }
        let builder = self
            .world
            .iter()
            .find(|(_, it)| it.task == Task::Build { site: key })
            .map(|(key, _)| key);
        if let Some(builder) = builder {
            self.destroy(builder);
        }
    }
}

#[derive(Clone, Copy)]
struct Shot {
    target: Key,
    damage: u32,
    cooldown: u32,
}
