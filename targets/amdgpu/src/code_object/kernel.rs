//! What a Rust program says about a kernel, beside its code.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use isa_core::RegisterRange;

use super::descriptor::{self, Values};
use super::inputs::{Input, Inputs};
use super::{Hidden, MAX_THREADS, Processor, Setting};

/// What a scalar load's offset reaches on every target.
const MAX_PARAMETER_BYTES: u32 = 1 << 20;

/// Why a code object cannot be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kernel: Option<String>,
    message: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kernel.iter().try_for_each(|name| write!(f, "kernel `{}`: ", name.escape_debug()))?;
        f.write_str(&self.message)
    }
}

impl core::error::Error for Error {}

impl From<isa_kernel::Error> for Error {
    fn from(error: isa_kernel::Error) -> Self {
        Self { kernel: None, message: error.to_string() }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Parameter {
    pub offset: u32,
    pub size: u32,
    pub alignment: u32,
    pub is_buffer: bool,
}

/// What the driver must know about a kernel for the target `T`, beside its code.
#[derive(Clone, Debug)]
pub struct Kernel<T: Processor> {
    pub(super) options: Options,
    target: PhantomData<T>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub name: String,
    inputs: Option<Inputs>,
    pub parameters: Vec<Parameter>,
    pub shared: u32,
    pub stack: u32,
    pub scalars: Option<u32>,
    pub vectors: Option<u32>,
    pub accumulators: Option<u32>,
    pub block_size: Option<[u32; 3]>,
    pub hidden: BTreeSet<Hidden>,
    pub settings: Values,
}

impl Options {
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error { kernel: Some(self.name.clone()), message: message.into() }
    }

    pub fn inputs(&self) -> Inputs {
        self.inputs.unwrap_or_default()
    }

    fn parameters_end(&self) -> u32 {
        self.parameters.last().map_or(0, |last| last.offset + last.size)
    }

    /// Scalar loads read whole words.
    pub fn parameter_bytes(&self) -> u32 {
        if self.hidden.is_empty() {
            self.parameters_end().next_multiple_of(4)
        } else {
            self.hidden_start() + Hidden::BYTES
        }
    }

    pub fn hidden_start(&self) -> u32 {
        self.parameters_end().next_multiple_of(8)
    }

    pub fn has_stack(&self) -> bool {
        self.stack > 0 || self.settings.get("uses_dynamic_stack") == Some(&1)
    }

    pub fn threads(&self) -> u32 {
        self.block_size.map_or(MAX_THREADS, |size| size.into_iter().fold(1, u32::saturating_mul))
    }

    fn add_parameter(&mut self, size: u32, alignment: u32, is_buffer: bool) -> Result<u32, Error> {
        if size == 0 || !alignment.is_power_of_two() || alignment > 16 {
            return Err(self.error("a parameter has at least one byte, and an alignment of 1, 2, 4, 8 or 16"));
        }
        if !self.hidden.is_empty() {
            return Err(self.error("parameters come before the hidden ones"));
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
        let places = self.inputs_from(&inputs)?;
        Ok(core::array::from_fn(|at| places[at]))
    }

    /// As [`inputs`](Self::inputs), for a list that is made at run time.
    ///
    /// # Errors
    /// The same.
    pub fn inputs_from(&mut self, inputs: &[Input]) -> Result<Vec<RegisterRange>, Error> {
        if self.options.inputs.is_some() {
            return Err(self.options.error("all inputs must be asked for at once"));
        }
        let set = Inputs::of(inputs);
        let places: Result<Vec<RegisterRange>, String> = inputs.iter().map(|&it| set.place(it, &T::TRAITS)).collect();
        let places = places.map_err(|message| self.options.error(message))?;
        self.options.inputs = Some(set);
        Ok(places)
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

    /// Asks the driver for a value after the parameters, and returns its offset from [`Input::Parameters`]. No
    /// parameter can be added after that.
    pub fn hidden_parameter(&mut self, hidden: Hidden) -> u32 {
        self.options.hidden.insert(hidden);
        self.options.hidden_start() + hidden.layout().1
    }

    /// Changes how the kernel starts.
    ///
    /// # Errors
    /// If the target has no such setting.
    pub fn set(&mut self, setting: Setting) -> Result<&mut Self, Error> {
        let (name, value) = setting.field();
        if descriptor::named(name, &T::TRAITS).is_none() {
            return Err(self.options.error(format!("{} has no setting `{setting:?}`", T::NAME)));
        }
        self.options.settings.insert(name, value);
        Ok(self)
    }

    /// Adds static shared memory (LDS), and returns its address. With a size of zero, that is where dynamic shared
    /// memory starts, if nothing is added later.
    ///
    /// # Errors
    /// If the alignment is not a power of two up to 1,024, or the memory passes 64 KiB (160 on gfx950).
    pub fn shared_memory(&mut self, size: u32, alignment: u32) -> Result<u32, Error> {
        if !alignment.is_power_of_two() || alignment > 1024 {
            return Err(self.options.error("shared memory has an alignment that is a power of two up to 1,024"));
        }
        let address = self.options.shared.next_multiple_of(alignment);
        let most = T::TRAITS.most_shared();
        if address.saturating_add(size) > most * 1024 {
            return Err(self.options.error(format!("the shared memory is more than {most} KiB")));
        }
        self.options.shared = address + size;
        Ok(address)
    }

    /// Sets the bytes of private (scratch) memory that each thread needs. Before gfx942 the kernel must ask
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

    /// Sets how many registers from `a0` the kernel uses on CDNA, for code that does not show it.
    pub fn accumulator_registers(&mut self, count: u32) -> &mut Self {
        self.options.accumulators = Some(count);
        self
    }

    /// Declares the only size of a block (workgroup) that the kernel may be started with.
    pub fn block_size(&mut self, threads: [u32; 3]) -> &mut Self {
        self.options.block_size = Some(threads);
        self
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let options = &self.options;
        let is_name_byte = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$');
        let name = options.name.as_bytes();
        if name.first().is_none_or(u8::is_ascii_digit) || !name.iter().copied().all(is_name_byte) {
            Err(options.error("a name is made of letters, digits, `_` and `$`, and does not start with a digit"))
        } else if options.stack > T::TRAITS.max_stack {
            Err(options.error(format!("a stack has at most {} bytes", T::TRAITS.max_stack)))
        } else if options.has_stack() && T::TRAITS.is_gcn() && !options.inputs().has(Input::StackOffset) {
            Err(options.error("on this target, a kernel with a stack needs the input `StackOffset`"))
        } else if !(1..=MAX_THREADS).contains(&options.threads()) {
            Err(options.error("a block has 1 to 1,024 threads"))
        } else {
            Ok(())
        }
    }
}
