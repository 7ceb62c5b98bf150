use std::convert::Infallible;

use arena_store::{Archive, BoutId, LiveBoutId, Manifest, Store, StoreError, StoredBout};

use arena_tournament::{Bout, Fixture, MeetingResult, Record, Round, Standing, Table, export};

/// An entrant is costly if its games take this many times the median's fuel.
const COSTLY_TIMES: u64 = 10;
/// Less fuel than this in a game takes no time worth mentioning.
const COSTLY_FUEL: u64 = 100_000_000;

/// A tournament's stored bouts, and what they add up to.
pub struct Results {
    /// By entrant.
    pub names: Vec<String>,
    /// In the order of the schedule.
    pub bouts: Vec<Bout>,
    pub standings: Vec<Standing>,
    /// Those of a hill, a Swiss or a knock-out that are decided.
    pub meetings: Vec<MeetingResult>,
    /// With rows and columns in the order of the standings. Only a round robin has one.
    pub cross_table: Vec<Vec<Record>>,
    /// By bout.
    ids: Vec<StoredAs>,
}

#[derive(Clone, Copy)]
enum StoredAs {
    /// Beginning with this one of its games.
    Scheduled(BoutId, usize),
    Live(LiveBoutId),
}

impl Results {
    pub fn of(archive: &Archive) -> Self {
        Self::of_part(archive, &archive.manifest)
    }

    /// Takes only the bouts of `manifest`.
    pub fn of_part(archive: &Archive, manifest: &Manifest) -> Self {
        let stored = |id| Ok::<_, Infallible>(archive.bout(id).cloned());
        let Ok(results) = Self::load(manifest, stored);
        results
    }

    /// Takes those bouts of `manifest` that `store` has. It need not be the store's own manifest.
    pub fn read(manifest: &Manifest, store: &Store) -> Result<Self, StoreError> {
        Self::load(manifest, |id| store.bout(id, manifest))
    }

    /// Takes every bout of `manifest` that `stored` has.
    pub(crate) fn load<E>(
        manifest: &Manifest,
        stored: impl Fn(BoutId) -> Result<Option<StoredBout>, E>,
    ) -> Result<Self, E> {
        let identify = manifest.identifier();
        let (mut bouts, mut ids) = (Vec::new(), Vec::new());
        for fixture in manifest.fixtures() {
            let (id, first) = identify(&fixture);
            if let Some(stored) = stored(id)? {
                bouts.push(as_scheduled(&fixture, first, stored));
                ids.push(StoredAs::Scheduled(id, first));
            }
        }
        Ok(Self::new(manifest, bouts, ids, |names, bouts| manifest.round.table(names, bouts)))
    }

    /// The bouts of a server's ladder. `tabulate` adds them up.
    pub fn of_ladder(
        manifest: &Manifest,
        bouts: impl Iterator<Item = (LiveBoutId, Bout)>,
        tabulate: impl FnOnce(&[String], &[Bout]) -> Table,
    ) -> Self {
        let (ids, bouts) = bouts.map(|(id, bout)| (StoredAs::Live(id), bout)).unzip();
        Self::new(manifest, bouts, ids, tabulate)
    }

    fn new(
        manifest: &Manifest,
        bouts: Vec<Bout>,
        ids: Vec<StoredAs>,
        tabulate: impl FnOnce(&[String], &[Bout]) -> Table,
    ) -> Self {
        let names = manifest.names();
        let Table { standings, meetings, cross_table } = tabulate(&names, &bouts);
        Self { names, bouts, standings, meetings, cross_table, ids }
    }

    /// The id of the bout at `index`, if it is one of a server's ladder.
    pub fn live_id(&self, index: usize) -> Option<LiveBoutId> {
        if let StoredAs::Live(id) = self.ids[index] { Some(id) } else { None }
    }

    /// The id of game number `rotation` of the bout at `index`.
    pub fn game_id(&self, index: usize, rotation: usize) -> String {
        let games = self.bouts[index].games.len();
        match self.ids[index] {
            StoredAs::Scheduled(id, first) => id.game((rotation + games - first) % games),
            StoredAs::Live(id) => id.game(rotation),
        }
    }

    /// The entrants that burn many times the median's fuel in a game, and how many times.
    pub fn costly_entrants(&self) -> Vec<(&str, u64)> {
        let played = || {
            self.standings
                .iter()
                .filter(|it| it.games > 0)
                .map(|it| (&*it.name, it.fuel.total / it.games))
        };
        let mut costs: Vec<u64> = played().map(|(_, cost)| cost).collect();
        costs.sort_unstable();
        // Of two, either could be the odd one.
        let Some(median) = costs.get(costs.len().saturating_sub(1) / 2).filter(|_| costs.len() > 2)
        else {
            return Vec::new();
        };
        let costly = played()
            .filter(|&(_, cost)| cost >= COSTLY_FUEL.max(median.saturating_mul(COSTLY_TIMES)));
        costly.map(|(name, cost)| (name, cost / median.max(&1))).collect()
    }

    /// That game's replay, from the results folder.
    pub fn replay_name(&self, index: usize, rotation: usize) -> String {
        Store::replay_name(&self.game_id(index, rotation))
    }

    /// The CSV files of a results folder.
    pub fn exports(&self, round: &Round) -> Vec<(&'static str, Vec<u8>)> {
        let replay_of = |index, rotation| self.replay_name(index, rotation);
        let mut files = vec![
            ("standings.csv", export::standings_csv(&self.standings)),
            ("games.csv", export::games_csv(round, &self.names, &self.bouts, replay_of)),
        ];
        if !self.cross_table.is_empty() {
            files.push((
                "cross-table.csv",
                export::cross_table_csv(&self.standings, &self.cross_table),
            ));
        }
        files
    }
}

/// Turns a bout that is stored beginning with game number `first` of `fixture` back to that fixture.
pub(crate) fn as_scheduled(fixture: &Fixture, first: usize, stored: StoredBout) -> Bout {
    let seats = fixture.entrants.len();
    Bout { fixture: fixture.rotated(first), games: stored.games, verdict: stored.verdict }
        .rotated((seats - first) % seats)
}
