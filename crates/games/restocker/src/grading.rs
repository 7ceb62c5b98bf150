//! Measures a dungeon, and says what each part of its grade is for.

use arena_game::{Breakdown, Part, Score};
use arena_protocol::restocker::{Distribution, Grade, Measures, WARM};

use crate::game::RestockerGame;

impl RestockerGame {
    /// As if the player left now.
    pub(crate) fn grade(&self) -> Grade {
        let (heat, designers) = (self.level.heat(&self.view.emitters), &self.setup.designer_heat);
        let measures = Measures {
            armed_traps: (self.level.traps.len() - self.view.sprung_traps.len()) as u32,
            traps: self.level.traps.len() as u32,
            spacing: self.level.spacing(&self.view.emitters),
            designer_spacing: self.setup.designer_spacing,
            ticks: self.tick,
            time_limit: self.setup.time_limit,
            ..Measures::default()
        };
        let cells = self
            .level
            .floor()
            .map(|it| (heat[crate::level::cell(it)], designers[it.y as usize][it.x as usize]));
        measures.with_heat(cells).grade()
    }

    pub(crate) fn points(&self) -> Score {
        Score::ratio(if self.has_fault { 0 } else { self.grade().score }, 1000)
    }

    pub(crate) fn explain(&self) -> Breakdown {
        let grade @ Grade { measures: it, .. } = self.grade();
        let verdict = match grade.verdict {
            Distribution::Clumped => "clumped",
            Distribution::Even => "even",
            Distribution::TooSpread => "too spread",
        };
        let steps = |thousandths: u32| Score::ratio((thousandths / 100).into(), 10);
        let part = |name: &str, thousandths, out_of: Option<u32>, reason| Part {
            name: name.to_owned(),
            points: Score::ratio(thousandths, 1000),
            out_of,
            reason,
        };
        let threshold = match it.floor_cells - it.warm_cells {
            0 => "no cell is too far from treasure".to_owned(),
            cold => format!("cells too far from treasure: {cold}"),
        };
        let parts = vec![
            part(
                "traps",
                grade.traps,
                Some(150),
                format!("{} of {} are armed", it.armed_traps, it.traps),
            ),
            part(
                "coverage",
                grade.coverage,
                Some(200),
                format!(
                    "{} of {} cells have a heat of {WARM} or more",
                    it.warm_cells, it.floor_cells
                ),
            ),
            part("threshold", grade.threshold, Some(100), threshold),
            part(
                "likeness",
                grade.likeness,
                Some(400),
                format!("the heat is {}% like the designer's", grade.likeness / 4000),
            ),
            part(
                "evenness",
                grade.evenness,
                Some(150),
                format!(
                    "{verdict}: treasures are {} steps apart, and the designer's {}",
                    steps(it.spacing),
                    steps(it.designer_spacing)
                ),
            ),
            part(
                "time",
                grade.time,
                None,
                format!(
                    "{} of {} ticks were used; all of them would cost half",
                    it.ticks, it.time_limit
                ),
            ),
        ];
        Breakdown { verdict: verdict.to_owned(), parts }
    }
}
