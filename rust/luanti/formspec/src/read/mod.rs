//! Reads a formspec into a [`Layout`]. An element that is wrong is reported and left out.

mod controls;
mod grid;
mod header;
mod lists;
mod nesting;
mod pictures;
mod texts;

use std::collections::HashMap;
use std::ops::RangeInclusive;

use self::grid::Grid;
use self::header::Header;
use self::nesting::{ContainerState, Unlinked};
use crate::layout::{Element, Kind, Layout};
use crate::style::{Property, Style, StyleSheet};
use crate::syntax::{self, Read, excerpt, is_yes, split};
use crate::text::{self, Line, WHITE};
use crate::widgets::{Column, Scrollbar, TableOptions};
use crate::{Font, Host, Rect, Source, Window};

/// The newest that is understood. Elements of a newer one may have more arguments.
const VERSION: i32 = 10;
const MAX_BYTES: usize = 1 << 20;
const MAX_ELEMENTS: usize = 10_000;
/// All its text together, once translated and filled in from metadata.
const MAX_TEXT_BYTES: usize = 2 << 20;
/// What a line of text costs besides its letters.
const LINE_BYTES: usize = 16;
/// A style or a column gives one name to many elements or cells. This counts each use.
const MAX_NAME_BYTES: usize = 16 << 20;
const MAX_PROBLEMS: usize = 32;
const SHADE: [u8; 4] = [0, 0, 0, 140];

struct Reader<'a> {
    host: &'a dyn Host,
    source: &'a Source,
    layout: Layout,
    grid: Grid,
    version: i32,
    has_size: bool,
    styles: StyleSheet,
    nests: Vec<ContainerState>,
    /// One for each pane.
    unlinked: Vec<Unlinked>,
    pane: Option<usize>,
    /// The colours behind the window and the frame, and whether each shows.
    backdrops: [([u8; 4], bool); 2],
    /// The options for the next scrollbar, and the size of its thumb.
    scrollbar: (Scrollbar, i32),
    table_options: TableOptions,
    columns: Vec<Column>,
    /// How many fields have each name.
    fields: HashMap<String, usize>,
    simple_fields: usize,
    models: usize,
    slots: usize,
    cells: usize,
    text_bytes: usize,
    name_bytes: usize,
}

pub fn read(source: &Source, window: Window, host: &dyn Host) -> Layout {
    let mut problems = Vec::new();
    let mut body = elements(&source.text, &mut problems).peekable();
    let header = Header::read(&mut body, &mut problems);
    let version = header.version;
    let (grid, frame) = header.place(window, host.line_height(Font::plain(window.scale)));
    let mut reader = Reader {
        host,
        source,
        layout: Layout {
            window,
            frame,
            half_button: grid.half_button,
            backdrops: [None; 2],
            elements: Vec::new(),
            panes: Vec::new(),
            ring: Vec::new(),
            list_colors: Default::default(),
            tooltips: HashMap::new(),
            tooltip_colors: [[110, 130, 60, 255], WHITE],
            closes_on_enter: HashMap::new(),
            allows_close: true,
            focus: None,
            problems,
        },
        grid: Grid {
            is_real: false,
            ..grid
        },
        version,
        has_size: header.size.is_some(),
        styles: StyleSheet::default(),
        nests: Vec::new(),
        unlinked: Vec::new(),
        pane: None,
        backdrops: [(SHADE, false), (SHADE, true)],
        scrollbar: controls::plain_scrollbar(),
        table_options: TableOptions::default(),
        columns: Vec::new(),
        fields: HashMap::new(),
        simple_fields: 0,
        models: 0,
        slots: 0,
        cells: 0,
        text_bytes: 0,
        name_bytes: 0,
    };
    let prepend = if header.has_prepend {
        &source.prepend[..]
    } else {
        ""
    };
    let prepended = elements(prepend, &mut reader.layout.problems);
    reader.read_all(prepended);
    let in_order = if reader.version >= 3 {
        reader.layout.elements.len()
    } else {
        0
    };
    if reader.version < 3 {
        reader.layout.elements.sort_by_key(old_order);
    }
    (reader.version, reader.grid.is_real) = (version, grid.is_real);
    reader.read_all(body);
    if reader.version < 3 {
        reader.layout.elements[in_order..].sort_by_key(old_order);
    }
    reader.finish()
}

/// Each element's type, and what is between its brackets.
fn elements<'a>(
    text: &'a str,
    problems: &mut Vec<String>,
) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let mut kept = text;
    if text.len() > MAX_BYTES {
        problems.push(format!(
            "only the first {MAX_BYTES} bytes of {} are read",
            text.len()
        ));
        let start = &text[..text.floor_char_boundary(MAX_BYTES)];
        kept = start.rsplit_once(']').map_or("", |(whole, _)| whole);
    }
    let parts = split(kept, ']').filter_map(|element| element.split_once('['));
    parts.map(|(kind, text)| (kind.trim(), text))
}

fn report(problems: &mut Vec<String>, kind: &str, text: &str, why: &str) {
    if problems.len() < MAX_PROBLEMS {
        problems.push(format!("{}[{}]: {why}", excerpt(kind), excerpt(text)));
    }
}

/// Before version 3, elements are drawn by kind.
fn old_order(element: &Element) -> i8 {
    match &element.kind {
        _ if element.pane.is_some() => 0,
        Kind::Box(_) => -1,
        Kind::Image(_) => 1,
        Kind::Item(_) => 2,
        Kind::Button(button) if button.item.is_some() => 2,
        Kind::List(_) => 3,
        Kind::Label(_) => 4,
        _ => 0,
    }
}

impl Reader<'_> {
    fn read_all<'b>(&mut self, elements: impl Iterator<Item = (&'b str, &'b str)>) {
        for (count, (kind, text)) in elements.enumerate() {
            let before = self.layout.elements.len();
            if count < MAX_ELEMENTS
                && let Err(why) = self.element(kind, &Vec::from_iter(split(text, ';')))
            {
                report(&mut self.layout.problems, kind, text, &why);
            }
            let limit = if count == MAX_ELEMENTS {
                format!("{MAX_ELEMENTS} elements")
            } else if self.text_bytes > MAX_TEXT_BYTES {
                format!("{MAX_TEXT_BYTES} bytes of text")
            } else if self.name_bytes > MAX_NAME_BYTES {
                format!("{MAX_NAME_BYTES} bytes of repeated names")
            } else {
                continue;
            };
            self.layout.elements.truncate(before);
            self.layout
                .problems
                .push(format!("what comes after {limit} is left out"));
            break;
        }
    }

    fn element(&mut self, kind: &str, parts: &[&str]) -> Read {
        match kind {
            "formspec_version" => self.version = syntax::integer(parts[0]),
            "real_coordinates" => self.grid.is_real = is_yes(parts[0]),
            "allow_close" => self.layout.allows_close = is_yes(parts[0]),
            "style" | "style_type" => self.styles.add(kind != "style", parts[0], &parts[1..])?,
            "set_focus" => {
                let [name, force] = self.arguments(parts, 1)?;
                self.layout.focus = Some((name.to_owned(), is_yes(force)));
            }
            "field_close_on_enter" => {
                let [name, closes] = self.arguments(parts, 2)?;
                self.layout
                    .closes_on_enter
                    .insert(name.to_owned(), is_yes(closes));
            }
            "container" => self.container(parts)?,
            "container_end" => self.end_nest(false)?,
            "scroll_container" => self.scroll_container(parts)?,
            "scroll_container_end" => self.end_nest(true)?,
            "bgcolor" => self.bgcolor(parts)?,
            "background" | "background9" => self.background(parts)?,
            "image" => self.image(parts)?,
            "animated_image" => self.animated_image(parts)?,
            "item_image" => self.item_image(parts)?,
            "model" => self.model(parts)?,
            "box" => self.panel(parts)?,
            "label" => self.label(parts)?,
            "vertlabel" => self.vertical_label(parts)?,
            "hypertext" => self.hypertext(parts)?,
            "tooltip" => self.tooltip(parts)?,
            "field" | "textarea" | "pwdfield" => self.field(kind, parts)?,
            "button" | "button_exit" | "button_url" | "button_url_exit" => {
                self.button(kind, parts)?
            }
            "image_button" | "image_button_exit" => self.image_button(kind, parts)?,
            "item_image_button" => self.item_button(parts)?,
            "checkbox" => self.checkbox(parts)?,
            "tabheader" => self.tabs(parts)?,
            "scrollbar" => self.scrollbar(parts)?,
            "scrollbaroptions" => self.scrollbar_options(parts)?,
            "list" => self.list(parts)?,
            "listring" => self.ring(parts)?,
            "listcolors" => self.list_colors(parts)?,
            "dropdown" => self.dropdown(parts)?,
            "textlist" => self.text_list(parts)?,
            "table" => self.table(parts)?,
            "tableoptions" => self.table_options(parts)?,
            "tablecolumns" => self.table_columns(parts)?,
            // It is for Android's text dialog.
            "field_enter_after_edit" => {}
            // Out of their place they do nothing, and forms in use have them there.
            "size" | "invsize" | "position" | "anchor" | "padding" | "no_prepend" => {}
            _ => return Err("there is no such element".into()),
        }
        Ok(())
    }

    /// At least `needed` and at most `N`, with those not given empty.
    fn arguments<'b, const N: usize>(
        &self,
        parts: &[&'b str],
        needed: usize,
    ) -> Read<[&'b str; N]> {
        let most = if self.version > VERSION {
            usize::MAX
        } else {
            N
        };
        match (needed..=most).contains(&parts.len()) {
            true => Ok(std::array::from_fn(|at| {
                parts.get(at).copied().unwrap_or_default()
            })),
            false => Err(miscount(parts, needed..=N)),
        }
    }

    fn scale(&self) -> f32 {
        self.layout.window.scale
    }

    fn font(&self) -> Font {
        Font::plain(self.scale())
    }

    /// Unescaped and translated, with its colour escapes.
    fn translate(&mut self, text: &str) -> String {
        self.translate_unescaped(&syntax::unescape(text))
    }

    fn translate_unescaped(&mut self, text: &str) -> String {
        if self.text_bytes > MAX_TEXT_BYTES {
            return String::new();
        }
        let translated = self.host.translations().translate(text);
        let lines = translated.matches('\n').count();
        match self.afford(translated.len().max(text.len()) + lines * LINE_BYTES) {
            true => translated,
            false => String::new(),
        }
    }

    /// Counts bytes of text, and returns whether they are within the limit.
    fn afford(&mut self, bytes: usize) -> bool {
        self.text_bytes += bytes;
        self.text_bytes <= MAX_TEXT_BYTES
    }

    fn plain(&mut self, text: &str) -> String {
        let translated = self.translate(text);
        match translated.contains('\x1b') {
            true => self.host.translations().plain(&translated),
            false => translated,
        }
    }

    fn lines(&mut self, text: &str) -> Vec<Line> {
        text::lines(&self.translate(text), self.host)
    }

    fn add(&mut self, name: &str, rect: Rect, style: &Style, kind: Kind) {
        let escapes = match kind {
            Kind::Tabs(_) | Kind::Background(_) => true,
            Kind::Box(_) | Kind::Image(_) => self.version < 3,
            _ => false,
        };
        self.name_bytes += style.name_bytes();
        self.layout.elements.push(Element {
            name: name.to_owned(),
            rect,
            pane: self.pane.filter(|_| !matches!(kind, Kind::Background(_))),
            is_clipped: !style.at(0).flag(Property::NoClip).unwrap_or(escapes),
            sound: style.at(0).name(Property::Sound),
            kind,
        });
    }

    fn finish(mut self) -> Layout {
        self.add_proceed();
        let is_in_front = |element: &Element| !matches!(element.kind, Kind::Background(_));
        self.layout.elements.sort_by_key(is_in_front);
        self.link_panes();
        self.layout.backdrops = self.backdrops.map(|(color, shows)| shows.then_some(color));
        self.layout
    }
}

fn miscount(parts: &[&str], allowed: RangeInclusive<usize>) -> String {
    let (given, (least, most)) = (parts.len(), allowed.into_inner());
    match least == most {
        true => format!("it takes {most} arguments, not {given}"),
        false => format!("it takes {least} to {most} arguments, not {given}"),
    }
}
