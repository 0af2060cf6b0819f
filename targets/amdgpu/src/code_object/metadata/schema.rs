//! The keys that metadata must have, and the types of those that the driver reads.

use alloc::format;

use super::{Fault, Node, Value, yaml};

enum Type {
    Integer,
    Boolean,
    Text,
    /// One of these words, which commas part.
    Word(&'static str),
    /// With its length, if that is fixed.
    List(&'static Type, Option<usize>),
    /// Keys that share a type, and whether they are required. Other keys may hold anything.
    Map(&'static [(&'static str, bool, Type)]),
}

use Type::{Boolean, Integer, List, Map, Text, Word};

const VALUE_KINDS: &str = "\
    by_value, global_buffer, dynamic_shared_pointer, sampler, image, pipe, queue, hidden_block_count_x, \
    hidden_block_count_y, hidden_block_count_z, hidden_group_size_x, hidden_group_size_y, hidden_group_size_z, \
    hidden_remainder_x, hidden_remainder_y, hidden_remainder_z, hidden_global_offset_x, hidden_global_offset_y, \
    hidden_global_offset_z, hidden_grid_dims, hidden_none, hidden_printf_buffer, hidden_hostcall_buffer, \
    hidden_heap_v1, hidden_default_queue, hidden_completion_action, hidden_multigrid_sync_arg, \
    hidden_dynamic_lds_size, hidden_private_base, hidden_shared_base, hidden_queue_ptr";

const ARGUMENT: Type = Map(&[
    (".size .offset", true, Integer),
    (".value_kind", true, Word(VALUE_KINDS)),
    (".name .type_name", false, Text),
    (".pointee_align", false, Integer),
    (".address_space", false, Word("private, global, constant, local, generic, region")),
    (".access .actual_access", false, Word("read_only, write_only, read_write")),
    (".is_const .is_restrict .is_volatile .is_pipe", false, Boolean),
]);

const KERNEL: Type = Map(&[
    (".name .symbol", true, Text),
    (".kernarg_segment_size .kernarg_segment_align .group_segment_fixed_size", true, Integer),
    (".private_segment_fixed_size .wavefront_size .sgpr_count .vgpr_count .max_flat_workgroup_size", true, Integer),
    (".language", false, Word("OpenCL C, OpenCL C++, HCC, HIP, OpenMP, Assembler")),
    (".language_version", false, List(&Integer, Some(2))),
    (".args", false, List(&ARGUMENT, None)),
    (".reqd_workgroup_size .workgroup_size_hint", false, List(&Integer, Some(3))),
    (".vec_type_hint .device_enqueue_symbol", false, Text),
    (".uses_dynamic_stack", false, Boolean),
    (".workgroup_processor_mode .sgpr_spill_count .vgpr_spill_count .uniform_work_group_size", false, Integer),
]);

const ROOT: Type = Map(&[
    ("amdhsa.version", true, List(&Integer, Some(2))),
    ("amdhsa.printf", false, List(&Text, None)),
    ("amdhsa.kernels", true, List(&KERNEL, None)),
]);

/// Text in quotes becomes a number where one is needed.
fn conform(node: &mut Node, expected: &Type) -> Result<(), Fault> {
    if let (Value::Text(text), Integer | Boolean) = (&node.value, expected) {
        node.value = yaml::plain(text);
    }
    let wanted = match (&mut node.value, expected) {
        (Value::Integer(_), Integer) | (Value::Boolean(_), Boolean) | (Value::Text(_), Text) => return Ok(()),
        (Value::Text(text), Word(words)) if words.split(", ").any(|word| word == text) => {
            return Ok(());
        }
        (Value::List(items), List(item, len)) if len.is_none_or(|len| len == items.len()) => {
            return items.iter_mut().try_for_each(|node| conform(node, item));
        }
        (Value::Map(_), Map(rows)) => {
            for (keys, is_required, expected) in *rows {
                for key in keys.split(' ') {
                    match node.get_mut(key) {
                        Some(value) => conform(value, expected)?,
                        None if *is_required => return Err((node.at, format!("this map needs the key `{key}`"))),
                        None => {}
                    }
                }
            }
            return Ok(());
        }
        (_, Integer) => "a whole number".into(),
        (_, Boolean) => "`true` or `false`".into(),
        (_, Text) => "text; put it in quotes".into(),
        (_, Word(words)) => format!("one of: {words}"),
        (_, List(_, Some(len))) => format!("a list of {len} items"),
        (_, List(..)) => "a list".into(),
        (_, Map(_)) => "a map".into(),
    };
    Err((node.at, format!("expected {wanted}")))
}

pub(super) fn check(root: &mut Node) -> Result<(), Fault> {
    conform(root, &ROOT)
}
