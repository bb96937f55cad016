//! Between pixels and the map, for any camera.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{IVec2, Mat3, Vec2, Vec3, Vec3Swizzles};

/// A parallel camera's rays start this far behind it, clear of any cutaway.
const BEHIND: f32 = 128.0;

/// A half line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// It may have any length.
    pub direction: Vec3,
}

impl Ray {
    /// The x and z at which it crosses a height.
    pub fn at_height(&self, y: f32) -> Option<Vec2> {
        let along = (y - self.origin.y) / self.direction.y;
        Some((self.origin + self.direction * along).xz())
            .filter(|at| along >= 0.0 && at.is_finite())
    }
}

/// A camera and the picture that it fills. Pixels count from the top left.
#[derive(Clone, Copy, Debug)]
pub struct CameraProjection {
    eye: Vec3,
    /// From the map's axes to pixels rightwards, pixels downwards and nodes ahead.
    to_view: Mat3,
    has_perspective: bool,
    middle: Vec2,
}

impl CameraProjection {
    /// Looks straight down on `centre`, with north at the top.
    pub fn top(centre: Vec3, nodes_high: f32, pixels: Vec2) -> Self {
        let axes = [Vec3::X, Vec3::Z, Vec3::NEG_Y];
        Self::parallel(centre, axes, pixels.y / nodes_high, pixels)
    }

    /// The same, but a node's height also takes it a node up the picture.
    pub fn cavalier(centre: Vec3, nodes_high: f32, pixels: Vec2) -> Self {
        let axes = [
            Vec3::X,
            Vec3::Z + Vec3::Y,
            (Vec3::Z - Vec3::Y) * FRAC_1_SQRT_2,
        ];
        Self::parallel(centre, axes, pixels.y / nodes_high, pixels)
    }

    /// `axes` are right, up and ahead, and `scale` is the pixels to a node.
    pub fn parallel(eye: Vec3, [right, up, ahead]: [Vec3; 3], scale: f32, pixels: Vec2) -> Self {
        Self {
            eye,
            to_view: Mat3::from_cols(right * scale, -up * scale, ahead).transpose(),
            has_perspective: false,
            middle: pixels / 2.0,
        }
    }

    /// Here `scale` is the pixels to a node that is one node away.
    pub fn perspective(eye: Vec3, axes: [Vec3; 3], scale: f32, pixels: Vec2) -> Self {
        Self {
            has_perspective: true,
            ..Self::parallel(eye, axes, scale, pixels)
        }
    }

    /// `None` for a point behind the camera.
    pub fn pixel_of(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.to_view * (point - self.eye);
        let distance = if self.has_perspective { seen.z } else { 1.0 };
        (distance > 0.0).then(|| self.middle + seen.xy() / distance)
    }

    /// All that a pixel could show.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let to_map = self.to_view.inverse();
        let (aside, ahead) = (to_map * (pixel - self.middle).extend(0.0), to_map.z_axis);
        let (origin, direction) = match self.has_perspective {
            true => (self.eye, ahead + aside),
            false => (self.eye + aside - ahead * BEHIND, ahead),
        };
        Ray { origin, direction }
    }

    /// How far the place under a pixel is from the one in the middle, at a height. Unlike either
    /// place, this is right while a camera is still catching up with its focus.
    pub fn offset_of(&self, pixel: Vec2, y: f32) -> Option<Vec2> {
        Some(self.ray(pixel).at_height(y)? - self.ray(self.middle).at_height(y)?)
    }

    /// The least pan that puts a place, given by its [offset](Self::offset_of), between the top
    /// left and the bottom right of an area.
    pub fn pan_into(&self, offset: Vec2, y: f32, [from, to]: [Vec2; 2]) -> Option<Vec2> {
        let place = self.ray(self.middle).at_height(y)? + offset;
        let pixel = self.pixel_of(Vec3::new(place.x, y, place.y))?;
        let inside = pixel.max(from).min(to);
        if inside == pixel {
            return Some(Vec2::ZERO);
        }
        Some(offset - self.offset_of(inside, y)?)
    }

    /// The step along x and z that looks most like one rightwards and upwards in the picture.
    pub fn step(&self, on_screen: IVec2) -> IVec2 {
        let right = self.to_view.row(0).xz();
        let axis = right.abs().max_position();
        (IVec2::AXES[axis] * right[axis].signum() as i32).rotate(on_screen)
    }
}
