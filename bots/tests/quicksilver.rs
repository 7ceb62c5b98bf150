//! Each behaviour of `quicksilver`, in a scene that it would fail without.

use std::collections::BTreeSet;

use arena_bots::delivery::Quicksilver;
use arena_sdk::Seat;
use arena_sdk::delivery::Direction::{E, N, S, W};
use arena_sdk::delivery::{
    Action, Command, Direction, Driver, Event, Package, Point, Robot, Setup, View,
};
use arena_sdk::protocol::{Limits, Start};

/// A board on which only the bot moves.
struct Scene {
    driver: Driver<Quicksilver>,
    view: View,
    events: Vec<Event>,
    ground: Vec<(Point, Package)>,
}

impl Scene {
    /// In `map`, `M` is the bot, on a base; a digit is a rival with so many packages; `D` is the
    /// destination of `packages` packages, each of weight 25, that lie under the bot.
    fn new(map: &str, packages: u32, seed: u64) -> Self {
        let rows: Vec<&str> = map.split_whitespace().collect();
        let marks =
            rows.iter().rev().zip(1..).flat_map(|(row, y)| {
                row.chars().zip(1..).map(move |(it, x)| (it, Point::new(x, y)))
            });
        let find = |mark| marks.clone().find(|it| it.0 == mark).map(|it| it.1);
        let rivals = marks.clone().filter_map(|(mark, at)| {
            Some((at, mark.to_digit(16).filter(|_| mark != 'D')? as usize))
        });
        let robots = [(find('M').unwrap(), 0)].into_iter().chain(rivals).enumerate();
        let robots: Vec<_> =
            robots.map(|(seat, (at, packages))| Robot { seat, at, packages }).collect();
        let plain =
            |row: &&str| row.replace('M', "@").replace(|it: char| it.is_alphanumeric(), ".");
        let setup = Setup {
            width: rows[0].len() as i32,
            height: rows.len() as i32,
            rows: rows.iter().map(plain).collect(),
            capacity: 50,
            money: 4000,
            max_ticks: 1000,
        };
        let start = Start {
            protocol: 1,
            game: "delivery".into(),
            seat: 0,
            seats: robots.len(),
            seed,
            limits: Limits::default(),
            setup,
        };
        Self {
            ground: (0..packages)
                .map(|id| {
                    (robots[0].at, Package { id, weight: 25, destination: find('D').unwrap() })
                })
                .collect(),
            driver: Driver::new(Quicksilver::default(), start),
            view: View { robots, money: 4000, ..View::default() },
            events: Vec::new(),
        }
    }

    fn at(&self) -> Point {
        self.view.robots[0].at
    }

    /// Asks for a command, and carries it out.
    fn turn(&mut self) -> Action {
        let at = self.at();
        self.view.here = self.ground.iter().filter(|it| it.0 == at).map(|it| it.1).collect();
        let answer = self.driver.tick(0, self.view.clone(), std::mem::take(&mut self.events));
        let action = answer.actions.into_iter().next().unwrap_or_default();
        match &action.command {
            Command::Move { direction } => {
                let ahead = at.step(*direction);
                self.view
                    .robots
                    .iter_mut()
                    .filter(|it| [at, ahead].contains(&it.at))
                    .for_each(|it| it.at = it.at.step(*direction));
            }
            Command::Pick { packages } => {
                for &package in packages.iter().take(2 - self.view.cargo.len()) {
                    self.view
                        .cargo
                        .extend(self.ground.extract_if(.., |it| it.1.id == package).map(|it| it.1));
                    self.events.push(Event::Picked { seat: 0, package, at });
                }
            }
            Command::Drop { packages } => {
                for it in self.view.cargo.extract_if(.., |it| packages.contains(&it.id)) {
                    self.ground.extend((it.destination != at).then_some((at, it)));
                    self.events.push(Event::Dropped { seat: 0, package: it.id, at });
                }
            }
        }
        action
    }

    fn add_rival(&mut self, x: i32, y: i32, packages: usize) {
        self.view.robots.push(Robot {
            seat: self.view.robots.len(),
            at: Point::new(x, y),
            packages,
        });
    }

    /// The tiles other than `base` that have packages after `turns` more.
    fn stashes_after(&mut self, turns: usize, base: Point) -> BTreeSet<Point> {
        (0..turns).for_each(|_| drop(self.turn()));
        self.ground.iter().map(|it| it.0).filter(|&at| at != base).collect()
    }
}

fn go(direction: Direction, bid: i64) -> Action {
    Action { command: Command::Move { direction }, bid }
}

#[test]
fn it_takes_a_longer_way_to_keep_off_the_shore() {
    let mut scene = Scene::new("....... M.....D ..~~~..", 1, 0);
    let path: Vec<Point> = (0..9).map(|_| (scene.turn(), scene.at()).1).collect();
    assert!(path[8] == Point::new(7, 2) && path.contains(&Point::new(4, 3)), "{path:?}");
    assert!(path.iter().all(|&at| !scene.driver.world.is_shore(at)));
}

#[test]
fn it_chooses_at_random_among_equally_good_steps() {
    let first_step = |seed| {
        let mut scene = Scene::new("..D ... M..", 1, seed);
        scene.turn();
        scene.turn()
    };
    let steps: Vec<Action> = (0..100).map(first_step).collect();
    let [north, east] = [N, E].map(|it| steps.iter().filter(|&step| *step == go(it, 1)).count());
    assert!(north + east == 100 && north > 35 && east > 35);
}

const LONG_HALL: &str = "....................... .....M........D........ .......................";

#[test]
fn it_gathers_away_from_the_destinations_and_to_a_new_spot_each_time() {
    let (mut scene, base) = (Scene::new(LONG_HALL, 6, 0), Point::new(6, 2));
    let packages = scene.ground.clone();
    scene.add_rival(23, 1, 0);
    let first = scene.stashes_after(13, base);
    assert!(first.len() == 1 && first.iter().all(|it| it.x < base.x), "{first:?}");
    assert_eq!(
        scene.ground.iter().filter(|it| it.0 == base).count(),
        0,
        "it took the last load with it"
    );
    scene.stashes_after(120, base);
    assert!(scene.ground.is_empty() && scene.view.cargo.is_empty());

    scene.view.robots[0].at = base;
    scene
        .ground
        .extend(packages.into_iter().map(|(at, it)| (at, Package { id: it.id + 10, ..it })));
    let second = scene.stashes_after(13, base);
    assert!(second.len() == 1 && second != first, "{second:?}");
}

#[test]
fn it_does_not_gather_alone_or_with_a_rival_within_twelve_steps() {
    for (rival, gathers) in [(None, false), (Some(18), false), (Some(19), true)] {
        let mut scene = Scene::new(LONG_HALL, 6, 0);
        rival.into_iter().for_each(|x| scene.add_rival(x, 2, 0));
        assert_eq!(!scene.stashes_after(6, Point::new(6, 2)).is_empty(), gathers, "{rival:?}");
    }
}

#[test]
fn it_bids_by_how_bad_a_push_would_be() {
    // The bot is at (4, 1), and the rival to its west.
    let bid = |row: &str, packages: u32, rival_x: i32| {
        let mut scene = Scene::new(&format!("###D## {row}"), packages, 0);
        scene.turn();
        scene.add_rival(rival_x, 1, 0);
        scene.turn().bid
    };
    assert_eq!([bid("...M..", 2, 1), bid("...M..", 2, 2)], [1, -1]);
    let rising =
        [bid("...M..", 0, 3), bid("...M..", 2, 3), bid("...M.~", 2, 3), bid("...M~.", 2, 3)];
    assert!(rising[0] > 1 && rising.is_sorted_by(|a, b| a < b) && rising[3] == 1000, "{rising:?}");
}

#[test]
fn it_does_not_stand_still_where_it_can_be_drowned() {
    assert_eq!(Scene::new("D.0M~", 2, 0).turn(), go(W, 1000));
    assert_eq!(
        Scene::new("D..# #0M~", 2, 0).turn(),
        go(N, 1000),
        "a push against a wall is no way out"
    );
}

/// It has seen deliveries of 20 steps, so it may pay 30.
fn hunt(map: &str, victim_packages: usize) -> Scene {
    let mut scene = Scene::new(
        &format!(
            "#M{}D {}",
            ".".repeat(19),
            map.split(' ').map(|it| format!("#{it}{} ", "#".repeat(20))).collect::<String>()
        ),
        1,
        0,
    );
    scene.turn();
    scene.add_rival(2, scene.at().y - 1, victim_packages);
    scene
}

#[test]
fn it_drowns_a_loaded_rival_within_its_budget() {
    assert_eq!(hunt(". ~", 1).turn(), go(S, 30));
    let mut scene = hunt(". . ~", 3);
    assert_eq!([scene.turn(), scene.turn()], [go(S, 10), go(S, 20)]);
    for mut spared in [hunt(". ~", 0), hunt(". . . ~", 1), hunt(". # ~", 1)] {
        assert_eq!(spared.turn().command, Command::Move { direction: E });
    }
    let mut poor = hunt(". ~", 1);
    poor.view.money = 30;
    assert_eq!(poor.turn().command, Command::Move { direction: E });
}

#[test]
fn the_display_is_centred_on_the_robot() {
    let mut scene = Scene::new("..~...............0 ....M.@...D.......7 ...#..............c", 6, 0);
    scene.turn();
    let display = scene.driver.bot.display(&scene.driver.world);
    let rows: Vec<&str> = display.lines().skip(9).take(3).map(|row| &row[15..36]).collect();
    assert_eq!(rows, ["#.-W-..............R#", "#.G-.M.@...........7#", "#...#..............%#"]);
}
