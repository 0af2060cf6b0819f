//! Immediates that have a language of their own. Each crate declares `HwregId`, `MostVm` and `MostLgkm`.

isa_core::part! { #[doc(hidden)] pub amdgpu_immediates {
    custom LanePattern: 15 = isa_amdgpu::__private::LanePattern accepts(integer);
    custom Saturated<Width>: Width = isa_amdgpu::__private::Saturated<Width> accepts();

    /// Some bits of a hardware register.
    layout Hwreg: 16 {
        /// The whole register, until `offset` or `size` says otherwise.
        case new {
            0..6 => id: HwregId | same(u6),
            /// The first bit.
            6..11 => offset: u5 = 0,
            /// How many bits.
            11..16 => size: u5 - 1 = 31,
            syntax (
                "hwreg({id}" [", {offset}, {size}"] ")"
                | input "{{" (member (", " member (", " member | "") | "") | "") "}}"
            );
            text member = ("id: {id}" | "offset: {offset}" | "size: {size}");
        }
        case { 0..16 => value: u16 }
    }

    let SwapSize = u5 only(1, 2, 4, 8, 16);
    let ReverseSize = (u5 - 1) only(2, 4, 8, 16, 32);

    /// Which lane each lane reads in `ds_swizzle_b32`.
    layout Swizzle: 16 {
        case { 0..16 => value: u16 only(0) }
        /// The lane to read within each group of four.
        case quad_perm {
            0..2 => lane0: u2, 2..4 => lane1: u2, 4..6 => lane2: u2, 6..8 => lane3: u2, 8..16 => 0x80,
            syntax "swizzle(QUAD_PERM,{lane0},{lane1},{lane2},{lane3})";
        }
        /// Swaps neighbouring groups of `size` lanes.
        case swap { 0..10 => 31, 10..15 => size: SwapSize, 15 => 0, syntax "swizzle(SWAP,{size})"; }
        /// Reverses each group of `size` lanes.
        case reverse { 0..10 => 31, 10..15 => size: ReverseSize, 15 => 0, syntax "swizzle(REVERSE,{size})"; }
        /// Copies one lane to its whole group.
        case broadcast {
            0..5 => group: LaneGroup, 5..10 => lane: u5, 10..16 => 0,
            when (lane & group == 0);
            syntax "swizzle(BROADCAST,{group},{lane})";
        }
        /// Reads lane `(lane & and | or) ^ xor`; `masks` is `and | or << 5 | xor << 10`.
        case bitmask { 0..15 => masks: LanePattern, 15 => 0, syntax "swizzle(BITMASK_PERM,\"{masks}\")"; }
        #[not(gfx8)] {
            /// A step of a fast Fourier transform.
            case fft { 0..5 => pattern: u5, 5..13 => ignored, 13..16 => 7, syntax "swizzle(FFT,{pattern})"; }
            /// Rotates by `lanes`, to the left with a `direction` of 0.
            case rotate {
                0..5 | 11..13 => ignored, 5..10 => lanes: u5, 10 => direction: u1, 13..16 => 6,
                syntax "swizzle(ROTATE,{direction},{lanes})";
            }
        }
        case { 0..16 => value: u16 }
    }

    /// The three counters of `s_waitcnt`, which each crate places.
    format Counters {
        use Sopp;
        is class = Class::Wait;
        0..16 => all: b16 view,
        .. => ignored,
        text counter = (
            "vmcnt({vmcnt})" | "expcnt({expcnt})" | "lgkmcnt({lgkmcnt})"
            | "vmcnt_sat({vmcnt_sat})" | "expcnt_sat({expcnt_sat})" | "lgkmcnt_sat({lgkmcnt_sat})"
        );
        text another = (("&" | "," | " ") counter | "");
        text counters = (
            input counter another another
            | output if (vmcnt == MostVm && expcnt == 7 && lgkmcnt == MostLgkm)
                => "vmcnt({vmcnt}) expcnt({expcnt}) lgkmcnt({lgkmcnt})"
            | output ["vmcnt({vmcnt})"]
                [(if (vmcnt != MostVm) => " " | "") "expcnt({expcnt})"]
                [(if (vmcnt != MostVm || expcnt != 7) => " " | "") "lgkmcnt({lgkmcnt})"]
        );
        syntax "{mnemonic} " (input "{all}" | counters);
    }
} }
