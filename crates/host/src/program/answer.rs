//! A game program's answer to `start` or `step`, and all that can be wrong with one.

use std::collections::BTreeSet;

use arena_game::{IllegalAction, Score};
use arena_text::{counted, excerpt};
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::channel::parse;

/// Thousandths of larger scores would not be exact in JSON.
const MAX_SCORE: f64 = 1e12;
const MAX_REASON_BYTES: usize = 400;

/// Every field is optional, and one that is null is as good as missing.
#[derive(Deserialize)]
pub(super) struct Answer<'a> {
    pub error: Option<String>,
    #[serde(borrow)]
    pub setup: Option<Vec<&'a RawValue>>,
    pub size: Option<[f64; 2]>,
    #[serde(borrow)]
    pub backdrop: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    pub views: Option<Vec<Option<&'a RawValue>>>,
    #[serde(borrow)]
    pub events: Option<Vec<Option<Vec<&'a RawValue>>>>,
    rejected: Option<Vec<Rejected>>,
    scores: Option<Vec<f64>>,
    #[serde(borrow)]
    pub picture: Option<Vec<&'a RawValue>>,
    pub result: Option<Ending>,
}

#[derive(Deserialize)]
struct Rejected {
    seat: usize,
    index: usize,
    reason: Option<String>,
}

/// The field `result`.
#[derive(Deserialize)]
pub(super) struct Ending {
    #[serde(deserialize_with = "whole_numbers")]
    pub ranks: Vec<u32>,
    pub reason: Option<String>,
    /// By seat, whether it reached the game's own aim.
    pub outright: Option<Vec<bool>>,
}

impl<'a> Answer<'a> {
    /// `actions` says how many each seat gave on this step.
    pub(super) fn read(line: &'a str, actions: &[usize], is_start: bool) -> Result<Self, String> {
        let mut answer: Self = parse(line)?;
        if !is_start {
            (answer.setup, answer.size) = (None, None);
        }
        if answer.error.is_none() {
            answer.check_lengths(actions.len())?;
            answer.check_numbers(actions)?;
        }
        let reason = answer.result.iter_mut().flat_map(|it| &mut it.reason);
        reason.for_each(|it| *it = as_one_line(it));
        answer.error.iter_mut().for_each(|it| *it = excerpt(&*it, 1000));
        Ok(answer)
    }

    pub(super) fn scores(&self) -> Option<Vec<Score>> {
        Some(self.scores.as_ref()?.iter().map(|&it| it.into()).collect())
    }

    /// Of several reasons for one action, the first stands.
    pub(super) fn illegal_actions(&self) -> Vec<IllegalAction> {
        let mut seen = BTreeSet::new();
        let distinct = self.rejected.iter().flatten().filter(|it| seen.insert((it.seat, it.index)));
        let illegal = |&Rejected { seat, index, ref reason }: &Rejected| {
            let reason = reason.as_deref().map_or("it is not legal".to_owned(), as_one_line);
            IllegalAction { seat, index, reason }
        };
        distinct.map(illegal).collect()
    }

    fn check_lengths(&self, seats: usize) -> Result<(), String> {
        let result = self.result.as_ref();
        let lengths = [
            ("setup", self.setup.as_ref().map(Vec::len)),
            ("views", self.views.as_ref().map(Vec::len)),
            ("events", self.events.as_ref().map(Vec::len)),
            ("scores", self.scores.as_ref().map(Vec::len)),
            ("result.ranks", result.map(|it| it.ranks.len())),
            ("result.outright", result.and_then(|it| it.outright.as_ref()).map(Vec::len)),
        ];
        lengths.into_iter().try_for_each(|(field, length)| match length {
            Some(length) if length != seats => Err(format!(
                "its `{field}` has {}, and must have one for each of the {}",
                counted(length, "element"),
                counted(seats, "seat")
            )),
            _ => Ok(()),
        })
    }

    fn check_numbers(&self, actions: &[usize]) -> Result<(), String> {
        let seats = actions.len();
        for &Rejected { seat, index, .. } in self.rejected.iter().flatten() {
            match actions.get(seat) {
                None => {
                    return Err(format!(
                        "its `rejected` names seat {seat}, and the seats are 0 to {}",
                        seats - 1
                    ));
                }
                Some(&count) if index >= count => {
                    let count = counted(count, "action");
                    return Err(format!(
                        "its `rejected` has the index {index}, and seat {seat} gave {count}"
                    ));
                }
                Some(_) => {}
            }
        }
        if let Some(score) = self.scores.iter().flatten().find(|it| it.abs() > MAX_SCORE) {
            return Err(format!(
                "its `scores` has {score:e}, and the limit either way is {MAX_SCORE:e}"
            ));
        } else if self.size.iter().flatten().any(|it| !(1e-3..=1e9).contains(it)) {
            return Err("its `size` must be two numbers from 0.001 to 1e9".to_owned());
        }
        match &self.result {
            Some(Ending { ranks, .. })
                if !ranks.contains(&1)
                    || ranks.iter().any(|&it| it == 0 || it as usize > seats) =>
            {
                Err(format!(
                    "its `result.ranks` is {ranks:?}; each must be from 1 to {seats}, and the best must be 1"
                ))
            }
            _ => Ok(()),
        }
    }
}

fn as_one_line(text: &str) -> String {
    excerpt(text, MAX_REASON_BYTES).replace(['\n', '\t', '\u{2028}', '\u{2029}'], " ")
}

/// Some languages write 1 as `1.0`.
fn whole_numbers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
    let whole = |it: f64| match f64::from(it as u32) == it {
        true => Ok(it as u32),
        false => Err(D::Error::custom(format!("{it} is not a rank"))),
    };
    Vec::deserialize(deserializer)?.into_iter().map(whole).collect()
}
