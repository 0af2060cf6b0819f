//! The variants of the generated enums, which the tables know by their numbers.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::Span;

use crate::model::{Field, Form, Model, Shape};

#[derive(Default)]
pub struct Numbering<'m> {
    /// Each builder's number, and its first form.
    pub opcodes: BTreeMap<&'m str, (usize, &'m Form)>,
    /// Each format's number, and its first shape.
    pub encodings: BTreeMap<&'m str, (usize, &'m Shape)>,
    /// In the order of their first use.
    pub fields: Vec<(String, Span)>,
    field_numbers: HashMap<String, usize>,
    /// For each method of the builders, its best documented field, and whether it is called without a value.
    pub methods: BTreeMap<&'m str, (&'m Field, bool)>,
}

impl<'m> Numbering<'m> {
    pub fn new(model: &'m Model<'_>) -> Self {
        let mut numbering = Self::default();
        let mut seen = HashSet::new();
        for form in model.forms() {
            numbering.opcodes.entry(&form.builder).or_insert((0, form));
            if !seen.insert(form.shape.id) {
                continue;
            }
            numbering.encodings.entry(&form.shape.encoding).or_insert((0, &form.shape));
            for field in form.shape.frame.fields.iter().filter(|field| field.is_method()) {
                let (documented, is_flag) = numbering.methods.entry(&field.name).or_insert((field, true));
                *is_flag &= field.is_flag();
                if !field.doc.is_empty() {
                    *documented = field;
                }
            }
        }
        numbering.opcodes.values_mut().enumerate().for_each(|(at, (number, _))| *number = at);
        numbering.encodings.values_mut().enumerate().for_each(|(at, (number, _))| *number = at);
        numbering
    }

    pub fn field(&mut self, field: &Field) -> usize {
        if let Some(&number) = self.field_numbers.get(&field.name) {
            return number;
        }
        self.field_numbers.insert(field.name.clone(), self.fields.len());
        self.fields.push((field.name.clone(), field.span));
        self.fields.len() - 1
    }
}
