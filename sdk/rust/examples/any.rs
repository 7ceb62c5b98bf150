use arena_sdk::Rng;
use arena_sdk::serde_json::Value;

fn main() {
    arena_sdk::any::run(choose);
}

/// Gives the action for this view, or none. The game's rules say what both hold.
fn choose(view: &Value, rng: &mut Rng) -> Option<Value> {
    let legal = view["legal"].as_array()?;
    legal.get(rng.below(legal.len())).cloned()
}
