//! The shortest path of names that leads to a part of a field.

use alloc::vec::Vec;

use isa_tables::{Case, CaseUsage, Field, Usage};

use crate::declared::Named;

#[derive(Clone)]
pub(crate) struct Trail<F> {
    pub path: Vec<F>,
    /// The unnamed cases since its last name, each with the field that has the operand itself.
    skipped: Vec<(Case, Field)>,
}

fn name<F: Named>(field: Field) -> F {
    F::ALL[usize::from(field.id())]
}

impl<F: Named> Trail<F> {
    pub fn new(field: Field) -> Self {
        Self { path: alloc::vec![name(field)], skipped: Vec::new() }
    }

    /// One step further, to a field of a case. The skipped names come back if one of their cases has that name too.
    pub fn then(&self, case: Case, field: Field) -> Self {
        let mut next = self.clone();
        if case.usage() == CaseUsage::Operand && field.usage() == Usage::Argument {
            next.skipped.push((case, field));
            return next;
        }
        if self.skipped.iter().any(|(case, _)| case.frame().fields().iter().any(|other| other.id() == field.id())) {
            next.path.extend(self.skipped.iter().map(|&(_, main)| name::<F>(main)));
        }
        next.path.push(name(field));
        next.skipped.clear();
        next
    }
}
