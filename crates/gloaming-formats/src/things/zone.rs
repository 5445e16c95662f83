//! A zone's keys.

use glam::Vec2;
use gloaming_scene::Zone;

use crate::keys::{Keys, set_fields};

/// Reads all but a zone's name, outline and place.
pub fn read(keys: &Keys, points: Option<Vec<Vec2>>) -> Option<Zone> {
    let ambient = keys.need("ambient");
    keys.skip(&["softness", "enabled"]);
    let mut zone = Zone::new(points?, ambient?);
    set_fields!(keys, zone; softness, enabled);
    keys.check(zone.validate());
    Some(zone)
}
