//! The four elements, and what they do alone and mixed.

use gloaming::{paint::palette::*, prelude::*};

/// Each is strong against the next, and the last against the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Element {
    /// It sets enemies burning.
    Fire,
    /// It strikes often, and blows them back.
    Air,
    /// It strikes slowly, and hits many.
    Earth,
    /// It slows them.
    Water,
}

impl Element {
    /// Every one, in order.
    pub const ALL: [Self; 4] = [Self::Fire, Self::Air, Self::Earth, Self::Water];

    /// The one that it is strong against.
    pub fn beats(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// What its damage is multiplied by.
    pub fn against(self, enemy: Self) -> f32 {
        match () {
            () if self.beats() == enemy => 2.0,
            () if enemy.beats() == self => 0.5,
            () => 1.0,
        }
    }

    pub(super) fn name(self) -> &'static str {
        ["Fire", "Air", "Earth", "Water"][self as usize]
    }

    pub(super) fn ramp(self) -> &'static Ramp {
        const SEA: Ramp = Ramp::new([0x0c1c48, 0x14489c, 0x2488e8, 0x68c8ff, 0xe0f8ff], 0.0);
        [&FLAME, &VIOLET, &ORCHARD, &SEA][self as usize]
    }

    pub(super) fn light(self) -> Color {
        Color::hex([0xff7828, 0xc078ff, 0x90e840, 0x38a8ff][self as usize])
    }
}

/// One element, or two together. It does all that each of them does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix(pub Element, pub Option<Element>);

impl Mix {
    /// Its first element and its second, which may be the same.
    pub fn ends(self) -> [Element; 2] {
        [self.0, self.1.unwrap_or(self.0)]
    }

    /// Whether an element is in it.
    pub fn has(self, element: Element) -> bool {
        self.ends().contains(&element)
    }

    /// Its damage to an enemy: that of its better element, and more for being two.
    pub fn against(self, enemy: Element) -> f32 {
        let [first, second] = self.ends().map(|element| element.against(enemy));
        first.max(second) * self.1.map_or(1.0, |second| if second == self.0 { 2.6 } else { 1.8 })
    }

    /// What it is called.
    pub fn name(self) -> &'static str {
        const NAMES: [[&str; 4]; 4] = [
            ["Inferno", "Lightning", "Lava", "Steam"],
            ["Lightning", "Gale", "Sand", "Frost"],
            ["Lava", "Sand", "Quake", "Mud"],
            ["Steam", "Frost", "Mud", "Flood"],
        ];
        self.1.map_or(self.0.name(), |second| NAMES[self.0 as usize][second as usize])
    }

    /// The seconds between a tower's shots.
    pub(super) fn reload(self) -> f32 {
        let factor = |element, factor| if self.has(element) { factor } else { 1.0 };
        0.3 * factor(Element::Air, 0.5) * factor(Element::Earth, 1.7)
    }

    /// How far a tower shoots, in cells.
    pub(super) fn range(self) -> f32 {
        if self.1.is_some() { 5.2 } else { 4.4 }
    }

    /// The radius of a shot's burst, in cells.
    pub(super) fn splash(self) -> f32 {
        if self.has(Element::Earth) { 0.85 } else { 0.45 }
    }
}
