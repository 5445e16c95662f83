//! Breaks text into lines, and finds where each glyph goes.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId};

use super::Text;
use crate::glam::{Vec2, vec2};

pub static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the font is built in")
});

/// From one baseline to the next, and from the top to the first, in ems.
const LEADING: f32 = 1.3;
const BASELINE: f32 = 1.0;

/// The font's own units to an em.
pub fn em() -> f32 {
    FONT.units_per_em().unwrap_or(1000.0)
}

pub struct Lines<'a> {
    /// Each with its width in pixels.
    lines: Vec<(&'a str, f32)>,
    size: f32,
}

impl<'a> Lines<'a> {
    pub fn of(text: &'a Text) -> Self {
        let width = |line| pens(line).last().map_or(0.0, |(_, _, after)| after * text.size);
        let mut lines = Vec::new();
        for mut rest in text.words.lines() {
            loop {
                let (line, after) = rest.split_at(line_end(rest, text));
                lines.push((line.trim_end_matches(' '), width(line.trim_end_matches(' '))));
                rest = after.trim_start_matches(' ');
                if rest.is_empty() {
                    break;
                }
            }
        }
        Self { lines, size: text.size }
    }

    pub fn extent(&self) -> Vec2 {
        let widest = self.lines.iter().fold(0.0, |widest, line| line.1.max(widest));
        vec2(widest, self.lines.len() as f32 * LEADING * self.size)
    }

    /// Each glyph, and where its pen is from the top-left corner. At an `alignment` of 1, lines
    /// end together.
    pub fn glyphs(&self, alignment: f32) -> impl Iterator<Item = (GlyphId, Vec2)> {
        let (widest, size) = (self.extent().x, self.size);
        self.lines.iter().enumerate().flat_map(move |(row, &(line, width))| {
            let start =
                vec2((widest - width) * alignment, (row as f32 * LEADING + BASELINE) * size);
            pens(line).map(move |(glyph, before, _)| (glyph, start + Vec2::X * before * size))
        })
    }
}

/// How many bytes of some words go on their first line. A word that is too long has one to itself.
fn line_end(words: &str, text: &Text) -> usize {
    let (mut gap, mut has_word) = (None, false);
    for ((at, letter), (_, _, after)) in words.char_indices().zip(pens(words)) {
        match gap {
            _ if letter == ' ' => gap = has_word.then_some(at),
            Some(gap) if after * text.size > text.wrap => return gap,
            _ => has_word = true,
        }
    }
    words.len()
}

/// Each glyph of a line, with the pen's place in ems before and after it.
fn pens(line: &str) -> impl Iterator<Item = (GlyphId, f32, f32)> {
    line.chars().scan((None, 0.0), |(last, pen), letter| {
        let glyph = FONT.glyph_id(letter);
        let before = *pen + last.map_or(0.0, |last| FONT.kern_unscaled(last, glyph)) / em();
        (*last, *pen) = (Some(glyph), before + FONT.h_advance_unscaled(glyph) / em());
        Some((glyph, before, *pen))
    })
}
