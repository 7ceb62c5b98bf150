//! Maps that people draw: a picture in text, with one character for each tile.

use arena_game::LineError;
use arena_protocol::orts::{Kind, MAP_TILES, Settings, TileRect, TileSet};

use crate::entity::{fine_hull, to_fine};
use crate::world::World;

const MAX_BYTES: usize = 16 << 10;
const GROUND: char = '.';
const OBSTACLE: char = '#';
const COMMENT: char = ';';
const LEGEND: &str = ". for ground, # for an obstacle, * for minerals, o for a sheep, w m t c b f for seat 0, and W M T C B F for seat 1";

/// A line of the picture.
struct Row<'a> {
    /// In the file, from 1.
    line: usize,
    tiles: &'a str,
}

/// Sets out what `text` shows. A picture that is smaller than the map lies in its middle.
pub(crate) fn read(text: &str, settings: &Settings) -> Result<World, LineError> {
    let rows = rows(text)?;
    let width = rows[0].tiles.chars().count();
    let (left, top) = ((MAP_TILES - width as i32) / 2, (MAP_TILES - rows.len() as i32) / 2);
    let marks = rows.iter().zip(top..).flat_map(|(row, y)| {
        row.tiles.chars().zip(left..).map(move |(mark, x)| (row.line, mark, x, y))
    });

    let mut blocked = TileSet::default();
    marks.clone().filter(|it| it.1 == OBSTACLE).for_each(|(.., x, y)| blocked.insert(x, y));
    let (mut world, mut units) = (World::new(blocked), [0; 2]);
    for (line, mark, x, y) in marks.filter(|it| ![GROUND, OBSTACLE].contains(&it.1)) {
        let refuse = |problem: &str| {
            LineError::new(line, format!("{mark:?} in column {} {problem}", x - left + 1))
        };
        let (kind, owner) = piece(mark).expect("the rows were checked");
        let at = to_fine(TileRect::square(x, y).centre);
        if !world.has_room(fine_hull(settings.stats.hull(kind)).at(at), None) {
            return Err(refuse(
                "has no room, since a building covers several tiles round its letter",
            ));
        }
        if let Some(seat) = owner.filter(|_| kind.is_unit()) {
            units[seat] += 1;
            if units[seat] > settings.max_units {
                return Err(refuse(&format!(
                    "is over the limit max_units, which is {}",
                    settings.max_units
                )));
            }
        }
        world.spawn(&settings.stats, kind, owner, at);
    }
    match (0..2).find(|&seat| world.owned_by(seat).next().is_none()) {
        Some(seat) => Err(LineError::new(
            rows[0].line,
            format!("the picture gives seat {seat} nothing; use {LEGEND}"),
        )),
        None => Ok(world),
    }
}

/// The lines of the picture: at least one, all equally long.
fn rows(text: &str) -> Result<Vec<Row<'_>>, LineError> {
    let (mut rows, mut bytes) = (Vec::<Row>::new(), 0);
    for (text, line) in text.lines().zip(1..) {
        let refuse = |problem: String| Err(LineError::new(line, problem));
        let tiles = text.split(COMMENT).next().unwrap_or_default().trim();
        let width = tiles.chars().count();
        bytes += text.len() + 1;
        if bytes > MAX_BYTES {
            return refuse(format!("the file is over the limit of {} KiB", MAX_BYTES >> 10));
        } else if width == 0 {
            continue;
        } else if let Some((mark, column)) = tiles
            .chars()
            .zip(1..)
            .find(|it| ![GROUND, OBSTACLE].contains(&it.0) && piece(it.0).is_none())
        {
            return refuse(format!(
                "{mark:?} in column {column} means nothing; use {LEGEND}, and begin a comment with {COMMENT}"
            ));
        } else if width > MAP_TILES as usize || rows.len() == MAP_TILES as usize {
            return refuse(format!(
                "the picture is larger than the map, which has {MAP_TILES} tiles each way"
            ));
        } else if let Some(first) = rows.first().filter(|it| it.tiles.len() != width) {
            return refuse(format!(
                "it has {width} tiles, and line {} has {}",
                first.line,
                first.tiles.len()
            ));
        }
        rows.push(Row { line, tiles });
    }
    if rows.is_empty() { Err(LineError::new(1, "the file has no picture")) } else { Ok(rows) }
}

/// What a character stands for, and whose that is.
fn piece(mark: char) -> Option<(Kind, Option<usize>)> {
    let kind = match mark.to_ascii_lowercase() {
        '*' => return Some((Kind::Minerals, None)),
        'o' if mark == 'o' => return Some((Kind::Sheep, None)),
        'w' => Kind::Worker,
        'm' => Kind::Marine,
        't' => Kind::Tank,
        'c' => Kind::ControlCenter,
        'b' => Kind::Barracks,
        'f' => Kind::Factory,
        _ => return None,
    };
    Some((kind, Some(mark.is_ascii_uppercase().into())))
}
