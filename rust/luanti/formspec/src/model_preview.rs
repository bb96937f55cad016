//! Pictures of models. They are small and unlit, so a worker draws them without a viewport.

use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec3Swizzles};
use overseer_media::{Model, RasterTriangle, RgbaImage, Surface};

/// The vertical field of view, in degrees.
const FIELD: f32 = 30.0;
const MAX_SIDE: u32 = 1024;
/// In all of a form's pictures together, since each may be uploaded in every frame.
const MAX_PIXELS: f32 = (1 << 20) as f32;
/// How many times over its triangles may cover a picture. The rest are left out.
const MAX_OVERDRAW: usize = 64;

/// What a `model` element shows.
#[derive(Debug, Clone, PartialEq)]
pub struct ModelPreview {
    /// The model's file.
    pub mesh: String,
    /// One for each material.
    pub textures: Vec<String>,
    /// The first and the last frame of its loop.
    pub frames: [f32; 2],
}

/// How a model is seen at one moment.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Pose {
    /// The camera's pitch, in degrees. It is negative from above.
    pub pitch: f32,
    /// The camera's yaw, in degrees. At 0 it looks at the model's back.
    pub yaw: f32,
    /// Since the loop first began.
    pub frames_played: f64,
}

/// A corner of a triangle, on the picture.
#[derive(Clone, Copy)]
struct Corner {
    at: Vec2,
    /// The inverse of its distance, which unlike the distance is linear on the picture.
    nearness: f32,
    uv: Vec2,
}

struct Raster {
    image: RgbaImage,
    nearness: Vec<f32>,
    pixels_left: usize,
}

impl ModelPreview {
    /// The sizes to draw a form's models at, given those of their elements.
    pub fn sizes(wanted: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
        let sizes = Vec::from_iter(wanted.map(bounded));
        let pixels: f32 = sizes.iter().map(|size| size.element_product()).sum();
        let factor = (MAX_PIXELS / pixels).sqrt().min(1.0);
        sizes.into_iter().map(|size| size * factor).collect()
    }

    /// The model, filling a picture of about this size. `skins` are its `textures`, drawn.
    pub fn draw(&self, model: &Model, skins: &[RgbaImage], pose: Pose, size: Vec2) -> RgbaImage {
        let size = bounded(size);
        let UVec2 {
            x: width,
            y: height,
        } = size.as_uvec2().max(UVec2::ONE);
        let area = (width * height) as usize;
        let mut raster = Raster {
            image: RgbaImage::new(width, height),
            nearness: vec![0.0; area],
            pixels_left: area * MAX_OVERDRAW,
        };
        let [first, last] = self
            .frames
            .map(|frame| frame.min(model.last_frame()).max(0.0));
        let played = pose
            .frames_played
            .rem_euclid(f64::from(last - first).max(1e-6));
        // The framing comes from the first frame, so that it holds still.
        let (centre, extent) = bounds(&posed(model, first));
        let breadth = extent.x.max(extent.z);
        let focal = size.y / 2.0 / (FIELD / 2.0).to_radians().tan();
        let distance = focal * (breadth / size.x).max(extent.y / size.y) + breadth / 2.0;
        let turn = Quat::from_rotation_y((pose.yaw + 180.0).to_radians())
            * Quat::from_rotation_x(pose.pitch.to_radians());
        // The camera stands on its own +z and looks back, so that its right is -x.
        let corner = |position: &Vec3, uv: &Vec2| {
            let seen = turn.inverse() * (position - centre);
            let nearness = 1.0 / (distance - seen.z);
            Corner {
                at: size / 2.0 - seen.xy() * focal * nearness,
                nearness,
                uv: *uv,
            }
        };
        for (surface, positions) in model
            .surfaces
            .iter()
            .zip(posed(model, first + played as f32))
        {
            let Some(skin) = skins.get(surface.slot).filter(|skin| !skin.is_empty()) else {
                continue;
            };
            let corners = Vec::from_iter(
                positions
                    .iter()
                    .zip(&surface.uvs)
                    .map(|(at, uv)| corner(at, uv)),
            );
            for indices in surface.indices.as_chunks::<3>().0 {
                raster.triangle(indices.map(|index| corners[index as usize]), skin);
            }
        }
        raster.image
    }
}

fn bounded(size: Vec2) -> Vec2 {
    size * (MAX_SIDE as f32 / size.max_element()).min(1.0)
}

/// Each surface's vertices at a frame.
fn posed(model: &Model, frame: f32) -> Vec<Vec<Vec3>> {
    let joints = model.global_pose(frame).into_iter().zip(&model.joints);
    let skin: Vec<Mat4> = joints
        .map(|(pose, joint)| pose * joint.inverse_bind)
        .collect();
    let moved = |surface: &Surface| {
        if surface.joints.is_empty() {
            return surface.positions.clone();
        }
        let vertices = surface
            .positions
            .iter()
            .zip(&surface.joints)
            .zip(&surface.weights);
        Vec::from_iter(vertices.map(|((position, joints), weights)| {
            let pull =
                |at: usize| skin[usize::from(joints[at])].transform_point3(*position) * weights[at];
            (0..4).map(pull).sum()
        }))
    };
    model.surfaces.iter().map(moved).collect()
}

/// The centre and the size.
fn bounds(surfaces: &[Vec<Vec3>]) -> (Vec3, Vec3) {
    let points = surfaces.iter().flatten();
    let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), |(min, max), at| {
        (min.min(*at), max.max(*at))
    });
    ((min + max) / 2.0, max - min)
}

impl Raster {
    fn triangle(&mut self, corners: [Corner; 3], skin: &RgbaImage) {
        let size = UVec2::from(self.image.dimensions());
        let triangle = RasterTriangle::new(corners.map(|corner| corner.at), size);
        let nearness = Vec3::from(corners.map(|corner| corner.nearness));
        let left = self.pixels_left.checked_sub(triangle.cost() as usize);
        let Some(left) = left.filter(|_| nearness.min_element() > 0.0) else {
            return;
        };
        self.pixels_left = left;
        let texels = UVec2::from(skin.dimensions());
        for (UVec2 { x, y }, shares) in triangle.pixels() {
            let (here, nearest) = (
                shares.dot(nearness),
                &mut self.nearness[(y * size.x + x) as usize],
            );
            if here < *nearest {
                continue;
            }
            let weights = shares * nearness / here;
            let uv: Vec2 = (0..3).map(|at| corners[at].uv * weights[at]).sum();
            let texel = (uv.fract_gl() * texels.as_vec2())
                .as_uvec2()
                .min(texels - 1);
            let color = skin[(texel.x, texel.y)];
            if color[3] >= 128 {
                (*nearest, self.image[(x, y)]) = (here, color);
            }
        }
    }
}
