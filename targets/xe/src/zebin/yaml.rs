//! A YAML text as a tree that knows where each of its values is.

use alloc::borrow::Cow;
use alloc::format;
use alloc::vec::Vec;
use core::ops::Range;

use isa_core::module::Error;
use saphyr_parser::{Event, Parser};

const MAX_DEPTH: usize = 32;

pub(super) struct Node<'a> {
    /// Its bytes in the text. Of a collection, only the start is meant.
    pub range: Range<usize>,
    line: usize,
    value: Value<'a>,
}

enum Value<'a> {
    Scalar(Cow<'a, str>),
    Sequence(Vec<Node<'a>>),
    /// Keys and values in turn.
    Mapping(Vec<Node<'a>>),
}

fn error(line: usize, why: &str) -> Error {
    Error::new(format!("line {line} of `.ze_info`: {why}"))
}

/// Reads the one document of a text. Aliases are refused, since the driver does not read them.
pub(super) fn parse(text: &str) -> Result<Node<'_>, Error> {
    // The parser counts characters.
    let starts =
        Vec::from_iter(text.char_indices().map(|(at, _)| at).take(if text.is_ascii() { 0 } else { usize::MAX }));
    let byte = |index: usize| if starts.is_empty() { index } else { *starts.get(index).unwrap_or(&text.len()) };
    let mut open: Vec<Node<'_>> = Vec::new();
    let mut root = None;
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|why| error(why.marker().line(), why.info()))?;
        let line = span.start.line();
        let node = |value| Node { range: byte(span.start.index())..byte(span.end.index()), line, value };
        let done = match event {
            Event::Alias(_) => return Err(error(line, "the driver does not read aliases")),
            Event::SequenceStart(..) | Event::MappingStart(..) if open.len() == MAX_DEPTH => {
                return Err(error(line, "nesting is limited to 32"));
            }
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                let is_mapping = matches!(event, Event::MappingStart(..));
                open.push(node(if is_mapping { Value::Mapping(Vec::new()) } else { Value::Sequence(Vec::new()) }));
                continue;
            }
            Event::Scalar(text, ..) => Some(node(Value::Scalar(text))),
            Event::SequenceEnd | Event::MappingEnd => open.pop(),
            _ => continue,
        };
        match open.last_mut().map(|parent| &mut parent.value) {
            Some(Value::Sequence(items) | Value::Mapping(items)) => items.extend(done),
            _ if root.is_some() => return Err(error(line, "there is more than one document")),
            _ => root = done,
        }
    }
    root.filter(|root| matches!(root.value, Value::Mapping(_))).ok_or_else(|| error(1, "expected keys and values"))
}

impl<'a> Node<'a> {
    pub fn error(&self, why: &str) -> Error {
        error(self.line, why)
    }

    /// Each key of a mapping, with its value.
    pub fn entries(&self) -> impl Iterator<Item = &[Self; 2]> {
        if let Value::Mapping(items) = &self.value { items.as_chunks().0.iter() } else { [].iter() }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().find(|[own, _]| own.text() == Some(key)).map(|[_, value]| value)
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Scalar(text) = &self.value { Some(text) } else { None }
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }

    /// The items of the sequence under a key, which may be missing or empty.
    pub fn items_of(&self, key: &str) -> Result<&[Self], Error> {
        match self.get(key) {
            Some(Self { value: Value::Sequence(items), .. }) => Ok(items),
            Some(other) if !matches!(other.text(), Some("" | "~")) => Err(other.error(&format!("`{key}` is a list"))),
            _ => Ok(&[]),
        }
    }

    pub fn number(&self) -> Result<u32, Error> {
        self.text().and_then(|text| text.parse().ok()).ok_or_else(|| self.error("expected a decimal number of 32 bits"))
    }

    pub fn number_of(&self, key: &str) -> Result<Option<u32>, Error> {
        self.get(key).map(Self::number).transpose()
    }
}
