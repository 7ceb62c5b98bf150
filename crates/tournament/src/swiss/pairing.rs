//! Pairs entrants whose points are as near as can be, and never the same two twice.

use mwmatching::{Matching, SENTINEL};

/// A matching takes cubic time, so a larger field is paired from the top, this many at a time.
const WINDOW: usize = 128;

/// Pairs an even number of `entrants`, who are in falling order of `halves`, their half points.
/// `met` has each one's opponents so far. `None` if every pairing repeats a meeting.
///
/// It minimises the sum of the squared differences in points.
pub(super) fn pair(
    entrants: &[usize],
    halves: &[u32],
    met: &[Vec<usize>],
) -> Option<Vec<[usize; 2]>> {
    // By Dirac's theorem, any group can be paired that is over twice as large as the opponents
    // of any one are many. What is left after a window is always twice that again.
    let window = WINDOW.max(8 * (1 + met.iter().map(Vec::len).max().unwrap_or(0)));
    let (mut waiting, mut pairs) = (entrants.to_vec(), Vec::new());
    while waiting.len() > window {
        // The lower pairs are distorted by the window's edge, and are worked out again.
        let kept = &best_pairs(&waiting[..window], halves, met)?[..window / 4];
        waiting.retain(|it| !kept.as_flattened().contains(it));
        pairs.extend(kept);
    }
    pairs.extend(best_pairs(&waiting, halves, met)?);
    Some(pairs)
}

/// From the top, each with its upper entrant first.
fn best_pairs(entrants: &[usize], halves: &[u32], met: &[Vec<usize>]) -> Option<Vec<[usize; 2]>> {
    let cost = |a: usize, b: usize| halves[entrants[a]].abs_diff(halves[entrants[b]]).pow(2) as i32;
    let (count, dearest) = (entrants.len(), cost(0, entrants.len() - 1));
    let edges = (0..count)
        .flat_map(|a| (a + 1..count).map(move |b| (a, b)))
        .filter(|&(a, b)| !met[entrants[a]].contains(&entrants[b]))
        .map(|(a, b)| (a, b, 1 + dearest - cost(a, b)));
    let mates = Matching::new(edges.collect()).max_cardinality().solve();
    let pairs = mates.iter().enumerate().filter(|&(a, &b)| a < b && b != SENTINEL);
    let pairs = Vec::from_iter(pairs.map(|(a, &b)| [entrants[a], entrants[b]]));
    (2 * pairs.len() == count).then_some(pairs)
}
