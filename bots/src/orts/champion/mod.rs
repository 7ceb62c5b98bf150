//! The strongest built-in bot. It hurries to tanks, with as many marines as its scout finds
//! to be needed, and presses wherever it is the stronger.

mod lanes;
mod spending;
mod troops;
mod tuning;
mod watcher;

use arena_sdk::orts::{Bot, Kind, Object, Orders, Owner, Point, World};
pub(super) use troops::Troops;
pub use tuning::Tuning;

use self::lanes::Lanes;
use self::spending::Spending;
use self::watcher::Watcher;
use super::builder::Builder;
use super::militia::Militia;
use super::scout::Prospector;
use super::{is_soldier, starting_place, strength};

/// `builtin:champion`.
pub struct Champion {
    tuning: Tuning,
    home: Option<Point>,
    watcher: Watcher,
    prospector: Prospector,
    builder: Builder,
    militia: Militia,
    lanes: Lanes,
    troops: Troops,
}

impl Champion {
    pub fn new(tuning: Tuning) -> Self {
        let (home, watcher, prospector, builder, militia, lanes, troops) = Default::default();
        Self { tuning, home, watcher, prospector, builder, militia, lanes, troops }
    }
}

impl Bot for Champion {
    fn tick(&mut self, world: &World, orders: &mut Orders) {
        self.home = self.home.or_else(|| starting_place(world));
        let Some(home) = self.home else { return };

        let watcher = self.watcher.tick(world, orders, home);
        self.militia.muster(world);
        self.lanes.update(world);
        let spending =
            Spending::new(world, &self.tuning, home, self.lanes.count(), self.militia.is_out());
        let prospector =
            self.prospector.tick(world, orders, spending.needs_a_cluster(), home, watcher);
        if self.militia.is_out() {
            self.builder.give_up();
        }

        // Minerals go to whoever asks first.
        spending.train_first(orders);
        let builder = self.builder.continue_job(world, orders);
        spending.train_the_rest(orders);
        self.builder
            .consider_job(world, orders, &[watcher, prospector], || spending.next_building());

        let busy = [watcher, prospector, builder];
        busy.into_iter().flatten().for_each(|worker| self.lanes.release(worker));
        for miner in self.militia.command(world, orders, &busy) {
            self.lanes.harvest(world, orders, miner);
        }
        self.troops.tick(world, orders, &self.tuning, home);
    }
}

/// Every enemy that has been seen, and not seen to die.
fn enemies_ever_seen(world: &World) -> impl Iterator<Item = &Object> {
    let remembered = world.out_of_sight().iter().map(|it| &it.object);
    world.objects().iter().chain(remembered).filter(|it| it.owner == Owner::Enemy)
}

/// The strength of the enemy's soldiers, as far as it is known.
fn enemy_army(world: &World) -> u32 {
    enemies_ever_seen(world).filter(|it| is_soldier(it)).map(|it| strength(world, it)).sum()
}

fn own_army(world: &World) -> u32 {
    world.own(Kind::Marine).chain(world.own(Kind::Tank)).map(|it| strength(world, it)).sum()
}

fn percent(amount: u32, share: i32) -> u32 {
    (i64::from(amount) * i64::from(share) / 100).clamp(0, u32::MAX.into()) as u32
}
