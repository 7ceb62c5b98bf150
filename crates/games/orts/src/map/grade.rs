//! Grades a candidate map by walking distances from the two starts.

use arena_grid::{Cell, DijkstraMap, Moves, WALL};

use super::{Cluster, Map};

/// Distances are in tiles, on foot.
const MIN_START_DISTANCE: i32 = 44;
const BASE_RADIUS: i32 = 12;
/// Open tiles within [`BASE_RADIUS`] of a start; a building takes 12 and its surroundings 18 more.
const MIN_BASE_ROOM: usize = 260;
/// How much farther one player's n-th nearest cluster may be than the other's.
const MAX_HANDICAP: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    ClusterUnreachable,
    StartsTooClose,
    Cramped,
    Lopsided,
}

pub(super) fn grade(map: &Map) -> Result<(), Flaw> {
    // A tank is narrower than a tile, so it can go wherever these maps reach.
    let mut costs = map.terrain.clone();
    map.clusters.iter().flat_map(|cluster| &cluster.patches).for_each(|&patch| costs[patch] = WALL);
    let mut expansions = Vec::new();
    for seat in [0, 1] {
        let from_start = DijkstraMap::new(&costs, Moves::Eight, [(map.clusters[seat].site, 0)]);
        let walk = |cell: Cell| Some(from_start.get(cell)? / Moves::Eight.straight());
        let walk_to = |cluster: &Cluster| {
            let is_reachable = |patch: &Cell| from_start.downhill(*patch).is_some();
            walk(cluster.site).filter(|_| cluster.patches.iter().all(is_reachable))
        };
        let walks: Option<Vec<i32>> = map.clusters.iter().map(walk_to).collect();
        let mut walks = walks.ok_or(Flaw::ClusterUnreachable)?;
        if walks[1 - seat] < MIN_START_DISTANCE {
            return Err(Flaw::StartsTooClose);
        }
        let room = map.clusters[seat].site.square(BASE_RADIUS).filter_map(walk);
        if room.filter(|&distance| distance <= BASE_RADIUS).count() < MIN_BASE_ROOM {
            return Err(Flaw::Cramped);
        }
        walks[2..].sort_unstable();
        expansions.push(walks.split_off(2));
    }
    let is_even =
        expansions[0].iter().zip(&expansions[1]).all(|(a, b)| (a - b).abs() <= MAX_HANDICAP);
    if is_even { Ok(()) } else { Err(Flaw::Lopsided) }
}

#[cfg(test)]
mod tests {
    use arena_grid::Grid;

    use super::*;

    fn open_map(sites: &[(i32, i32)]) -> Map {
        let cluster =
            |&(x, y)| Cluster { site: Cell::new(x, y), patches: vec![Cell::new(x + 5, y)] };
        Map { terrain: Grid::new(64, 64, 1), clusters: sites.iter().map(cluster).collect() }
    }

    #[test]
    fn each_flaw_is_found() {
        let fair = [(12, 12), (52, 52), (12, 40), (52, 24)];
        assert_eq!(grade(&open_map(&fair)), Ok(()));
        assert_eq!(grade(&open_map(&[(12, 12), (40, 20)])), Err(Flaw::StartsTooClose));
        assert_eq!(grade(&open_map(&[(1, 1), (52, 52)])), Err(Flaw::Cramped));
        assert_eq!(grade(&open_map(&[(12, 12), (52, 52), (12, 28)])), Err(Flaw::Lopsided));

        let mut walled = open_map(&fair);
        Cell::new(17, 40).square(1).for_each(|cell| walled.terrain[cell] = WALL);
        assert_eq!(grade(&walled), Err(Flaw::ClusterUnreachable));
    }
}
