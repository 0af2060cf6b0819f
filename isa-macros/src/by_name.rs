//! Values in the order of their names.
//!
//! Each kind of `BTreeMap` or sort adds about 1% to this crate's build, which every user waits for. This adds next to
//! nothing, and the names mostly come in order.

use std::ops::Deref;

pub struct ByName<'n, V>(Vec<(&'n str, V)>);

impl<'n, V> ByName<'n, V> {
    /// The place of a name, or where it would go.
    pub fn position(&self, name: &str) -> usize {
        self.0.partition_point(|(other, _)| *other < name)
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        self.0.get(self.position(name)).filter(|(other, _)| *other == name).map(|(_, value)| value)
    }

    /// The value of a name, which is `fresh` if it had none.
    pub fn entry(&mut self, name: &'n str, fresh: V) -> &mut V {
        let at = self.position(name);
        if self.0.get(at).is_none_or(|(other, _)| *other != name) {
            self.0.insert(at, (name, fresh));
        }
        &mut self.0[at].1
    }

    pub fn into_vec(self) -> Vec<(&'n str, V)> {
        self.0
    }
}

impl<V> Default for ByName<'_, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'n, V> Deref for ByName<'n, V> {
    type Target = [(&'n str, V)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
