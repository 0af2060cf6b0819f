//! The module of a source so far.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::names::Names;
use crate::declared::Isa;
use crate::module::{Module, Section};

/// How many bytes fills, alignments and `.incbin` may add to one source.
pub(super) const MAX_FILL: usize = 64 << 20;

pub(super) struct Output {
    pub isa: &'static Isa,
    /// Raw code has one section.
    pub module: Module,
    pub current: usize,
    pub names: Names,
    /// In raw code, the offsets of address zero, which each `.section` moves.
    pub origins: Vec<usize>,
    /// The first distance between labels that was taken as a number, and so would not follow a branch that grows.
    pub first_distance: Option<Range<usize>>,
    /// The work that such numbers have taken.
    pub steps: usize,
    filled: usize,
    padding: &'static [u8],
}

impl Output {
    #[inline]
    pub fn new(isa: &'static Isa, padding: &'static [u8], chip: Option<&str>) -> Self {
        let mut names = Names::default();
        names.of_chip = isa.dialect.map(|dialect| (dialect, chip.unwrap_or(isa.name).into()));
        let mut module = Module::new();
        module.sections.push(Section::new(".text"));
        Self { isa, module, current: 0, names, origins: Vec::new(), first_distance: None, steps: 0, filled: 0, padding }
    }

    #[inline(always)]
    pub fn section(&mut self) -> &mut Section {
        &mut self.module.sections[self.current]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.module.sections[self.current].size()
    }

    #[inline]
    pub fn origin(&self) -> usize {
        self.origins.last().copied().unwrap_or(0)
    }

    /// Whether a listing's name for its target, which may be a whole triple, means ours.
    #[inline]
    pub fn is_for(&self, name: &str) -> bool {
        let Isa { name: target, dialect, .. } = self.isa;
        let mut words = name.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').chain([name]);
        words.any(|word| word.eq_ignore_ascii_case(target) || dialect.is_some_and(|it| it.runs(target, word)))
    }

    #[inline]
    pub fn spend(&mut self, len: usize) -> Result<(), String> {
        if len > MAX_FILL - self.filled {
            return Err(format!("fills, alignments and `.incbin` are limited to {} MiB in all", MAX_FILL >> 20));
        }
        self.filled += len;
        Ok(())
    }

    #[inline]
    pub fn fill(&mut self, pattern: &[u8], len: usize) -> Result<(), String> {
        let section = self.section();
        if section.kind == Section::ZEROS && pattern.iter().all(|&byte| byte == 0) {
            let zeros = section.zeros.checked_add(len).filter(|&zeros| zeros <= u32::MAX as usize);
            section.zeros = zeros.ok_or("a section is limited to 4 GiB")?;
            return Ok(());
        }
        self.spend(len)?;
        self.section().bytes.extend(pattern.iter().cycle().take(len));
        Ok(())
    }

    /// How many bytes they may still add.
    pub fn room(&self) -> usize {
        MAX_FILL - self.filled
    }

    #[inline]
    pub fn align(&mut self, alignment: usize, filler: Option<&[u8]>) -> Result<(), String> {
        if !alignment.is_power_of_two() {
            return Err("an alignment is a power of two".into());
        }
        let gap = self.section().gap(alignment);
        let own = Some(self.padding).filter(|padding| !padding.is_empty() && self.section().is_code());
        let filler = filler.or(own).unwrap_or(&[0]);
        self.spend(gap)?;
        if !self.section().align(alignment, filler) {
            return Err(format!("a gap of {gap} bytes is not a whole number of {}-byte fillers", filler.len()));
        }
        Ok(())
    }

    /// Counts what a statement has put into a section that takes no room in a file.
    #[inline]
    pub fn keep_zeros(&mut self) -> Result<(), &'static str> {
        let section = self.section();
        let are_zeros = section.fixups.is_empty() && section.bytes.iter().all(|&byte| byte == 0);
        section.zeros += section.bytes.len();
        section.bytes.clear();
        section.fixups.clear();
        are_zeros.then_some(()).ok_or("this section takes no room in a file, so it holds only zeros")
    }
}
