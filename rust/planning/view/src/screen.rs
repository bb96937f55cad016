//! How the map lies on a view's pixels, and which cell a pointer is on.

use glam::{Vec2, Vec3, Vec3Swizzles};
use overseer_channel::{Camera, Observation, Pos, ViewState};

use crate::{CameraProjection, CropBox, Ray};

/// How far past its middle a floor is clear of the wall in front of it, for the cavalier camera.
const CLEAR_OF_WALL: f32 = 0.3;

/// What chooses a cell.
#[derive(Clone, Copy)]
pub enum Pointer {
    /// The mouse or a finger.
    Pixel(Vec2),
    /// The keys' cursor. It is counted in spans from the focus, so it keeps its place on the screen.
    Cursor(Vec2),
    /// A ray, such as a VR controller's.
    Ray(Ray),
}

/// The camera that the map is seen through.
#[derive(Clone, Copy)]
pub enum CameraKind {
    /// The view's own, from straight above.
    Top,
    /// The view's own, in the cavalier projection.
    Cavalier,
    /// Any other, which follows the view's focus by itself.
    External(CameraProjection),
}

/// A view's picture in one frame.
#[derive(Clone, Copy)]
pub struct Screen {
    /// The camera.
    pub camera: CameraKind,
    /// Its size in pixels.
    pub size: Vec2,
    /// The top left and bottom right of the part that no panel covers.
    pub clear_area: [Vec2; 2],
    /// It is false when another viewport draws the map, and this one shows only panels.
    pub draws_map: bool,
    /// Whether the map is cut down to the camera's span.
    pub crops: bool,
}

/// The place that a camera looks at, with the level as its y.
pub fn focus_of(camera: &Camera) -> Vec3 {
    let (x, z) = camera.centre();
    Vec3::new(x, camera.level() as f32, z)
}

impl Screen {
    /// Whether the map may be seen from anywhere but straight above.
    pub fn is_relief(&self) -> bool {
        !matches!(self.camera, CameraKind::Top) || !self.draws_map
    }

    /// Between its pixels and the map.
    pub fn projection(&self, camera: &Camera) -> CameraProjection {
        let (focus, height) = (focus_of(camera), camera.height());
        match self.camera {
            CameraKind::Top => CameraProjection::top(focus, height, self.size),
            CameraKind::Cavalier => CameraProjection::cavalier(focus, height, self.size),
            CameraKind::External(projection) => projection,
        }
    }

    /// The block that the map stands as. `None` in the top view, which has no edges. Here and
    /// below, `drawn` is the layer on the screen, if that is of the shown level.
    pub fn crop_box(&self, view: &ViewState, drawn: Option<&Observation>) -> Option<CropBox> {
        let rect = drawn.map(Observation::rect).or(view.requested());
        let (camera, rect) = (view.camera(), rect.filter(|_| self.is_relief())?);
        let whole = CropBox::new(rect, camera.level());
        match self.crops {
            true => whole.cropped(focus_of(camera).xz(), camera.span()),
            false => Some(whole),
        }
    }

    /// The cell of the shown level that a pointer is on.
    pub fn cell_at(
        &self,
        view: &ViewState,
        drawn: Option<&Observation>,
        pointer: Pointer,
    ) -> Option<Pos> {
        let (camera, focus) = (view.camera(), focus_of(view.camera()));
        let cell = |at: Vec2| Pos::new(Pos::node_at(at.x), camera.level(), Pos::node_at(at.y));
        let ray = match pointer {
            Pointer::Cursor(spans) => return Some(cell(focus.xz() + spans * camera.span())),
            Pointer::Pixel(pixel) => self.projection(camera).ray(pixel),
            Pointer::Ray(ray) => ray,
        };
        match self.is_relief() {
            true => self.crop_box(view, drawn)?.pick(drawn, ray),
            false => ray.at_height(focus.y).map(cell),
        }
    }

    /// The pixel at which a click picks a cell: its middle, unless a wall hides that. `None` behind the camera.
    pub fn pixel_of_cell(
        &self,
        view: &ViewState,
        drawn: Option<&Observation>,
        x: i32,
        z: i32,
    ) -> Option<Vec2> {
        let projection = self.projection(view.camera());
        let Some(crop_box) = self.crop_box(view, drawn) else {
            return projection.pixel_of(Vec3::new(
                x as f32,
                view.camera().level() as f32,
                z as f32,
            ));
        };
        let top = crop_box.top_of(drawn, x, z);
        let middle = projection.pixel_of(top)?;
        let ray = projection.ray(middle);
        if crop_box
            .pick(drawn, ray)
            .is_none_or(|pos| (pos.x, pos.z) == (x, z))
        {
            return Some(middle);
        }
        let away = ray.direction.with_y(0.0);
        projection.pixel_of(top + away / away.abs().max_element() * CLEAR_OF_WALL)
    }
}
