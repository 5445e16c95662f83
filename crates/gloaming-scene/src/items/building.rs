//! A flat picture of a building, and what makes it behave as a solid.

use glam::Vec3;

use crate::{
    Art, Color, Filter, Handle, Image, Light, Occluder, Platform, Projection, Region,
    builders::setters,
    invalid::{self, Invalid},
};

/// A kind of building. [`Scene::define`](crate::Scene::define) readies it, and
/// [`Scene::place`](crate::Scene::place) puts it in the world any number of times.
///
/// Its parts are measured from the point on the ground that is drawn at its image's bottom centre.
#[derive(Clone, Debug, PartialEq)]
pub struct Building {
    /// What it shows.
    pub art: Art,
    /// Its volumes, each with a height. They cast its shadows, and its art is draped over them.
    pub occluders: Vec<Occluder>,
    /// Parts of the image that are placed by hand. Later ones win.
    pub surfaces: Vec<Surface>,
    /// What actors stand on. Its art is draped over these too.
    pub platforms: Vec<Platform>,
    /// Lamps that every one of its kind has. Its own volumes block them.
    pub lights: Vec<Light>,
    /// Where smoke rises.
    pub chimneys: Vec<Chimney>,
    /// What shows once the roof and the front wall have gone.
    pub interior: Option<Interior>,
    /// How they go.
    pub reveal: Reveal,
    /// White marks windows. It covers the whole image, at any resolution.
    pub window_map: Option<Handle<Image>>,
    /// The colour of a lit window.
    pub window_color: Color,
    /// The intensity of the light that windows throw outside. With 0 they only glow.
    pub window_light: f32,
    /// The view that its art was drawn for, which says where in the world its windows are.
    pub projection: Projection,
}

impl Building {
    /// An image that stands upright, until it is given volumes or surfaces.
    pub fn new(image: Handle<Image>) -> Self {
        Self {
            art: Art::new(image),
            occluders: Vec::new(),
            surfaces: Vec::new(),
            platforms: Vec::new(),
            lights: Vec::new(),
            chimneys: Vec::new(),
            interior: None,
            reveal: Reveal::Fade,
            window_map: None,
            window_color: Color::hex(0xffa83c),
            window_light: 0.9,
            projection: Projection::Oblique,
        }
    }

    setters! {
        interior: Interior, reveal: Reveal, window_map: Handle<Image>, window_color: Color,
        window_light: f32, projection: Projection,
    }

    /// Adds a volume.
    pub fn occluder(mut self, occluder: Occluder) -> Self {
        self.occluders.push(occluder);
        self
    }

    /// Adds a surface.
    pub fn surface(mut self, surface: Surface) -> Self {
        self.surfaces.push(surface);
        self
    }

    /// Adds a platform.
    pub fn platform(mut self, platform: Platform) -> Self {
        self.platforms.push(platform);
        self
    }

    /// Adds a lamp.
    pub fn light(mut self, light: Light) -> Self {
        self.lights.push(light);
        self
    }

    /// Adds a chimney, or a plain one at a point.
    pub fn chimney(mut self, chimney: impl Into<Chimney>) -> Self {
        self.chimneys.push(chimney.into());
        self
    }

    /// Gives it a green-up normal map, of any size.
    pub fn normal_map(mut self, map: Handle<Image>) -> Self {
        self.art.material.normal_map = Some(map);
        self
    }

    /// Sets how it is sampled.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.art.filter = filter;
        self
    }

    /// Sets whether light on it is ramped between the scene's two painterly colours.
    pub fn painterly(mut self, painterly: bool) -> Self {
        self.art.material.painterly = painterly;
        self
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        self.art.validate()?;
        invalid::color("window_color", self.window_color)?;
        invalid::not_negative("window_light", self.window_light)?;
        self.occluders.iter().try_for_each(Self::validate_volume)?;
        self.platforms.iter().try_for_each(Platform::validate)?;
        self.lights.iter().try_for_each(Light::validate)?;
        self.chimneys.iter().try_for_each(Chimney::validate)?;
        self.interior.iter().try_for_each(|interior| interior.art.validate())?;
        self.all_surfaces().try_for_each(Surface::validate)
    }

    /// Names the first rule for a building's volumes that an occluder breaks.
    pub fn validate_volume(occluder: &Occluder) -> Result<(), Invalid> {
        occluder.validate()?;
        invalid::require(occluder.height.is_some(), "height", "is needed in a building")
    }

    pub(crate) fn all_surfaces(&self) -> impl Iterator<Item = &Surface> {
        self.surfaces.iter().chain(self.interior.iter().flat_map(|interior| &interior.surfaces))
    }
}

/// How a [`Surface`] lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lie {
    /// It faces south.
    Upright,
    /// It is level.
    Flat,
    /// It climbs to the north.
    Sloped {
        /// The height that it gains from the bottom of its rectangle to the top.
        rise: f32,
    },
}

/// Says where a rectangle of a building's image is in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The part of the image.
    pub rect: Region,
    /// How it lies.
    pub stance: Lie,
    /// The height of its bottom edge.
    pub elevation: f32,
    /// Whether it goes while someone is inside. Without this, the volume behind it decides.
    pub fades: Option<bool>,
}

impl Surface {
    /// A wall that faces south and stands on the ground.
    pub fn upright(rect: Region) -> Self {
        Self { rect, stance: Lie::Upright, elevation: 0.0, fades: None }
    }

    /// A floor on the ground.
    pub fn flat(rect: Region) -> Self {
        Self { stance: Lie::Flat, ..Self::upright(rect) }
    }

    /// A slope that starts on the ground.
    pub fn sloped(rect: Region, rise: f32) -> Self {
        Self { stance: Lie::Sloped { rise }, ..Self::upright(rect) }
    }

    setters! { elevation: f32, fades: bool }

    /// The height that it gains from the bottom of its rectangle to the top.
    pub fn rise(&self) -> f32 {
        match self.stance {
            Lie::Upright => self.rect.size.y as f32,
            Lie::Flat => 0.0,
            Lie::Sloped { rise } => rise,
        }
    }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::require(self.rect.size.min_element() > 0, "rect", "must have an area")?;
        invalid::finite("elevation", [self.elevation])?;
        invalid::finite("rise", [self.rise()])?;
        let leans_back = self.rise() <= self.rect.size.y as f32;
        invalid::require(leans_back, "rise", "must not be more than the height of `rect`")
    }
}

/// The inside of a building: its floor, back walls and furniture.
#[derive(Clone, Debug, PartialEq)]
pub struct Interior {
    /// What it shows. Its bottom centre is drawn where that of the outside is.
    pub art: Art,
    /// Parts of it that are placed by hand. The rest is draped over the inside of the volumes.
    pub surfaces: Vec<Surface>,
}

impl Interior {
    /// All of an image.
    pub fn new(image: Handle<Image>) -> Self {
        Self { art: Art::new(image), surfaces: Vec::new() }
    }

    /// Adds a surface.
    pub fn surface(mut self, surface: Surface) -> Self {
        self.surfaces.push(surface);
        self
    }
}

/// How a building's roof and front wall go while someone is inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reveal {
    /// They turn transparent.
    #[default]
    Fade,
    /// They are eaten away, with the edge and grain of the sprite's [`Dissolve`](crate::Dissolve).
    Dissolve,
}

/// A source of smoke. Each building that is placed gets an [`Emitter`](crate::Emitter) for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chimney {
    /// Its mouth.
    pub position: Vec3,
    /// The smoke's colour, and its opacity where it is thickest.
    pub color: Color,
    /// How wide a puff grows.
    pub size: f32,
    /// How far a puff travels before it is gone.
    pub drift: Vec3,
    /// How long that takes.
    pub seconds: f32,
}

impl From<Vec3> for Chimney {
    fn from(position: Vec3) -> Self {
        let color = Color::hex(0xe6e2de).alpha(0.6);
        Self { position, color, size: 22.0, drift: Vec3::new(18.0, 0.0, 46.0), seconds: 6.0 }
    }
}

impl Chimney {
    setters! { color: Color, size: f32, drift: Vec3, seconds: f32 }

    /// Names the first field that breaks a rule.
    pub fn validate(&self) -> Result<(), Invalid> {
        invalid::finite("position", self.position.to_array())?;
        invalid::color("color", self.color)?;
        invalid::positive("size", self.size)?;
        invalid::finite("drift", self.drift.to_array())?;
        invalid::finite("seconds", [self.seconds])?;
        invalid::require(self.seconds >= 0.1, "seconds", "must be at least 0.1")
    }
}
