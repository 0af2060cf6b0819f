use isa_gfx9::Gfx942;
use isa_gfx9::code_object::{ArgumentKind, Object};
use isa_harness::amdgpu::sources::{source_of, stored};
use isa_harness::hex;

use super::{PROGRAM, assert_refused, linked};

fn note(yaml: &str) -> Result<Vec<u8>, String> {
    let source =
        format!(".amdgpu_metadata\namdhsa.version: ['1', 0x2]\namdhsa.kernels: []\n{yaml}\n.end_amdgpu_metadata");
    let module = stored(&linked(&source)?);
    Ok(module.sections[module.section(".note").unwrap()].bytes.clone())
}

#[test]
fn scalars_have_the_types_and_keys_the_order_of_llvm() {
    let bytes =
        note("x: [y, !str 123, 1.5, -3, ~, 010, 0b11, No] ; a comment\r\nb: {10: 1, 9: 2, a: 1, B: 2}\nc:").unwrap();
    let expected = "920102a1628409020a01a14202a16101a16390a17898a179a3313233ca3fc00000fda17e0803a24e6f";
    assert!(hex(&bytes).contains(expected), "{}", hex(&bytes));
}

#[test]
fn wrong_metadata_is_refused_at_its_line() {
    assert_refused(note("x: 1\nx: 2"), "5: the map has this key already");
    assert_refused(note("amdhsa.printf: [1]"), "4: expected text");
    assert_refused(note("x: é\ny: [1, }"), "5: this is not YAML");
    assert_refused(note(&format!("x: {}{}", "[".repeat(100), "]".repeat(100))), "32 levels");
    let doubling = (0..28).map(|at| format!("k{at}: &a{} [*a{at}, *a{at}]\n", at + 1));
    assert_refused(note(&format!("x: &a0 1\n{}", String::from_iter(doubling))), "too large");
    assert_refused(linked(&PROGRAM.replace(".size: 8, ", "")), "40: this map needs the key `.size`");
    assert_refused(linked(&PROGRAM.replace("global_buffer", "buffer")), "40: expected one of");
}

#[test]
fn any_name_stays_a_name() {
    for (yaml, name) in [
        ("y", "y"),
        ("'123'", "123"),
        ("'a: b; c // d'", "a: b; c // d"),
        ("''", ""),
        ("'true'", "true"),
        (r#""\e\n.end_amdgpu_metadata\n\"é""#, "\x1b\n.end_amdgpu_metadata\n\"é"),
    ] {
        let source = source_of::<Gfx942>(&linked(&PROGRAM.replace(".name: y", &format!(".name: {yaml}"))).unwrap());
        assert!(source.contains("\n.amdgpu_metadata\n") && !source.contains('\x1b'), "{source}");
        let kernels = Object::<Gfx942>::read(&linked(&source).unwrap()).unwrap().kernels().unwrap();
        let argument = &kernels[0].arguments[0];
        assert_eq!((argument.name.as_deref(), &argument.kind), (Some(name), &ArgumentKind::Buffer));
    }
}
