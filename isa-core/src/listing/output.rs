//! The code of a source so far, and its sections.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::code::Buffer;
use crate::declared::Isa;

/// How many bytes fills and alignments may add to one source.
pub(super) const MAX_FILL: usize = 64 << 20;

pub(super) struct Output {
    pub isa: &'static Isa,
    pub buffer: Buffer,
    /// The offsets of address zero, which each section moves.
    pub origins: Vec<usize>,
    /// The current section, its offset, and the earlier ones that have bytes.
    section: Option<String>,
    entered: usize,
    left: BTreeSet<String>,
    filled: usize,
    padding: &'static [u8],
}

impl Output {
    #[inline]
    pub fn new(isa: &'static Isa, padding: &'static [u8]) -> Self {
        let section = Some(".text".into());
        Self {
            isa,
            buffer: Buffer::default(),
            origins: Vec::new(),
            section,
            entered: 0,
            left: BTreeSet::new(),
            filled: 0,
            padding,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.buffer.bytes.len()
    }

    #[inline]
    pub fn origin(&self) -> usize {
        self.origins.last().copied().unwrap_or(0)
    }

    #[inline]
    pub fn is_in(&self, section: &str) -> bool {
        self.section.as_deref() == Some(section)
    }

    /// Returns whether other sections have come since this one's bytes.
    #[inline]
    pub fn enter(&mut self, section: Option<&str>) -> bool {
        if section.is_some_and(|name| self.is_in(name)) {
            return false;
        }
        let previous = core::mem::replace(&mut self.section, section.map(String::from));
        let has_bytes = self.len() > self.entered;
        self.left.extend(previous.filter(|_| has_bytes));
        self.entered = self.len();
        section.is_some_and(|name| self.left.contains(name))
    }

    /// Whether a listing's name for its target, which may be a whole triple, means ours.
    #[inline]
    pub fn is_for(&self, name: &str) -> bool {
        let Isa { name: target, dialect, .. } = self.isa;
        let mut words = name.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').chain([name]);
        words.any(|word| word.eq_ignore_ascii_case(target) || dialect.is_some_and(|it| it.runs(target, word)))
    }

    #[inline]
    fn spend(&mut self, len: usize) -> Result<(), String> {
        if len > MAX_FILL - self.filled {
            return Err(format!("fills and alignments are limited to {} MiB in all", MAX_FILL >> 20));
        }
        self.filled += len;
        Ok(())
    }

    #[inline]
    pub fn fill(&mut self, pattern: &[u8], len: usize) -> Result<(), String> {
        self.spend(len)?;
        self.buffer.bytes.extend(pattern.iter().cycle().take(len));
        Ok(())
    }

    #[inline]
    pub fn align(&mut self, alignment: usize, filler: Option<&[u8]>) -> Result<(), String> {
        if !alignment.is_power_of_two() {
            return Err("an alignment is a power of two".into());
        }
        let gap = self.buffer.gap(alignment);
        let filler = filler.or(Some(self.padding).filter(|padding| !padding.is_empty())).unwrap_or(&[0]);
        self.spend(gap)?;
        if !self.buffer.align(alignment, filler) {
            return Err(format!("a gap of {gap} bytes is not a whole number of {}-byte fillers", filler.len()));
        }
        Ok(())
    }
}
