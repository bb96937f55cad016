//! A formspec, read and placed.

use std::collections::HashMap;
use std::rc::Rc;

use glam::Vec2;
use overseer_world::{ItemStack, Rgba};

use crate::rich_text::WrappedText;
use crate::slots::ListId;
use crate::widgets::{
    AnimatedImage, Button, Checkbox, Dropdown, Field, Label, List, ListColors, ModelView, Panel,
    Scrollbar, Table, Tabs,
};
use crate::{Rect, Window};

pub struct Layout {
    pub window: Window,
    /// The form itself.
    pub frame: Rect,
    /// Half the height of a button in the old coordinates.
    pub half_button: f32,
    /// Behind the whole window, and behind the frame.
    pub backdrops: [Option<Rgba>; 2],
    /// From the back to the front.
    pub elements: Vec<Element>,
    /// Each comes after its parent.
    pub panes: Vec<ScrollContainer>,
    pub ring: Vec<Option<ListId>>,
    pub list_colors: ListColors,
    /// By the name of their element.
    pub tooltips: HashMap<String, Tooltip>,
    /// The background and the text of an item's.
    pub tooltip_colors: [Rgba; 2],
    pub closes_on_enter: HashMap<String, bool>,
    pub allows_close: bool,
    /// From `set_focus`: a name, and whether it counts for a form that is sent again.
    pub focus: Option<(String, bool)>,
    pub problems: Vec<String>,
}

pub struct Element {
    pub name: String,
    /// In the window, before any scrolling.
    pub rect: Rect,
    pub pane: Option<usize>,
    pub is_clipped: bool,
    pub sound: Option<Rc<str>>,
    pub kind: Kind,
}

pub enum Kind {
    Background(AnimatedImage),
    Image(AnimatedImage),
    Animation(AnimatedImage),
    Item(ItemStack),
    Model(ModelView),
    Box(Panel),
    Label(Label),
    /// Wrapped text that lets the pointer through.
    Caption(WrappedText),
    /// Hypertext, or a text area that cannot be edited.
    Page(WrappedText),
    Tooltip(Tooltip),
    List(List),
    Button(Button),
    Checkbox(Checkbox),
    Field(Field),
    Dropdown(Dropdown),
    Tabs(Tabs),
    Scrollbar(Scrollbar),
    Table(Box<Table>),
}

/// A scroll container.
pub struct ScrollContainer {
    pub parent: Option<usize>,
    /// In the window, before any scrolling.
    pub rect: Rect,
    /// The element that scrolls it.
    pub bar: Option<usize>,
    /// How far its contents move for each unit of that.
    pub step: Vec2,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Tooltip {
    /// With escapes.
    pub text: String,
    pub colors: [Rgba; 2],
}

/// Where an element is now.
#[derive(Clone, Copy)]
pub struct Place {
    pub rect: Rect,
    pub clip: Rect,
}

impl Place {
    pub fn shown(self) -> Rect {
        self.rect.within(self.clip)
    }
}

impl Layout {
    pub fn screen(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.window.size)
    }

    pub fn place(&self, index: usize) -> Place {
        let element = &self.elements[index];
        let (offset, clip) = self.scrolling(element.pane);
        Place {
            rect: element.rect.moved(offset),
            clip: match element.is_clipped {
                true => clip.within(self.screen()),
                false => self.screen(),
            },
        }
    }

    /// How far a pane's contents have moved, and where they show.
    pub fn scrolling(&self, pane: Option<usize>) -> (Vec2, Rect) {
        let Some(pane) = pane.map(|index| &self.panes[index]) else {
            return (Vec2::ZERO, self.frame);
        };
        let (offset, clip) = self.scrolling(pane.parent);
        let own = match pane.bar.map(|bar| &self.elements[bar].kind) {
            Some(Kind::Scrollbar(bar)) => (pane.step * bar.value() as f32).trunc(),
            _ => Vec2::ZERO,
        };
        (offset + own, clip.within(pane.rect.moved(offset)))
    }

    pub fn lists(&self) -> impl DoubleEndedIterator<Item = (usize, &List)> {
        let elements = self.elements.iter().enumerate();
        elements.filter_map(|(index, element)| match &element.kind {
            Kind::List(list) => Some((index, list)),
            _ => None,
        })
    }
}

impl Kind {
    /// Whether it keeps the pointer from the controls behind it.
    pub fn is_solid(&self) -> bool {
        self.takes_focus() || matches!(self, Self::Box(_) | Self::Model(_) | Self::Page(_))
    }

    pub fn takes_focus(&self) -> bool {
        match self {
            Self::Page(page) => page.has_actions() || page.bar.can_move(),
            Self::Scrollbar(bar) => bar.can_move(),
            Self::List(_) | Self::Button(_) | Self::Checkbox(_) | Self::Field(_) => true,
            Self::Dropdown(_) | Self::Tabs(_) | Self::Table(_) => true,
            _ => false,
        }
    }

    /// Its scrollbar, or itself if it is one.
    pub fn bar(&mut self) -> Option<&mut Scrollbar> {
        match self {
            Self::Scrollbar(bar) => Some(bar),
            Self::Page(page) => Some(&mut page.bar),
            Self::Table(table) => Some(&mut table.bar),
            Self::Dropdown(dropdown) => Some(&mut dropdown.menu.bar),
            _ => None,
        }
    }
}
