//! Instructions, their fields and their effects.

use crate::*;

row! {
    /// One encoding of one instruction.
    Form, FormCells {
        /// The first word of [`value`](Self::value), where opcodes usually lie.
        lower: u32,
        shape: Shape,
        /// The form to try if this one does not match, or [`ABSENT`].
        next: u16,
        /// Its index in the `Opcode` enum.
        opcode: u16,
        mnemonic: Literal,
    }
}

impl Form {
    /// The fixed bits and the opcode.
    #[inline(always)]
    pub fn value(self) -> u128 {
        self.shape().upper() | u128::from(self.lower())
    }
}

row! {
    /// A format with its arguments filled in.
    Shape, ShapeCells {
        /// A copy of the frame's, which saves decoding a load.
        fixed: u128,
        /// The rest of its forms' values. Forms that differ there have rows of their own.
        upper: u128,
        /// The length in bytes, or zero if a field is invalid.
        check: Number,
        frame: Frame,
        /// The template for printing, as the `u16` indices of its phrases.
        phrases: &'static [[u8; 2]],
        /// The template for reading.
        template: List<Step>,
        /// The length without trailing words.
        size: u8,
        /// Its index in the `Encoding` enum.
        encoding: u16,
        flow: Flow,
        flow_when: Option<Condition>,
        predicated: Option<Condition>,
        /// Whether a field has a [`warning`](Field::warning).
        warns: bool,
        opcode: Bits,
        implicit: List<Implicit>,
        /// The lengths that it can have, as a set of bits.
        lengths: u32,
        /// For each argument and then each method, the `u16` id of its field and the `u16` index of its encoder.
        inputs: &'static [[u8; 4]],
        /// Whether `check` can refuse or lengthen what the fields' encoders and the rules have let through.
        needs_check: bool,
        /// The fields that take a label.
        branches: List<Field>,
        /// How many arguments it has.
        arity: u8,
        /// The methods that must be called.
        required: List<Field>,
        /// The fields that count another's registers, and then those whose context must suit the others.
        coupled: List<Field>,
    }
}

choices! {
    /// Where execution goes after an instruction.
    #[non_exhaustive]
    Flow {
        /// To the next instruction.
        Next,
        /// Elsewhere.
        Jump,
        /// Elsewhere or to the next instruction.
        Branch,
        /// To a function, and later back.
        Call,
        /// Back to a caller.
        Return,
        /// Nowhere: the thread ends.
        End,
    }
}

choices! {
    /// What an instruction does with a register.
    #[non_exhaustive]
    Role {
        /// Reads it.
        Read,
        /// Writes it.
        Write,
        /// Reads and writes it, or may leave some of its value in place.
        Update,
    }
}

record! {
    /// What is declared of the registers that a field or an implicit operand names.
    Reach, ReachCells {
        role: Option<Role>,
        covers: Option<Number>,
        from: Option<Number>,
        keeps: Option<Condition>,
        always_keeps: bool,
    }
}

row! {
    /// Registers that no field names.
    Implicit, ImplicitCells {
        file: &'static File,
        index: u16,
        count: u8,
        when: Option<Condition>,
        reach: Reach,
    }
}

row! {
    /// What a shape and a layout's case have in common.
    Frame, FrameCells {
        /// Numbers, reserved bits and the opcode.
        fixed: u128,
        /// The fixed bits and every field's default.
        default: u128,
        /// Arguments come first, in their order.
        fields: List<Field>,
        /// The `u16` id of each.
        field_ids: &'static [[u8; 2]],
        /// The bits that several of them store, beside views.
        shared: u128,
        /// Those that own bits and can hold registers.
        register_fields: List<Field>,
        rules: Option<Rules>,
        /// Whether a valid word's text would not assemble back to it.
        lossy: Option<Condition>,
        /// Of those for one property, the first that holds counts.
        properties: List<Statement>,
        /// Their [`property_bit`]s, which spare most searches.
        property_bits: u64,
    }
}

impl Frame {
    #[inline(always)]
    pub fn field(self, id: u16) -> Option<Field> {
        self.fields().get(self.field_ids().iter().position(|own| *own == id.to_le_bytes())?)
    }

    /// The fields that own bits.
    #[inline]
    pub fn own_fields(self) -> impl Iterator<Item = Field> + Clone + use<> {
        self.fields().iter().filter(|field| field.usage() != Usage::View)
    }

    #[inline]
    pub fn arguments(self) -> impl Iterator<Item = Field> + use<> {
        self.fields().iter().take_while(|field| field.usage() == Usage::Argument)
    }

    /// The message of the first rule that a word breaks.
    #[inline]
    pub fn broken_rule(self, word: u128) -> Option<&'static str> {
        self.rules()?(word)
    }
}

/// The flags that every ISA has without declaring them. Each one's index is its identity as a property.
pub const STANDARD_FLAGS: [&str; 4] = ["loads", "stores", "has_side_effect", "clobbers_early"];

/// The bit that stands for a property in a set, and for some others too.
#[inline(always)]
pub fn property_bit(id: u32) -> u64 {
    1 << (id % u64::BITS)
}

record! {
    /// That a property has a value.
    Statement, StatementCells {
        property: u32,
        value: i64,
        when: Option<Condition>,
    }
}

row! {
    Field, FieldCells {
        mask: u128,
        bits: Bits,
        /// Whether `bits` has any that are constant or inverted.
        has_constants: bool,
        /// The pieces of `bits` in each half of the word, ready to use.
        lower: List<Move>,
        upper: List<Move>,
        /// Whether it has no context, is no view and takes no label.
        is_simple: bool,
        /// Whether it has no context and says nothing of its registers but their role.
        is_plain_holder: bool,
        /// Where the value lies, if it is stored as it is and in one piece. Otherwise [`SCATTERED`](Self::SCATTERED).
        low: u8,
        /// As many ones as it then has bits.
        ones: u64,
        ty: Type,
        /// The context of its type.
        given: Option<Number>,
        usage: Usage,
        loose: bool,
        branch: Option<&'static Branch>,
        name: &'static str,
        expected: &'static str,
        conflict: Literal,
        /// If there is one, text may leave a required field out.
        warning: &'static str,
        /// The bits that go back to zero when text does that.
        clears: u128,
        mark: Option<&'static Mark>,
        has_default: bool,
        reach: Reach,
        indexed: bool,
        /// Whether it may name the very registers of a result that is written early.
        accumulates: bool,
        /// The rules that are about this field alone, if it takes numbers.
        own_rules: Option<Condition>,
        /// Whether it is an offset to a place where execution does not go.
        is_address: bool,
        /// When builders fill it with the register count of the argument `counted`.
        counts: Option<Condition>,
        counted: u8,
        /// Its index in the `Field` enum. A view has none.
        id: u16,
        /// The index of its encoder, among those of shapes' fields or of constructors' parts.
        encoder: u16,
    }
}

record! {
    /// A piece of a value: how far to rotate it to the left, and where it then lies.
    Move {
        mask: u64,
        rotation: u8,
    }
}

impl Field {
    pub const SCATTERED: u8 = u8::MAX;

    /// Two values, each at its place in a word.
    #[inline(always)]
    pub fn moved(self, [first, second]: [u64; 2]) -> [u128; 2] {
        #[inline(always)]
        fn half(moves: List<Move>, first: u64, second: u64) -> [u128; 2] {
            let mut all = [0; 2];
            for Move { mask, rotation } in moves.iter() {
                all[0] |= first.rotate_left(rotation.into()) & mask;
                all[1] |= second.rotate_left(rotation.into()) & mask;
            }
            [all[0].into(), all[1].into()]
        }
        let lower = half(self.lower(), first, second);
        let upper = half(self.upper(), first, second);
        [upper[0] << 64 | lower[0], upper[1] << 64 | lower[1]]
    }

    #[inline(always)]
    pub fn get(self, word: u128) -> u64 {
        if self.low() != Self::SCATTERED {
            return from_bit(word, self.low()) & self.ones();
        }
        let mut value = 0;
        for Move { mask, rotation } in self.lower().iter() {
            value |= (word as u64 & mask).rotate_right(rotation.into());
        }
        for Move { mask, rotation } in self.upper().iter() {
            value |= ((word >> 64) as u64 & mask).rotate_right(rotation.into());
        }
        if self.has_constants() { self.bits().completed(value) } else { value }
    }

    #[inline(always)]
    pub fn context(self, word: u128, inherited: u8) -> u8 {
        self.given().map_or(inherited, |given| given(word))
    }

    /// What its value in a word is.
    #[inline]
    pub fn check(self, word: u128, inherited: u8) -> Match {
        self.ty().check()(self.get(word), self.context(word, inherited))
    }

    #[inline]
    pub fn is_method(self) -> bool {
        matches!(self.usage(), Usage::Required | Usage::Optional | Usage::Flag)
    }
}

choices! {
    /// How builders give a field its value.
    Usage {
        Argument,
        /// By a method, which must be called.
        Required,
        /// By a method that takes a value.
        Optional,
        /// By a method that takes none.
        Flag,
        /// By a mark on the operand, which may be left off if the field has a default.
        Mark,
        Fixed,
        View,
    }
}
