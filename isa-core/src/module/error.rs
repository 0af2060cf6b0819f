//! Why a module cannot be made, changed or written.

use alloc::format;
use alloc::string::String;
use core::fmt;
use core::ops::Range;

use super::Module;
use crate::operand::Label;

/// What is wrong with a module or an object file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    span: Range<u32>,
}

impl Error {
    /// One whose message names the place.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), span: 0..0 }
    }

    /// Places it in the source, unless it has a place there already. An empty span is none.
    #[must_use]
    #[inline]
    pub fn at(self, span: Range<u32>) -> Self {
        if self.span.is_empty() { Self { span, ..self } } else { self }
    }

    /// The bytes of the source that it is about, if the module came from one.
    #[inline]
    pub fn span(&self) -> Option<Range<usize>> {
        (!self.span.is_empty()).then_some(self.span.start as usize..self.span.end as usize)
    }

    /// The cause. Names in it are as the input has them, with any control characters.
    #[inline]
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    /// Control characters are escaped, so that a name cannot steer a terminal.
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message
            .chars()
            .try_for_each(|it| if it.is_control() { write!(f, "{}", it.escape_default()) } else { write!(f, "{it}") })
    }
}

impl core::error::Error for Error {}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    Unbound(Label),
    Circular(Label),
    /// A branch's label, and its distance.
    Unreachable(Label, i64),
    /// A number, and the bytes that it does not fit.
    TooLarge(i64, u8),
    /// The name of a function that does not take them.
    Arguments(&'static str),
    Message(&'static str),
}

/// An error that has no words yet, so that `Code` can report it without allocating.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// A section, and an offset in it.
    pub place: Option<(usize, usize)>,
    pub span: Range<u32>,
    pub cause: Cause,
}

impl Cause {
    pub fn words(self, name: impl Fn(Label) -> String) -> String {
        match self {
            Self::Unbound(label) => format!("the label {} is not defined", name(label)),
            Self::Circular(label) => format!("{} is defined by itself", name(label)),
            Self::Unreachable(label, distance) => {
                format!("the branch cannot reach {}, {distance} bytes away", name(label))
            }
            Self::TooLarge(number, size) => format!("{number} does not fit in these {} bits", 8 * size),
            Self::Arguments(function) => format!("`{function}` does not take these arguments"),
            Self::Message(message) => message.into(),
        }
    }
}

impl Module {
    /// How a message names a label.
    #[inline]
    pub fn name_of(&self, label: Label) -> String {
        match (self.symbols.iter().find(|symbol| symbol.label == label), self.place(label)) {
            (Some(symbol), _) => format!("`{:.200}`", symbol.name),
            (None, Some(place)) => format!("`{:.200}`+{:#x}", self.sections[place.section].name, place.offset),
            (None, None) => "that it names".into(),
        }
    }

    /// An error about a place. It names that, unless a source's `span` does.
    #[inline]
    pub fn error_at(&self, section: usize, offset: usize, span: Range<u32>, message: &str) -> Error {
        if span.is_empty() {
            return Error::new(format!("at `{:.200}`+{offset:#x}: {message}", self.sections[section].name));
        }
        Error::new(message).at(span)
    }

    #[inline]
    pub(crate) fn describe(&self, fault: &Fault) -> Error {
        let message = fault.cause.words(|label| self.name_of(label));
        match fault.place {
            Some((section, offset)) => self.error_at(section, offset, fault.span.clone(), &message),
            None => Error::new(message).at(fault.span.clone()),
        }
    }
}
