use super::Case;
pub struct Difference {
    pub chips: &'static str,
    pub reason: &'static str,
    pub examples: &'static str,
    pub fits: fn(&Case) -> bool,
}
pub const DIFFERENCES: &[Difference] = &[];
