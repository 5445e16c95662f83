//! A figure, a lamp and daylight to try a building with. None of it is saved.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, vec2};
use gloaming_scene::{Color, Image, Light, Occluder, Scene, Sprite};

const LAMP_HEIGHT: f32 = 18.0;

/// Hair, skin, cloak, its shade, and boots.
const INKS: [(u8, u32); 5] =
    [(b'h', 0x5a3a2e), (b's', 0xf0c8a0), (b'c', 0xc8504a), (b'd', 0x96383e), (b'b', 0x3a3046)];
#[rustfmt::skip]
const DRAWING: [&[u8; 10]; 24] = [
    b"   hhhh   ", b"  hhhhhh  ", b"  hhsshh  ", b"  hssssh  ", b"  sbssbs  ", b"  ssssss  ",
    b"   ssss   ", b"  dccccd  ", b" cccccccd ", b"cccccccccd", b"ccdccccdcd", b"ccdccccdcd",
    b"ccdccccdcd", b"ccdhhhhdcd", b"ssdccccdss", b"  cccccd  ", b"  cccccd  ", b" ccccccdd ",
    b" ccccccdd ", b"  bb  bb  ", b"  bb  bb  ", b"  bb  bb  ", b"  bb  bb  ", b" bbb  bbb ",
];

static FIGURE: LazyLock<Image> = LazyLock::new(|| {
    Image::from_fn(10, 24, |x, y| {
        let ink = INKS.iter().find(|ink| ink.0 == DRAWING[y as usize][x as usize]);
        ink.map_or([0; 4], |ink| Color::hex(ink.1).to_bytes())
    })
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prop {
    Figure,
    Lamp,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Rehearsal {
    /// Whether a building's own file is shown on a lawn, at `hour`.
    pub is_outdoors: bool,
    pub hour: f32,
    pub has_figure: bool,
    pub has_lamp: bool,
    figure: Vec2,
    lamp: Vec2,
}

impl Rehearsal {
    /// Stands the figure and the lamp on either side of a point.
    pub fn gather(&mut self, point: Vec2, apart: f32) {
        (self.figure, self.lamp) = (point + vec2(-apart, -14.0), point + vec2(apart, -14.0));
    }

    pub fn foot(&mut self, prop: Prop) -> &mut Vec2 {
        if prop == Prop::Figure { &mut self.figure } else { &mut self.lamp }
    }

    /// Each prop that is out, and the point that it is held by.
    pub fn props(&self) -> impl Iterator<Item = (Prop, Vec3)> {
        let figure = self.has_figure.then_some((Prop::Figure, self.figure.extend(12.0)));
        figure
            .into_iter()
            .chain(self.has_lamp.then_some((Prop::Lamp, self.lamp.extend(LAMP_HEIGHT))))
    }

    /// Puts it all in a scene, for as long as that is drawn.
    pub fn staged(&self, scene: &mut Scene, draw: impl FnOnce(&Scene)) {
        let (hour, image) = (scene.sky.hour, scene.add(FIGURE.clone()));
        let mut sprites = Vec::new();
        if self.is_outdoors {
            scene.sky.hour = Some(self.hour);
            sprites.push(
                scene.add(Sprite::rectangle(2e5, 2e5).color(Color::hex(0x7c9468)).order(i32::MIN)),
            );
        }
        if self.has_figure {
            let figure = Sprite::new(image).upright().at(self.figure.x, self.figure.y);
            let figure = scene.add(figure.visitor(true).on_platforms(true).shadow(true));
            scene.add(Occluder::cylinder(3.0).height(22.0).silhouette(true).attach(figure));
            sprites.push(figure);
        }
        if self.has_lamp {
            let bearer =
                scene.add(Sprite::default().at(self.lamp.x, self.lamp.y).on_platforms(true));
            let lamp = Light::point(130.0).z(LAMP_HEIGHT).color(Color::hex(0xffd090));
            scene.add(lamp.source_radius(2.0).attach(bearer));
            sprites.push(bearer);
        }
        draw(scene);
        sprites.into_iter().for_each(|sprite| drop(scene.remove(sprite)));
        scene.remove(image);
        scene.sky.hour = hour;
    }
}
