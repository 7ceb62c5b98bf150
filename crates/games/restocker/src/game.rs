//! The state of a game, and what each action does.

use std::sync::Arc;

use arena_game::{Breakdown, Checksum, Checksummer, Game, IllegalAction, Outcome, Placing, Score};
use arena_protocol::restocker::{
    Action, Emitter, Event, MAX_CHEST_GOLD, MAX_CORPSE_GOLD, Setup, View,
};

use crate::Restocker;
use crate::level::{FLOOR, Level, rows};

/// One game of `restocker`.
#[derive(Clone, Debug)]
pub struct RestockerGame {
    pub(crate) level: Arc<Level>,
    pub(crate) setup: Arc<Setup>,
    /// Nothing is hidden, so the view is the state.
    pub(crate) view: View,
    pub(crate) tick: u32,
    /// What is being done, and the tick by which it is. Only then has it any effect.
    pub(crate) task: Option<(Action, u32)>,
    pub(crate) has_left: bool,
    pub(crate) has_fault: bool,
    has_heard_grade: bool,
}

impl RestockerGame {
    pub(crate) fn new(&Restocker { gold, corpses, .. }: &Restocker, level: Level) -> Self {
        let setup = Setup {
            width: level.costs.width(),
            height: level.costs.height(),
            rows: level
                .costs
                .rows()
                .map(|row| row.iter().map(|&it| if it == FLOOR { '.' } else { '#' }).collect())
                .collect(),
            entrance: level.entrance,
            chests: level.chests.clone(),
            traps: level.traps.clone(),
            designer_heat: rows(&level.heat(&level.emitters)),
            designer_spacing: level.spacing(&level.emitters),
            gold,
            corpses,
            time_limit: 2 * level.floor().count() as u32,
        };
        let (empty_chests, sprung_traps) = (level.chests.clone(), level.traps.clone());
        let view = View {
            position: level.entrance,
            gold,
            corpses,
            empty_chests,
            sprung_traps,
            emitters: Vec::new(),
        };
        Self {
            level: level.into(),
            setup: setup.into(),
            view,
            tick: 0,
            task: None,
            has_left: false,
            has_fault: false,
            has_heard_grade: false,
        }
    }

    fn is_over(&self) -> bool {
        self.has_left || self.has_fault || self.tick >= self.setup.time_limit
    }

    fn check(&self, action: Action) -> Result<(), String> {
        let (view, here) = (&self.view, self.view.position);
        let problem = match action {
            _ if self.task.is_some() => "the player does one thing at a time",
            Action::Move { direction } if !self.level.is_floor(here.step(direction)) => {
                "a wall is in the way"
            }
            Action::Reset if !view.sprung_traps.contains(&here) => "there is no sprung trap here",
            Action::Fill { .. } if !view.empty_chests.contains(&here) => {
                "there is no empty chest here"
            }
            Action::Fill { gold } if !(1..=MAX_CHEST_GOLD).contains(&gold) => {
                "a chest takes 1 to 6 gold"
            }
            Action::Corpse { .. } if view.corpses == 0 => "the player has no corpse left",
            Action::Corpse { .. }
                if !self.level.is_bare(here) || view.emitters.iter().any(|it| it.at == here) =>
            {
                "a corpse needs a cell with no entrance, chest, trap or corpse"
            }
            Action::Corpse { gold } if !(1..=MAX_CORPSE_GOLD).contains(&gold) => {
                "a corpse takes 1 to 4 gold"
            }
            Action::Leave if here != self.level.entrance => "the player is not at the entrance",
            _ if u32::from(action.treasure().0) > view.gold => {
                return Err(format!("the player has only {} gold", view.gold));
            }
            _ => return Ok(()),
        };
        Err(problem.to_owned())
    }

    fn finish(&mut self, action: Action) {
        let (here, (gold, value), view) = (self.view.position, action.treasure(), &mut self.view);
        match action {
            Action::Move { direction } => view.position = here.step(direction),
            Action::Reset => view.sprung_traps.retain(|&it| it != here),
            Action::Fill { .. } => view.empty_chests.retain(|&it| it != here),
            Action::Corpse { .. } => view.corpses -= 1,
            Action::Leave => self.has_left = true,
        }
        view.gold -= u32::from(gold);
        view.emitters.extend((value > 0).then_some(Emitter { at: here, value }));
    }
}

impl Game for RestockerGame {
    type Setup = Setup;
    type View = View;
    type Event = Event;
    type Action = Action;
    type Sent = ();

    fn setup(&self, _seat: usize) -> Setup {
        Setup::clone(&self.setup)
    }

    fn tick(&self) -> u32 {
        self.tick
    }

    fn is_due(&self, _seat: usize) -> bool {
        self.task.is_none()
    }

    fn view(&self, _seat: usize, (): &mut (), _delta: bool) -> View {
        self.view.clone()
    }

    fn take_events(&mut self, _seat: usize) -> impl Iterator<Item = Event> {
        let is_news = self.is_over() && !std::mem::replace(&mut self.has_heard_grade, true);
        is_news.then(|| Event::Graded(self.grade())).into_iter()
    }

    fn advance(&mut self, actions: &[Vec<Action>]) -> Vec<IllegalAction> {
        let mut refusals = Vec::new();
        for (index, &action) in actions[0].iter().enumerate() {
            match self.check(action) {
                Ok(()) => self.task = Some((action, self.tick + action.ticks())),
                Err(reason) => refusals.push(IllegalAction { seat: 0, index, reason }),
            }
        }
        self.tick += 1;
        if let Some((action, _)) = self.task.take_if(|(_, done)| *done == self.tick) {
            self.finish(action);
        }
        refusals
    }

    fn forfeit(&mut self, _seats: &[usize]) {
        self.has_fault = true;
    }

    fn score(&self, _seat: usize) -> Option<Score> {
        Some(self.points())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| Outcome {
            ticks: self.tick,
            seats: vec![Placing { rank: 1, score: self.points(), outright: self.has_left }],
        })
    }

    fn breakdown(&self, _seat: usize) -> Option<Breakdown> {
        (!self.has_fault).then(|| self.explain())
    }

    fn reason(&self) -> Option<String> {
        Some(
            match (self.has_fault, self.has_left) {
                (true, _) => "a fault scores 0",
                (false, true) => "{0} left the dungeon",
                (false, false) => "time ran out",
            }
            .to_owned(),
        )
    }

    fn checksum(&self) -> Checksum {
        let (mut checksum, view) = (Checksummer::default(), &self.view);
        checksum.add([
            self.tick,
            self.task.map_or(0, |it| it.1),
            view.gold,
            view.corpses,
            self.has_left.into(),
            self.has_fault.into(),
        ]);
        for points in [&[view.position][..], &view.empty_chests, &view.sprung_traps] {
            checksum.add(points.iter().flat_map(|it| [it.x, it.y]).chain([-1]));
        }
        checksum.add(view.emitters.iter().flat_map(|it| [it.at.x, it.at.y, it.value.into()]));
        checksum.finish()
    }
}
