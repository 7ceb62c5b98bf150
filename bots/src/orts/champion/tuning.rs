//! The champion's numbers. Each is also a parameter, as in `builtin:champion,expand_at=800`.

macro_rules! tuning {
    ($($(#[$meaning:meta])* $name:ident = $default:literal,)*) => {
        /// What [`Champion`](super::Champion) can be tuned by.
        #[derive(Clone, Copy, Debug)]
        pub struct Tuning {
            $($(#[$meaning])* pub $name: i32,)*
        }

        impl Tuning {
            /// `param` is given each name and its default.
            pub fn read(param: impl Fn(&str, i32) -> i32) -> Self {
                Self { $($name: param(stringify!($name), $default),)* }
            }
        }
    };
}

tuning! {
    /// Workers before it saves for the first factory.
    first_workers = 12,
    /// Workers beyond those that have a lane to mine in.
    spare_workers = 1,
    max_workers = 48,
    /// Marines that it trains whatever the enemy does.
    least_marines = 0,
    /// Marines that it trains for each hundred that the enemy seems to have.
    marine_share = 70,
    max_marines = 8,
    /// The army that makes a second base safe, in minerals.
    expand_at = 1600,
    /// It adds factories until it could spend this many percent of its income.
    capacity = 100,
    /// Under pressure, it wants an army of this many percent of the enemy's before anything else.
    caution = 70,
    /// The least army that moves out, in minerals.
    first_attack = 200,
    /// It moves out with this many percent of the enemy's known army.
    attack_ratio = 150,
    /// It falls back from an enemy that has this many percent of the strength at hand.
    retreat_ratio = 125,
    /// A soldier with at most this much health, in percent, steps out of range while it reloads.
    flinch = 100,
    /// How far a soldier may run ahead of the main body, in points, before it slows down.
    slack = 24,
    /// An army of this many minerals moves out against any odds.
    all_in = 5000,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::read(|_, default| default)
    }
}
