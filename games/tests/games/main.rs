//! Holds each game to its rules, through the input that a player has.

mod breaker;
mod defence;
mod miner;
mod racer;
mod shell;
mod stacker;
mod table;
