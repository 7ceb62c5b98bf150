use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::{Id, Kind};

/// An order to the own object `id`. Only `move` walks; the others need their target in reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "do", rename_all = "snake_case", expecting = "an object with a \"do\" field")]
pub enum Action {
    /// Walks straight to a point, and stops on contact.
    Move {
        id: Id,
        #[serde(deserialize_with = "rounded")]
        #[cfg_attr(feature = "schema", schemars(with = "f64"))]
        x: i32,
        #[serde(deserialize_with = "rounded")]
        #[cfg_attr(feature = "schema", schemars(with = "f64"))]
        y: i32,
        /// Points a tick; the unit's own speed when absent or higher.
        #[serde(default, deserialize_with = "rounded_if_any")]
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "schema", schemars(with = "Option<f64>"))]
        speed: Option<i32>,
    },
    /// Shoots at an enemy for as long as it is visible and in range.
    Attack { id: Id, target: Id },
    /// Mines a patch until the worker is full.
    Mine { id: Id, target: Id },
    /// Hands the worker's load to a control center.
    Return { id: Id, target: Id },
    /// Starts a building with its centre at a point.
    Build {
        id: Id,
        kind: Kind,
        #[serde(deserialize_with = "rounded")]
        #[cfg_attr(feature = "schema", schemars(with = "f64"))]
        x: i32,
        #[serde(deserialize_with = "rounded")]
        #[cfg_attr(feature = "schema", schemars(with = "f64"))]
        y: i32,
    },
    /// Starts a unit in a building.
    Train { id: Id, kind: Kind },
    /// Ends moving, mining and attacking, or ends training with a refund.
    Stop { id: Id },
}

impl Action {
    /// The object that the order is for.
    pub fn id(&self) -> Id {
        match *self {
            Self::Move { id, .. }
            | Self::Attack { id, .. }
            | Self::Mine { id, .. }
            | Self::Return { id, .. }
            | Self::Build { id, .. }
            | Self::Train { id, .. }
            | Self::Stop { id } => id,
        }
    }
}

/// Any JSON number, as the nearest `i32`.
struct Rounded(i32);

impl<'de> Deserialize<'de> for Rounded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_f64(RoundedVisitor)
    }
}

struct RoundedVisitor;

impl Visitor<'_> for RoundedVisitor {
    type Value = Rounded;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Rounded, E> {
        Ok(Rounded(number.round() as i32))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Rounded, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Rounded, E> {
        self.visit_f64(number as f64)
    }
}

fn rounded<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    Ok(Rounded::deserialize(deserializer)?.0)
}

fn rounded_if_any<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<i32>, D::Error> {
    Ok(Option::<Rounded>::deserialize(deserializer)?.map(|number| number.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_are_rounded_and_huge_numbers_saturate() {
        let action = r#"{"do":"move","id":7,"x":2.5,"y":-1e30,"speed":1.4,"note":"ignored"}"#;
        assert_eq!(
            serde_json::from_str::<Action>(action).unwrap(),
            Action::Move { id: 7, x: 3, y: i32::MIN, speed: Some(1) }
        );
    }
}
