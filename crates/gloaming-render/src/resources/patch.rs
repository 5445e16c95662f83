use gloaming_scene::glam::{UVec2, uvec2};
use wgpu::{CommandEncoder, RenderPass};

use super::{Binding, PipelineKey, Program, Resources, Start, Texture, begin_pass};
use crate::features::Features;

static WIPE: Program = Program {
    name: "wipe",
    sources: &["@fragment fn zero() -> @location(0) vec4u { return vec4u(); }"],
    vertex: "cover",
    bindings: &[Binding::Frame],
};

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patch {
    pub origin: UVec2,
    pub size: UVec2,
}

impl Patch {
    pub fn whole(size: UVec2) -> Self {
        Self { origin: UVec2::ZERO, size }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let origin = self.origin.max(other.origin);
        let size = (self.origin + self.size).min(other.origin + other.size).saturating_sub(origin);
        (size.min_element() > 0).then_some(Self { origin, size })
    }

    pub fn union(self, other: Self) -> Self {
        let origin = self.origin.min(other.origin);
        Self { origin, size: (self.origin + self.size).max(other.origin + other.size) - origin }
    }

    pub fn confine(self, pass: &mut RenderPass<'_>) {
        pass.set_scissor_rect(self.origin.x, self.origin.y, self.size.x, self.size.y);
    }

    /// Draws the triangle that covers the viewport, within this alone.
    pub fn cover(self, pass: &mut RenderPass<'_>) {
        self.confine(pass);
        pass.draw(0..3, 0..1);
    }
}

/// A screen in small squares, each with some bits that say what it holds.
pub(crate) struct Cells {
    screen: UVec2,
    count: UVec2,
    marks: Vec<u8>,
}

impl Cells {
    const SIDE: u32 = 32;

    pub fn new(screen: UVec2) -> Self {
        let count = screen.map(|side| side.div_ceil(Self::SIDE));
        Self { screen, count, marks: vec![0; count.element_product() as usize] }
    }

    /// Sets bits in those that hold any pixel from one corner to another.
    pub fn mark(&mut self, first: UVec2, last: UVec2, bits: u8) {
        let [first, last] = [first, last].map(|at| (at / Self::SIDE).min(self.count - 1));
        for row in first.y..=last.y {
            let marks = &mut self.marks[(row * self.count.x) as usize..];
            marks[first.x as usize..=last.x as usize].iter_mut().for_each(|mark| *mark |= bits);
        }
    }

    /// Rectangles that tile the screen, each with the bits of all of its cells.
    pub fn patches(&self) -> Vec<(u8, Patch)> {
        let mut patches: Vec<(u8, Patch)> = Vec::new();
        for (row, marks) in (0..).zip(self.marks.chunks(self.count.x as usize)) {
            let mut column = 0;
            for run in marks.chunk_by(|one, other| one == other) {
                let origin = uvec2(column, row) * Self::SIDE;
                let size = (uvec2(run.len() as u32, 1) * Self::SIDE).min(self.screen - origin);
                column += run.len() as u32;
                let is_above = |(bits, patch): &&mut (u8, Patch)| {
                    let below = patch.origin + UVec2::Y * patch.size;
                    (*bits, below, patch.size.x) == (run[0], origin, size.x)
                };
                match patches.iter_mut().rfind(is_above) {
                    Some((_, above)) => above.size.y += size.y,
                    None => patches.push((run[0], Patch { origin, size })),
                }
            }
        }
        patches
    }
}

impl Resources {
    /// How a pass is to start, to find zeros in these patches of a texture of words. A software
    /// rasteriser clears wide texels far more slowly than it draws them.
    pub fn zeroed(
        &mut self,
        encoder: &mut CommandEncoder,
        words: &Texture,
        size: UVec2,
        patches: &[Patch],
    ) -> Start {
        if !self.is_software {
            return Start::Cleared;
        }
        let outputs = &[words.output(0, Start::Kept)];
        let mut pass = begin_pass(encoder, WIPE.name, outputs, None, UVec2::ZERO, size);
        pass.set_pipeline(&self.pipeline(PipelineKey::new(
            &WIPE,
            "zero",
            Features::empty(),
            outputs,
        )));
        pass.set_bind_group(0, &self.bind(&WIPE, &[]), &[]);
        patches.iter().for_each(|patch| patch.cover(&mut pass));
        Start::Kept
    }
}
