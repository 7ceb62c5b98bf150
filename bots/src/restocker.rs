//! `planner`: anneals a whole plan on the starting fuel, and then walks it.

use std::ops::Range;

use arena_sdk::Rng;
use arena_sdk::restocker::{
    Action, Bot, MAX_CHEST_GOLD, MAX_CORPSE_GOLD, Measures, Point, World, cell, spacing,
};

/// Cells of heat that the search may work out. Each costs about 15 fuel.
const EFFORT: usize = 60_000_000;
/// The most loss that a first step may accept, in thousandths of a point. It falls to 0.
const FIRST_TOLERANCE: usize = 14_000;
/// On a large level a corpse goes only on every so-manyth cell, which bounds the distances kept.
const MAX_CORPSE_SITES: usize = 400;

#[derive(Default)]
pub struct Planner {
    /// The next is last.
    jobs: Vec<(Point, Action)>,
}

impl Bot for Planner {
    fn start(&mut self, world: &World) {
        let survey = Survey::new(world);
        let plan = survey.anneal(&mut Rng::new(world.seed));
        self.jobs =
            plan.into_iter().rev().map(|(site, action)| (survey.sites[site].at, action)).collect();
    }

    fn act(&mut self, world: &World) -> Action {
        let (goal, _) = self.jobs.last().copied().unwrap_or((world.setup.entrance, Action::Leave));
        world
            .step_towards([goal])
            .unwrap_or_else(|| self.jobs.pop().map_or(Action::Leave, |(_, action)| action))
    }
}

/// What to do at which site, in order. The entrance, which is site 0, comes before and after.
type Plan = Vec<(usize, Action)>;

/// A cell where something can be done.
struct Site {
    at: Point,
    /// With the least gold.
    action: Action,
    /// To each cell of the floor, at most 255.
    reach: Vec<u8>,
    /// To each site.
    steps: Vec<u16>,
}

struct Survey<'a> {
    world: &'a World,
    /// The entrance, the other fixtures, and then places for corpses.
    sites: Vec<Site>,
    fixtures: usize,
    /// By cell of the floor.
    designer_heat: Vec<u8>,
}

impl<'a> Survey<'a> {
    fn new(world: &'a World) -> Self {
        let (setup, floor) = (&world.setup, Vec::from_iter(world.floor()));
        let mut places = vec![(setup.entrance, Action::Leave)];
        places.extend(setup.chests.iter().map(|&at| (at, Action::Fill { gold: 1 })));
        places.extend(setup.traps.iter().map(|&at| (at, Action::Reset)));
        let fixtures = places.len();
        let bare: Vec<Point> =
            floor.iter().copied().filter(|&at| places.iter().all(|it| it.0 != at)).collect();
        places.extend(
            bare.iter()
                .step_by(bare.len() / MAX_CORPSE_SITES + 1)
                .map(|&at| (at, Action::Corpse { gold: 1 })),
        );

        let site = |&(at, action): &(Point, Action)| {
            let map = world.distances([at]);
            let steps = |to: Point| map.get(cell(to)).unwrap_or(0);
            Site {
                at,
                action,
                reach: floor.iter().map(|&it| steps(it).min(255) as u8).collect(),
                steps: places.iter().map(|it| steps(it.0) as u16).collect(),
            }
        };
        let designer_heat =
            floor.iter().map(|it| setup.designer_heat[it.y as usize][it.x as usize]).collect();
        Self { world, sites: places.iter().map(site).collect(), fixtures, designer_heat }
    }

    fn anneal(&self, rng: &mut Rng) -> Plan {
        let emitters = self.world.setup.chests.len() + self.world.setup.corpses as usize;
        let rounds =
            EFFORT / ((emitters + 4) * (self.designer_heat.len() + self.fixtures + emitters));
        let (mut current, mut best) = ((0, Plan::new()), (0, Plan::new()));
        for rounds_left in (0..rounds).rev() {
            let mut plan = current.1.clone();
            self.vary(&mut plan, rng);
            let tolerance =
                rng.below(FIRST_TOLERANCE * (rounds_left * 1000 / rounds) / 1000) as i64;
            if let Some(score) = self.score(&plan).filter(|score| score + tolerance >= current.0) {
                current = (score, plan);
                if score > best.0 {
                    best = current.clone();
                }
            }
        }
        best.1
    }

    fn vary(&self, plan: &mut Plan, rng: &mut Rng) {
        let [a, b] = [rng.below(plan.len()), rng.below(plan.len())];
        let shift = |job: &mut (usize, Action), change| {
            job.1 = with_gold(job.1, job.1.treasure().0.saturating_add_signed(change))
        };
        let (fixtures, corpse_sites) = (1..self.fixtures, self.fixtures..self.sites.len());
        match rng.below(if plan.is_empty() { 2 } else { 11 }) {
            0 => self.add(plan, fixtures, rng.within(1..=4) as u8, rng),
            1 => self.add(plan, corpse_sites, rng.within(1..=4) as u8, rng),
            2 => drop(plan.remove(a)),
            3 => plan[a.min(b)..=a.max(b)].reverse(),
            4 => {
                let job = plan.remove(a);
                self.insert(plan, job);
            }
            5 => shift(&mut plan[a], 1),
            6 => shift(&mut plan[a], -1),
            7 => {
                shift(&mut plan[a], 1);
                shift(&mut plan[b], -1);
            }
            choice => {
                let (_, action) = plan.remove(a);
                let is_corpse = matches!(action, Action::Corpse { .. });
                self.add(
                    plan,
                    if is_corpse || choice == 8 { corpse_sites } else { fixtures },
                    action.treasure().0,
                    rng,
                );
            }
        }
    }

    /// A job at one of `sites`, unless the one that is drawn has one already.
    fn add(&self, plan: &mut Plan, sites: Range<usize>, gold: u8, rng: &mut Rng) {
        let site = sites.start + rng.below(sites.len());
        if sites.contains(&site) && plan.iter().all(|it| it.0 != site) {
            self.insert(plan, (site, with_gold(self.sites[site].action, gold)));
        }
    }

    /// Where it lengthens the walk least.
    fn insert(&self, plan: &mut Plan, job: (usize, Action)) {
        let stop = |index: usize| plan.get(index).map_or(0, |it| it.0);
        let detour = |index: usize| {
            let (before, after) = (stop(index.wrapping_sub(1)), stop(index));
            self.steps(before, job.0) + self.steps(job.0, after) - self.steps(before, after)
        };
        plan.insert((0..=plan.len()).min_by_key(|&it| detour(it)).unwrap_or(0), job);
    }

    /// `None` if the player lacks the gold, the corpses or the time.
    fn score(&self, plan: &Plan) -> Option<i64> {
        let setup = &self.world.setup;
        let count =
            |wanted: fn(&Action) -> bool| plan.iter().filter(|it| wanted(&it.1)).count() as u32;
        let (mut ticks, mut here) = (0, 0);
        for &(site, action) in plan.iter().chain(&[(0, Action::Leave)]) {
            (ticks, here) = (ticks + self.steps(here, site) + action.ticks(), site);
        }
        let gold: u32 = plan.iter().map(|it| u32::from(it.1.treasure().0)).sum();
        if gold > setup.gold
            || count(|it| matches!(it, Action::Corpse { .. })) > setup.corpses
            || ticks > setup.time_limit
        {
            return None;
        }

        let emitters: Vec<(usize, u8)> =
            plan.iter().map(|it| (it.0, it.1.treasure().1)).filter(|it| it.1 > 0).collect();
        let mut heat = vec![0; self.designer_heat.len()];
        for &(site, value) in &emitters {
            heat.iter_mut()
                .zip(&self.sites[site].reach)
                .for_each(|(heat, &steps)| *heat = value.saturating_sub(steps).max(*heat));
        }
        let measures = Measures {
            armed_traps: count(|it| *it == Action::Reset),
            traps: setup.traps.len() as u32,
            spacing: spacing(emitters.len(), |from, to| {
                self.steps(emitters[from].0, emitters[to].0)
            }),
            designer_spacing: setup.designer_spacing,
            ticks,
            time_limit: setup.time_limit,
            ..Measures::default()
        };
        Some(
            measures
                .with_heat(heat.into_iter().zip(self.designer_heat.iter().copied()))
                .grade()
                .score,
        )
    }

    fn steps(&self, from: usize, to: usize) -> u32 {
        self.sites[from].steps[to].into()
    }
}

fn with_gold(action: Action, gold: u8) -> Action {
    match action {
        Action::Fill { .. } => Action::Fill { gold: gold.clamp(1, MAX_CHEST_GOLD) },
        Action::Corpse { .. } => Action::Corpse { gold: gold.clamp(1, MAX_CORPSE_GOLD) },
        other => other,
    }
}
