//! Inventory lists, dropdowns, text lists and tables.

use glam::{IVec3, Vec2};
use overseer_world::Location;

use super::grid::Fit;
use super::{LINE_BYTES, MAX_NAME_BYTES, Reader};
use crate::layout::Kind;
use crate::slots::ListId;
use crate::style::Property;
use crate::syntax::{
    Read, color, excerpt, integer, is_yes, number, ordinal, pair, split, unescape,
};
use crate::text::Line;
use crate::widgets::{
    Column, Dropdown, List, Row, Table, TableOptions, default_style, table_rows, text_row,
};
use crate::{Font, Rect, Source};

const MAX_COLUMNS: usize = 256;
/// In all the tables, text lists, dropdowns and tab headers together.
const MAX_CELLS: usize = 100_000;
/// In all the lists together.
const MAX_SLOTS: usize = 1 << 17;

impl Source {
    /// `None` for a list that this client is never sent.
    pub(crate) fn list(&self, location: &str, name: &str) -> Read<Option<ListId>> {
        let location = match location.split_once(':').unwrap_or((location, "")) {
            ("context" | "current_name", _) => self.context.clone(),
            ("current_player", _) => Some(Location::Player),
            ("player", player) => (player == self.player).then_some(Location::Player),
            ("detached", name) => Some(Location::Detached(name.to_owned())),
            ("nodemeta", position) => match Vec::from_iter(position.split(',').map(integer))[..] {
                [x, y, z] => Some(Location::Node(IVec3::new(x, y, z))),
                _ => return Err("a node's position is three numbers".into()),
            },
            ("undefined", _) => None,
            _ => return Err(format!("there is no inventory {:?}", excerpt(location))),
        };
        Ok(location.map(|location| ListId::new(location, name)))
    }
}

impl Reader<'_> {
    pub(super) fn list(&mut self, parts: &[&str]) -> Read {
        let [location, name, at, count, first] = self.arguments(parts, 4)?;
        let (at, count, grid) = (pair(at)?, pair(count)?.trunc(), self.grid);
        let first = usize::try_from(integer(first))
            .ok()
            .filter(|_| count.min_element() >= 0.0);
        let first = first.ok_or("its size or its first index is negative")?;
        let style = self.styles.of(&["list"], "");
        let size = style.at(0).pair(Property::Size).unwrap_or_default();
        let slot_size =
            (Vec2::select(size.cmpgt(Vec2::ZERO), size, Vec2::ONE) * grid.slot).max(Vec2::ONE);
        let usual_gap = if grid.is_real {
            Vec2::splat(grid.slot / 4.0)
        } else {
            grid.spacing - grid.slot
        };
        let gap = style.at(0).pair(Property::Spacing).unwrap_or(Vec2::NEG_ONE);
        let pitch = slot_size + Vec2::select(gap.cmplt(Vec2::ZERO), usual_gap, gap * grid.slot);
        let list = List {
            id: self.source.list(location, name)?,
            columns: count.x as usize,
            rows: count.y as usize,
            first,
            slot_size: slot_size.floor(),
            pitch,
        };
        self.slots += list.indices(usize::MAX).len();
        if self.slots > MAX_SLOTS {
            return Err(format!("the form has more than {MAX_SLOTS} slots"));
        }
        let rect = Rect::new(grid.point(at), ((count - 1.0) * pitch + slot_size).trunc());
        self.add("", rect, &style, Kind::List(list));
        Ok(())
    }

    pub(super) fn ring(&mut self, parts: &[&str]) -> Read {
        let added = match *parts {
            [location, name] => vec![self.source.list(location, name)?],
            [""] => {
                let mut lists = self.layout.lists().rev().map(|(_, list)| list.id.clone());
                let (last, before) = lists
                    .next()
                    .zip(lists.next())
                    .ok_or("it needs two lists before it")?;
                vec![before, last]
            }
            _ => return Err("it takes no arguments or 2".into()),
        };
        self.layout.ring.extend(added);
        Ok(())
    }

    pub(super) fn list_colors(&mut self, parts: &[&str]) -> Read {
        let given: [_; 5] = self.arguments(parts, 2)?;
        let mut outcome = Ok(());
        let [normal, hovered, border, background, text] = given.map(|text| {
            let read = (!text.is_empty()).then(|| color(text))?;
            read.map_err(|why| outcome = Err(why)).ok()
        });
        let (slots, tips) = (
            &mut self.layout.list_colors,
            &mut self.layout.tooltip_colors,
        );
        slots.normal = normal.unwrap_or(slots.normal);
        slots.hovered = hovered.unwrap_or(slots.hovered);
        slots.border = border.or(slots.border);
        *tips = [background.unwrap_or(tips[0]), text.unwrap_or(tips[1])];
        outcome
    }

    pub(super) fn claim_cells(&mut self, text: &str) -> Read {
        let cells = self.cells + split(text, ',').count();
        if cells > MAX_CELLS {
            return Err(format!("the form has more than {MAX_CELLS} entries"));
        }
        self.cells = cells;
        Ok(())
    }

    fn cells(&mut self, text: &str) -> Read<Vec<String>> {
        self.claim_cells(text)?;
        let cells = split(text, ',').filter(|_| !text.is_empty());
        Ok(cells
            .map(|cell| self.plain(cell).replace(['\n', '\r'], " "))
            .collect())
    }

    fn new_table(
        &self,
        rows: Vec<Row>,
        options: TableOptions,
        font: Font,
        rect: Rect,
        selected: &str,
    ) -> Box<Table> {
        let mut table = Table::new(rows, options, font, self.scale(), self.host);
        table.settle(rect.size().y, ordinal(selected));
        Box::new(table)
    }

    pub(super) fn dropdown(&mut self, parts: &[&str]) -> Read {
        let [at, size, name, values, selected, by_index] = self.arguments(parts, 5)?;
        let (at, grid) = (pair(at)?, self.grid);
        let rect = match grid.is_real {
            true if size.contains(',') => grid.rect(at, pair(size)?, Fit::Slots),
            true => grid.rect(at, Vec2::new(number(size), 1.0), Fit::Slots),
            false => Rect::new(
                grid.point(at),
                Vec2::new(number(size) * grid.spacing.y, grid.half_button * 2.0).trunc(),
            ),
        };
        let mut labels = self.cells(values)?;
        labels.resize(labels.len().max(1), String::new());
        let entries = Vec::from_iter(labels.iter().zip(split(values, ',')).zip(1..).map(
            |((label, value), index): (_, usize)| {
                (
                    Line::plain(label),
                    if is_yes(by_index) {
                        index.to_string()
                    } else {
                        unescape(value)
                    },
                )
            },
        ));
        // The prefix keeps an entry from being read as a colour.
        let rows = labels.iter().map(|label| text_row(&format!("##{label}")));
        let dropdown = Dropdown {
            selected: if selected.is_empty() {
                Some(0)
            } else {
                ordinal(selected)
            }
            .filter(|at| *at < entries.len()),
            entries,
            menu: self.new_table(
                rows.collect(),
                TableOptions::default(),
                self.font(),
                rect,
                "",
            ),
        };
        self.add(
            name,
            rect,
            &self.styles.of(&["dropdown"], name),
            Kind::Dropdown(dropdown),
        );
        Ok(())
    }

    pub(super) fn text_list(&mut self, parts: &[&str]) -> Read {
        let [at, size, name, entries, selected, transparent] = self.arguments(parts, 4)?;
        let rect = self.grid.read(at, size, Fit::Spaces)?;
        let style = self.styles.of(&["textlist"], name);
        let mut options = TableOptions {
            reports_column: false,
            ..TableOptions::default()
        };
        if is_yes(transparent) {
            (options.background, options.has_border) = (default_style::CLEAR, false);
        }
        let rows = self
            .cells(entries)?
            .iter()
            .map(|entry| text_row(entry))
            .collect();
        let table = self.new_table(
            rows,
            options,
            style.at(0).font(self.scale()),
            rect,
            selected,
        );
        self.add(name, rect, &style, Kind::Table(table));
        Ok(())
    }

    pub(super) fn table(&mut self, parts: &[&str]) -> Read {
        let [at, size, name, cells, selected] = self.arguments(parts, 4)?;
        let rect = self.grid.read(at, size, Fit::Spaces)?;
        let style = self.styles.of(&["table"], name);
        let (font, cells) = (style.at(0).font(self.scale()), self.cells(cells)?);
        if self.columns.is_empty() {
            self.columns.push(Column::default());
        }
        // A short row is filled out, so its cells cost more than their bytes.
        self.text_bytes += self.columns.len() * LINE_BYTES;
        let columns = self.columns.iter().cycle().zip(&cells);
        self.name_bytes += columns
            .map(|(column, cell)| column.image(cell).map_or(0, |name| name.len()))
            .sum::<usize>();
        if self.name_bytes > MAX_NAME_BYTES {
            return Ok(());
        }
        let rows = table_rows(&self.columns, &cells, font, self.host);
        let table = self.new_table(rows, self.table_options, font, rect, selected);
        self.add(name, rect, &style, Kind::Table(table));
        Ok(())
    }

    pub(super) fn table_options(&mut self, parts: &[&str]) -> Read {
        self.table_options = TableOptions::default();
        let options = &mut self.table_options;
        let mut set = |option: &str| {
            match option.trim().split_once('=').unwrap_or((option, "")) {
                ("", "") => {}
                ("color", value) => options.color = color(value)?,
                ("background", value) => options.background = color(value)?,
                ("highlight", value) => options.highlight = color(value)?,
                ("highlight_text", value) => options.highlight_text = color(value)?,
                ("border", value) => options.has_border = is_yes(value),
                ("opendepth", value) => options.open_depth = integer(value),
                _ => return Err(format!("there is no option {:?}", excerpt(option))),
            }
            Ok(())
        };
        let outcomes = Vec::from_iter(parts.iter().map(|option| set(&unescape(option))));
        outcomes.into_iter().collect()
    }

    pub(super) fn table_columns(&mut self, parts: &[&str]) -> Read {
        if parts.len() > MAX_COLUMNS {
            return Err(format!("it has more than {MAX_COLUMNS} columns"));
        }
        let outcomes: Vec<Read>;
        (self.columns, outcomes) = parts.iter().map(|part| Column::read(part)).unzip();
        outcomes.into_iter().collect()
    }
}
