//! The forms that a test of every form leaves out.

use std::collections::BTreeSet;

use isa_core::{Named, Target};

use crate::{assert_none, form_names};

/// Every form of one encoding.
pub struct LeftOut {
    /// The names of the targets.
    pub targets: &'static [&'static str],
    /// The name of the encoding.
    pub encoding: &'static str,
    /// Why the test cannot cover them.
    pub reason: &'static str,
}

/// Checks that the forms that a test could not cover are just those of the list.
#[track_caller]
pub fn assert_listed<T: Target>(uncovered: Vec<(T::Opcode, T::Encoding)>, list: &[LeftOut]) {
    let name = |(opcode, encoding): (T::Opcode, T::Encoding)| (encoding.name(), opcode.name());
    let mut uncovered = BTreeSet::from_iter(uncovered.into_iter().map(name));
    let mut faults = Vec::new();
    for LeftOut { encoding, reason, .. } in list.iter().filter(|it| it.targets.contains(&T::NAME)) {
        let forms = Vec::from_iter(form_names::<T>().map(name).filter(|form| form.0 == *encoding));
        if forms.is_empty() {
            faults.push(format!("{encoding} does not exist, but is listed because {reason}"));
        }
        let covered = forms.iter().filter(|form| !uncovered.remove(form));
        faults.extend(covered.map(|form| format!("{form:?} is covered, but listed because {reason}")));
    }
    assert_none(faults.into_iter().chain(uncovered.iter().map(|form| format!("{form:?} is not covered"))));
}
