//! The example's kernel. It has not run on a GPU.

use std::error::Error;

use isa_gfx12::code_object::{self, Input, Kernel};
use isa_gfx12::*;

/// The threads of a block are `1 << BLOCK_BITS`.
const BLOCK_BITS: u32 = 8;

/// The simplest register allocator: it counts up, and frees nothing.
struct Registers {
    scalars: u32,
    vectors: u32,
}

impl Registers {
    fn scalar<const N: usize>(&mut self) -> Result<Sgpr<N>, BuildError> {
        let first = self.scalars.next_multiple_of(N as u32);
        self.scalars = first + N as u32;
        Sgpr::at(first)
    }

    fn vector(&mut self) -> Result<Vgpr, BuildError> {
        self.vectors += 1;
        Vgpr::new(self.vectors - 1)
    }
}

/// `saxpy(n: u32, a: f32, x: *const f32, y: *mut f32, threads: u32)` sets `y[i] = a * x[i] + y[i]` for `i < n`.
///
/// A block has 256 threads, and `threads` is those of the whole grid. `n` is at most 2^30.
pub fn saxpy() -> Result<Vec<u8>, Box<dyn Error>> {
    let mut kernel: Kernel<Gfx1200> = Kernel::new("saxpy");
    kernel.block_size([1 << BLOCK_BITS, 1, 1]);
    let [parameters, block, thread] = kernel.inputs([Input::Parameters, Input::BlockX, Input::ThreadX])?;
    let mut free = Registers { scalars: parameters.index() + 2, vectors: thread.index() + 1 };
    let n: Sgpr = free.scalar()?;
    let a: Sgpr = free.scalar()?;
    let threads: Sgpr = free.scalar()?;
    let x: Sgpr<2> = free.scalar()?;
    let y: Sgpr<2> = free.scalar()?;
    let [i, offset, term, sum]: [Vgpr; 4] = [free.vector()?, free.vector()?, free.vector()?, free.vector()?];

    let mut code = Function::new();
    let again = code.label();
    let done = code.label();
    code.push(s_load_b32(n, parameters).offset(kernel.parameter(4, 4)?))?;
    code.push(s_load_b32(a, parameters).offset(kernel.parameter(4, 4)?))?;
    code.push(s_load_b64(x, parameters).offset(kernel.buffer_parameter()?))?;
    code.push(s_load_b64(y, parameters).offset(kernel.buffer_parameter()?))?;
    code.push(s_load_b32(threads, parameters).offset(kernel.parameter(4, 4)?))?;
    // With one row of threads in a block, the other coordinates in `thread` are zero.
    code.push(v_lshl_or_b32(i, block, BLOCK_BITS, thread))?;

    // A lane that passes the end turns itself off for good.
    code.bind(again)?;
    code.push(v_cmpx_gt_u32(n, i))?;
    code.push(s_cbranch_execz(done))?;
    code.push(v_lshlrev_b32(offset, 2, i))?;
    code.push(global_load_b32(term, offset, x))?;
    code.push(global_load_b32(sum, offset, y))?;
    code.push(v_add_nc_u32(i, threads, i))?;
    code.push(v_fmac_f32(sum, a, term))?;
    code.push(global_store_b32(offset, sum, y))?;
    code.push(s_branch(again))?;

    code.bind(done)?;
    code.push(s_endpgm())?;
    Ok(code_object::write(&[(&kernel, &code.finish()?)])?)
}
