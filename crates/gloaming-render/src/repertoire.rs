//! What a game may come to draw.

use std::{fmt, sync::Arc};

use gloaming_scene::Scene;

use crate::{art::ArtKinds, light::LightKinds, mesh::Roles, particles::Looks, post::Finishes};

/// The kinds of thing that a [`Renderer`](crate::Renderer) is to be ready for.
///
/// A pipeline holds only the code for what is in view, so a frame stalls when it first meets a new
/// mix of things. With a repertoire, the next frame builds pipelines that serve for any mix of what
/// is in it, and later frames build none. Clones are cheap.
///
/// ```
/// use gloaming_render::Headless;
/// use gloaming_scene::{Camera, Light, Scene, Sprite};
///
/// let (mut level, mut spare) = (Scene::new(), Scene::new());
/// level.add(Sprite::rectangle(320.0, 180.0));
/// level.add(Light::point(100.0));
/// spare.add(Light::cone(100.0, 0.0, 40.0));
///
/// let (mut headless, camera) = (Headless::new()?, Camera::new(320, 180));
/// headless.renderer.repertoire.add(&level);
/// headless.renderer.repertoire.add(&spare);
/// headless.render(&level, &camera)?;
///
/// level.add(Light::cone(150.0, 90.0, 30.0));
/// headless.render(&level, &camera)?;
/// assert_eq!(headless.renderer.stats().pipelines_built, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Repertoire(pub(crate) Option<Arc<Kinds>>);

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Kinds {
    pub art: ArtKinds,
    pub lights: LightKinds,
    pub roles: Roles,
    pub particles: Looks,
    pub post: Finishes,
}

impl Repertoire {
    /// Adds the settings of a scene and every kind of thing that it holds, even out of view, hidden
    /// or switched off. It reads the whole scene, so call it as a level loads.
    pub fn add(&mut self, scene: &Scene) {
        let (mut kinds, world) = (self.0.as_deref().cloned().unwrap_or_default(), scene.world());
        kinds.art.add(&world);
        kinds.lights.add(&world);
        kinds.roles.add(&world);
        kinds.particles.add(scene);
        kinds.post.add(scene);
        if self.0.as_deref() != Some(&kinds) {
            self.0 = Some(kinds.into());
        }
    }

    /// Whether no scene has been added.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl PartialEq for Repertoire {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_ref().map(Arc::as_ptr) == other.0.as_ref().map(Arc::as_ptr) || self.0 == other.0
    }
}

impl fmt::Debug for Repertoire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Repertoire").finish_non_exhaustive()
    }
}

/// Adds a value that a short list lacks.
pub(crate) fn include<T: PartialEq>(list: &mut Vec<T>, value: T) {
    if !list.contains(&value) {
        list.push(value);
    }
}
