//! The contest's map and package files.

use std::collections::BTreeMap;

use arena_game::LineError;
use arena_protocol::delivery::{Package, Point, Tile};

use crate::board::{Board, Stock};
use crate::{MAX_AMOUNT, MAX_PACKAGES, MAX_SIDE};

pub(crate) fn read_map(text: &str) -> Result<Board, LineError> {
    let lines = text.trim_end().lines().map(str::trim).zip(1..);
    let rows: Vec<(&str, usize)> = lines.skip_while(|(row, _)| row.is_empty()).collect();
    let width = rows.first().map_or(0, |(row, _)| row.chars().count());
    if let Some(&(_, line)) = rows.get(MAX_SIDE as usize) {
        return Err(LineError::new(line, format!("a board has at most {MAX_SIDE} rows")));
    } else if width > MAX_SIDE as usize {
        return Err(LineError::new(
            rows[0].1,
            format!("it has {width} tiles, and a row has at most {MAX_SIDE}"),
        ));
    }
    let mut board = Board::open(width as i32, rows.len() as i32);
    for (&(row, line), y) in rows.iter().zip((1..=rows.len() as i32).rev()) {
        for (symbol, x) in row.chars().zip(1..) {
            let tile = Tile::from_symbol(symbol).ok_or_else(|| {
                LineError::new(
                    line,
                    format!("column {x} has {symbol:?}, and a tile is one of . @ # ~"),
                )
            })?;
            board.set(Point::new(x, y), tile);
        }
        if row.len() != width {
            return Err(LineError::new(
                line,
                format!("it has {} tiles, and the first row has {width}", row.len()),
            ));
        }
    }
    if board.land().next().is_none() {
        return Err(LineError::new(1, "the map has no tile that a robot can stand on"));
    }
    Ok(board)
}

/// `[((x,y),[Mk {uid=ID, dest=(x,y), weight=W}, …]), …]`
pub(crate) fn read_packages(text: &str, board: &Board) -> Result<Stock, LineError> {
    let (mut parser, mut stock, mut lines) =
        (Parser { rest: text, line: 1 }, Stock::new(), BTreeMap::new());
    parser.list(|parser| {
        parser.expect("(")?;
        let at = parser.point(board, "the packages lie", Tile::is_land)?;
        parser.expect(",")?;
        parser.list(|parser| {
            let (package, line) = parser.package(board)?;
            if let Some(first) = lines.insert(package.id, line) {
                return Err(LineError::new(
                    line,
                    format!("uid {} repeats that of line {first}", package.id),
                ));
            } else if lines.len() > MAX_PACKAGES as usize {
                return Err(LineError::new(
                    line,
                    format!("a game has at most {MAX_PACKAGES} packages"),
                ));
            }
            stock.push((at, package));
            Ok(())
        })?;
        parser.expect(")")
    })?;
    parser.skip_space();
    match (parser.rest, stock.len()) {
        ("", 0) => Err(LineError::new(1, "it lists no package")),
        ("", _) => Ok(stock),
        _ => Err(parser.unexpected("the end of the file")),
    }
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
}

impl Parser<'_> {
    fn list(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<(), LineError>,
    ) -> Result<(), LineError> {
        self.expect("[")?;
        while !self.take("]") {
            item(self)?;
            let end_of_item = self.line;
            if !(self.take(",") || self.rest.starts_with(']')) {
                let error = self.unexpected("`,` or `]`");
                let hint = format!("; a comma may be missing at the end of line {end_of_item}");
                return Err(LineError::new(
                    error.line,
                    error.problem + if end_of_item < self.line { &hint } else { "" },
                ));
            }
        }
        Ok(())
    }

    /// Also gives the line of its id.
    fn package(&mut self, board: &Board) -> Result<(Package, usize), LineError> {
        self.expect("Mk {")?;
        let (mut id, mut destination, mut weight) = (None, None, None);
        loop {
            if id.is_none() && self.take("uid") {
                self.expect("=")?;
                id = Some((self.number("uid", u32::MAX)?, self.line));
            } else if destination.is_none() && self.take("dest") {
                self.expect("=")?;
                destination =
                    Some(self.point(board, "the destination is", |tile| tile != Tile::Wall)?);
            } else if weight.is_none() && self.take("weight") {
                self.expect("=")?;
                weight = Some(self.number("weight", MAX_AMOUNT)?);
            } else {
                return Err(self.unexpected("each of uid, dest and weight, once"));
            }
            if let (Some((id, line)), Some(destination), Some(weight)) = (id, destination, weight) {
                return self.expect("}").map(|()| (Package { id, weight, destination }, line));
            }
            self.expect(",")?;
        }
    }

    fn point(
        &mut self,
        board: &Board,
        subject: &str,
        will_do: fn(Tile) -> bool,
    ) -> Result<Point, LineError> {
        self.expect("(")?;
        let x = self.number("x", MAX_AMOUNT)?;
        self.expect(",")?;
        let point = Point::new(x as i32, self.number("y", MAX_AMOUNT)? as i32);
        self.expect(")")?;
        let place = match board.tile(point) {
            tile if will_do(tile) => return Ok(point),
            _ if !board.contains(point) => "off the board",
            Tile::Water => "in water",
            _ => "in a wall",
        };
        Err(LineError::new(
            self.line,
            format!("{subject} {place}, at ({x},{}); (1,1) is the south-west corner", point.y),
        ))
    }

    fn number(&mut self, name: &str, max: u32) -> Result<u32, LineError> {
        self.skip_space();
        let rest = self.rest.trim_start_matches(|it: char| it.is_ascii_digit());
        let number = self.rest[..self.rest.len() - rest.len()].parse().ok().filter(|&it| it <= max);
        let number = number.ok_or_else(|| self.unexpected(&format!("{name} from 0 to {max}")))?;
        self.rest = rest;
        Ok(number)
    }

    /// Each of `tokens`, which have spaces between them.
    fn expect(&mut self, tokens: &str) -> Result<(), LineError> {
        match tokens.split(' ').find(|token| !self.take(token)) {
            Some(token) => Err(self.unexpected(&format!("`{token}`"))),
            None => Ok(()),
        }
    }

    fn take(&mut self, token: &str) -> bool {
        self.skip_space();
        let is_next = self.rest.get(..token.len()).is_some_and(|it| it.eq_ignore_ascii_case(token));
        self.rest = &self.rest[if is_next { token.len() } else { 0 }..];
        is_next
    }

    fn skip_space(&mut self) {
        let rest = self.rest.trim_start();
        self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count();
        self.rest = rest;
    }

    fn unexpected(&self, wanted: &str) -> LineError {
        let found = match self.rest.lines().next() {
            Some(line) => format!("{:?}", line.chars().take(20).collect::<String>()),
            None => "the end of the file".to_owned(),
        };
        LineError::new(self.line, format!("expected {wanted}, and found {found}"))
    }
}
