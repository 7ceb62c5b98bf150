//! The built-in bots. They use the SDK as any contestant would.

pub mod delivery;
pub mod orts;
pub mod restocker;
pub mod transit;
