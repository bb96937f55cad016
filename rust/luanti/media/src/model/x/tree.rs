//! An X file as nested objects, each with a flat list of numbers.

use std::borrow::Cow;

use super::tokens::{Token, Tokens};
use crate::model::builder::NOT_FINITE;
use crate::model::{MAX_NESTING, ModelError, Read, check_limit};

const MAX_OBJECTS: usize = 50_000;
const MAX_NUMBERS: usize = 8_000_000;
/// Any other kind of object is left empty.
const KINDS: [&str; 11] = [
    "Frame",
    "FrameTransformMatrix",
    "Mesh",
    "MeshNormals",
    "MeshTextureCoords",
    "MeshMaterialList",
    "DeclData",
    "SkinWeights",
    "AnimationSet",
    "Animation",
    "AnimationKey",
];

#[derive(Default)]
pub(super) struct Object<'a> {
    kind: &'a [u8],
    pub name: Cow<'a, str>,
    /// The last name that it holds in quotes or in braces.
    pub subject: Cow<'a, str>,
    numbers: Vec<f32>,
    /// The same numbers without rounding, for `DeclData`, which packs floats into integers.
    pub words: Vec<u32>,
    pub children: Vec<Object<'a>>,
}

/// The unread numbers of an object.
pub(super) struct Numbers<'a>(&'a [f32]);

/// An object that holds the whole file.
pub(super) fn parse(bytes: &[u8]) -> Read<Object<'_>> {
    let mut parser = Parser {
        tokens: Tokens::new(bytes)?,
        objects: 0,
        numbers: 0,
    };
    let mut file = Object::default();
    parser.body(&mut file, 0)?;
    Ok(file)
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    objects: usize,
    numbers: usize,
}

impl<'a> Parser<'a> {
    fn body(&mut self, object: &mut Object<'a>, depth: usize) -> Read {
        check_limit(depth, MAX_NESTING, "levels of objects")?;
        while let Some(token) = self.tokens.next()? {
            match token {
                Token::Close if depth > 0 => return Ok(()),
                Token::Close => {}
                Token::Open => object.subject = self.skip()?,
                Token::Quoted(text) => object.subject = String::from_utf8_lossy(text),
                Token::Numbers(bytes, size, read) => {
                    self.count(bytes.len() / size)?;
                    object.numbers.extend(bytes.chunks(size).map(read));
                    if object.is("DeclData") {
                        let words = bytes.as_chunks().0.iter().copied();
                        object.words.extend(words.map(u32::from_le_bytes));
                    }
                }
                Token::Word(word) => match self.tokens.number(word) {
                    Some(number) => {
                        self.count(1)?;
                        object.numbers.push(number);
                        if object.is("DeclData") {
                            (object.words).push(String::from_utf8_lossy(word).parse().unwrap_or(0));
                        }
                    }
                    None => object.children.push(self.object(word, depth + 1)?),
                },
            }
        }
        (depth == 0).then_some(()).ok_or(ModelError::Truncated)
    }

    fn object(&mut self, kind: &'a [u8], depth: usize) -> Read<Object<'a>> {
        self.objects += 1;
        check_limit(self.objects, MAX_OBJECTS, "objects")?;
        let mut object = Object {
            kind,
            ..Object::default()
        };
        loop {
            match self.tokens.next()?.ok_or(ModelError::Truncated)? {
                Token::Open => break,
                Token::Word(name) => object.name = String::from_utf8_lossy(name),
                _ => return Err(ModelError::Damaged("an object has no opening brace")),
            }
        }
        if KINDS.iter().any(|kind| object.is(kind)) {
            self.body(&mut object, depth)?;
        } else {
            self.skip()?;
        }
        Ok(object)
    }

    /// Passes the brace that closes the one just read, and gives the last word before it.
    fn skip(&mut self) -> Read<Cow<'a, str>> {
        let (mut open, mut last) = (1, &[][..]);
        while open > 0 {
            match self.tokens.next()?.ok_or(ModelError::Truncated)? {
                Token::Open => open += 1,
                Token::Close => open -= 1,
                Token::Word(word) => last = word,
                _ => {}
            }
        }
        Ok(String::from_utf8_lossy(last))
    }

    fn count(&mut self, numbers: usize) -> Read {
        self.numbers += numbers;
        check_limit(self.numbers, MAX_NUMBERS, "numbers")
    }
}

impl<'a> Object<'a> {
    pub fn is(&self, kind: &str) -> bool {
        self.kind == kind.as_bytes()
    }

    pub fn all(&self, kind: &str) -> impl Iterator<Item = &Object<'a>> {
        self.children.iter().filter(move |child| child.is(kind))
    }

    pub fn numbers(&self) -> Numbers<'_> {
        Numbers(&self.numbers)
    }
}

impl<'a> Numbers<'a> {
    pub fn take(&mut self, count: usize) -> Read<&'a [f32]> {
        let short = ModelError::Damaged("an object has too few numbers");
        let numbers = self.0.split_off(..count).ok_or(short)?;
        let finite = numbers.iter().all(|number| number.is_finite());
        finite.then_some(numbers).ok_or(NOT_FINITE)
    }

    pub fn count(&mut self) -> Read<usize> {
        Ok(self.take(1)?[0] as usize)
    }

    /// A count, and then that many groups of `N`.
    pub fn list<const N: usize>(&mut self) -> Read<&'a [[f32; N]]> {
        let count = self.count()?;
        Ok(self.take(count.saturating_mul(N))?.as_chunks().0)
    }
}
