//! Labels as numbers, data, and splicing. The expected bytes follow from the declaration.

use isa_core::listing::Assembler;
use isa_core::module::{Globals, Half, Piece, Side};
use isa_core::{Data, IntoOperand};

isa_core::isa! {
    target Toy = "toy" padding(0xee);
    syntax Gnu = "gnu" comments(";") expressions;

    format Small: 16 { 0..7 => opcode, 7 => 0, 8..16 => a: u8, syntax "{mnemonic} {a}"; }
    format Large<T>: 40 { 0..7 => opcode, 7 => 1, 8..40 => a: T, syntax "{mnemonic} {a:#x}"; }
    format Jump: 16 { 0..8 => opcode, 8..16 => to: offset<8, 1, 0>, flow Jump; syntax "{mnemonic} {to}"; }
    family Load<T> { Small, Large<T> }
    Load { 1 => load<b32>, 2 => count<u32> }
    Small { 3 => tiny }
    Jump { 4 => jump }
}

fn assembled(source: &str) -> Vec<u8> {
    Assembler::<Toy>::new().assemble(source).unwrap().bytes().to_vec()
}

fn refusal(source: &str) -> String {
    let errors = Assembler::<Toy>::new().assemble(source).unwrap_err();
    format!("{} @ {}", errors[0].message(), &source[errors[0].span()])
}

#[test]
fn a_distance_is_a_literal() {
    let mut code = Code::<Toy>::new();
    let [start, end] = [(); 2].map(|()| code.label());
    code.bind(start).unwrap();
    code.push(load(end - start + 1)).unwrap();
    code.push(load((start - end).high())).unwrap();
    code.push(Dynamic::new(Opcode::Count, [(start - end).low().into_operand()])).unwrap();
    code.push_with(end - start, count).unwrap();
    code.bind(end).unwrap();
    let program = code.finish().unwrap();
    let expected = [[0x81, 21, 0, 0, 0], [0x81, 255, 255, 255, 255], [0x82, 236, 255, 255, 255], [0x82, 20, 0, 0, 0]];
    assert_eq!(program.bytes(), expected.concat());
    assert!(program.is_complete());
}

#[test]
fn an_address_is_refused_where_it_would_change() {
    let mut code = Code::<Toy>::new();
    let [start, end] = [(); 2].map(|()| code.label());
    let error = code.push(tiny(end - start)).unwrap_err().to_string();
    assert!(error.contains("cannot be the distance from label 0 to label 1"), "{error}");
    assert!(load(end - start).build::<Toy>().is_err());
    assert!(Code::<Toy>::new().push(load(end - start)).is_err());
    code.bind(start).unwrap();
    code.push(count(start - end)).unwrap();
    code.bind(end).unwrap();
    assert!(code.finish().unwrap_err().to_string().contains("does not fit"));
}

#[test]
fn data_lies_apart_and_leaves_relocations() {
    let mut code = Code::<Toy>::new();
    let here = code.label();
    code.data(Data::constant(&[7])).unwrap();
    let table = code.data(Data::constant(&[0; 8]).aligned(8).named("table").address(0, 8, here + 2)).unwrap();
    assert!(code.data(Data::zeroed(4).named("table")).is_err());
    assert!(code.data(Data::variable(&[0; 4]).address(0, 8, here)).is_err());
    code.bind(here).unwrap();
    code.push(load((table - here).low())).unwrap();
    let program = code.finish().unwrap();
    assert_eq!((program.bytes(), program.is_complete()), (&[0x81, 0, 0, 0, 0][..], false));
    let mut module = program.module().clone();
    assert_eq!(module.place(table).map(|it| (&*module.sections[it.section].name, it.offset)), Some((".rodata", 8)));
    let left = module.resolve(Globals::Final).unwrap();
    let left =
        Vec::from_iter(left.iter().map(|it| (it.section, it.offset, it.label, it.addend, it.is_relative, it.half)));
    assert_eq!(left, [(0, 1, Some(table), 1, true, Half::Low), (1, 8, Some(here), 2, false, Half::Whole)]);
}

#[test]
fn text_has_names_for_numbers_and_places() {
    assert_eq!(assembled("n = 2\n.set m, n * 3\nload m\nn = n + 1\nload n\nload m"), [1, 6, 1, 3, 1, 6]);
    assert_eq!(assembled("load later\n.set later, 3"), [0x81, 3, 0, 0, 0]);
    assert_eq!(assembled("1: jump 1f\njump 1b\n1: jump . + 2\n\"a b\": jump \"a b\""), [4, 4, 4, 0xfe, 4, 2, 4, 0]);
    assert_eq!(assembled("a: .byte b - a, . - a\n.asciz \"x;/*\\101\u{a0}\"\nb:"), b"\x0a\x01x;/*A\xc2\xa0\0");
    assert_eq!(assembled(".float 1.5\n.double -2"), [&1.5_f32.to_le_bytes()[..], &(-2_f64).to_le_bytes()].concat());
}

#[test]
fn what_has_no_value_is_named() {
    assert_eq!(refusal(".set a, b\n.set b, a\n.long a"), "`a` is defined by itself @ a");
    assert_eq!(refusal(".long a - b\na:"), "the label `b` is not defined @ a - b");
    assert_eq!(refusal("a: .zero 256\n.byte . - a"), "256 does not fit in these 8 bits @ . - a");
    assert_eq!(refusal("jump 1b"), refusal("jump 2b").replace('2', "1"));
    assert!(refusal("a: .long a").contains("--emit object"));
    assert!(refusal("load nothing").starts_with("`a` takes"));
    assert!(refusal("a: tiny b - a\nb:").starts_with("`a` takes"));
    assert_eq!(refusal("a:\n.set a, 1"), "`a` is defined already @ a");
}

#[test]
fn a_long_chain_of_names_needs_no_stack() {
    let source = String::from_iter((0..100_000).map(|at| format!(".set n{at}, (n{0} + n{0}) / 2 + 1\n", at + 1)));
    assert_eq!(assembled(&format!("{source}.set n100000, 0\n.long n0")), 100_000_u32.to_le_bytes());
}

#[test]
fn a_splice_moves_each_label_with_its_side() {
    let mut code = Code::<Toy>::new();
    let aligned = code.label();
    code.push(jump(aligned)).unwrap();
    code.push(tiny(1)).unwrap();
    code.align(4).unwrap();
    code.bind(aligned).unwrap();
    code.push(tiny(2)).unwrap();
    let mut module = code.finish().unwrap().module().clone();
    let [end, start, instruction] = [Side::End, Side::Start, Side::Instruction].map(|side| module.label_at(0, 4, side));
    let removed = module.label_at(0, 2, Side::Instruction);
    let piece = |range, bytes: &[u8]| Piece { range, bytes: bytes.into(), ..Piece::default() };
    assert!(module.splice(0, vec![piece(0..4, &[]), piece(2..4, &[])]).is_err());
    module.splice(0, vec![piece(0..0, &[9; 3]), piece(2..4, &[]), piece(4..4, &[8])]).unwrap();
    module.resolve(Globals::Final).unwrap();
    assert_eq!(module.sections[0].bytes, [9, 9, 9, 4, 5, 0xee, 0xee, 0xee, 8, 3, 2]);
    let offsets = [end, start, aligned, instruction, removed].map(|label| module.place(label).map(|it| it.offset));
    assert_eq!(offsets, [Some(5), Some(8), Some(8), Some(9), None]);
    module.sections[0].pinned = Some("a reason".into());
    assert!(module.splice(0, vec![piece(0..0, &[9])]).unwrap_err().message().ends_with("a reason"));
}
