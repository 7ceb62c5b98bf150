//! Searches for the best plan before it takes a step.

fn main() {
    arena_sdk::restocker::run(arena_bots::restocker::Planner::default());
}
