//! Plays the style that its parameter `style` names, or else one that its seed picks.

use arena_bots::orts::{STYLES, sparring_bot};
use arena_sdk::orts::{self, Orders, World};

fn main() {
    let mut bot = None;
    orts::run(|world: &World, orders: &mut Orders| {
        let bot = bot.get_or_insert_with(|| {
            let drawn = STYLES[orders.rng().below(STYLES.len())];
            let style = arena_sdk::param("style", drawn.to_owned());
            sparring_bot(&style)
                .unwrap_or_else(|| panic!("{style} is none of the styles {STYLES:?}"))
        });
        bot(world, orders);
    });
}
