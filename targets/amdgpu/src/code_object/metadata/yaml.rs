//! Metadata as YAML, with the types that LLVM gives its scalars.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Write;

use saphyr_parser::{Event, Parser, ScalarStyle, StrInput, Tag};

use super::{Fault, MAX_DEPTH, Node, Value};

fn integer(text: &str) -> Option<i128> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        [b'0', b'o', ..] => (8, &digits[2..]),
        [b'0', _, ..] => (8, digits),
        _ => (10, digits),
    };
    let number = sign * i128::from(u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?);
    (number >= i64::MIN.into()).then_some(number)
}

/// What a scalar without quotes or a tag means.
pub(super) fn plain(text: &str) -> Value {
    let typed = integer(text).map(Value::Integer).or_else(|| text.parse().ok().map(Value::Boolean));
    typed.or_else(|| text.parse().ok().map(Value::Float)).unwrap_or_else(|| Value::Text(text.into()))
}

fn scalar(text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Option<Value> {
    match tag.map(|tag| &*tag.suffix) {
        // LLVM takes a key without a value for an empty list.
        None if style == ScalarStyle::Plain && text.is_empty() => Some(Value::List(Vec::new())),
        None if style == ScalarStyle::Plain => Some(plain(text)),
        None | Some("str") => Some(Value::Text(text.into())),
        Some("int") => integer(text).map(Value::Integer),
        Some("bool") => text.parse().ok().map(Value::Boolean),
        Some("float") => text.parse().ok().map(Value::Float),
        Some("nil") => Some(Value::Nil),
        Some(_) => None,
    }
}

/// Blanks the assembler's comments, which start with `;` or `//` outside quotes. Each character keeps its place.
fn without_comments(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let mut quote = None;
        let mut previous = ' ';
        let mut is_escaped = false;
        let comment = line.char_indices().find(|&(at, letter)| {
            let starts = quote.is_none() && (letter == ';' || line[at..].starts_with("//"));
            match quote {
                Some(open) if letter == open && !is_escaped => quote = None,
                None if matches!(letter, '"' | '\'') && " \t[{,'".contains(previous) => quote = Some(letter),
                _ => {}
            }
            is_escaped = quote == Some('"') && letter == '\\' && !is_escaped;
            previous = letter;
            starts
        });
        let (kept, rest) = line.split_at(comment.map_or(line.len(), |(at, _)| at));
        out += kept;
        out.extend(rest.chars().map(|letter| if letter == '\n' { letter } else { ' ' }));
    }
    out
}

/// The order of LLVM's keys, for those that can be one.
fn order(key: &Node) -> Option<(u8, i128, &str)> {
    match &key.value {
        Value::Integer(number) => Some((0, *number, "")),
        Value::Boolean(value) => Some((1, (*value).into(), "")),
        Value::Text(text) => Some((2, 0, text)),
        _ => None,
    }
}

/// How much memory a node takes, roughly, and how deep it is.
fn measure(node: &Node) -> (usize, usize) {
    let add = |(size, depth): (usize, usize), (own, below): (usize, usize)| (size + own, depth.max(below + 1));
    match &node.value {
        Value::Text(text) => (1 + text.len() / 32, 1),
        Value::List(items) => items.iter().map(measure).fold((1, 1), add),
        Value::Map(entries) => entries.iter().flat_map(|(key, value)| [key, value]).map(measure).fold((1, 1), add),
        _ => (1, 1),
    }
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    anchors: BTreeMap<usize, Node>,
    /// How much more anchors and aliases may copy.
    budget: usize,
}

impl<'a> Reader<'a> {
    fn event(&mut self) -> Result<(Event<'a>, usize), Fault> {
        match self.parser.next_event() {
            Some(Ok((event, span))) => Ok((event, span.start.index())),
            Some(Err(error)) => Err((error.marker().index(), format!("this is not YAML: {}", error.info()))),
            None => Ok((Event::StreamEnd, usize::MAX)),
        }
    }

    /// The nodes up to the end of a list, a map or the text.
    fn nodes(&mut self, depth: usize) -> Result<Vec<Node>, Fault> {
        let mut nodes = Vec::new();
        loop {
            let (event, at) = self.event()?;
            let too_deep = || (at, format!("metadata is at most {MAX_DEPTH} levels deep"));
            let too_large = || (at, "aliases make the metadata too large".to_string());
            let (value, anchor) = match event {
                Event::SequenceEnd | Event::MappingEnd | Event::StreamEnd => return Ok(nodes),
                Event::Nothing | Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd => continue,
                _ if depth >= MAX_DEPTH => return Err(too_deep()),
                Event::Scalar(text, style, anchor, tag) => {
                    let value = scalar(&text, style, tag.as_deref());
                    (value.ok_or((at, "the tag is unknown, or does not suit this value".into()))?, anchor)
                }
                Event::SequenceStart(anchor, _) => (Value::List(self.nodes(depth + 1)?), anchor),
                Event::MappingStart(anchor, _) => (map(self.nodes(depth + 1)?)?, anchor),
                Event::Alias(anchor) => {
                    let node = self.anchors.get(&anchor).ok_or((at, "this alias lies in its own anchor".into()))?;
                    let (size, below) = measure(node);
                    self.budget = self.budget.checked_sub(size).ok_or_else(too_large)?;
                    (Some(&node.value).filter(|_| depth + below <= MAX_DEPTH).ok_or_else(too_deep)?.clone(), 0)
                }
            };
            let node = Node { value, at };
            if anchor != 0 {
                self.budget = self.budget.checked_sub(measure(&node).0).ok_or_else(too_large)?;
                self.anchors.insert(anchor, node.clone());
            }
            nodes.push(node);
        }
    }
}

/// `nodes` are keys and values in turn.
fn map(nodes: Vec<Node>) -> Result<Value, Fault> {
    let mut nodes = nodes.into_iter();
    let mut entries = Vec::from_iter(core::iter::from_fn(|| nodes.next().zip(nodes.next())));
    if let Some((key, _)) = entries.iter().find(|(key, _)| order(key).is_none()) {
        return Err((key.at, "a key is text or a whole number".into()));
    }
    entries.sort_by(|(a, _), (b, _)| order(a).cmp(&order(b)));
    match entries.windows(2).find(|pair| order(&pair[0].0) == order(&pair[1].0)) {
        Some(pair) => Err((pair[1].0.at, "the map has this key already".into())),
        None => Ok(Value::Map(entries)),
    }
}

pub(super) fn parse(text: &str) -> Result<Node, Fault> {
    let text = without_comments(text);
    let parser = Parser::new_from_str(&text);
    let mut documents = Reader { parser, anchors: BTreeMap::new(), budget: 2 * text.len() + (1 << 16) }.nodes(0)?;
    // A `---` at the end starts an empty one.
    documents.retain(|node| !matches!(&node.value, Value::List(items) if items.is_empty()));
    match documents.get(1) {
        Some(second) => Err((second.at, "metadata is one YAML document".into())),
        None => documents.pop().ok_or((usize::MAX, "the metadata is empty".into())),
    }
}

/// Text that could be taken for anything else gets quotes, and a tag where LLVM looks through those.
fn write_text(text: &str, out: &mut String) {
    let is_typed = text.is_empty() || !matches!(plain(text), Value::Text(_)) || text.starts_with(char::is_numeric);
    let is_word = text.starts_with(|first: char| first.is_ascii_alphabetic() || "._".contains(first))
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-$".contains(&byte));
    let lower = text.to_ascii_lowercase();
    let is_reserved = ["y", "n", "yes", "no", "on", "off", "true", "false", "null", ".inf", ".nan"].contains(&&*lower)
        || lower.starts_with(".end")
        || lower.starts_with("..");
    if is_word && !is_typed && !is_reserved {
        return *out += text;
    }
    *out += if is_typed { "!str \"" } else { "\"" };
    for letter in text.chars() {
        let _ = match letter {
            ' '..='~' if !"\"\\;".contains(letter) => write!(out, "{letter}"),
            '\0'..='\x7f' => write!(out, "\\x{:02x}", letter as u32),
            _ => write!(out, "\\U{:08x}", letter as u32),
        };
    }
    out.push('"');
}

/// `is_started` says that the line has its indentation already.
fn write(node: &Node, indent: usize, mut is_started: bool, out: &mut String) {
    let mut start = |out: &mut String| {
        if !core::mem::take(&mut is_started) {
            let _ = write!(out, "\n{:indent$}", "");
        }
    };
    match &node.value {
        Value::Integer(number) => _ = write!(out, "{number}"),
        Value::Nil => *out += "!nil \"\"",
        Value::Boolean(value) => _ = write!(out, "{value}"),
        Value::Float(value) => _ = write!(out, "{value:?}"),
        Value::Text(text) => write_text(text, out),
        Value::List(items) if items.is_empty() => *out += "[]",
        Value::Map(entries) if entries.is_empty() => *out += "{}",
        Value::List(items) => {
            for item in items {
                start(out);
                *out += "- ";
                write(item, indent + 2, true, out);
            }
        }
        Value::Map(entries) => {
            for (key, value) in entries {
                start(out);
                write(key, indent, true, out);
                let has_lines = matches!(&value.value, Value::List(items) if !items.is_empty())
                    || matches!(&value.value, Value::Map(entries) if !entries.is_empty());
                *out += if has_lines { ":" } else { ": " };
                write(value, indent + 2, false, out);
            }
        }
    }
}

pub(super) fn print(root: &Node) -> String {
    let mut out = String::from("---");
    write(root, 0, false, &mut out);
    out + "\n...\n"
}
