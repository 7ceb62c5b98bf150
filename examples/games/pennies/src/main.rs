//! `pennies`: on each tick a prize is shown, and the one highest bid from a secret purse takes it.

use arena_game_kit::{
    Checksum, Checksummer, Description, Game, IllegalAction, Outcome, Pen, Placing, Program, Rules,
    Score, Seed, SettingError, check_range, rank_by,
};
use serde::{Deserialize, Serialize};

fn main() {
    Program::<Pennies>::default()
        .describe("rules", include_str!("rules.md"))
        .describe("ticks_per_second", 1)
        .pictures(stage, draw)
        .run();
}

/// The settings under `[rules]`.
#[derive(Clone, Serialize, Deserialize)]
struct Pennies {
    prizes: u32,
    purse: u32,
}

struct Auction {
    rules: Pennies,
    /// In the order in which they are shown.
    prizes: Vec<u32>,
    /// Who took each of those so far, if anyone did.
    takers: Vec<Option<usize>>,
    bidders: Vec<Bidder>,
}

#[derive(Clone, Default)]
struct Bidder {
    purse: u32,
    last_bid: u32,
    winnings: u32,
    has_fault: bool,
    news: Vec<Sold>,
}

#[derive(Serialize)]
struct View {
    prize: u32,
    prizes_left: usize,
    purse: u32,
    legal: Vec<Bid>,
}

/// It is paid whether it wins or not.
#[derive(Serialize, Deserialize)]
struct Bid {
    pennies: u32,
}

/// Every seat is told this after each tick.
#[derive(Clone, Serialize)]
#[serde(tag = "type", rename = "sold")]
struct Sold {
    prize: u32,
    seat: Option<usize>,
}

impl Default for Pennies {
    fn default() -> Self {
        Self { prizes: 10, purse: 100 }
    }
}

impl Rules for Pennies {
    type Game = Auction;

    fn describe(&self) -> Description {
        let summary = "Bid for prizes from a secret purse";
        Description { tick: "round".to_owned(), ..Description::new("pennies", summary, 2..=4) }
    }

    fn validate(&self) -> Result<(), SettingError> {
        check_range("prizes", self.prizes, 1..=30)?;
        check_range("purse", self.purse, 1..=1000)
    }

    fn start(&self, position: Seed, seats: usize) -> Auction {
        let mut rng = position.derive("prizes", 0).rng();
        Auction {
            rules: self.clone(),
            prizes: (0..self.prizes).map(|_| rng.within(1..=20) as u32).collect(),
            takers: Vec::new(),
            bidders: vec![Bidder { purse: self.purse, ..Bidder::default() }; seats],
        }
    }

    fn for_trial(&self) -> Self {
        self.clone()
    }
}

impl Game for Auction {
    type Setup = Pennies;
    type View = View;
    type Event = Sold;
    type Action = Bid;
    type Sent = ();

    fn setup(&self, _seat: usize) -> Pennies {
        self.rules.clone()
    }

    fn tick(&self) -> u32 {
        self.takers.len() as u32
    }

    fn is_due(&self, _seat: usize) -> bool {
        true
    }

    fn view(&self, seat: usize, (): &mut (), _delta: bool) -> View {
        let (left, purse) = (&self.prizes[self.takers.len()..], self.bidders[seat].purse);
        let legal = (0..=purse).map(|pennies| Bid { pennies }).collect();
        View { prize: left[0], prizes_left: left.len(), purse, legal }
    }

    fn take_events(&mut self, seat: usize) -> impl Iterator<Item = Sold> {
        self.bidders[seat].news.drain(..)
    }

    fn advance(&mut self, actions: &[Vec<Bid>]) -> Vec<IllegalAction> {
        let (mut bids, mut refusals) = (vec![0; actions.len()], Vec::new());
        for (seat, bidder) in self.bidders.iter_mut().enumerate() {
            for (index, bid) in actions[seat].iter().enumerate() {
                match bidder.purse.checked_sub(bid.pennies) {
                    Some(left) => (bidder.purse, bids[seat]) = (left, bids[seat] + bid.pennies),
                    None => refusals.push(IllegalAction {
                        seat,
                        index,
                        reason: format!("the purse has only {}", bidder.purse),
                    }),
                }
            }
        }
        let ranks = rank_by(&bids);
        let mut highest = (0..ranks.len()).filter(|&seat| ranks[seat] == 1);
        let taker = highest.next().filter(|_| highest.next().is_none());
        let sold = Sold { prize: self.prizes[self.takers.len()], seat: taker };
        for (seat, bidder) in self.bidders.iter_mut().enumerate() {
            bidder.last_bid = bids[seat];
            bidder.winnings += if taker == Some(seat) { sold.prize } else { 0 };
            bidder.news.push(sold.clone());
        }
        self.takers.push(taker);
        refusals
    }

    fn forfeit(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.bidders[seat].has_fault = true);
    }

    fn score(&self, seat: usize) -> Option<Score> {
        Some(self.winnings(seat))
    }

    fn outcome(&self) -> Option<Outcome> {
        let merits: Vec<_> = self.bidders.iter().map(|it| (!it.has_fault, it.winnings)).collect();
        let placing = |(seat, rank)| Placing { rank, score: self.winnings(seat), outright: false };
        let seats = rank_by(&merits).into_iter().enumerate().map(placing).collect();
        (self.takers.len() == self.prizes.len()).then(|| Outcome { ticks: self.tick(), seats })
    }

    fn reason(&self) -> Option<String> {
        Some("all the prizes are sold".to_owned())
    }

    fn checksum(&self) -> Checksum {
        let mut checksum = Checksummer::default();
        checksum.add(self.prizes.iter().copied());
        checksum
            .add(self.bidders.iter().flat_map(|it| [it.purse, it.winnings, it.has_fault.into()]));
        checksum.finish()
    }
}

impl Auction {
    fn winnings(&self, seat: usize) -> Score {
        Score::ratio(self.bidders[seat].winnings.into(), 1)
    }

    /// The prizes lie in the top row, and each seat has a row below that.
    fn middle_of_row(seat: Option<usize>) -> f32 {
        seat.map_or(0.8, |seat| 2.4 + 1.6 * seat as f32)
    }
}

fn stage(game: &Auction, pen: &mut Pen) -> [f32; 2] {
    let width = game.prizes.len() as f32 + 3.0;
    for seat in 0..game.bidders.len() {
        let y = Auction::middle_of_row(Some(seat));
        pen.rect(0.1, y - 0.7, width - 0.2, 1.4).color("#2a3648");
        pen.rect(0.1, y - 0.7, 0.12, 1.4).seat(seat);
    }
    [width, Auction::middle_of_row(Some(game.bidders.len())) - 0.8]
}

fn draw(game: &Auction, pen: &mut Pen) {
    for (seat, it) in game.bidders.iter().enumerate() {
        let y = Auction::middle_of_row(Some(seat));
        pen.text(1.45, y - 0.25, format!("purse {}", it.purse), 0.42).seen_by([seat]);
        pen.text(1.45, y + 0.3, format!("last bid {}", it.last_bid), 0.32).seen_by([seat]);
    }
    for (index, &prize) in game.prizes.iter().enumerate() {
        let taker = game.takers.get(index);
        let (x, y) = (index as f32 + 3.3, Auction::middle_of_row(taker.copied().flatten()));
        let coin = pen.circle(x, y, 0.3 + prize as f32 / 120.0).id(index).fact("Worth", prize);
        match taker {
            Some(&Some(seat)) => coin.seat(seat),
            Some(None) => coin.color("#6b7686"),
            None if index == game.takers.len() => coin.color("#f5d76e"),
            // No bot knows the prizes that are still to come.
            None => coin.color("#b9a968").seen_by([]),
        };
        let label = pen.text(x, y, prize, 0.38).id(index).color("#10151c");
        if index > game.takers.len() {
            label.seen_by([]);
        }
    }
}

#[test]
fn it_conforms() {
    arena_game_kit::conformance::check(&Pennies::default(), |_, rng| {
        vec![Bid { pennies: rng.below(40) as u32 }]
    });
}
