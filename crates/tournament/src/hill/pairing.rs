//! Who meets whom on a hill.

use std::collections::BTreeSet;

/// Opponents in one run.
pub(super) const OPPONENTS: usize = 15;
/// All who are this close meet.
const NEAR: usize = OPPONENTS / 2;

/// No opponent is more places away.
const FARTHEST: usize = 20;

/// Two places, counted from 0 at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meeting {
    pub upper: usize,
    pub lower: usize,
    /// False for the 16th meeting of the bottom entry of an odd hill.
    pub counts_for_lower: bool,
}

/// The meetings of a hill of `entries`, in order of their places.
///
/// Up to 16, all meet. Above that each has 15 that count, with no opponent over 20 places away.
pub fn pairing(entries: usize) -> Vec<Meeting> {
    let within = |distance: usize| {
        (0..entries).flat_map(move |a| (a + 1..entries.min(a + distance + 1)).map(move |b| (a, b)))
    };
    let pairs: BTreeSet<_> = match entries {
        ..=16 => within(entries).collect(),
        17 => within(entries).filter(|&(a, b)| a >= 8 || b != a + 8).collect(),
        _ => fill_up(within(NEAR).collect(), entries),
    };
    let has_spare = entries > 16 && entries % 2 == 1;
    let spare = pairs.iter().copied().find(|&(_, lower)| has_spare && lower == entries - 1);
    let meeting =
        |pair @ (upper, lower)| Meeting { upper, lower, counts_for_lower: Some(pair) != spare };
    pairs.into_iter().map(meeting).collect()
}

/// Adds pairs until every place has its opponents.
fn fill_up(mut pairs: BTreeSet<(usize, usize)>, entries: usize) -> BTreeSet<(usize, usize)> {
    let mut room = vec![OPPONENTS; entries];
    room[entries - 1] += entries % 2;
    pairs.iter().flat_map(|&(a, b)| [a, b]).for_each(|place| room[place] -= 1);

    let stride = NEAR + 1;
    for upper in (0..entries - stride).filter(|upper| (upper / stride).is_multiple_of(2)) {
        pairs.insert((upper, upper + stride));
        room[upper] -= 1;
        room[upper + stride] -= 1;
    }

    let ordered = |a: usize, b: usize| (a.min(b), a.max(b));
    let slots: Vec<usize> = (0..entries).flat_map(|place| vec![place; room[place]]).collect();
    for &[u, v] in slots.as_chunks().0 {
        if u != v && pairs.insert((u, v)) {
            continue;
        }
        // Otherwise a pair a-b makes way for u-a and v-b, as near as can be.
        let is_new = |a, b| a != b && !pairs.contains(&ordered(a, b));
        let cost = |a: usize, b: usize| (a.abs_diff(b) as i64).pow(2);
        let nearby = pairs.range((u.saturating_sub(2 * FARTHEST), 0)..(u + FARTHEST + 1, 0));
        let (a, b) = (nearby.flat_map(|&(a, b)| [(a, b), (b, a)]))
            .filter(|&(a, b)| is_new(u, a) && is_new(v, b))
            .min_by_key(|&(a, b)| cost(u, a) + cost(v, b) - cost(a, b))
            .expect("a hill of 18 or more has such a pair");
        pairs.remove(&ordered(a, b));
        pairs.extend([ordered(u, a), ordered(v, b)]);
    }
    pairs
}
