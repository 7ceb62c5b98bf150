use std::fmt;

use serde::{Deserialize, Serialize};

use super::Point;
use crate::Rejection;

/// An object's number. Each seat has its own numbering, from 1 in order of first sight.
pub type Id = u32;

/// What a seat may know at one tick.
///
/// A full view lists every visible object in `objects`. A delta lists only what changed since the
/// seat's last message, and [`View::apply_delta`] brings the full list up to date with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct View {
    /// The seat's stock.
    pub minerals: u32,
    /// Tiles discovered since the last message: x, y, and 1 if blocked.
    pub tiles: Vec<(i32, i32, u8)>,
    /// In order of id. In a delta, only those that came into sight.
    pub objects: Vec<Object>,
    /// Only in a delta: the id, x and y of each object that moved.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub moved: Vec<(Id, i32, i32)>,
    /// Only in a delta: the id and new `hp` of each object where that changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hp: Vec<(Id, u32)>,
    /// Only in a delta: the id and new `amount` of each object where that changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub amount: Vec<(Id, u32)>,
    /// Only in a delta: the id and new `activity` of each object where that changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub activity: Vec<(Id, Option<Activity>)>,
    /// Only in a delta: the id and new `carrying` of each object where that changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub carrying: Vec<(Id, u32)>,
    /// Only in a delta: objects that died or left sight.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gone: Vec<Id>,
}

impl View {
    /// Turns `objects`, the full list at the previous message, into the full list at this one.
    pub fn apply_delta(&self, objects: &mut Vec<Object>) {
        if !self.gone.is_empty() {
            objects.retain(|object| !self.gone.contains(&object.id));
        }
        let mut change = |id: Id, edit: &dyn Fn(&mut Object)| {
            if let Ok(index) = objects.binary_search_by_key(&id, |object| object.id) {
                edit(&mut objects[index]);
            }
        };
        self.moved.iter().for_each(|&(id, x, y)| change(id, &|it| (it.x, it.y) = (x, y)));
        self.hp.iter().for_each(|&(id, hp)| change(id, &|it| it.hp = Some(hp)));
        self.amount.iter().for_each(|&(id, amount)| change(id, &|it| it.amount = Some(amount)));
        self.activity.iter().for_each(|&(id, activity)| change(id, &|it| it.activity = activity));
        self.carrying.iter().for_each(|&(id, load)| change(id, &|it| it.carrying = Some(load)));
        for &object in &self.objects {
            objects.insert(objects.partition_point(|other| other.id < object.id), object);
        }
    }
}

/// Something on the map, as one seat sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Object {
    pub id: Id,
    pub kind: Kind,
    pub owner: Owner,
    /// Of the centre, to the nearest point.
    pub x: i32,
    /// Of the centre, to the nearest point.
    pub y: i32,
    /// Of a unit or building.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hp: Option<u32>,
    /// Minerals left in a patch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<u32>,
    /// Of an own object. An enemy shows only `under_construction`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub activity: Option<Activity>,
    /// The load of an own worker.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carrying: Option<u32>,
}

impl Object {
    /// The centre.
    pub fn position(&self) -> Point {
        Point::new(self.x, self.y)
    }

    /// Whether the object is seen to be doing `activity`.
    pub fn is(&self, activity: Activity) -> bool {
        self.activity == Some(activity)
    }
}

/// What an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Worker,
    Marine,
    Tank,
    ControlCenter,
    Barracks,
    Factory,
    Minerals,
    Sheep,
}

impl Kind {
    /// Whether this is a worker, marine or tank.
    pub fn is_unit(self) -> bool {
        matches!(self, Self::Worker | Self::Marine | Self::Tank)
    }

    /// Whether this is a control center, barracks or factory.
    pub fn is_building(self) -> bool {
        self.trains().is_some()
    }

    /// The unit that this building trains.
    pub fn trains(self) -> Option<Self> {
        match self {
            Self::ControlCenter => Some(Self::Worker),
            Self::Barracks => Some(Self::Marine),
            Self::Factory => Some(Self::Tank),
            _ => None,
        }
    }

    /// The finished buildings that a player needs before starting this one.
    pub fn prerequisites(self) -> &'static [Self] {
        match self {
            Self::Barracks => &[Self::ControlCenter],
            Self::Factory => &[Self::ControlCenter, Self::Barracks],
            _ => &[],
        }
    }
}

impl fmt::Display for Kind {
    /// The name in messages, such as `control_center`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// Whose an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    Me,
    Enemy,
    Neutral,
}

/// What an object is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    Idle,
    Moving,
    Attacking,
    Mining,
    /// A worker inside a building site. It takes no orders.
    Building,
    Training,
    UnderConstruction,
}

/// Something that happened since the seat's last message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// An own unit touched something and stopped.
    Blocked { id: Id },
    /// A unit or building was destroyed in sight.
    Died { id: Id },
    /// A patch ran out in sight.
    Exhausted { id: Id },
    /// An action was illegal or ill-formed, and changed nothing.
    Rejected(Rejection),
    /// An event from a later version of the game.
    #[serde(other)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    Unknown,
}
