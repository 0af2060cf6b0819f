//! What the formats of the vector ALU have in common.
//!
//! A row such as `v_add_f32<F32, F32, F32, With = Scales>` gives the type of the destination `D`, the types of the
//! sources `A`, `B` and `C`, and what else the opcode has. Its family turns it into one form for each encoding: the
//! 32-bit one, VOP3, and those with a DPP or SDWA word. An encoding that cannot hold the types is left out.

isa_core::part! { #[doc(hidden)] pub amdgpu_valu {
    /// What bits 11 to 14 of VOP3 are.
    enum OpSel {
        /// If an operand has 16 bits, they choose the half of each source and of the destination.
        Halves,
        /// Nothing, although an operand has 16 bits.
        None,
        /// Two flags that `v_permlane16` reads.
        Flags,
        /// As `Halves`, and the text has a place for the addend, which is the destination.
        WithAddend,
        /// They choose the halves of the third source and of the destination only.
        AddendAndResult,
        /// They choose the bytes that are converted.
        SourceByte,
        /// They choose the byte that is written.
        ResultByte,
    }

    /// What an SDWA word may select, before RDNA and for 32-bit operands.
    enum Sdwa {
        /// Parts of the sources and of the destination.
        Full,
        /// There is no such word.
        None,
        /// The destination is written whole.
        WholeResult,
        /// The word has no fields for the destination.
        SourceOnly,
        /// As `Full`, but LLVM does not print `neg` and `abs`.
        UnshownSigns,
    }

    // What an opcode has beside its operands' types. What means nothing to a generation has one value there, so that
    // its rows share their code.
    let Has<
        Clamp: bool = false,
        Omod: bool = false,
        Writes: Write = Write::Whole,
        Carry: bool = false,            // it writes a lane mask too
        OpSel: OpSel = OpSel::Halves,
        Dpp: bool = true,
        Sdwa: Sdwa = Sdwa::Full,
        LdsDirect: bool = true,         // on GCN, the first source may be `src_lds_direct`
        Implicit = none,                // a scalar that it reads without naming it
        Scalars = 2,                    // on RDNA, how many scalars it may read; the others have one
        WritesExec: bool = false,
        Masked: bool = true,            // `exec` turns its lanes off
    > = {
        Clamp = Clamp, Omod = Omod, Writes = Writes, Carry = Carry, OpSel = OpSel, Dpp = Dpp,
        Sdwa = on(rdna: Sdwa::None, _: Sdwa), LdsDirect = on(gcn: LdsDirect, _: false), Implicit = Implicit,
        Scalars = on(rdna: Scalars, _: 1), WritesExec = WritesExec, Masked = Masked,
    };

    // The output modifiers: none, `clamp`, or `clamp` and `omod`.
    let Plain = Has;
    let Clamps<Writes = Write::Whole, Carry = false, OpSel = OpSel::Halves, Dpp = true, Sdwa = Sdwa::Full,
               LdsDirect = true> = Has<Clamp = true, Writes = Writes, Carry = Carry, OpSel = OpSel, Dpp = Dpp,
                                       Sdwa = Sdwa, LdsDirect = LdsDirect>;
    let Scales<Writes = Write::Whole, Carry = false, OpSel = OpSel::Halves, Dpp = true, Sdwa = Sdwa::Full,
               LdsDirect = true> = Has<Clamp = true, Omod = true, Writes = Writes, Carry = Carry, OpSel = OpSel,
                                       Dpp = Dpp, Sdwa = Sdwa, LdsDirect = LdsDirect>;

    // `v_subrev` and its like, whose first source is the operation's second.
    let Reversed = Has<LdsDirect = false>;
    // A multiply-add into its destination.
    let Accumulating = Scales<Writes = Write::Update, Sdwa = on(gfx8: Sdwa::WholeResult, _: Sdwa::None)>;
    let OneLane<Writes = Write::Whole> = Has<Writes = Writes, Dpp = false, Masked = false>;

    let AnyHalf<D, A, B, C> = (D.Half || A.Half || B.Half || C.Half);
    let First<T, With> = if(With.LdsDirect: Like<T, Scalar = T.Scalar | Sgpr<T.count> only(SRC_LDS_DIRECT)>, _: T);

    // Scalar registers and the literal come over the constant bus. Reading `null` is free.
    let FreeRegister = on(rdna: NULL, _: -1);
    format Bus<A, B, C, With, ImplicitCount = if(With.Implicit == VCC: 2, With.Implicit: 1, _: 0)> {
        #[on(rdna)] rule (isa_amdgpu::__private::bus_reads(
            [(src0, A.count), (src1, B.count), (src2, C.count), (With.Implicit, ImplicitCount)], FreeRegister,
        ) <= With.Scalars) "it reads more scalars than the constant bus carries";
        #[not(rdna)] rule (isa_amdgpu::__private::bus_reads(
            [(src0, A.count), (src1, B.count), (src2, C.count), (With.Implicit, ImplicitCount)], FreeRegister,
        ) <= With.Scalars) "it reads more scalars than the constant bus carries, which is one";
    }

    // A scalar result can go to a source such as `src_scc`, which does not replace what that stands for.
    format ScalarResultOf<D> { if (D.Vector == never) { keeps vdst if (vdst >= 128); } }

    // VDST of VOP1 and VOP2.
    let ShortVector<T> = on(rdna: Register<T>, _: T.Vector);
    format ShortDestination<D, With> {
        is unit = Unit::Vector;
        use ReadsExec;
        if (D.Vector == never) { 17..25 => vdst: write D.Target }
        else if (With.Writes == Write::Whole) { 17..25 => vdst: write ShortVector<D> }
        else { 17..25 => vdst: update ShortVector<D> }
        use KeepsPart<With.Writes>;
        use ScalarResultOf<D>;
        if (NamesHalf<D>) { keeps vdst; }
    }

    // SRC0 and VSRC1 of a 32-bit encoding, with the literal that may follow. `C` is the mask that it reads from `vcc`.
    // `tail` is the text of a DPP or SDWA word, which would take the literal's place.
    format ShortSources<A, B, C, With> {
        use OneLiteral<32>;
        use Bus<A, none, C, With>;
        0..9 ++ 0b0 ++ 32..64 => src0:
            read Source<First<A, With>, Literal = true, Half = HalfBit::InNumber, Folds = true>,
        if (B) { 9..17 => src1: read ShortVector<B> }
        text tail = "";
    }

    format QuadSad { is class = Class::QuadSad; is clobbers_early; }
    format WideShift { #[on(cdna2)] { #[not(cdna3)] is reads_past_first; } }
    format Transcendental { is class = Class::Transcendental; }

    let Vop3Encoding = on(rdna: 0b110101, _: 0b110100);
} }
