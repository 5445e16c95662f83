//! Makes every copy of a value in which one field is odd. A struct that gains a field stops this
//! from compiling, so none is missed.

use std::{fmt::Debug, sync::Arc};

use gloaming_scene::{
    glam::{BVec2, UVec2, Vec2, Vec3},
    *,
};

/// A copy with one odd field.
pub struct Spoilt<T> {
    pub value: T,
    /// The field and what it is, such as `position.x = NaN`.
    pub name: String,
    /// Whether the odd value is huge, or names something else.
    pub is_far_reaching: bool,
}

pub fn spoilt<T: Spoil + Clone>(sound: &T) -> Vec<Spoilt<T>> {
    let nth = |passed| {
        let (mut value, mut spoiler) =
            (sound.clone(), Spoiler { passed, path: vec![], done: None });
        value.spoil(&mut spoiler);
        spoiler.done.map(|(name, is_far_reaching)| Spoilt { value, name, is_far_reaching })
    };
    (0..).map_while(nth).collect()
}

pub struct Spoiler {
    /// How many more odd values it passes over.
    passed: usize,
    path: Vec<&'static str>,
    done: Option<(String, bool)>,
}

impl Spoiler {
    fn offer<T: Clone + Debug>(&mut self, place: &mut T, values: &[T], is_far_reaching: bool) {
        if self.done.is_none() {
            match values.get(self.passed) {
                Some(value) => {
                    place.clone_from(value);
                    let name = format!("{} = {value:?}", self.path.join("."));
                    self.done = Some((name, is_far_reaching));
                }
                None => self.passed -= values.len(),
            }
        }
    }

    pub fn field(&mut self, name: &'static str, place: &mut impl Spoil) {
        self.path.push(name);
        place.spoil(self);
        self.path.pop();
    }
}

pub trait Spoil {
    fn spoil(&mut self, _: &mut Spoiler) {}
}

macro_rules! numbers {
    ($($type:ty: $near:expr, $far:expr;)*) => {$(
        impl Spoil for $type {
            fn spoil(&mut self, spoiler: &mut Spoiler) {
                spoiler.offer(self, &$near, false);
                spoiler.offer(self, &$far, true);
            }
        }
    )*};
}

numbers! {
    f32: [f32::NAN, 0.0, 1e-38], [f32::INFINITY, f32::MIN, MAX_NUMBER, -MAX_NUMBER];
    f64: [f64::NAN, 0.0], [f64::NEG_INFINITY, f64::MAX, 1e15, -1e15];
    u32: [0], [u32::MAX];
    i32: [0], [i32::MIN, i32::MAX];
    usize: [7], [usize::MAX];
}

/// Those that have no odd values, or are checked as they are made.
macro_rules! sound {
    ($($type:ty)*) => {$(impl Spoil for $type {})*};
}

sound! {
    bool BVec2 Filter NormalY Stance Sorting Side Blend Ridge Projection Tonemap AlphaMode Repeat
    ParticleLook EmitterShape Pinned Grain Reveal Blueprint Ptm Arc<str> [Wrap; 2] BlendMode
}

impl<T: Spoil> Spoil for Option<T> {
    fn spoil(&mut self, spoiler: &mut Spoiler) {
        self.iter_mut().for_each(|it| it.spoil(spoiler));
    }
}

impl<T: Spoil + Clone + Debug> Spoil for Vec<T> {
    fn spoil(&mut self, spoiler: &mut Spoiler) {
        let alike = self.first().map(|first| vec![first.clone(); self.len()]).unwrap_or_default();
        spoiler.offer(self, &[Vec::new(), alike], false);
        self.iter_mut().take(1).for_each(|first| spoiler.field("0", first));
    }
}

impl Spoil for Arc<[Frame]> {
    fn spoil(&mut self, spoiler: &mut Spoiler) {
        let mut frames = self.to_vec();
        frames.spoil(spoiler);
        *self = frames.into();
    }
}

impl Spoil for Arc<Motion> {
    fn spoil(&mut self, spoiler: &mut Spoiler) {
        Arc::make_mut(self).spoil(spoiler);
    }
}

impl Spoil for [f32; 3] {
    fn spoil(&mut self, spoiler: &mut Spoiler) {
        self[1].spoil(spoiler);
    }
}

/// A handle that names nothing, a stale one, and two of another scene, of which one has the
/// number of this scene's first.
macro_rules! handles {
    ($($type:ty: $item:expr;)*) => {$(
        impl Spoil for Handle<$type> {
            fn spoil(&mut self, spoiler: &mut Spoiler) {
                let mut other = Scene::new();
                let first = other.add($item);
                other.remove(first);
                let later = [0; 20].map(|_| other.add($item));
                spoiler.offer(self, &[Handle::default(), later[0], later[19], first], true);
            }
        }
    )*};
}

handles! {
    Image: Image::from_fn(1, 1, |_, _| [0; 4]);
    Sprite: Sprite::default();
    Occluder: Occluder::cylinder(1.0);
    Tileset: Tileset::default();
    Lut: Lut::neutral(2);
    Mesh: Mesh::cuboid(Vec3::ONE).unwrap();
    MeshMaterial: MeshMaterial::default();
    Prefab: Prefab::new(vec![], vec![], vec![]).unwrap();
    Model: Model::group();
}

/// After a `;` come the fields that are left alone, or `..` for private ones.
macro_rules! structs {
    ($($type:ident { $($field:ident)* $(; $($rest:tt)*)? })*) => {$(
        impl Spoil for $type {
            fn spoil(&mut self, spoiler: &mut Spoiler) {
                let Self { $($field,)* $($($rest)*)? } = self;
                $(spoiler.field(stringify!($field), $field);)*
            }
        }
    )*};
}

#[rustfmt::skip]
structs! {
    Vec2 { x y }
    Vec3 { x y z }
    UVec2 { x y }
    Color { r a; g: _, b: _ }
    Region { corner size }
    Frame { image region seconds }
    Animation { frames start looping }
    Material { normal_map normal_y normal_strength specular specular_map shininess emissive_map painterly }
    Art { image region animation filter material }
    Parallax { factor origin }
    Dissolve { amount color width grain }
    Sprite {
        art size color blend position stance thickness rotation scale pivot flip_x flip_y repeat parallax
        sorting order mask lit shadow visible on_platforms drape dissolve material visitor building
        open motion
    }
    Motion { parent spin orbit path on_ground wheelbase }
    Spin { speed axis phase }
    Orbit { radius speed axis phase face bank }
    Path { speed start repeat face; .. }
    Flicker { amount speed seed }
    Light {
        kind position tilt range color intensity inner_radius falloff flicker enabled night window
        shadows shadow_strength source_radius blend glow mask attach ignore_carrier motion
    }
    Roof { size ridge hip flat }
    Opening { position size }
    Occluder {
        shape position rotation height self_shadow penetration merge silhouette hollow openings color
        mask attach motion enabled
    }
    Platform { position size rotation rise steps bridge attach enabled }
    Zone { points position ambient softness enabled }
    Stand { foot height occluder }
    Tile { art size offset stand }
    Tileset { tiles }
    Grid { cell_size layout }
    TileLayer { tileset grid position color blend stand thickness parallax sorting order mask lit shadow visible; .. }
    Surface { rect stance elevation fades }
    Interior { art surfaces }
    Chimney { position color size drift seconds }
    Building {
        art occluders surfaces platforms lights chimneys interior reveal window_map window_color
        window_light projection
    }
    Playback { clip speed start looping }
    Prefab { front; .. }
    Model { body material color position rotation pitch roll scale animation motion mask lit shadow visible }
    ParticleStyle { look image frames filter lit additive softness roundness mask }
    Emitter {
        position attach motion shape extent count life burst period start stop direction spread speed
        gravity wind drag narrow wander wander_speed follow size color glow speed_variety size_variety
        life_variety tumble stretch twinkle scale seed style light enabled roof
    }
    Piece { position size rotation color frame }
    Debris { pieces glow style visible }
    Fluid { points radius z color glow refraction ripple shine visible }
    MeshMaterial {
        color image normal_map normal_y normal_strength emissive emissive_map emissive_strength
        specular shininess alpha cutoff double_sided lit uv_offset uv_rotation uv_scale wrap filter effect
    }
    Sand { light dark size grain ripple ripple_strength direction warp sky }
    NoisePaint { colors size density softness seed }
    Mirror { strength }
    Water { color size waves velocity index refraction shore }
    Bump { height_map depth }
    ParallaxBump { height_map depth steps }
    Cloth { pinned amplitude waves speed }
    BrushedMetal { grain axis size scratches }
    Glitter { color size spread intensity }
    Wood { light dark axis center ring noise }
    Camouflage { line fill size width noise }
    CutOut { mask threshold }
    Polynomial { map mask }
    Mandelbrot { center zoom iterations inside colors }
    Ball { glass index reflection }
    Custom { source file params images sway }
    Clouds { cover strength size velocity }
    Sky { ambient hour windows clouds }
    Sun {
        azimuth elevation color intensity softness shading_azimuth shadow_strength shadow_length
        max_shadow_length mask
    }
    KeyFrame { hour ambient azimuth elevation color intensity windows lamps grade }
    Day { frames }
    Landscape { zenith horizon ground mountains clouds seed }
    SkyBox { picture rotation intensity }
    PixelArt { snap bands dither }
    Painterly { shade light }
    Bloom { intensity radius threshold emissive }
    AmbientOcclusion { strength radius direct }
    Post { ambient_occlusion exposure bloom tonemap lut lut_strength }
    Camera { size center zoom stretch rotation projection background parallax eye target fov antialias }
    Viewer { position range direction angle mask carrier body }
}

macro_rules! enums {
    ($($type:ident { $($pattern:pat => $($field:ident)*,)* })*) => {$(
        impl Spoil for $type {
            fn spoil(&mut self, spoiler: &mut Spoiler) {
                match self {
                    $($pattern => { $(spoiler.field(stringify!($field), $field);)* })*
                }
            }
        }
    )*};
}

#[rustfmt::skip]
enums! {
    Parent { Self::Model(model) => model, Self::Node(model, node) => model node, Self::Sprite(sprite) => sprite, }
    Falloff { Self::Smooth | Self::Linear | Self::Quadratic => , Self::Curve(values) => values, }
    LightKind {
        Self::Point => ,
        Self::Cone { direction, angle, softness } => direction angle softness,
        Self::Chain { points, side } => points side,
        Self::Image { image, direction } => image direction,
    }
    Shape {
        Self::Box { size } => size,
        Self::Roof(roof) => roof,
        Self::Cylinder { radius } => radius,
        Self::Polygon { points, holes } => points holes,
        Self::Chain { points } => points,
    }
    Layout { Self::Orthogonal { .. } | Self::Isometric => , Self::Staggered { side, .. } => side, }
    Lie { Self::Upright | Self::Flat => , Self::Sloped { rise } => rise, }
    Body { Self::Group => , Self::Mesh(mesh) => mesh, Self::Prefab(prefab) => prefab, }
    Grade { Self::Neutral | Self::Golden | Self::Moonlit => , Self::Lut(lut) => lut, }
    SkyPicture { Self::Faces([east, ..]) => east, Self::Panorama(image) => image, Self::Generated(land) => land, }
    Effect {
        Self::Sand(it) => it, Self::NoisePaint(it) => it, Self::Mirror(it) => it, Self::Water(it) => it,
        Self::Bump(it) => it, Self::Parallax(it) => it, Self::Cloth(it) => it,
        Self::BrushedMetal(it) => it, Self::Glitter(it) => it, Self::Wood(it) => it,
        Self::Camouflage(it) => it, Self::CutOut(it) => it, Self::Polynomial(it) => it,
        Self::Mandelbrot(it) => it, Self::Ball(it) => it, Self::Custom(it) => it,
    }
}
