use arena_sdk::restocker::{self, Action, MAX_CHEST_GOLD, World};

fn main() {
    restocker::run(act);
}

fn act(world: &World) -> Action {
    let view = &world.view;
    let chests = if view.gold > 0 { &view.empty_chests[..] } else { &[] };
    if view.sprung_traps.contains(&view.position) {
        return Action::Reset;
    } else if chests.contains(&view.position) {
        let share = view.gold / chests.len() as u32;
        return Action::Fill { gold: share.clamp(1, MAX_CHEST_GOLD.into()) as u8 };
    }

    // The nearest job, and when all are done, the way out.
    world
        .step_towards(chests.iter().chain(&view.sprung_traps).copied())
        .or_else(|| world.step_towards([world.setup.entrance]))
        .unwrap_or(Action::Leave)
}
