//! Pictures of items: icons for lists, and ghosts for drafts. One is made each frame.

use std::collections::{HashMap, VecDeque};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, FRAC_PI_6};
use std::sync::Arc;

use crossbeam_channel::Receiver;
use glam::{Mat4, Vec3};
use godot::classes::camera_3d::ProjectionType;
use godot::classes::image::{Format, Interpolation};
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Camera3D, Engine, Image, ImageTexture, MeshInstance3D, SubViewport};
use godot::prelude::*;
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use overseer_mesh::Style;
use overseer_planning::{Facing, Preview, head_node, placed_node};
use overseer_world::{Node as MapNode, NodeDefs, Param2Kind};

use crate::assets::{self, Assets, Materials};
use crate::axes;
use crate::geometry::Geometry;
use crate::owned::Owned;
use crate::session::Turn;

const ICON_PIXELS: i32 = 64;
/// As many as there may be materials.
const MAX_ICONS: usize = 4096;
/// A ghost's picture shows its own cell and those around it, as `overseer_caps` expects.
const GHOST_CELLS: f32 = 3.0;
const PIXELS: i32 = 192;
/// Just holds a cube that is seen from above one corner.
const ICON_SPAN: f32 = 1.65;
const FROM_ABOVE: Vector3 = Vector3::new(-FRAC_PI_2, 0.0, 0.0);

pub struct Studio {
    pub viewport: Gd<SubViewport>,
    camera: Gd<Camera3D>,
    materials: Materials,
    icons: HashMap<String, Gd<ImageTexture>>,
    waiting: VecDeque<(String, Gd<ImageTexture>)>,
    ghost: Option<(Ghost, Gd<ImageTexture>)>,
    job: Option<(Job, Gd<ImageTexture>)>,
}

#[derive(PartialEq)]
struct Ghost {
    item: String,
    facing: Option<Facing>,
    has_head: bool,
}

enum Job {
    Painting(Receiver<Option<RgbaImage>>),
    Posing {
        /// The picture is ready once another frame has been drawn.
        frames_drawn: i32,
        pixels: i32,
        _models: Vec<Owned<MeshInstance3D>>,
    },
}

impl Studio {
    pub fn new(assets: &Assets) -> Self {
        let mut camera = Camera3D::new_alloc();
        camera.set_projection(ProjectionType::ORTHOGONAL);
        let mut viewport = SubViewport::new_alloc();
        viewport.set_size(Vector2i::splat(PIXELS));
        viewport.set_use_own_world_3d(true);
        viewport.set_transparent_background(true);
        viewport.set_update_mode(UpdateMode::DISABLED);
        viewport.add_child(&camera);
        // As if by a lamp, so that the studio needs no light.
        let mut materials = assets.materials();
        materials.set_light(1.0, 1.0);
        Self {
            viewport,
            camera,
            materials,
            icons: HashMap::new(),
            waiting: VecDeque::new(),
            ghost: None,
            job: None,
        }
    }

    /// A texture that is clear until the item's turn has come.
    pub fn icon(&mut self, item: &str) -> Option<Gd<ImageTexture>> {
        if !self.icons.contains_key(item) && self.icons.len() < MAX_ICONS {
            let texture = blank(ICON_PIXELS)?;
            self.icons.insert(item.to_owned(), texture.clone());
            self.waiting.push_back((item.to_owned(), texture));
        }
        self.icons.get(item).cloned()
    }

    /// Gets on with the pictures, and returns the ghost for `preview` once that is begun.
    pub fn work(&mut self, preview: Option<&Preview>, turn: &Turn) -> Option<Gd<ImageTexture>> {
        self.finish_job();
        let wanted = preview.and_then(|preview| {
            Some(Ghost {
                item: preview.item.clone()?,
                facing: preview.facing,
                has_head: preview.has_head,
            })
        });
        let is_begun = |studio: &Self, wanted: &Ghost| {
            (studio.ghost.as_ref()).is_some_and(|(ghost, _)| ghost == wanted)
        };
        match wanted {
            Some(wanted) if !is_begun(self, &wanted) => {
                let texture = self.job.is_none().then(|| blank(PIXELS))??;
                self.job = Some((self.begin_ghost(&wanted, turn), texture.clone()));
                self.ghost = Some((wanted, texture.clone()));
                Some(texture)
            }
            wanted => {
                if self.job.is_none()
                    && let Some((item, texture)) = self.waiting.pop_front()
                {
                    self.job = Some((self.begin_icon(&item, turn), texture));
                }
                wanted
                    .and(self.ghost.as_ref())
                    .map(|(_, texture)| texture.clone())
            }
        }
    }

    fn begin_icon(&mut self, item: &str, turn: &Turn) -> Job {
        let def = turn.world.items.get(item);
        let content = turn.assets.tables.defs().id_of(item);
        if let Some(content) = content.filter(|_| def.inventory_image.name.is_empty()) {
            let angle = Vector3::new(-FRAC_PI_6, -FRAC_PI_4, 0.0);
            let nodes = [(MapNode::new(content), (0, 0))];
            return self.pose(&nodes, angle, ICON_SPAN, ICON_PIXELS, turn);
        }
        let (library, texture) = (
            Arc::clone(&turn.assets.library),
            def.inventory_image.name.clone(),
        );
        Job::Painting(turn.workers.run(move || {
            let (picture, side) = (library.render(&texture).ok()?, ICON_PIXELS as u32);
            Some(resize(&picture, side, side, FilterType::Nearest))
        }))
    }

    fn begin_ghost(&mut self, ghost: &Ghost, turn: &Turn) -> Job {
        let (defs, facing) = (turn.assets.tables.defs(), ghost.facing.unwrap_or_default());
        let foot = placed_node(&ghost.item, defs.iter().map(|(_, def)| def.name.as_str()));
        let head = foot.filter(|_| ghost.has_head).and_then(head_node);
        let nodes: Vec<_> = [(foot, (0, 0)), (head.as_deref(), facing.step())]
            .into_iter()
            .filter_map(|(name, cell)| Some((turned(defs, name?, facing)?, cell)))
            .collect();
        self.pose(&nodes, FROM_ABOVE, GHOST_CELLS, PIXELS, turn)
    }

    fn pose(
        &mut self,
        nodes: &[(MapNode, (i32, i32))],
        angle: Vector3,
        span: f32,
        pixels: i32,
        turn: &Turn,
    ) -> Job {
        self.camera.set_rotation(angle);
        let backwards = self.camera.get_basis().col_c();
        self.camera.set_position(backwards * 4.0);
        self.camera.set_size(span);
        let style = if angle == FROM_ABOVE {
            Style::Plan
        } else {
            Style::World
        };
        let model = |&(node, (x, z)): &(MapNode, (i32, i32))| {
            let mesh = turn.assets.tables.mesh_node(node, style);
            let place = Mat4::from_translation(Vec3::new(x as f32, 0.0, z as f32));
            let mut model = MeshInstance3D::new_alloc();
            model.set_mesh(&Geometry::of(mesh).upload(&self.materials));
            model.set_transform(axes::transform(place));
            self.viewport.add_child(&model);
            Owned::new(model)
        };
        let models = nodes.iter().map(model).collect();
        self.viewport.set_update_mode(UpdateMode::ONCE);
        Job::Posing {
            frames_drawn: Engine::singleton().get_frames_drawn(),
            pixels,
            _models: models,
        }
    }

    fn finish_job(&mut self) {
        let Some((job, texture)) = &mut self.job else {
            return;
        };
        let picture = match job {
            Job::Painting(painter) => match painter.try_recv() {
                Err(error) if error.is_empty() => return,
                painted => painted.ok().flatten().and_then(|picture| {
                    let side = ICON_PIXELS as usize;
                    assets::image((side, side), false, Format::RGBA8, &picture)
                }),
            },
            Job::Posing {
                frames_drawn,
                pixels,
                ..
            } => {
                if *frames_drawn == Engine::singleton().get_frames_drawn() {
                    return;
                }
                let picture = self
                    .viewport
                    .get_texture()
                    .and_then(|texture| texture.get_image());
                picture.map(|mut picture| {
                    picture.convert(Format::RGBA8);
                    picture
                        .resize_ex(*pixels, *pixels)
                        .interpolation(Interpolation::TRILINEAR)
                        .done();
                    picture
                })
            }
        };
        if let Some(picture) = picture {
            texture.set_image(&picture);
        }
        self.job = None;
    }
}

fn blank(pixels: i32) -> Option<Gd<ImageTexture>> {
    assets::texture(Image::create_empty(pixels, pixels, false, Format::RGBA8))
}

/// A node as it stands when placed by someone who looks along `facing`.
fn turned(defs: &NodeDefs, name: &str, facing: Facing) -> Option<MapNode> {
    use Param2Kind as Kind;
    let content = defs.id_of(name)?;
    let param2 = match defs.get(content).param2_kind {
        Kind::Facedir | Kind::ColorFacedir | Kind::FourDir | Kind::ColorFourDir => facing as u8,
        Kind::Wallmounted | Kind::ColorWallmounted => [4, 2, 5, 3][facing as usize],
        _ => 0,
    };
    Some(MapNode {
        param2,
        ..MapNode::new(content)
    })
}
