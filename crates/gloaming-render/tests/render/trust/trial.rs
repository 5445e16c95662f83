//! Draws a scene with each odd copy of one value in it, and notes what goes wrong.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gloaming_render::{Headless, RenderError};
use gloaming_scene::{
    glam::{Vec3, uvec2, vec3},
    *,
};

use super::spoil::{Spoil, Spoilt, spoilt};
use crate::crop;

pub const PALE: Color = Color::hex(0xd0d8e0);
/// Where the odd item is. The western third of the picture is out of its reach.
pub const THERE: Vec3 = vec3(20.0, -2.0, 0.0);
/// Nothing here is darker in the ambient light alone.
const DARKEST: u8 = 24;

/// A scene that has something of everything in the west, for an odd item to disturb.
pub struct Trial<'h> {
    pub scene: Scene,
    pub camera: Camera,
    pub image: Handle<Image>,
    pub mesh: Handle<Mesh>,
    pub carrier: Handle<Sprite>,
    headless: &'h mut Headless,
    /// How many pixels in the west a valid item may change.
    pub leeway: usize,
    valid_count: u32,
    faults: Vec<String>,
}

impl<'h> Trial<'h> {
    pub fn bare(headless: &'h mut Headless) -> Self {
        let mut scene = Scene::new();
        scene.time = 0.5;
        (scene.sky.ambient, scene.sky.windows) = (Some(Color::hex(0x808080)), Some(1.0));
        scene.add(Sprite::rectangle(4000.0, 4000.0).color(Color::hex(0xc0c0c0)).order(-9));
        let image = scene
            .add(Image::from_fn(12, 12, |x, y| [240 - 4 * x as u8, 230, 240 - 4 * y as u8, 255]));
        let mesh = scene.add(Mesh::cuboid(Vec3::splat(6.0)).unwrap());
        let carrier = scene.add(Sprite { position: THERE, ..Sprite::default() });
        scene.add(Light::point(70.0).at(-30.0, -16.0).z(14.0).intensity(0.4));
        let camera = Camera::new(63, 35).background(PALE);
        Self {
            scene,
            camera,
            image,
            mesh,
            carrier,
            headless,
            leeway: 0,
            valid_count: 0,
            faults: Vec::new(),
        }
    }

    pub fn new(headless: &'h mut Headless) -> Self {
        let mut trial = Self::bare(headless);
        let scene = &mut trial.scene;
        scene.sun = Some(Sun::new(250.0, 50.0).intensity(0.2));
        scene.add(Occluder::cylinder(2.0).at(-25.0, -10.0).height(6.0));
        // Only their depths say which of these three is in front where.
        scene
            .add(Sprite::rectangle(6.0, 12.0).upright().at(-22.0, 0.0).color(Color::hex(0xff9090)));
        scene.add(Sprite::rectangle(14.0, 6.0).at(-22.0, 1.0).z(4.0).color(Color::hex(0x90ff90)));
        scene.add(Model::mesh(trial.mesh).at(-26.0, 4.0));
        trial
    }

    /// The picture, once the scene has also answered some queries.
    fn picture(&mut self) -> Result<Image, RenderError> {
        let world = self.scene.world();
        let light = world.light_at(THERE + vec3(7.0, 3.0, 1.0));
        assert!(light.is_finite() || self.scene.validate().is_err(), "the light is {light}");
        world.visible_area(&Viewer::new(30.0).at(5.0, 0.0).z(2.0), 0.0);
        world.line_of_sight(Vec3::ZERO, 2.0 * THERE);
        self.scene.art_bounds(self.camera.projection);
        drop(world);
        self.headless.render(&self.scene, &self.camera)
    }

    fn judge(
        &mut self,
        name: &str,
        fault: impl FnOnce(Result<Image, RenderError>) -> Option<String>,
    ) {
        // A test that hangs shows the last of these.
        println!("{name}");
        let picture = catch_unwind(AssertUnwindSafe(|| self.picture()));
        let fault = picture.map_or(Some("panics".into()), fault);
        self.faults.extend(fault.map(|fault| format!("{name}: {fault}")));
    }

    /// Two in three valid values are not drawn, unless `GLOAMING_THOROUGH` is set.
    fn passes_over(&mut self) -> bool {
        self.valid_count += 1;
        !self.valid_count.is_multiple_of(3) && std::env::var_os("GLOAMING_THOROUGH").is_none()
    }

    /// `add` puts a value in the scene and says whether it is valid.
    pub fn each<T: Spoil + Clone>(
        &mut self,
        kind: &str,
        sound: T,
        add: impl Fn(&mut Scene, T) -> (bool, Removal),
    ) {
        let without = self.picture().unwrap();
        let (is_valid, remove) = add(&mut self.scene, sound.clone());
        assert!(is_valid && self.picture().unwrap() != without, "the sound {kind} must show");
        remove(&mut self.scene);

        let mut invalid = Vec::new();
        for Spoilt { value, name, is_far_reaching } in spoilt(&sound) {
            let (is_valid, remove) = add(&mut self.scene, value.clone());
            if !is_valid || self.passes_over() {
                remove(&mut self.scene);
                invalid.extend((!is_valid).then_some(value));
                continue;
            }
            let reaches_west = is_far_reaching && !name.starts_with("position");
            let leeway = if reaches_west { usize::MAX } else { self.leeway };
            self.judge(&format!("{kind}.{name}"), |picture| {
                let picture = match picture {
                    Ok(picture) => picture,
                    Err(error) => return Some(error.to_string()),
                };
                let [west, before] =
                    [&picture, &without].map(|it| crop(it, uvec2(0, 0), uvec2(18, 35)));
                darkness(&picture).or(difference(&west, &before, leeway))
            });
            remove(&mut self.scene);
        }
        let invalid: Vec<_> = invalid.into_iter().map(|it| add(&mut self.scene, it).1).collect();
        self.judge(&format!("each invalid {kind}"), |picture| {
            difference(&picture.unwrap(), &without, 0)
        });
        invalid.into_iter().for_each(|remove| remove(&mut self.scene));
    }

    /// `set` puts a value in the settings or the camera. An invalid one must be refused.
    pub fn each_setting<T: Spoil + Clone>(&mut self, kind: &str, sound: T, set: fn(&mut Self, T)) {
        for Spoilt { value, name, .. } in spoilt(&sound) {
            set(self, value);
            let is_valid = self.scene.validate().is_ok()
                && self.camera.validate().is_ok()
                && self.camera.size.to_array().iter().all(|it| (1..=MAX_IMAGE_SIDE).contains(it));
            if is_valid && self.passes_over() {
                continue;
            }
            let is_meant = name.starts_with("exposure") || name.starts_with("background.a");
            self.judge(&format!("{kind}.{name}"), |picture| match picture {
                Ok(picture) if is_valid => darkness(&picture).filter(|_| !is_meant),
                Err(RenderError::Scene(_) | RenderError::Camera(_)) if !is_valid => None,
                other => Some(format!("gives {other:?}")),
            });
        }
        set(self, sound);
    }

    pub fn end(self) {
        assert!(self.faults.is_empty(), "{}", self.faults.join("\n"));
    }
}

pub type Removal = Box<dyn FnOnce(&mut Scene)>;

pub fn removal<T: Item>(handle: Handle<T>) -> Removal {
    Box::new(move |scene| _ = scene.remove(handle))
}

fn darkness(picture: &Image) -> Option<String> {
    let is_dark = |&&[r, g, b, a]: &&[u8; 4]| r.max(g).max(b) < DARKEST || a < 255;
    let count = picture.pixels().iter().filter(is_dark).count();
    (count > 0).then(|| format!("{count} pixels are black"))
}

fn difference(one: &Image, other: &Image, leeway: usize) -> Option<String> {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 3);
    let count = one.pixels().iter().zip(other.pixels()).filter(differs).count();
    (count > leeway).then(|| format!("{count} other pixels change"))
}
