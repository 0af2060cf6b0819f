//! The flags that every ISA has.

use isa_core::Target;
use isa_core::property::{CLOBBERS_EARLY, HAS_SIDE_EFFECT, LOADS, STORES};

isa_core::isa! {
    target Toy = "toy";
    property stores: bool;
    format Plain: 16 { 0..8 => opcode, 8 => wide: bool, .. => reserved, syntax "{mnemonic}" wide(" wide"); }
    format Memory: 16 { use Plain; is loads; }
    Plain { 1 => add, 2 => mul { is clobbers_early if (wide); }, 3 => barrier { is has_side_effect; } }
    Memory { 4 => load, 5 => swap { is stores; }, 6 => store { is loads = false; is stores; } }
}

fn flags<T: Target>(text: &str) -> [u8; 4] {
    let instruction: Instruction<T> = text.parse().unwrap();
    [LOADS, STORES, HAS_SIDE_EFFECT, CLOBBERS_EARLY].map(|flag| instruction.is(flag).into())
}

#[test]
fn generic_code_can_ask_for_them() {
    assert_eq!(["add", "mul", "mul wide", "barrier"].map(flags::<Toy>), [[0; 4], [0; 4], [0, 0, 0, 1], [0, 0, 1, 0]]);
    assert_eq!(["load", "swap", "store"].map(flags::<Toy>), [[1, 0, 0, 0], [1, 1, 0, 0], [0, 1, 0, 0]]);
}

#[test]
fn the_crates_own_module_has_them_too() {
    let swap = swap().build::<Toy>().unwrap();
    assert!(swap.is(property::LOADS) && swap.is(property::STORES));
}
