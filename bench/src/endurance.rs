//! Things come and go for 100,000 frames, and memory must stay flat.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    collections::VecDeque,
    sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed},
};

use fastrand::Rng;
use gloaming_scene::{
    glam::{UVec2, Vec2, Vec3, ivec2, uvec2, vec2},
    *,
};

use crate::{Fallible, stage::Stage};

const SIZE: UVec2 = uvec2(16, 16);
/// How many lots of things are in the scene at a time.
const LIVING: usize = 24;
const ROUNDS: u32 = 10;

/// The other benchmarks pay nothing for the count.
static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static HEAP_BYTES: AtomicIsize = AtomicIsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

fn count(change: isize) {
    if IS_COUNTING.load(Relaxed) {
        HEAP_BYTES.fetch_add(change, Relaxed);
    }
}

// SAFETY: each call is passed on to the system's allocator as it is.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

/// What takes some items out of a scene again.
#[derive(Default)]
struct Lot(Vec<Removal>);

type Removal = Box<dyn FnOnce(&mut Scene)>;

impl Lot {
    fn add<T: Item>(&mut self, scene: &mut Scene, item: T) -> Handle<T> {
        let handle = scene.add(item);
        self.0.push(Box::new(move |scene| _ = scene.remove(handle)));
        handle
    }

    fn image(&mut self, scene: &mut Scene, rng: &mut Rng) -> Handle<Image> {
        let pixel = [rng.u8(..), rng.u8(..), rng.u8(..), 255];
        self.add(scene, Image::from_fn(rng.u32(8..40), rng.u32(8..40), |_, _| pixel))
    }

    /// One of several kinds, with art and shapes that are its own.
    fn new(scene: &mut Scene, kind: u32, middle: Vec2, rng: &mut Rng) -> Fallible<Self> {
        let mut lot = Self::default();
        let at = middle + (vec2(rng.f32(), rng.f32()) - 0.5) * 16.0;
        let (size, color) = (2.0 + 3.0 * rng.f32(), Color::hex(rng.u32(..1 << 24)));
        match kind % 8 {
            0 => {
                let art = Sprite::new(lot.image(scene, rng)).size(Vec2::splat(size));
                let sprite = lot.add(scene, art.upright().position(at).mask(rng.u32(..) | 1));
                scene.add(Occluder::cylinder(1.0).height(size).attach(sprite));
            }
            1 => _ = lot.add(scene, Light::point(3.0 * size).position(at).z(3.0).color(color)),
            2 => {
                let mesh = lot.add(scene, Mesh::cone(size, 1.0, size, rng.u32(3..20))?);
                let material = MeshMaterial::new(color).image(lot.image(scene, rng));
                let material = lot.add(scene, material);
                lot.add(scene, Model::mesh(mesh).material(material).position(at).shadow(false));
            }
            3 => {
                let tileset = Tileset::sheet(lot.image(scene, rng), uvec2(4, 4), uvec2(2, 2));
                let mut layer = TileLayer::new(lot.add(scene, tileset), Grid::orthogonal(4.0, 4.0));
                (0..4).for_each(|cell| layer.set(ivec2(cell, cell), Cell::new(rng.u32(..4))));
                lot.add(scene, layer.position(at));
            }
            4 => _ = lot.add(scene, Emitter::default().count(rng.u32(1..9)).position(at)),
            5 => {
                lot.add(scene, Platform::rectangle(size, size).position(at).z(1.0));
                let corners = [Vec2::ZERO, Vec2::X * size, Vec2::Y * size];
                lot.add(scene, Zone::new(corners, color).position(at));
                // They weld.
                lot.add(scene, Occluder::rectangle(2.0, 2.0).position(at));
                lot.add(scene, Occluder::rectangle(2.0, 2.0).position(at + Vec2::X * 2.0));
            }
            6 => {
                let mesh = lot.add(scene, Mesh::cuboid(Vec3::splat(size))?);
                let primitives = vec![Primitive { mesh, material: None }];
                let nodes = vec![Node { primitives, ..Node::default() }];
                let prefab = lot.add(scene, Prefab::new(nodes, vec![], vec![])?);
                let model = Model::prefab(prefab).position(at).spin(Spin::new(90.0));
                lot.add(scene, model.shadow(false));
            }
            _ => _ = lot.add(scene, Debris::new([Piece::new(at.extend(1.0), size)])),
        }
        Ok(lot)
    }
}

/// The most that was held during a round, in bytes, and how many pipelines it built.
#[derive(Clone, Copy, Debug, Default)]
struct Round {
    heap: isize,
    gpu: u64,
    pipelines: usize,
}

/// The camera travels, so that the scene's indices never see the same place twice.
fn endure(frames: u32, mut report: impl FnMut(u32, Round)) -> Fallible {
    IS_COUNTING.store(true, Relaxed);
    let (mut stage, mut scene, mut rng) = (Stage::new(SIZE)?, Scene::new(), Rng::with_seed(1));
    let (mut lots, mut round) = (VecDeque::new(), Round::default());
    for frame in 1..=frames + LIVING as u32 {
        let middle = vec2(0.4, 0.3) * frame as f32;
        lots.push_back(Lot::new(&mut scene, frame, middle, &mut rng)?);
        if lots.len() <= LIVING {
            stage.renderer.repertoire.add(&scene);
            continue;
        }
        lots.pop_front().into_iter().flat_map(|lot| lot.0).for_each(|remove| remove(&mut scene));
        scene.time += 1.0 / 60.0;
        scene.world().light_at(middle.extend(0.0));
        stage.step(&scene, &Camera::new(SIZE.x, SIZE.y).at(middle.x, middle.y).antialias(false))?;

        let (stats, drawn) = (stage.renderer.stats(), frame - LIVING as u32);
        round.heap = round.heap.max(HEAP_BYTES.load(Relaxed));
        round.gpu = round.gpu.max(stats.gpu_bytes);
        round.pipelines += stats.pipelines_built;
        if drawn.is_multiple_of(frames / ROUNDS) {
            report(drawn, std::mem::take(&mut round));
        }
    }
    Ok(())
}

pub fn print(mut args: impl Iterator<Item = String>) -> Fallible {
    let frames = args.next().map_or(Ok(100_000), |frames| frames.parse::<u32>())?.max(ROUNDS);
    println!("| Up to frame | Heap KiB | GPU KiB | Pipelines built |\n|--:|--:|--:|--:|");
    endure(frames, |frame, Round { heap, gpu, pipelines }| {
        println!("| {frame} | {} | {} | {pipelines} |", heap >> 10, gpu >> 10);
    })
}

#[test]
fn memory_stays_flat_as_things_come_and_go() {
    let mut rounds = Vec::new();
    endure(1500, |_, round| rounds.push(round)).unwrap();
    let (warm, last) = (rounds[4], rounds[9]);
    // A leak of 64 bytes a frame would be more. The GPU holds each living image's own texture.
    assert!(last.heap - warm.heap < 48_000 && last.gpu < warm.gpu + 100_000, "{rounds:#?}");
    assert!(rounds[1..].iter().all(|round| round.pipelines == 0), "{rounds:#?}");
}
