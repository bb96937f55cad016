//! What an `OverseerView` does in the editor: it draws a saved observation, with the scene that
//! draws a server's.

use std::rc::Rc;
use std::sync::Arc;

use crossbeam_channel::{Receiver, never};
use godot::classes::DirectionalLight3D;
use godot::classes::light_3d::Param;
use godot::classes::node::InternalMode;
use godot::classes::notify::ControlNotification;
use godot::prelude::*;
use overseer_channel::{Camera, Observation, Toggles};
use overseer_view::{CropBox, SavedLayer};

use super::OverseerView;
use super::saved::SavedObservation;
use super::scene::{ActiveCamera, Scene, ViewSnapshot, light};
use crate::frame::assets::Assets;
use crate::frame::context::FrameContext;
use overseer_client::BakedAssets;
use overseer_streaming::Workers;

const SAMPLE: &str = "res://addons/overseer/sample.tres";
/// In radians: high in the south-east, as in mid-morning.
const SUN_ANGLES: Vector3 = Vector3::new(-1.05, 0.9, 0.0);
const SUN_ENERGY: f32 = 0.6;

type Loaded = (Camera, Observation, BakedAssets);

/// One choice of [`OverseerView::preview`], from loading it to drawing it.
pub struct EditorPreview {
    source: Option<Gd<SavedObservation>>,
    job: Receiver<Result<Loaded, String>>,
    /// `None` until the job has ended.
    preview_scene: Option<Result<PreviewScene, String>>,
    workers: Option<Rc<Workers>>,
}

struct PreviewScene {
    scene: Scene,
    sun: Gd<DirectionalLight3D>,
    camera: Camera,
    layer: Observation,
    assets: Rc<Assets>,
}

impl OverseerView {
    pub(super) fn notify_preview(&mut self, what: ControlNotification) {
        match what {
            ControlNotification::ENTER_TREE => self.base_mut().set_process_internal(true),
            ControlNotification::INTERNAL_PROCESS => self.advance_preview(),
            // Another scene's tab is being shown.
            ControlNotification::EXIT_TREE => self.editor_preview = None,
            _ => {}
        }
    }

    fn advance_preview(&mut self) {
        let is_wanted = self.shows_preview && self.base().is_visible_in_tree();
        let old = self.editor_preview.take();
        let problem = old.as_ref().and_then(EditorPreview::problem);
        let kept = old.filter(|old| is_wanted && old.source == self.preview);
        let mut editor_preview =
            kept.or_else(|| is_wanted.then(|| EditorPreview::start(&self.preview)));
        if let Some(editor_preview) = &mut editor_preview {
            if let Ok(loaded) = editor_preview.job.try_recv() {
                editor_preview.preview_scene = Some(loaded.map(|loaded| self.mount(loaded)));
            }
            if let (Some(Ok(preview_scene)), Some(workers)) =
                (&mut editor_preview.preview_scene, &editor_preview.workers)
            {
                self.draw_preview(preview_scene, workers);
            }
        }
        self.editor_preview = editor_preview;
        if self
            .editor_preview
            .as_ref()
            .and_then(EditorPreview::problem)
            != problem
        {
            self.base_mut().update_configuration_warnings();
        }
    }

    fn mount(&mut self, (camera, layer, baked): Loaded) -> PreviewScene {
        let assets = Rc::new(Assets::upload(baked));
        let mut scene = Scene::new(&assets);
        // The scene's own sun copies it, as it would the ordinary world's.
        let mut sun = DirectionalLight3D::new_alloc();
        sun.set_rotation(SUN_ANGLES);
        sun.hide();
        scene.root.add_child(&sun);
        let mut base = self.base_mut();
        (base
            .add_child_ex(&scene.screen.picture)
            .internal(InternalMode::FRONT))
        .done();
        PreviewScene {
            scene,
            sun,
            camera,
            layer,
            assets,
        }
    }

    fn draw_preview(&self, preview_scene: &mut PreviewScene, workers: &Rc<Workers>) {
        let PreviewScene {
            scene,
            sun,
            camera,
            layer,
            assets,
        } = preview_scene;
        let daylight = self.preview_daylight.clamp(0.0, 1.0);
        light::set_param(sun, Param::ENERGY, SUN_ENERGY * daylight);
        let mut toggles = Toggles::default();
        for (bit, id) in Toggles::BUILT_IN.into_iter().enumerate() {
            toggles.set(id, self.preview_overlays & 1 << bit != 0);
        }
        let active_camera = ActiveCamera {
            camera: None,
            draws_map: true,
            ..self.active_camera()
        };
        let crop_box =
            (active_camera.is_relief()).then(|| CropBox::new(layer.rect(), layer.level()));
        let snapshot = ViewSnapshot::still(camera.clone(), layer.clone(), toggles, crop_box);
        let ctx = FrameContext::offline(assets, workers, layer, daylight);
        scene.configure(&active_camera, &self.look);
        scene.draw(&snapshot, &active_camera, Some(sun.clone()), &ctx);
        scene.crop(crop_box);
    }
}

impl EditorPreview {
    fn start(source: &Option<Gd<SavedObservation>>) -> Self {
        let begin = || -> Result<_, String> {
            let sample = || try_load(SAMPLE).map_err(|_| format!("{SAMPLE} is missing"));
            let bytes = source
                .clone()
                .map_or_else(sample, Ok)?
                .bind()
                .contents
                .to_vec();
            if bytes.is_empty() {
                return Err("it is empty. Use one that capture() has made".into());
            }
            let workers = Workers::start().map_err(|error| error.to_string())?;
            Ok((workers.run(move || load_saved(&bytes)), Rc::new(workers)))
        };
        let (job, workers, preview_scene) = match begin() {
            Ok((job, workers)) => (job, Some(workers), None),
            Err(cause) => (never(), None, Some(Err(cause))),
        };
        Self {
            source: source.clone(),
            job,
            preview_scene,
            workers,
        }
    }

    /// Why it shows nothing, as a sentence.
    pub fn problem(&self) -> Option<GString> {
        let cause = self.preview_scene.as_ref()?.as_ref().err()?;
        Some(GString::from(&format!(
            "The preview cannot be shown: {cause}."
        )))
    }
}

impl Drop for PreviewScene {
    fn drop(&mut self) {
        // Later, because a child's going notifies the view, which a hot reload is now dropping.
        let picture = &mut self.scene.screen.picture;
        if picture.is_instance_valid() {
            picture.queue_free();
        }
    }
}

fn load_saved(bytes: &[u8]) -> Result<Loaded, String> {
    let saved = SavedLayer::read(bytes)?;
    let baked = BakedAssets::from_library(Arc::new(saved.defs()), Arc::new(saved.library()));
    Ok((saved.camera(), saved.observation, baked))
}
