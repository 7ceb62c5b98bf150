//! Numbers in words, for pages and terminals alike.

/// Such as `950`, `12 k` or `3.4 M`.
pub fn rounded(count: u64) -> String {
    let Some((unit, size)) =
        [("G", 1e9), ("M", 1e6), ("k", 1e3)].into_iter().find(|&(_, size)| count as f64 >= size)
    else {
        return count.to_string();
    };
    let amount = count as f64 / size;
    format!("{amount:.*} {unit}", usize::from(amount < 10.0))
}

/// Such as `1 game` or `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural_ending(count as u64))
}

/// Such as `1 game` or `20,200 games`.
pub fn counted_in_groups(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), plural_ending(count))
}

fn plural_ending(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// Such as `20,000,000`.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}
