//! What the tests and benchmarks of all targets share. It is generic over `Target`, and builds no chip.

#[cfg(feature = "amdgpu")]
pub mod amdgpu;
mod builders;
mod comparison;
pub mod cuda;
mod left_out;
#[cfg(feature = "nvidia")]
pub mod nvidia;
mod random;
mod samples;
mod text;
pub mod timing;
pub mod tools;

pub use builders::{built, program, refusal, refuses};
pub use comparison::{Comparison, Difference, assert_none};
pub use left_out::{LeftOut, assert_listed};
pub use random::{Random, check, sample_count, seed};
pub use samples::{bytes_of, draw, form_names, has_text, has_text_in, samples, samples_of_every_form};
pub use text::{collapse_blanks, hex, rows, unhex, without_shortcuts};

/// Makes a module for each chip, with a test for each generic function.
///
/// ```text
/// for_chips! { [gfx803: Gfx803 => argument, gfx900: Gfx900 => argument] #[ignore] one_test, another }
/// ```
#[macro_export]
macro_rules! for_chips {
    ([$($chips:tt)*] $($tests:tt)*) => {
        $crate::for_chips! { @chips [$($tests)*] $($chips)* }
    };
    (@chips $tests:tt $($name:ident: $chip:ty $(=> $argument:expr)?),+ $(,)?) => {$(
        mod $name {
            $crate::for_chips! { @tests $chip, ($($argument)?), $tests }
        }
    )+};
    (@tests $chip:ty, $arguments:tt, [$($(#[$attribute:meta])* $test:ident),+ $(,)?]) => {$(
        #[test]
        $(#[$attribute])*
        fn $test() {
            super::$test::<$chip> $arguments
        }
    )+};
}
