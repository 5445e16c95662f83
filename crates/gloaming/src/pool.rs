//! For things that come and go by the hundred.

use crate::{Handle, Item, Scene};

/// Keeps a scene's items in step with one of the game's lists, so that the game needs no handles.
///
/// ```
/// use gloaming::{Pool, prelude::*};
///
/// let (mut scene, mut lamps) = (Scene::new(), Pool::default());
/// let mut shots = vec![vec2(0.0, 0.0), vec2(50.0, 0.0)];
/// // On each frame:
/// lamps.show(&mut scene, shots.iter().map(|shot| Light::point(90.0).at(shot.x, shot.y)));
/// assert_eq!(scene.count::<Light>(), 2);
/// ```
#[derive(Debug)]
pub struct Pool<T>(Vec<Handle<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Item + PartialEq> Pool<T> {
    /// Puts these items in the place of those that it showed before. One that is as it was is not
    /// touched, and so costs the frame nothing.
    pub fn show(&mut self, scene: &mut Scene, items: impl IntoIterator<Item = T>) {
        let mut count = 0;
        for item in items {
            if count == self.0.len() {
                self.0.push(Handle::default());
            }
            let handle = &mut self.0[count];
            match scene.get(*handle) {
                Some(before) if *before == item => {}
                Some(_) => scene.edit(*handle, |before| *before = item),
                None => *handle = scene.add(item),
            }
            count += 1;
        }
        for spare in self.0.drain(count..) {
            scene.remove(spare);
        }
    }
}
