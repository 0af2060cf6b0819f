//! Metadata as MessagePack.

use alloc::vec::Vec;

use rmp::encode::{self, ByteBuf};
use rmp::{Marker, decode};

use super::{MAX_DEPTH, Node, Value};

// Writing to a `ByteBuf` cannot fail.
fn write(node: &Node, out: &mut ByteBuf) {
    match &node.value {
        &Value::Integer(number @ ..0) => _ = encode::write_sint(out, number as i64),
        &Value::Integer(number) => _ = encode::write_uint(out, number as u64),
        Value::Nil => _ = encode::write_nil(out),
        &Value::Boolean(value) => _ = encode::write_bool(out, value),
        // LLVM rounds whatever lies in a single's range.
        &Value::Float(value) if (f32::MIN_POSITIVE.into()..=f32::MAX.into()).contains(&value.abs()) => {
            _ = encode::write_f32(out, value as f32)
        }
        &Value::Float(value) => _ = encode::write_f64(out, value),
        Value::Text(text) => _ = encode::write_str(out, text),
        Value::List(items) => {
            _ = encode::write_array_len(out, items.len() as u32);
            items.iter().for_each(|item| write(item, out));
        }
        Value::Map(entries) => {
            _ = encode::write_map_len(out, entries.len() as u32);
            entries.iter().flat_map(|(key, value)| [key, value]).for_each(|node| write(node, out));
        }
    }
}

pub(super) fn pack(node: &Node) -> Vec<u8> {
    let mut out = ByteBuf::with_capacity(1024);
    write(node, &mut out);
    out.into_vec()
}

fn read(bytes: &mut &[u8], depth: usize) -> Option<Node> {
    let inner = depth.checked_sub(1)?;
    let value = match Marker::from_u8(*bytes.first()?) {
        Marker::Null => decode::read_nil(bytes).ok().map(|()| Value::Nil)?,
        Marker::True | Marker::False => Value::Boolean(decode::read_bool(bytes).ok()?),
        Marker::F32 => Value::Float(decode::read_f32(bytes).ok()?.into()),
        Marker::F64 => Value::Float(decode::read_f64(bytes).ok()?),
        Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => {
            let len = decode::read_str_len(bytes).ok()?;
            Value::Text(str::from_utf8(bytes.split_off(..len as usize)?).ok()?.into())
        }
        Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => {
            let len = decode::read_array_len(bytes).ok()?;
            Value::List((0..len).map(|_| read(bytes, inner)).collect::<Option<_>>()?)
        }
        Marker::FixMap(_) | Marker::Map16 | Marker::Map32 => {
            let len = decode::read_map_len(bytes).ok()?;
            Value::Map((0..len).map(|_| Some((read(bytes, inner)?, read(bytes, inner)?))).collect::<Option<_>>()?)
        }
        _ => Value::Integer(decode::read_int(bytes).ok()?),
    };
    Some(value.into())
}

/// The value that these bytes start with, unless they are damaged.
pub fn unpack(mut bytes: &[u8]) -> Option<Node> {
    read(&mut bytes, MAX_DEPTH)
}
