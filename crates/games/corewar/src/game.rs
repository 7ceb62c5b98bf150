//! A battle as the referee sees it: each seat hands in its warrior, and then a tick is a round.

use arena_game::{
    Checksum, Checksummer, Game, IllegalAction, Outcome, Placing, Score, Seed, rank_by,
};

use crate::{Battle, Class, Contender, Corewar, Placement, Round};

/// The process limits of a battle between the two classes.
const MIXED_PROCESSES: std::ops::RangeInclusive<i32> = 40..=120;
const MAX_POSITION: i32 = 1 << 30;

/// One game of `corewar`.
#[derive(Clone, Debug)]
pub struct CorewarGame {
    pub(crate) rules: Corewar,
    /// The seed of the second warrior's places, as pMARS's `-F`.
    position: u32,
    /// Once the warriors are in, the limit in force.
    pub(crate) processes: u32,
    battle: Option<Battle>,
    /// For the viewer: the last round, and the battle as it was before.
    pub(crate) last: Option<(Battle, Round)>,
    pub(crate) wins: [u32; 2],
    pub(crate) ties: u32,
    /// Of all rounds, so that the checksum depends on how each went.
    cycles: u64,
    faulted: [bool; 2],
}

impl CorewarGame {
    pub(crate) fn new(rules: Corewar, position: Seed) -> Self {
        let mut rng = position.rng();
        Self {
            // At `distance` itself the generator would be stuck on 0.
            position: rng.within(rules.distance as i32 + 1..=MAX_POSITION) as u32,
            processes: rng.within(MIXED_PROCESSES) as u32,
            rules,
            battle: None,
            last: None,
            wins: [0; 2],
            ties: 0,
            cycles: 0,
            faulted: [false; 2],
        }
    }

    fn check(
        &self,
        index: usize,
        Contender { warrior, .. }: &Contender,
    ) -> Result<(), &'static str> {
        let numbers = warrior.code.iter().flat_map(|it| [it.a, it.b]).chain([warrior.start]);
        if self.battle.is_some() || index > 0 {
            Err("a seat has one warrior, which it gives on the first tick")
        } else if warrior.code.len() > self.rules.length as usize {
            Err("the warrior is too long")
        } else if numbers.into_iter().any(|number| u32::from(number) >= self.rules.core_size) {
            Err("a number is not below the size of the core")
        } else {
            Ok(())
        }
    }

    fn load(&mut self, contenders: [&Contender; 2]) -> Battle {
        let classes: [Class; 2] = contenders.map(|it| it.class);
        if classes[0] == classes[1] {
            self.processes = classes[0].processes();
        }
        let parameters = self.rules.parameters(self.processes);
        self.processes = parameters.processes;
        let warriors = contenders.map(|it| (&it.warrior, None));
        Battle::new(parameters, &warriors, Placement::Drawn(self.position))
    }
}

impl Game for CorewarGame {
    type Setup = Corewar;
    type View = ();
    type Event = ();
    type Action = Contender;
    type Sent = ();

    fn setup(&self, _seat: usize) -> Corewar {
        self.rules.clone()
    }

    fn tick(&self) -> u32 {
        self.wins[0] + self.wins[1] + self.ties
    }

    fn is_due(&self, _seat: usize) -> bool {
        self.battle.is_none()
    }

    fn view(&self, _seat: usize, _sent: &mut (), _delta: bool) {}

    fn take_events(&mut self, _seat: usize) -> impl Iterator<Item = ()> {
        std::iter::empty()
    }

    fn advance(&mut self, actions: &[Vec<Contender>]) -> Vec<IllegalAction> {
        // A seat with no warrior runs the empty core, and dies at once.
        let nobody = Contender::default();
        let (mut contenders, mut refusals) = ([&nobody; 2], Vec::new());
        for (seat, actions) in actions.iter().enumerate() {
            for (index, contender) in actions.iter().enumerate() {
                match self.check(index, contender) {
                    Ok(()) => contenders[seat] = contender,
                    Err(reason) => {
                        refusals.push(IllegalAction { seat, index, reason: reason.to_owned() })
                    }
                }
            }
        }
        let before = self.battle.take().unwrap_or_else(|| self.load(contenders));
        let round = self.battle.insert(before.clone()).play_round();
        *round.winner().map_or(&mut self.ties, |winner| &mut self.wins[winner]) += 1;
        self.cycles += u64::from(round.cycles);
        self.last = Some((before, round));
        refusals
    }

    fn forfeit(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.faulted[seat] = true);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.tick() == self.rules.rounds || self.faulted.contains(&true)).then(|| {
            // A fault gives away the rounds that are left.
            let unplayed =
                |seat: usize| (self.rules.rounds - self.tick()) * u32::from(!self.faulted[seat]);
            let won = [0, 1].map(|seat| self.wins[seat] + unplayed(seat));
            let placing = |(rank, won): (u32, u32)| Placing {
                rank,
                score: Score::ratio(won.into(), 1),
                outright: false,
            };
            Outcome {
                ticks: self.tick(),
                seats: rank_by(&won).into_iter().zip(won).map(placing).collect(),
            }
        })
    }

    fn reason(&self) -> Option<String> {
        let ([first, second], ties) = (self.wins, self.ties);
        Some(format!("the rounds went {first} to {{0}} and {second} to {{1}}, with {ties} tied"))
    }

    fn checksum(&self) -> Checksum {
        let mut checksum = Checksummer::default();
        checksum.add([self.position, self.processes, self.wins[0], self.wins[1], self.ties]);
        checksum.add([self.cycles, self.faulted[0].into(), self.faulted[1].into()]);
        checksum.add(self.battle.iter().flat_map(Battle::pspaces));
        checksum.finish()
    }
}
