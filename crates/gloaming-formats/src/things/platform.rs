//! A platform's keys.

use gloaming_scene::Platform;

use crate::keys::{Keys, set_fields};

/// Reads all but a platform's name and carrier.
pub fn read(keys: &Keys) -> Option<Platform> {
    let size = keys.need("size");
    let mut platform = Platform::rectangle(1.0, 1.0);
    platform.size = size.unwrap_or(platform.size);
    set_fields!(keys, platform; position, rotation);
    read_top(keys, &mut platform);
    size.map(|_| platform)
}

/// Reads all but a platform's name, carrier, size and place.
pub fn read_top(keys: &Keys, platform: &mut Platform) {
    set_fields!(keys, platform; steps, bridge, enabled);
    // Steps start on the ground unless they say how far they climb.
    let from_the_ground = if platform.steps > 0 { platform.position.z } else { 0.0 };
    platform.rise = keys.get("rise").unwrap_or(from_the_ground);
    keys.check(platform.validate());
}
