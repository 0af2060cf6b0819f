//! What the formats of the scalar ALU have in common. `D` is the destination's type, and `A` and `B` are the sources'.

isa_core::part! { #[doc(hidden)] pub amdgpu_salu {
    let ScalarSource<T> = Source<ScalarOnly<T>, Literal = true>;
    let BranchTarget = offset<16, 4, 4>;

    // LLVM reads most 16-bit immediates with either sign, and prints their bits. Builders keep to the true range.
    let Unsigned16 = u16 | input(i16);

    /// A number in decimal up to 64, and in hexadecimal above.
    layout Small<Number = Unsigned16>: 16 {
        case { 0..16 => value: Number, syntax (output if (value as u16 <= 64) => "{value}" | "{value:u#x}"); }
    }
    layout Hex: 16 { case { 0..16 => value: Unsigned16, syntax "{value:#x}"; } }
    layout SignedHex: 16 { case { 0..16 => value: i16, syntax "{value:u#x}"; } }
    layout UnsignedHex: 16 { case { 0..16 => value: u16, syntax "{value:#x}"; } }

    format ScalarDestination<D, Writes: Write> {
        is unit = Unit::Scalar;
        if (Writes == Write::Whole) { 16..23 => sdst: write Sdst<D.count> }
        else { 16..23 => sdst: update Sdst<D.count> }
        if (Writes == Write::Part) { keeps sdst; }
    }
} }
