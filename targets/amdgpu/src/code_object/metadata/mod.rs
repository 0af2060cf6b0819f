//! The metadata note: MessagePack in an object, and YAML in a source.

mod pack;
mod schema;
mod yaml;

use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Error, Section};
use isa_kernel::elf::constants::SHT_NOTE;
use isa_kernel::elf::{self, Note};

pub(super) use self::pack::unpack;

const OWNER: &str = "AMDGPU";
const KIND: u32 = 32;
/// Real metadata is five deep.
const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub(super) enum Value {
    Integer(i128),
    Nil,
    Boolean(bool),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub value: Value,
    /// How many characters of YAML come before it.
    at: usize,
}

/// What is wrong, and at which character of the YAML.
type Fault = (usize, String);

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, at: 0 }
    }
}

impl From<u32> for Node {
    fn from(number: u32) -> Self {
        Value::Integer(number.into()).into()
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        Value::Text(text.into()).into()
    }
}

impl Node {
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Value::List(items.into_iter().map(Into::into).collect()).into()
    }

    /// The entries that have a value. LLVM sorts its keys, and so should the caller.
    pub fn map<const N: usize>(entries: [(&str, Option<Self>); N]) -> Self {
        Value::Map(entries.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()).into()
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<u32> {
        if let Value::Integer(number) = self.value { number.try_into().ok() } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(entries) = &self.value else { return None };
        entries.iter().find(|(own, _)| own.text() == Some(key)).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|(own, _)| own.text() == Some(key)).map(|(_, value)| value)
    }

    /// The items of the list that a key has, or none.
    pub fn items(&self, key: &str) -> &[Self] {
        if let Some(Value::List(items)) = self.get(key).map(|node| &node.value) { items } else { &[] }
    }

    /// The bytes of its note.
    pub fn note(&self) -> Vec<u8> {
        elf::note(OWNER, KIND, &pack::pack(self))
    }
}

pub(super) fn is_metadata(note: &Note<'_>) -> bool {
    note.owner == OWNER.as_bytes() && note.kind == KIND
}

/// The section that llvm-mc makes for these notes.
pub(super) fn section(notes: Vec<u8>) -> Section {
    Section { kind: SHT_NOTE, flags: Section::LOADED, alignment: 4, bytes: notes, ..Section::new(".note") }
}

/// The note for the YAML that lies at `start` in a source.
pub(super) fn assemble(text: &str, start: usize) -> Result<Vec<u8>, Error> {
    let checked = yaml::parse(text).and_then(|mut root| schema::check(&mut root).map(|()| root));
    checked.map(|root| root.note()).map_err(|(at, why)| {
        let offset = text.char_indices().nth(at).map_or(text.len(), |(offset, _)| offset);
        let len = text[offset..].find(['\r', '\n', ',']).unwrap_or(text.len() - offset);
        Error::new(why).at((start + offset) as u32..(start + offset + len) as u32)
    })
}

/// The YAML that gives exactly the bytes of this note, if any does.
pub(super) fn disassemble(note: &Note<'_>, section: &[u8]) -> Option<String> {
    let text = yaml::print(&unpack(note.description).filter(|_| is_metadata(note))?);
    (assemble(&text, 0).ok()? == section[note.range.clone()]).then_some(text)
}
