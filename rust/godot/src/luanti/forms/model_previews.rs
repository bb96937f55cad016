//! The pictures of a form's models, which workers draw.

use std::rc::Rc;
use std::sync::Arc;

use crossbeam_channel::{Receiver, TryRecvError};
use glam::Vec2;
use godot::classes::ImageTexture;
use godot::classes::image::Format;
use godot::prelude::*;
use overseer_formspec::{DrawCommand, Layer, ModelPreview, Pose, Rect};
use overseer_media::{Library, Model, RgbaImage, placeholder};

use crate::frame::context::FrameContext;
use crate::frame::resources;
use overseer_client::Problems;

/// In the order of their draw commands.
#[derive(Default)]
pub struct ModelPreviews(Vec<ModelPreviewSlot>);

/// A model and its textures, read once.
type LoadedModel = Arc<(Arc<Model>, Vec<RgbaImage>)>;

struct ModelPreviewSlot {
    rect: Rect,
    portrait: Rc<ModelPreview>,
    pose: Pose,
    texture: Gd<ImageTexture>,
    loaded_model: Option<LoadedModel>,
    /// What the latest job was given, with the revision of the media.
    begun: Option<(Pose, Vec2, u64)>,
    job: Option<Receiver<Option<(LoadedModel, RgbaImage)>>>,
}

impl ModelPreviews {
    /// Takes the poses out of the layers, so that a model that moves does not have them redrawn.
    pub fn take_from(&mut self, layers: &mut [Layer]) {
        let mut old = std::mem::take(&mut self.0);
        for mark in layers.iter_mut().flat_map(|layer| &mut layer.marks) {
            let DrawCommand::Model(rect, portrait, pose) = mark else {
                continue;
            };
            let (rect, pose) = (*rect, std::mem::take(pose));
            self.0.push(
                match old.iter().position(|preview| preview.portrait == *portrait) {
                    Some(index) => ModelPreviewSlot {
                        rect,
                        pose,
                        ..old.remove(index)
                    },
                    None => ModelPreviewSlot {
                        rect,
                        portrait: Rc::clone(portrait),
                        pose,
                        texture: resources::texture(resources::image(
                            (1, 1),
                            false,
                            Format::RGBA8,
                            &[0; 4],
                        ))
                        .unwrap_or_default(),
                        loaded_model: None,
                        begun: None,
                        job: None,
                    },
                },
            );
        }
    }

    pub fn texture(&self, rect: Rect, portrait: &ModelPreview) -> Option<Rid> {
        let found = self
            .0
            .iter()
            .find(|each| each.rect == rect && *each.portrait == *portrait);
        Some(found?.texture.get_rid())
    }

    /// Whether one has yet to show at all.
    pub fn is_loading(&self) -> bool {
        self.0
            .iter()
            .any(|preview| preview.loaded_model.is_none() && preview.job.is_some())
    }

    pub fn work(&mut self, ctx: &FrameContext) {
        let sizes = ModelPreview::sizes(self.0.iter().map(|preview| preview.rect.size()));
        for (preview, size) in self.0.iter_mut().zip(sizes) {
            preview.work(size, ctx);
        }
    }
}

impl ModelPreviewSlot {
    fn work(&mut self, size: Vec2, ctx: &FrameContext) {
        match self.job.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(Some((loaded_model, picture)))) => {
                self.loaded_model = Some(loaded_model);
                self.hang(&picture);
            }
            _ => {}
        }
        self.job = None;
        let (library, problems) = (Arc::clone(&ctx.assets.library), ctx.problems.clone());
        let wanted @ (pose, _, revision) = (self.pose, size, library.revision());
        match self.begun.replace(wanted) {
            Some(before) if before == wanted => return,
            Some((.., before)) if before != revision => self.loaded_model = None,
            // It could not be read, and the media is as it was.
            Some(_) if self.loaded_model.is_none() => return,
            _ => {}
        }
        let (loaded_model, portrait) = (
            self.loaded_model.clone(),
            ModelPreview::clone(&self.portrait),
        );
        self.job = Some(ctx.workers.run(move || {
            let loaded_model = loaded_model.or_else(|| read(&portrait, &library, &problems))?;
            let picture = portrait.draw(&loaded_model.0, &loaded_model.1, pose, size);
            Some((loaded_model, picture))
        }));
    }

    fn hang(&mut self, picture: &RgbaImage) {
        let size = (picture.width() as usize, picture.height() as usize);
        if let Some(image) = resources::image(size, false, Format::RGBA8, picture) {
            match self.texture.get_size() == image.get_size().to_vector2() {
                true => self.texture.update(&image),
                false => self.texture.set_image(&image),
            }
        }
    }
}

fn read(portrait: &ModelPreview, library: &Library, problems: &Problems) -> Option<LoadedModel> {
    let report = |error| problems.add(format!("model {:?}: {error}", portrait.mesh));
    let model = library.model(&portrait.mesh).map_err(report).ok()?;
    let skin = |(slot, texture): (usize, &String)| {
        if texture.is_empty() || model.surfaces.iter().all(|surface| surface.slot != slot) {
            return RgbaImage::default();
        }
        library.render(texture).unwrap_or_else(|error| {
            problems.add(format!("texture {texture:?}: {error}"));
            placeholder()
        })
    };
    let skins = portrait.textures.iter().enumerate().map(skin).collect();
    Some(Arc::new((model, skins)))
}
