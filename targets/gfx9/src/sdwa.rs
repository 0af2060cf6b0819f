//! SDWA: the word that makes a vector instruction work on bytes or halves of its registers.

isa_core::part! { sdwa {
    /// A part of a register.
    modifier Part: 3 {
        for n in 0..4 { "Byte{n}" "BYTE_{n}" },
        for n in 0..2 { "Word{n}" "WORD_{n}" },
        #[default] Dword "DWORD",
    }

    /// What becomes of the bits of the destination that are not written.
    modifier Unused: 2 { Pad "UNUSED_PAD", Sext "UNUSED_SEXT", #[default] Preserve "UNUSED_PRESERVE" }

    // The code in the first source's field that announces the word.
    let SdwaCode = 0xf9;
    let SdwaSource<T> = Signed<T, Source<on(gfx8: VectorOnly<T>, _: T)>, Bits = 10>;

    /// A source whose `neg` and `abs` LLVM reads and does not print.
    layout Unshown<T>: 12 {
        .. => ignored,
        case { 0..12 => value: SdwaSource<T>, syntax (exact "{value}" | output "{value.value}"); }
    }

    // Each source is its number, S (set for a scalar), no half, then NEG and ABS for a float or SEXT for an integer.
    format SdwaSources<A, B, C, With> {
        require (With.Sdwa != Sdwa::None && !IsWide<A>);
        use Bus<A, B, C, With>;
        0..9 => SdwaCode,
        if (With.Sdwa == Sdwa::UnshownSigns) { 32..40 ++ !55 ++ 0b0 ++ 52..54 => src0: read Unshown<A> }
        else if (A.Neg || With.Sdwa == Sdwa::SourceOnly) { 32..40 ++ !55 ++ 0b0 ++ 52..54 => src0: read SdwaSource<A> }
        else { 32..40 ++ !55 ++ 0b0 ++ 51 ++ 0b0 => src0: read SdwaSource<Extends<A>> }
        /// The part of the first source that is read.
        48..51 => src0_sel: Part,
        48..51 => src0_sel_code: u3 view,
        if (B) {
            if (With.Sdwa == Sdwa::UnshownSigns) { 9..17 ++ !63 ++ 0b0 ++ 60..62 => src1: read Unshown<B> }
            else if (B.Neg) { 9..17 ++ !63 ++ 0b0 ++ 60..62 => src1: read SdwaSource<B> }
            else { 9..17 ++ !63 ++ 0b0 ++ 59 ++ 0b0 => src1: read SdwaSource<Extends<B>> }
            /// The part of the second source that is read.
            56..59 => src1_sel: Part,
            56..59 => src1_sel_code: u3 view,
        }
        .. => ignored,
        text parts = any((" src0_sel:{src0_sel}" | input " src0_sel:{src0_sel_code}" | input "")
            (" src1_sel:{src1_sel}" | input " src1_sel:{src1_sel_code}" | input ""));
    }

    format SdwaResult<D, With> {
        if (With.Sdwa == Sdwa::SourceOnly) {
            40..43 => Part::Dword,
            45 => clamp: bool,
            46..48 => omod: Omod,
            text tail = any(clamp(" clamp") ["{omod}"] parts);
        } else {
            require (!IsWide<D>);
            /// The part of the destination that is written.
            40..43 => dst_sel: if(With.Sdwa == Sdwa::WholeResult: Part only(Dword), _: Part),
            /// What becomes of the rest of the destination.
            43..45 => dst_unused: Unused,
            40..43 => dst_sel_code: u3 view,
            43..45 => dst_unused_code: u2 view,
            keeps vdst if (dst_sel != Part::Dword && dst_unused == Unused::Preserve);
            is moves_result if (dst_sel != Part::Dword);
            45 => clamp: bool,
            #[on(gfx9)] if (D.Neg) { 46..48 => omod: Omod }
            text tail = any(clamp(" clamp") ["{omod}"]
                (" dst_sel:{dst_sel}" | input " dst_sel:{dst_sel_code}" | input "")
                (" dst_unused:{dst_unused}" | input " dst_unused:{dst_unused_code}" | input "") parts);
        }
    }

    /// One source, on parts of registers.
    format Vop1Sdwa<D, A, With>: 64 {
        use Vop1Word<D, With>;
        use SdwaSources<A, none, none, With>;
        use SdwaResult<D, With>;
    }

    /// Two sources, on parts of registers.
    format Vop2Sdwa<D, A, B, C, With>: 64 {
        use Vop2Word<D, C, With>;
        use SdwaSources<A, B, C, With>;
        use SdwaResult<D, With>;
    }

    /// `vcc` has a code of its own here, and so its number has no text.
    layout SdwaMask: 8 {
        case { 0b1101010 => value: Vcc, 0..7 => ignored, 7 => 0 }
        case { 0..7 => value: Sdst<2>, 7 => 1, lossy (value == VCC); }
    }

    /// A comparison of parts of registers.
    format VopcSdwa<A, B, With>: 64 {
        use VopcWord<Mask, With>;
        use SdwaSources<A, B, none, With>;
        #[on(gfx8)] { 45 => clamp: bool, text tail = any(clamp(" clamp") parts); }
        #[on(gfx9)] { 40..48 => vdst: write SdwaMask, text tail = parts; }
    }

    /// No operands, with the word of `Vop1Sdwa`.
    format SdwaBare: 64 {
        is unit = Unit::Vector;
        0..9 => SdwaCode,
        9..17 => opcode,
        25..32 => 0b0111111,
        .. => ignored,
        syntax "{mnemonic}" exact("_sdwa");
    }
} }
