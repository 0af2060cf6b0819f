//! What an inserted `sync` must not break, and what the object writer refuses.

use isa_xe::Simd::*;
use isa_xe::Type::D;
use isa_xe::zebin::{self, Kernel, Object};
use isa_xe::*;

use crate::{assemble, check, fix, instructions};

const NEEDS_A_SYNC: &str = "send.ugm (8|M0) r2 r3 null:0 0x0 0x62180500\nsend.ugm (8|M0) r4 r2 null:0 0x0 0x62180500\n";

#[test]
fn branches_move_and_compacted_instructions_stay_so() {
    let add = "add (8|M0) r9.0<1>:d r4.0<1;1,0>:d 1:w {Compacted}";
    let fixed = fix(&assemble(&format!("a:\n(W&f0.0) jmpi b\n{NEEDS_A_SYNC}b:\n{add}\n(W&f0.1) jmpi a"))).unwrap();
    assert_eq!(Vec::from_iter(instructions(&fixed).map(|(_, it)| it.size())), [16, 16, 8, 16, 8, 16]);
    assert_eq!(Vec::from_iter(instructions(&fixed).flat_map(|(_, it)| it.targets())), [56, -64]);
}

#[test]
fn nothing_moves_past_an_address_that_cannot_be_followed() {
    for (line, why) in [
        ("(W) mov (1|M0) r9.0<1>:ud ip<0;1,0>:ud", "uses `ip`"),
        ("(W) jmpi r9.0", "cannot be followed"),
        ("calla (1|M0) r9.0 64", "cannot be followed"),
        // A compacted `jmpi`, which iga64 does not decode either.
        (".byte 0x20, 0, 0, 0x20, 0x10, 0, 1, 0", "no instruction that we know"),
    ] {
        let refusal = fix(&assemble(&format!("{NEEDS_A_SYNC}{line}"))).unwrap_err();
        assert!(refusal.contains(why), "{refusal}");
    }
    let in_place = assemble("mov (1|M0) r9.0<1>:ud ip<0;1,0>:ud\nmov (1|M0) r8.0<1>:ud r9.0<0;1,0>:ud");
    assert_eq!(fix(&in_place).unwrap().len(), in_place.len());
}

fn racy(code: &mut Code<XeHpg>) {
    let load = Message::load(Sfid::Ugm, AddressSize::A32, DataSize::D32);
    code.push(send(S8, r![10], r![1], NULL, load)).unwrap();
    code.push(send(S8, r![11], r![10], NULL, load)).unwrap();
    code.align(64).unwrap();
    code.push(mov(S8, r![127].ty(D), r![11].ty(D))).unwrap();
    code.push(send(S8, NULL, r![127], NULL, Message::gateway(Gateway::Open)).no_mask().eot()).unwrap();
}

#[test]
fn the_writer_takes_a_function_and_refuses_the_same_code_without_waits() {
    let mut kernel = Kernel::new("k", S8).unwrap();
    kernel.local_ids().unwrap();
    let mut function = Function::new();
    racy(&mut function);
    let placed = function.finish().unwrap();
    assert_eq!((check(placed.bytes()), placed.bytes().len()), (vec![], 96));
    zebin::write(&[(&kernel, &placed)]).unwrap();

    let mut code = Code::new();
    racy(&mut code);
    let program = code.finish().unwrap();
    let refusal = zebin::write(&[(&kernel, &program)]).unwrap_err().to_string();
    assert!(refusal.starts_with("k+0x") && refusal.contains("takes no token"), "{refusal}");
    let mut object = Object::<XeHpg>::read(&zebin::write(&[(&kernel, &program.unchecked())]).unwrap()).unwrap();
    assert_eq!(object.check().len(), 4);
    object.fix().unwrap();
    assert_eq!(Object::<XeHpg>::read(&object.write().unwrap()).unwrap().check(), []);
}

#[test]
fn a_function_that_others_call_waits_at_both_ends() {
    let mut function = Function::<XeHpg>::new();
    let name = function.symbol("f");
    function.bind(name).unwrap();
    function.push(mov(S8, r![3].ty(D), r![2].ty(D))).unwrap();
    function.push(math(MathFunction::Inv, S8, r![4].ty(Type::F), r![5].ty(Type::F))).unwrap();
    function.push(ret(S1, r![9])).unwrap();
    let lines = crate::lines(function.finish().unwrap().bytes());
    let options = Vec::from_iter(lines.iter().map(|line| line.rsplit(' ').next().unwrap()));
    assert_eq!(options, ["{A@1}", "{$0}", "{Compacted,$0.dst}", "{A@1}"]);
}
