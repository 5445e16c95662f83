//! Loads small files of our own, and holds the scenes and pictures to what the formats say.

mod aseprite;
mod auto_normals;
mod bad_input;
mod blocking;
mod buildings;
mod cameras;
mod gltf;
mod gltf_samples;
mod kit;
mod lamps;
mod ldtk;
mod ldtk_samples;
mod luts;
mod materials;
mod models;
mod normal_samples;
mod particles;
mod samples;
mod saved;
mod scene_files;
mod schema;
mod stance;
mod tiled;
mod tiled_versions;
mod volumes;
