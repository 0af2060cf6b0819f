//! The `.if` family.

use alloc::vec::Vec;
use core::ops::Range;

use crate::listing::scan::Scanner;
use crate::listing::{Diagnostic, Directives, Line};
use crate::module::{Definition, Error};

const OPENERS: [&str; 16] = [
    ".if",
    ".ifne",
    ".ifeq",
    ".ifgt",
    ".ifge",
    ".iflt",
    ".ifle",
    ".ifb",
    ".ifnb",
    ".ifc",
    ".ifnc",
    ".ifeqs",
    ".ifnes",
    ".ifdef",
    ".ifndef",
    ".ifnotdef",
];

/// An `.if` whose `.endif` has not come.
struct Open {
    span: Range<usize>,
    has_chosen: bool,
    has_else: bool,
}

#[derive(Default)]
pub(super) struct Conditions(Vec<Open>);

#[inline]
fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

impl Conditions {
    /// Whether a word is one of these directives, which no macro can replace.
    #[inline]
    pub fn has(word: &str) -> bool {
        word.len() >= 3 && (is_one_of(word, &OPENERS) || is_one_of(word, &[".elseif", ".else", ".endif"]))
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// Closes those that were opened since there were so many.
    #[inline]
    pub fn close_down_to(&mut self, depth: usize) {
        self.0.truncate(depth);
    }

    /// The error for the innermost that is still open, which is then forgotten.
    #[inline]
    pub fn unclosed(&mut self) -> Option<Diagnostic> {
        self.0.pop().map(|open| Diagnostic::new(open.span, "`.endif` is missing after this"))
    }

    /// Carries out a directive, and skips the lines that it leaves out. After an error in a condition, no branch
    /// counts.
    #[inline]
    pub fn directive(
        &mut self,
        line: &mut Line<'_>,
        scanner: &mut Scanner<'_>,
        directives: Option<&dyn Directives>,
    ) -> Result<(), Diagnostic> {
        if is_one_of(line.name(), &OPENERS) {
            let span = line.span();
            self.0.push(Open { span: span.start as usize..span.end as usize, has_chosen: false, has_else: false });
        }
        let open = self.0.last_mut().ok_or_else(|| line.error("no `.if` comes before"))?;
        let holds = match line.name() {
            ".endif" => {
                self.0.pop();
                return Ok(line.end()?);
            }
            _ if open.has_else => Err(line.error("an `.else` comes before")),
            ".else" => {
                open.has_else = true;
                line.end().map(|()| !open.has_chosen)
            }
            _ if open.has_chosen => Ok(false),
            _ => holds(line, directives).and_then(|holds| line.end().map(|()| holds)),
        };
        open.has_chosen |= !matches!(holds, Ok(false));
        if !matches!(holds, Ok(true)) && !skip_branch(scanner)? {
            return self.unclosed().map_or(Ok(()), Err);
        }
        Ok(holds.map(drop)?)
    }
}

/// Goes to the `.elseif`, `.else` or `.endif` that ends a branch, if there is one.
#[inline]
fn skip_branch(scanner: &mut Scanner<'_>) -> Result<bool, Diagnostic> {
    let mut depth = 0_usize;
    while let Some((start, word)) = scanner.skip_statement()? {
        if !word.starts_with('.') || !Conditions::has(word) {
            continue;
        }
        if is_one_of(word, &OPENERS) {
            depth += 1;
        } else if depth == 0 {
            scanner.at = start;
            return Ok(true);
        } else if is_one_of(word, &[".endif"]) {
            depth -= 1;
        }
    }
    Ok(false)
}

#[inline]
fn holds(line: &mut Line<'_>, directives: Option<&dyn Directives>) -> Result<bool, Error> {
    let name = line.name.clone();
    let is_inverse = matches!(&*name, ".ifnb" | ".ifnc" | ".ifnes" | ".ifndef" | ".ifnotdef");
    let holds = match &*name {
        ".ifb" | ".ifnb" => line.rest().is_empty(),
        ".ifc" | ".ifnc" => {
            let (first, second) =
                split_at_comma(line.rest()).ok_or_else(|| line.error("expected two texts and a comma"))?;
            first.trim() == second.trim()
        }
        ".ifeqs" | ".ifnes" => {
            let first = line.string()?;
            line.comma()?;
            first == line.string()?
        }
        ".ifdef" | ".ifndef" | ".ifnotdef" => {
            let name = line.word()?;
            let label = line.output.names.by_name.get(&name);
            label.is_some_and(|&label| !matches!(line.output.module.definition(label), Definition::Unbound))
                || line.output.names.predefined(&name, directives).is_some()
        }
        _ => {
            let value = line.number(i64::MIN..=i64::MAX, directives)?;
            match &*name {
                ".ifeq" => value == 0,
                ".ifgt" => value > 0,
                ".ifge" => value >= 0,
                ".iflt" => value < 0,
                ".ifle" => value <= 0,
                _ => value != 0,
            }
        }
    };
    Ok(holds != is_inverse)
}

/// At the first comma that is not in a string.
#[inline]
fn split_at_comma(text: &str) -> Option<(&str, &str)> {
    let mut is_quoted = false;
    text.split_once(|letter: char| {
        is_quoted ^= letter == '"';
        letter == ',' && !is_quoted
    })
}
