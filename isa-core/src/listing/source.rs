//! A source, with what it may reach outside its own text.

use alloc::string::String;
use alloc::vec::Vec;

/// The text of a source, and what it may use. Any `&str` converts into one, which can read no file.
///
/// ```
/// use isa_core::listing::Source;
///
/// let symbols = [("width".into(), 4)];
/// let source = Source::new(".rept width\n.byte 0\n.endr").symbols(&symbols);
/// ```
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub(super) text: &'a str,
    pub(super) files: Option<&'a dyn Files>,
    pub(super) symbols: &'a [(String, i64)],
    pub(super) chip: Option<&'a str>,
}

impl<'a> Source<'a> {
    /// A source that stands alone.
    pub fn new(text: &'a str) -> Self {
        Self { text, files: None, symbols: &[], chip: None }
    }

    /// Lets `.include` and `.incbin` read these files.
    #[must_use]
    pub fn files(self, files: &'a dyn Files) -> Self {
        Self { files: Some(files), ..self }
    }

    /// Gives names their values, as `.set` would in front of the first line.
    #[must_use]
    pub fn symbols(self, symbols: &'a [(String, i64)]) -> Self {
        Self { symbols, ..self }
    }

    /// Names the chip whose version the predefined symbols have, where a target serves several.
    #[must_use]
    pub fn chip(self, name: &'a str) -> Self {
        Self { chip: Some(name), ..self }
    }

    /// Its own text.
    pub fn text(&self) -> &'a str {
        self.text
    }
}

impl<'a, S: AsRef<str> + ?Sized> From<&'a S> for Source<'a> {
    fn from(text: &'a S) -> Self {
        Self::new(text.as_ref())
    }
}

impl core::fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Source").field("text", &self.text).finish_non_exhaustive()
    }
}

/// The files that a source can name. The assembler reads none in any other way.
pub trait Files {
    /// The bytes of a file. It may stop reading once it has more than `most`, since the file is then refused.
    ///
    /// # Errors
    /// Why it cannot be read.
    fn bytes(&self, name: &str, most: usize) -> Result<Vec<u8>, String>;

    /// The same as text.
    ///
    /// # Errors
    /// Also if it is not UTF-8.
    fn text(&self, name: &str, most: usize) -> Result<String, String> {
        String::from_utf8(self.bytes(name, most)?).map_err(|_| "it is not text in UTF-8".into())
    }
}
