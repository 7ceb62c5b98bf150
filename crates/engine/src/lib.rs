//! The replay viewer's engine: the referee and the games, compiled to wasm.
//!
//! It turns a replay into charts and scenes. [`open_game`] gives the replay's [`Opening`], which is
//! what never changes, and a [`Show`]. The show loads the replay a few ticks at a time, reports its
//! [`Progress`], and gives the [`Frame`] of any tick that is loaded. The command line uses the
//! engine too, natively.
//!
//! ```
//! use arena_referee::replay::{Header, Reader, Recorder, Terms};
//! use arena_referee::{Match, Occupant, Step};
//!
//! let (rules, limits) = (arena_restocker::Restocker::default(), Default::default());
//! let position = arena_game::Seed::from_text("example");
//! let file = tempfile::NamedTempFile::new()?;
//! let terms = Terms::new(&rules, limits, "");
//! let header = Header::new(&terms, position, [Default::default()].into_iter());
//! let mut recorder = Recorder::new(Box::new(file.reopen()?), &header);
//! Match::new(&rules, position, &limits, vec![Occupant::Caller], &(), &mut recorder)?.play_out()?;
//! recorder.finish()?;
//!
//! let (header, reader) = Reader::open(file)?;
//! let (opening, mut show) = arena_engine::open_game(header, reader)?;
//! assert_eq!(opening.game, "restocker");
//! assert_eq!(show.load(10).loaded, 10);
//! assert_eq!(show.frame(5, None)?.tick, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod exports;
mod recording;
mod report;
mod timeline;

use arena_game::{Rules, Viewable};
use arena_referee::replay::{Header, Reader, ReplayError};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::recording::Recording;
pub use crate::report::{Frame, Opening, Progress};
use crate::timeline::Timeline;

/// A replay that can be shown at any tick that has been loaded.
pub trait Show {
    /// Plays and checks up to `ticks` more.
    fn load(&mut self, ticks: u32) -> Progress;

    fn frame(&mut self, tick: u32, seat: Option<usize>) -> Result<Frame, &'static str>;
}

pub type Opened = Result<(Opening, Box<dyn Show>), ReplayError>;
type Opener = fn(Header, Reader<'static>) -> Opened;
type Namer = fn() -> String;

/// Every game that this engine can play. A game program is shown from its [`Recording`].
const GAMES: &[(Namer, Opener)] = &[
    game::<arena_orts::Orts>(),
    game::<arena_corewar::Corewar>(),
    game::<arena_delivery::Delivery>(),
    game::<arena_transit::Transit>(),
    game::<arena_restocker::Restocker>(),
];

/// How to get its name, and how to open its replays.
const fn game<R: Rules<Game: Viewable>>() -> (Namer, Opener) {
    (|| R::default().describe().name, Timeline::open::<R>)
}

/// Reads on from `header`, which `reader` has given.
pub fn open_game(header: Header, reader: Reader<'static>) -> Opened {
    if header.terms.program.is_some() {
        return Recording::open(header, reader);
    }
    let game = GAMES.iter().find(|(name, _)| name() == header.terms.game);
    let (_, open) = game.ok_or_else(|| header.terms.too_new())?;
    open(header, reader)
}

fn to_json(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("scenes serialise")
}
