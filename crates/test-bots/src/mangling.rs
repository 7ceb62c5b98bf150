//! Damaged copies of sound files, for property tests of the code that reads them.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

/// What most often takes a reader off its main path.
const WORDS: &[&str] = &[
    "0",
    "-1",
    "1e99",
    "0.5",
    "4294967296",
    "18446744073709551615",
    "null",
    "true",
    "[]",
    "{}",
    "\"\"",
    "\"",
    ",",
    ":",
    ";",
    " ",
    "\n",
    "\r",
    "\0",
    "\\",
    "../",
    "/",
    "é",
    "\u{feff}",
    "\u{2028}",
];

/// Where a run begins, its length, and what takes its place.
type Edit = (Index, usize, Vec<u8>);

/// The same cases on every run. `PROPTEST_CASES` sets another number of them, for a long search.
pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// One of `samples`, with a few short runs of its bytes replaced by words, noise or other runs.
pub fn mangled(samples: &[impl AsRef<[u8]>]) -> BoxedStrategy<Vec<u8>> {
    let samples = Vec::from_iter(samples.iter().map(|it| it.as_ref().to_vec()));
    let word = select(WORDS).prop_map(|it| it.as_bytes().to_vec());
    let run = (select(samples.clone()), any::<Index>(), 0..12usize).prop_map(
        |(sample, start, length)| {
            sample[start.index(sample.len())..].iter().take(length).copied().collect()
        },
    );
    let patch = prop_oneof![word, run, any::<u8>().prop_map(|it| vec![it])];
    let edits = prop::collection::vec((any::<Index>(), 0..5usize, patch), 1..4);
    let apply = |(mut bytes, edits): (Vec<u8>, Vec<Edit>)| {
        for (start, length, patch) in edits {
            let start = start.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), patch);
        }
        bytes
    };
    (select(samples), edits).prop_map(apply).boxed()
}
