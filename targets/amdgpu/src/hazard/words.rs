//! Text that is only put together if a finding is kept.

use core::fmt::{self, Display, Formatter};

struct Words<F>(F);

impl<F: Fn(&mut Formatter<'_>) -> fmt::Result> Display for Words<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

pub fn words(write: impl Fn(&mut Formatter<'_>) -> fmt::Result) -> impl Display {
    Words(write)
}
