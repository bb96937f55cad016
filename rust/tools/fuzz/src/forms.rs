//! A formspec: parsed, laid out, painted and clicked.

use glam::Vec2;
use overseer_formspec::{Click, Font, Form, Host, Key, MouseButton, Source, Window};
use overseer_world::{Inventory, ItemDefs, ItemStack, Location, Translations};

#[derive(Default)]
struct Bare {
    translations: Translations,
    items: ItemDefs,
}

impl Host for Bare {
    fn text_width(&self, text: &str, font: Font) -> f32 {
        text.len() as f32 * f32::from(font.size) / 2.0
    }

    fn line_height(&self, font: Font) -> f32 {
        font.size.into()
    }

    fn texture_size(&self, _: &str) -> Option<Vec2> {
        Some(Vec2::splat(16.0))
    }

    fn translations(&self) -> &Translations {
        &self.translations
    }

    fn items(&self) -> &ItemDefs {
        &self.items
    }

    fn description(&self, stack: &ItemStack) -> String {
        stack.name.clone()
    }

    fn inventory(&self, _: &Location) -> Option<&Inventory> {
        None
    }
}

pub fn forms(bytes: &[u8]) {
    let (host, text) = (Bare::default(), String::from_utf8_lossy(bytes).into_owned());
    let window = Window {
        size: Vec2::new(1600.0, 1000.0),
        scale: 1.0,
    };
    let mut form = Form::new(
        Source {
            text,
            ..Source::default()
        },
        window,
        &host,
    );
    let button = MouseButton::Left;
    form.point(window.size / 2.0, false, &host);
    form.press(
        Click {
            button,
            shift: false,
            is_double: false,
        },
        &host,
    );
    form.release(button, &host);
    form.key(Key::Up, &host);
    form.advance(1.0, &host);
    drop((form.layers(&host), form.tooltip(&host)));
}
