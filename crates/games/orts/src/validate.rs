//! The range of every setting.
//!
//! Within these, no sum overflows, every unit fits through a gap of one tile, and a control
//! center fits inside the arc of its mineral cluster.

use arena_game::{SettingError, check_range};
use arena_protocol::orts::{BuildingStats, Kind, Settings, UnitStats};

const LARGE: u32 = 1_000_000;

/// Checks each named field of `$table` against its range.
macro_rules! check_fields {
    ($prefix:expr, $table:expr, { $($field:ident: $range:expr),* $(,)? }) => {
        $(check_range(format_args!("{}{}", $prefix, stringify!($field)), $table.$field, $range)?;)*
    };
}

pub(crate) fn validate(settings: &Settings) -> Result<(), SettingError> {
    check_fields!("", settings, {
        max_ticks: 1..=100_000,
        starting_minerals: 0..=LARGE,
        max_units: 1..=1000,
        starting_workers: 0..=settings.max_units.min(400),
        mining_ticks: 1..=1000,
        max_load: 1..=1000,
        miners_per_patch: 1..=100,
        mine_reach: 1..=16,
        return_reach: 1..=16,
        build_reach: 1..=16,
        extra_clusters: 0..=6,
        patches_per_cluster: 1..=12,
        sheep: 0..=200,
    });
    let stats = &settings.stats;
    check_fields!("stats.minerals.", stats.minerals, { radius: 1..=7, amount: 1..=LARGE });
    check_fields!("stats.sheep.", stats.sheep, { radius: 1..=7, speed: 1..=16 });
    for kind in
        [Kind::Worker, Kind::Marine, Kind::Tank, Kind::ControlCenter, Kind::Barracks, Kind::Factory]
    {
        let prefix = format!("stats.{kind}.");
        stats.unit(kind).map_or(Ok(()), |unit| validate_unit(&prefix, unit))?;
        stats.building(kind).map_or(Ok(()), |building| validate_building(&prefix, building))?;
    }
    Ok(())
}

fn validate_unit(prefix: &str, unit: &UnitStats) -> Result<(), SettingError> {
    check_fields!(prefix, unit, {
        cost: 1..=LARGE,
        radius: 1..=7,
        hp: 1..=LARGE,
        armor: 0..=LARGE,
        speed: 1..=16,
        sight: 2..=64,
        range: 1..=1024,
        min_damage: 1..=LARGE,
        max_damage: unit.min_damage..=LARGE,
        cooldown: 1..=LARGE,
        build_ticks: 1..=LARGE,
    });
    Ok(())
}

fn validate_building(prefix: &str, building: &BuildingStats) -> Result<(), SettingError> {
    check_fields!(prefix, building, {
        cost: 1..=LARGE,
        width: 16..=80,
        height: 16..=80,
        hp: 1..=LARGE,
        armor: 0..=LARGE,
        sight: 2..=64,
        build_ticks: 1..=LARGE,
    });
    for (field, size) in [("width", building.width), ("height", building.height)] {
        if size % 2 != 0 {
            let problem = format!("is {size}, but must be even");
            return Err(SettingError { key: format!("{prefix}{field}"), problem });
        }
    }
    Ok(())
}
