//! Compares code objects with those that llvm-mc and ld.lld make of the same kernels.

use isa_amdgpu::code_object::{self, Format, Input, Kernel, Object, Processor};
use isa_core::Target;
use pretty_assertions::assert_eq;

use super::{Chip, llvm};
use crate::{program, tools};

/// A kernel as llvm-mc is told about it. llvm-mc counts the registers of the descriptor by itself.
pub struct Twin {
    name: &'static str,
    code: String,
    /// `.amdhsa_` directives without that prefix, separated by commas.
    directives: String,
    /// Entries of the kernel's YAML map.
    metadata: String,
}

fn quietly(tool: &str, arguments: &[&str]) -> String {
    tools::quietly(llvm(tool).args(arguments))
}

fn link<T: Target>(chip: Chip, twins: &[Twin]) -> String {
    let version = if chip.name::<T>().ends_with("generic") { 6 } else { 5 };
    let mut source = format!(".amdhsa_code_object_version {version}\n");
    let mut kernels = String::new();
    for Twin { name, code, directives, metadata } in twins {
        source += ".set .amdgcn.next_free_vgpr, 0\n.set .amdgcn.next_free_sgpr, 0\n";
        source += &format!(".text\n.globl {name}\n.protected {name}\n.type {name},@function\n.p2align 8\n");
        source += &format!("{name}:\n{code}\n.size {name}, . - {name}\n.rodata\n.p2align 6\n.amdhsa_kernel {name}\n");
        let usual =
            "next_free_vgpr .amdgcn.next_free_vgpr, next_free_sgpr .amdgcn.next_free_sgpr, float_denorm_mode_32 3";
        let is_given = |usual: &&str| directives.contains(usual.split_whitespace().next().unwrap());
        for directive in usual.split(',').filter(|it| !is_given(it)).chain(directives.split(',')) {
            source += &format!(".amdhsa_{}\n", directive.trim());
        }
        source += ".end_amdhsa_kernel\n";
        kernels += &format!("  - {{ .name: {name}, .symbol: {name}.kd, {} }}\n", metadata.replace('\n', " "));
    }
    source += &format!(
        ".amdgpu_metadata\n---\namdhsa.kernels:\n{kernels}amdhsa.target: amdgcn-amd-amdhsa--{}\n",
        chip.name::<T>()
    );
    source += "amdhsa.version: [1, 2]\n...\n.end_amdgpu_metadata\n";
    let object = tools::file("llvm.o", "");
    let library = tools::file("llvm.co", "");
    tools::quietly(chip.llvm_mc::<T>().args(["--filetype=obj", &tools::file("llvm.s", source), "-o", &object]));
    quietly("ld.lld", &["-shared", &object, "-o", &library]);
    library
}

/// All that a loader takes from a file, without the addresses.
fn contents(chip: Chip, path: &str, twins: &[Twin]) -> Vec<String> {
    quietly("llvm-readelf", &["--all", "--hash-symbols", path]);
    let header = quietly("llvm-readelf", &["--file-header", path]);
    let is_identity = |line: &&str| ["ABI", "Type", "Machine", "Flags"].iter().any(|word| line.contains(word));
    let mut lines: Vec<String> = header.lines().filter(is_identity).map(String::from).collect();
    lines.extend(quietly("llvm-readelf", &["--notes", path]).lines().map(String::from));

    let bytes = std::fs::read(path).unwrap();
    let number = |text: &str| usize::from_str_radix(text.trim_start_matches("0x"), 16).unwrap();
    let table = |option: &str| -> Vec<Vec<String>> {
        let output = quietly("llvm-readelf", &[option, path]);
        output.lines().map(|line| line.split_whitespace().map(String::from).collect()).collect()
    };
    let segments = table("--segments");
    let symbols = table("--hash-symbols");
    // The address of a symbol that the hash table leads to, and the bytes that are loaded there.
    let mut loaded = |name: &str| {
        let symbol = symbols.iter().find(|row| row.last().is_some_and(|last| last == name)).unwrap();
        let address = number(&symbol[2]);
        let size = symbol[3].parse::<usize>().unwrap();
        let holds = |row: &&Vec<String>| (number(&row[2])..number(&row[2]) + number(&row[4])).contains(&address);
        let segment = segments.iter().filter(|row| row.first().is_some_and(|it| it == "LOAD")).find(holds).unwrap();
        lines.push(format!("{name}: {:?} in a segment {:?}", &symbol[3..7], &segment[6..]));
        (address, bytes[address - number(&segment[2]) + number(&segment[1])..][..size].to_vec())
    };
    let mut images = Vec::new();
    for Twin { name, .. } in twins {
        let (start, code) = loaded(name);
        let (place, mut descriptor) = loaded(&format!("{name}.kd"));
        assert!(start % 256 == 0 && place % 64 == 0);
        assert_eq!(descriptor.drain(16..24).collect::<Vec<u8>>(), (start as u64 - place as u64).to_le_bytes());
        images.extend([format!("{code:02x?}"), format!("{descriptor:02x?}")]);
        let fields = format!("--disassemble-symbols={name}.kd");
        let features = format!("--mattr={}", chip.features);
        let listing = quietly("llvm-objdump", &["-D", &fields, &features, path]);
        assert!(listing.contains(".end_amdhsa_kernel"), "{listing}");
        images.extend(listing.lines().filter(|line| line.contains(".amdhsa_")).map(String::from));
        assert!(!quietly("llvm-objdump", &["-d", &features, path]).contains(".long"));
    }
    [lines, images].concat()
}

/// Checks that a loader takes the same from our object as from LLVM's.
pub fn agree<T: Target>(chip: Chip, ours: &[u8], twins: &[Twin]) {
    assert_eq!(contents(chip, &tools::file("ours.co", ours), twins), contents(chip, &link::<T>(chip, twins), twins));
}

/// Why the kernel cannot be written with these lines as its code, or nothing.
pub fn objection<T: Processor>(kernel: &Kernel<T>, lines: &[&str]) -> String {
    code_object::write(&[(kernel, &program(lines))]).err().map_or(String::new(), |error| error.to_string())
}

/// Writes one object with all the kernels, and compares it.
pub fn all_agree<T: Processor>(chip: Chip, kernels: Vec<(Kernel<T>, Twin)>) {
    let (kernels, twins): (Vec<_>, Vec<_>) = kernels.into_iter().unzip();
    let programs = Vec::from_iter(twins.iter().map(|twin| program(&Vec::from_iter(twin.code.lines()))));
    agree::<T>(
        chip,
        &code_object::write_for(chip.name::<T>(), &kernels.iter().zip(&programs).collect::<Vec<_>>()).unwrap(),
        &twins,
    );
}

/// The text of a function in an object.
pub fn code_of<T: Format>(object: &[u8], name: &str) -> String {
    let instructions = Object::<T>::read(object).unwrap().instructions(name).unwrap();
    instructions.iter().map(|(_, instruction)| format!("{instruction}\n")).collect()
}

/// The saxpy of the examples, less the code and what depends on the target.
pub fn saxpy(code: &str, directives: &str, metadata: &str) -> Twin {
    let value = |offset: u32| format!("{{ .offset: {offset}, .size: 4, .value_kind: by_value }}");
    let buffer = |at: u32| format!("{{ .offset: {at}, .size: 8, .value_kind: global_buffer, .address_space: global }}");
    Twin {
        name: "saxpy",
        code: code.into(),
        directives: format!("kernarg_size 28, user_sgpr_kernarg_segment_ptr 1, {directives}"),
        metadata: format!(
            ".args: [{}], .kernarg_segment_size: 28, .kernarg_segment_align: 8, .group_segment_fixed_size: 0,
            .private_segment_fixed_size: 0, .max_flat_workgroup_size: 256, .reqd_workgroup_size: [256, 1, 1],
            {metadata}",
            [value(0), value(4), buffer(8), buffer(16), value(24)].join(", ")
        ),
    }
}

/// A kernel that asks for nothing.
pub fn bare<T: Processor>(name: &'static str, code: &str, directives: &str, metadata: &str) -> (Kernel<T>, Twin) {
    let directives = format!("system_sgpr_workgroup_id_x 0, {directives}");
    let metadata = format!(
        ".args: [], .kernarg_segment_size: 0, .kernarg_segment_align: 4, .group_segment_fixed_size: 0,
        .private_segment_fixed_size: 0, {metadata}"
    );
    (Kernel::new(name), Twin { name, code: format!("{code}\ns_endpgm"), directives, metadata })
}

/// A kernel with memory of every kind, and with `inputs`. These include all that every target has.
pub fn full<T: Processor, const N: usize>(inputs: [Input; N], directives: &str, metadata: &str) -> (Kernel<T>, Twin) {
    let mut kernel = Kernel::new("full");
    kernel.inputs(inputs).unwrap();
    assert_eq!([kernel.parameter(1, 1), kernel.parameter(18, 16)], [Ok(0), Ok(16)]);
    assert_eq!([kernel.shared_memory(6, 2), kernel.shared_memory(1000, 8)], [Ok(0), Ok(8)]);
    kernel.stack(48).block_size([8, 4, 2]);
    let directives = format!(
        "kernarg_size 36, group_segment_fixed_size 1008, private_segment_fixed_size 48, user_sgpr_dispatch_ptr 1,
        user_sgpr_queue_ptr 1, user_sgpr_kernarg_segment_ptr 1, user_sgpr_dispatch_id 1, system_sgpr_workgroup_id_y 1,
        system_sgpr_workgroup_id_z 1, system_vgpr_workitem_id 2, {directives}"
    );
    let metadata = format!(
        ".args: [{{ .offset: 0, .size: 1, .value_kind: by_value }},
        {{ .offset: 16, .size: 18, .value_kind: by_value }}],
        .kernarg_segment_size: 36, .kernarg_segment_align: 16, .group_segment_fixed_size: 1008,
        .private_segment_fixed_size: 48, .max_flat_workgroup_size: 64, .reqd_workgroup_size: [8, 4, 2], {metadata}"
    );
    let code = "v_mov_b32 v16, s26\nv_cmp_eq_u32 v0, v1\ns_endpgm".into();
    (kernel, Twin { name: "full", code, directives, metadata })
}
