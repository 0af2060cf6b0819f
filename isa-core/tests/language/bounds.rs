//! One function for several targets.

isa_core::isa! {
    target Old = "old" tags(slow);
    target Mid = "mid" tags(slow, wide);
    target New = "new" tags(wide, fast, recent);

    format Plain: 8 { 0..8 => opcode, syntax "{mnemonic}"; }
    Plain by(Old, Mid, New) { [1, 2, 3] => all, [_, 4, 5] => later, [6, _, 7] => odd, [_, _, 8] => last }
}

fn any<T: target::Any>(code: &mut Code<T>) {
    code.push(all()).unwrap();
}

fn wide<T: target::Wide>(code: &mut Code<T>) {
    any(code);
    code.push(later()).unwrap();
}

fn recent<T: target::Recent>(code: &mut Code<T>) {
    wide(code);
    code.push(odd()).unwrap();
    code.push(last()).unwrap();
}

fn bytes<T: target::Any>(emit: fn(&mut Code<T>)) -> Vec<u8> {
    let mut code = Code::new();
    emit(&mut code);
    code.finish().unwrap().bytes().to_vec()
}

#[test]
fn a_bound_allows_what_all_its_targets_have() {
    assert_eq!([bytes::<Old>(any), bytes::<Mid>(any), bytes::<New>(any)], [[1], [2], [3]]);
    assert_eq!([bytes::<Mid>(wide), bytes::<New>(wide)], [[2, 4], [3, 5]]);
    assert_eq!(bytes::<New>(recent), [3, 5, 7, 8]);
    assert_eq!(*odd().build::<Old>().unwrap().bytes(), [6]);
}
