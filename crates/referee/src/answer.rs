//! Reads an answer so that one bad part spoils no other.

use std::marker::PhantomData;

use arena_envelope::MAX_ACTIONS;
use arena_game::Game;
use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// A JSON object from a bot, with its actions still unread.
#[derive(Default)]
pub(crate) struct Answer {
    pub actions: Vec<Box<RawValue>>,
    /// Something in `actions` that cannot be taken as an action at all, and why.
    pub unusable: Option<(Box<RawValue>, String)>,
    pub sleep: u32,
    pub delta: bool,
    pub draw: Option<Box<RawValue>>,
    /// What was wrong with `sleep` or `delta`.
    pub warning: Option<&'static str>,
}

#[derive(Deserialize)]
struct Fields<'a, A> {
    actions: Option<A>,
    #[serde(borrow)]
    sleep: Option<&'a RawValue>,
    #[serde(borrow)]
    delta: Option<&'a RawValue>,
    draw: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
struct Actions(#[serde(deserialize_with = "bounded_list")] Vec<Box<RawValue>>);

impl Answer {
    /// `None` unless the line is a JSON object.
    pub(crate) fn parse(line: &[u8]) -> Option<Self> {
        // Serde would also take a list for a struct.
        let text = str::from_utf8(line).ok().filter(|text| text.starts_with('{'))?;
        if let Ok(mut fields) = serde_json::from_str::<Fields<Actions>>(text) {
            let mut actions = fields.actions.take().map(|it| it.0).unwrap_or_default();
            let reason = || {
                format!(
                    "an answer holds at most {MAX_ACTIONS} actions; this one and the rest were dropped"
                )
            };
            let surplus = actions.drain(MAX_ACTIONS.min(actions.len())..).next();
            return Some(Self {
                actions,
                unusable: surplus.map(|it| (it, reason())),
                ..Self::from(fields)
            });
        }
        let mut fields: Fields<Box<RawValue>> = serde_json::from_str(text).ok()?;
        let unusable =
            fields.actions.take().map(|it| (it, "\"actions\" must be a list".to_owned()));
        Some(Self { unusable, ..Self::from(fields) })
    }
}

/// All but the actions.
impl<A> From<Fields<'_, A>> for Answer {
    fn from(fields: Fields<A>) -> Self {
        let mut answer = Self { draw: fields.draw, ..Self::default() };
        match fields.sleep.map(|sleep| serde_json::from_str::<f64>(sleep.get())) {
            Some(Ok(ticks)) if ticks >= 0.0 => answer.sleep = ticks as u32,
            Some(_) => answer.warning = Some("\"sleep\" must be a number of ticks, and is ignored"),
            None => {}
        }
        match fields.delta.map(|delta| serde_json::from_str(delta.get())) {
            Some(Ok(delta)) => answer.delta = delta,
            Some(Err(_)) => {
                answer.warning = Some("\"delta\" must be true or false, and is ignored")
            }
            None => {}
        }
        answer
    }
}

pub(crate) fn read_action<G: Game>(json: &str) -> serde_json::Result<G::Action> {
    G::read_action_quickly(json).map_or_else(|| serde_json::from_str(json), Ok)
}

/// Reads a list, and keeps no more than one element beyond [`MAX_ACTIONS`].
pub(crate) fn bounded_list<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct Bounded<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Bounded<T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            let mut kept = Vec::new();
            while kept.len() <= MAX_ACTIONS {
                let Some(element) = list.next_element()? else { return Ok(kept) };
                kept.push(element);
            }
            while list.next_element::<IgnoredAny>()?.is_some() {}
            Ok(kept)
        }
    }

    deserializer.deserialize_seq(Bounded(PhantomData))
}
