//! The `isa` command, for any ISA that `isa_core::isa!` declares.
//!
//! ```no_run
//! isa_core::isa! {
//!     target Toy = "toy";
//!     format Plain: 8 { 0..8 => opcode, syntax "{mnemonic}"; }
//!     Plain { 0 => nop }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     isa_cli::Command::new("toy").target::<Toy>().run()
//! }
//! ```
//!
//! The default features are the GPUs of the `isa` binary. With `default-features = false`, none of them is compiled.

mod arguments;
mod asm;
mod batch;
mod check;
mod command;
mod contained;
mod dis;
mod explain;
mod files;
mod findings;
mod includes;
mod inventory;
mod objects;
mod progress;
mod report;
mod targets;

pub use command::Command;
