//! A building's inside and its outside.

use gloaming_scene::{Blueprint, Handle, Reveal, Sprite};

use super::{Gathering, extras::Extras, list::Stage, quad::Quad};

impl Gathering<'_> {
    /// `outside` is the sprite's own quad.
    pub(super) fn add_building(
        &mut self,
        handle: Handle<Sprite>,
        sprite: &Sprite,
        blueprint: &Blueprint,
        outside: Quad,
        stage: Stage,
    ) {
        let (world, projection) = (self.world, self.view.camera.projection);
        let open = world.openness(handle);
        if let Some(interior) = blueprint.interior.as_ref().filter(|_| open > 0.0)
            && let Some(shown) = self.looks.show(world.scene(), self.atlas, &interior.art)
        {
            let larger = shown.region.size.as_vec2() / outside.shown.region.size.as_vec2();
            let (right, up) = (outside.right * larger.x, outside.up * larger.y);
            let corner = outside.corner + (outside.right - right) / 2.0;
            let core = self.core(&interior.art, shown, right, up);
            let relief = self.reliefs.of_building(blueprint, shown.region.size, true, projection);
            let extras = Extras { relief: relief.as_deref(), ..Extras::default() };
            self.add_with(
                sprite,
                Quad { shown, corner, right, up, core, ..outside },
                extras,
                stage,
            );
        }
        let relief =
            self.reliefs.of_building(blueprint, outside.shown.region.size, false, projection);
        let glow = blueprint.window_color.a * world.daylight().windows_of(handle);
        let windows = blueprint.window_map.filter(|_| glow > 0.0 && sprite.lit);
        let fades = blueprint.reveal == Reveal::Fade || open == 1.0;
        let extras = Extras {
            relief: relief.as_deref(),
            windows: windows.map(|map| (map, blueprint.window_color.alpha(glow))),
            faded: if fades { open } else { 0.0 },
            dissolved: if fades { 0.0 } else { open },
        };
        self.add_with(sprite, outside, extras, stage);
    }
}
