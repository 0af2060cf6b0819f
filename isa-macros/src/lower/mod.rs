//! From the model to byte tables. What bytes cannot hold is asked of the emitter, and named by its index.

mod names;
mod numbering;
mod phrases;
mod script;
mod shortcuts;
mod tables;
mod target;
mod templates;

use std::rc::Rc;

pub use self::names::{NameTable, group_names, register_names};
pub use self::numbering::Numbering;
pub use self::target::{layout, target};
use crate::model::{Expr, Field, File, Frame, Group, Mark, Shape, Ty};

/// A Rust item. Equal items have the same one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(pub usize);

/// What a condition counts as where it has no value, as with a division by zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Undefined {
    Holds,
    Fails,
}

/// The items that tables refer to.
pub trait Items {
    /// Holds if all of them do.
    fn condition(&mut self, all: &[Expr], undefined: Undefined) -> Option<Symbol>;
    fn number(&mut self, value: &Expr) -> Symbol;
    /// `shape` is the id of the one whose frame it is.
    fn rules(&mut self, frame: &Frame, shape: Option<usize>) -> Option<Symbol>;
    fn lossy(&mut self, frame: &Frame, shape: Option<usize>) -> Option<Symbol>;
    fn check(&mut self, ty: &Ty) -> Symbol;
    fn length(&mut self, shape: &Shape) -> Symbol;
    fn group(&mut self, group: &Rc<Group>) -> Symbol;
    fn file(&mut self, file: &Rc<File>) -> Symbol;
    fn mark(&mut self, mark: &Mark) -> Symbol;
    fn branch(&mut self, field: &Field) -> Option<Symbol>;
    fn custom(&mut self, ty: &Ty) -> Option<Symbol>;
    /// A layout that has constructors, and the index of this type's placement.
    fn layout(&mut self, ty: &Ty) -> Option<(Symbol, u8)>;
    /// The index of a field's encoder among those for building at run time, or for changing a part.
    fn encoder_index(&mut self, field: &Field, is_part: bool) -> usize;
}

/// The lists that the runtime keeps beside the tables.
pub const CUSTOMS: &str = "customs";
pub const LAYOUTS: &str = "layouts";

/// What `isa_tables::Tables` has.
#[derive(Default)]
pub struct Lowered {
    pub forms: Vec<u8>,
    pub opcodes: Vec<u8>,
    pub phrases: Vec<u8>,
    pub rows: Vec<u8>,
    pub strings: String,
    pub root: u64,
    pub tree: Vec<u8>,
    pub mnemonics: Vec<u8>,
    /// The name of each list, and the numbers of its symbols.
    pub lists: Vec<(&'static str, Vec<usize>)>,
}
