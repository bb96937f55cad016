//! `SavedObservation`, and `OverseerView`'s method that makes one.

use godot::prelude::*;
use overseer_channel::ViewState;
use overseer_view::SavedLayer;

use super::OverseerView;
use crate::luanti::session::with_frame;

/// One level as an [OverseerView] showed it, with its orders and overlays, and the textures and
/// models of its nodes. The editor draws it as [member OverseerView.preview].
///
/// [method OverseerView.capture] makes one, and [ResourceSaver] saves it. The game's media in it
/// keeps its own licence.
///
/// ```gdscript
/// var view: OverseerView = $View
/// var saved: SavedObservation = view.capture()
/// if saved != null:
///     ResourceSaver.save(saved, "user://level.tres")
/// ```
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct SavedObservation {
    /// The observation and its files, packed.
    #[export(storage)]
    pub(super) contents: PackedByteArray,
}

#[godot_api(secondary)]
impl OverseerView {
    /// The shown level, to be saved and used as a [member preview]. Returns null, and emits
    /// [signal blocked], if there is none yet.
    #[func]
    fn capture(&mut self) -> Option<Gd<SavedObservation>> {
        let assets = with_frame(&self.session, |ctx| Some(ctx?.assets.clone()));
        let world = self.link().world();
        let save = |view: &ViewState| {
            let (layer, assets) = view.shown().zip(assets)?;
            // The baked ones may name the files of a texture pack, which are not saved.
            let defs = &world?.defs;
            Some(SavedLayer::new(
                layer.clone(),
                view.camera(),
                defs,
                &assets.library,
            ))
        };
        let saved = self
            .link()
            .read(save)
            .ok_or("no level shows yet".to_owned());
        match saved.and_then(|saved| saved.write()) {
            Ok(bytes) => Some(Gd::from_object(SavedObservation {
                contents: bytes.into(),
            })),
            Err(cause) => {
                let reason = format!("The view cannot be captured: {cause}.");
                self.signals().blocked().emit(&reason);
                None
            }
        }
    }
}
