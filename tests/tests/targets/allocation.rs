//! What each vendor's instructions ask of the allocator, and the helpers' refusals. The `jit` example runs whole programs.

use isa_core::{Program, RegisterRange, Target};

/// The instructions whose mnemonic starts so.
fn lines<T: Target>(program: &Program<T>, start: &str) -> Vec<String> {
    let all = program.instructions().map(|decoded| decoded.unwrap().1.to_string());
    all.filter(|line| line.starts_with(start)).collect()
}

/// The registers that the last instruction with this start names, in the order of its fields.
fn named<T: Target>(program: &Program<T>, start: &str) -> Vec<RegisterRange> {
    let mut all = program.instructions().map(|decoded| decoded.unwrap().1);
    let last = all.by_ref().filter(|instruction| instruction.to_string().starts_with(start)).last().unwrap();
    last.accesses().iter().filter(|access| !access.implicit).map(|access| access.registers).collect()
}

mod gfx12 {
    use isa_gfx12::*;

    use super::*;

    fn written<const N: usize>(f: &mut Function<Gfx1200>) -> Vgpr<N> {
        let value = f.register();
        f.constant(value, vec![0; 4 * N]).unwrap();
        value
    }

    #[test]
    fn the_halves_of_a_pair_get_different_banks() {
        let mut f = Function::<Gfx1200>::new();
        // In this order, the lowest numbers would put each source of the second half in the first half's bank.
        let [a, b, _, _, c, d] = [(); 6].map(|()| written::<1>(&mut f));
        let [x, y]: [Vgpr; 2] = f.registers();
        f.push(v_dual_mul_f32(x, a, b, Dual::add_f32(y, c, d))).unwrap();
        f.push(v_dual_mul_f32(a, x, c, Dual::add_f32(d, y, b))).unwrap();
        let pairs = lines(&f.finish().unwrap(), "v_dual");
        assert_eq!(pairs.len(), 2);
        for pair in pairs {
            let numbers =
                Vec::from_iter(pair.split([' ', ',']).filter_map(|it| it.strip_prefix('v')?.parse::<u32>().ok()));
            let [x, a, b, y, c, d] = numbers[..] else { panic!("{pair}") };
            assert!(x % 2 != y % 2 && a % 4 != c % 4 && b % 4 != d % 4, "{pair}");
        }
    }

    #[test]
    fn an_early_result_keeps_off_its_sources_and_another_takes_their_place() {
        let overlaps = |is_early: bool| {
            let mut f = Function::<Gfx1200>::new();
            let [a, c] = [written::<2>(&mut f), written::<2>(&mut f)];
            let b = written::<1>(&mut f);
            let result: Vgpr<2> = f.register();
            if is_early { f.push(v_qsad_pk_u16_u8(result, a, b, c)) } else { f.push(v_fma_f64(result, a, a, c)) }
                .unwrap();
            let registers = named(&f.finish().unwrap(), if is_early { "v_qsad" } else { "v_fma" });
            registers[1..].iter().any(|source| source.overlaps(registers[0]))
        };
        assert_eq!([true, false].map(overlaps), [false, true]);
    }

    #[test]
    fn a_half_past_v127_takes_the_longer_encoding() {
        let mut f = Function::<Gfx1200>::new();
        (0..4).for_each(|block| f.reserve(Vgpr::span(32 * block, 32).unwrap()));
        let value = written::<1>(&mut f);
        f.push(v_cvt_f32_f16(value, value.hi())).unwrap();
        assert_eq!(lines(&f.finish().unwrap(), "v_cvt"), ["v_cvt_f32_f16_e64 v128, v128.h op_sel:[1,0]"]);
    }

    #[test]
    fn a_mask_is_as_wide_as_the_wave() {
        assert_eq!(Function::<Gfx1200>::new().condition().count(), 1);
        assert_eq!(Function::<Gfx1200Wave64>::new().condition().count(), 2);
        assert!(Function::<Gfx1200Wave64>::new().begin_if(VCC_LO).is_err());
    }

    #[test]
    fn blocks_must_nest_and_end() {
        let mut f = Function::<Gfx1200>::new();
        assert!(f.begin_else().is_err() && f.end_if().is_err() && f.end_loop().is_err() && f.break_if(VCC_LO).is_err());
        assert!(f.begin_if(v![0]).is_err() && f.end_if().is_err() && f.is_empty());
        f.begin_loop().unwrap();
        assert!(f.end_loop().unwrap_err().to_string().contains("never end"));
        let line = line!() + 1;
        f.begin_if(VCC_LO).unwrap();
        f.break_if(VCC_LO).unwrap();
        f.begin_else().unwrap();
        assert!(f.begin_else().is_err() && f.end_loop().is_err());
        let error = f.finish().unwrap_err().to_string();
        assert!(error.contains(&format!("allocation.rs:{line}:")) && error.contains("no `end_if`"), "{error}");
    }

    #[test]
    fn sums_and_constants_of_a_wrong_shape_are_refused() {
        let mut f = Function::<Gfx1200>::new();
        let refusals = [
            f.constant(v![0:1], 1_u32.to_le_bytes()),
            f.constant(v![0], 1_u64.to_le_bytes()),
            f.add_wide(v![0], v![2], 1),
            f.add_wide(v![1:2], v![0:1], 1),
            f.add_wide(v![0:1], v![0:1], v![2]),
            f.add_wide(v![0:1], v![0:1], -v![2:3]),
            f.add_wide(v![0:1], v![0:1], 1.5),
            f.add_wide(s![0:1], v![0:1], 1),
            f.add_scaled(v![0:1], v![2:3], v![1], 4),
            f.add_scaled(v![0:1], v![2:3], v![4:5], 4),
        ];
        assert!(refusals.iter().all(Result::is_err) && f.is_empty(), "{refusals:?}");
    }

    #[test]
    fn an_error_in_a_helper_names_the_line_that_called_it() {
        let mut f = Function::<Gfx1200>::new();
        let unwritten: Vgpr<2> = f.register();
        let line = line!() + 1;
        f.add_wide(v![0:1], unwritten, 1).unwrap();
        let error = f.finish().unwrap_err().to_string();
        assert!(
            error.contains(&format!("allocation.rs:{line}:")) && error.contains("before anything writes"),
            "{error}"
        );
    }
}

#[test]
fn gfx942_has_virtual_accumulators_and_aligned_pairs() {
    use isa_gfx9::*;
    let mut f = Function::<Gfx942>::new();
    let sum: Agpr<4> = f.register();
    let factor: Vgpr<2> = f.register();
    f.constant(sum, [0.0_f32, 0.0, 0.0, 2.5].map(f32::to_le_bytes).as_flattened()).unwrap();
    f.constant(factor, [0; 8]).unwrap();
    f.push(v_mfma_f32_16x16x16_f16(sum, factor, factor, sum)).unwrap();
    f.push(v_mov_b32(v![0], v![0])).unwrap();
    let program = f.finish().unwrap();
    assert_eq!(lines(&program, "v_mfma"), ["v_mfma_f32_16x16x16_f16 a[0:3], v[2:3], v[2:3], a[0:3]"]);
    assert_eq!(lines(&program, "v_mov")[0], "v_mov_b32_e32 v1, 0x40200000");
    assert_eq!(lines(&program, "v_accvgpr")[2..], ["v_accvgpr_write_b32 a2, 0", "v_accvgpr_write_b32 a3, v1"]);
    assert_eq!(Usage::of(&program).to_string(), "4 Vgpr, 4 Agpr, occupancy 8");
}

#[test]
fn sm_90a_has_sixteen_levels_of_blocks() {
    use isa_sm90::*;
    let nested = |depth: usize| {
        let mut f = Function::<Sm90a>::new();
        assert!(f.begin_if(r![0]).is_err() && f.begin_if(up![0]).is_err() && f.is_empty());
        (0..depth).for_each(|_| f.begin_if(!p![0]).unwrap());
        (0..depth).for_each(|_| f.end_if().unwrap());
        f.push(exit()).unwrap();
        f.finish()
    };
    assert_eq!(lines(&nested(16).unwrap(), "@P0 BRA").len(), 16);
    assert!(nested(17).unwrap_err().to_string().contains("ConvergenceBarrier"));
}

#[test]
fn xe_has_128_registers_unless_the_budget_says_more() {
    use isa_xe::*;
    let filled = |budget: Option<u32>| {
        let mut f = Function::<XeHpg>::new();
        budget.into_iter().for_each(|count| f.budget::<Grf>(count));
        let all: [Grf<2>; 65] = f.registers();
        all.iter().chain(&all).for_each(|&pair| f.constant(pair, [0; 4]).unwrap());
        f.finish().map(|program| Usage::of(&program).to_string())
    };
    assert!(filled(None).unwrap_err().to_string().contains("128"));
    assert_eq!(filled(Some(256)).unwrap(), "130 Grf, occupancy 4");
}
