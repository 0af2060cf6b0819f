//! The rows that describe an instruction set.

mod forms;
mod printing;
mod shortcuts;
mod templates;
mod types;

pub use forms::*;
pub use printing::*;
pub use shortcuts::*;
pub use templates::*;
pub use types::*;
