//! The PTX that the comparisons compile.

use isa_core::Target;

use crate::{cuda, tools};

pub const ADDRESSES: &str = include_str!("ptx/addresses.ptx");
pub const ATTRIBUTES: &str = include_str!("ptx/attributes.ptx");
pub const MBARRIERS: &str = include_str!("ptx/mbarriers.ptx");
pub const POINTERS: &str = include_str!("ptx/pointers.ptx");
pub const SAXPY: &str = include_str!("ptx/saxpy.ptx");

/// The lines for a chip. `// Only CHIP…` starts a part for some chips, and `// All chips` ends it.
fn lines<T: Target>(source: &str) -> impl Iterator<Item = &str> {
    let mut applies = true;
    source.lines().filter(move |line| {
        match line.trim().strip_prefix("// Only ") {
            Some(chips) => applies = chips.split(' ').any(|chip| chip == T::NAME),
            None => applies |= line.trim() == "// All chips",
        }
        applies && !line.starts_with("//")
    })
}

/// The path of a file with a chip's lines of a source, and its name in place of `CHIP`.
pub fn file<T: Target>(source: &str) -> String {
    tools::file("source.ptx", Vec::from_iter(lines::<T>(source)).join("\n").replace("CHIP", T::NAME))
}

/// The path of the cubin that ptxas makes of a source.
pub fn ptxas<T: Target>(source: &str, level: &str) -> String {
    let cubin = tools::file("ptxas.cubin", "");
    cuda::run("ptxas", &["-arch", T::NAME, level, "-o", &cubin], &file::<T>(source));
    cubin
}

/// Kernels with each opcode that ptxas was seen to emit.
pub fn statements<T: Target>() -> String {
    kernels_of(each_statement::<T>())
}

/// The statements for that.
pub fn each_statement<T: Target>() -> impl Iterator<Item = &'static str> {
    lines::<T>(include_str!("ptx/statements.ptx"))
}

/// Kernels in which each kind of unit reads what each kind has just written.
pub fn pairs<T: Target>() -> String {
    let pairs_of =
        |writer: &'static str| lines::<T>(include_str!("ptx/readers.ptx")).map(move |it| [writer, it].join(" "));
    let pairs = Vec::from_iter(lines::<T>(include_str!("ptx/writers.ptx")).flat_map(pairs_of));
    kernels_of(pairs.iter().map(String::as_str))
}

/// Two kernels for each statement: one whose values differ among threads, and one for the uniform datapath.
pub fn kernels_of<'a>(statements: impl IntoIterator<Item = &'a str>) -> String {
    let mut source = String::from(".version 9.3\n.target CHIP\n.address_size 64\n");
    let types = [('h', "b16"), ('r', "b32"), ('d', "b64"), ('f', "f32"), ('g', "f64")];
    for (line, statement) in statements.into_iter().enumerate() {
        for (space, base) in [("global", "own"), ("param", "values")] {
            let mut loads = String::new();
            let mut stores = String::new();
            let registers = types.iter().flat_map(|(letter, ty)| (0..4).map(move |n| (format!("{letter}{n}"), ty)));
            for (slot, (name, ty)) in registers.enumerate().filter(|(_, (name, _))| statement.contains(name)) {
                loads += &format!(".reg .{ty} {name}; ld.{space}.{ty} {name}, [{base}+{}];", 8 * slot);
                stores += &format!("st.global.{ty} [own+{}], {name};", 256 + 8 * slot);
            }
            source += &format!(
                ".visible .entry {space}_{line}(.param .u64 all, .param .align 8 .b8 values[160]) {{
                    .reg .b64 own; .reg .b32 thread; .reg .pred p<2>;
                    ld.param.u64 own, [all]; mov.u32 thread, %tid.x; mad.wide.u32 own, thread, 512, own;
                    setp.lt.u32 p0, thread, 9; setp.lt.u32 p1, thread, 19;
                    {loads} {statement} {stores} @p0 st.global.u32 [own+508], thread; ret;
                }}\n"
            );
        }
    }
    source
}
