//! Loads small files of our own, and holds the scenes and pictures to what the formats say.

mod bad_input;
mod blocking;
mod buildings;
mod cameras;
mod gltf;
mod gltf_samples;
mod kit;
mod lamps;
mod luts;
mod materials;
mod models;
mod particles;
mod samples;
mod scene_files;
mod stance;
mod tiled;
mod volumes;
