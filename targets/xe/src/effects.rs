//! The registers that instructions use beside their operands, and how much of them they replace.

isa_core::part! { effects {
    /// What an instruction does with its predicate, its condition and the accumulator.
    enum Action {
        /// Nothing unusual.
        Computes,
        /// The predicate or the condition chooses a source. No channel is turned off, and no flag is written.
        Selects,
        /// The accumulator gets a carry or a borrow.
        Carries,
        /// The accumulator holds a product of 64 bits, before and after.
        FinishesProduct,
    }

    // The predicate's field reports the flag bits of the instruction's own channels. These groups look further.
    format Predicated<Does: Action> {
        if (Does != Action::Selects) { predicated if (predicate.group != 0); }
        reads F0_0 from(crate::extents::flag_half(predicate.flag, channel) ^ 2)
            covers(crate::extents::flag_halves(size, channel))
            if (predicate.group == Group::AnyV || predicate.group == Group::AllV);
        reads F0_0 from(crate::extents::flag_half(predicate.flag, channel) ^ 1)
            if (predicate.group >= Group::Any32h && (size != Simd::S32 || predicate.flag % 2 == 1));
    }

    // Unlike a flag, the accumulator is used from its start, whatever the first channel is.
    format Accumulates<Does: Action> {
        if (Does == Action::FinishesProduct) {
            reads ACC0 covers(crate::extents::packed(1 << size, Type::Q));
            writes ACC0 covers(crate::extents::packed(1 << size, Type::Q));
            keeps ACC0 if (!crate::extents::fills(1 << size, Type::Q));
        } else {
            writes ACC0 covers(crate::extents::packed(1 << size, dst.ty)) if (acc_write || Does == Action::Carries);
            // Without `acc_write`, a carry cannot be relied on to arrive.
            keeps ACC0 if (!acc_write || !crate::extents::fills(1 << size, dst.ty));
        }
    }

    format WritesIp {
        flow Jump if (dst.register == IP && dst.is_indirect == 0);
    }

    // Each `Extended` operand may name an accumulator, of which it uses a few bits for each channel.
    format ExtendedEffects<Sources> {
        keeps dst if (!crate::extents::fills(1 << size, dst.ty));
        writes MME0 from(dst.mme) if (dst.mme < Mme::None);
        keeps MME0;
        reads MME0 from(src0.mme) if (src0.mme < Mme::None);
        if (Sources > 1) { reads MME0 from(src1.mme) if (src1.mme < Mme::None); }
        if (Sources > 2) { reads MME0 from(src2.mme) if (src2.mme < Mme::None); }
    }

    // A result of more than 32 bytes is made in two steps, and the second reads after the first has written.
    format InSteps { is clobbers_early if (size + dst.ty % 4 > 5); }

    // What a message does, by its recipient and its descriptor. One that is not known may do anything.
    format Touches {
        is loads if (desc_in_a0 == 1 || match sfid {
            Sfid::Ugml | Sfid::Tgm | Sfid::Slm | Sfid::Ugm =>
                !matches!(desc % 64, LscStore..Atomic::Inc | Atomic::Store | LscFence),
            Sfid::Hdc0 => desc >> 14 & 8 == 0 && desc >> 14 & 31 != Hdc0::Fence,
            Sfid::Hdc1 => !matches!(desc >> 14 & 31, Hdc1::UntypedWrite | Hdc1::MediaWrite | Hdc1::TypedWrite
                | Hdc1::A64BlockWrite | Hdc1::A64UntypedWrite | Hdc1::A64ScatteredWrite),
            Sfid::Urb => !matches!(desc % 16, Urb::Write | Urb::Fence),
            Sfid::Null | Sfid::Gateway | Sfid::PixelInterpolator => false,
            _ => true,
        });
        is stores if (match sfid {
            Sfid::Null | Sfid::Gateway | Sfid::PixelInterpolator | Sfid::Sampler | Sfid::HdcReadOnly => false,
            _ => desc_in_a0 == 1 || match sfid {
                Sfid::Ugml | Sfid::Tgm | Sfid::Slm | Sfid::Ugm =>
                    !matches!(desc % 64, LscLoad..LscStore | Atomic::Load | LscFence),
                Sfid::Hdc0 => desc >> 14 & 8 != 0 || desc >> 14 & 31 == Hdc0::Atomic,
                Sfid::Hdc1 => !matches!(desc >> 14 & 31, Hdc1::UntypedRead | Hdc1::MediaRead | Hdc1::TypedRead
                    | Hdc1::A64BlockRead | Hdc1::A64UntypedRead | Hdc1::A64ScatteredRead),
                Sfid::Urb => !matches!(desc % 16, Urb::Read | Urb::Fence),
                _ => true,
            },
        });
        is has_side_effect if (eot == 1 || match sfid {
            Sfid::Ugml | Sfid::Tgm | Sfid::Slm | Sfid::Ugm => desc_in_a0 == 1 || desc % 64 > Atomic::Xor,
            Sfid::Hdc0 | Sfid::HdcReadOnly => desc_in_a0 == 1 || desc >> 14 & 31 == Hdc0::Fence,
            Sfid::Urb => desc_in_a0 == 1 || desc % 16 == Urb::Fence,
            Sfid::Sampler | Sfid::PixelInterpolator | Sfid::Hdc1 | Sfid::Hdc2 => false,
            _ => true,
        });
    }

    // An answer replaces its registers only if the descriptor shows that it fills them all.
    // Where the descriptor is in `a0`, the length here is 0.
    format Answers {
        keeps dst if (dst_len == 0 || dst_len > match sfid {
            Sfid::Ugml | Sfid::Tgm | Sfid::Slm | Sfid::Ugm => match message.operation {
                LscLoad if message.transpose == 1 => crate::extents::transposed(message.data_size, message.vector),
                LscLoad | Atomic::Inc..=Atomic::Xor => crate::extents::vectors(size, message.data_size, message.vector),
                LscLoadComponents => crate::extents::components(size, message.data_size, message.components),
                _ => 0,
            },
            // A header can ask for one more register, which gets only a mask of the pixels that are present.
            Sfid::Sampler => match message.width {
                SampleWidth::Simd8 | SampleWidth::Simd8H if size >= Simd::S8 && message.half + message.header == 0 => dst_len,
                SampleWidth::Simd16 | SampleWidth::Simd16H if size >= Simd::S16 =>
                    if message.half == 0 { dst_len - dst_len % 2 } else if message.header == 0 { dst_len } else { 0 },
                _ => 0,
            },
            Sfid::Hdc0 | Sfid::HdcReadOnly if message.kind <= Hdc0::UnalignedBlockRead =>
                crate::extents::owords(message.size),
            Sfid::Hdc0 => match message.kind {
                Hdc0::DwordScatteredRead | Hdc0::ByteScatteredRead | Hdc0::Atomic => crate::extents::dwords(size),
                _ => 0,
            },
            Sfid::Hdc1 => match message.kind {
                Hdc1::A64BlockRead => crate::extents::owords(message.size),
                Hdc1::UntypedRead | Hdc1::A64UntypedRead
                    if size >= Simd::S16 || size == Simd::S8 && surface_width == SurfaceWidth::Simd8 => dst_len,
                Hdc1::TypedRead if size >= Simd::S8 => dst_len,
                Hdc1::Atomic | Hdc1::TypedAtomic | Hdc1::A64Atomic | Hdc1::FloatAtomic | Hdc1::A64FloatAtomic =>
                    crate::extents::dwords(size),
                _ => 0,
            },
            Sfid::Urb if message.operation % 16 == Urb::Read && size >= Simd::S8 => dst_len,
            _ => 0,
        });
    }
}}
