//! Keeps the account of a comparison with a vendor's tool.

use std::fmt::Debug;

/// A way in which we differ from a tool on purpose: the reason, and what recognises such a case.
pub type Difference<C> = (&'static str, fn(&C) -> bool);

/// Every case that differs must be one of the named differences, and each of those must occur.
#[must_use]
pub struct Comparison<C> {
    differences: Vec<(Difference<C>, usize)>,
    faults: Vec<String>,
}

impl<C: Debug> Comparison<C> {
    /// Starts with the differences that are allowed.
    pub fn allowing(differences: &[Difference<C>]) -> Self {
        Self { differences: differences.iter().map(|&it| (it, 0)).collect(), faults: Vec::new() }
    }

    /// Whether the case is one of the differences. The first that fits counts as having occurred.
    pub fn allows(&mut self, case: &C) -> bool {
        self.differences.iter_mut().find(|((_, fits), _)| fits(case)).map(|(_, count)| *count += 1).is_some()
    }

    /// Notes a case in which we differ.
    pub fn differs(&mut self, case: &C) {
        if !self.allows(case) {
            self.fault(format!("{case:?}"));
        }
    }

    /// Notes what no difference allows.
    pub fn fault(&mut self, fault: String) {
        self.faults.push(fault);
    }

    /// The faults, among them each difference that did not occur. It prints how often the others did.
    pub fn faults(self) -> impl Iterator<Item = String> {
        self.differences.iter().for_each(|((reason, _), count)| println!("{count:8} {reason}"));
        let stale = self.differences.into_iter().filter(|(_, count)| *count == 0);
        stale.map(|((reason, _), _)| format!("no longer occurs: {reason}")).chain(self.faults)
    }

    /// Fails if there are [`faults`](Self::faults).
    #[track_caller]
    pub fn finish(self) {
        assert_none(self.faults());
    }
}

/// Fails with the first few of these, if there are any. All of them go to a file.
#[track_caller]
pub fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    if !faults.is_empty() {
        let path = crate::tools::file("faults", faults.join("\n") + "\n");
        panic!("{} faults, all in {path}:\n{}", faults.len(), faults[..faults.len().min(20)].join("\n"));
    }
}

#[cfg(test)]
mod tests {
    use super::Comparison;

    fn compare(differing: &[u32]) {
        let mut comparison = Comparison::allowing(&[("even", |it: &u32| it.is_multiple_of(2))]);
        differing.iter().for_each(|case| comparison.differs(case));
        comparison.finish();
    }

    #[test]
    #[should_panic(expected = "1 faults")]
    fn one_case_without_a_name_fails() {
        compare(&[2, 3, 4]);
    }

    #[test]
    #[should_panic(expected = "no longer occurs: even")]
    fn a_difference_that_does_not_occur_fails() {
        compare(&[]);
    }
}
