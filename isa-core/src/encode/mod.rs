//! From operands to bits: the steps of the generated encoders, and the same steps driven by the tables.

pub(crate) mod attempt;
pub(crate) mod call;
pub(crate) mod change;
pub(crate) mod draft;
pub(crate) mod dynamic;
pub(crate) mod leaves;
pub(crate) mod literal;
