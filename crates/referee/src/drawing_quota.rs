//! A seat's drawings. They cost nothing beyond their bytes on stdout, and change no result.

use arena_envelope::Shape;
use serde_json::value::RawValue;

use crate::Incident;
use crate::log::Log;

/// Bytes of `draw` that are read from one seat in one game.
const MAX_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct DrawingQuota {
    bytes: usize,
    is_showing: bool,
}

impl DrawingQuota {
    /// Reports the drawings of an answer, which replace those of the last.
    pub(crate) fn replace(&mut self, draw: Option<&RawValue>, log: &mut Log) {
        let drawings = draw.map_or_else(Vec::new, |draw| self.read(draw.get(), log));
        if self.is_showing || !drawings.is_empty() {
            log.reporter.report(Incident::Drew(&drawings));
        }
        self.is_showing = !drawings.is_empty();
    }

    fn read(&mut self, text: &str, log: &mut Log) -> Vec<Shape> {
        if self.bytes > MAX_BYTES {
            return Vec::new();
        }
        self.bytes += text.len();
        if self.bytes > MAX_BYTES {
            let limit = format!("a game keeps {} MiB of them", MAX_BYTES >> 20);
            log.warn("the drawings are cut here", limit.as_bytes());
            return Vec::new();
        }
        let Ok(list) = serde_json::from_str::<Vec<&RawValue>>(text) else {
            log.warn("\"draw\" must be a list, and is ignored", text.as_bytes());
            return Vec::new();
        };
        let mut has_warned = false;
        let read = |shape: &RawValue| {
            let drawing = serde_json::from_str(shape.get());
            if let Err(error) = &drawing
                && !std::mem::replace(&mut has_warned, true)
            {
                let problem = format!("ignored a drawing ({})", arena_text::json_cause(error));
                log.warn(&problem, shape.get().as_bytes());
            }
            drawing.ok()
        };
        list.into_iter().filter_map(read).collect()
    }
}
