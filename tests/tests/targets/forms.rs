//! What an opcode's forms say holds for its instructions.

use std::collections::BTreeSet;

use isa_core::form::{Form, When};
use isa_core::property::{CLOBBERS_EARLY, HAS_SIDE_EFFECT, LOADS, STORES};
use isa_core::{Flow, Instruction, Named, RegisterRange, Role, Target};
use isa_harness::{assert_none, draw, has_text, sample_count};
use isa_tests::{for_every_family, for_every_target};
use pretty_assertions::assert_eq;

for_every_target! {
    a_form_agrees_with_its_instructions,
    every_form_does_something,
}

for_every_family! {
    a_class_has_just_the_registers_that_fit,
}

fn agrees(said: When, holds: bool) -> bool {
    said != if holds { When::Never } else { When::Always }
}

fn a_form_agrees_with_its_instructions<T: Target>() {
    let mut faults = Vec::new();
    for it in draw::<T>(sample_count(2), has_text).concat() {
        let form = Form::from(it);
        let mut expect = |holds: bool, what: String| faults.extend((!holds).then(|| format!("{it:#}: {what}")));
        expect(Form::of(it.opcode()).any(|own| own == form) && form.encoding() == it.encoding(), "its form".into());
        for flag in [LOADS, STORES, HAS_SIDE_EFFECT, CLOBBERS_EARLY] {
            expect(agrees(form.is(flag), it.is(flag)), format!("{flag:?}"));
        }
        expect(agrees(form.ends_block(), !matches!(it.flow(), Flow::Next | Flow::Call)), "its flow".into());
        expect(form.can_be_predicated() || !it.is_predicated(), "its predicate".into());
        for (slot, (field, value)) in form.slots().zip(it.fields()) {
            let size = slot.size_with(value).filter(|&size| size <= it.size() || it.is_compact());
            expect(slot.field() == field && size.is_some(), format!("{value} as {field:?}"));
        }
        let classes = Vec::from_iter(form.slots().flat_map(|slot| slot.classes()));
        for (path, value) in it.parts() {
            let Some(registers) = value.unmarked().get::<RegisterRange>() else { continue };
            let is_listed = classes.iter().any(|class| class.path() == path && class.contains(registers));
            expect(is_listed, format!("{registers} at {path:?}"));
        }
        for access in it.accesses() {
            let of_fields = classes.iter().filter(|class| access.is_of(class.path()[0]));
            let implicit = form.implicit().filter(|own| access.implicit && own.registers.shares_file(access.registers));
            let mut said = (of_fields.filter_map(|class| Some((class.role()?, class.is_tied()))))
                .chain(implicit.map(|own| (own.role, own.is_tied)));
            // Registers that start past the end of their file are written in part.
            let is_excused = it.is_predicated() || access.from != 0 || access.implicit && access.role == Role::Update;
            let has_role = said.any(|(role, is_tied)| {
                (role == Role::Read) == (access.role == Role::Read)
                    && (is_excused || agrees(is_tied, access.role == Role::Update))
            });
            let is_early = it.is(CLOBBERS_EARLY) && access.role != Role::Read;
            expect(has_role && access.is_early == is_early, format!("{access:?}"));
        }
    }
    assert_none(faults);
}

/// The encoders are the judge of what fits, and a class is worked out from the decoder's checks.
fn a_class_has_just_the_registers_that_fit<T: Target>() {
    let mut faults = Vec::new();
    let mut seen = BTreeSet::new();
    for it in draw::<T>(2, has_text).concat() {
        for (slot, (field, value)) in Form::from(it).slots().zip(it.fields()) {
            let Some(old) = value.unmarked().get::<RegisterRange>().filter(|old| old.is_numbered()) else { continue };
            if !seen.insert((it.encoding().name(), field.name(), old.file(), old.count(), slot.to_string())) {
                continue;
            }
            let classes = Vec::from_iter(slot.classes().into_iter().filter(|class| class.path() == [field]));
            let members = Vec::from_iter(classes.iter().flat_map(|class| class.members(old.count())));
            let moved = (0..256).map(|index| old.__at((index, old.__place().1), old.count() as u8));
            for new in moved.filter(|new| new.is_numbered()) {
                if members.contains(&new) != slot.fits(value.map_registers(|_| new)) {
                    faults.push(format!("{slot:?} and {new}"));
                    break;
                }
            }
        }
    }
    assert_none(faults);
    assert!(seen.len() > 20);
}

/// A compiler may drop an instruction that does none of these, so a missing flag shows here.
fn every_form_does_something<T: Target>() {
    let is_idle = |form: &Form<T>| {
        let roles = form.slots().flat_map(|slot| slot.classes()).filter_map(|class| class.role());
        let writes = roles.chain(form.implicit().map(|it| it.role)).any(|role| role != Role::Read);
        !writes && form.flow().0 == Flow::Next && [STORES, HAS_SIDE_EFFECT].map(|it| form.is(it)) == [When::Never; 2]
    };
    let forms = Vec::from_iter(T::Opcode::ALL.iter().flat_map(|&opcode| Form::<T>::of(opcode)));
    assert_eq!(forms.len(), Instruction::<T>::form_count());
    assert_none(forms.into_iter().filter(is_idle).map(|form| format!("{form:?}")));
}

/// A letter for each flag that holds: loads, stores, a side effect (`!`), and an early clobber.
fn flags<T: Target>(instruction: Instruction<T>) -> String {
    let all = [('l', LOADS), ('s', STORES), ('!', HAS_SIDE_EFFECT), ('e', CLOBBERS_EARLY)];
    all.into_iter().filter(|(_, flag)| instruction.is(*flag)).map(|(letter, _)| letter).collect()
}

/// Each row has some flags, and the opcodes all of whose instructions have just those.
fn assert_flags<T: Target>(rows: &[(&str, &str)]) {
    for (wanted, names) in rows {
        for name in names.split(' ') {
            let all = [('l', LOADS), ('s', STORES), ('!', HAS_SIDE_EFFECT), ('e', CLOBBERS_EARLY)];
            for form in Form::<T>::of(T::Opcode::from_name(name).expect(name)) {
                let found = all.iter().filter(|(_, flag)| form.is(*flag) == When::Always).map(|(letter, _)| letter);
                assert_eq!(String::from_iter(found), *wanted, "{form:?}");
            }
        }
    }
}

#[test]
fn amd_declares_its_flags() {
    assert_flags::<isa_gfx12::Gfx1200>(&[
        ("", "v_add_f32 v_mad_co_u64_u32 s_mov_b32 s_branch ds_bpermute_b32 image_get_resinfo"),
        ("l", "s_load_b32 global_load_b32 ds_load_b32 image_sample ds_param_load"),
        ("s", "global_store_b32 ds_store_b32 buffer_store_b8"),
        ("ls", "global_atomic_add_f32 ds_add_u32 ds_append"),
        (
            "!",
            "s_barrier_signal s_barrier_wait s_wait_loadcnt s_waitcnt s_sendmsg s_setreg_b32 s_getreg_b32 global_inv",
        ),
        ("e", "v_mqsad_u32_u8 v_qsad_pk_u16_u8 v_wmma_f32_16x16x16_f16 v_swmmac_f32_16x16x32_f16"),
    ]);
    assert_flags::<isa_gfx9::Gfx942>(&[
        ("", "v_mad_u64_u32 v_mfma_f32_16x16x16_f16"),
        ("ls", "global_load_lds_dword s_atomic_add"),
        ("!", "s_barrier s_memtime s_dcache_discard buffer_wbl2"),
        ("e", "v_mfma_f32_32x32x8_f16"),
    ]);
}

#[test]
fn nvidia_declares_its_flags() {
    assert_flags::<isa_sm90::Sm90a>(&[
        ("", "fadd imad mov shfl hmma bra qspc"),
        ("l", "ld ldg ldl lds ldsm ldc uldc tex tld suld_p"),
        ("s", "st stg stl sts stsm sust_d"),
        ("ls", "atom atomg atoms_cas redg ldgsts stas suatom sured"),
        ("!", "bar_sync membar depbar bssy bsync warpsync cctl utmapf setctaid warpgroup_arrive"),
        ("ls!", "utmaldg utmastg ublkcp syncs_arrive syncs_exch"),
        ("l!e", "hgmma igmma_rs"),
    ]);
    let of_text = |text: &str| flags::<isa_sm90::Sm90a>(text.parse().unwrap());
    let texts = ["S2R R0, SR_TID.X", "CS2R R0, SR_CLOCKLO", "LDG.E.MMIO.GPU R0, [R2]"];
    assert_eq!(texts.map(of_text), ["", "!", "l!"]);
}

#[test]
fn xe_declares_its_flags() {
    use isa_xe::*;
    let sent = |message: Message| flags::<XeHpg>(send(Simd::S8, r![1], r![2], NULL, message).build().unwrap());
    let load = Message::load(Sfid::Ugm, AddressSize::A64, DataSize::D32);
    let store = Message::store(Sfid::Ugm, AddressSize::A64, DataSize::D32);
    let of_unit = |unit, descriptor: u32| Message::raw(unit, descriptor);
    let add = of_unit(Sfid::Slm, 0x50c);
    let fence = Message::fence(Sfid::Ugm, Scope::Gpu);
    assert_eq!([load, store, add, fence, Message::gateway(Gateway::Barrier)].map(sent), ["l", "s", "ls", "!", "!"]);
    let ports = [(Sfid::Hdc0, 0), (Sfid::Hdc0, 8), (Sfid::Hdc0, 7), (Sfid::Hdc1, 1), (Sfid::Hdc1, 2), (Sfid::Hdc1, 9)];
    assert_eq!(ports.map(|(unit, kind)| sent(of_unit(unit, kind << 14))), ["l", "s", "!", "l", "ls", "s"]);

    let moved = |size, dst| flags::<XeHpg>(mov(size, dst, r![4].ty(Type::W)).build().unwrap());
    let [word, dword] = [Type::W, Type::D].map(|ty| r![2].ty(ty));
    let all = [(Simd::S8, dword), (Simd::S16, word), (Simd::S16, dword), (Simd::S16, word.stride(Stride::H2))];
    assert_eq!(all.map(|(size, dst)| moved(size, dst)), ["", "", "e", "e"]);
}

#[test]
fn operands_have_class_width_alignment_and_ties() {
    use isa_gfx12::*;
    let classes = |opcode, field| Form::<Gfx1200>::of(opcode).next().unwrap().slot(field).unwrap().classes();
    let first = |opcode, field| {
        let class = classes(opcode, field).remove(0);
        (class.file(), class.count(), class.alignment(0), class.role().unwrap(), class.is_tied())
    };
    assert_eq!(first(Opcode::SLoadB256, Field::Sdata), ("Sgpr", Some(8), 4, Role::Write, When::Never));
    assert_eq!(first(Opcode::SLoadB256, Field::Sbase), ("Sgpr", Some(2), 2, Role::Read, When::Never));
    assert_eq!(first(Opcode::VFmacF32, Field::Vdst), ("Vgpr", Some(1), 1, Role::Update, When::Always));
    assert_eq!(first(Opcode::DsLoadU8D16, Field::Vdst), ("Vgpr", Some(1), 1, Role::Write, When::Always));
    assert_eq!(first(Opcode::ImageLoad, Field::Vdata), ("Vgpr", None, 1, Role::Write, When::Sometimes));
    // The short encoding names a half in the top bit of the number.
    assert_eq!(classes(Opcode::VAddF16, Field::Vdst)[0].members(0).count(), 128);
    assert_eq!(
        classes(Opcode::VDualMulF32, Field::Second).iter().filter(|it| it.role() == Some(Role::Write)).count(),
        1
    );
}

#[test]
fn immediates_fit_by_type_and_by_their_own_rules() {
    use isa_gfx12::*;
    let slot = |opcode, field| Form::<Gfx1200>::of(opcode).next().unwrap().slot(field).unwrap();
    let offsets = [-(1 << 23) - 1, -4, 0, (1 << 23) - 1, 1 << 23];
    assert_eq!(offsets.map(|it| slot(Opcode::SLoadB32, Field::Offset).fits(it)), [false, true, true, true, false]);
    assert_eq!(
        offsets.map(|it| slot(Opcode::SBufferLoadB32, Field::Offset).fits(it)),
        [false, false, true, true, false]
    );
    let sizes = [1.0, 2.5, 0.1].map(|it| slot(Opcode::VAddF32, Field::Src0).size_with(it));
    assert_eq!(sizes, [Some(4), Some(8), None]);
    assert!(!slot(Opcode::VAddF32, Field::Src1).fits(1.0));
}
