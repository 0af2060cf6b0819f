//! Writing AMDHSA code objects of version 5, the files that ROCm loads. None has been run on a GPU yet.

mod descriptor;
mod elf;
mod inputs;
mod metadata;
pub(crate) mod processor;
mod survey;

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use isa_core::{Program, RegisterRange};

pub use self::inputs::Input;
use self::inputs::Inputs;
use self::processor::Family;
pub use self::processor::Processor;
use self::survey::Registers;

/// What a scalar load's offset reaches on every target.
const MAX_PARAMETER_BYTES: u32 = 1 << 20;
const MAX_SHARED: u32 = 64 * 1024;
const MAX_THREADS: u32 = 1024;

/// Why a code object cannot be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kernel: String,
    message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "kernel `{}`: {}", self.kernel, self.message)
    }
}

impl core::error::Error for Error {}

#[derive(Clone, Copy, Debug)]
struct Parameter {
    offset: u32,
    size: u32,
    alignment: u32,
    is_buffer: bool,
}

/// What the driver must know about a kernel for the target `T`, beside its code.
#[derive(Clone, Debug)]
pub struct Kernel<T: Processor> {
    options: Options,
    target: PhantomData<T>,
}

#[derive(Clone, Debug, Default)]
struct Options {
    name: String,
    inputs: Option<Inputs>,
    parameters: Vec<Parameter>,
    shared: u32,
    stack: u32,
    scalars: Option<u32>,
    vectors: Option<u32>,
    accumulators: Option<u32>,
    block_size: Option<[u32; 3]>,
}

impl Options {
    fn error(&self, message: impl Into<String>) -> Error {
        Error { kernel: self.name.clone(), message: message.into() }
    }

    fn inputs(&self) -> Inputs {
        self.inputs.unwrap_or_default()
    }

    fn parameters_end(&self) -> u32 {
        self.parameters.last().map_or(0, |last| last.offset + last.size)
    }

    /// Scalar loads read whole words.
    fn parameter_bytes(&self) -> u32 {
        self.parameters_end().next_multiple_of(4)
    }

    fn threads(&self) -> u32 {
        self.block_size.map_or(MAX_THREADS, |size| size.into_iter().fold(1, u32::saturating_mul))
    }

    fn add_parameter(&mut self, size: u32, alignment: u32, is_buffer: bool) -> Result<u32, Error> {
        if size == 0 || !alignment.is_power_of_two() || alignment > 16 {
            return Err(self.error("a parameter has at least one byte, and an alignment of 1, 2, 4, 8 or 16"));
        }
        let offset = self.parameters_end().next_multiple_of(alignment);
        if offset.saturating_add(size) > MAX_PARAMETER_BYTES {
            return Err(self.error("the parameters take more than 1 MiB"));
        }
        self.parameters.push(Parameter { offset, size, alignment, is_buffer });
        Ok(offset)
    }
}

impl<T: Processor> Kernel<T> {
    /// A kernel without inputs, parameters, shared memory or stack.
    pub fn new(name: impl Into<String>) -> Self {
        Self { options: Options { name: name.into(), ..Options::default() }, target: PhantomData }
    }

    /// Asks for values in registers at the kernel's start, and returns where each is. The places depend on the whole
    /// set, so there is one call for all of them.
    ///
    /// # Errors
    /// If it is called twice, or the target has no such input.
    pub fn inputs<const N: usize>(&mut self, inputs: [Input; N]) -> Result<[RegisterRange; N], Error> {
        if self.options.inputs.is_some() {
            return Err(self.options.error("all inputs must be asked for at once"));
        }
        let set = Inputs::of(&inputs);
        let places: Result<Vec<RegisterRange>, String> = inputs.iter().map(|&it| set.place(it, &T::TRAITS)).collect();
        let places = places.map_err(|message| self.options.error(message))?;
        self.options.inputs = Some(set);
        Ok(core::array::from_fn(|at| places[at]))
    }

    /// Adds a parameter that is passed by value, and returns its offset from [`Input::Parameters`].
    ///
    /// # Errors
    /// If the size is zero, the alignment is not a power of two up to 16, or the parameters pass 1 MiB.
    pub fn parameter(&mut self, size: u32, alignment: u32) -> Result<u32, Error> {
        self.options.add_parameter(size, alignment, false)
    }

    /// Adds a parameter that points to global memory, and returns its offset from [`Input::Parameters`].
    ///
    /// # Errors
    /// If the parameters pass 1 MiB.
    pub fn buffer_parameter(&mut self) -> Result<u32, Error> {
        self.options.add_parameter(8, 8, true)
    }

    /// Adds static shared memory (LDS), and returns its address. With a size of zero, that is where dynamic shared
    /// memory starts, if nothing is added later.
    ///
    /// # Errors
    /// If the alignment is not a power of two up to 1,024, or the memory passes 64 KiB.
    pub fn shared_memory(&mut self, size: u32, alignment: u32) -> Result<u32, Error> {
        if !alignment.is_power_of_two() || alignment > 1024 {
            return Err(self.options.error("shared memory has an alignment that is a power of two up to 1,024"));
        }
        let address = self.options.shared.next_multiple_of(alignment);
        if address.saturating_add(size) > MAX_SHARED {
            return Err(self.options.error("the shared memory is more than 64 KiB"));
        }
        self.options.shared = address + size;
        Ok(address)
    }

    /// Sets the bytes of private (scratch) memory that each thread needs. On gfx803 and gfx900 the kernel must ask
    /// for [`Input::StackOffset`].
    pub fn stack(&mut self, bytes: u32) -> &mut Self {
        self.options.stack = bytes;
        self
    }

    /// Sets how many registers from `s0` the kernel uses, for code that does not show it.
    pub fn scalar_registers(&mut self, count: u32) -> &mut Self {
        self.options.scalars = Some(count);
        self
    }

    /// Sets how many registers from `v0` the kernel uses, for code that does not show it.
    pub fn vector_registers(&mut self, count: u32) -> &mut Self {
        self.options.vectors = Some(count);
        self
    }

    /// Sets how many registers from `a0` the kernel uses on gfx942, for code that does not show it.
    pub fn accumulator_registers(&mut self, count: u32) -> &mut Self {
        self.options.accumulators = Some(count);
        self
    }

    /// Declares the only size of a block (workgroup) that the kernel may be started with.
    pub fn block_size(&mut self, threads: [u32; 3]) -> &mut Self {
        self.options.block_size = Some(threads);
        self
    }

    fn check(&self) -> Result<(), Error> {
        let options = &self.options;
        let is_name_byte = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');
        let name = options.name.as_bytes();
        if name.first().is_none_or(u8::is_ascii_digit) || !name.iter().copied().all(is_name_byte) {
            Err(options.error("a name is made of letters, digits, `_` and `$`, and does not start with a digit"))
        } else if options.stack > T::TRAITS.max_stack {
            Err(options.error(format!("a stack has at most {} bytes", T::TRAITS.max_stack)))
        } else if options.stack > 0 && T::TRAITS.family == Family::Gcn && !options.inputs().has(Input::StackOffset) {
            Err(options.error("on this target, a kernel with a stack needs the input `StackOffset`"))
        } else if !(1..=MAX_THREADS).contains(&options.threads()) {
            Err(options.error("a block has 1 to 1,024 threads"))
        } else {
            Ok(())
        }
    }
}

/// A kernel with its code, and what was found in that.
struct Entry<'a> {
    options: &'a Options,
    code: &'a [u8],
    registers: Registers,
}

/// A code object with these kernels. Registers are counted in the code.
///
/// # Errors
/// If a name is invalid or comes twice, a size is out of range, some code is not an instruction or could run past
/// its end, or a number of registers is too small or is not given where the code does not show it.
pub fn write<T: Processor>(kernels: &[(&Kernel<T>, &Program<T>)]) -> Result<Vec<u8>, Error> {
    let mut names = BTreeSet::new();
    let mut entries = Vec::with_capacity(kernels.len());
    for &(kernel, program) in kernels {
        let options = &kernel.options;
        kernel.check()?;
        if !names.insert(&options.name) {
            return Err(options.error("another kernel has this name"));
        }
        let registers = Registers::of(program, options).map_err(|message| options.error(message))?;
        entries.push(Entry { options, code: program.bytes(), registers });
    }
    Ok(elf::write(&entries, &metadata::write(&entries, T::NAME, &T::TRAITS), &T::TRAITS))
}
