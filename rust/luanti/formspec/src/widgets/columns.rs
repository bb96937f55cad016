//! `tablecolumns[]`, and the placing of cells in rows.

use std::collections::HashMap;
use std::rc::Rc;

use glam::Vec2;
use overseer_world::Rgba;

use crate::syntax::{self, Read, excerpt, integer, number};
use crate::text::FONT_SIZE;
use crate::{Font, Host};

const LIST_INDENT: f32 = 6.0;

#[derive(Clone, Copy, PartialEq, Default)]
enum Kind {
    #[default]
    Text,
    Image,
    Color,
    Indent,
    Tree,
}

/// Lengths are in ems.
pub struct Column {
    kind: Kind,
    padding: f32,
    width: f32,
    /// From 0 for the left to 1 for the right. `None` lets the next cell follow at once.
    align: Option<f32>,
    span: usize,
    tooltip: Option<Rc<str>>,
    images: HashMap<i32, Rc<str>>,
}

#[derive(Default)]
pub struct Row {
    /// In a tree.
    pub depth: i32,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    /// Counted from 1.
    pub column: usize,
    pub left: f32,
    pub right: f32,
    /// Where its content begins.
    pub x: f32,
    pub color: Option<Rgba>,
    pub tooltip: Option<Rc<str>>,
    pub content: Content,
}

pub enum Content {
    Nothing,
    Text(Rc<str>),
    Image(Rc<str>, Vec2),
    /// The sign that opens and closes a row, if it has children.
    Toggle,
}

impl Default for Column {
    fn default() -> Self {
        Self {
            kind: Kind::Text,
            padding: 0.5,
            width: 0.0,
            align: Some(0.0),
            span: usize::MAX,
            tooltip: None,
            images: HashMap::new(),
        }
    }
}

impl Column {
    /// A column is made whatever is wrong with it, so that the others keep their cells.
    pub fn read(text: &str) -> (Self, Read) {
        let (mut column, mut outcome) = (Self::default(), Ok(()));
        let mut parts = syntax::split(text, ',');
        match parts.next().unwrap_or_default().trim() {
            "text" | "" => {}
            "image" => column.kind = Kind::Image,
            "color" => column.kind = Kind::Color,
            "indent" => (column.kind, column.width, column.padding) = (Kind::Indent, 1.5, 0.0),
            "tree" => (column.kind, column.width) = (Kind::Tree, 1.5),
            other => outcome = Err(format!("there is no column type {:?}", excerpt(other))),
        }
        for option in parts.map(syntax::unescape) {
            match option.split_once('=').unwrap_or((&option, "")) {
                ("", "") => {}
                ("padding", ems) => column.padding = number(ems),
                ("width", ems) => column.width = number(ems),
                ("tooltip", text) => column.tooltip = Some(text.into()),
                ("span", count) => column.span = number(count) as usize,
                ("align", "left") => column.align = Some(0.0),
                ("align", "center") => column.align = Some(0.5),
                ("align", "right") => column.align = Some(1.0),
                ("align", "inline") => column.align = None,
                (index, texture) if index.parse::<u32>().is_ok() => {
                    column.images.insert(integer(index), texture.into());
                }
                _ => outcome = Err(format!("there is no option {:?}", excerpt(&option))),
            }
        }
        (column, outcome)
    }

    /// The texture that a cell's number stands for.
    pub fn image(&self, text: &str) -> Option<&Rc<str>> {
        self.images.get(&integer(text))
    }

    /// What a cell shows, and how wide that is.
    fn content(&self, text: &str, font: Font, host: &dyn Host) -> (Content, f32) {
        let image = || {
            let texture = self.image(text)?;
            let size = host.texture_size(texture)?;
            let wanted = (f32::from(font.size) / FONT_SIZE).max(1.0);
            let scale = wanted.min(row_height(font, host) / size.y);
            let size = (size * if scale > 1.0 { scale.floor() } else { scale }).floor();
            Some((Content::Image(Rc::clone(texture), size), size.x))
        };
        match self.kind {
            Kind::Text => (
                Content::Text(text.into()),
                host.text_width(text, font).ceil(),
            ),
            Kind::Image => image().unwrap_or((Content::Nothing, 0.0)),
            Kind::Tree => (Content::Toggle, host.text_width("+", font).ceil()),
            Kind::Indent | Kind::Color => (Content::Nothing, 0.0),
        }
    }
}

pub fn row_height(font: Font, host: &dyn Host) -> f32 {
    host.line_height(font) + 4.0
}

/// An entry of a `textlist`, which may begin with a colour.
pub fn text_row(text: &str) -> Row {
    let colored = || {
        let (color, rest) = text.split_at_checked(7).filter(|_| text.starts_with('#'))?;
        Some((Some(syntax::color(color).ok()?), rest))
    };
    let (color, text) = colored().unwrap_or((None, text.strip_prefix("##").unwrap_or(text)));
    let cell = Cell {
        column: 1,
        left: 0.0,
        right: f32::INFINITY,
        x: LIST_INDENT,
        color,
        tooltip: None,
        content: Content::Text(text.into()),
    };
    Row {
        depth: 0,
        cells: vec![cell],
    }
}

/// `texts` goes row by row.
pub fn table_rows(columns: &[Column], texts: &[String], font: Font, host: &dyn Host) -> Vec<Row> {
    let em = host.text_width("M", font).round();
    let lines = Vec::from_iter(texts.chunks(columns.len()));
    let mut rows = Vec::from_iter(lines.iter().map(|_| Row::default()));
    // For each row: the colours in force, each with the last column that it reaches.
    let mut colors: Vec<Vec<(Rgba, usize)>> = vec![Vec::new(); rows.len()];
    for (index, column) in columns.iter().enumerate() {
        let (padding, width) = ((column.padding * em).round(), (column.width * em).round());
        let is_indent = matches!(column.kind, Kind::Indent | Kind::Tree);
        for ((row, line), colors) in rows.iter_mut().zip(&lines).zip(&mut colors) {
            let text = line.get(index).map_or("", String::as_str);
            if column.kind == Kind::Color {
                let last = index.saturating_add(column.span);
                colors.extend(syntax::color(text).map(|color| (color, last)));
                continue;
            }
            let (content, needed) = column.content(text, font, host);
            let left = row.cells.last().map_or(0.0, |cell| cell.right) + padding;
            let depth = if is_indent { integer(text).max(0) } else { 0 };
            if column.kind == Kind::Tree {
                row.depth = depth;
            }
            let x = left + depth as f32 * width;
            let color = colors.iter().rfind(|(_, last)| *last >= index);
            row.cells.push(Cell {
                column: index + 1,
                left,
                right: x + if is_indent { needed } else { needed.max(width) },
                x,
                color: color.map(|(color, _)| *color),
                tooltip: column.tooltip.clone(),
                content,
            });
        }
        if let (Kind::Text | Kind::Image, Some(align)) = (column.kind, column.align) {
            let cells = Vec::from_iter(rows.iter_mut().filter_map(|row| row.cells.last_mut()));
            let right = cells.iter().fold(0.0, |right, cell| cell.right.max(right));
            for cell in cells {
                cell.x += ((right - cell.right) * align).floor();
                cell.right = right;
            }
        }
    }
    rows
}
