//! Reads and writes the busiest messages in the one layout that serde gives them.
//!
//! That takes a fraction of serde's time, and allocates nothing. A reader gives `None` for any
//! other layout, and the caller then asks serde, which also explains what is wrong.

use serde::de::DeserializeOwned;

use super::{Action, Activity, Event, View};
use crate::Answer;

/// Reads a `tick` message into `view` and `events`, and gives its tick.
pub fn read_tick(message: &[u8], view: &mut View, events: &mut Vec<Event>) -> Option<u32> {
    let mut text = Reader(message);
    let tick = text.after(br#"{"type":"tick","tick":"#)?;
    view.minerals = text.after(br#","view":{"minerals":"#)?;
    text.list(br#","tiles":["#, &mut view.tiles, |text| {
        text.row(|x, text| {
            Some((x as i32, text.after(b",")? as i32, text.after(b",")?.try_into().ok()?))
        })
    })?;
    text.list(br#","objects":["#, &mut view.objects, Reader::by_serde)?;
    text.list(br#","moved":["#, &mut view.moved, |text| {
        text.row(|id, text| Some((id, text.after(b",")? as i32, text.after(b",")? as i32)))
    })?;
    let pair = |text: &mut Reader| text.row(|id, text| Some((id, text.after(b",")?)));
    text.list(br#","hp":["#, &mut view.hp, pair)?;
    text.list(br#","amount":["#, &mut view.amount, pair)?;
    text.list(br#","activity":["#, &mut view.activity, |text| {
        text.row(|id, text| Some((id, text.activity()?)))
    })?;
    text.list(br#","carrying":["#, &mut view.carrying, pair)?;
    text.list(br#","gone":["#, &mut view.gone, Reader::number)?;
    text.expect(b"}")?;
    text.list(br#","events":["#, events, Reader::event)?;
    (text.0.trim_ascii_end() == b"}").then_some(tick)
}

/// Reads an action of the commonest kinds.
pub fn read_action(action: &[u8]) -> Option<Action> {
    let mut text = Reader(action);
    let target = br#","target":"#;
    let action = if let Some(id) = text.after(br#"{"do":"move","id":"#) {
        let (x, y) = (text.after(br#","x":"#)? as i32, text.after(br#","y":"#)? as i32);
        Action::Move { id, x, y, speed: None }
    } else if let Some(id) = text.after(br#"{"do":"attack","id":"#) {
        Action::Attack { id, target: text.after(target)? }
    } else if let Some(id) = text.after(br#"{"do":"mine","id":"#) {
        Action::Mine { id, target: text.after(target)? }
    } else {
        Action::Return { id: text.after(br#"{"do":"return","id":"#)?, target: text.after(target)? }
    };
    (text.0 == b"}").then_some(action)
}

/// Appends the bytes that serde would.
pub fn write_answer(answer: &Answer<Action>, line: &mut Vec<u8>) -> serde_json::Result<()> {
    let Answer { actions, sleep, delta: false, draw } = answer else {
        return serde_json::to_writer(line, answer);
    };
    line.push(b'{');
    let start = line.len();
    for action in actions {
        if line.len() == start {
            line.extend_from_slice(br#""actions":["#);
        } else {
            line.push(b',');
        }
        write_action(action, line)?;
    }
    line.extend((line.len() > start).then_some(b']'));
    if *sleep > 0 {
        line.extend((line.len() > start).then_some(b','));
        write_number(br#""sleep":"#, *sleep, line);
    }
    if !draw.is_empty() {
        line.extend((line.len() > start).then_some(b','));
        line.extend_from_slice(br#""draw":"#);
        serde_json::to_writer(&mut *line, draw)?;
    }
    line.push(b'}');
    Ok(())
}

fn write_action(action: &Action, line: &mut Vec<u8>) -> serde_json::Result<()> {
    match *action {
        Action::Move { id, x: x @ 0.., y: y @ 0.., speed: None } => {
            write_number(br#"{"do":"move","id":"#, id, line);
            write_number(br#","x":"#, x as u32, line);
            write_number(br#","y":"#, y as u32, line);
            line.push(b'}');
            Ok(())
        }
        _ => serde_json::to_writer(line, action),
    }
}

#[inline(always)]
fn write_number<const N: usize>(before: &[u8; N], number: u32, line: &mut Vec<u8>) {
    fn digits(number: u32, line: &mut Vec<u8>) {
        if number >= 10 {
            digits(number / 10, line);
        }
        line.push(b'0' + (number % 10) as u8);
    }
    line.extend_from_slice(before);
    digits(number, line);
}

/// What is left of a text.
#[derive(Clone, Copy)]
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    #[inline(always)]
    fn expect<const N: usize>(&mut self, expected: &[u8; N]) -> Option<()> {
        let (found, rest) = self.0.split_first_chunk()?;
        (found == expected).then(|| self.0 = rest)
    }

    /// One with no sign, below a billion.
    #[inline(always)]
    fn number(&mut self) -> Option<u32> {
        let (mut number, length) = (0_u32, self.0.len());
        while let [digit @ b'0'..=b'9', rest @ ..] = self.0 {
            (number, self.0) =
                (number.wrapping_mul(10).wrapping_add(u32::from(digit - b'0')), rest);
        }
        matches!(length - self.0.len(), 1..=9).then_some(number)
    }

    /// The number that follows `expected`. Without both, it stays where it is.
    #[inline(always)]
    fn after<const N: usize>(&mut self, expected: &[u8; N]) -> Option<u32> {
        let mut ahead = *self;
        ahead.expect(expected)?;
        ahead.number().inspect(|_| *self = ahead)
    }

    /// A list that begins with a number.
    #[inline(always)]
    fn row<T>(&mut self, rest: impl FnOnce(u32, &mut Self) -> Option<T>) -> Option<T> {
        let row = rest(self.after(b"[")?, self)?;
        self.expect(b"]").map(|()| row)
    }

    /// A list that is left out counts as empty.
    #[inline(always)]
    fn list<const N: usize, T>(
        &mut self,
        opening: &[u8; N],
        list: &mut Vec<T>,
        item: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<()> {
        list.clear();
        if self.expect(opening).is_none() || self.expect(b"]").is_some() {
            return Some(());
        }
        loop {
            list.push(item(self)?);
            if self.expect(b",").is_none() {
                return self.expect(b"]");
            }
        }
    }

    #[inline(always)]
    fn activity(&mut self) -> Option<Option<Activity>> {
        self.expect(b",")?;
        (self.expect(br#""idle""#).map(|()| Activity::Idle))
            .or_else(|| self.expect(br#""moving""#).map(|()| Activity::Moving))
            .or_else(|| self.expect(br#""mining""#).map(|()| Activity::Mining))
            .or_else(|| self.expect(br#""attacking""#).map(|()| Activity::Attacking))
            .map(Some)
            .or_else(|| self.by_serde())
    }

    #[inline(always)]
    fn event(&mut self) -> Option<Event> {
        match self.after(br#"{"type":"blocked","id":"#) {
            Some(id) => self.expect(b"}").map(|()| Event::Blocked { id }),
            None => self.by_serde(),
        }
    }

    /// For what is rare. Serde gets a copy of the slice, so that the reader can stay in registers.
    #[inline(always)]
    fn by_serde<T: DeserializeOwned>(&mut self) -> Option<T> {
        #[inline(never)]
        fn first_value<T: DeserializeOwned>(text: &[u8]) -> Option<(T, &[u8])> {
            let mut values = serde_json::Deserializer::from_slice(text).into_iter();
            Some((values.next()?.ok()?, &text[values.byte_offset()..]))
        }
        let value;
        (value, self.0) = first_value(self.0)?;
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_other_layout_is_left_to_serde() {
        let action = r#"{"do":"move","id":7,"x":20,"y":30}"#;
        assert_eq!(
            read_action(action.as_bytes()),
            Some(Action::Move { id: 7, x: 20, y: 30, speed: None })
        );
        for other in [
            "30.5",
            "3e1",
            "-30",
            "4294967326",
            " 30",
            r#"30,"speed":1"#,
            r#"30,"do":"stop""#,
            "null",
        ] {
            assert_eq!(read_action(action.replace("30", other).as_bytes()), None, "{other}");
        }

        let tick = r#"{"type":"tick","tick":3,"view":{"minerals":5,"tiles":[],"objects":[],"gone":[4]},"events":[]}"#;
        let read = |text: &str| read_tick(text.as_bytes(), &mut View::default(), &mut Vec::new());
        assert_eq!(read(tick), Some(3));
        assert!((0..tick.len()).all(|length| read(&tick[..length]).is_none()));
        for other in [r#"[4],"new":1"#, r#"[4],"hp":[[1,2]]"#, "[4,]", "[-4]"] {
            assert_eq!(read(&tick.replace("[4]", other)), None, "{other}");
        }
    }
}
