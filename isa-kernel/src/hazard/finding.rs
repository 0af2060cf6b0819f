//! What a check reports, in words.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use isa_core::module::Step;
use isa_core::module::{Fact, Module, Symbol};
use isa_core::{Instruction, RegisterRange, Target};

use super::review::Found;
use crate::graph::{Change, Control, Graph};

/// How many findings an error shows, and how many branches of a path a line does.
const MAX_SHOWN: usize = 4;

/// A longer name is cut, so that a report grows no faster than the code.
const MAX_NAME: usize = 4096;

/// A missing wait, a hazard or a broken rule. `{}` prints all of it on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The instruction that comes too early, or breaks the rule.
    pub site: Site,
    /// What is wrong with it, as in "reads `v1` before a load has written it".
    pub problem: String,
    /// The earlier instruction that it depends on, unless that is out of sight, as a caller's is.
    pub cause: Option<Site>,
    /// The registers that it is about.
    pub register: Option<RegisterRange>,
    /// The branches between the two, and whether each is taken.
    pub path: Vec<(Site, bool)>,
    /// The lines that together cure it. A broken rule has none.
    pub cures: Vec<Cure>,
}

/// An instruction and its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Site {
    /// The name of its function, or else of its section.
    pub function: String,
    /// Its offset in that.
    pub offset: usize,
    /// The index of its section.
    pub section: usize,
    /// Its offset in that.
    pub section_offset: usize,
    /// Its exact text.
    pub text: String,
    /// Where a source has it, or the call that has made it.
    pub span: Option<Range<usize>>,
    /// Its line in a macro or an included file, and each call that has led there.
    pub trail: Vec<Step>,
}

/// A line that cures a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cure {
    /// The instruction that it goes in front of, or replaces.
    pub site: Site,
    /// Whether it replaces that.
    pub replaces: bool,
    /// Its exact text.
    pub text: String,
}

impl Finding {
    /// All that `{}` prints but the place. `place` names that of each other instruction.
    pub fn message(&self, place: impl Fn(&Site) -> String) -> String {
        let remarks = self.remarks(&place).into_iter().chain(self.help(&place));
        remarks.fold(format!("`{}` {}", self.site.text, self.problem), |all, remark| all + "; " + &remark)
    }

    /// A clause for the cause, and one for the path.
    pub fn remarks(&self, place: impl Fn(&Site) -> String) -> Vec<String> {
        let cause = self.cause.iter().map(|cause| format!("that comes after `{}` at {}", cause.text, place(cause)));
        let branch = |(site, is_taken): &(Site, bool)| {
            format!("`{}` at {} is {}taken", site.text, place(site), if *is_taken { "" } else { "not " })
        };
        let mut path = Vec::from_iter(self.path.iter().take(MAX_SHOWN).map(branch));
        path.extend(self.path.len().checked_sub(MAX_SHOWN + 1).map(|more| format!("{} more", more + 1)));
        cause.chain((!path.is_empty()).then(|| format!("on the path where {}", path.join(", ")))).collect()
    }

    /// A clause that says how to cure it.
    pub fn help(&self, place: impl Fn(&Site) -> String) -> Option<String> {
        let cure = |Cure { site, replaces, text }: &Cure| {
            let whom = if *site == self.site { "it".into() } else { format!("the instruction at {}", place(site)) };
            format!("`{text}` {} {whom}", if *replaces { "in place of" } else { "in front of" })
        };
        let cures = Vec::from_iter(self.cures.iter().map(cure));
        (!cures.is_empty()).then(|| format!("put {}", cures.join(", and ")))
    }
}

impl fmt::Display for Site {
    /// Its place, as `name+0x10`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{:#x}", self.function.escape_debug(), self.offset)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.site, self.message(Site::to_string))
    }
}

/// The first findings, and how many more there are.
pub(super) fn summary(findings: &[Finding]) -> String {
    let mut shown = Vec::from_iter(findings.iter().take(MAX_SHOWN).map(Finding::to_string));
    shown.extend((findings.len() > MAX_SHOWN).then(|| format!("There are {} more", findings.len() - MAX_SHOWN)));
    shown.join(". ")
}

/// Puts what has been found in one module into words.
pub(super) struct Describer<'m, T: Target> {
    module: &'m Module,
    syntax: T::Syntax,
    /// The roots' names by section and offset. A function that only they call counts as a part of them.
    names: BTreeMap<(usize, usize), &'m str>,
}

impl<'m, T: Target> Describer<'m, T> {
    pub fn new(module: &'m Module, control: &impl Control<T>, syntax: T::Syntax) -> Self {
        let named = |symbol: &'m Symbol| {
            let place = module.place(symbol.label).filter(|place| module.sections[place.section].is_code())?;
            (!matches!(symbol.kind, Symbol::SECTION | Symbol::OBJECT)).then_some(())?;
            control.root(symbol, place).map(|_| ((place.section, place.offset), &*symbol.name))
        };
        Self { module, syntax, names: module.symbols.iter().rev().filter_map(named).collect() }
    }

    fn site(&self, section: usize, section_offset: usize, text: String) -> Site {
        let own = &self.module.sections[section];
        let named = self.names.range((section, 0)..=(section, section_offset)).next_back();
        let (start, name) = named.map_or((0, &*own.name), |(&(_, start), &name)| (start, name));
        let span = own.notes_at(section_offset).iter().find_map(|note| match &note.fact {
            Fact::Text(span) => Some(span.start as usize..span.end as usize),
            _ => None,
        });
        let function = name.chars().take(MAX_NAME).collect();
        let trail = span.clone().map(|span| self.module.expansion.trail(span)).unwrap_or_default();
        let span = span.map(|span| self.module.expansion.outermost(span));
        Site { function, offset: section_offset - start, section, section_offset, text, span, trail }
    }

    fn text(&self, instruction: Instruction<T>, offset: usize) -> String {
        format!("{:#}", instruction.display().syntax(self.syntax).at(offset as u64))
    }

    pub fn describe(&self, graph: &Graph<'_, T>, found: &Found<T>) -> Finding {
        let site = |index: usize| {
            let offset = graph.offset(index);
            self.site(graph.section(), offset, self.text(graph.instruction(index), offset))
        };
        let cure = |change: &Change<T>| {
            let (Change::Insert(index, new) | Change::Replace(index, new)) = *change;
            let text = self.text(new, graph.offset(index));
            Cure { site: site(index), replaces: matches!(change, Change::Replace(..)), text }
        };
        Finding {
            site: site(found.at),
            problem: found.problem.clone(),
            cause: found.cause.map(site),
            register: found.register,
            path: found.path.iter().map(|&(index, is_taken)| (site(index), is_taken)).collect(),
            cures: found.cures.iter().map(cure).collect(),
        }
    }

    /// A function starts with bytes that are no instruction.
    pub fn undecoded(&self, section: usize, offset: usize) -> Finding {
        let bytes = self.module.sections[section].bytes[offset..].iter().take(4).map(|byte| format!("{byte:#04x}"));
        let site = self.site(section, offset, format!(".byte {}", Vec::from_iter(bytes).join(", ")));
        let problem = "starts the code, and is no instruction that we know".into();
        Finding { site, problem, cause: None, register: None, path: Vec::new(), cures: Vec::new() }
    }
}
