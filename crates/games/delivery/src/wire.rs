//! The wire protocol of the 2002 contest, in which a robot's id is its seat plus one.

use arena_game::{Client, Dialect, Translator};
use arena_protocol::delivery::{Action, Command, Direction, Event, Setup, View};
use arena_protocol::{Answer, Message, Start};

pub(crate) const ICFP: Dialect = Dialect { scheme: "icfp", translator: || Box::<Icfp>::default() };

#[derive(Default)]
struct Icfp {
    /// The seats that were alive when the last turn began. Empty before the first.
    living: Vec<usize>,
    /// Why the client's robot must die.
    offence: Option<String>,
}

impl Translator for Icfp {
    fn relay(&mut self, message: &[u8], client: &mut dyn Client) -> Option<String> {
        let mut answer = Answer::default();
        match serde_json::from_slice::<Message<Setup, View, Event>>(message).ok()? {
            Message::Start(start) => self.offence = greet(&start, client).err(),
            Message::Tick { view, events, .. } => {
                let action =
                    self.offence.take().map_or_else(|| self.ask(&view, &events, client), Err);
                answer.actions.push(action.unwrap_or_else(|offence| {
                    client.log(&format!("the robot dies, because {offence}"));
                    Action { bid: 0, ..Action::default() }
                }));
            }
            Message::End { events, .. } => {
                client.send(&self.update(&events));
                return None;
            }
        }
        serde_json::to_string(&answer).ok()
    }
}

fn greet(Start { seat, setup, .. }: &Start<Setup>, client: &mut dyn Client) -> Result<(), String> {
    let greeting = client.receive()?;
    if !greeting.trim().eq_ignore_ascii_case("Player") {
        return Err(format!(
            "the client began with {:?}, and not with Player",
            start_of(&greeting)
        ));
    }
    client.send(&format!("{} {}", setup.width, setup.height));
    setup.rows.iter().rev().for_each(|row| client.send(row));
    client.send(&format!("{} {} {}", seat + 1, setup.capacity, setup.money));
    Ok(())
}

impl Icfp {
    fn ask(
        &mut self,
        view: &View,
        events: &[Event],
        client: &mut dyn Client,
    ) -> Result<Action, String> {
        client.send(&match self.living[..] {
            [] => words(
                view.robots
                    .iter()
                    .map(|it| format!("#{} X {} Y {}", it.seat + 1, it.at.x, it.at.y)),
            ),
            _ => self.update(events),
        });
        self.living = view.robots.iter().map(|it| it.seat).collect();
        client.send(&words(view.here.iter().map(|it| {
            format!("{} {} {} {}", it.id, it.destination.x, it.destination.y, it.weight)
        })));
        let line = client.receive()?;
        parse_command(&line)
            .ok_or_else(|| format!("the client sent {:?}, which is no command", start_of(&line)))
    }

    fn update(&self, events: &[Event]) -> String {
        words(self.living.iter().flat_map(|&robot| {
            let own = events.iter().filter_map(move |event| match *event {
                Event::Moved { seat, direction } if seat == robot => Some(format!("{direction:?}")),
                Event::Picked { seat, package, .. } if seat == robot => {
                    Some(format!("P {package}"))
                }
                Event::Dropped { seat, package, .. } if seat == robot => {
                    Some(format!("D {package}"))
                }
                _ => None,
            });
            [format!("#{}", robot + 1)].into_iter().chain(own)
        }))
    }
}

fn parse_command(line: &str) -> Option<Action> {
    let line = line.to_ascii_lowercase();
    let ids = |words: &[&str]| words.iter().map(|it| it.parse().ok()).collect::<Option<_>>();
    let (bid, command) = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [bid, "move", direction] => {
            let index = ["n", "e", "s", "w"].iter().position(|&it| it == direction)?;
            (bid, Command::Move { direction: Direction::ALL[index] })
        }
        [bid, "pick", ref packages @ ..] => (bid, Command::Pick { packages: ids(packages)? }),
        [bid, "drop", ref packages @ ..] => (bid, Command::Drop { packages: ids(packages)? }),
        _ => return None,
    };
    Some(Action { command, bid: bid.parse().ok()? })
}

fn words(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

fn start_of(line: &str) -> String {
    line.chars().take(60).collect()
}
