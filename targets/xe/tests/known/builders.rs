//! The typed builders. Expected texts are what iga64 1.1.0 prints, and `vectors.tsv` ties such texts to their bytes.

use isa_harness::{built, refuses, rows};
use isa_xe::Simd::*;
use isa_xe::Type::*;
use isa_xe::*;
use pretty_assertions::assert_eq;

#[track_caller]
fn assert_builds(builder: impl Build<XeHpg>, text: &str) {
    let [hex, _, _] = rows(crate::VECTORS, |row| row[1] == text)[0];
    assert_eq!(built(builder), hex, "{text}");
}

#[track_caller]
fn assert_refused(builder: impl Build<XeHpg>, cause: &str) {
    refuses(builder, cause);
}

#[test]
fn operands_are_made_with_marks() {
    let dst = Indirect::new(0).offset(-16);
    let src = Indirect::new(2).offset(8);
    let moved = mov(S8, dst.ty(F).stride(Stride::H2), -src.ty(F).region(Region::V8W8H1).abs());
    assert_builds(
        moved
            .predicate(!F1_1.group(Group::Any4h))
            .channel(Channel::M8)
            .no_mask()
            .saturate()
            .acc_write()
            .atomic()
            .breakpoint(),
        "(W&~f1.1.any4h) mov (8|M8) (sat)r[a0.0,-16]<2>:f -(abs)r[a0.2,8]<8;8,1>:f {AccWrEn,Atomic,Breakpoint}",
    );
    assert_builds(
        add(S32, r![40].ty(W), r![50].ty(W).sub(3).region(Region::V0W1H0), Imm::w(-7))
            .swsb(Swsb::distance_and_dst(2, 9)),
        "add (32|M0) r40.0<1>:w r50.3<0;1,0>:w -7:w {@2,$9.dst}",
    );
    assert_builds(
        cmp(S16, NULL.ty(D), r![4].ty(D), Imm::d(100_000))
            .predicate(F0_1)
            .condition(Condition::new(Test::LessOrEqual, F0_1)),
        "(f0.1) cmp (16|M0) (le)f0.1 null<1>:d r4.0<1;1,0>:d 100000:d",
    );
    let factor = -r![4].ty(HF).sub(1).strides(Strides::V8H2);
    assert_builds(
        mad(S8, r![2].ty(HF).stride(Stride::H2), Imm16::hf(1.5), factor, r![5].ty(HF).stride(Stride::H0)),
        "mad (8|M0) r2.0<2>:hf 1.5:hf -r4.1<8;2>:hf r5.0<0>:hf",
    );
    let bf = |register: Grf<1>| register.precision(Precision::BF);
    assert_builds(
        dpas(Depth::D8, 4, S8, r![40].ty(F), NULL.ty(F), bf(r![50]), bf(r![60])).swsb(Swsb::token(2)),
        "dpas.8x4 (8|M0) r40:f null:f r50:bf r60.0:bf {$2}",
    );
    assert_builds(mov(S8, r![2].ty(F), Imm::f(0.1_f32)), "mov (8|M0) r2.0<1>:f 0.1:f");
    assert_builds(mov_q(S4, r![2].ty(Q), -5), "mov (4|M0) r2.0<1>:q -5:q");
}

#[test]
fn messages_are_made_of_typed_parts() {
    let load = Message::load(Sfid::Ugm, AddressSize::A32, DataSize::D32).vector(Vector::V3).cache(LoadCache::CC);
    assert_builds(
        send(S16, r![20:23], r![10:11], NULL, load.address_type(AddressType::Bti))
            .surface(Surface::table(7).offset(3))
            .swsb(Swsb::distance_and_token(2, 4)),
        "send.ugm (16|M0) r20 r10 null:0 0x7003000 0x64482500 {A@2,$4}",
    );
    let store = Message::store(Sfid::Ugm, AddressSize::A32, DataSize::D32).address_type(AddressType::Bss);
    assert_builds(
        send(S8, NULL, r![10], r![12], store).surface(Surface::register(3).bindless()).swsb(Swsb::token(1)),
        "send.ugm (8|M0) null r10 r12:1 a0.3 0x22000504 {ExBSO,$1}",
    );
    assert_builds(
        send(S16, r![30:37], r![10:13], NULL, Message::sampler(Sample::Plain, SampleWidth::Simd16, 3, 2))
            .swsb(Swsb::token(3)),
        "send.smpl (16|M0) r30 r10 null:0 0x0 0x08840203 {$3}",
    );
    let atomic = Message::hdc1_atomic(Hdc1::Atomic, 5, HdcAtomic::Add).simd8().returns();
    assert_builds(
        send(S8, r![30], r![10], r![11], atomic).swsb(Swsb::token(3)),
        "send.dc1 (8|M0) r30 r10 r11:1 0x0 0x0210B705 {$3}",
    );
    assert_builds(
        sendc(S8, NULL, r![120], NULL, Message::indirect(Sfid::Render)).eot(),
        "sendc.rc (8|M0) null r120 null:0 0x0 a0.0 {EOT}",
    );
}

#[test]
fn compaction_is_demanded_or_tried() {
    let sum = |value: i16| add(S16, r![20].ty(D), r![30].ty(D), Imm::w(value));
    let compact = "add (16|M0) r20.0<1>:d r30.0<1;1,0>:d -2048:w {Compacted}";
    assert_builds(sum(-2048).compacted(), compact);
    assert_builds(Instruction::<XeHpg>::new(sum(-2048)).unwrap().compact_if_possible(), compact);
    assert_refused(sum(-2049).compacted(), "no compact form");
    assert_eq!(Instruction::<XeHpg>::new(sum(-2049)).unwrap().compact_if_possible().size(), 16);
    // These have no compact form, whatever the tables could hold.
    let wait = Instruction::<XeHpg>::new(nop()).unwrap();
    let root = math(MathFunction::Inv, S8, r![2].ty(F), r![3].ty(F));
    assert_eq!(wait.compact_if_possible().size(), 16);
    assert_eq!(Instruction::<XeHpg>::new(root).unwrap().compact_if_possible().size(), 16);
}

#[test]
fn what_cannot_be_encoded_is_refused() {
    let d = r![2].ty(D);
    let f = r![2].ty(F);
    assert_refused(mov(S8, r![2].ty(D).sub(8), d), "its `sub` takes 0 to 7");
    assert_refused(mov(S8, r![2].ty(D).sub(32), d), "sub is too large");
    assert_refused(mov(S8, r![2], d), "needs the mark `ty`");
    assert_refused(mov(S8, r![2].ty(D).stride(Stride::H0), d), "stride cannot be 0");
    assert_refused(mov(S8, d, r![3].ty(D).region(Region::VxW1H0)), "`src0`");
    assert_refused(mov(S8, f, Imm::f(0.1_f64)), "exactly");
    assert_refused(mov(S8, d, Imm::w(40_000)), "-32768 to 32767");
    assert_refused(mov(S16, d, d).channel(Channel::M8), "multiple of the execution size");
    assert_refused(mov(S8, d, d).swsb(Swsb::distance_and_token(1, 2)), "`swsb`");
    assert_refused(and(S8, d, -d, d), "`src0`");
    assert_refused(shl(S8, r![2].ty(BF), d, d), "no `bf` type");
    assert_refused(mad(S8, f, f, d, f), "all floats or all integers");
    assert_refused(mad(S8, f, f.region(Region::V8W8H1), f, f), "`src0`");
    assert_refused(mad(S8, f.stride(Stride::H4), f, f, f), "`dst`");
    assert_refused(cmp(S8, d, d, d).predicate(F0_0).condition(Condition::new(Test::Less, F1_0)), "same flag");
    let load = Message::load(Sfid::Ugm, AddressSize::A32, DataSize::D32);
    assert_refused(send(S8, r![4], r![2], NULL, load).surface(Surface::table(1)), "`surface`");
    assert_refused(send(S8, r![4:5], r![2], NULL, load).dst_len(1), "`dst` 1 register");
    assert_refused(send(S8, r![4], r![2:17], NULL, load), "`src0_len`");
    assert_refused(send(S8, r![4], r![2], NULL, Message::load(Sfid::Sampler, AddressSize::A32, DataSize::D32)), "unit");
}

#[test]
fn a_branch_takes_two_labels() {
    let mut code = Code::<XeHpg>::new();
    let next = code.label();
    let top = code.label();
    code.bind(top).unwrap();
    code.push(r#if(S16, next, top).predicate(!F1_0).branch_control()).unwrap();
    code.bind(next).unwrap();
    let branch = Instruction::<XeHpg>::decode(code.finish().unwrap().bytes()).unwrap();
    assert_builds(branch, "(~f1.0) if.b (16|M0) 16 0");
    assert_eq!(branch.targets().collect::<Vec<_>>(), [16, 0]);
}

/// Checks that a builder takes both ends of a range, and neither number next to them.
#[track_caller]
fn assert_takes<B: Build<XeHpg>>(first: i64, last: i64, builder: impl Fn(i64) -> B) {
    let taken = [first - 1, first, last, last + 1].map(|value| Instruction::new(builder(value)).is_ok());
    assert_eq!(taken, [false, true, true, false]);
}

#[test]
fn an_integer_is_taken_only_in_the_range_of_its_own_sign() {
    let signed = |bits: u32| (-1 << (bits - 1), (1 << (bits - 1)) - 1);
    let d = r![2].ty(D);
    let (first, last) = signed(16);
    assert_takes(first, last, |value| mov(S8, d, Imm::w(value)));
    assert_takes(first, last, |value| add3(S8, d, Imm16::w(value), d, d));
    assert_takes(0, 0xffff, |value| mov(S8, d, Imm::uw(value)));
    assert_takes(0, 0xffff, |value| add3(S8, d, d, d, Imm16::uw(value)));
    let (first, last) = signed(32);
    assert_takes(first, last, |value| mov(S8, d, Imm::d(value)));
    assert_takes(first, last, jmpi);
    assert_takes(first, last, |value| goto(S8, 16, value));
    assert_takes(0, 0xffff_ffff, |value| mov(S8, d, Imm::ud(value)));
    assert_takes(0, 0xffff_ffff, |value| mov(S8, d, Imm::v(value)));
    assert_takes(0, 0xffff_ffff, |value| mov(S8, d, Imm::uv(value)));
    assert_takes(0, 0xffff_ffff, |value| mov(S8, d, Imm::vf(value)));
    assert_takes(0, 0xffff_ffff, |value| sync(Wait::AllRead).tokens(Tokens::only(value)));
    assert_takes(-512, 511, |value| mov(S8, d, Indirect::new(0).offset(value).ty(D)));
    assert_refused(mov_q(S4, r![2].ty(Q), 1_u64 << 63), "`src0`");
    assert_refused(mov_uq(S4, r![2].ty(UQ), -1), "`src0`");

    // Mesa packs both of these offsets as signed numbers, although it prints them unsigned.
    let load = Message::load(Sfid::Ugm, AddressSize::A32, DataSize::D32);
    let flat = |value: i64| send(S16, r![20:21], r![10:11], NULL, load).surface(Surface::flat(value));
    let (first, last) = signed(20);
    assert_takes(first, last, flat);
    let text = Instruction::<XeHpg>::new(flat(-4)).unwrap().display().syntax(Syntax::Iga).to_string();
    assert_eq!(text, "send.ugm (16|M0) r20 r10 null:0 0xFFFFC000 0x04200500");
    let by_table = send(S8, r![4], r![2], NULL, load.address_type(AddressType::Bti));
    assert_takes(-2048, 2047, |value| by_table.surface(Surface::table(3).offset(value)));
    assert_takes(0, 255, |value| by_table.surface(Surface::table(value)));
}
