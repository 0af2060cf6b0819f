//! The kernel descriptor: the 64 bytes that tell the hardware how to start a kernel, and their `.amdhsa_` fields.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use isa_core::module::{Evaluator, Expression, Module, Place, Slot, Symbol};

use super::processor::Family::{self, Cdna1, Cdna2, Cdna3, Gcn3, Gcn5, Rdna3, Rdna4};
use super::processor::Traits;

pub(super) const SIZE: usize = 64;
/// Where the distance from the descriptor to the code lies.
pub(super) const ENTRY: usize = 16;
pub(super) const CODE_ALIGNMENT: usize = 256;

// The first bit of each word.
const RESOURCES3: u32 = 44 * 8;
const RESOURCES1: u32 = 48 * 8;
const RESOURCES2: u32 = 52 * 8;
const PROPERTIES: u32 = 56 * 8;

const ALL: &[Family] = &[Gcn3, Gcn5, Cdna1, Cdna2, Cdna3, Rdna3, Rdna4];
const GCN: &[Family] = &[Gcn3, Gcn5, Cdna1, Cdna2];
const FROM_CDNA2: &[Family] = &[Cdna2, Cdna3];
const RDNA: &[Family] = &[Rdna3, Rdna4];
const BEFORE_RDNA4: &[Family] = &[Gcn3, Gcn5, Cdna1, Cdna2, Cdna3, Rdna3];
const BEFORE_RDNA: &[Family] = &[Gcn3, Gcn5, Cdna1, Cdna2, Cdna3];

/// One `.amdhsa_` directive. A name has several rows if its bits differ between families.
pub(super) struct Field {
    pub name: &'static str,
    families: &'static [Family],
    bit: u32,
    /// Zero if it only counts towards another field.
    width: u32,
    default: i64,
    /// The user registers that each unit of its value takes.
    scalars: i64,
    /// Whether it asks for one scalar register after those.
    is_system_scalar: bool,
}

const fn field(name: &'static str, families: &'static [Family], bit: u32, width: u32, default: i64) -> Field {
    Field { name, families, bit, width, default, scalars: 0, is_system_scalar: false }
}

const fn system(name: &'static str, families: &'static [Family], bit: u32, default: i64) -> Field {
    Field { is_system_scalar: true, ..field(name, families, RESOURCES2 + bit, 1, default) }
}

const fn user(name: &'static str, families: &'static [Family], bit: u32, width: u32, scalars: i64) -> Field {
    Field { scalars, ..field(name, families, PROPERTIES + bit, width, 0) }
}

/// In the order in which LLVM prints them. The counts of registers are stored in granules.
static FIELDS: &[Field] = &[
    field("group_segment_fixed_size", ALL, 0, 32, 0),
    field("private_segment_fixed_size", ALL, 32, 32, 0),
    field("kernarg_size", ALL, 64, 32, 0),
    field("user_sgpr_count", ALL, RESOURCES2 + 1, 5, 0),
    user("user_sgpr_private_segment_buffer", GCN, 0, 1, 4),
    user("user_sgpr_dispatch_ptr", ALL, 1, 1, 2),
    user("user_sgpr_queue_ptr", ALL, 2, 1, 2),
    user("user_sgpr_kernarg_segment_ptr", ALL, 3, 1, 2),
    user("user_sgpr_dispatch_id", ALL, 4, 1, 2),
    user("user_sgpr_flat_scratch_init", GCN, 5, 1, 2),
    user("user_sgpr_kernarg_preload_length", FROM_CDNA2, 16, 7, 1),
    user("user_sgpr_kernarg_preload_offset", FROM_CDNA2, 23, 9, 0),
    user("user_sgpr_private_segment_size", ALL, 6, 1, 1),
    field("wavefront_size32", RDNA, PROPERTIES + 10, 1, 0),
    field("uses_dynamic_stack", ALL, PROPERTIES + 11, 1, 0),
    system("system_sgpr_private_segment_wavefront_offset", GCN, 0, 0),
    field("enable_private_segment", &[Cdna3, Rdna3, Rdna4], RESOURCES2, 1, 0),
    system("system_sgpr_workgroup_id_x", ALL, 7, 1),
    system("system_sgpr_workgroup_id_y", ALL, 8, 0),
    system("system_sgpr_workgroup_id_z", ALL, 9, 0),
    system("system_sgpr_workgroup_info", ALL, 10, 0),
    field("system_vgpr_workitem_id", ALL, RESOURCES2 + 11, 2, 0),
    field("next_free_vgpr", ALL, RESOURCES1, 6, 0),
    field("next_free_sgpr", BEFORE_RDNA, RESOURCES1 + 6, 4, 0),
    field("next_free_sgpr", RDNA, 0, 0, 0),
    field("accum_offset", FROM_CDNA2, RESOURCES3, 6, 0),
    field("reserve_vcc", ALL, 0, 0, 1),
    field("reserve_flat_scratch", GCN, 0, 0, 1),
    field("reserve_xnack_mask", ALL, 0, 0, 0),
    field("float_round_mode_32", ALL, RESOURCES1 + 12, 2, 0),
    field("float_round_mode_16_64", ALL, RESOURCES1 + 14, 2, 0),
    field("float_denorm_mode_32", ALL, RESOURCES1 + 16, 2, 0),
    field("float_denorm_mode_16_64", ALL, RESOURCES1 + 18, 2, 3),
    field("dx10_clamp", BEFORE_RDNA4, RESOURCES1 + 21, 1, 1),
    field("ieee_mode", BEFORE_RDNA4, RESOURCES1 + 23, 1, 1),
    field("fp16_overflow", &[Gcn5, Cdna1, Cdna2, Cdna3, Rdna3, Rdna4], RESOURCES1 + 26, 1, 0),
    field("tg_split", FROM_CDNA2, RESOURCES3 + 16, 1, 0),
    field("workgroup_processor_mode", RDNA, RESOURCES1 + 29, 1, 1),
    field("memory_ordered", RDNA, RESOURCES1 + 30, 1, 1),
    field("forward_progress", RDNA, RESOURCES1 + 31, 1, 1),
    field("shared_vgpr_count", &[Rdna3], RESOURCES3, 4, 0),
    field("inst_pref_size", &[Rdna3], RESOURCES3 + 4, 6, 0),
    field("inst_pref_size", &[Rdna4], RESOURCES3 + 4, 8, 0),
    field("round_robin_scheduling", &[Rdna4], RESOURCES1 + 21, 1, 0),
    field("exception_fp_ieee_invalid_op", ALL, RESOURCES2 + 24, 1, 0),
    field("exception_fp_denorm_src", ALL, RESOURCES2 + 25, 1, 0),
    field("exception_fp_ieee_div_zero", ALL, RESOURCES2 + 26, 1, 0),
    field("exception_fp_ieee_overflow", ALL, RESOURCES2 + 27, 1, 0),
    field("exception_fp_ieee_underflow", ALL, RESOURCES2 + 28, 1, 0),
    field("exception_fp_ieee_inexact", ALL, RESOURCES2 + 29, 1, 0),
    field("exception_int_div_zero", ALL, RESOURCES2 + 30, 1, 0),
];

fn fields(traits: &Traits) -> impl Iterator<Item = &'static Field> + use<> {
    let family = traits.family;
    FIELDS.iter().filter(move |field| field.families.contains(&family))
}

/// The field of a name without `.amdhsa_`, if the target has it.
pub(super) fn named(name: &str, traits: &Traits) -> Option<&'static Field> {
    fields(traits).find(|field| field.name == name)
}

/// The largest value of a field, or zero if the target lacks it.
pub(super) fn most(name: &str, traits: &Traits) -> usize {
    named(name, traits).map_or(0, |field| (1 << field.width) - 1)
}

/// The fields that a source gives.
pub(super) type Values = BTreeMap<&'static str, i64>;

/// A count as the hardware takes it: in granules, less one.
fn granules(count: u32, granule: u32) -> u32 {
    count.max(1).div_ceil(granule) - 1
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Descriptor(pub [u8; SIZE]);

impl Descriptor {
    /// As llvm-mc makes it, without its entry. An error has the name of the field that it is about.
    pub fn new(values: &Values, traits: &Traits, has_xnack: bool) -> Result<Self, (&'static str, String)> {
        let mut made = Self([0; SIZE]);
        let value = |name: &str| values.get(name).copied().or(named(name, traits).map(|it| it.default)).unwrap_or(0);
        let require = |holds: bool, name: &'static str, why: &str| holds.then_some(()).ok_or((name, why.into()));
        for field in fields(traits) {
            let (most, is_required) = match field.name {
                "next_free_vgpr" => (64 * i64::from(traits.vector_granule(traits.lanes)), true),
                "next_free_sgpr" if field.width == 0 => (u32::MAX.into(), true),
                "next_free_sgpr" => (traits.most_scalars().into(), true),
                "accum_offset" => (256, true),
                "user_sgpr_kernarg_preload_length" => (16, false),
                _ => ((1 << field.width.max(1)) - 1, false),
            };
            if is_required && !values.contains_key(field.name) {
                return Err((field.name, format!("`.amdhsa_{}` is required", field.name)));
            }
            let number = values.get(field.name).copied().unwrap_or(field.default);
            if !(0..=most).contains(&number) {
                return Err((field.name, format!("`.amdhsa_{}` is from 0 to {most}, not {number}", field.name)));
            }
            made.set(field.name, traits, number as u32);
        }
        let is_wave32 = i64::from(traits.lanes == 32);
        let why = "this contradicts the wave size of the code; `.wave64` or `--wave64` chooses waves of 64";
        require(values.get("wavefront_size32").is_none_or(|&it| it == is_wave32), "wavefront_size32", why)?;
        made.set("wavefront_size32", traits, is_wave32 as u32);
        let xnack = values.get("reserve_xnack_mask").is_none_or(|&it| it == i64::from(has_xnack));
        require(xnack, "reserve_xnack_mask", "this does not match the target id")?;

        let implied = fields(traits).map(|field| field.scalars * i64::from(made.bits(field))).sum();
        let count = values.get("user_sgpr_count").copied().unwrap_or(implied);
        require(count >= implied, "user_sgpr_count", "the enabled user registers are more than this")?;
        made.set("user_sgpr_count", traits, count as u32);
        let preloaded = value("user_sgpr_kernarg_preload_length");
        let end = 4 * (preloaded + value("user_sgpr_kernarg_preload_offset"));
        let fits = preloaded == 0 || value("kernarg_size") == 0 || end <= value("kernarg_size");
        require(fits, "user_sgpr_kernarg_preload_length", "the preloaded words lie past `.amdhsa_kernarg_size`")?;

        let vectors = value("next_free_vgpr") as u32;
        let first = value("accum_offset") as u32;
        if traits.has_one_vector_file() {
            require(first >= 4 && first.is_multiple_of(4), "accum_offset", "expected a multiple of 4 from 4 to 256")?;
            let why = "this lies past `.amdhsa_next_free_vgpr`";
            require(first <= vectors.max(1).next_multiple_of(4), "accum_offset", why)?;
        }
        let shared = value("shared_vgpr_count") as u32;
        require(shared == 0 || traits.lanes == 64, "shared_vgpr_count", "only waves of 64 share vector registers")?;
        let fits = shared == 0 || 2 * shared + granules(vectors, traits.vector_granule(traits.lanes)) < 64;
        require(fits, "shared_vgpr_count", "with `.amdhsa_next_free_vgpr`, these are more than 256 registers")?;
        let named = traits.named_scalars(value("reserve_vcc") != 0, value("reserve_flat_scratch") != 0, has_xnack);
        made.set_registers((value("next_free_sgpr") as u32).saturating_add(named), vectors, first, traits);
        Ok(made)
    }

    fn word(&self, field: &Field) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[field.bit as usize / 32])
    }

    fn bits(&self, field: &Field) -> u32 {
        (u64::from(self.word(field) >> (field.bit % 32)) & ((1 << field.width) - 1)) as u32
    }

    /// The bits of a field, or zero if the target lacks it.
    pub fn get(&self, name: &str, traits: &Traits) -> u32 {
        named(name, traits).map_or(0, |field| self.bits(field))
    }

    fn set(&mut self, name: &str, traits: &Traits, bits: u32) {
        let Some(field) = named(name, traits) else { return };
        let mask = (((1_u64 << field.width) - 1) << (field.bit % 32)) as u32;
        let word = self.word(field) & !mask | bits << (field.bit % 32) & mask;
        self.0.as_chunks_mut().0[field.bit as usize / 32] = word.to_le_bytes();
    }

    pub fn lanes(&self, traits: &Traits) -> u32 {
        64 >> self.get("wavefront_size32", traits)
    }

    /// How many scalar registers are set when the kernel starts, on RDNA 3.
    pub fn inputs(&self, traits: &Traits) -> u32 {
        let system = fields(traits).filter(|field| field.is_system_scalar);
        system.map(|field| self.bits(field)).sum::<u32>() + self.get("user_sgpr_count", traits)
    }

    /// The scalar registers with the named ones, unless every wave has them all.
    pub fn scalars(&self, traits: &Traits) -> Option<u32> {
        (!traits.is_rdna()).then(|| 8 * (self.get("next_free_sgpr", traits) + 1))
    }

    /// The vector registers with the accumulators.
    pub fn vectors(&self, traits: &Traits) -> u32 {
        traits.vector_granule(self.lanes(traits)) * (self.get("next_free_vgpr", traits) + 1)
    }

    /// Where the accumulators start among them.
    pub fn first_accumulator(&self, traits: &Traits) -> Option<u32> {
        named("accum_offset", traits).map(|field| 4 * (self.bits(field) + 1))
    }

    pub fn set_registers(&mut self, scalars: u32, vectors: u32, first_accumulator: u32, traits: &Traits) {
        self.set("next_free_sgpr", traits, granules(scalars, 8));
        self.set("next_free_vgpr", traits, granules(vectors, traits.vector_granule(self.lanes(traits))));
        self.set("accum_offset", traits, granules(first_accumulator, 4));
    }

    /// The fields that make these bytes again, if any do.
    pub fn values(&self, traits: &Traits, has_xnack: bool) -> Option<Vec<(&'static str, i64)>> {
        let mut bare = *self;
        bare.0[ENTRY..ENTRY + 8].fill(0);
        // The bits do not say how many of the scalar registers are named ones.
        [true, false].into_iter().find_map(|reserves| {
            let named = traits.named_scalars(reserves, reserves, has_xnack);
            let value = |field: &Field| match field.name {
                "next_free_vgpr" => self.vectors(traits),
                "next_free_sgpr" => self.scalars(traits).map_or(u32::MAX, |all| all - named).min(traits.most_scalars()),
                "accum_offset" => self.first_accumulator(traits).unwrap_or(0),
                "reserve_vcc" | "reserve_flat_scratch" => reserves.into(),
                _ => self.bits(field),
            };
            let shown = fields(traits).filter(|field| field.name != "reserve_xnack_mask");
            let all = Vec::from_iter(shown.map(|field| (field.name, i64::from(value(field)))));
            (Self::new(&all.iter().copied().collect(), traits, has_xnack).ok()? == bare).then_some(all)
        })
    }
}

/// A descriptor in a module.
pub(super) struct Found<'m> {
    pub symbol: &'m Symbol,
    /// The symbol's name without `.kd`.
    pub name: &'m str,
    pub place: Place,
    pub descriptor: Descriptor,
}

/// The descriptors of a module, in the order of their symbols.
pub(super) fn find(module: &Module) -> Vec<Found<'_>> {
    let found = module.symbols.iter().filter(|symbol| symbol.kind != Symbol::FUNCTION).filter_map(|symbol| {
        let name = symbol.name.strip_suffix(".kd")?;
        let place = module.place(symbol.label)?;
        let bytes = module.sections[place.section].bytes.get(place.offset..)?.first_chunk()?;
        Some(Found { symbol, name, place, descriptor: Descriptor(*bytes) })
    });
    found.collect()
}

impl Found<'_> {
    /// The distance to its code, in a module that has been assembled or followed.
    pub fn distance(&self, module: &Module) -> Option<Expression> {
        let fixups = module.sections[self.place.section].fixups_at(self.place.offset + ENTRY);
        fixups.iter().find(|fixup| matches!(fixup.slot, Slot::Data(8))).map(|fixup| fixup.aim.to_expression())
    }

    /// The section and the offset of its code.
    pub fn entry(&self, module: &Module, evaluator: &mut Evaluator<'_>) -> Option<(usize, usize)> {
        let value = evaluator.value(&(self.distance(module)? + self.symbol.label)).ok()?;
        let place = module.place(value.plus.filter(|_| value.minus.is_none())?)?;
        Some((place.section, place.offset.checked_add_signed(value.addend.try_into().ok()?)?))
    }
}
