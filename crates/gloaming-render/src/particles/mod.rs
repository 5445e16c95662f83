//! Particles, as guests among the meshes: emitters' and the game's own, and bodies of fluid.

mod debris;
mod emitters;
mod field;
mod fluid;
mod puff;
mod repertoire;
mod style;

use gloaming_scene::{
    Bounds, Projection,
    glam::Vec3,
    world::{Swarm, World, sort_by_rank},
};
use wgpu::CommandEncoder;

use self::fluid::Bodies;
pub(crate) use self::repertoire::Looks;
use crate::{
    art::Atlas,
    features::Features,
    mesh::{Forward, Guest, Guests, Needs, When},
    resources::{Binding, Program, Record, RecordTexture, Resources},
    view::View,
};

const RECORDS: &str = include_str!("records.wgsl");
const BILLBOARD: &str = include_str!("billboard.wgsl");

pub(crate) static EMITTED: Program = Program {
    name: "emitters",
    sources: &[RECORDS, BILLBOARD, include_str!("emitter.wgsl")],
    vertex: "emitted",
    bindings: &[Binding::Records],
};

pub(crate) static GIVEN: Program = Program {
    name: "debris",
    sources: &[RECORDS, BILLBOARD, include_str!("debris.wgsl")],
    vertex: "given",
    bindings: &[Binding::Records],
};

pub(crate) static FLUID: Program = Program {
    name: "fluid",
    sources: &[RECORDS, include_str!("fluid.wgsl")],
    vertex: "water_patch",
    bindings: &[Binding::Records, Binding::Filterable],
};

/// The particles that are in view.
#[derive(Default)]
pub(crate) struct Particles {
    records: Vec<Record>,
    /// Each with the sequence of its item, and for a fluid the index of its body.
    draws: Vec<(u64, Guest, Option<usize>)>,
    bodies: Bodies,
    texture: RecordTexture,
}

struct Gathering<'a> {
    world: &'a World<'a>,
    view: &'a View,
    atlas: &'a mut Atlas,
    forward: &'a mut Forward,
    particles: &'a mut Particles,
}

impl Particles {
    /// Finds what is in view, and tells `forward` where it is.
    pub fn prepare(
        &mut self,
        world: &World<'_>,
        view: &View,
        atlas: &mut Atlas,
        forward: &mut Forward,
    ) {
        self.records.clear();
        self.draws.clear();
        self.bodies.clear();
        let ground = match view.camera.is_perspective() {
            true => Bounds::EVERYWHERE,
            false => view.in_world(view.ground_under(view.area)),
        };
        let mut gathering = Gathering { world, view, atlas, forward, particles: self };
        for (fluid, swarm) in world.fluids_over(ground) {
            gathering.add_fluid(fluid, swarm);
        }
        for (debris, swarm) in world.debris_over(ground) {
            gathering.add_debris(debris, swarm);
        }
        world.emitters_to_draw(ground, |emitting| gathering.add_emitter(emitting));
        // Those at one depth lie in the order in which they were added.
        sort_by_rank(&mut self.draws, |draw| draw.0);
    }

    /// How many are to be drawn. A speck counts as half of one.
    pub fn count(&self) -> u64 {
        self.draws.iter().map(|(_, draw, _)| u64::from(draw.vertices.end / 6)).sum()
    }

    pub fn record_count(&self) -> usize {
        self.records.len()
    }

    /// Uploads them, and adds their draws to the `guests`.
    pub fn draw(&mut self, gpu: &mut Resources, encoder: &mut CommandEncoder, guests: &mut Guests) {
        let fields = self.bodies.blur(gpu, encoder);
        if self.draws.is_empty() {
            return;
        }
        let records = self.texture.write(gpu, encoder, &[bytemuck::cast_slice(&self.records)]);
        guests.draws.extend(self.draws.drain(..).map(|(_, guest, body)| {
            let field = body.map(|body| Some(fields[body].clone()));
            Guest { inputs: [Some(records.clone())].into_iter().chain(field).collect(), ..guest }
        }));
    }
}

impl Gathering<'_> {
    fn is_side_on(&self) -> bool {
        self.view.camera.projection == Projection::Side
    }

    /// From the side, all that is under the ground's height is level with it, as sprites are.
    fn shown(&self, point: Vec3) -> Vec3 {
        if self.is_side_on() { point.with_z(point.z.max(0.0)) } else { point }
    }

    /// Where a point of the world is shown, from the view's centre.
    fn place(&self, point: Vec3) -> Vec3 {
        self.shown(point) - self.forward.origin()
    }

    /// Says whether any of a swarm may be seen.
    fn reserve(&mut self, swarm: Swarm, needs: Needs) -> bool {
        let projection = self.view.camera.projection;
        let reach = match projection {
            Projection::Perspective => Vec3::ONE,
            _ => {
                let up = Vec3::AXES.map(|axis| projection.picture_from_world(axis).y);
                Vec3::X + Vec3::from(up) / Vec3::from(up).length_squared()
            }
        };
        let [min, max] = [swarm.middles.min, swarm.middles.max].map(|at| self.shown(at));
        self.forward.reserve(min - reach * swarm.margin, max + reach * swarm.margin, needs)
    }

    /// When particles about a point are drawn. Where heights are not shown, they alone say that.
    fn turn_of(&self, point: Vec3) -> When {
        let shows_height = self.view.camera.projection.shows_height();
        When::Translucent(if shows_height { point } else { Vec3::Z * self.shown(point).z })
    }
}

/// A draw of some vertices, whose records are at `address`.
fn guest(
    program: &'static Program,
    entry: &'static str,
    features: Features,
    address: usize,
    (count, corners): (u32, u32),
    when: When,
) -> Guest {
    let (vertices, instances) = (0..count * corners, address as u32..address as u32 + 1);
    Guest {
        program,
        entry,
        features,
        inputs: Vec::new(),
        vertices,
        is_squares: corners == 6,
        instances,
        when,
    }
}
