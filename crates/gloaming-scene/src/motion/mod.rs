//! Parents and simple motion. Each is a function of the time alone, so any moment can be drawn.

mod path;

use glam::{Affine3A, Quat, Vec3};

pub use self::path::{Path, Repeat};
use crate::{
    Handle, Model, Scene, Sprite,
    builders::setters,
    invalid::{self, Checked, Invalid},
};

/// What a model, sprite, light, occluder or emitter moves with, and how it moves by itself.
///
/// From its position it goes along its path and round its orbit. There it turns to face the way
/// that it is going, then by its own rotation, and then it spins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    /// What its position and rotation are measured from. It is off while that is hidden or gone.
    pub parent: Option<Parent>,
    /// A steady turn about its own origin.
    pub spin: Option<Spin>,
    /// A circle round its position.
    pub orbit: Option<Orbit>,
    /// A line to travel along, measured from its position.
    pub path: Option<Path>,
    /// Whether its z counts from the height field under it.
    pub on_ground: bool,
    /// On the ground, it leans to the slope across this distance. With 0 it stays level.
    pub wheelbase: f32,
}

/// Something that other things can move with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Parent {
    /// A model or a group.
    Model(Handle<Model>),
    /// A node of a model's prefab, such as a hand, as it is animated.
    Node(Handle<Model>, usize),
    /// A sprite.
    Sprite(Handle<Sprite>),
}

impl Parent {
    /// For a node, its model.
    pub(crate) fn whole(self) -> Self {
        match self {
            Self::Node(model, _) => Self::Model(model),
            other => other,
        }
    }

    pub(crate) fn sprite(self) -> Option<Handle<Sprite>> {
        if let Self::Sprite(sprite) = self { Some(sprite) } else { None }
    }

    /// Its own motion, if it has any.
    pub fn motion(self, scene: &Scene) -> Option<&Motion> {
        match self {
            Self::Model(model) | Self::Node(model, _) => scene.get(model)?.motion.as_deref(),
            Self::Sprite(sprite) => scene.get(sprite)?.motion.as_deref(),
        }
    }
}

impl From<Handle<Model>> for Parent {
    fn from(model: Handle<Model>) -> Self {
        Self::Model(model)
    }
}

impl From<Handle<Sprite>> for Parent {
    fn from(sprite: Handle<Sprite>) -> Self {
        Self::Sprite(sprite)
    }
}

/// A steady turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spin {
    /// Degrees a second, counter-clockwise seen from the axis's tip.
    pub speed: f32,
    /// What it turns about, in the thing's own space.
    pub axis: Vec3,
    /// The angle at time 0.
    pub phase: f32,
}

impl Spin {
    /// Turns about the vertical.
    pub fn new(speed: f32) -> Self {
        Self { speed, axis: Vec3::Z, phase: 0.0 }
    }

    setters! { axis: Vec3, phase: f32 }

    /// The angle at a time, from 0 to 360.
    pub fn angle(&self, time: f64) -> f32 {
        (f64::from(self.phase) + f64::from(self.speed) * time).rem_euclid(360.0) as f32
    }

    fn validate(&self, key: &'static str) -> Checked {
        invalid::finite(key, [self.speed, self.phase])?;
        invalid::finite("axis", self.axis.to_array())?;
        invalid::require(self.axis.try_normalize().is_some(), "axis", "must not be all zeros")
    }
}

/// A circle round a thing's position. About the vertical, it starts in the east.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The circle's radius.
    pub radius: f32,
    /// Degrees a second, counter-clockwise seen from the axis's tip.
    pub speed: f32,
    /// What it goes round.
    pub axis: Vec3,
    /// The angle at time 0.
    pub phase: f32,
    /// Whether the thing turns to face the way that it is going.
    pub face: bool,
    /// Degrees by which a thing that faces its way leans into the turn.
    pub bank: f32,
}

impl Orbit {
    /// A level circle, on which the thing keeps its own rotation.
    pub fn new(radius: f32, speed: f32) -> Self {
        Self { radius, speed, axis: Vec3::Z, phase: 0.0, face: false, bank: 0.0 }
    }

    setters! { axis: Vec3, phase: f32, face: bool, bank: f32 }

    fn turning(&self) -> Spin {
        Spin { speed: self.speed, axis: self.axis, phase: self.phase }
    }

    /// The offset at a time, and the turn that takes east to the way that it is going.
    fn at(&self, time: f64) -> (Vec3, Quat) {
        let round = Quat::from_rotation_arc(Vec3::Z, self.axis.normalize())
            * Quat::from_rotation_z(self.turning().angle(time).to_radians());
        let way = if self.speed < 0.0 { -1.0 } else { 1.0 };
        let ahead = Quat::from_rotation_z(way * std::f32::consts::FRAC_PI_2)
            * Quat::from_rotation_x(-way * self.bank.to_radians());
        (round * Vec3::X * self.radius, round * ahead)
    }
}

impl Motion {
    /// The longest line of parents that a thing may have.
    pub const MOST_PARENTS: usize = 64;

    /// Whether it moves by itself, whatever its parent does.
    #[inline]
    pub fn is_timed(&self) -> bool {
        self.spin.is_some() || self.orbit.is_some() || self.path.is_some()
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.spin.iter().try_for_each(|spin| spin.validate("spin"))?;
        if let Some(orbit) = &self.orbit {
            invalid::not_negative("radius", orbit.radius)?;
            invalid::finite("bank", [orbit.bank])?;
            orbit.turning().validate("orbit")?;
        }
        self.path.iter().try_for_each(Path::validate)?;
        invalid::not_negative("wheelbase", self.wheelbase)
    }

    /// The same for a thing that may be attached to a sprite, which is a parent already.
    pub fn validate_beside(&self, attach: Option<Handle<Sprite>>) -> Checked {
        let is_one = attach.is_none() || self.parent.is_none();
        invalid::require(is_one, "parent", "cannot be given to what is attached to a sprite")?;
        let is_level = attach.is_none() || !self.on_ground;
        invalid::require(is_level, "on_ground", "cannot be set on what is attached to a sprite")?;
        self.validate()
    }

    /// Where its path and orbit have taken a thing at a time, and whether they have turned it.
    pub(crate) fn travel(&self, position: Vec3, time: f64) -> (Affine3A, bool) {
        let (mut at, mut facing) = (position, None);
        if let Some(path) = &self.path {
            let (offset, ahead) = path.at(time);
            let climb = ahead.z.atan2(ahead.truncate().length());
            let turn =
                Quat::from_rotation_z(ahead.y.atan2(ahead.x)) * Quat::from_rotation_y(-climb);
            (at, facing) = (at + offset, path.face.then_some(turn));
        }
        if let Some(orbit) = &self.orbit {
            let (offset, turn) = orbit.at(time);
            (at, facing) = (at + offset, orbit.face.then_some(turn).or(facing));
        }
        (Affine3A::from_rotation_translation(facing.unwrap_or_default(), at), facing.is_some())
    }

    /// How far it has spun at a time.
    pub(crate) fn spun(&self, time: f64) -> Quat {
        let turn =
            |it: Spin| Quat::from_axis_angle(it.axis.normalize(), it.angle(time).to_radians());
        self.spin.map(turn).unwrap_or_default()
    }
}

/// Builder methods for an item with a `motion`.
macro_rules! movers {
    () => {
        /// Its motion, to change. One is made if it has none.
        pub fn motion_mut(&mut self) -> &mut $crate::Motion {
            std::sync::Arc::make_mut(self.motion.get_or_insert_default())
        }

        /// Makes it move with a model, a model's node or a sprite.
        pub fn parent(mut self, parent: impl Into<$crate::Parent>) -> Self {
            self.motion_mut().parent = Some(parent.into());
            self
        }

        /// Makes it turn steadily.
        pub fn spin(mut self, spin: $crate::Spin) -> Self {
            self.motion_mut().spin = Some(spin);
            self
        }

        /// Makes it circle round its position.
        pub fn orbit(mut self, orbit: $crate::Orbit) -> Self {
            self.motion_mut().orbit = Some(orbit);
            self
        }

        /// Makes it travel along a line.
        pub fn path(mut self, path: $crate::Path) -> Self {
            self.motion_mut().path = Some(path);
            self
        }

        /// Stands it on the height field under it, leaning to the slope across `wheelbase`.
        pub fn on_ground(mut self, wheelbase: f32) -> Self {
            let motion = self.motion_mut();
            (motion.on_ground, motion.wheelbase) = (true, wheelbase);
            self
        }
    };
}

pub(crate) use movers;
