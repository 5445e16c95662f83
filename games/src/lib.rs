//! Five small games on Gloaming's public API, and the shell that they share.
//!
//! Each game is a folder that fills in one [`Entry`]. A [`Session`] plays it in a
//! [`Frame`](gloaming::window::Frame), in a window, a browser or a test.

pub mod breaker;
pub mod defence;
pub mod miner;
pub mod racer;
mod shell;
pub mod stacker;

use shell::physics;
#[cfg(not(target_family = "wasm"))]
pub use shell::program::main;
pub use shell::{Entry, Game, Session, TICK, pilot, ui};

/// Every game.
pub const GAMES: &[&Entry] =
    &[&miner::ENTRY, &stacker::ENTRY, &defence::ENTRY, &breaker::ENTRY, &racer::ENTRY];

/// The names that [`Session::start`] takes.
pub const NAMES: [&str; GAMES.len()] = {
    let (mut names, mut index) = ([""; GAMES.len()], 0);
    while index < names.len() {
        names[index] = GAMES[index].name;
        index += 1;
    }
    names
};
