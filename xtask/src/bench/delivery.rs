//! What a turn of `quicksilver` takes natively.

use anyhow::Result;

use super::speed::baseline;

pub(super) fn print() -> Result<()> {
    let times = baseline("quicksilver")?;
    println!("\n| `quicksilver`'s native turn | Median | Mean |\n|---|---|---|");
    for (key, label) in [
        ("alone", "Alone"),
        ("four", "Four of it"),
        ("largest", "Eight, on 1000×1000 with 10,000 packages"),
    ] {
        println!("| {label} | {} ns | {} ns |", times[key]["median"], times[key]["mean"]);
    }
    Ok(())
}
