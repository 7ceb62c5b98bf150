//! Bots that are Python scripts. Only the tests in `python` need the real interpreter.

mod contests;
mod folders;
mod python;
