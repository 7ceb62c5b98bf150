//! A level as text: its rows, and then a line `emitter X Y VALUE` for each of the designer's.

use arena_game::LineError;
use arena_protocol::restocker::{Emitter, Point};

use crate::level::{FLOOR, Level, cell};

const MAX_SIDE: usize = 100;
/// Of chests, of traps and of emitters.
const MAX_OF_A_KIND: usize = 50;

pub(crate) fn read(text: &str) -> Result<Level, LineError> {
    let lines = text
        .lines()
        .map(str::trim)
        .zip(1..)
        .filter(|(it, _)| !it.is_empty() && !it.starts_with(';'));
    let is_emitter = |(text, _): &(&str, usize)| {
        text.get(..7).is_some_and(|it| it.eq_ignore_ascii_case("emitter"))
    };
    let (emitters, rows): (Vec<_>, Vec<_>) = lines.partition(is_emitter);
    let mut level = read_rows(&rows)?;
    for &(text, line) in &emitters {
        let emitter =
            read_emitter(text, &level).map_err(|problem| LineError::new(line, problem))?;
        level.emitters.push(emitter);
    }
    if level.emitters.len() < 2 {
        let line = emitters.last().or(rows.last()).map_or(1, |it| it.1);
        return Err(LineError::new(
            line,
            "a level needs at least two lines such as `emitter 3 1 12` after its rows",
        ));
    }
    Ok(level)
}

fn read_rows(rows: &[(&str, usize)]) -> Result<Level, LineError> {
    let (width, first_line) =
        rows.first().map_or((0, 1), |(row, line)| (row.chars().count(), *line));
    if width > MAX_SIDE || rows.len() > MAX_SIDE {
        let line = rows.get(MAX_SIDE).filter(|_| width <= MAX_SIDE).map_or(first_line, |it| it.1);
        return Err(LineError::new(line, format!("a level is at most {MAX_SIDE} by {MAX_SIDE}")));
    }
    let (mut level, mut entrance) = (Level::walled(width as i32, rows.len() as i32), None);
    for (&(row, line), y) in rows.iter().zip(0..) {
        let fail = |problem: String| Err(LineError::new(line, problem));
        for (symbol, x) in row.chars().zip(0..) {
            let at = Point::new(x, y);
            match symbol.to_ascii_uppercase() {
                '#' => continue,
                '.' => {}
                'C' => level.chests.push(at),
                'T' => level.traps.push(at),
                'E' if entrance.is_some() => return fail("it has a second entrance".to_owned()),
                'E' => entrance = Some(at),
                _ => {
                    return fail(format!(
                        "column {} has {symbol:?}, and a cell is one of # . E C T",
                        x + 1
                    ));
                }
            }
            level.costs.set(cell(at), FLOOR);
        }
        if row.len() != width {
            return fail(format!("it has {} cells, and the first row has {width}", row.len()));
        } else if level.chests.len().max(level.traps.len()) > MAX_OF_A_KIND {
            return fail(format!(
                "a level has at most {MAX_OF_A_KIND} chests and {MAX_OF_A_KIND} traps"
            ));
        }
    }
    level.entrance = entrance.ok_or_else(|| {
        LineError::new(first_line, "the level that starts here has no entrance, E")
    })?;
    let distances = level.distances([level.entrance]);
    if let Some(at) = level.floor().find(|&it| distances.get(cell(it)).is_none()) {
        let problem =
            format!("the floor in column {} cannot be reached from the entrance", at.x + 1);
        return Err(LineError::new(rows[at.y as usize].1, problem));
    }
    Ok(level)
}

fn read_emitter(text: &str, level: &Level) -> Result<Emitter, String> {
    let numbers: Result<Vec<i32>, _> = text.split_whitespace().skip(1).map(str::parse).collect();
    let Ok(&[x, y, value @ 1..=255]) = numbers.as_deref() else {
        return Err("write `emitter X Y VALUE`, with a value from 1 to 255".to_owned());
    };
    let at = Point::new(x, y);
    if !level.is_floor(at) {
        Err(format!("({x}, {y}) is not floor; (0, 0) is the top left corner"))
    } else if level.emitters.iter().any(|it| it.at == at) {
        Err(format!("({x}, {y}) has an emitter already"))
    } else if level.emitters.len() == MAX_OF_A_KIND {
        Err(format!("a level has at most {MAX_OF_A_KIND} emitters"))
    } else {
        Ok(Emitter { at, value: value as u8 })
    }
}
