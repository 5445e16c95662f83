//! Undo and redo. A step is whatever differs between two states, so no edit can miss it.

use std::{collections::BTreeMap, mem, path::PathBuf, sync::Arc};

use glam::{UVec2, uvec2};
use gloaming_scene::{Image, Region};

/// The oldest steps are forgotten once all of them take more than this.
const MOST_BYTES: usize = 1 << 30;

/// All that can be edited.
#[derive(Clone)]
pub struct State {
    pub text: Arc<str>,
    /// The file that the text's paths are measured from.
    pub path: PathBuf,
    /// The images that have been painted, by their files.
    pub images: BTreeMap<PathBuf, Image>,
}

enum Patch {
    Whole(Option<Image>),
    Part(UVec2, Image),
}

/// What turns one state into another.
struct Step {
    text: Arc<str>,
    path: PathBuf,
    patches: Vec<(PathBuf, Patch)>,
}

impl Step {
    /// Applies it, and becomes the step that leads back.
    fn swap(&mut self, state: &mut State) {
        mem::swap(&mut self.text, &mut state.text);
        mem::swap(&mut self.path, &mut state.path);
        for (file, patch) in &mut self.patches {
            match (patch, state.images.get_mut(file)) {
                (Patch::Part(corner, part), Some(image)) => {
                    let region = Region { corner: *corner, size: part.size() };
                    let mut pixels = part.pixels_mut().iter_mut();
                    image.paint(region, |_, pixel| {
                        pixels.next().into_iter().for_each(|it| mem::swap(it, pixel))
                    });
                }
                (Patch::Part(..), None) => {}
                (Patch::Whole(other), _) => {
                    *other = match other.take() {
                        Some(image) => state.images.insert(file.clone(), image),
                        None => state.images.remove(file),
                    }
                }
            }
        }
    }

    fn bytes(&self) -> usize {
        let bytes = |(_, patch): &(_, Patch)| match patch {
            Patch::Whole(Some(image)) | Patch::Part(_, image) => image.bytes().len(),
            Patch::Whole(None) => 0,
        };
        self.text.len() + self.patches.iter().map(bytes).sum::<usize>()
    }
}

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
}

impl History {
    /// Adds a step, if anything differs.
    pub fn record(&mut self, before: &State, after: &State) {
        let patch = |(file, image): (&PathBuf, &Image)| {
            let patch = match before.images.get(file) {
                Some(old) if old.version() == image.version() => return None,
                Some(old) if old.size() == image.size() => {
                    let region = difference(old, image)?;
                    Patch::Part(region.corner, old.crop(region))
                }
                old => Patch::Whole(old.cloned()),
            };
            Some((file.clone(), patch))
        };
        let patches: Vec<_> = after.images.iter().filter_map(patch).collect();
        if patches.is_empty() && before.text == after.text {
            return;
        }
        self.undone.clear();
        self.done.push(Step { text: before.text.clone(), path: before.path.clone(), patches });
        let mut bytes: usize = self.done.iter().map(Step::bytes).sum();
        while bytes > MOST_BYTES && self.done.len() > 1 {
            bytes -= self.done.remove(0).bytes();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, state: &mut State) {
        self.undone.extend(self.done.pop().map(|step| applied(step, state)));
    }

    pub fn redo(&mut self, state: &mut State) {
        self.done.extend(self.undone.pop().map(|step| applied(step, state)));
    }
}

fn applied(mut step: Step, state: &mut State) -> Step {
    step.swap(state);
    step
}

/// The least region outside which two images of one size are alike.
fn difference(one: &Image, other: &Image) -> Option<Region> {
    let width = one.size().x as usize;
    let rows = one.pixels().chunks(width).zip(other.pixels().chunks(width));
    let span = |(y, (one, other)): (u32, (&[_], &[_]))| {
        let differs = |&x: &usize| one[x] != other[x];
        let (first, last) = ((0..width).find(differs)? as u32, (0..width).rfind(differs)? as u32);
        Some(Region { corner: uvec2(first, y), size: uvec2(last + 1 - first, 1) })
    };
    (0..).zip(rows).filter(|(_, rows)| rows.0 != rows.1).filter_map(span).reduce(Region::union)
}
