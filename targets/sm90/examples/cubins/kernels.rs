//! The kernels of the examples, which the tests and the benchmark build too.
#![allow(dead_code)]

use std::error::Error;

use isa_sm90::cubin::{self, Kernel};
use isa_sm90::fence::Scope;
use isa_sm90::*;

/// Where the driver puts the size of a block, the size of the grid, and the memory descriptor.
const BLOCK_SIZE_X: i16 = 0x0;
const GRID_SIZE_X: i16 = 0xc;
const MEMORY_DESCRIPTOR: i16 = 0x208;

/// `saxpy(n: u32, a: f32, x: *const f32, y: *mut f32)` sets `y[i] = a * x[i] + y[i]`, for a grid of any size.
pub fn saxpy() -> Result<Vec<u8>, Box<dyn Error>> {
    let mut kernel = Kernel::new("saxpy");
    let [n, a, x, y]: [Constant; 4] =
        [kernel.parameter(4, 4)?, kernel.parameter(4, 4)?, kernel.buffer_parameter()?, kernel.buffer_parameter()?];

    let mut code = Function::<Sm90a>::new();
    let [index, block, block_size, stride, x_value, y_value]: [Reg; 6] = code.registers();
    let [x_base, y_base, x_at, y_at]: [Reg<2>; 4] = code.registers();
    let [count, factor, grid_size]: [UReg; 3] = code.registers();
    let descriptor: UReg<2> = code.register();
    let is_past = code.condition();
    code.push(s2r(index, Special::TidX))?;
    code.push(s2r(block, Special::CtaIdX))?;
    code.push(ldc(block_size, Constant::new(0, BLOCK_SIZE_X)))?;
    code.push(ldc(x_base, x).size(Size::B64))?;
    code.push(ldc(y_base, y).size(Size::B64))?;
    code.push(uldc(descriptor, Constant::new(0, MEMORY_DESCRIPTOR)).size(Size::B64))?;
    code.push(uldc(count, n))?;
    code.push(uldc(factor, a))?;
    code.push(uldc(grid_size, Constant::new(0, GRID_SIZE_X)))?;
    code.push(imad(index, block, block_size, index))?;
    code.push(imad(stride, block_size, grid_size, RZ))?;

    code.begin_loop()?;
    code.push(isetp(Compare::Ge, is_past, index, count).unsigned())?;
    code.break_if(is_past)?;
    code.add_scaled(x_at, x_base, index, 4)?;
    code.add_scaled(y_at, y_base, index, 4)?;
    code.push(ldg(x_value, x_at).descriptor(descriptor))?;
    code.push(ldg(y_value, y_at).descriptor(descriptor))?;
    code.push(iadd3(index, index, stride, RZ))?;
    code.push(ffma(y_value, x_value, factor, y_value))?;
    code.push(stg(y_at, y_value).descriptor(descriptor))?;
    code.end_loop()?;
    code.push(exit())?;

    Ok(cubin::write(&[(&kernel, &code.finish()?)])?)
}

/// `wgmma(a: *const f16, b: *const f16, c: *mut f32)` multiplies one tile, in one block of 128 threads.
///
/// `a` is 64 rows of 16, `b` is 8 rows of 16, and `c = a * transpose(b)` is 64 rows of 8. All are dense, row by row.
pub fn wgmma() -> Result<Vec<u8>, Box<dyn Error>> {
    // Shared memory holds blocks of 8 rows and 16 bytes: first along K, and then down the rows.
    const BLOCK: u32 = 128;
    const A_BYTES: u32 = 64 * 32;
    let mut kernel = Kernel::new("wgmma");
    kernel.block_size([128, 1, 1]);
    let [a, b, c] = [kernel.buffer_parameter()?, kernel.buffer_parameter()?, kernel.buffer_parameter()?];
    let tiles = kernel.shared_memory(A_BYTES + 8 * 32, BLOCK)?;

    let and: u8 = 0xf0 & 0xcc;
    let or_and: u8 = 0xf0 & 0xcc | 0xaa;

    let mut code = Function::<Sm90a>::new();
    let [product, piece]: [Reg<4>; 2] = code.registers();
    let pointer: Reg<2> = code.register();
    let [thread, place, part]: [Reg; 3] = code.registers();
    let descriptor: UReg<2> = code.register();
    let matrices: UReg<4> = code.register();
    let copies = code.condition();
    code.push(s2r(thread, Special::TidX))?;
    code.push(uldc(descriptor, Constant::new(0, MEMORY_DESCRIPTOR)).size(Size::B64))?;

    // Thread t copies half of row t / 2, to (t / 16) * 256 + (t % 2) * 128 + (t / 2 % 8) * 16.
    code.push(lop3(place, thread, 0x70, RZ, and))?;
    code.push(imad(place, place, 16, RZ))?;
    for (factor, mask) in [(BLOCK, BLOCK), (8, 0x70)] {
        code.push(imad(part, thread, factor, RZ))?;
        code.push(lop3(place, part, mask, place, or_and))?;
    }
    for (source, threads, tile) in [(a, 128, tiles), (b, 16, tiles + A_BYTES)] {
        code.push(isetp(Compare::Lt, copies, thread, threads).unsigned())?;
        code.push(ldc(pointer, source).size(Size::B64))?;
        code.push(imad_wide(pointer, thread, 16, pointer).unsigned())?;
        let load = ldg(piece, pointer).descriptor(descriptor).size(Size::B128);
        code.push(load.guard(copies))?;
        let store = sts(place, piece).offset(tile).size(Size::B128);
        code.push(store.guard(copies))?;
    }
    fence::release(&mut code, Scope::Group)?;
    code.push(fence_view_async(Memory::Shared))?;

    // A descriptor has the address, the step along K and the step down the rows, each in units of 16 bytes.
    for (first, tile) in [(0, tiles), (2, tiles + A_BYTES)] {
        let words = [tile / 16 + ((BLOCK / 16) << 16), 2 * BLOCK / 16];
        code.constant(matrices.part::<2>(first)?, words.map(u32::to_le_bytes).as_flattened())?;
    }
    fence::barrier(&mut code)?;
    code.push(warpgroup_arrive())?;
    let multiply = hgmma(HgmmaShape::N8K16, Accumulator::F32, product, matrices, RZ).uniform_condition(!UPT);
    code.push(multiply.group(GroupScoreboard::Gsb0))?;
    code.push(warpgroup_depbar(0))?;

    // Thread t has two columns of row (t / 32) * 16 + (t % 32) / 4, and of the row 8 below.
    code.push(lop3(place, thread, 0x60, RZ, and))?;
    code.push(iadd3(place, place, thread, RZ))?;
    code.push(ldc(pointer, c).size(Size::B64))?;
    code.push(imad_wide(pointer, place, 8, pointer).unsigned())?;
    for half in 0..2 {
        let pair: Reg<2> = product.part(2 * half)?;
        code.push(stg(pointer, pair).descriptor(descriptor).offset(half * 8 * 32).size(Size::B64))?;
    }
    code.push(exit())?;

    Ok(cubin::write(&[(&kernel, &code.finish()?)])?)
}
