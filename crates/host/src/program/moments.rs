//! Turns a game program's pictures into the changes that its replay records.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use arena_envelope::{Geometry, Shape};
use arena_game::Score;
use arena_referee::replay::{Change, Moment, MomentLine, Stage};
use arena_text::{excerpt, grouped, json_cause};
use serde_json::value::{RawValue, to_raw_value};

use super::answer::Answer;
use super::description::Declaration;

/// A game with no picture is shown by its views, until they have taken this much.
const MAX_VIEW_BYTES: usize = 32 << 20;
/// Of one shape, with its facts.
const MAX_SHAPE_BYTES: usize = 64 << 10;

/// What the moments so far have recorded.
#[derive(Default)]
pub(super) struct Moments {
    picture: Vec<Box<str>>,
    scores: Option<Vec<Score>>,
    images: BTreeSet<String>,
    has_begun: bool,
    has_drawn: bool,
    view_bytes: usize,
    bytes: usize,
}

impl Moments {
    /// The replay's line for `answer`. It fails on a wrong shape, and at a limit.
    pub(super) fn record(
        &mut self,
        answer: &Answer,
        seats: usize,
        declaration: &Declaration,
    ) -> Result<Box<RawValue>, String> {
        let mut moment = Moment::default();
        let mut check = |field, shape: &RawValue| {
            let image = check_shape(shape, seats, &declaration.images).map_err(|cause| {
                format!("a shape in its `{field}` {cause}: {}", excerpt(shape.get(), 200))
            })?;
            let new = image.filter(|name| self.images.insert(name.clone()));
            moment.images.extend(new.map(|name| (name.clone(), declaration.images[&name].clone())));
            self.has_drawn = true;
            Ok::<_, String>(shape.to_owned())
        };
        if !std::mem::replace(&mut self.has_begun, true) {
            let backdrop =
                within_limit("backdrop", answer.backdrop.as_deref().unwrap_or_default())?;
            moment.stage = Some(Stage {
                tick: declaration.tick.clone(),
                ticks_per_second: declaration.ticks_per_second,
                size: answer.size,
                backdrop: backdrop
                    .iter()
                    .map(|it| check("backdrop", it))
                    .collect::<Result<_, _>>()?,
            });
        }
        if let Some(picture) = &answer.picture
            && !picture.iter().map(|it| it.get()).eq(self.picture.iter().map(|it| &**it))
        {
            let picture = within_limit("picture", picture)?;
            moment.picture = Some(changes(&self.picture, picture, |it| check("picture", it))?);
            self.picture = picture.iter().map(|it| it.get().into()).collect();
        }
        if let Some(scores) = answer.scores().filter(|it| self.scores.as_ref() != Some(it)) {
            (moment.scores, self.scores) = (Some(scores.clone()), Some(scores));
        }
        if let Some(views) = answer.views.as_ref().filter(|_| !self.has_drawn) {
            self.view_bytes +=
                views.iter().map(|it| it.map_or(4, |it| it.get().len())).sum::<usize>();
            if self.view_bytes <= MAX_VIEW_BYTES {
                moment.views = views.iter().map(|it| it.map(ToOwned::to_owned)).collect();
            }
        }

        let line = to_raw_value(&MomentLine { moment }).expect("moments serialise");
        self.bytes += line.get().len();
        match self.bytes {
            ..=Moment::MAX_BYTES => Ok(line),
            _ => Err(format!(
                "the shapes that changed have taken over {} MiB, which is the limit for one game; draw fewer, or round their numbers",
                Moment::MAX_BYTES >> 20
            )),
        }
    }
}

fn within_limit<'a, T>(field: &str, shapes: &'a [T]) -> Result<&'a [T], String> {
    match shapes.len() {
        ..=Moment::MAX_SHAPES => Ok(shapes),
        count => {
            let [count, limit] = [count, Moment::MAX_SHAPES].map(|it| grouped(it as u64));
            Err(format!("its `{field}` has {count} shapes, and the limit is {limit}"))
        }
    }
}

/// How `picture` follows from the `last` one. Each shape that is new goes through `admit`.
fn changes(
    last: &[Box<str>],
    picture: &[&RawValue],
    mut admit: impl FnMut(&RawValue) -> Result<Box<RawValue>, String>,
) -> Result<Vec<Change>, String> {
    let places: HashMap<&str, usize> =
        last.iter().enumerate().rev().map(|(place, it)| (&**it, place)).collect();
    let mut changes = Vec::new();
    for shape in picture {
        match (changes.last_mut(), shape.get()) {
            (Some(Change::Kept(first, count)), text)
                if last.get(*first + *count).is_some_and(|it| **it == *text) =>
            {
                *count += 1;
            }
            (_, text) if let Some(&place) = places.get(text) => {
                changes.push(Change::Kept(place, 1))
            }
            _ => changes.push(Change::New(admit(shape)?)),
        }
    }
    Ok(changes)
}

/// Gives the name of its image, if it has one. An error completes "A shape …".
fn check_shape(
    text: &RawValue,
    seats: usize,
    images: &BTreeMap<String, String>,
) -> Result<Option<String>, String> {
    if text.get().len() > MAX_SHAPE_BYTES {
        return Err(format!("is over the limit of {} KiB", MAX_SHAPE_BYTES >> 10));
    }
    let shape: Shape = serde_json::from_str(text.get())
        .map_err(|error| format!("is ill-formed ({})", json_cause(&error)))?;
    if shape.seat.iter().chain(shape.seen_by.iter().flatten()).any(|&it| it >= seats) {
        return Err("names a seat that is not there".to_owned());
    } else if !shape.geometry.extremes().as_flattened().iter().all(|it| it.is_finite()) {
        return Err("has a number that is too large".to_owned());
    }
    match shape.geometry {
        Geometry::Image { image, .. } if images.contains_key(&image) => Ok(Some(image)),
        Geometry::Image { .. } => Err("names an image that is not among its `images`".to_owned()),
        _ => Ok(None),
    }
}
