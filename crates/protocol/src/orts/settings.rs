use serde::{Deserialize, Serialize};

use super::{Hull, Kind, MAP_TILES, TILE};

/// The constants that a bot receives in `start`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Setup {
    /// In tiles.
    pub width: i32,
    /// In tiles.
    pub height: i32,
    /// Points along the side of a tile.
    pub tile: i32,
    #[serde(flatten)]
    pub settings: Settings,
}

impl From<Settings> for Setup {
    fn from(settings: Settings) -> Self {
        Self { width: MAP_TILES, height: MAP_TILES, tile: TILE, settings }
    }
}

/// Every number that `[rules]` can override. Distances are in points, hull to hull.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Settings {
    /// The length of a game with no wipe-out. Eight ticks are a second.
    pub max_ticks: u32,
    /// Each player's stock at the start.
    pub starting_minerals: u32,
    /// Each player's workers at the start.
    pub starting_workers: u32,
    /// A player's most units, counting those in training.
    pub max_units: u32,
    /// Ticks to mine one mineral.
    pub mining_ticks: u32,
    /// The most minerals that a worker holds.
    pub max_load: u32,
    /// The most workers that mine one patch at a time.
    pub miners_per_patch: u32,
    /// How close a worker must be to a patch.
    pub mine_reach: i32,
    /// How close a worker must be to a control center.
    pub return_reach: i32,
    /// How close a worker must be to a building's footprint.
    pub build_reach: i32,
    /// Mineral clusters besides the two at the starts.
    pub extra_clusters: u32,
    /// Patches in each cluster.
    pub patches_per_cluster: u32,
    /// Sheep on the map.
    pub sheep: u32,
    /// What each kind of object is like.
    pub stats: Stats,
}

/// What each kind of object is like.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Stats {
    pub worker: UnitStats,
    pub marine: UnitStats,
    pub tank: UnitStats,
    pub control_center: BuildingStats,
    pub barracks: BuildingStats,
    pub factory: BuildingStats,
    pub minerals: PatchStats,
    pub sheep: SheepStats,
}

/// A worker, marine or tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct UnitStats {
    pub cost: u32,
    pub radius: i32,
    pub hp: u32,
    /// Taken off each hit, which still does at least 1.
    pub armor: u32,
    /// Points a tick.
    pub speed: i32,
    /// In tiles.
    pub sight: i32,
    /// In points, hull to hull.
    pub range: i32,
    pub min_damage: u32,
    pub max_damage: u32,
    /// Ticks from one shot to the next.
    pub cooldown: u32,
    /// Ticks to train.
    pub build_ticks: u32,
}

/// A control center, barracks or factory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct BuildingStats {
    pub cost: u32,
    /// In points; even, so that the edges fall on whole points.
    pub width: i32,
    /// In points; even, so that the edges fall on whole points.
    pub height: i32,
    pub hp: u32,
    /// Taken off each hit, which still does at least 1.
    pub armor: u32,
    /// In tiles.
    pub sight: i32,
    /// Ticks to build.
    pub build_ticks: u32,
}

/// A mineral patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct PatchStats {
    pub radius: i32,
    /// Minerals in a fresh patch.
    pub amount: u32,
}

/// A sheep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SheepStats {
    pub radius: i32,
    /// Points a tick.
    pub speed: i32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_ticks: 9600,
            starting_minerals: 600,
            starting_workers: 6,
            max_units: 400,
            mining_ticks: 4,
            max_load: 10,
            miners_per_patch: 4,
            mine_reach: 2,
            return_reach: 3,
            build_reach: 4,
            extra_clusters: 4,
            patches_per_cluster: 8,
            sheep: 20,
            stats: Stats::default(),
        }
    }
}

impl Default for Stats {
    #[rustfmt::skip]
    fn default() -> Self {
        Self {
            worker: UnitStats {
                cost: 50, radius: 3, hp: 60, armor: 0, speed: 4, sight: 6,
                range: 4, min_damage: 4, max_damage: 6, cooldown: 8, build_ticks: 56,
            },
            marine: UnitStats {
                cost: 50, radius: 4, hp: 40, armor: 0, speed: 3, sight: 6,
                range: 64, min_damage: 5, max_damage: 7, cooldown: 8, build_ticks: 64,
            },
            tank: UnitStats {
                cost: 200, radius: 7, hp: 150, armor: 1, speed: 3, sight: 8,
                range: 112, min_damage: 26, max_damage: 34, cooldown: 24, build_ticks: 160,
            },
            control_center: BuildingStats {
                cost: 600, width: 62, height: 62, hp: 1700, armor: 2, sight: 4, build_ticks: 304,
            },
            barracks: BuildingStats {
                cost: 400, width: 62, height: 46, hp: 1150, armor: 2, sight: 4, build_ticks: 200,
            },
            factory: BuildingStats {
                cost: 400, width: 62, height: 46, hp: 1400, armor: 2, sight: 4, build_ticks: 200,
            },
            minerals: PatchStats { radius: 6, amount: 1000 },
            sheep: SheepStats { radius: 4, speed: 1 },
        }
    }
}

impl Stats {
    /// The stats of `kind`, if it is a unit.
    pub fn unit(&self, kind: Kind) -> Option<&UnitStats> {
        match kind {
            Kind::Worker => Some(&self.worker),
            Kind::Marine => Some(&self.marine),
            Kind::Tank => Some(&self.tank),
            _ => None,
        }
    }

    /// The stats of `kind`, if it is a building.
    pub fn building(&self, kind: Kind) -> Option<&BuildingStats> {
        match kind {
            Kind::ControlCenter => Some(&self.control_center),
            Kind::Barracks => Some(&self.barracks),
            Kind::Factory => Some(&self.factory),
            _ => None,
        }
    }

    /// The outline of `kind`, in points.
    #[inline]
    pub fn hull(&self, kind: Kind) -> Hull {
        let neutral = if kind == Kind::Sheep { self.sheep.radius } else { self.minerals.radius };
        self.either(kind, |it| Hull::circle(it.radius), |it| Hull::rectangle(it.width, it.height))
            .unwrap_or(Hull::circle(neutral))
    }

    /// In minerals; 0 for a neutral kind.
    pub fn cost(&self, kind: Kind) -> u32 {
        self.either(kind, |it| it.cost, |it| it.cost).unwrap_or(0)
    }

    /// When unhurt; 0 for a neutral kind.
    pub fn hp(&self, kind: Kind) -> u32 {
        self.either(kind, |it| it.hp, |it| it.hp).unwrap_or(0)
    }

    /// Taken off each hit; 0 for a neutral kind.
    pub fn armor(&self, kind: Kind) -> u32 {
        self.either(kind, |it| it.armor, |it| it.armor).unwrap_or(0)
    }

    /// In tiles; 0 for a neutral kind.
    #[inline]
    pub fn sight(&self, kind: Kind) -> i32 {
        self.either(kind, |it| it.sight, |it| it.sight).unwrap_or(0)
    }

    /// Ticks to train or build; 0 for a neutral kind.
    pub fn build_ticks(&self, kind: Kind) -> u32 {
        self.either(kind, |it| it.build_ticks, |it| it.build_ticks).unwrap_or(0)
    }

    fn either<T>(
        &self,
        kind: Kind,
        of_unit: impl FnOnce(&UnitStats) -> T,
        of_building: impl FnOnce(&BuildingStats) -> T,
    ) -> Option<T> {
        self.unit(kind).map(of_unit).or_else(|| self.building(kind).map(of_building))
    }
}
