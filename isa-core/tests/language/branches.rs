//! A family with a short and a long branch.

use isa_core::listing::Assembler;

isa_core::isa! {
    target Toy = "toy" padding(0xee);

    format Short: 16 { 0..7 => opcode, 7 => 0, 8..16 => to: offset<8, 1, 0>, syntax "{mnemonic} {to}"; }
    format Long: 32 { 0..7 => opcode, 7 => 1, 8..32 => to: offset<24, 1, 0>, syntax "{mnemonic} {to}"; }
    family Jump { Short "_s", Long "_l" }
    Jump { 1 => jump }
}

fn assembled(source: &str) -> Vec<u8> {
    Assembler::<Toy>::new().assemble(source).unwrap().bytes().to_vec()
}

#[test]
fn a_branch_is_as_short_as_reaches() {
    assert_eq!(assembled("jump x\n.zero 125\nx:")[..2], [1, 127]);
    assert_eq!(assembled("jump x\n.zero 126\nx:")[..4], [0x81, 130, 0, 0]);
    assert_eq!(assembled("x: .zero 128\njump x")[128..], [1, 0x80]);
    assert_eq!(assembled("x: .zero 129\njump x")[129..], [0x81, 0x7f, 0xff, 0xff]);
}

#[test]
fn one_that_grows_pushes_another_out_of_reach() {
    let bytes = assembled("jump x\njump y\n.zero 122\nx: .zero 10\ny:");
    assert_eq!(bytes[..8], [0x81, 130, 0, 0, 0x81, 136, 0, 0]);
}

#[test]
fn a_long_chain_of_them_ends() {
    let source: String =
        (0..2000).map(|at| format!("jump l{at}\n.zero 61\nl{}:\n", at - 1).replace("l-1", "start")).collect();
    let bytes = assembled(&format!("{source}.zero 200\nl1999:"));
    assert_eq!(bytes.len(), 2000 * 65 + 200);
    assert!(bytes.chunks(65).take(1999).all(|jump| jump[..4] == [0x81, 130, 0, 0]));
}

#[test]
fn a_chosen_encoding_stays() {
    let errors = Assembler::<Toy>::new().assemble("jump_s x\n.zero 300\nx:").unwrap_err();
    assert_eq!(errors[0].message(), "the branch cannot reach `x`, 302 bytes away");
    let mut code = Code::<Toy>::new();
    let far = code.label();
    code.push(jump(far).encoding(Encoding::Short)).unwrap();
    code.push_bytes(&[0; 300]);
    code.bind(far).unwrap();
    assert!(code.finish().unwrap_err().to_string().contains("cannot reach"));
}

#[test]
fn what_follows_moves_and_is_aligned_again() {
    let mut code = Code::<Toy>::new();
    let [before, after] = [(); 2].map(|()| code.label());
    code.push(jump(after)).unwrap();
    code.push_bytes(&[0; 198]);
    code.bind(before).unwrap();
    code.align(8).unwrap();
    code.bind(after).unwrap();
    let back = code.push(jump(before)).unwrap();
    let program = code.finish().unwrap();
    assert_eq!(
        [program.offset_of(before), program.offset_of(after), program.offset_at(back)],
        [202, 208, 208].map(Some)
    );
    assert_eq!(program.bytes()[..4], [0x81, 208, 0, 0]);
    assert_eq!(program.bytes()[202..], [0xee, 0xee, 0xee, 0xee, 0xee, 0xee, 1, 0xfa]);
}
