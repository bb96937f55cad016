//! `OverseerView`'s methods for drawing up an order.

use godot::classes::Texture2D;
use godot::prelude::*;
use overseer_channel::{Blocked, Facing, OrderOptions, Picked, Shape, Tool, ToolGroup, ViewState};
use overseer_world::ItemStack;

use super::OverseerView;
use super::dictionaries;
use crate::frame::canvas::Painter;
use crate::luanti::session::with_frame;

const ICON_PIXELS: f32 = 64.0;

#[godot_api(secondary)]
impl OverseerView {
    /// The server's tools. Each has `id`, `title`, `help`, `family`, `disabled`, `reason`, the kind
    /// of `material` that it takes, and whether it has `facing`, `single`, `named` and `way_in`.
    /// One that `joins` is about its two corners alone. One with `shapes` takes [method set_shape], and
    /// one that `spans` takes corners on different levels.
    #[func]
    fn get_tools(&self) -> Array<VarDictionary> {
        self.link().read(|view| {
            view.editor()
                .tools()
                .iter()
                .map(dictionaries::tool)
                .collect()
        })
    }

    /// Adds tools of a script's own to [method get_tools], where they have `own` set. Each has `id`,
    /// `title`, `help` and `family`. They make no draft: a click emits [signal tool_used].
    #[func]
    fn set_own_tools(&mut self, tools: Array<VarDictionary>) {
        let tool = |entry: VarDictionary| {
            let text = |key| entry.get(key).map(|it| it.to_string()).unwrap_or_default();
            let family = ToolGroup::named(&text("family")).unwrap_or(ToolGroup::Select);
            Tool::own(text("id"), text("title"), text("help"), family)
        };
        self.own_tools = tools.iter_shared().filter_map(tool).collect();
    }

    /// The chosen tool's id. At first it is `inspect`.
    #[func]
    fn get_tool(&self) -> GString {
        self.link().read(|view| view.editor().tool_id().into())
    }

    /// Chooses a tool, and with it the material last used of its kind, or else the most plentiful.
    #[func]
    pub(crate) fn select_tool(&mut self, id: String) -> bool {
        self.act(|view| view.editor_mut().select_tool(&id))
            .is_some()
    }

    /// Chooses a later tool that can be used, or an earlier one when `steps` is negative.
    #[func]
    fn step_tool(&mut self, steps: i32) -> bool {
        self.act(|view| view.editor_mut().step_tool(steps))
            .is_some()
    }

    /// The materials that the chosen tool can use. Each has `name`, `title` and `count`, which is
    /// -1 when the server does not say.
    #[func]
    fn get_stock(&self) -> Array<VarDictionary> {
        let world = self.link().world();
        self.link().read(|view| {
            let describe = |material| Some(dictionaries::material(material, world.as_ref()?));
            view.editor().stock().filter_map(describe).collect()
        })
    }

    /// The chosen material's name, or nothing.
    #[func]
    fn get_stock_choice(&self) -> GString {
        self.link().read(|view| {
            view.editor()
                .options()
                .material
                .as_deref()
                .unwrap_or_default()
                .into()
        })
    }

    /// Chooses a material from [method get_stock] or, if the tool's `material` is `node`, from [method find_nodes].
    #[func]
    fn select_stock(&mut self, name: String) -> bool {
        self.act(|view| view.editor_mut().select_material(&name))
            .is_some()
    }

    /// Which way the next order points: 0 is +z, 1 is +x, 2 is -z and 3 is -x.
    #[func]
    pub(crate) fn get_facing(&self) -> i32 {
        self.link()
            .read(|view| view.editor().options().facing as i32)
    }

    /// Turns the next order. See [method get_facing].
    #[func]
    pub(crate) fn set_facing(&mut self, facing: i32) -> bool {
        self.act(|view| view.editor_mut().set_facing(Facing::from_turns(facing)))
            .is_some()
    }

    /// What is marked between two corners: `box`, `line`, `hollow`, `ellipse` or `ring`. With `brush`, a
    /// [method press] paints until its [method release].
    #[func]
    fn get_shape(&self) -> GString {
        let shape = self.link().read(|view| view.editor().options().shape);
        Shape::ALL[shape as usize].1.into()
    }

    /// Chooses the shape for tools that take one. See [method get_shape].
    #[func]
    fn set_shape(&mut self, name: String) -> bool {
        let Some((shape, _)) = Shape::ALL.into_iter().find(|shape| shape.1 == name) else {
            godot_warn!("The shapes are box, line, hollow, ellipse, ring and brush, not {name}.");
            return false;
        };
        self.change_options(|options| options.shape = shape)
    }

    /// Whether the next shape takes cells out of those that the chosen tool has in the draft.
    #[func]
    pub(crate) fn is_subtracting(&self) -> bool {
        self.link().read(|view| view.editor().is_subtracting())
    }

    /// See [method is_subtracting]. It ends with the draft, and when the tool changes.
    #[func]
    pub(crate) fn set_subtracting(&mut self, on: bool) {
        self.link()
            .change(|view| view.editor_mut().set_subtracting(on));
        self.signals().changed().emit();
    }

    /// Leaves the draft's last shape as it is. Until then, a new material, facing, shape or name changes it too.
    #[func]
    fn finish_shape(&mut self) {
        self.link().change(|view| view.editor_mut().finish_shape());
    }

    /// Takes back the draft's lone corner, or else its last shape.
    #[func]
    pub(crate) fn undo_shape(&mut self) -> bool {
        self.has_draft() && self.act(|view| view.editor_mut().undo_shape()).is_some()
    }

    /// What the next room will be called.
    #[func]
    fn get_room_name(&self) -> GString {
        self.link()
            .read(|view| view.editor().options().name.as_str().into())
    }

    /// Names the next room, in up to 80 characters.
    #[func]
    fn set_room_name(&mut self, name: String) -> bool {
        self.change_options(|options| options.name = name)
    }

    /// A picture of an item, which stays clear for the few frames until it is drawn. Null while
    /// the view is closed.
    #[func]
    fn get_item_icon(&self, name: String) -> Option<Gd<Texture2D>> {
        let stack = ItemStack {
            name,
            count: 1,
            ..ItemStack::default()
        };
        with_frame(&self.session, |ctx| {
            Some(Painter::of(ctx.filter(|_| self.is_open())?).icon(&stack, ICON_PIXELS))
        })
    }

    /// What the game calls an item or a node, in the player's language. It may be empty.
    #[func]
    fn get_item_title(&self, name: String) -> String {
        let title = self.link().world().and_then(|world| {
            Some(dictionaries::title(
                &world.items.by_name(&name)?.description,
                &world,
            ))
        });
        title.unwrap_or_default()
    }

    /// Clicks a cell of the shown level with the chosen tool. Two corners add a shape to the draft, or
    /// one for a `single` tool.
    #[func]
    pub(crate) fn pick(&mut self, x: i32, z: i32) -> bool {
        self.highlight = None;
        let picked = self.act(|view| view.pick(x, z));
        if let Some(Picked::Inspect(pos)) = picked {
            self.highlight = Some(pos);
            self.inspect_things(pos);
            self.signals().inspected().emit(dictionaries::cell(pos));
        } else if let Some(Picked::Own(pos)) = picked {
            let tool = self.get_tool();
            self.signals()
                .tool_used()
                .emit(&tool, dictionaries::cell(pos));
        }
        picked.is_some()
    }

    /// Empty without a draft. Otherwise `first` (the last shape's first corner), `complete`, the `size` and `levels`
    /// of all its shapes together, their `cells`, how many `shapes` and `rooms` it has and how many `orders` it is sent as,
    /// `joins`, `spans`, `fells`, `can_save`, `sent` and `problem`: why it cannot be submitted, or nothing. With the chosen
    /// material, also `needed`, `in_stock` (or -1) and `missing`. A shape with one corner reaches to the pointer.
    /// `tools` has the ids of the tools that its shapes were drawn with.
    /// `checking` says that [method get_dry_run] is yet to come.
    #[func]
    pub(crate) fn get_draft(&self) -> VarDictionary {
        let (pointer, world) = (self.pointed_cell(), self.link().world());
        self.link()
            .read(|view| dictionaries::draft(view, pointer, &world?.defs))
            .unwrap_or_default()
    }

    /// Drops the draft.
    #[func]
    pub(crate) fn discard_draft(&mut self) {
        self.link().change(|view| view.editor_mut().discard_draft());
        self.signals().changed().emit();
    }

    /// Sends the draft. Each of its `orders` gets a [signal replied], and what is refused stays with all after it.
    /// Until a reply, calling it again sends the same request again. With
    /// the `blueprint:copy` tool, it takes a copy in hand instead. See [method get_last_plan_id].
    #[func]
    pub(crate) fn submit(&mut self) -> bool {
        match self.get_tool() == Tool::COPY {
            true => self.copy_draft(),
            false => self.send_draft(ViewState::submit),
        }
    }

    /// The `id` in [method get_plans] of the plan, proposal or project that the last answered order
    /// made. It is set when [signal replied] is emitted, and is empty if the order made none.
    #[func]
    fn get_last_plan_id(&self) -> GString {
        self.link()
            .read(|view| view.fortress().last_plan_id().unwrap_or_default().into())
    }
}

impl OverseerView {
    pub(super) fn has_draft(&self) -> bool {
        self.link().read(|view| view.editor().draft().is_some())
    }

    pub(crate) fn send_draft(
        &mut self,
        send: impl FnOnce(&mut ViewState) -> Result<(), Blocked>,
    ) -> bool {
        self.apply_way_in();
        self.act(send).is_some()
    }

    pub(super) fn change_options(&mut self, change: impl FnOnce(&mut OrderOptions)) -> bool {
        let apply = |view: &mut ViewState| {
            let mut options = view.editor().options().clone();
            change(&mut options);
            view.editor_mut().set_options(options)
        };
        self.act(apply).is_some()
    }
}
