//! The numbers behind glTF's accessors.

use std::array;
use std::borrow::Cow;

use base64::Engine;

use super::at;
use super::schema::{Document, Source};
use crate::BASE64;
use crate::model::builder::NOT_FINITE;
use crate::model::{ModelError, Read, check_limit};

/// Counted each time they are read, because a small file can use one accessor many times.
const MAX_NUMBERS: usize = 16_000_000;

const OUTSIDE: ModelError = ModelError::Damaged("an accessor reaches outside its buffer");

pub(super) struct Data<'a> {
    document: &'a Document,
    buffers: Vec<Cow<'a, [u8]>>,
    numbers: usize,
}

/// What whole numbers stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Whole {
    Themselves,
    Fractions,
}

/// How one type of component is stored.
struct Component {
    size: usize,
    /// The value that stands for 1 in a fraction.
    full: f32,
    read: fn(&[u8]) -> f32,
}

impl<'a> Data<'a> {
    /// `binary` is the second chunk of a `.glb` file.
    pub fn new(document: &'a Document, binary: Option<&'a [u8]>) -> Read<Self> {
        let buffers = document.buffers.iter().map(|buffer| {
            let Some(uri) = &buffer.uri else {
                let none = ModelError::Damaged("a buffer has no data");
                return binary.map(Cow::Borrowed).ok_or(none);
            };
            let (_, text) = (uri.strip_prefix("data:"))
                .and_then(|rest| rest.split_once(";base64,"))
                .ok_or(ModelError::Unsupported("a buffer in another file"))?;
            let bytes = BASE64.decode(text).map(Cow::Owned);
            bytes.map_err(|_| ModelError::Damaged("a buffer is not base64"))
        });
        Ok(Self {
            document,
            buffers: buffers.collect::<Read<_>>()?,
            numbers: 0,
        })
    }

    /// Like [`Self::unchecked`], but every number is finite.
    pub fn read<const N: usize>(&mut self, accessor: usize, whole: Whole) -> Read<Vec<[f32; N]>> {
        let values = self.unchecked(accessor, whole)?;
        let finite = values.as_flattened().iter().all(|value| value.is_finite());
        finite.then_some(values).ok_or(NOT_FINITE)
    }

    /// Indices come as floats too, which are exact far beyond the limit on vertices.
    pub fn unchecked<const N: usize>(&mut self, index: usize, whole: Whole) -> Read<Vec<[f32; N]>> {
        let accessor = at(&self.document.accessors, index)?;
        if accessor.shape as usize != N {
            return Err(ModelError::Damaged("an accessor has the wrong type"));
        }
        self.pay(accessor.count, N)?;
        let source = Source {
            buffer_view: accessor.buffer_view,
            byte_offset: accessor.byte_offset,
            component_type: accessor.component_type,
        };
        let mut values = self.list(&source, accessor.count, whole)?;
        if let Some(sparse) = &accessor.sparse {
            self.pay(sparse.count, N + 1)?;
            let source = Source {
                component_type: accessor.component_type,
                ..sparse.values
            };
            let places = self.list(&sparse.indices, sparse.count, Whole::Themselves)?;
            for ([place], value) in
                places
                    .into_iter()
                    .zip(self.list(&source, sparse.count, whole)?)
            {
                *values.get_mut(place as usize).ok_or(OUTSIDE)? = value;
            }
        }
        Ok(values)
    }

    fn pay(&mut self, count: usize, each: usize) -> Read {
        self.numbers = self.numbers.saturating_add(count.saturating_mul(each));
        check_limit(self.numbers, MAX_NUMBERS, "numbers")
    }

    fn list<const N: usize>(
        &self,
        from: &Source,
        count: usize,
        whole: Whole,
    ) -> Read<Vec<[f32; N]>> {
        let Some(view) = from.buffer_view else {
            return Ok(vec![[0.0; N]; count]);
        };
        let view = at(&self.document.buffer_views, view)?;
        let bytes = (at(&self.buffers, view.buffer)?.get(view.byte_offset..))
            .and_then(|bytes| bytes.get(..view.byte_length)?.get(from.byte_offset..))
            .ok_or(OUTSIDE)?;
        let Component { size, full, read } = component(from.component_type)?;
        let full = if whole == Whole::Fractions { full } else { 1.0 };
        let mut elements = bytes.chunks(view.byte_stride.unwrap_or(0).max(N * size));
        let element = |_| {
            let bytes = elements.next().filter(|bytes| bytes.len() >= N * size);
            let bytes = bytes.ok_or(OUTSIDE)?;
            Ok(array::from_fn(|part| read(&bytes[part * size..]) / full))
        };
        (0..count).map(element).collect()
    }
}

fn component(code: u32) -> Read<Component> {
    let of = |size, full, read| Ok(Component { size, full, read });
    match code {
        5120 => of(1, 127.0, |b| b[0].cast_signed().into()),
        5121 => of(1, 255.0, |b| b[0].into()),
        5122 => of(2, 32_767.0, |b| i16::from_le_bytes([b[0], b[1]]).into()),
        5123 => of(2, 65_535.0, |b| u16::from_le_bytes([b[0], b[1]]).into()),
        5125 => of(4, 1.0, |b| {
            u32::from_le_bytes([b[0], b[1], b[2], b[3]]) as f32
        }),
        5126 => of(4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]])),
        _ => Err(ModelError::Damaged("an accessor has the wrong type")),
    }
}
