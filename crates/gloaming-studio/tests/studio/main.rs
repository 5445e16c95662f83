//! Drives the editor's real interface, with a pointer and keys.

mod buildings;
mod desk;
mod painting;
mod safety;
mod scenes;
