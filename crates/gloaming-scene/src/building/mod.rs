//! Buildings in a scene: readying a kind, placing it, and what changes with time and visitors.

mod smoke;
mod visits;
mod windows;

use std::{fmt, ops::Deref, sync::Arc};

use glam::{Vec2, Vec3};

use crate::{
    Art, Bounds, Building, Handle, Light, Occluder, Platform, Projection, Region, Relief, Scene,
    Sprite,
    invalid::{self, Invalid},
};

/// A [`Building`] that is ready to be placed in the scene that defined it. Clones share it.
#[derive(Clone)]
pub struct Blueprint(Arc<Plans>);

struct Plans {
    building: Building,
    window_lamps: Vec<Light>,
    /// The part of the picture that its interior may reach, under any projection.
    reach: Bounds,
}

impl Blueprint {
    /// A number that no other blueprint has while this one lives.
    #[inline]
    pub fn id(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// Drapes a frame of `size` pixels of its outside, or of its `inside`. With no volume,
    /// platform or surface behind it, it just stands upright.
    pub fn relief(&self, size: Vec2, inside: bool, projection: Projection) -> Relief {
        Relief::of_building(self, size, inside, projection)
    }

    #[inline]
    pub(crate) fn reach(&self) -> Bounds {
        self.0.reach
    }
}

impl Deref for Blueprint {
    type Target = Building;

    #[inline]
    fn deref(&self) -> &Building {
        &self.0.building
    }
}

impl PartialEq for Blueprint {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Blueprint").field(&self.art.image).finish()
    }
}

impl Scene {
    /// Checks a kind of building against its images, and works out what all of its kind share.
    pub fn define(&self, building: Building) -> Result<Blueprint, Invalid> {
        building.validate()?;
        let size_of = |art: &Art, surfaces: &[crate::Surface]| {
            let missing =
                Invalid { key: "image", rule: "must be in the scene, and hold its region" };
            let size = art.first_frame(self).ok_or(missing)?.1.size;
            let fits = |rect: Region| rect.end().cmple(size).all();
            let all_fit = surfaces.iter().all(|surface| fits(surface.rect));
            invalid::require(all_fit, "rect", "must lie within the image").map(|()| size.as_vec2())
        };
        size_of(&building.art, &building.surfaces)?;
        let mut reach = Bounds::EMPTY;
        if let Some(interior) = &building.interior {
            reach = Relief::above_foot(size_of(&interior.art, &interior.surfaces)?);
        }
        let window_lamps = windows::lamps(self, &building);
        Ok(Blueprint(Arc::new(Plans { building, window_lamps, reach })))
    }

    /// Puts a building in the world, as an upright sprite with its volumes, platforms, lamps and smoke
    /// attached. Edit that sprite to move, mirror, scale, tint or hide it, and remove it to
    /// remove them all.
    ///
    /// ```
    /// use gloaming_scene::{Building, Image, Occluder, Scene, glam::vec3};
    ///
    /// let mut scene = Scene::new();
    /// let image = scene.add(Image::from_fn(64, 80, |_, _| [255; 4]));
    /// let walls = Occluder::rectangle(64.0, 48.0).at(0.0, 24.0).height(32.0);
    /// let barn = scene.define(Building::new(image).occluder(walls))?;
    /// scene.place(&barn, vec3(-50.0, 0.0, 0.0));
    /// let second = scene.place(&barn, vec3(50.0, 0.0, 0.0));
    /// scene.edit(second, |barn| barn.flip_x = true);
    /// assert_eq!(scene.count::<Occluder>(), 2);
    /// # Ok::<(), gloaming_scene::Invalid>(())
    /// ```
    pub fn place(&mut self, blueprint: &Blueprint, position: Vec3) -> Handle<Sprite> {
        let (art, building) = (blueprint.art.clone(), Some(blueprint.clone()));
        let sprite = self.add(Sprite { art, building, position, ..Sprite::default() }.upright());
        let attach = Some(sprite);
        for occluder in &blueprint.occluders {
            self.add(Occluder { attach, ..occluder.clone() });
        }
        for platform in &blueprint.platforms {
            self.add(Platform { attach, ..platform.clone() });
        }
        for chimney in &blueprint.chimneys {
            self.add(chimney.emitter().attach(sprite));
        }
        let own = blueprint.lights.iter().map(|light| light.clone().ignore_carrier(false));
        for mut light in own.chain(blueprint.0.window_lamps.iter().cloned()) {
            // Houses of one kind must not flicker in step.
            light.flicker.seed ^= (sprite.index() as u32).wrapping_mul(0x9e37_79b9);
            self.add(Light { attach, ..light });
        }
        sprite
    }
}

/// A number from 0 to 1 that is well spread among any run of sprites.
#[inline]
fn turn_of(sprite: Handle<Sprite>) -> f32 {
    ((sprite.index() as u32).wrapping_mul(0x9e37_79b9) >> 8) as f32 / (1 << 24) as f32
}
