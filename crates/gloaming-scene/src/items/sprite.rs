use std::sync::Arc;

use glam::{Affine2, BVec2, Mat2, Vec2, Vec3, vec2};

use crate::{
    Animation, Art, BlendMode, Blueprint, Bounds, Color, Dissolve, Filter, Handle, Image, Motion,
    Parallax, Region, Sorting,
    builders::{placers, setters},
    invalid::{self, Invalid},
    motion::movers,
    turn,
};

/// How art is placed in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
pub enum Stance {
    /// It lies level, and takes light from every side.
    #[default]
    Flat,
    /// It rises from its foot and faces south.
    Upright,
}

/// An image or a plain rectangle in the world. Lights and occluders can be attached to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// What it shows.
    pub art: Art,
    /// Its width and height before scaling, or else those of its frame.
    pub size: Option<Vec2>,
    /// Multiplies its sRGB values and its opacity. Parts from 1 to 16 brighten it, as far as white.
    pub color: Color,
    /// How it mixes with what is under it.
    pub blend: BlendMode,
    /// Where its pivot is.
    pub position: Vec3,
    /// Flat or upright.
    pub stance: Stance,
    /// How far north of its foot a lamp still gives an upright sprite some light.
    pub thickness: f32,
    /// Degrees counter-clockwise in the picture, about its pivot.
    pub rotation: f32,
    /// Multiplies its size, about its pivot.
    pub scale: Vec2,
    /// The point that is at `position`, from (0, 0) at the bottom left to (1, 1) at the top
    /// right. Without one: the centre if flat, the bottom centre if upright.
    pub pivot: Option<Vec2>,
    /// Mirrors the image left to right within its rectangle, and what is attached with it.
    pub flip_x: bool,
    /// Mirrors the image top to bottom within its rectangle.
    pub flip_y: bool,
    /// Whether it repeats without end across the picture, and up it.
    pub repeat: BVec2,
    /// How it scrolls.
    pub parallax: Parallax,
    /// What decides whether it is hidden.
    pub sorting: Sorting,
    /// Higher is painted later. Equals are painted in the order in which they were added.
    pub order: i32,
    /// It takes light from the lamps whose mask shares a bit with this.
    pub mask: u32,
    /// If false, it shows its own colours whatever the light.
    pub lit: bool,
    /// Whether, standing upright, it casts its own silhouette in the sun.
    pub shadow: bool,
    /// If false, it is not drawn, and what is attached to it is off.
    pub visible: bool,
    /// Whether it stands on the highest platform under its position, whose z then counts from
    /// that platform's top. What is attached to it goes up with it.
    pub on_platforms: bool,
    /// Whether its pixels take their places and normals from the occluders attached to it, under
    /// the oblique and isometric cameras. Without this, an upright sprite's do if those cover a
    /// third of its art and reach more than `thickness` north or south of its foot, and a flat
    /// one's do if its art is a picture of them. A turned sprite's never do.
    pub drape: Option<bool>,
    /// How much of it is eaten away. Once all is, it counts as hidden.
    pub dissolve: Dissolve,
    /// Draws it with a mesh's material, such as water or custom WGSL, under its own image.
    pub material: Option<Handle<crate::MeshMaterial>>,
    /// Whether a building opens while this is inside it.
    pub visitor: bool,
    /// The kind of building that it is, from [`Scene::place`](crate::Scene::place).
    pub building: Option<Blueprint>,
    /// How far a building's roof and front wall have gone, from 0 to 1. Without this, that is up
    /// to its visitors.
    pub open: Option<f32>,
    /// Its parent, and how it moves.
    pub motion: Option<Arc<Motion>>,
}

impl Default for Sprite {
    /// A sprite that shows nothing: a carrier for lights and occluders.
    fn default() -> Self {
        Self {
            art: Art::default(),
            size: None,
            color: Color::WHITE,
            blend: BlendMode::Normal,
            position: Vec3::ZERO,
            stance: Stance::Flat,
            thickness: 8.0,
            rotation: 0.0,
            scale: Vec2::ONE,
            pivot: None,
            flip_x: false,
            flip_y: false,
            repeat: BVec2::FALSE,
            parallax: Parallax::NONE,
            sorting: Sorting::Depth,
            order: 0,
            mask: u32::MAX,
            lit: true,
            shadow: false,
            visible: true,
            on_platforms: false,
            drape: None,
            dissolve: Dissolve::default(),
            material: None,
            visitor: false,
            building: None,
            open: None,
            motion: None,
        }
    }
}

impl Sprite {
    /// A flat image at its own size.
    pub fn new(image: Handle<Image>) -> Self {
        Self { art: Art::new(image), ..Self::default() }
    }

    /// A flat white rectangle.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self::default().size(vec2(width, height))
    }

    placers!();
    movers!();
    setters! {
        size: Vec2, color: Color, thickness: f32, rotation: f32, scale: Vec2, pivot: Vec2,
        flip_x: bool, flip_y: bool, sorting: Sorting, drape: bool, visitor: bool, order: i32, mask: u32, lit: bool,
        on_platforms: bool, blend: BlendMode,
        shadow: bool, material: Handle<crate::MeshMaterial>,
    }

    /// Stands it on its bottom centre.
    pub fn upright(self) -> Self {
        Self { stance: Stance::Upright, ..self }
    }

    /// Repeats it without end across the picture, up it, or both.
    pub fn repeat(self, across: bool, up: bool) -> Self {
        Self { repeat: BVec2::new(across, up), ..self }
    }

    /// Scrolls it at these shares of the world's speed, across the picture and up it.
    pub fn parallax(mut self, across: f32, up: f32) -> Self {
        self.parallax.factor = vec2(across, up);
        self
    }

    /// Shows a part of its image.
    pub fn region(mut self, region: Region) -> Self {
        self.art.region = Some(region);
        self
    }

    /// Plays frames of its image.
    pub fn animation(mut self, animation: Animation) -> Self {
        self.art.animation = Some(animation);
        self
    }

    /// Sets how it is sampled.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.art.filter = filter;
        self
    }

    /// Gives it a green-up normal map.
    pub fn normal_map(mut self, map: Handle<Image>) -> Self {
        self.art.material.normal_map = Some(map);
        self
    }

    /// Gives it an emissive map.
    pub fn emissive_map(mut self, map: Handle<Image>) -> Self {
        self.art.material.emissive_map = Some(map);
        self
    }

    /// Sets whether light on it is ramped between the scene's two painterly colours.
    pub fn painterly(mut self, painterly: bool) -> Self {
        self.art.material.painterly = painterly;
        self
    }

    /// Eats away a share of it, from 0 to 1.
    pub fn dissolve(mut self, amount: f32) -> Self {
        self.dissolve.amount = amount;
        self
    }

    /// Whether it is visible, not all dissolved, and valid.
    #[inline]
    pub(crate) fn is_shown(&self) -> bool {
        self.visible && self.dissolve.amount < 1.0 && self.validate().is_ok()
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("position", self.position.to_array())?;
        for side in self.size.unwrap_or_default().to_array() {
            invalid::not_negative("size", side)?;
        }
        invalid::color("color", self.color)?;
        invalid::not_negative("thickness", self.thickness)?;
        invalid::finite("rotation", [self.rotation])?;
        invalid::finite("scale", self.scale.to_array())?;
        invalid::finite("pivot", self.pivot.unwrap_or_default().to_array())?;
        invalid::share("open", self.open.unwrap_or_default())?;
        let mixes_material = self.material.is_some() && !self.blend.is_normal();
        invalid::require(!mixes_material, "blend", "must be normal with a material or an effect")?;
        self.dissolve.validate()?;
        self.parallax.validate()?;
        self.motion.iter().try_for_each(|motion| motion.validate())?;
        self.art.validate()
    }

    /// Maps the unit square to its rectangle in the picture, measured from its position, when it
    /// shows a frame of `frame_size`. Flips are not included.
    #[inline]
    pub fn picture_from_unit(&self, frame_size: Vec2) -> Affine2 {
        let size = self.size.unwrap_or(frame_size) * self.scale;
        let right = turn(self.rotation);
        let axes = Mat2::from_cols(right * size.x, right.perp() * size.y);
        Affine2::from_mat2_translation(axes, -(axes * self.pivot_or_default()))
    }

    /// Its rectangle in the picture before it is scaled or turned, measured from its position.
    #[inline]
    pub fn unscaled_area(&self, frame_size: Vec2) -> Bounds {
        let size = self.size.unwrap_or(frame_size);
        Bounds { min: Vec2::ZERO, max: size }.moved(-size * self.pivot_or_default())
    }

    #[inline]
    fn pivot_or_default(&self) -> Vec2 {
        self.pivot.unwrap_or(match self.stance {
            Stance::Flat => vec2(0.5, 0.5),
            Stance::Upright => vec2(0.5, 0.0),
        })
    }

    /// How attached things are turned, scaled and mirrored on the ground. An upright sprite turns
    /// in its own plane, so its rotation leaves them alone.
    pub fn carrying(&self) -> Mat2 {
        let sign = |flip: bool| if flip { -1.0 } else { 1.0 };
        let across = self.scale.x * sign(self.flip_x);
        match self.stance {
            Stance::Flat => {
                let right = turn(self.rotation);
                Mat2::from_cols(right * across, right.perp() * self.scale.y * sign(self.flip_y))
            }
            Stance::Upright => Mat2::from_diagonal(vec2(across, across.abs())),
        }
    }

    /// Where something attached at `offset` is, measured from the sprite's position.
    pub fn carry(&self, offset: Vec3) -> Vec3 {
        (self.carrying() * offset.truncate()).extend(offset.z * self.stretch())
    }

    /// What the heights of attached things are multiplied by.
    pub fn stretch(&self) -> f32 {
        if self.stance == Stance::Upright { self.scale.y.abs() } else { 1.0 }
    }
}
