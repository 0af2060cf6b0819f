//! What a program can ask of an instruction beyond its registers and its flow. Dependencies and rules follow from these.

isa_core::part! { properties {
    /// What runs an instruction.
    enum Engine {
        /// One of the pipes that keep their order. The types of the operands say which.
        Alu,
        /// The integer pipe, whatever the operands are.
        Control,
        /// The unit for extended math, out of order.
        Math,
        /// The systolic array, out of order.
        Systolic,
        /// A shared function, out of order.
        Message,
        /// Nothing: it only waits.
        Scoreboard,
    }

    /// What runs it. `illegal` has none.
    property engine: Engine;

    /// Intel's compiler leaves it out of a distance, and Intel's assembler counts it.
    property may_skip_its_pipe: bool;

    /// What a branch does to single channels, where that differs from what it does to the thread.
    enum Divergence {
        /// It sends channels to `uip`, and the thread goes on with the others.
        Parks,
        /// It wakes channels. Its target is only for a thread that has none.
        Wakes,
    }

    /// What it does to single channels.
    property divergence: Divergence;

    /// What the arithmetic has to do with the rules for operands.
    enum Purpose {
        /// It copies its source.
        Copies,
        /// It picks elements, and may have no second source.
        Gathers,
        /// It multiplies its two sources.
        Multiplies,
        /// It means nothing without a condition.
        Compares,
        /// It chooses by a predicate, or else by a condition.
        Chooses,
    }

    /// What its arithmetic is, if a rule depends on that.
    property purpose: Purpose;

    /// Its sources have a whole `Region`.
    property has_regions: bool;

    /// What an immediate holds, whatever its sign.
    enum Literal {
        /// An integer of 16 bits.
        Word,
        /// An integer of 32 bits.
        DoubleWord,
        /// An integer of 64 bits.
        QuadWord,
        /// A float of 16 bits.
        Half,
        /// A float of 32 bits.
        Single,
        /// A float of 64 bits.
        Double,
        /// Eight integers, which become words.
        Nibbles,
        /// Four floats, which become singles.
        Quarters,
    }

    /// What an immediate holds. A `mov` of 64 bits has it itself.
    property literal: Literal;

    /// What a `Swsb` does with its token.
    enum TokenUse {
        /// It waits until the sources are read.
        Sources,
        /// It waits until the result is written.
        Result,
        /// It waits until the token is free, and takes it.
        Takes,
    }

    /// What a `Swsb` does with its token, if it has one.
    property token_use: TokenUse;

    /// The number of the `Sfid` that gets a message.
    property recipient: u8;

    format Recipients {
        is recipient = 0 if (sfid == 0); is recipient = 1 if (sfid == 1);
        is recipient = 2 if (sfid == 2); is recipient = 3 if (sfid == 3);
        is recipient = 4 if (sfid == 4); is recipient = 5 if (sfid == 5);
        is recipient = 6 if (sfid == 6); is recipient = 7 if (sfid == 7);
        is recipient = 8 if (sfid == 8); is recipient = 9 if (sfid == 9);
        is recipient = 10 if (sfid == 10); is recipient = 11 if (sfid == 11);
        is recipient = 12 if (sfid == 12); is recipient = 13 if (sfid == 13);
        is recipient = 14 if (sfid == 14); is recipient = 15 if (sfid == 15);
    }

    /// A `Message` is a fence of the load-store cache.
    property fences: bool;
}}
