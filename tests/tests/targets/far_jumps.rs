//! AMD's branches past 128 KiB.

use isa_gfx9::address::far_jump;
use isa_gfx9::*;

const GAP: usize = 40_000;

fn program(lends: bool) -> Result<Program<Gfx900>, BuildError> {
    let mut code = Code::new();
    if lends {
        code.lend(far_jump(s![8:9])?);
    }
    let [top, end] = [(); 2].map(|()| code.label());
    code.bind(top)?;
    code.push(s_cbranch_scc1(end))?;
    code.push(s_branch(top))?;
    (0..GAP).try_for_each(|_| code.push(s_nop(0)).map(drop))?;
    code.push(s_branch(top))?;
    code.bind(end)?;
    code.push(s_endpgm())?;
    code.finish()
}

#[test]
fn a_far_branch_needs_registers() {
    assert!(program(false).unwrap_err().to_string().contains("cannot reach"));
    assert!(far_jump::<Gfx900>(v![8:9]).is_err());
}

#[test]
fn a_far_branch_adds_its_distance_and_keeps_scc() {
    let program = program(true).unwrap();
    let lines = program.instructions().map(|it| format!("{:#}", it.unwrap().1)).filter(|line| line != "s_nop 0");
    // A far jump has 32 bytes, and each distance counts from the end of its `s_getpc_b64`.
    let far = |distance: i64, high: &str| {
        format!(
            "s_getpc_b64 s[8:9]; s_addc_u32 s8, s8, {:#x}; s_addc_u32 s9, s9, lit({high}); \
             s_bitcmp1_b32 s8, 0; s_bitset0_b32 s8, 0; s_setpc_b64 s[8:9]",
            distance as u32
        )
    };
    let second = 8 + 32 + 4 + 4 * GAP as i64;
    let [forward, back] = [far(second + 32 - 12, "0x0"), far(-second - 4, "0xffffffff")];
    let expected = format!("s_cbranch_scc1 1; s_branch 8; {forward}; s_branch 65525; {back}; s_endpgm");
    assert_eq!(Vec::from_iter(lines).join("; "), expected);
}
