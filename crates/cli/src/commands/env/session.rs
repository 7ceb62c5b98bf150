//! Carries out the requests of one caller.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use arena_host::{Bot, Host, Ruleset};
use arena_text::excerpt;
use arena_tournament::Draw;
use arena_tournament::config::Config;
use serde_json::Value;

use super::episode::Episode;
use super::messages::{Greeting, Kind, Request, VERSION};
use crate::commands::play::check_seat_count;
use crate::failure::bad_input;
use crate::setup::{self, RulesetArgs};

const MAX_EPISODES: usize = 1024;
/// Past this many they are all read again, so that a league of old versions can grow without end.
const MAX_BOTS: usize = 1024;

pub(super) struct Session {
    host: Host,
    config: Config,
    ruleset: Ruleset,
    shows_log: bool,
    /// The numbers of seats that the game has agreed to. Asking a game program takes a whole start.
    seat_counts: BTreeSet<usize>,
    /// With their names, by how the caller wrote them.
    bots: BTreeMap<String, (String, Bot)>,
    episodes: BTreeMap<u64, Episode>,
}

impl Session {
    pub(super) fn new(args: &RulesetArgs, shows_log: bool) -> Result<Self> {
        let host = setup::host("")?;
        let (config, ruleset) = args.load(&host, "")?;
        if ruleset.game.source.is_some() {
            let problem = "the game runs its entrants itself, so a learner has no moves to make";
            return Err(bad_input(&ruleset.game.name, problem));
        }
        let (seat_counts, bots, episodes) = Default::default();
        Ok(Self { host, config, ruleset, shows_log, seat_counts, bots, episodes })
    }

    pub(super) fn greeting(&self) -> Greeting<'_> {
        let (game, seats) = (&self.ruleset.game, self.ruleset.possible_seats());
        Greeting {
            arena_env: VERSION,
            game: &game.name,
            seats: [*seats.start(), *seats.end()],
            usual_seats: self.config.seats.unwrap_or(game.usual_seats()),
            usual_opponent: format!("builtin:{}", game.sparring_bot().name),
            settings: self.ruleset.settings(),
        }
    }

    /// Gives the line that answers `line`.
    pub(super) fn respond(&mut self, line: &[u8]) -> Result<Vec<u8>> {
        let request: Request = serde_json::from_slice(line)
            .map_err(|it| bad_input("the request", excerpt(it.to_string(), 200)))?;
        let id = request.id;
        let refuse = |problem: &str| bad_input(format!("episode {id}"), problem);
        match request.kind {
            Kind::Start => {
                if self.episodes.len() >= MAX_EPISODES && !self.episodes.contains_key(&id) {
                    return Err(refuse(&format!(
                        "{MAX_EPISODES} others are being played, which is the limit; close one"
                    )));
                }
                let episode = self.start(request)?;
                let reply = episode.opening()?;
                self.episodes.insert(id, episode);
                Ok(reply)
            }
            Kind::Step => {
                let episode = self
                    .episodes
                    .get_mut(&id)
                    .ok_or_else(|| refuse("it is not being played; start it"))?;
                episode.answer(&request.answers).map_err(|it| refuse(&it))?;
                let reply = episode.advance();
                if reply.is_err() || episode.is_over() {
                    let episode = self.episodes.remove(&id);
                    if episode.filter(|_| reply.is_ok()).map(Episode::save).transpose()?
                        == Some(true)
                    {
                        // So that the replay can still be checked when the game's file has been edited.
                        self.ruleset
                            .game
                            .file()
                            .iter()
                            .for_each(|it| self.host.cache_module(&it.contents));
                    }
                }
                reply
            }
            Kind::Close => {
                self.episodes.remove(&id);
                Ok(b"{}\n".to_vec())
            }
        }
    }

    fn start(&mut self, request: Request) -> Result<Episode> {
        let refuse = |problem| bad_input("the request", problem);
        let seats = request
            .seats
            .ok_or_else(|| refuse("start needs seats, such as [null, \"builtin:random\"]"))?;
        if !self.seat_counts.contains(&seats.len()) {
            check_seat_count(&self.ruleset, seats.len())?;
            self.seat_counts.insert(seats.len());
        }
        let seed = match request.seed {
            None => self.config.seed.clone(),
            Some(Value::String(text)) => text,
            Some(Value::Number(number)) if !number.is_f64() => number.to_string(),
            Some(_) => return Err(refuse("seed must be a whole number or text")),
        };
        let position = Draw::new(&seed, self.config.numbers()).position(request.position);
        let bots = seats.into_iter().map(|it| it.map(|argument| self.admit(argument)).transpose());
        let bots = bots.collect::<Result<Vec<_>>>()?;
        Episode::start(&self.ruleset, &bots, position, request.replay.as_deref(), self.shows_log)
    }

    fn admit(&mut self, argument: String) -> Result<(String, Bot)> {
        if let Some(known) = self.bots.get(&argument) {
            return Ok(known.clone());
        }
        let admitted = setup::admit(&self.host, &self.ruleset, &argument)?;
        if self.bots.len() >= MAX_BOTS {
            self.bots.clear();
        }
        self.bots.insert(argument, admitted.clone());
        Ok(admitted)
    }
}
