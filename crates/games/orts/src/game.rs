//! The state of a game, and the order of a tick.

use std::collections::VecDeque;

use arena_game::{Checksum, Checksummer, Game, IllegalAction, Outcome, Rng, Score, Seed};
use arena_protocol::orts::{Action, Event, Settings, Setup, View, compact};

use crate::agenda::Agenda;
use crate::fog::Fog;
use crate::lots::Lots;
use crate::map::Map;
use crate::scene::Effect;
use crate::view::Sent;
use crate::world::World;

/// One game of `orts`.
#[derive(Clone, Debug)]
pub struct OrtsGame {
    pub(crate) settings: Settings,
    pub(crate) tick: u32,
    pub(crate) world: World,
    pub(crate) players: [Player; 2],
    pub(crate) lots: Lots,
    /// For the viewer, oldest first.
    pub(crate) effects: VecDeque<Effect>,
    agenda: Agenda,
    /// Gives each tick's [`Lots`], and nothing else.
    rng: Rng,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
    pub minerals: u32,
    /// The cost of the opponent's units and buildings destroyed.
    pub destroyed: u64,
    pub faulted: bool,
    /// It began with no building, and so is wiped out only when it has nothing at all.
    pub is_homeless: bool,
    pub fog: Fog,
}

impl OrtsGame {
    pub(crate) fn new(settings: Settings, position: Seed) -> Self {
        let mut rng = position.derive("map", 0).rng();
        let world = Map::generate(&settings, &mut rng).populate(&settings, &mut rng);
        Self::in_world(settings, world, position)
    }

    /// On a drawn map, which may give a player no building.
    pub(crate) fn in_scenario(settings: Settings, world: World, position: Seed) -> Self {
        let mut game = Self::in_world(settings, world, position);
        for seat in 0..2 {
            game.players[seat].is_homeless = game.is_razed(seat);
        }
        game
    }

    pub(crate) fn in_world(settings: Settings, world: World, position: Seed) -> Self {
        let player = Player { minerals: settings.starting_minerals, ..Player::default() };
        let mut rng = position.derive("lots", 0).rng();
        let lots = Lots(rng.next_u64());
        let mut game = Self {
            settings,
            tick: 0,
            world,
            players: [player.clone(), player],
            lots,
            effects: VecDeque::new(),
            agenda: Agenda::default(),
            rng,
        };
        game.look();
        game
    }
}

impl Game for OrtsGame {
    type Setup = Setup;
    type View = View;
    type Event = Event;
    type Action = Action;
    type Sent = Sent;

    fn setup(&self, _seat: usize) -> Setup {
        self.settings.clone().into()
    }

    fn tick(&self) -> u32 {
        self.tick
    }

    fn is_due(&self, _seat: usize) -> bool {
        true
    }

    fn view(&self, seat: usize, sent: &mut Sent, delta: bool) -> View {
        self.view_for(seat, sent, delta)
    }

    fn take_events(&mut self, seat: usize) -> impl Iterator<Item = Event> {
        self.players[seat].fog.take_events()
    }

    fn read_action_quickly(json: &str) -> Option<Action> {
        compact::read_action(json.as_bytes())
    }

    fn advance(&mut self, actions: &[Vec<Action>]) -> Vec<IllegalAction> {
        let mut refusals = self.take_orders(actions);
        refusals.sort();
        let mut agenda = std::mem::take(&mut self.agenda);
        agenda.draw_up(&self.world);
        // Shots come before steps, so a target is hit where its attacker saw it.
        self.shoot(&agenda.attackers);
        self.wander(&agenda.resting_sheep, &mut agenda.walkers);
        self.walk(&mut agenda);
        self.mine(&mut agenda.miners);
        self.produce(&mut agenda.producers);
        self.look_with(&mut agenda.doubtful);
        self.drop_lost_targets(&agenda.attackers);
        self.agenda = agenda;
        self.fade_effects();
        self.tick += 1;
        self.lots = Lots(self.rng.next_u64());
        refusals
    }

    fn forfeit(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.players[seat].faulted = true);
    }

    fn score(&self, seat: usize) -> Option<Score> {
        Some(self.points(seat))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.judge_game()
    }

    fn reason(&self) -> Option<String> {
        self.explain_game().map(str::to_owned)
    }

    fn checksum(&self) -> Checksum {
        let mut checksum = Checksummer::default();
        checksum.add([self.tick.into(), self.lots.0]);
        checksum.add(self.world.blocked.rows().iter().copied());
        for player in &self.players {
            checksum.add([player.minerals.into(), player.destroyed, player.faulted.into()]);
            checksum.add(player.fog.explored.rows().iter().copied());
        }
        self.world.iter().for_each(|(_, entity)| entity.add_to(&mut checksum));
        checksum.finish()
    }
}
