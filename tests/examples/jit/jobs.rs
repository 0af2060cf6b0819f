//! The kernels, for any chip.

use crate::backend::Source::{self, Float, Integer};
use crate::backend::{Backend, Bits, Compiled, Cooperative, Element, Op, Order, Outcome, Tiling, Value};
use crate::graph::{Argument, Graph, Node};

/// The threads of a block of `fused`.
const THREADS: u32 = 256;
/// The side of a tile.
const TILE: u32 = 16;
/// No chip has registers for more tiles in a row.
const MAX_TILES: u32 = 64;

pub enum Job {
    /// `fused(x: *T, y: *T, out: *T, sums: *f32, n: u32)` stores the graph's value for each `i < n`, and each block's
    /// sum of those.
    Fused(Graph, Element),
    /// `matmul(a: *f16, b: *f16, c: *f32, n: u32, k: u32)` sets `c = a * transpose(b) / 4`. A block is one wave, and
    /// takes so many rows and columns of tiles. Each matrix has under 2^32 elements.
    Matmul([u32; 2]),
}

impl Job {
    pub fn named(name: &str) -> Option<Self> {
        let count = |text: &str| text.parse().ok().filter(|count| (1..=MAX_TILES).contains(count));
        match name.split_once('-')? {
            ("fused", "f16") => Some(Self::Fused(Graph::example(), Element::F16)),
            ("fused", "f32") => Some(Self::Fused(Graph::example(), Element::F32)),
            ("matmul", shape) => shape.split_once('x').and_then(|(r, c)| Some(Self::Matmul([count(r)?, count(c)?]))),
            _ => None,
        }
    }

    pub fn lower<B: Cooperative>(&self, chip: &str) -> Outcome<Compiled> {
        match self {
            Self::Fused(graph, element) => fused(graph, *element, sum_of_block::<B>)?.finish(chip),
            Self::Matmul(tiles) => {
                matmul::<B>(&B::TILING.ok_or("this chip has no matrix instructions")?, *tiles)?.finish(chip)
            }
        }
    }

    /// `fused` then leaves `sums` alone.
    pub fn lower_elementwise<B: Backend>(&self, chip: &str) -> Outcome<Compiled> {
        match self {
            Self::Fused(graph, element) => fused::<B>(graph, *element, |_, _, _, _| Ok(()))?.finish(chip),
            Self::Matmul(_) => Err("this back end has no matrix product".into()),
        }
    }
}

/// Takes the thread's index in the grid, its value, and where the sums go.
type Reduce<B> = fn(&mut B, Value, Value, Value) -> Outcome;

fn fused<B: Backend>(graph: &Graph, element: Element, reduce: Reduce<B>) -> Outcome<B> {
    let (mut b, parameters) = B::start("fused", THREADS, graph.inputs + 2, 1)?;
    let [ref inputs @ .., out, sums, n] = parameters[..] else { return Err("a parameter is missing".into()) };
    let block = b.block(0)?;
    let first = b.apply(Op::ShiftLeft, block, Integer(THREADS.ilog2()))?;
    let thread = b.thread()?;
    let index = b.apply(Op::Add, first, Source::Value(thread))?;

    let is_inside = b.compare(Order::Below, index, Source::Value(n))?;
    b.function().begin_if(is_inside)?;
    let value = evaluate(&mut b, graph, element, inputs, index)?;
    let address = b.address(out, index, element.bytes())?;
    b.store(element, address, value)?;
    b.function().begin_else()?;
    b.function().constant(value, 0.0_f32.to_le_bytes())?;
    b.function().end_if()?;

    reduce(&mut b, index, value, sums)?;
    Ok(b)
}

fn evaluate(b: &mut impl Backend, graph: &Graph, element: Element, inputs: &[Value], index: Value) -> Outcome<Value> {
    let mut values = Vec::new();
    for node in &graph.nodes {
        let value = match *node {
            Node::Input(array) => {
                let address = b.address(inputs[array], index, element.bytes())?;
                b.load(element, address)?
            }
            Node::Table(ref table) => {
                let entry = b.apply(Op::And, index, Integer(table.len() as u32 - 1))?;
                b.look_up(&Vec::from_iter(table.iter().flat_map(|number| number.to_le_bytes())), entry)?
            }
            Node::Binary(op, left, Argument::Node(right)) => b.apply(op, values[left], Source::Value(values[right]))?,
            Node::Binary(op, left, Argument::Constant(number)) => b.apply(op, values[left], Float(number))?,
        };
        values.push(value);
    }
    Ok(values.pop().ok_or("the graph is empty")?)
}

/// Halves the number of terms in each round, through shared memory.
fn sum_of_block<B: Cooperative>(b: &mut B, index: Value, sum: Value, sums: Value) -> Outcome {
    let terms = b.share(4 * THREADS)?;
    let thread = b.apply(Op::And, index, Integer(THREADS - 1))?;
    let own = b.apply(Op::ShiftLeft, thread, Integer(2))?;
    b.store_shared(own, terms, sum)?;
    for half in (0..THREADS.ilog2()).rev().map(|bits| 1 << bits) {
        b.barrier()?;
        let is_left = b.compare(Order::Below, own, Integer(4 * half))?;
        b.function().begin_if(is_left)?;
        let other = b.load_shared(own, terms + 4 * half)?;
        b.compute(Op::AddFloats, sum, sum, Source::Value(other))?;
        if half > 1 {
            b.store_shared(own, terms, sum)?;
        } else {
            let block = b.block(0)?;
            let address = b.address(sums, block, 4)?;
            b.store(Element::F32, address, sum)?;
        }
        b.function().end_if()?;
    }
    Ok(())
}

/// `start` plus some bits of the lane's number.
fn coordinate(b: &mut impl Backend, start: Value, lane: Value, parts: &[Bits]) -> Outcome<Value> {
    parts.iter().try_fold(start, |sum, &Bits { from, count, to }| {
        let shifted = b.apply(Op::ShiftRight, lane, Integer(from))?;
        let bits = b.apply(Op::And, shifted, Integer((1 << count) - 1))?;
        let term = b.apply(Op::ShiftLeft, bits, Integer(to))?;
        b.apply(Op::Add, sum, Source::Value(term))
    })
}

/// The first row of the block's part of `a`, for side 0, or of `b`. They are the row and the column in `c`.
fn corner(b: &mut impl Cooperative, side: usize, tiles: [u32; 2]) -> Outcome<Value> {
    let block = b.block(1 - side)?;
    let size = b.constant(tiles[side] * TILE)?;
    b.multiply(block, size)
}

fn matmul<B: Cooperative>(tiling: &Tiling, tiles: [u32; 2]) -> Outcome<B> {
    let (mut b, parameters) = B::start("matmul", tiling.lanes, 3, 2)?;
    let [ref factors @ .., c, n, k] = parameters[..] else { return Err("a parameter is missing".into()) };
    let lane = b.thread()?;

    let mut addresses = [Vec::new(), Vec::new()];
    for (side, addresses) in addresses.iter_mut().enumerate() {
        let corner = corner(&mut b, side, tiles)?;
        let first_row = coordinate(&mut b, corner, lane, tiling.factor[0])?;
        for down in (0..tiles[side] * TILE).step_by(tiling.rows as usize) {
            let row = b.apply(Op::Add, first_row, Integer(down))?;
            let start = b.multiply(row, k)?;
            let index = coordinate(&mut b, start, lane, tiling.factor[1])?;
            addresses.push(b.address(factors[side], index, 2)?);
        }
    }

    let words = TILE * TILE / tiling.lanes;
    let mut sums = Vec::new();
    for place in (0..tiles[0]).flat_map(|row| (0..tiles[1]).map(move |column| [row, column])) {
        let sum = b.sums(words)?;
        b.function().constant(sum, vec![0; 4 * words as usize])?;
        sums.push((place, sum));
    }

    let done = b.constant(0)?;
    b.function().begin_loop()?;
    let is_over = b.compare(Order::NotBelow, done, Source::Value(k))?;
    b.function().break_if(is_over)?;
    let [left, right] = [0, 1].map(|side| {
        let each = addresses[side].chunks((TILE / tiling.rows) as usize);
        each.map(|addresses| b.load_tile(side == 0, addresses)).collect::<Outcome<Vec<_>>>()
    });
    let [left, right] = [left?, right?];
    for &([row, column], sum) in &sums {
        b.multiply_tiles(sum, left[row as usize], right[column as usize])?;
    }
    for &address in addresses.iter().flatten() {
        b.function().add_wide(address, address, 2 * TILE)?;
    }
    b.compute(Op::Add, done, done, Integer(TILE))?;
    b.function().end_loop()?;

    let [row, column] = [0, 1].map(|side| {
        let corner = corner(&mut b, side, tiles)?;
        coordinate(&mut b, corner, lane, tiling.result[side])
    });
    let [row, column] = [row?, column?];
    for ([tile_row, tile_column], sum) in sums {
        for register in 0..words {
            let [down, across] = (tiling.step)(register);
            let row = b.apply(Op::Add, row, Integer(tile_row * TILE + down))?;
            let start = b.multiply(row, n)?;
            let first = b.apply(Op::Add, start, Source::Value(column))?;
            let index = b.apply(Op::Add, first, Integer(tile_column * TILE + across))?;
            let address = b.address(c, index, 4)?;
            let word = b.read_sum(sum.part(register, 1)?)?;
            let quarter = b.apply(Op::MultiplyFloats, word, Float(0.25))?;
            b.store(Element::F32, address, quarter)?;
        }
    }
    Ok(b)
}
