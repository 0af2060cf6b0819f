//! The rows that describe an instruction set.

mod forms;
mod printing;
mod templates;
mod types;

pub use forms::*;
pub use printing::*;
pub use templates::*;
pub use types::*;
