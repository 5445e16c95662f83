bitflags::bitflags! {
    /// What a draw uses. Each is a constant of the same name in WGSL, so that a pipeline holds
    /// only the code that its frame needs.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Features: u128 {
        // Art.
        const NEAREST = 1 << 0;
        const LINEAR = 1 << 1;
        const SPLIT_IMAGES = 1 << 2;
        const NORMALS = 1 << 3;
        const SPECULAR = 1 << 4;
        const EMISSIVE = 1 << 5;
        const UNLIT = 1 << 6;
        const MASKS = 1 << 7;
        const DEPTH = 1 << 8;
        const PLACING = 1 << 9;
        /// Leaves out the pixels that belong in the other layer.
        const CUTOUT = 1 << 10;
        /// The layer of translucent pixels that stand above the ground.
        const VEIL = 1 << 11;
        /// A blend mode changes the colours that are there, and never their opacity.
        const ATOP = 1 << 126;

        // Where pixels are.
        const PLACES = 1 << 12;
        const SHOWS_HEIGHT = 1 << 13;
        const SNAP = 1 << 14;

        // Buildings.
        /// Art whose pixels take their places from an image.
        const RELIEF = 1 << 54;
        /// Walls that do not face south, and slopes.
        const FACINGS = 1 << 55;
        const PAINTERLY = 1 << 56;
        const WINDOWS = 1 << 57;
        const DISSOLVE = 1 << 58;

        // Lamps.
        const CLEAR_LAMPS = 1 << 15;
        const HARD_SHADOWS = 1 << 16;
        const SOFT_SHADOWS = 1 << 17;
        /// Each lamp is one record, and one more where its shadows are soft.
        const COMPACT = 1 << 18;
        const FALLOFFS = 1 << 19;
        const CURVES = 1 << 20;
        const CONES = 1 << 21;
        const IMAGE_LIGHTS = 1 << 22;
        const CHAINS = 1 << 23;
        const FAINT_SHADOWS = 1 << 24;
        /// Glow or highlights, which add to the art instead of multiplying it.
        const SHEEN = 1 << 25;
        const BLEND_MAX = 1 << 26;
        const BLEND_SCREEN = 1 << 27;
        const BLEND_SUBTRACT = 1 << 28;
        const ZONES = 1 << 29;
        /// Goes on from the light of earlier rounds.
        const RESUME = 1 << 30;

        // Occluders.
        const HEIGHTS = 1 << 31;
        const OWNERS = 1 << 32;
        const GLASS = 1 << 33;
        const PENETRATION = 1 << 34;
        const LIDS = 1 << 35;
        /// Light can pass under some wedge.
        const UNDERSIDES = 1 << 45;
        /// Lists of soft wedges start with the far ones, which take a shorter test.
        const FAR_WEDGES = 1 << 44;

        // The sun.
        const SUN = 1 << 48;
        const SUN_SHADOWS = 1 << 49;
        const SUN_GLASS = 1 << 50;
        const SUN_PENETRATION = 1 << 52;
        /// A shadow's edge spans three texels of the map from side to side, as it does by default.
        const THREE_TAPS = 1 << 53;
        const CLOUDS = 1 << 51;

        // The last pass.
        const LIGHT_MAP = 1 << 36;
        const SOFTENED = 1 << 37;
        const BANDS = 1 << 38;
        const STRAIGHT_ALPHA = 1 << 39;
        const LINEAR_PICTURE = 1 << 40;
        const LINEAR_TARGET = 1 << 41;
        /// The target has more than eight bits a channel.
        const FINE_TARGET = 1 << 42;
        const DITHER = 1 << 43;
        /// Opaque art covers every pixel.
        const OPAQUE_ART = 1 << 46;
        /// The art shows through holes in the host's picture.
        const INTERLEAVED = 1 << 116;

        // Meshes, which also use `CUTOUT`, `EMISSIVE`, `UNLIT` and `DEPTH`.
        /// Lit as it is drawn, a pixel at a time.
        const FORWARD = 1 << 64;
        const IN_PERSPECTIVE = 1 << 65;
        const SKINNED = 1 << 66;
        const MORPHED = 1 << 67;
        const VERTEX_COLORS = 1 << 68;
        /// Art, which takes light by the rule of surfaces.
        const PANEL = 1 << 69;
        /// It tests its own depth.
        const TRANSLUCENT = 1 << 70;
        const BLENDED = 1 << 71;
        const GLOSSY = 1 << 72;
        /// Some lamp glows.
        const GLOWS = 1 << 73;
        /// One round holds lamps of several blends.
        const MIXED_BLENDS = 1 << 74;
        const CASCADES = 1 << 75;
        /// Art on the ground hides what is under it.
        const BURIES = 1 << 76;
        /// The art's colours are those of the host's picture.
        const HOSTED = 1 << 77;
        const LIGHT_ALONE = 1 << 78;
        /// Faces that the sun lights are drawn into its map.
        const LIT_FACES = 1 << 79;
        /// Some lamp has a map of the meshes that shade it, and some such map is blurred.
        const MESH_SHADOWS = 1 << 80;
        const VARIANCE = 1 << 81;
        /// Some cone is round.
        const SPOTS = 1 << 82;
        /// What the last pass lays over the art.
        const SOLID_LAYER = 1 << 83;
        const CLEAR_LAYER = 1 << 84;
        const EXCESS_LAYER = 1 << 85;

        /// The sky box's map holds shapes, and not colours.
        const GENERATED_SKY = 1 << 87;
        // Particles.
        const TAKES_LIGHT = 1 << 104;
        /// The emitter has not stood still.
        const TRAILS = 1 << 105;
        const PUFFS = 1 << 106;
        const DISCS = 1 << 107;
        const CHIPS = 1 << 108;

        // Post effects.
        const BLOOM = 1 << 59;
        const OCCLUSION = 1 << 60;
        /// A tone map, or an exposure.
        const TONEMAP = 1 << 61;
        const LUT_CURVES = 1 << 62;
        const LUT_CUBE = 1 << 63;
        /// Their settings are bound, so any of them may run.
        const EFFECTS = 1 << 127;
    }
}

macro_rules! any {
    ($($name:ident)*) => { Features::empty()$(.union(Features::$name))* };
}

impl Features {
    /// Those that make a lamp more than a smooth point.
    pub const LAMP_SHAPES: Self = Self::FALLOFFS
        .union(Self::CURVES)
        .union(Self::CONES)
        .union(Self::SPOTS)
        .union(Self::MESH_SHADOWS)
        .union(Self::VARIANCE)
        .union(Self::IMAGE_LIGHTS)
        .union(Self::CHAINS);
    /// Those that give each wedge a second record.
    pub const FACES: Self = Self::HEIGHTS
        .union(Self::OWNERS)
        .union(Self::GLASS)
        .union(Self::PENETRATION)
        .union(Self::LIDS)
        .union(Self::UNDERSIDES);

    /// Those that give each pixel's place four words and not two.
    pub const WIDE_PLACES: Self = any!(NORMALS SPECULAR MASKS PAINTERLY);
    pub const BLENDS: Self = any!(BLEND_MAX BLEND_SCREEN BLEND_SUBTRACT);
    /// All that lamps, zones and the sun ask of what is lit as it is drawn.
    pub const LIGHTING: Self = Self::LIGHTS.union(any!(ZONES THREE_TAPS));
    const LIGHTS: Self = Self::LAMP_SHAPES.union(Self::FACES).union(any!(
        CLEAR_LAMPS HARD_SHADOWS SOFT_SHADOWS FAINT_SHADOWS FAR_WEDGES GLOWS MIXED_BLENDS MASKS
        SUN SUN_SHADOWS SUN_GLASS SUN_PENETRATION CLOUDS CASCADES
    ));
    /// Those whose code changes nothing in a draw that does not need it.
    const HARMLESS: Self = Self::LIGHTS.union(Self::WIDE_PLACES).union(any!(
        NEAREST LINEAR SPLIT_IMAGES EMISSIVE RELIEF FACINGS WINDOWS DISSOLVE PLACES SHOWS_HEIGHT
        GLOSSY TRAILS BLOOM OCCLUSION TONEMAP LUT_CURVES LUT_CUBE
    ));
    /// Those that only make a draw quicker.
    const SHORTCUTS: Self = any!(THREE_TAPS OPAQUE_ART);

    /// Whether a pipeline with these draws what one with just those that are `wanted` would.
    pub fn serves(self, wanted: Self) -> bool {
        let has = |some: Self| wanted.intersects(some);
        let (shadows, luts) = (any!(HARD_SHADOWS SOFT_SHADOWS), any!(LUT_CURVES LUT_CUBE));
        let sums_a_chain = has(any!(BLEND_MAX BLEND_SCREEN)) && has(shadows | Self::CLEAR_LAMPS);
        // These say how to read what another feature reads.
        let fixed = Self::SHOWS_HEIGHT.when(has(Self::PLACES))
            | Self::FAR_WEDGES.when(has(Self::SOFT_SHADOWS))
            | Self::CHAINS.when(sums_a_chain)
            | any!(NEAREST LINEAR).when(has(Self::FORWARD))
            | luts.when(has(luts));
        (Self::HARMLESS - fixed).contains(self - wanted)
            && Self::SHORTCUTS.contains(wanted - self)
            && (!has(shadows) || self.intersects(Self::FACES) == has(Self::FACES))
    }

    /// These, and the first of `others` if they have none of those.
    pub fn with_any(self, others: Self) -> Self {
        self | others.iter().next().unwrap_or_default().when(!self.intersects(others))
    }

    /// These if `wanted`, else none.
    #[inline]
    pub fn when(self, wanted: bool) -> Self {
        if wanted { self } else { Self::empty() }
    }

    /// Declares every constant.
    pub fn wgsl(self) -> String {
        let declare = |(name, flag)| format!("const {name} = {};\n", self.contains(flag));
        Self::all().iter_names().map(declare).collect()
    }
}
