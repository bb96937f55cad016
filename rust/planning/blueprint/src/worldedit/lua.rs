//! The Lua that Luanti's `serialize` has written over the years, read as data. It has no calls and no loops.

use std::collections::{BTreeMap, HashMap};

use crate::blueprint::MAX_CELLS;

const MAX_NESTING: usize = 32;
/// A node of version 4 takes ten.
const MAX_VALUES: usize = 16 * MAX_CELLS;
/// A node's table has seven. A name that is looked up must be among the first this many.
const MAX_FIELDS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    Number(f64),
    /// With its escapes, which no node's name has.
    Text(&'a str),
    /// Its index among the chunk's tables.
    Table(usize),
    /// `nil`, `true` or `false`.
    Other,
}

impl<'a> Value<'a> {
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn text(self) -> Option<&'a str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Table<'a> {
    items: Vec<Value<'a>>,
    fields: Vec<(&'a str, Value<'a>)>,
}

/// What a file returns, and the tables that it is made of.
pub struct Chunk<'a> {
    pub result: Value<'a>,
    tables: Vec<Table<'a>>,
}

impl<'a> Chunk<'a> {
    /// Reads assignments, such as `_[1]="air"`, and then a `return`.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let mut parser = Parser {
            rest: text,
            variables: HashMap::new(),
            tables: Vec::new(),
            values: 0,
        };
        let result = parser.chunk().map_err(|cause| {
            let line = text[..text.len() - parser.rest.len()].matches('\n').count() + 1;
            let near = parser.rest.lines().next().unwrap_or_default();
            format!("The WorldEdit file cannot be read: {cause}, on line {line} at \"{near:.24}\".")
        })?;
        let tables = parser.tables;
        Ok(Self { result, tables })
    }

    /// The list in a table. Any other value has an empty one.
    pub fn items(&self, value: Value) -> impl Iterator<Item = Value<'a>> + use<'_, 'a> {
        let table = self.table(value);
        table
            .into_iter()
            .flat_map(|table| table.items.iter().copied())
    }

    pub fn field(&self, value: Value, name: &str) -> Option<Value<'a>> {
        let mut fields = self.table(value)?.fields.iter();
        fields
            .find(|(key, _)| *key == name)
            .map(|(_, value)| *value)
    }

    fn table(&self, value: Value) -> Option<&Table<'a>> {
        match value {
            Value::Table(index) => self.tables.get(index),
            _ => None,
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
    /// By how they are written, such as `_[1]`.
    variables: HashMap<&'a str, Value<'a>>,
    tables: Vec<Table<'a>>,
    values: usize,
}

type Parsed<T> = Result<T, &'static str>;

impl<'a> Parser<'a> {
    fn chunk(&mut self) -> Parsed<Value<'a>> {
        loop {
            self.skip_blanks();
            let start = self.rest;
            match self.word() {
                "return" => return self.value(0),
                "local" => continue,
                "" => return Err("expected an assignment or `return`"),
                _ => {}
            }
            let name = self.variable(start, 0)?;
            self.expect('=', "it holds more than data")?;
            let value = self.value(0)?;
            self.variables.insert(name, value);
            self.eat(';');
        }
    }

    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with("--") {
            let line = self.rest.split_once('\n');
            self.rest = line.map_or("", |(_, rest)| rest.trim_start());
        }
    }

    fn eat(&mut self, sign: char) -> bool {
        self.skip_blanks();
        let rest = self.rest.strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expect(&mut self, sign: char, cause: &'static str) -> Parsed<()> {
        self.eat(sign).then_some(()).ok_or(cause)
    }

    fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|letter| !is_taken(letter));
        let (taken, rest) = self.rest.split_at(length.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn word(&mut self) -> &'a str {
        self.take_while(|letter| letter.is_ascii_alphanumeric() || "_.".contains(letter))
    }

    /// Takes the indices after a word, and returns all of it from `start`.
    fn variable(&mut self, start: &'a str, nesting: usize) -> Parsed<&'a str> {
        while self.rest.starts_with('[') {
            self.index(nesting)?;
            self.word();
        }
        Ok(&start[..start.len() - self.rest.len()])
    }

    fn index(&mut self, nesting: usize) -> Parsed<Value<'a>> {
        self.eat('[');
        let index = self.value(nesting + 1)?;
        self.expect(']', "expected `]`")?;
        Ok(index)
    }

    fn value(&mut self, nesting: usize) -> Parsed<Value<'a>> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err("it may hold 4,194,304 values");
        } else if nesting > MAX_NESTING {
            return Err("its tables may nest 32 deep");
        }
        self.skip_blanks();
        match self.rest.chars().next() {
            Some('{') => self.table(nesting),
            Some(quote @ ('"' | '\'')) => self.text(quote),
            Some('-' | '.' | '0'..='9') => self.number(),
            _ => self.named(nesting),
        }
    }

    fn named(&mut self, nesting: usize) -> Parsed<Value<'a>> {
        let start = self.rest;
        match self.word() {
            "nil" | "true" | "false" => Ok(Value::Other),
            "inf" | "nan" | "math.huge" => Ok(Value::Number(f64::NAN)),
            "" => Err("expected a value"),
            _ => {
                let name = self.variable(start, nesting)?;
                let value = self.variables.get(name).copied();
                value.ok_or("it holds more than data")
            }
        }
    }

    /// What is not finite is written as `1/0`, `0/0` or `-math.huge`.
    fn number(&mut self) -> Parsed<Value<'a>> {
        let text =
            self.take_while(|letter| letter.is_ascii_alphanumeric() || "+-./".contains(letter));
        match text.parse() {
            Ok(number) => Ok(Value::Number(number)),
            Err(_) if text.ends_with("/0") || text == "-math.huge" => Ok(Value::Number(f64::NAN)),
            Err(_) => Err("expected a number"),
        }
    }

    fn text(&mut self, quote: char) -> Parsed<Value<'a>> {
        let body = &self.rest[1..];
        let mut letters = body.char_indices();
        while let Some((at, letter)) = letters.next() {
            if letter == quote {
                self.rest = &body[at + 1..];
                return Ok(Value::Text(&body[..at]));
            } else if letter == '\\' {
                letters.next();
            }
        }
        Err("a text does not end")
    }

    /// The key before a value in a table, if there is one.
    fn key(&mut self, nesting: usize) -> Parsed<Option<Value<'a>>> {
        let start = self.rest;
        if start.starts_with('[') {
            let key = self.index(nesting)?;
            self.expect('=', "expected `=`")?;
            return Ok(Some(key));
        }
        let word = self.word();
        if self.eat('=') {
            return Ok(Some(Value::Text(word)));
        }
        self.rest = start;
        Ok(None)
    }

    fn table(&mut self, nesting: usize) -> Parsed<Value<'a>> {
        let (mut table, mut numbered) = (Table::default(), BTreeMap::new());
        self.eat('{');
        while !self.eat('}') {
            match (self.key(nesting)?, self.value(nesting + 1)?) {
                (None, value) => table.items.push(value),
                (Some(Value::Number(index)), value) => drop(numbered.insert(index as i64, value)),
                (Some(Value::Text(key)), value) if table.fields.len() < MAX_FIELDS => {
                    table.fields.push((key, value));
                }
                _ => {}
            }
            if !self.eat(',') && !self.eat(';') && !self.rest.starts_with('}') {
                return Err("expected `,` or `}`");
            }
        }
        table.items.extend(numbered.into_values());
        self.tables.push(table);
        Ok(Value::Table(self.tables.len() - 1))
    }
}
