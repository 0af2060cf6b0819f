//! From a source to raw code, or to a module.

use alloc::vec::Vec;

use super::assemble::Pass;
use super::diagnostic::locate;
use super::input::Growing;
use super::{Assembly, Diagnostic, Directives, MAX_ERRORS, Source};
use crate::declared::Target;
use crate::module::{Expansion, Module};

const MAX_SOURCE: usize = 1 << 31;

/// The options for assembling a source.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assembler<T: Target> {
    pub(super) syntax: T::Syntax,
}

impl<T: Target> Assembler<T> {
    /// Reads the default syntax, unless told otherwise.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the syntax.
    #[must_use]
    pub fn syntax(self, syntax: T::Syntax) -> Self {
        Self { syntax }
    }

    /// What starts a line comment, if the syntax has any.
    pub fn line_comment(&self) -> Option<&'static str> {
        T::tables(self.syntax).syntax.comments.first().copied()
    }

    /// Assembles a source to raw code, from address zero.
    ///
    /// # Errors
    /// Every error in the order of the source, up to [`MAX_ERRORS`].
    pub fn assemble<'a>(&self, source: impl Into<Source<'a>>) -> Result<Assembly, Vec<Diagnostic>> {
        let (mut module, assembly) = self.run(source.into(), None, false)?;
        Ok(Assembly { bytes: module.sections.swap_remove(0).bytes, ..assembly })
    }

    /// Assembles a source to a module: with the `directives` of an object format one that has sections and symbols,
    /// and without them raw code. Returns the warnings too.
    ///
    /// Each instruction has a [`Note`](crate::module::Note) of its text, and a stand-in has one in place of a warning.
    ///
    /// # Errors
    /// As [`assemble`](Self::assemble).
    pub fn module<'a>(
        &self,
        source: impl Into<Source<'a>>,
        directives: Option<&mut dyn Directives>,
    ) -> Result<(Module, Vec<Diagnostic>), Vec<Diagnostic>> {
        self.run(source.into(), directives, true).map(|(module, assembly)| (module, assembly.warnings))
    }

    fn run(
        &self,
        source: Source<'_>,
        directives: Option<&mut dyn Directives>,
        keeps_notes: bool,
    ) -> Result<(Module, Assembly), Vec<Diagnostic>> {
        let located = |mut diagnostics: Vec<Diagnostic>, expansion: &Expansion| {
            locate(&mut diagnostics, source.text, expansion);
            // Each turn of a loop has the same errors.
            let mut distinct = Vec::new();
            for diagnostic in diagnostics {
                distinct.extend((distinct.len() < MAX_ERRORS && !distinct.contains(&diagnostic)).then_some(diagnostic));
            }
            distinct
        };
        let refuse = |error: Diagnostic| located([error].into(), &Expansion::NONE);
        if source.text.len() > MAX_SOURCE {
            return Err(refuse(Diagnostic::new(0..0, "a source is limited to 2 GiB")));
        }
        let text = Growing::new(source.text).map_err(refuse)?;
        let (module, assembly, errors) =
            Pass::<T>::run(self.syntax, source, text, directives.map(|it| it as _), keeps_notes);
        if !errors.is_empty() {
            return Err(located(errors, &assembly.expansion));
        }
        Ok((module, Assembly { warnings: located(assembly.warnings, &assembly.expansion), ..assembly }))
    }
}
