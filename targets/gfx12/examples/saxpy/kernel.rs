//! The example's kernel. It has run in an emulator, and not on a GPU.

use std::error::Error;

use isa_gfx12::code_object::{self, Input, Kernel};
use isa_gfx12::*;

/// The threads of a block are `1 << BLOCK_BITS`.
const BLOCK_BITS: u32 = 8;

/// `saxpy(n: u32, a: f32, x: *const f32, y: *mut f32, threads: u32)` sets `y[i] = a * x[i] + y[i]` for `i < n`.
///
/// A block has 256 threads, and `threads` is those of the whole grid. `n` is at most 2^30.
pub fn saxpy() -> Result<Vec<u8>, Box<dyn Error>> {
    let mut kernel: Kernel<Gfx1200> = Kernel::new("saxpy");
    kernel.block_size([1 << BLOCK_BITS, 1, 1]);
    let [parameters, block, thread] = kernel.inputs([Input::Parameters, Input::BlockX, Input::ThreadX])?;

    let mut f = Function::new();
    let [n, a, threads]: [Sgpr; 3] = f.registers();
    let [x, y]: [Sgpr<2>; 2] = f.registers();
    let [i, offset, term, sum]: [Vgpr; 4] = f.registers();
    let is_past = f.condition();
    f.push(s_load_b32(n, parameters).offset(kernel.parameter(4, 4)?))?;
    f.push(s_load_b32(a, parameters).offset(kernel.parameter(4, 4)?))?;
    f.push(s_load_b64(x, parameters).offset(kernel.buffer_parameter()?))?;
    f.push(s_load_b64(y, parameters).offset(kernel.buffer_parameter()?))?;
    f.push(s_load_b32(threads, parameters).offset(kernel.parameter(4, 4)?))?;
    // With one row of threads in a block, the other coordinates in `thread` are zero.
    f.push(v_lshl_or_b32(i, block, BLOCK_BITS, thread))?;

    f.begin_loop()?;
    f.push(v_cmp_le_u32(is_past, n, i))?;
    f.break_if(is_past)?;
    f.push(v_lshlrev_b32(offset, 2, i))?;
    f.push(global_load_b32(term, offset, x))?;
    f.push(global_load_b32(sum, offset, y))?;
    f.push(v_add_nc_u32(i, threads, i))?;
    f.push(v_fmac_f32(sum, a, term))?;
    f.push(global_store_b32(offset, sum, y))?;
    f.end_loop()?;
    f.push(s_endpgm())?;
    Ok(code_object::write(&[(&kernel, &f.finish()?)])?)
}
