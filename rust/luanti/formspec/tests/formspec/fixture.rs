//! A form, and a host for it.

use std::collections::HashMap;

use glam::Vec2;
use overseer_formspec::{
    Click, DrawCommand, Effect, Font, Form, Host, Key, MouseButton, Rect, Source, Window,
};
use overseer_world::{
    Inventory, InventoryList, ItemDef, ItemDefs, ItemStack, Location, Translations,
};

/// Its slots are 60 pixels across.
pub const WINDOW: Window = Window {
    size: Vec2::new(1600.0, 1000.0),
    scale: 1.0,
};
/// Its corner is at 500, 200.
pub const HEAD: &str = "formspec_version[10]size[10,10]";

#[derive(Default)]
pub struct World {
    pub translations: Translations,
    items: ItemDefs,
    inventories: HashMap<Location, Inventory>,
}

impl Host for World {
    fn text_width(&self, text: &str, font: Font) -> f32 {
        text.chars().count() as f32 * f32::from(font.size) / 2.0
    }

    fn line_height(&self, font: Font) -> f32 {
        f32::from(font.size) * 1.25
    }

    fn texture_size(&self, _: &str) -> Option<Vec2> {
        Some(Vec2::new(32.0, 16.0))
    }

    fn translations(&self) -> &Translations {
        &self.translations
    }

    fn items(&self) -> &ItemDefs {
        &self.items
    }

    fn description(&self, stack: &ItemStack) -> String {
        self.items.get(&stack.name).description.clone()
    }

    fn inventory(&self, location: &Location) -> Option<&Inventory> {
        self.inventories.get(location)
    }
}

impl World {
    pub fn new() -> Self {
        let def = |name: &str| ItemDef {
            description: format!("Some {name}"),
            ..ItemDef::new(name, "")
        };
        Self {
            items: ItemDefs::new(vec![def("dirt"), def("sand")], HashMap::new()),
            ..Self::default()
        }
    }

    /// Has the server send a whole inventory. A list's stacks are separated by commas.
    pub fn send(&mut self, location: Location, lists: &[(&str, &str)]) {
        let stack = |text: &str| match text.trim() {
            "" => ItemStack::default(),
            text => ItemStack::parse(text),
        };
        let list = |(name, stacks): &(&str, &str)| {
            let items = stacks.split(',').map(stack).collect();
            (name.to_string(), Some(InventoryList { width: 0, items }))
        };
        self.inventories
            .entry(location)
            .or_default()
            .update(lists.iter().map(list).collect());
    }
}

pub struct Fixture {
    pub world: World,
    pub form: Form,
}

pub fn source(text: &str) -> Source {
    Source {
        text: text.to_owned(),
        ..Source::default()
    }
}

pub fn click(button: MouseButton) -> Click {
    Click {
        button,
        shift: false,
        is_double: false,
    }
}

impl Fixture {
    pub fn of(source: Source, world: World) -> Self {
        Self {
            form: Form::new(source, WINDOW, &world),
            world,
        }
    }

    pub fn whole(text: &str) -> Self {
        Self::of(source(text), World::new())
    }

    /// A form in real coordinates, which must have nothing wrong with it.
    #[track_caller]
    pub fn new(body: &str) -> Self {
        let fixture = Self::whole(&format!("{HEAD}{body}"));
        assert_eq!(fixture.form.problems(), [""; 0]);
        fixture
    }

    pub fn resend(&mut self, body: &str) {
        self.form
            .replace(source(&format!("{HEAD}{body}")), WINDOW, &self.world);
    }

    /// From the form's corner: x, y, width and height.
    pub fn measure(&self, rect: Rect) -> [f32; 4] {
        let (corner, size) = (rect.min - self.form.frame().min, rect.size());
        [corner.x, corner.y, size.x, size.y]
    }

    #[track_caller]
    pub fn rect(&self, name: &str, part: Option<usize>) -> Rect {
        self.form
            .element_rect(name, part)
            .expect("the element shows")
    }

    #[track_caller]
    pub fn place(&self, name: &str) -> [f32; 4] {
        self.measure(self.rect(name, None))
    }

    pub fn point(&mut self, at: Vec2) {
        self.form.point(at, false, &self.world);
    }

    pub fn press(&mut self, at: Vec2, click: Click) {
        self.form.point(at, click.shift, &self.world);
        self.form.press(click, &self.world);
    }

    pub fn release(&mut self, button: MouseButton) {
        self.form.release(button, &self.world);
    }

    pub fn click_at(&mut self, at: Vec2, click: Click) {
        self.press(at, click);
        self.release(click.button);
    }

    /// Returns what that sends.
    #[track_caller]
    pub fn click(&mut self, name: &str, part: Option<usize>) -> String {
        self.click_at(self.rect(name, part).centre(), click(MouseButton::Left));
        self.sent()
    }

    pub fn key(&mut self, key: Key) -> String {
        self.form.key(key, &self.world);
        self.sent()
    }

    pub fn wait(&mut self, seconds: f32) {
        self.form.advance(seconds, &self.world);
    }

    pub fn focus(&self) -> &str {
        self.form.focus().map_or("", |(_, name)| name)
    }

    /// Puts text in the field that has the focus.
    pub fn write(&mut self, text: &str) {
        let (element, _) = self.form.focus().expect("something has the focus");
        self.form.set_text(element, text);
    }

    /// The effects so far, in short.
    pub fn sent(&mut self) -> String {
        let describe = |effect| match effect {
            Effect::Fields(fields) => {
                Vec::from_iter(fields.iter().map(|(name, value)| format!("{name}={value}")))
                    .join(" ")
            }
            Effect::Link(link) => format!("open {} at {}", link.url, link.host),
            Effect::Sound(name) => format!("play {name}"),
            other => format!("{other:?}"),
        };
        Vec::from_iter(self.form.take_effects().into_iter().map(describe)).join("; ")
    }

    pub fn marks(&self) -> Vec<DrawCommand> {
        self.form
            .layers(&self.world)
            .into_iter()
            .flat_map(|layer| layer.marks)
            .collect()
    }

    /// Each text that is drawn, with its x and y from the form's corner.
    pub fn texts(&self) -> Vec<String> {
        let text = |mark| match mark {
            DrawCommand::Text(at, text, ..) => {
                Some(format!("{text}@{}", at - self.form.frame().min).replace(['[', ']'], ""))
            }
            _ => None,
        };
        self.marks().into_iter().filter_map(text).collect()
    }

    pub fn pictures(&self) -> Vec<(String, [f32; 4])> {
        let picture = |mark| match mark {
            DrawCommand::Picture(rect, picture) => {
                Some((picture.texture.to_string(), self.measure(rect)))
            }
            _ => None,
        };
        self.marks().into_iter().filter_map(picture).collect()
    }

    pub fn textures(&self) -> Vec<String> {
        self.pictures().into_iter().map(|(name, _)| name).collect()
    }
}
