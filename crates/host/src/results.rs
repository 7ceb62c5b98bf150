use std::convert::Infallible;

use arena_store::{Archive, BoutId, Manifest, Store, StoredBout};
use arena_tournament::hill::Decision;
use arena_tournament::{Bout, Record, Standing, cross_table, export, ladder, standings};

/// A tournament's stored bouts, and what they add up to.
pub struct Results {
    /// By entrant.
    pub names: Vec<String>,
    /// In the order of the schedule.
    pub bouts: Vec<Bout>,
    pub standings: Vec<Standing>,
    /// A hill's meetings.
    pub decisions: Vec<Decision>,
    /// With rows and columns in the order of the standings. A hill has none.
    pub cross_table: Vec<Vec<Record>>,
    /// For each bout, its id and which of its games is stored first.
    ids: Vec<(BoutId, usize)>,
}

impl Results {
    pub fn of(archive: &Archive) -> Self {
        let stored = |id| Ok::<_, Infallible>(archive.bout(id).cloned());
        let Ok(results) = Self::load(&archive.manifest, stored);
        results
    }

    /// Takes every bout of `manifest` that `stored` has.
    pub(crate) fn load<E>(
        manifest: &Manifest,
        stored: impl Fn(BoutId) -> Result<Option<StoredBout>, E>,
    ) -> Result<Self, E> {
        let (identify, seats) = (manifest.identifier(), manifest.schedule.seats);
        let (mut bouts, mut ids) = (Vec::new(), Vec::new());
        for fixture in manifest.fixtures() {
            let (id, first) = identify(&fixture);
            if let Some(stored) = stored(id)? {
                let as_stored = Bout {
                    fixture: fixture.rotated(first),
                    games: stored.games,
                    verdict: stored.verdict,
                };
                bouts.push(as_stored.rotated((seats - first) % seats));
                ids.push((id, first));
            }
        }
        Ok(Self::new(manifest, bouts, ids, |_| {}))
    }

    /// The bouts of a server's ladder, which follow no schedule unless it is a hill.
    pub fn of_ladder(manifest: &Manifest, bouts: impl Iterator<Item = (BoutId, Bout)>) -> Self {
        let (ids, bouts) = bouts.map(|(id, bout)| ((id, 0), bout)).unzip();
        Self::new(manifest, bouts, ids, ladder::rank)
    }

    fn new(
        manifest: &Manifest,
        bouts: Vec<Bout>,
        ids: Vec<(BoutId, usize)>,
        rerank: fn(&mut [Standing]),
    ) -> Self {
        let names = manifest.names();
        let (standings, decisions, cross_table) = match &manifest.hill {
            Some(run) => {
                let decisions = run.decide(&bouts, manifest.schedule.positions, &manifest.draw());
                (run.standings(&names, &bouts, &decisions), decisions, Vec::new())
            }
            None => {
                let mut standings = standings(&names, &bouts);
                rerank(&mut standings);
                let cross_table = cross_table(&names, &standings, &bouts);
                (standings, Vec::new(), cross_table)
            }
        };
        Self { names, bouts, standings, decisions, cross_table, ids }
    }

    /// The id of the bout at `index`.
    pub fn bout_id(&self, index: usize) -> BoutId {
        self.ids[index].0
    }

    /// The id of game number `rotation` of the bout at `index`.
    pub fn game_id(&self, index: usize, rotation: usize) -> String {
        let ((id, first), seats) = (self.ids[index], self.bouts[index].games.len());
        id.game((rotation + seats - first) % seats)
    }

    /// That game's replay, from the results folder.
    pub fn replay_name(&self, index: usize, rotation: usize) -> String {
        Store::replay_name(&self.game_id(index, rotation))
    }

    /// The CSV files of a results folder.
    pub fn exports(&self) -> Vec<(&'static str, Vec<u8>)> {
        let replay_of = |index, rotation| self.replay_name(index, rotation);
        let mut files = vec![
            ("standings.csv", export::standings_csv(&self.standings)),
            ("games.csv", export::games_csv(&self.names, &self.bouts, replay_of)),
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
