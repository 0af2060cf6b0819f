//! Small ISAs, each for one part of the language. The expected bytes follow from their declarations.

mod addresses;
mod back_end;
mod bounds;
mod branches;
mod expressions;
mod generations;
mod hygiene;
mod operands;
mod parameters;
mod relaxation;
mod rivals;
mod shortcuts;
mod sizes;
mod standard;
mod text;

// Two ISAs share these, as two crates would.
isa_core::types! { shared {
    register Lane "v" 0..16;
    mark abs "|{}|";
    mark neg;
    enum Unit { Alu, Memory }
    property unit: Unit;
} }
