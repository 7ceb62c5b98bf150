//! The game of `connect4.py`, with the same views. Compiled, it gives a learner many more steps a second.

use arena_game_kit::{
    Checksum, Checksummer, Description, Game, IllegalAction, Outcome, Pen, Placing, Program, Rules,
    Score, Seed, SettingError, check_range, json,
};
use serde::{Deserialize, Serialize};

const RULES: &str = "Two players take turns to drop a disc into a column. Four discs in a row, a column or a \
diagonal win, and a full board is a tie. A player who makes no legal move loses.\n\n\
A view's `board` lists each column's discs from the bottom, as the seats that own them. An action is one of `legal`.";

fn main() {
    Program::<Connect4>::default()
        .describe("rules", RULES)
        .describe("ticks_per_second", 2)
        .describe("limits", json!({"fuel_per_tick": 200_000_000}))
        .pictures(stage, draw)
        .run();
}

/// The settings under `[rules]`.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Connect4 {
    columns: usize,
    rows: usize,
}

struct Board {
    size: Connect4,
    /// Each column's discs from the bottom, as the seats that own them.
    columns: Vec<Vec<usize>>,
    tick: u32,
    /// The winner, and why.
    win: Option<(usize, String)>,
}

#[derive(Serialize)]
struct View {
    legal: Vec<usize>,
    board: Vec<Vec<usize>>,
    you: usize,
}

impl Default for Connect4 {
    fn default() -> Self {
        Self { columns: 7, rows: 6 }
    }
}

impl Rules for Connect4 {
    type Game = Board;

    fn describe(&self) -> Description {
        Description {
            tick: "move".to_owned(),
            ..Description::new("connect4", "Four in a line wins", 2..=2)
        }
    }

    fn validate(&self) -> Result<(), SettingError> {
        check_range("columns", self.columns, 1..=50)?;
        check_range("rows", self.rows, 1..=50)
    }

    fn start(&self, _position: Seed, _seats: usize) -> Board {
        Board { size: *self, columns: vec![Vec::new(); self.columns], tick: 0, win: None }
    }

    fn for_trial(&self) -> Self {
        *self
    }
}

impl Board {
    fn turn(&self) -> usize {
        self.tick as usize % 2
    }

    fn legal(&self) -> impl Iterator<Item = usize> {
        (0..self.size.columns).filter(|&x| self.columns[x].len() < self.size.rows)
    }

    /// Whether the top disc of column `x` is one of four in a line.
    fn makes_a_line(&self, x: usize) -> bool {
        let y = self.columns[x].len() - 1;
        let owner =
            |dx, dy| self.columns.get(x.checked_add_signed(dx)?)?.get(y.checked_add_signed(dy)?);
        let run = |dx: isize, dy: isize| {
            (1..4).take_while(|n| owner(n * dx, n * dy) == owner(0, 0)).count()
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 3)
    }
}

impl Game for Board {
    type Setup = Connect4;
    type View = View;
    type Event = ();
    type Action = usize;
    type Sent = ();

    fn setup(&self, _seat: usize) -> Connect4 {
        self.size
    }

    fn tick(&self) -> u32 {
        self.tick
    }

    fn is_due(&self, seat: usize) -> bool {
        seat == self.turn()
    }

    fn view(&self, you: usize, (): &mut (), _delta: bool) -> View {
        View { legal: self.legal().collect(), board: self.columns.clone(), you }
    }

    fn take_events(&mut self, _seat: usize) -> impl Iterator<Item = ()> {
        std::iter::empty()
    }

    fn advance(&mut self, actions: &[Vec<usize>]) -> Vec<IllegalAction> {
        let (seat, given) = (self.turn(), &actions[self.turn()]);
        let chosen = given.iter().position(|&x| self.legal().any(|it| it == x));
        if let Some(x) = chosen.map(|index| given[index]) {
            self.columns[x].push(seat);
            self.win =
                self.makes_a_line(x).then(|| (seat, format!("{{{seat}}} has four in a line")));
        } else {
            self.win = Some((1 - seat, format!("{{{seat}}} made no legal move")));
        }
        self.tick += 1;
        let reject =
            |index| IllegalAction { seat, index, reason: "a move is one of `legal`".to_owned() };
        (0..given.len()).filter(|&index| Some(index) != chosen).map(reject).collect()
    }

    /// The host ranks a bot last if it fails.
    fn forfeit(&mut self, _seats: &[usize]) {}

    fn outcome(&self) -> Option<Outcome> {
        let placing = |seat| {
            let has_lost = self.win.as_ref().is_some_and(|it| it.0 != seat);
            Placing { rank: 1 + u32::from(has_lost), score: Score::default(), outright: false }
        };
        let is_over = self.win.is_some() || self.legal().next().is_none();
        is_over.then(|| Outcome { ticks: self.tick, seats: vec![placing(0), placing(1)] })
    }

    fn reason(&self) -> Option<String> {
        Some(self.win.as_ref().map_or("no move is left", |it| &it.1).to_owned())
    }

    fn checksum(&self) -> Checksum {
        let mut checksum = Checksummer::default();
        for column in &self.columns {
            checksum.add([column.len()].iter().chain(column).map(|&it| it as u32));
        }
        checksum.finish()
    }
}

fn stage(board: &Board, pen: &mut Pen) -> [f32; 2] {
    let Connect4 { columns, rows } = board.size;
    for cell in 0..columns * rows {
        pen.circle((cell % columns) as f32 + 0.5, (cell / columns) as f32 + 0.5, 0.42)
            .color("#10151c");
    }
    [columns as f32, rows as f32]
}

fn draw(board: &Board, pen: &mut Pen) {
    for (x, column) in board.columns.iter().enumerate() {
        for (y, &seat) in column.iter().enumerate() {
            pen.circle(x as f32 + 0.5, (board.size.rows - y) as f32 - 0.5, 0.4).seat(seat);
        }
    }
}
