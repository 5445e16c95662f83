//! The keys of the sky, the sun and the day.

use gloaming_scene::{Clouds, Day, Grade, KeyFrame, Sky, Sun};

use super::{post, sky_box};
use crate::{
    keys::{Keys, set_fields},
    stage::Stage,
    tree::{Node, Value},
    values::{FromNode, words},
};

const HOUR_RULE: &str = "must be from 0 to 24, written as 19.5 or \"19:30\"";

/// Text that is not a time of day.
#[derive(Clone, Copy, Debug)]
pub struct BadHour;

impl std::fmt::Display for BadHour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the hour {HOUR_RULE}")
    }
}

impl std::error::Error for BadHour {}

/// Reads a time of day from 0 to 24, written as `19.5` or `19:30`.
pub fn parse_hour(text: &str) -> Result<f32, BadHour> {
    let past =
        |digits: &str| digits.parse::<u8>().ok().filter(|&past| past < 60 && digits.len() == 2);
    let on_the_clock = |hours: &str, minutes, seconds| {
        let parts = [hours.parse().ok()?, past(minutes)?, past(seconds)?].map(f32::from);
        Some(parts[0] + parts[1] / 60.0 + parts[2] / 3600.0)
    };
    let hour = match text.trim().split(':').collect::<Vec<_>>()[..] {
        [hours] => hours.parse().ok(),
        [hours, minutes] => on_the_clock(hours, minutes, "00"),
        [hours, minutes, seconds] => on_the_clock(hours, minutes, seconds),
        _ => None,
    };
    hour.filter(|hour| (0.0..=24.0).contains(hour)).ok_or(BadHour)
}

/// Writes a time of day as `19:30`.
pub fn format_hour(hour: f32) -> String {
    let minutes = (hour * 60.0).round().rem_euclid(24.0 * 60.0) as u32;
    format!("{}:{:02}", minutes / 60, minutes % 60)
}

words!(Grade { "neutral" => Neutral, "golden" => Golden, "moonlit" => Moonlit });

struct Hour(f32);

impl FromNode for Hour {
    fn from_node(node: &Node) -> Result<Self, String> {
        let number = node.number().map(|number| number.to_string());
        let hour = number.as_deref().or(node.text()).and_then(|text| parse_hour(text).ok());
        hour.map(Self).ok_or_else(|| HOUR_RULE.into())
    }
}

/// Reads the keys of `[sky]` that a map's properties may also hold.
pub fn read_light(keys: &Keys, sky: &mut Sky) {
    set_fields!(keys, sky; ambient);
    sky.hour = keys.get("hour").map(|Hour(hour)| hour).or(sky.hour);
}

/// Reads `[sky]`, `[sky_box]`, `[sun]` and `[[day]]`.
pub fn read(file: &Keys, stage: &mut Stage) {
    if let Some(keys) = file.table("sky") {
        let mut sky = stage.scene.sky;
        read_light(&keys, &mut sky);
        set_fields!(keys, sky; windows);
        sky.clouds = read_clouds(&keys);
        if is_sound(&keys, sky.validate()) {
            stage.scene.sky = sky;
        }
    }
    if let Some(keys) = file.table("sky_box") {
        stage.scene.sky_box = sky_box::read(&keys, stage);
    }
    if let Some(keys) = file.table("sun") {
        let mut sun = Sun::default();
        set_fields!(
            keys, sun; azimuth, elevation, color, intensity, softness, shading_azimuth,
            shadow_strength, shadow_length, max_shadow_length, mask,
        );
        stage.scene.sun = is_sound(&keys, sun.validate()).then_some(sun);
    }
    let frames: Vec<_> =
        file.tables("day", "day").filter_map(|keys| read_frame(&keys, stage)).collect();
    if !frames.is_empty() {
        stage.scene.day = Day { frames };
    }
}

/// Reports what is wrong with a table. What breaks a rule stays out of the scene, so that no later
/// check reports it again.
fn is_sound(keys: &Keys, checked: Result<(), gloaming_scene::Invalid>) -> bool {
    keys.check(checked.clone());
    keys.refuse_unknown();
    checked.is_ok()
}

/// `clouds = true`, or a table.
fn read_clouds(sky: &Keys) -> Option<Clouds> {
    let mut clouds = Clouds::default();
    if !matches!(sky.node("clouds")?.value, Value::Table(_)) {
        return sky.get::<bool>("clouds")?.then_some(clouds);
    }
    let keys = sky.table("clouds")?;
    set_fields!(keys, clouds; cover, strength, size, velocity);
    is_sound(&keys, clouds.validate()).then_some(clouds)
}

/// What a key frame leaves out is as the default day has it at that hour.
fn read_frame(keys: &Keys, stage: &mut Stage) -> Option<KeyFrame> {
    let Hour(hour) = keys.need("hour")?;
    let mut frame = stage.scene.day.at(hour)?;
    set_fields!(keys, frame; ambient, azimuth, elevation, color, intensity, windows, lamps, grade);
    frame.grade = post::read_lut(keys, stage).map_or(frame.grade, Grade::Lut);
    is_sound(keys, frame.validate()).then_some(frame)
}
