//! The parameters of a macro and the arguments of a call, split as llvm-mc splits them.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::listing::{Directives, Line};
use crate::module::Error;
use crate::parse::string_length;
use crate::text::is_name_byte;

/// The parameters of one macro.
#[derive(Default)]
pub(super) struct Parameters {
    /// The index of each.
    pub names: BTreeMap<String, usize>,
    /// `None` if it must be given.
    defaults: Vec<Option<String>>,
    /// Whether the last takes the rest of the line.
    ends_with_rest: bool,
}

/// Reads the arguments of one line.
pub(super) struct Arguments<'l, 'a> {
    pub line: &'l mut Line<'a>,
    pub directives: Option<&'l dyn Directives>,
    /// Whether `%value` and `<text>` are read.
    pub is_alternate: bool,
}

impl Parameters {
    #[inline]
    pub fn len(&self) -> usize {
        self.defaults.len()
    }

    /// Reads `name[:req|:vararg][=default]`, any number of times.
    #[inline]
    pub fn read(line: &mut Line<'_>) -> Result<Self, Error> {
        let mut all = Self::default();
        line.eat(",");
        while !line.is_done() {
            let name = line.word()?;
            if all.ends_with_rest {
                return Err(line.error("no parameter can follow one that is `:vararg`"));
            }
            if all.names.insert(name, all.len()).is_some() {
                return Err(line.error("another parameter has this name"));
            }
            let quality = line.eat(":").then(|| line.word()).transpose()?;
            if !matches!(quality.as_deref(), None | Some("req" | "vararg")) {
                return Err(line.error("expected `req` or `vararg`"));
            }
            all.ends_with_rest = quality.as_deref() == Some("vararg");
            let default = line.eat("=").then(|| plain(line)).transpose()?.flatten().unwrap_or_default();
            all.defaults.push((quality.as_deref() != Some("req")).then_some(default));
            line.eat(",");
        }
        Ok(all)
    }

    /// A value for each parameter. `None` stands for its default.
    #[inline]
    pub fn given(&self, arguments: &mut Arguments<'_, '_>) -> Result<Vec<Option<String>>, Error> {
        let mut values = alloc::vec![None; self.len()];
        let mut has_keywords = false;
        for position in 0.. {
            if arguments.line.is_done() {
                break;
            }
            let keyword = keyword(arguments.line);
            let line = &mut *arguments.line;
            has_keywords |= keyword.is_some();
            let index = match keyword {
                _ if position >= self.len() => {
                    line.rest();
                    return Err(line.error(format!("too many arguments: the macro takes {}", self.len())));
                }
                Some(name) => *self.names.get(name).ok_or_else(|| line.error("the macro has no such parameter"))?,
                None if has_keywords => {
                    line.rest();
                    return Err(line.error("after an argument with a name, each needs one"));
                }
                None => position,
            };
            let value = arguments.next(self.ends_with_rest && position + 1 == self.len())?;
            values[index] = value.or(values[index].take());
        }
        let is_missing = |&(_, &index): &(&String, &usize)| values[index].is_none() && self.defaults[index].is_none();
        match self.names.iter().find(is_missing) {
            Some((name, _)) => Err(Error::new(format!("`{name:.64}` must be given")).at(arguments.line.span())),
            None => Ok(values),
        }
    }

    /// The texts for what [`given`](Self::given) has returned.
    #[inline]
    pub fn texts<'a>(&'a self, values: &'a [Option<String>]) -> Vec<&'a str> {
        values
            .iter()
            .zip(&self.defaults)
            .map(|(value, default)| value.as_deref().or(default.as_deref()).unwrap_or(""))
            .collect()
    }
}

impl Arguments<'_, '_> {
    /// The rest of the line, without the empty arguments at its end.
    #[inline]
    pub fn all(&mut self) -> Result<Vec<String>, Error> {
        let mut values = Vec::new();
        while !self.line.is_done() {
            values.push(self.next(false)?);
        }
        values.truncate(values.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        Ok(values.into_iter().map(Option::unwrap_or_default).collect())
    }

    /// One argument and any comma after it. `None` if it is empty.
    #[inline]
    fn next(&mut self, is_rest: bool) -> Result<Option<String>, Error> {
        let value = if self.is_alternate && self.line.eat("%") {
            Some(self.line.number(i64::MIN..=i64::MAX, self.directives)?.to_string())
        } else if let Some(text) = self.is_alternate.then(|| bracketed(self.line)).flatten() {
            Some(text)
        } else if is_rest {
            Some(self.line.rest().into())
        } else {
            plain(self.line)?
        };
        self.line.eat(",");
        Ok(value)
    }
}

/// Reads `name=`, if that is next.
#[inline]
fn keyword<'a>(line: &mut Line<'a>) -> Option<&'a str> {
    let start = line.cursor.at;
    let name = line.cursor.run(is_name_byte).filter(|name| !name.starts_with(|it: char| it.is_ascii_digit()));
    let end = line.cursor.at;
    let sign = line.cursor.after_blanks(end);
    let name = name.filter(|_| line.cursor.byte(sign) == b'=' && line.cursor.byte(sign + 1) != b'=');
    line.cursor.at = if name.is_some() { sign + 1 } else { start };
    name.inspect(|name| line.last = end - name.len()..end)
}

/// Reads `<text>`, in which `!` escapes the next character.
#[inline]
fn bracketed(line: &mut Line<'_>) -> Option<String> {
    let start = line.cursor.after_blanks(line.cursor.at);
    let mut characters = line.cursor.text[start..].strip_prefix('<')?.chars();
    let mut text = String::new();
    loop {
        match characters.next()? {
            '>' => break,
            '!' => text.push(characters.next()?),
            other => text.push(other),
        }
    }
    line.cursor.at = line.cursor.text.len() - characters.as_str().len();
    Some(text)
}

/// Reads up to a comma, or to a blank that no operator stands beside. A string loses its quotes.
#[inline]
fn plain(line: &mut Line<'_>) -> Result<Option<String>, Error> {
    let cursor = &mut line.cursor;
    let start = cursor.after_blanks(cursor.at);
    let mut at = start;
    let mut value = String::new();
    let mut depth = 0_usize;
    loop {
        let next = if depth == 0 { cursor.after_blanks(at) } else { at };
        let rest = &cursor.text[next..];
        let operator = operator_length(rest.as_bytes());
        if depth == 0 && operator != 0 && (next == at && rest.starts_with("==") || next > at || !rest.starts_with('='))
        {
            value += &rest[..operator];
            at = cursor.after_blanks(next + operator);
            continue;
        }
        let length = match rest.as_bytes() {
            [] => break,
            _ if next > at => break,
            [b',', ..] if depth == 0 => break,
            [b'=', ..] if operator == 1 => {
                line.last = next..next + 1;
                return Err(line.error("`=` cannot stand in an argument; put the argument in quotes"));
            }
            [b'"', ..] => string_length(rest.as_bytes()),
            [b'\'', b'\\', 0..0x80, b'\'', ..] => 4,
            [b'\'', 0..0x80, b'\'', ..] => 3,
            [first, ..] if is_name_byte(*first) => rest.bytes().take_while(|&byte| is_name_byte(byte)).count(),
            _ => operator.max(rest.chars().next().map_or(1, char::len_utf8)),
        };
        let token = &rest[..length];
        depth = (depth + usize::from(token == "(")).saturating_sub(usize::from(token == ")"));
        value += token.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(token);
        at = next + length;
    }
    cursor.at = at;
    line.last = start..at;
    if depth != 0 {
        return Err(line.error("a parenthesis is never closed"));
    }
    Ok((at > start).then_some(value))
}

/// The length of the operator that a text starts with, or 0.
#[inline]
fn operator_length(text: &[u8]) -> usize {
    match text {
        [b'<' | b'>' | b'=' | b'!', b'=', ..] | [b'<', b'<' | b'>', ..] => 2,
        [b'>', b'>', ..] | [b'|', b'|', ..] | [b'&', b'&', ..] => 2,
        [b'.', next, ..] if is_name_byte(*next) => 0,
        [first, ..] => b"+-~/*.=|^&!<>".contains(first).into(),
        [] => 0,
    }
}
