//! `EntityRenderer`: players and entities as scene nodes.

mod actor;
mod body;
mod bones;
mod cast;
mod eye;
mod held;
mod label;
mod shelf;
mod upload;
mod wardrobe;

use godot::classes::ShaderMaterial;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use self::cast::Cast;
pub use self::held::Held;
use crate::cavalier::Loan;
use crate::owned::Owned;
use crate::session::{GoannaSession, Turn};
use crate::{assets, axes, editor};

/// Draws the players and entities of a [GoannaSession], with their nametags.
///
/// An open [OverseerView] borrows the same nodes, and they then show only where its server says
/// that someone is looking.
#[derive(GodotClass)]
#[class(init, tool, base = Node3D)]
pub struct EntityRenderer {
    /// The session whose objects are drawn.
    #[export]
    session: Option<Gd<GoannaSession>>,
    /// The font size of nametags in a planning view.
    #[export(range = (8.0, 64.0))]
    #[init(val = 13)]
    plan_font_size: u32,
    /// The parent of every actor. Moving it moves them all to another world.
    #[init(val = Owned::new(Node3D::new_alloc()))]
    stage: Owned<Node3D>,
    is_lent: bool,
    /// From a cavalier view. A planning view comes first.
    loan: Option<Loan>,
    _shaders: Vec<Gd<ShaderMaterial>>,
    cast: Option<Cast>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for EntityRenderer {
    fn on_notification(&mut self, what: Node3DNotification) {
        if editor::is_running() {
            return;
        }
        match what {
            Node3DNotification::READY => {
                self.base_mut().set_process(true);
                // After the view, so that actors obey the layer that this frame draws.
                self.base_mut().set_process_priority(1);
                self._shaders = assets::preload(&upload::SHADERS);
                self.take_back();
            }
            Node3DNotification::PROCESS => self.draw(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        editor::needs([("Session", self.session.is_some())])
    }
}

#[godot_api]
impl EntityRenderer {
    /// The node of every object in range, shown or not. Each has the metadata `object_name` (a
    /// player's name, or an entity's registered name) and `is_player`. Those of a crowd
    /// appear over several frames, and a hidden one is not moved.
    #[func]
    fn get_actors(&self) -> Array<Gd<Node3D>> {
        let children = self
            .stage
            .get()
            .map(|stage| stage.get_children())
            .unwrap_or_default();
        children
            .iter_shared()
            .filter_map(|child| child.try_cast().ok())
            .collect()
    }

    /// An actor's named bones as they are posed now, each as a [Transform3D] relative to its node.
    /// Empty if it has none, and in signals that this node's own drawing causes.
    #[func]
    fn get_bones(&mut self, actor: Gd<Node3D>) -> VarDictionary {
        let mut bones = VarDictionary::new();
        let actors = self
            .cast
            .iter_mut()
            .flat_map(|cast| cast.actors.values_mut());
        let mut bodies = actors.map(|actor| &mut actor.body);
        let id = actor.instance_id_unchecked();
        let body = bodies.find(|body| body.node.instance_id_unchecked() == id);
        if let Some(animator) = body.and_then(|body| body.animator.as_mut()) {
            animator.pose();
            for (name, bone) in animator.bones().filter(|(name, _)| !name.is_empty()) {
                bones.set(name, axes::transform(bone.into()));
            }
        }
        bones
    }

    /// Whether, at the last frame, some object was still waiting for its model or textures.
    #[func]
    fn is_loading(&self) -> bool {
        self.cast.as_ref().is_some_and(|cast| cast.is_busy)
    }
}

impl EntityRenderer {
    /// Moves the actors into a planning view's world, hidden until its layer allows them.
    pub(crate) fn lend(&mut self, world: Gd<Node>) {
        self.is_lent = true;
        self.move_stage(world);
    }

    pub(crate) fn take_back(&mut self) {
        self.is_lent = false;
        self.move_stage(self.to_gd().upcast());
    }

    /// Needed in every frame in which a cavalier view shows, and once with `None` after that.
    pub(crate) fn lend_to_cavalier(&mut self, loan: Option<Loan>) {
        let home = (loan.as_ref())
            .map_or_else(|| self.to_gd().upcast(), |loan| loan.stage.clone().upcast());
        self.loan = loan;
        let is_away = |stage: Gd<Node3D>| stage.get_parent().as_ref() != Some(&home);
        if !self.is_lent && self.stage.get().is_some_and(is_away) {
            self.move_stage(home);
        }
    }

    fn move_stage(&mut self, mut to: Gd<Node>) {
        let Some(mut stage) = self.stage.get() else {
            return;
        };
        let _reentrant = self.base_mut();
        stage.hide();
        if let Some(mut from) = stage.get_parent() {
            from.remove_child(&stage);
        }
        to.add_child(&stage);
    }

    fn draw(&mut self) {
        let Some(mut stage) = self.stage.get() else {
            return;
        };
        let (session, is_lent, mut cast) = (self.session.clone(), self.is_lent, self.cast.take());
        let plan_font_size = self.plan_font_size.clamp(8, 64);
        let loan = self.loan.clone().filter(|_| !is_lent);
        let reentrant = self.base_mut();
        Turn::take(&session, |turn| {
            cast.take_if(|old| Turn::outdates(turn, &old.wardrobe.assets));
            if let Some(turn) = turn {
                cast.get_or_insert_with(|| Cast::new(turn)).update(
                    turn,
                    &mut stage,
                    is_lent,
                    loan,
                    plan_font_size,
                );
            }
            if stage.is_instance_valid() {
                stage.show();
            }
        });
        drop(reentrant);
        self.cast = cast;
    }
}
