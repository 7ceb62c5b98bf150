//! `pennies`: on each tick a prize is shown, and the one highest bid from a secret purse takes it.

use arena_game::{
    Checksum, Checksummer, Description, Game, IllegalAction, Outcome, Placing, Rules, Score, Seed,
    SettingError, Viewable, check_range, rank_by,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The settings under `[rules]`.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Pennies {
    pub prizes: u32,
    pub purse: u32,
}

#[derive(Clone)]
pub struct Auction {
    rules: Pennies,
    /// Those that are left. The next is last.
    prizes: Vec<u32>,
    bidders: Vec<Bidder>,
}

#[derive(Clone, Default, Serialize)]
pub struct Bidder {
    purse: u32,
    winnings: u32,
    has_fault: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct View {
    pub prize: u32,
    pub purse: u32,
}

/// It is paid whether it wins or not.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Bid {
    pub pennies: u32,
}

/// This game has none.
#[derive(Serialize, JsonSchema)]
pub enum Event {}

impl Default for Pennies {
    fn default() -> Self {
        Self { prizes: 10, purse: 100 }
    }
}

impl Rules for Pennies {
    type Game = Auction;

    fn describe(&self) -> Description {
        Description::new("pennies", "Bid for prizes from a secret purse", 2..=4)
    }

    fn validate(&self) -> Result<(), SettingError> {
        check_range("prizes", self.prizes, 1..=1000)
    }

    fn start(&self, position: Seed, seats: usize) -> Auction {
        let mut rng = position.derive("prizes", 0).rng();
        Auction {
            rules: self.clone(),
            prizes: (0..self.prizes).map(|_| rng.within(1..=20) as u32).collect(),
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
    type Event = Event;
    type Action = Bid;
    type Sent = ();

    fn setup(&self, _seat: usize) -> Pennies {
        self.rules.clone()
    }

    fn tick(&self) -> u32 {
        self.rules.prizes - self.prizes.len() as u32
    }

    fn is_due(&self, _seat: usize) -> bool {
        true
    }

    fn view(&self, seat: usize, (): &mut (), _delta: bool) -> View {
        View { prize: self.prizes.last().copied().unwrap_or(0), purse: self.bidders[seat].purse }
    }

    fn take_events(&mut self, _seat: usize) -> impl Iterator<Item = Event> {
        std::iter::empty()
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
        let (prize, ranks) = (self.prizes.pop().unwrap_or(0), rank_by(&bids));
        if let [winner] = (0..ranks.len()).filter(|&seat| ranks[seat] == 1).collect::<Vec<_>>()[..]
        {
            self.bidders[winner].winnings += prize;
        }
        refusals
    }

    fn forfeit(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.bidders[seat].has_fault = true);
    }

    fn outcome(&self) -> Option<Outcome> {
        let merits: Vec<_> = self.bidders.iter().map(|it| (!it.has_fault, it.winnings)).collect();
        let placing = |(rank, it): (u32, &Bidder)| Placing {
            rank,
            score: Score::ratio(it.winnings.into(), 1),
            outright: false,
        };
        let seats = rank_by(&merits).into_iter().zip(&self.bidders).map(placing).collect();
        self.prizes.is_empty().then(|| Outcome { ticks: self.tick(), seats })
    }

    fn checksum(&self) -> Checksum {
        let mut checksum = Checksummer::default();
        checksum.add(self.prizes.iter().copied());
        checksum
            .add(self.bidders.iter().flat_map(|it| [it.purse, it.winnings, it.has_fault.into()]));
        checksum.finish()
    }
}

impl Viewable for Auction {
    type Stage = Pennies;
    /// By seat, those that may be seen.
    type Scene = Vec<Option<Bidder>>;

    const GAUGES: &'static [&'static str] = &["Winnings"];

    fn stage(&self) -> Pennies {
        self.rules.clone()
    }

    fn scene(&self, seat: Option<usize>) -> Self::Scene {
        self.bidders
            .iter()
            .enumerate()
            .map(|(index, it)| seat.is_none_or(|seat| seat == index).then(|| it.clone()))
            .collect()
    }

    fn gauges(&self, seat: usize) -> Vec<Score> {
        vec![Score::ratio(self.bidders[seat].winnings.into(), 1)]
    }
}

#[test]
fn it_conforms() {
    arena_game::conformance::check(&Pennies::default(), |_, rng| {
        vec![Bid { pennies: rng.below(40) as u32 }]
    });
}
