//! The metadata note, in MessagePack. Keys are sorted, as LLVM writes them.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use rmp::encode::{self, ByteBuf};

use super::processor::{Family, Traits};
use super::{Entry, Parameter};

enum Value {
    Number(u32),
    Text(String),
    List(Vec<Value>),
    Map(Vec<(&'static str, Value)>),
}

use Value::{List, Map, Number, Text};

impl Value {
    // Writing to a `ByteBuf` cannot fail.
    fn write(&self, out: &mut ByteBuf) {
        match self {
            Number(number) => _ = encode::write_uint(out, (*number).into()),
            Text(text) => _ = encode::write_str(out, text),
            List(items) => {
                _ = encode::write_array_len(out, items.len() as u32);
                items.iter().for_each(|item| item.write(out));
            }
            Map(entries) => {
                _ = encode::write_map_len(out, entries.len() as u32);
                for (key, value) in entries {
                    _ = encode::write_str(out, key);
                    value.write(out);
                }
            }
        }
    }
}

fn map<const N: usize>(entries: [(&'static str, Option<Value>); N]) -> Value {
    Map(entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect())
}

fn parameter(parameter: &Parameter) -> Value {
    map([
        (".address_space", parameter.is_buffer.then(|| Text("global".into()))),
        (".offset", Some(Number(parameter.offset))),
        (".size", Some(Number(parameter.size))),
        (".value_kind", Some(Text(if parameter.is_buffer { "global_buffer" } else { "by_value" }.into()))),
    ])
}

fn kernel(entry: &Entry<'_>, traits: &Traits) -> Value {
    let options = entry.options;
    let parameters: Vec<Value> = options.parameters.iter().map(parameter).collect();
    map([
        (".agpr_count", (traits.family == Family::Cdna3).then_some(Number(entry.registers.accumulators))),
        (".args", Some(List(parameters))),
        (".group_segment_fixed_size", Some(Number(options.shared))),
        (".kernarg_segment_align", Some(Number(options.parameters.iter().map(|it| it.alignment).fold(4, u32::max)))),
        (".kernarg_segment_size", Some(Number(options.parameter_bytes()))),
        (".max_flat_workgroup_size", Some(Number(entry.registers.most_threads))),
        (".name", Some(Text(options.name.clone()))),
        (".private_segment_fixed_size", Some(Number(options.stack))),
        (".reqd_workgroup_size", options.block_size.map(|size| List(size.map(Number).into()))),
        (".sgpr_count", Some(Number(entry.registers.scalars))),
        (".symbol", Some(Text(format!("{}.kd", options.name)))),
        (".vgpr_count", Some(Number(entry.registers.all_vectors()))),
        (".wavefront_size", Some(Number(traits.lanes))),
        (".workgroup_processor_mode", (traits.family == Family::Rdna4).then_some(Number(1))),
    ])
}

pub(super) fn write(entries: &[Entry<'_>], processor: &str, traits: &Traits) -> Vec<u8> {
    let mut out = ByteBuf::with_capacity(1024);
    Map(vec![
        ("amdhsa.kernels", List(entries.iter().map(|entry| kernel(entry, traits)).collect())),
        ("amdhsa.target", Text(format!("amdgcn-amd-amdhsa--{processor}"))),
        ("amdhsa.version", List(vec![Number(1), Number(2)])),
    ])
    .write(&mut out);
    out.into_vec()
}
