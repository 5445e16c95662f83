use std::sync::LazyLock;

use glam::{Vec3, vec3};

use crate::{Handle, Lut, Scene};

/// The colour grade of one [`KeyFrame`](super::KeyFrame).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grade {
    /// Changes nothing.
    #[default]
    Neutral,
    /// Amber highlights over violet shade, for a low sun.
    Golden,
    /// Dark colours fade towards blue-grey, as they do to the eye. What lamps light stays warm.
    Moonlit,
    /// A LUT of the scene's. One that is gone changes nothing.
    Lut(Handle<Lut>),
}

const SIZE: u32 = 17;

fn brightness(color: Vec3) -> f32 {
    color.dot(vec3(0.3, 0.55, 0.15))
}

// Both leave black and white alone.
static GOLDEN: LazyLock<Lut> = LazyLock::new(|| {
    Lut::from_fn(SIZE, |color| {
        let tint = vec3(0.02, -0.05, 0.14).lerp(vec3(0.26, 0.06, -0.2), brightness(color));
        color + tint * color * (1.0 - color)
    })
});

static MOONLIT: LazyLock<Lut> = LazyLock::new(|| {
    Lut::from_fn(SIZE, |color| {
        let darkness = (1.0 - color.max_element()).powi(2);
        color.lerp(brightness(color) * vec3(0.78, 1.0, 1.42), 0.6 * darkness)
    })
});

impl Grade {
    fn lut(self, scene: &Scene) -> Option<&Lut> {
        match self {
            Self::Neutral => None,
            Self::Golden => Some(&GOLDEN),
            Self::Moonlit => Some(&MOONLIT),
            Self::Lut(lut) => scene.get(lut),
        }
    }
}

impl Scene {
    /// The colour grade in force: two LUTs, and how far it is from the first to the second. `None`
    /// changes nothing. [`Post::lut`](field@crate::Post::lut) wins over the hour's.
    pub fn grade(&self) -> ([Option<&Lut>; 2], f32) {
        let hourly = self.sky.hour.and_then(|hour| self.day.around(hour));
        let (from, to, share) = match (self.post.lut, hourly) {
            (Some(lut), _) => (Grade::Lut(lut), Grade::Lut(lut), 0.0),
            (None, Some((before, after, share))) => (before.grade, after.grade, share),
            (None, None) => Default::default(),
        };
        match from == to || share == 0.0 {
            true => ([from.lut(self), None], 0.0),
            false => ([from.lut(self), to.lut(self)], share),
        }
    }
}
