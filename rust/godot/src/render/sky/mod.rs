//! `SkyRenderer`: the sky, its light and its fog.

mod clouds;
mod dome;
mod environment;
mod mesh;
mod textures;

use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::classes::{DirectionalLight3D, IDirectionalLight3D, ShaderMaterial};
use godot::prelude::*;
use overseer_effects::sky::{Atmosphere, SkyCamera};

use crate::axes;
use crate::editor;
use crate::frame::assets::Assets;
use crate::frame::compatibility;
use crate::frame::context::FrameContext;
use crate::frame::resources;
use crate::luanti::session::{GoannaSession, with_frame};
use crate::node_ref::NodeRef;
use clouds::Clouds;
use dome::SkyDome;
use environment::SkyEnvironment;
use textures::SkyTextures;

const SHADERS: [&str; 5] = ["sky_dome", "sky_box", "sky_stars", "sky_body", "cloud"];

/// Draws the sky of a [GoannaSession], and is its sun or moon. It brings its own
/// `WorldEnvironment`, so the scene needs none. Its rotation, colour and energy follow the time of
/// day; its shadow settings are yours.
///
/// ```gdscript
/// var sky := SkyRenderer.new()
/// sky.session = $Session
/// sky.shadow_enabled = true
/// add_child(sky)
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = DirectionalLight3D)]
pub struct SkyRenderer {
    /// The session whose sky is drawn.
    #[export]
    session: NodeRef<GoannaSession>,
    /// Degrees that the sun's path leans to the north, unless the server says.
    #[export(range = (-60.0, 60.0))]
    #[init(val = -20.0)]
    default_orbit_tilt: f32,
    /// How dark shadows are, unless the server sets an intensity above 0.
    #[export(range = (0.0, 1.0))]
    #[init(val = 0.3)]
    default_shadow_intensity: f32,
    /// Follows a server's exposure even where it depends on how bright the scene is. That is
    /// judged from the node light at the camera, with a line in the session's `problems`. While
    /// an [OverseerView] is open, it is judged from the open sky.
    #[export]
    automatic_exposure: bool,
    _shaders: Vec<Gd<ShaderMaterial>>,
    drawn: Option<SkyNodes>,
    base: Base<DirectionalLight3D>,
}

struct SkyNodes {
    assets: Rc<Assets>,
    atmosphere: Atmosphere,
    pictures: SkyTextures,
    air: SkyEnvironment,
    dome: SkyDome,
    clouds: Clouds,
}

#[godot_api]
impl IDirectionalLight3D for SkyRenderer {
    fn on_notification(&mut self, what: Node3DNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            Node3DNotification::READY => {
                self.base_mut().set_process(true);
                self._shaders = resources::preload(&SHADERS);
            }
            Node3DNotification::PROCESS => {
                let (session, mut drawn) = (self.session.clone(), self.drawn.take());
                let defaults = (self.default_orbit_tilt, self.default_shadow_intensity);
                let automatic_exposure = self.automatic_exposure;
                let mut base = self.base_mut();
                if !compatibility::has_true_shadows() && base.has_shadow() {
                    base.set_shadow(false);
                }
                with_frame(&session, |ctx| {
                    drawn.take_if(|old| FrameContext::outdates(ctx, &old.assets));
                    if let Some(ctx) = ctx {
                        let observer = observer(ctx, &base, defaults, automatic_exposure);
                        drawn
                            .get_or_insert_with(|| SkyNodes::new(ctx, base.clone().upcast()))
                            .update(ctx, &observer, &mut base);
                    }
                });
                drop(base);
                self.drawn = drawn;
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_set())])
    }
}

#[godot_api]
impl SkyRenderer {
    /// Whether the textures that the server last asked for are in place.
    #[func]
    fn is_loaded(&self) -> bool {
        (self.drawn.as_ref()).is_some_and(|drawn| drawn.pictures.is_loaded())
    }
}

/// The viewport's camera, or else the player's eye.
fn observer(
    ctx: &FrameContext,
    node: &Gd<DirectionalLight3D>,
    defaults: (f32, f32),
    automatic_exposure: bool,
) -> SkyCamera {
    let body = &ctx.world.body;
    let camera = node.get_viewport().and_then(|view| view.get_camera_3d());
    let (eye, look) = camera.map_or((body.eye(), body.look_direction()), |camera| {
        let Transform3D { basis, origin } = camera.get_global_transform();
        (axes::from_godot(origin), axes::from_godot(-basis.col_c()))
    });
    SkyCamera {
        eye,
        look,
        range: ctx.view_range,
        orbit_tilt: defaults.0,
        shadow_intensity: defaults.1,
        automatic_exposure,
        is_planning: ctx.is_planning,
    }
}

impl SkyNodes {
    fn new(ctx: &FrameContext, mut parent: Gd<Node>) -> Self {
        Self {
            assets: Rc::clone(&ctx.assets),
            atmosphere: Atmosphere::default(),
            pictures: SkyTextures::default(),
            air: SkyEnvironment::new(&mut parent),
            dome: SkyDome::new(&mut parent, &ctx.assets),
            clouds: Clouds::new(&mut parent, &ctx.assets),
        }
    }

    fn update(
        &mut self,
        ctx: &FrameContext,
        observer: &SkyCamera,
        light: &mut Gd<DirectionalLight3D>,
    ) {
        if observer.automatic_exposure && ctx.world.sky.lighting.exposure.is_automatic() {
            ctx.problems
                .add("automatic exposure follows the node light at the camera, not the picture");
        }
        self.pictures.update(ctx);
        let tonemaps = self.pictures.tonemaps();
        let sky_frame = (self.atmosphere).look(&ctx.world, observer, tonemaps, ctx.seconds);
        environment::shine(light, &sky_frame.sunlight);
        self.air.update(ctx, &sky_frame, observer);
        self.dome.update(ctx, &sky_frame, &self.pictures);
        self.clouds.update(ctx, &sky_frame, observer);
    }
}
