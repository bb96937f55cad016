//! Digging, punching, placing and using, from a ray and two buttons.

use glam::{IVec3, Vec3};
use overseer_world::{
    DrawType, Interaction, ItemStack, Node, NodeDef, ParticleEvent, SoundSpec, Target, Update,
    World,
};

use crate::placing::{self, PlacePrediction};
use crate::wielded_item::WieldedItem;
use crate::{Aim, PointingRay, Ray, WieldAnimation, dig_particles};

/// Seconds between the deeds of a held button.
const PLACE_INTERVAL: f32 = 0.25;
const PUNCH_INTERVAL: f32 = 0.2;
/// The pause after a dig is a fifth of its time, up to this.
const LONGEST_PAUSE: f32 = 0.3;
/// After an instant dig or a punch, so that one click does not take what lies behind as well.
const SHORT_PAUSE: f32 = 0.15;

/// One button in one frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Button {
    /// Not held.
    #[default]
    Up,
    /// Pressed since the last frame, even if it has been let go again.
    Pressed,
    /// Held since before the last frame.
    Held,
}

/// What the player is pressing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Buttons {
    /// Digs, punches and uses.
    pub dig: Button,
    /// Places and right-clicks.
    pub place: Button,
}

/// Something for the caller to carry out, in order.
#[derive(Debug, Clone, PartialEq)]
pub enum PlayerAction {
    /// Tell the server.
    Tell(Interaction, Target),
    /// Apply this now. If the server disagrees, it sends the block again.
    Predict(Update),
    /// Show the form in this node's metadata.
    OpenForm(IVec3),
    /// Play this.
    Sound(SoundSpec),
    /// Show these.
    Particles(ParticleEvent),
}

#[derive(Debug, Clone, Copy)]
struct Dig {
    target: Target,
    cell: IVec3,
    /// Another tool begins anew, or a quick one could take over a slow one's progress.
    wield_index: usize,
    seconds: f32,
    /// From 0 to 1, or `None` when the tool cannot dig the node.
    progress: Option<f32>,
}

/// The player's hands.
#[derive(Debug, Clone, Default)]
pub struct Interactor {
    /// How the wielded item moves.
    pub arm: WieldAnimation,
    target: Target,
    dig: Option<Dig>,
    /// Whether the dig button has been at nodes since it went down.
    is_mining: bool,
    until_dig: f32,
    until_punch: f32,
    until_place: f32,
}

impl Interactor {
    /// What the ray selected in the last step.
    pub fn target(&self) -> Target {
        self.target
    }

    /// The node that is being dug, and how far that has got, from 0 to 1.
    pub fn crack(&self) -> Option<(IVec3, f32)> {
        self.dig.and_then(|dig| Some((dig.cell, dig.progress?)))
    }

    /// False while the dig button is held at nodes, so that objects that stray in are not hit.
    pub fn sees_objects(&self) -> bool {
        !self.is_mining
    }

    /// Lets some seconds pass. Without a ray nothing is selected.
    pub fn step(
        &mut self,
        world: &World,
        ray: Option<Ray>,
        buttons: Buttons,
        seconds: f32,
    ) -> Vec<PlayerAction> {
        let sight = ray.map(|ray| PointingRay {
            ray,
            range: WieldedItem::of(world).range(),
            heights: i32::MIN..i32::MAX,
        });
        let sees_objects = self.sees_objects() || buttons.dig != Button::Held;
        let target = sight.map_or(Target::Nothing, |sight| sight.target(world, sees_objects));
        self.step_at(world, Aim::at(target), buttons, seconds)
    }

    /// The same with targets that the caller has chosen, and has found to be in reach.
    pub fn step_at(
        &mut self,
        world: &World,
        aim: Aim,
        buttons: Buttons,
        seconds: f32,
    ) -> Vec<PlayerAction> {
        let (wielded, mut player_actions) = (WieldedItem::of(world), Vec::new());
        self.arm.step(seconds);
        for timer in [
            &mut self.until_dig,
            &mut self.until_punch,
            &mut self.until_place,
        ] {
            *timer = (*timer - seconds).max(0.0);
        }
        // The server takes any deed of the dead for cheating.
        if world.hp == 0 {
            (self.target, self.dig) = (Target::Nothing, None);
            return player_actions;
        }
        self.is_mining &= buttons.dig == Button::Held;
        self.target = aim.dig;
        if !world.has_privilege("interact") {
            self.dig = None;
            return player_actions;
        }
        let digs = buttons.dig != Button::Up && !wielded.def.usable;
        if let Some(dig) = self
            .dig
            .take_if(|dig| !digs || !dig.goes_on(world, self.target))
        {
            player_actions.push(PlayerAction::Tell(Interaction::StopDigging, dig.target));
        }
        self.use_dig_button(world, &wielded, buttons.dig, seconds, &mut player_actions);
        self.use_place_button(world, aim.place, buttons.place, &mut player_actions);
        player_actions.retain(|player_action| !matches!(player_action, PlayerAction::Sound(spec) if spec.name.is_empty()));
        player_actions
    }

    fn use_dig_button(
        &mut self,
        world: &World,
        wielded: &WieldedItem<'_>,
        button: Button,
        seconds: f32,
        player_actions: &mut Vec<PlayerAction>,
    ) {
        let is_fresh = button == Button::Pressed;
        if button == Button::Up || wielded.def.usable && !is_fresh {
            return;
        }
        let swings = self.arm.swing();
        if swings {
            player_actions.push(PlayerAction::Sound(match self.target {
                Target::Nothing => wielded.def.sounds.punch_use_air.clone(),
                _ => wielded.def.sounds.punch_use.clone(),
            }));
        }
        match self.target {
            target if wielded.def.usable => {
                player_actions.push(PlayerAction::Tell(Interaction::Use, target))
            }
            Target::Node { under, above } if is_fresh || self.until_dig == 0.0 => {
                let Some(node) = world.map.node(under) else {
                    return;
                };
                let def = world.defs.get(node.content);
                let time = wielded.dig_time(def);
                if let Some((_, group)) = time.as_ref().filter(|_| swings) {
                    player_actions.push(PlayerAction::Sound(dig_sound(def, group)));
                    player_actions.extend(crumbs_of(
                        def,
                        node,
                        under,
                        (above - under).as_vec3() * 0.6,
                        3,
                    ));
                }
                self.dig_at(
                    world,
                    under,
                    node,
                    time.map(|(time, _)| time),
                    seconds,
                    player_actions,
                );
            }
            Target::Object(_) if self.until_punch == 0.0 => {
                (self.until_punch, self.until_dig) = (PUNCH_INTERVAL, SHORT_PAUSE);
                self.arm.tire(wielded.full_punch_interval());
                player_actions.push(PlayerAction::Tell(Interaction::Punch, self.target));
            }
            _ => {}
        }
    }

    fn dig_at(
        &mut self,
        world: &World,
        cell: IVec3,
        node: Node,
        time: Option<f32>,
        seconds: f32,
        player_actions: &mut Vec<PlayerAction>,
    ) {
        self.is_mining = true;
        let dig = match &mut self.dig {
            Some(dig) => {
                dig.seconds += seconds;
                dig
            }
            none => {
                player_actions.push(PlayerAction::Tell(Interaction::Punch, self.target));
                none.insert(Dig {
                    target: self.target,
                    cell,
                    wield_index: world.wield_index,
                    seconds: 0.0,
                    progress: None,
                })
            }
        };
        dig.progress = time.map(|time| dig.seconds / time);
        let Some(time) = time.filter(|time| dig.seconds >= *time) else {
            return;
        };
        self.dig = None;
        self.until_dig = if time > 0.0 {
            (time / 5.0).min(LONGEST_PAUSE)
        } else {
            SHORT_PAUSE
        };
        let def = world.defs.get(node.content);
        let left = world.defs.id_of(&def.dig_prediction).map(Node::new);
        player_actions.push(PlayerAction::Tell(Interaction::FinishDigging, self.target));
        player_actions.extend(left.map(|left| PlayerAction::Predict(Update::Node(cell, left))));
        player_actions.push(PlayerAction::Sound(def.sounds.dug.clone()));
        player_actions.extend(crumbs_of(def, node, cell, Vec3::ZERO, 16));
    }

    fn use_place_button(
        &mut self,
        world: &World,
        target: Target,
        button: Button,
        player_actions: &mut Vec<PlayerAction>,
    ) {
        let repeats = button == Button::Held && self.until_place == 0.0;
        match target {
            Target::Node { under, above } if button == Button::Pressed || repeats => {
                self.arm.swing();
                self.place_on(world, under, above, player_actions);
            }
            _ if button != Button::Pressed => return,
            Target::Nothing => player_actions.push(PlayerAction::Tell(
                Interaction::SecondaryUse,
                Target::Nothing,
            )),
            target => player_actions.push(PlayerAction::Tell(Interaction::Place, target)),
        }
        self.until_place = PLACE_INTERVAL;
    }

    fn place_on(
        &self,
        world: &World,
        under: IVec3,
        above: IVec3,
        player_actions: &mut Vec<PlayerAction>,
    ) {
        let tell = PlayerAction::Tell(Interaction::Place, Target::Node { under, above });
        // Sneaking builds against a node in place of working it.
        if !world.body.controls.sneak {
            let node = world.map.node(under);
            let answers = node.is_some_and(|node| world.defs.get(node.content).rightclickable);
            let has_form = world
                .meta(under)
                .is_some_and(|meta| !meta.field("formspec").is_empty());
            if answers || has_form {
                player_actions.extend(answers.then_some(tell));
                player_actions.extend(has_form.then_some(PlayerAction::OpenForm(under)));
                return;
            }
        }
        let bare = ItemStack::default();
        let stack = world.wielded().unwrap_or(&bare);
        let sounds = &world.items.get(&stack.name).sounds;
        let failure = PlayerAction::Sound(sounds.place_failed.clone());
        match placing::prediction(world, stack, under, above) {
            PlacePrediction::Unknown => player_actions.push(tell),
            PlacePrediction::Fails => player_actions.extend([tell, failure]),
            PlacePrediction::InTheWay => player_actions.push(failure),
            PlacePrediction::Places(cell, node) => player_actions.extend([
                tell,
                PlayerAction::Predict(Update::Node(cell, node)),
                PlayerAction::Sound(sounds.place.clone()),
            ]),
        }
    }
}

impl Dig {
    /// Another face of the same node will do.
    fn goes_on(&self, world: &World, target: Target) -> bool {
        matches!(target, Target::Node { under, .. } if under == self.cell)
            && world.wield_index == self.wield_index
    }
}

fn dig_sound(def: &NodeDef, group: &str) -> SoundSpec {
    match def.sounds.dig.name.as_str() {
        "__group" => SoundSpec::new(&format!("default_dig_{group}"), 0.5),
        _ => def.sounds.dig.clone(),
    }
}

fn crumbs_of(
    def: &NodeDef,
    node: Node,
    cell: IVec3,
    offset: Vec3,
    amount: u16,
) -> Option<PlayerAction> {
    (def.draw_type != DrawType::Airlike)
        .then(|| PlayerAction::Particles(dig_particles::burst(node, cell, offset, amount)))
}
