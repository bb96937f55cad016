//! Breaks a document into lines, around its floating pictures.

use glam::Vec2;

use super::{Align, Content, Document, Paragraph, Piece};
use crate::{Host, Rect};

/// How much of a line of text is above its baseline.
pub const ASCENT: f32 = 0.8;
/// Around a floating picture.
const FLOAT_MARGIN: f32 = 10.0;

/// A word, a space or a picture.
#[derive(Clone, Copy)]
struct Atom<'a> {
    piece: &'a Piece,
    text: &'a str,
    size: Vec2,
    is_space: bool,
}

impl Atom<'_> {
    /// Pictures hang from the top of their line, but still push the baseline down.
    fn ascent(&self) -> f32 {
        match self.piece.content {
            Content::Text(_) => (self.size.y * ASCENT).round(),
            _ => self.size.y,
        }
    }
}

/// Every piece with its place, and the height of them all.
pub fn wrap(document: &Document, width: f32, host: &dyn Host) -> (Vec<(Rect, Piece)>, f32) {
    let margin = document.margin;
    let (mut placed, mut floats, mut y) = (Vec::new(), Vec::new(), margin);
    for (index, paragraph) in document.paragraphs.iter().enumerate() {
        y += if index > 0 { document.gap } else { 0.0 };
        for piece in &paragraph.pieces {
            if let (Some(side), Content::Image(_, size) | Content::Item(_, size)) =
                (piece.float, &piece.content)
            {
                let x = if side == Align::Left {
                    margin
                } else {
                    width - margin - size.x
                };
                let rect = Rect::new(Vec2::new(x, y), *size);
                floats.push((rect.grown(FLOAT_MARGIN), side));
                placed.push((rect, piece.clone()));
            }
        }
        let atoms = atoms(paragraph, width - margin * 2.0, host);
        let mut rest = &atoms[..];
        while !rest.is_empty() {
            floats.retain(|(rect, _)| rect.max.y > y);
            let (left, right) =
                floats
                    .iter()
                    .fold(
                        (margin, width - margin),
                        |(left, right), (rect, side)| match side {
                            Align::Left => (rect.max.x.max(left), right),
                            _ => (left, rect.min.x.min(right)),
                        },
                    );
            let first_word = rest
                .iter()
                .find(|atom| !atom.is_space)
                .map_or(0.0, |atom| atom.size.x);
            let next_free = floats.iter().map(|(rect, _)| rect.max.y).reduce(f32::min);
            if let Some(below) = next_free.filter(|_| first_word > right - left) {
                y = below;
                continue;
            }
            let line;
            (line, rest) = take_line(rest, right - left);
            let align = match paragraph.align {
                Align::Justified if rest.is_empty() => Align::Left,
                align => align,
            };
            y += place_line(line, Vec2::new(left, y), right - left, align, &mut placed);
        }
    }
    let floors = floats.iter().map(|(rect, _)| rect.max.y - FLOAT_MARGIN);
    (placed, floors.fold(y, f32::max) + margin)
}

/// A word that no line could hold is cut into letters.
fn atoms<'a>(paragraph: &'a Paragraph, widest: f32, host: &dyn Host) -> Vec<Atom<'a>> {
    let mut atoms = Vec::new();
    for piece in paragraph
        .pieces
        .iter()
        .filter(|piece| piece.float.is_none())
    {
        let mut rest = match &piece.content {
            Content::Text(text) => &text[..],
            Content::Image(_, size) | Content::Item(_, size) => {
                atoms.push(Atom {
                    piece,
                    text: "",
                    size: *size,
                    is_space: false,
                });
                continue;
            }
        };
        let height = host.line_height(piece.ink.font);
        let atom = |text: &'a str| Atom {
            piece,
            text,
            size: Vec2::new(host.text_width(text, piece.ink.font), height),
            is_space: text.is_empty() || text.starts_with(' '),
        };
        atoms.extend(rest.is_empty().then(|| atom("")));
        while !rest.is_empty() {
            let is_space = rest.starts_with(' ');
            let word;
            (word, rest) = rest.split_at(
                rest.find(|next| (next == ' ') != is_space)
                    .unwrap_or(rest.len()),
            );
            match atom(word) {
                whole if is_space || whole.size.x <= widest => atoms.push(whole),
                _ => atoms.extend(word.split_inclusive(|_| true).map(atom)),
            }
        }
    }
    atoms
}

/// At least one word, without the spaces after the last. Those are left out of the rest, too.
fn take_line<'a, 'b>(atoms: &'a [Atom<'b>], room: f32) -> (&'a [Atom<'b>], &'a [Atom<'b>]) {
    let (mut used, mut end) = (0.0, 0);
    for (index, atom) in atoms.iter().enumerate() {
        used += atom.size.x;
        if !atom.is_space {
            if end > 0 && used > room {
                return (&atoms[..end], &atoms[index..]);
            }
            end = index + 1;
        }
    }
    (if end > 0 { &atoms[..end] } else { atoms }, &[])
}

/// Returns the line's height.
fn place_line(
    line: &[Atom],
    start: Vec2,
    room: f32,
    align: Align,
    placed: &mut Vec<(Rect, Piece)>,
) -> f32 {
    let spare = room - line.iter().map(|atom| atom.size.x).sum::<f32>();
    let is_gap = |atom: &Atom| atom.is_space && !atom.text.is_empty();
    let (indent, stretch) = match align {
        Align::Left => (0.0, 0.0),
        Align::Centre => (spare / 2.0, 0.0),
        Align::Right => (spare, 0.0),
        Align::Justified => (
            0.0,
            spare / line.iter().filter(|atom| is_gap(atom)).count().max(1) as f32,
        ),
    };
    let above = line.iter().map(Atom::ascent).fold(0.0, f32::max);
    let below = line
        .iter()
        .map(|atom| atom.size.y - atom.ascent())
        .fold(0.0, f32::max);
    let mut x = start.x + indent.max(0.0);
    // Neighbours are drawn as one where they can be, which lets a script join and order its letters.
    let is_same = |a: &Atom, b: &Atom| std::ptr::eq(a.piece, b.piece) && align != Align::Justified;
    for group in line.chunk_by(is_same) {
        let first = group[0];
        let widths = group
            .iter()
            .map(|atom| atom.size.x + if is_gap(atom) { stretch } else { 0.0 });
        let size = Vec2::new(widths.sum(), first.size.y);
        let (content, down) = match &first.piece.content {
            Content::Text(_) => {
                let text = String::from_iter(group.iter().map(|atom| atom.text));
                (Content::Text(text.into()), above - first.ascent())
            }
            picture => (picture.clone(), 0.0),
        };
        let piece = Piece {
            content,
            ink: first.piece.ink,
            float: None,
        };
        placed.push((Rect::new(Vec2::new(x, start.y + down), size), piece));
        x += size.x;
    }
    above + below
}
