//! The fortress's workers and the player's own body: their figures, signs and names.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use godot::prelude::*;
use overseer_channel::{CrewMember, Pos};
use overseer_entities::Nametag;
use overseer_translation::tr;
use overseer_view::{Figure, FigureTracker, Framing, Person, Sprite};
use overseer_world::{Object, Rgba};

use super::sprite_batch::SpriteBatch;
use crate::axes;
use crate::frame::context::FrameContext;
use crate::render::entities::{
    Backgrounds, DrawnPeople, NametagNodes, PLAN_FONT_SIZE, ViewCamera, is_observed,
};

const WORKER_NAME: Rgba = [255; 4];
const PLAYER_NAME: Rgba = [255, 214, 90, 255];
/// No worker has an empty id.
const PLAYER_ID: &str = "";
/// How far over the soles someone's middle is, in nodes.
const WAIST: f32 = 0.9;
/// More names than this are not read, and each costs two draw calls.
const MAX_NAMES: usize = 40;
/// A frame looks for room for this many of the names that are hidden, in turn.
const NAME_TRIES: usize = 8;
/// Making a label is slow, so a frame makes no more than this.
const NEW_NAMES: usize = 2;
/// Every animation fits a whole number of times into this many seconds.
const CYCLE: f32 = 60.0;
/// The share of a sprite's square that its picture fills.
const BODY_FILL: Vec2 = Vec2::new(0.6, 0.9);
const SIGN_FILL: Vec2 = Vec2::splat(0.8);

/// What people are drawn from in a frame.
pub struct PeopleView<'a> {
    pub crew: &'a Arc<[CrewMember]>,
    pub is_relief: bool,
    pub font_size: u32,
    /// Where other words are, in the view's own pixels.
    pub label_areas: &'a [Rect2],
}

/// Someone who is in the picture. Its pixels count from the middle, with y upwards.
struct Placed {
    /// Among the tracker's figures. The player has none.
    index: Option<usize>,
    person: Person,
    depth: f32,
    has_model: bool,
}

pub struct People {
    root: Gd<Node3D>,
    tracker: FigureTracker,
    batch: SpriteBatch,
    /// From the back to the front.
    placed: Vec<Placed>,
    names: HashMap<String, NametagNodes>,
    next_try: usize,
    time: f32,
    /// The picture's size, as it is shown.
    size: Vec2,
}

impl People {
    pub fn new(parent: &mut Gd<Node3D>) -> Self {
        let mut root = Node3D::new_alloc();
        root.set_name("People");
        parent.add_child(&root);
        Self {
            batch: SpriteBatch::new(&mut root),
            root,
            tracker: FigureTracker::default(),
            placed: Vec::new(),
            names: HashMap::new(),
            next_try: 0,
            time: 0.0,
            size: Vec2::ZERO,
        }
    }

    /// The workers who are on show, in the picture or beside it.
    pub fn figures(&self) -> impl Iterator<Item = Figure<'_>> {
        self.tracker.figures()
    }

    /// The worker who stands in a column.
    pub fn worker_in(&self, x: i32, z: i32) -> Option<&CrewMember> {
        let column = |place: Vec3| [place.x, place.z].map(Pos::node_at);
        let figure = self.figures().find(|figure| column(figure.place) == [x, z]);
        figure.map(|figure| figure.worker)
    }

    /// The foremost worker whose figure or sign has one of the view's pixels.
    pub fn worker_under(&self, pixel: Vec2) -> Option<&CrewMember> {
        let point = self.centred(Vector2::new(pixel.x, pixel.y));
        let hit = |area: fn(&Person) -> Rect2| {
            (self.placed.iter().rev())
                .filter(|placed| area(&placed.person).contains_point(point))
                .find_map(|placed| placed.index)
        };
        let index = hit(body_area).or_else(|| hit(sign_area))?;
        self.figures().nth(index).map(|figure| figure.worker)
    }

    /// Call it once the camera is aimed. Returns what the entity renderer must allow for.
    pub fn draw(&mut self, view: &PeopleView, ctx: &FrameContext) -> DrawnPeople {
        self.time = (self.time + ctx.seconds) % CYCLE;
        // The server vouches for its own workers, so only the fog hides them. A cell that one has
        // just dug may still be drawn as rock.
        let is_seen =
            |at: Vec3| ctx.view_allows(|layer| layer.shows_actor(at.to_array(), 0.0, |_| true));
        let objects = &ctx.world.objects;
        (self.tracker).advance(
            view.crew,
            ctx.seconds,
            |id| objects.get(id).map(soles),
            is_seen,
        );
        let mut drawn = DrawnPeople::default();
        let objects = view.crew.iter().filter_map(|worker| worker.object);
        drawn.models.extend(objects.map(|id| (id, false)));
        self.placed.clear();
        if let Some(eye) = ViewCamera::of(&self.root) {
            self.size = Vec2::new(eye.pixels.x / eye.stretch, eye.pixels.y);
            self.place_workers(view, &eye, &mut drawn);
            self.place_player(view, &eye, ctx, &mut drawn);
            self.push_sprites(&eye);
            drawn.taken = self.place_names(view, &eye);
        }
        self.batch.flush();
        drawn
    }

    fn place_workers(&mut self, view: &PeopleView, eye: &ViewCamera, drawn: &mut DrawnPeople) {
        for (index, figure) in self.tracker.figures().enumerate() {
            let has_model = view.is_relief && figure.is_at_object;
            drawn
                .models
                .extend(figure.worker.object.map(|id| (id, has_model)));
            if let Some((framing, depth)) = frame(figure.place, figure.heading, view, eye) {
                self.placed.push(Placed {
                    index: Some(index),
                    person: Person::worker(&figure, framing, self.time),
                    depth,
                    has_model,
                });
            }
        }
    }

    fn place_player(
        &mut self,
        view: &PeopleView,
        eye: &ViewCamera,
        ctx: &FrameContext,
        drawn: &mut DrawnPeople,
    ) {
        let is_seen =
            |body: &&Object| ctx.view_allows(|layer| is_observed(body, layer, &ctx.world.defs));
        let Some(body) = ctx.world.player().filter(is_seen) else {
            return;
        };
        // On a server that leaves workers as models, the player stays one too.
        let has_model = view.is_relief || view.crew.is_empty();
        drawn.models.insert(body.id, has_model);
        if let Some((framing, depth)) = frame(soles(body), Vec2::ZERO, view, eye) {
            self.placed.push(Placed {
                index: None,
                person: Person::player(framing),
                depth,
                has_model,
            });
        }
    }

    fn push_sprites(&mut self, eye: &ViewCamera) {
        let height = |placed: &Placed| placed.person.body.middle.y;
        self.placed.sort_by(|a, b| height(b).total_cmp(&height(a)));
        for placed in self.placed.iter().filter(|placed| !placed.has_model) {
            self.batch.push(&placed.person.body, placed.depth, eye);
        }
        for placed in &self.placed {
            self.batch.push(&placed.person.sign, placed.depth, eye);
        }
    }

    /// Names keep clear of figures, signs and each other, and one with no room is left out.
    /// Returns the viewport's pixels that all of these have taken.
    fn place_names(&mut self, view: &PeopleView, eye: &ViewCamera) -> Vec<Rect2> {
        let in_viewport = |area: Rect2| {
            let stretch = Vector2::new(eye.stretch, 1.0);
            Rect2::new(area.position * stretch, area.size * stretch)
        };
        let labels = (view.label_areas.iter()).map(|area| {
            Rect2::from_position_end(self.centred(area.position), self.centred(area.end())).abs()
        });
        let sprites = (self.placed.iter())
            .flat_map(|placed| [body_area(&placed.person), sign_area(&placed.person)]);
        let mut taken: Vec<_> = labels.chain(sprites).map(in_viewport).collect();

        let workers: Vec<_> = self.tracker.figures().map(|it| it.worker).collect();
        let you = tr!("You");
        let mut named: Vec<_> = (self.placed.iter())
            .filter(|placed| placed.person.is_named)
            .map(|placed| match placed.index.and_then(|at| workers.get(at)) {
                Some(worker) => (
                    placed,
                    worker.id.as_str(),
                    worker.name.as_str(),
                    WORKER_NAME,
                ),
                None => (placed, PLAYER_ID, you.as_str(), PLAYER_NAME),
            })
            .collect();
        // Those that show already keep their room, so that names do not flicker in a crowd.
        named.sort_by_key(|(placed, ..)| placed.index);
        let (showing, mut hidden): (Vec<_>, Vec<_>) = (named.into_iter())
            .partition(|(_, id, ..)| self.names.get(*id).is_some_and(NametagNodes::is_shown));
        self.next_try = (self.next_try + NAME_TRIES) % hidden.len().max(1);
        hidden.rotate_left(self.next_try);
        let tries = MAX_NAMES.min(showing.len() + NAME_TRIES);
        let (mut old, mut made) = (std::mem::take(&mut self.names), 0);
        for (turn, (placed, id, text, colour)) in showing.into_iter().chain(hidden).enumerate() {
            let kept = old.remove_entry(id).filter(|(_, label)| label.is_whole());
            if turn >= tries {
                self.names.extend(kept);
                continue;
            }
            let tag = Nametag::plain(text, colour, view.font_size);
            let (id, mut label) = match kept.filter(|(_, label)| label.tag == tag) {
                Some(kept) => kept,
                None if made == NEW_NAMES => continue,
                None => {
                    made += 1;
                    let backgrounds = &mut Backgrounds::default();
                    let label = NametagNodes::new(tag, true, backgrounds, &mut self.root);
                    (id.to_owned(), label)
                }
            };
            let (body, sign) = (body_area(&placed.person), sign_area(&placed.person));
            let figure = [body, body.merge(sign)].map(in_viewport);
            label.place_by(figure, placed.depth, eye, &mut taken);
            self.names.insert(id, label);
        }
        taken
    }

    /// One of the view's pixels, counted from the middle with y upwards.
    fn centred(&self, pixel: Vector2) -> Vector2 {
        Vector2::new(pixel.x - self.size.x / 2.0, self.size.y / 2.0 - pixel.y)
    }
}

fn soles(object: &Object) -> Vec3 {
    object.position + Vec3::Y * object.properties.collision_box.min.y
}

/// How the picture shows someone, and how far off they are. `None` well outside it.
fn frame(
    soles: Vec3,
    heading: Vec2,
    view: &PeopleView,
    eye: &ViewCamera,
) -> Option<(Framing, f32)> {
    let seen = eye.view * axes::point(soles + Vec3::Y * WAIST);
    let ahead = eye.view.basis * axes::point(Vec3::new(heading.x, 0.0, heading.y));
    let depth = -seen.z;
    let pixel = eye.pixel_at(depth);
    let framing = Framing {
        middle: Vec2::new(seen.x / eye.stretch, seen.y) / pixel,
        node: 1.0 / (pixel * eye.stretch),
        heading: Vec2::new(ahead.x, ahead.y),
        is_relief: view.is_relief,
        text_scale: view.font_size as f32 / PLAN_FONT_SIZE as f32,
    };
    let reach = Vec2::new(eye.pixels.x / eye.stretch, eye.pixels.y) / 2.0 + 2.0 * framing.node;
    (depth > 0.0 && framing.middle.abs().cmplt(reach).all()).then_some((framing, depth))
}

fn area(sprite: &Sprite, fill: Vec2) -> Rect2 {
    let size = fill * sprite.side;
    let corner = sprite.middle - size / 2.0;
    Rect2::from_components(corner.x, corner.y, size.x, size.y)
}

fn body_area(person: &Person) -> Rect2 {
    area(&person.body, BODY_FILL)
}

fn sign_area(person: &Person) -> Rect2 {
    area(&person.sign, SIGN_FILL)
}
