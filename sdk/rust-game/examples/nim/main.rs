//! Nim. `cargo doc --open -p arena-game-kit` explains each trait and method.

use arena_game_kit::{
    Checksum, Checksummer, Description, Game, IllegalAction, Outcome, Pen, Placing, Program, Rules,
    Score, Seed, SettingError, check_range,
};
use serde::{Deserialize, Serialize};

fn main() {
    Program::<Nim>::default()
        .describe("rules", include_str!("rules.md"))
        .pictures(stage, draw)
        .run();
}

/// The settings under `[rules]`.
#[derive(Serialize, Deserialize)]
struct Nim {
    /// The most stones that one move takes.
    most: u32,
}

/// One game.
struct Pile {
    most: u32,
    stones: u32,
    tick: u32,
}

#[derive(Serialize)]
struct View {
    stones: u32,
    legal: Vec<u32>,
}

impl Default for Nim {
    fn default() -> Self {
        Self { most: 3 }
    }
}

impl Rules for Nim {
    type Game = Pile;

    fn describe(&self) -> Description {
        Description::new("nim", "Whoever takes the last stone wins", 2..=2)
    }

    fn validate(&self) -> Result<(), SettingError> {
        check_range("most", self.most, 1..=10)
    }

    fn start(&self, position: Seed, _seats: usize) -> Pile {
        Pile { most: self.most, stones: position.rng().within(15..=30) as u32, tick: 0 }
    }

    fn for_trial(&self) -> Self {
        Self { most: self.most }
    }
}

impl Pile {
    fn turn(&self) -> usize {
        self.tick as usize % 2
    }

    fn legal(&self) -> Vec<u32> {
        (1..=self.most.min(self.stones)).collect()
    }
}

impl Game for Pile {
    type Setup = Nim;
    type View = View;
    type Event = ();
    type Action = u32;
    type Sent = ();

    fn setup(&self, _seat: usize) -> Nim {
        Nim { most: self.most }
    }

    fn tick(&self) -> u32 {
        self.tick
    }

    fn is_due(&self, seat: usize) -> bool {
        seat == self.turn()
    }

    fn view(&self, _seat: usize, (): &mut (), _delta: bool) -> View {
        View { stones: self.stones, legal: self.legal() }
    }

    fn take_events(&mut self, _seat: usize) -> impl Iterator<Item = ()> {
        std::iter::empty()
    }

    fn advance(&mut self, actions: &[Vec<u32>]) -> Vec<IllegalAction> {
        let (seat, mut taken, mut illegal) = (self.turn(), None, Vec::new());
        for (index, count) in actions[seat].iter().enumerate() {
            if taken.is_none() && self.legal().contains(count) {
                taken = Some(*count);
            } else {
                let reason = "a move is one of `legal`".to_owned();
                illegal.push(IllegalAction { seat, index, reason });
            }
        }
        self.stones -= taken.unwrap_or(1);
        self.tick += 1;
        illegal
    }

    /// The host ranks a bot last if it fails.
    fn forfeit(&mut self, _seats: &[usize]) {}

    fn outcome(&self) -> Option<Outcome> {
        let placing = |seat| {
            let rank = if seat == self.turn() { 2 } else { 1 };
            Placing { rank, score: Score::default(), outright: false }
        };
        (self.stones == 0)
            .then(|| Outcome { ticks: self.tick, seats: vec![placing(0), placing(1)] })
    }

    fn reason(&self) -> Option<String> {
        Some(format!("{{{}}} took the last stone", 1 - self.turn()))
    }

    fn checksum(&self) -> Checksum {
        let mut checksum = Checksummer::default();
        checksum.add([self.stones, self.tick]);
        checksum.finish()
    }
}

fn stage(_pile: &Pile, _pen: &mut Pen) -> [f32; 2] {
    [6.0, 5.0]
}

fn draw(pile: &Pile, pen: &mut Pen) {
    for stone in 0..pile.stones {
        pen.circle((stone % 6) as f32 + 0.5, (stone / 6) as f32 + 0.5, 0.4).seat(pile.turn());
    }
}
