//! The time that one instruction takes to encode, decode, print and parse. `docs/performance.md` has the method.
//!
//! `ISA_CORPUS` names a folder with real code as `TARGET.bin`. A target without such a file is left out.

use std::fmt::Write;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use isa_core::{Build, Dynamic, Instruction, IntoOperand, Operand, Target};
use isa_harness::timing::best;
use isa_harness::{Random, bytes_of};

const COUNT: usize = 4096;

fn time_encoding<I: Copy>(inputs: &[I], encode: impl Fn(I, &mut [u8; 16])) -> f64 {
    let mut out = vec![[0; 16]; inputs.len()];
    best(700, inputs.len(), || {
        black_box(inputs).iter().zip(&mut out).for_each(|(&input, slot)| encode(input, slot));
        black_box(&mut out);
    })
}

#[inline(always)]
fn store<T: Target>(builder: impl Build<T>, slot: &mut [u8; 16]) {
    match Instruction::new(builder) {
        Ok(instruction) => slot[..instruction.size()].copy_from_slice(&instruction.bytes()),
        Err(_) => unreachable!("the operands are valid"),
    }
}

/// Both encoders get register numbers that are known only at run time, and both check their range.
fn compare(name: &str, built: impl Fn([u32; 3], &mut [u8; 16]), by_hand: impl Fn([u32; 3], &mut [u8; 16])) {
    let mut random = Random::seeded();
    let inputs: Vec<[u32; 3]> = (0..COUNT).map(|_| [0; 3].map(|_| random.bits() as u32 % 48 * 2)).collect();
    for &input in &inputs {
        let (mut one, mut other): ([u8; 16], [u8; 16]) = Default::default();
        built(input, &mut one);
        by_hand(input, &mut other);
        assert_eq!(one, other, "{name}");
    }
    let built = time_encoding(&inputs, built);
    let by_hand = time_encoding(&inputs, by_hand);
    println!("encode {name:28} {built:6.2} ns, by hand {by_hand:5.2} ns: {:.2}x", built / by_hand);
}

#[inline(always)]
fn valid<V, E>(made: Result<V, E>) -> V {
    made.unwrap_or_else(|_| unreachable!("the register exists"))
}

fn encode_amd() {
    use isa_gfx12::*;
    let v = |index: u32| valid(Vgpr::new(index));
    compare(
        "gfx1200 v_add_f32",
        |[d, a, b], slot| store::<Gfx1200>(v_add_f32(v(d), v(a), v(b)), slot),
        |[d, a, b], slot| {
            assert!(d < 256 && a < 256 && b < 256);
            slot[..4].copy_from_slice(&(3 << 25 | d << 17 | b << 9 | 256 | a).to_le_bytes());
        },
    );
    compare(
        "gfx1200 v_fma_f32",
        |[d, a, b], slot| store::<Gfx1200>(v_fma_f32(v(d), -v(a), v(b), 1.0), slot),
        |[d, a, b], slot| {
            assert!(d < 256 && a < 256 && b < 256);
            let high: u64 = (1 << 29 | 242 << 18 | (256 | b) << 9 | 256 | a).into();
            slot[..8].copy_from_slice(&(high << 32 | 0xd613_0000 | u64::from(d)).to_le_bytes());
        },
    );
    compare(
        "gfx1200 s_load_b32",
        |[d, a, b], slot| store::<Gfx1200>(s_load_b32(valid(Sgpr::new(d)), valid(Sgpr::<2>::at(a))).offset(b), slot),
        |[d, a, b], slot| {
            assert!(d < 106 && a < 105 && a % 2 == 0 && b < 1 << 23);
            slot[..8].copy_from_slice(
                &(u64::from(124 << 25 | b) << 32 | u64::from(0xf400_0000 | d << 6 | a >> 1)).to_le_bytes(),
            );
        },
    );

    // As in compiled code, most sources are vector registers.
    let mut random = Random::seeded();
    let mut source = || match random.bits() as u32 {
        drawn @ ..0xc000_0000 => v(drawn % 256).into_operand(),
        drawn @ ..0xe000_0000 => valid(Sgpr::new(drawn % 106)).into_operand(),
        drawn => (drawn % 128).into_operand(),
    };
    let inputs: Vec<(Operand, Vgpr)> = (0..COUNT as u32).map(|at| (source(), v(at % 256))).collect();
    let nanoseconds = time_encoding(&inputs, |(a, b), slot| store::<Gfx1200>(v_add_nc_u32(b, a, b), slot));
    println!("encode {:28} {nanoseconds:6.2} ns", "gfx1200, kinds at run time");
}

fn encode_others() {
    let inputs: Vec<[u32; 3]> = (0..COUNT as u32).map(|at| [at % 120, at * 7 % 120, at * 13 % 120]).collect();
    let hopper: f64 = time_encoding(&inputs, |[d, a, b], slot| {
        use isa_sm90::*;
        let r = |index: u32| valid(Reg::new(index));
        store::<Sm90a>(fadd(r(d), r(a), r(b)).control(Control::new(4)), slot);
    });
    let xe = time_encoding(&inputs, |[d, a, b], slot| {
        use isa_xe::*;
        let r = |index: u32| valid(Grf::new(index)).ty(Type::F);
        store::<XeHpg>(add(Simd::S8, r(d), r(a), r(b)), slot);
    });
    println!("encode {:28} {hopper:6.2} ns\nencode {:28} {xe:6.2} ns", "sm_90a FADD", "xe-hpg add");
}

/// Opcodes and registers that are known only at run time, as in a back end's own representation.
fn time_dynamic<T: Target, const N: usize, const M: usize>(
    name: &str,
    opcodes: &[T::Opcode],
    operand: impl Fn(usize, u32) -> Operand,
    modifiers: [(T::Field, Operand); M],
) {
    let mut random = Random::seeded();
    let mut draw = |below: usize| random.bits() as usize % below;
    let input = |_| (opcodes[draw(opcodes.len())], std::array::from_fn(|at| operand(at, draw(48) as u32 * 2)));
    let inputs: Vec<(T::Opcode, [Operand; N])> = (0..COUNT).map(input).collect();
    let inputs = Vec::from_iter(&inputs);
    let modifiers = black_box(&modifiers);
    let built = time_encoding(&inputs, |(opcode, operands), slot| {
        let builder = Dynamic::new(*opcode, operands.iter().copied());
        match modifiers.first() {
            Some(&(field, value)) => store::<T>(builder.with(field, value), slot),
            None => store(builder, slot),
        }
    });
    let borrowed = time_encoding(&inputs, |(opcode, operands), slot| {
        store(valid(Instruction::<T>::from_operands(*opcode, operands, modifiers)), slot);
    });
    println!("Dynamic {name:27} {built:6.2} ns, from_operands {borrowed:5.2} ns");
}

fn encode_dynamic() {
    {
        use isa_gfx12::Opcode::*;
        use isa_gfx12::*;
        let v = |_, index| valid(Vgpr::new(index)).into_operand();
        let opcodes = [VAddF32, VMulF32, VAddNcU32, VAndB32, VLshlrevB32];
        time_dynamic::<Gfx1200, 3, 0>("gfx1200 VOP2", &opcodes, v, []);
        time_dynamic::<Gfx1200, 4, 0>("gfx1200 VOP3", &[VFmaF32, VMadU32U24, VAdd3U32], v, []);
        time_dynamic::<Gfx1200, 3, 1>("gfx1200 with clamp", &opcodes[..3], v, [(Field::Clamp, true.into_operand())]);
    }
    {
        use isa_sm90::*;
        let r = |_, index| valid(Reg::new(index)).into_operand();
        let control = [(Field::Control, Control::new(4).into_operand())];
        time_dynamic::<Sm90a, 3, 1>("sm_90a FADD, FMUL", &[Opcode::Fadd, Opcode::Fmul], r, control);
    }
    use isa_xe::*;
    let r =
        |at, index| if at == 0 { Simd::S8.into_operand() } else { valid(Grf::new(index)).ty(Type::F).into_operand() };
    time_dynamic::<XeHpg, 4, 0>("xe-hpg add, mul", &[Opcode::Add, Opcode::Mul], r, []);
}

/// A target's name, and what times its decoding, printing and parsing once more.
type Reading = (&'static str, Box<dyn Fn() -> [f64; 3]>);

fn real_code<T: Target>(folder: &Path) -> Option<Reading> {
    let file = std::fs::read(folder.join(format!("{}.bin", T::NAME))).ok()?;
    let mut instructions = Vec::new();
    let mut rest: &[u8] = &file;
    while instructions.len() < 200_000 && rest.len() >= 16 {
        let decoded: Option<Instruction<T>> = Instruction::decode(rest).ok();
        rest = &rest[decoded.map_or(4, |instruction| instruction.size())..];
        instructions.extend(decoded);
    }
    let code = bytes_of(&instructions);
    let lines: Vec<String> = instructions.iter().map(|instruction| format!("{instruction:#}")).collect();
    let round = move || {
        let count = lines.len();
        let mut text = String::new();
        let decode =
            best(5, count, || assert_eq!(Instruction::<T>::decode_all(&code).flatten().map(black_box).count(), count));
        let print = best(1, count, || {
            for instruction in &instructions {
                text.clear();
                write!(text, "{instruction}").expect("a string grows");
            }
        });
        let parse =
            best(1, count, || assert!(lines.iter().all(|line| black_box(line.parse::<Instruction<T>>()).is_ok())));
        [decode, print, parse]
    };
    Some((T::NAME, Box::new(round)))
}

/// The targets take turns, so that a busy spell of the machine does not fall on one of them.
fn read_real_code(folder: &Path) {
    let readings = [
        real_code::<isa_gfx12::Gfx1200>(folder),
        real_code::<isa_gfx11::Gfx1100>(folder),
        real_code::<isa_gfx9::Gfx950>(folder),
        real_code::<isa_gfx9::Gfx942>(folder),
        real_code::<isa_gfx9::Gfx90a>(folder),
        real_code::<isa_sm80::Sm80>(folder),
        real_code::<isa_sm90::Sm90a>(folder),
        real_code::<isa_sm100::Sm100a>(folder),
        real_code::<isa_sm100::Sm120a>(folder),
        real_code::<isa_xe::XeHpg>(folder),
    ];
    let readings = Vec::from_iter(readings.into_iter().flatten());
    let mut best = vec![[f64::MAX; 3]; readings.len()];
    for _ in 0..15 {
        for (best, (_, round)) in best.iter_mut().zip(&readings) {
            best.iter_mut().zip(round()).for_each(|(best, time)| *best = best.min(time));
        }
    }
    for ([decode, print, parse], (name, _)) in best.iter().zip(&readings) {
        println!("{name:8} decode {decode:5.1} ns, print {print:4.0} ns, parse {parse:4.0} ns");
    }
}

fn main() {
    encode_amd();
    encode_others();
    encode_dynamic();
    if let Some(folder) = std::env::var_os("ISA_CORPUS").map(PathBuf::from) {
        read_real_code(&folder);
    }
}
