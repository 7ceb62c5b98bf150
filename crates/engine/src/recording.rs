//! Seeking in the replay of a game program: from the nearest whole picture, through the changes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use arena_envelope::Shape;
use arena_game::Score;
use arena_referee::Turn;
use arena_referee::replay::{Change, Header, Line, Moment, Reader, ReplayError, Stage};
use arena_text::excerpt;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::report::{Frame, Opening, Progress};
use crate::{Opened, Show, to_json};

/// Every so many moments, the whole picture is kept.
const SPACING: usize = 128;
const MAX_SEATS: usize = 64;
/// Of a view, or of a seat's actions on one tick, as it is shown.
const MAX_TEXT_BYTES: usize = 16 << 10;
/// Of all the actions that are shown.
const MAX_ACTION_BYTES: usize = 32 << 20;

/// All that a replay says of a game that this engine cannot play.
pub(crate) struct Recording {
    /// Each that any picture has. A picture is a list of places in this one.
    shapes: Vec<Box<RawValue>>,
    /// By tick.
    stills: Vec<Still>,
    /// The picture of every `SPACING`-th tick.
    pictures: Vec<Vec<u32>>,
    unreported: Progress,
}

struct Still {
    changes: Option<Vec<Stretch>>,
    scores: Rc<[Score]>,
    /// What each seat that was due saw and did, in a game with no picture.
    exchanges: Vec<Exchange>,
}

enum Stretch {
    Kept(Range<usize>),
    New(u32),
}

#[derive(Serialize)]
struct Exchange {
    seat: usize,
    view: String,
    actions: Option<String>,
}

/// What the reading has gathered so far, for the renderer.
#[derive(Default, Serialize)]
struct Setting {
    #[serde(flatten)]
    stage: Option<Stage>,
    images: BTreeMap<String, String>,
    /// The greatest `x` and `y` of any shape, if there is one.
    extent: Option<[f32; 2]>,
    has_fog: bool,
    /// Whether any shape can be selected.
    has_pieces: bool,
    has_scores: bool,
}

#[derive(Serialize)]
struct Scene<'a> {
    seat: Option<usize>,
    shapes: Vec<&'a RawValue>,
    scores: &'a [Score],
    exchanges: &'a [Exchange],
}

/// Reads the lines of a replay into a recording.
struct Loader {
    recording: Recording,
    setting: Setting,
    picture: Vec<u32>,
    /// By seat, on its latest turn. Where seats take turns, zeros in between would hide the trend.
    fuel: Vec<u64>,
    /// How many answers to `start` are still to come. Their fuel belongs to no tick.
    starts_left: usize,
    moment_bytes: usize,
    action_bytes: usize,
}

impl Recording {
    /// Reads the whole replay, since any moment may bring an image or a hidden shape.
    pub(crate) fn open(header: Header, mut reader: Reader<'static>) -> Opened {
        let seats = header.seats.len();
        if !(1..=MAX_SEATS).contains(&seats) {
            return Err(reader.damage(format!("it has {seats} seats")));
        }
        let mut loader = Loader::new(seats);
        let ending = loader.read(&mut reader);
        let Loader { mut recording, setting, .. } = loader;
        match ending {
            Err(error) if recording.stills.is_empty() => return Err(error),
            ending => recording.unreported.error = ending.err().map(|it| it.to_string()),
        }
        let opening = Opening {
            game: header.terms.game,
            is_program: true,
            seats: header.seats,
            fuel_per_tick: Some(header.terms.limits.fuel_per_tick),
            gauges: if setting.has_scores { &["Score"] } else { &[] },
            stage: to_json(&setting),
        };
        Ok((opening, Box::new(recording)))
    }
}

impl Show for Recording {
    fn load(&mut self, _ticks: u32) -> Progress {
        self.unreported.take(self.stills.len() as u32 - 1)
    }

    fn frame(&mut self, tick: u32, seat: Option<usize>) -> Result<Frame, &'static str> {
        let index = tick as usize;
        let Still { scores, exchanges, .. } =
            self.stills.get(index).ok_or("that tick is not loaded")?;
        let mut picture = self.pictures[index / SPACING].clone();
        for still in self.stills[index - index % SPACING..=index].iter().skip(1) {
            still.change(&mut picture);
        }
        let shapes = picture.iter().map(|&it| &*self.shapes[it as usize]).collect();
        let scene = to_json(&Scene { seat, shapes, scores, exchanges });
        Ok(Frame { tick, checksum: None, scene })
    }
}

impl Still {
    fn change(&self, picture: &mut Vec<u32>) {
        let Some(changes) = &self.changes else { return };
        let last = std::mem::take(picture);
        for stretch in changes {
            match stretch {
                Stretch::Kept(range) => picture.extend(&last[range.clone()]),
                Stretch::New(shape) => picture.push(*shape),
            }
        }
    }
}

impl Loader {
    fn new(seats: usize) -> Self {
        let (shapes, stills, pictures, setting, picture) = Default::default();
        let recording = Recording { shapes, stills, pictures, unreported: Progress::new(1, seats) };
        Self {
            recording,
            setting,
            picture,
            fuel: vec![0; seats],
            starts_left: seats,
            moment_bytes: 0,
            action_bytes: 0,
        }
    }

    fn read(&mut self, reader: &mut Reader) -> Result<(), ReplayError> {
        loop {
            let taken = match reader.next_line()? {
                (Line::Moment(moment), bytes) => self.add_moment(moment, bytes),
                _ if self.recording.stills.is_empty() => Err("its first moment is missing"),
                (Line::Turn(turn), _) => self.add_turn(turn),
                (Line::Result(record), _) if record.seats.len() == self.fuel.len() => {
                    self.sample();
                    self.recording.unreported.result = Some(record);
                    return Ok(());
                }
                (Line::Result(_), _) => Err("its result is for other seats"),
            };
            taken.map_err(|cause| reader.damage(cause.to_owned()))?;
        }
    }

    fn add_moment(&mut self, moment: Moment, bytes: usize) -> Result<(), &'static str> {
        let (tick, seats) = (self.recording.stills.len(), self.fuel.len());
        // The limit does not count the line endings.
        self.moment_bytes += bytes.saturating_sub(2);
        if tick > Moment::MAX_TICKS as usize || self.moment_bytes > Moment::MAX_BYTES {
            return Err("it has more pictures than a game may draw");
        } else if moment.scores.as_ref().is_some_and(|it| it.len() != seats) {
            return Err("its scores are for other seats");
        } else if tick == 0 {
            let stage = moment.stage.ok_or("its first moment has no stage")?;
            stage.backdrop.iter().try_for_each(|shape| self.setting.note(shape))?;
            self.setting.stage = Some(stage);
        }
        self.setting.images.extend(moment.images);
        self.setting.has_scores |= moment.scores.is_some();
        let scores = match (moment.scores, self.recording.stills.last()) {
            (Some(scores), _) => scores.into(),
            (None, Some(last)) => last.scores.clone(),
            (None, None) => vec![Score::default(); seats].into(),
        };
        let views = moment.views.into_iter().take(seats).enumerate();
        let exchanges = views.filter_map(|(seat, view)| {
            Some(Exchange { seat, view: excerpt(view?.get(), MAX_TEXT_BYTES), actions: None })
        });
        let changes = moment.picture.map(|it| self.take_in(it)).transpose()?;
        let still = Still { changes, scores, exchanges: exchanges.collect() };

        still.change(&mut self.picture);
        if tick.is_multiple_of(SPACING) {
            self.recording.pictures.push(self.picture.clone());
        }
        self.sample();
        self.recording.stills.push(still);
        Ok(())
    }

    fn take_in(&mut self, changes: Vec<Change>) -> Result<Vec<Stretch>, &'static str> {
        let mut shapes = 0;
        let stretch = |change| {
            let (stretch, count) = match change {
                Change::Kept(first, count) => {
                    let end = first.checked_add(count).filter(|&it| it <= self.picture.len());
                    (
                        Stretch::Kept(
                            first..end.ok_or("a picture keeps shapes that it never had")?,
                        ),
                        count,
                    )
                }
                Change::New(shape) => {
                    self.setting.note(&shape)?;
                    self.recording.shapes.push(shape);
                    (Stretch::New(self.recording.shapes.len() as u32 - 1), 1)
                }
            };
            shapes += count;
            if shapes > Moment::MAX_SHAPES {
                Err("a picture has too many shapes")
            } else {
                Ok(stretch)
            }
        };
        changes.into_iter().map(stretch).collect()
    }

    fn add_turn(&mut self, turn: Turn) -> Result<(), &'static str> {
        let fuel = self.fuel.get_mut(turn.seat).ok_or("a turn is for a seat that is not there")?;
        match self.starts_left.checked_sub(1) {
            Some(left) => self.starts_left = left,
            None => *fuel = turn.fuel,
        }
        let mut exchanges =
            self.recording.stills.iter_mut().rev().take(1).flat_map(|it| &mut it.exchanges);
        if let Some(exchange) = exchanges.find(|it| it.seat == turn.seat)
            && self.action_bytes < MAX_ACTION_BYTES
        {
            let actions = excerpt(to_json(&turn.actions).get(), MAX_TEXT_BYTES);
            self.action_bytes += actions.len();
            exchange.actions = Some(actions);
        }
        self.recording.unreported.remark_on(&[turn]);
        Ok(())
    }

    /// Charts the last moment, after the turns that followed it.
    fn sample(&mut self) {
        let Recording { stills, unreported, .. } = &mut self.recording;
        if let Some(Still { scores, .. }) = stills.last() {
            unreported
                .sample(stills.len() as u32 - 1, |seat| (vec![scores[seat]], self.fuel[seat]));
        }
    }
}

impl Setting {
    fn note(&mut self, shape: &RawValue) -> Result<(), &'static str> {
        let shape: Shape =
            serde_json::from_str(shape.get()).map_err(|_| "a shape is ill-formed")?;
        self.has_fog |= shape.seen_by.is_some();
        self.has_pieces |= shape.id.is_some();
        let extent = self.extent.get_or_insert_default();
        for [x, y] in shape.geometry.extremes() {
            *extent = [extent[0].max(x), extent[1].max(y)];
        }
        Ok(())
    }
}
