//! The variants of the generated enums, which the tables know by their numbers.

use std::collections::{HashMap, HashSet};

use proc_macro2::Span;

use crate::by_name::ByName;
use crate::model::{Field, Form, Model, Shape};

#[derive(Default)]
pub struct Numbering<'m> {
    /// Each builder's first form.
    pub opcodes: ByName<'m, &'m Form>,
    /// Each format's first shape.
    pub encodings: ByName<'m, &'m Shape>,
    /// In the order of their first use.
    pub fields: Vec<(String, Span)>,
    field_numbers: HashMap<String, usize>,
    /// For each method of the builders, its best documented field, and whether it is called without a value.
    pub methods: ByName<'m, (&'m Field, bool)>,
}

impl<'m> Numbering<'m> {
    pub fn new(model: &'m Model<'_>) -> Self {
        let mut numbering = Self::default();
        let mut seen = HashSet::new();
        for form in model.forms() {
            numbering.opcodes.entry(&form.builder, form);
            if !seen.insert(form.shape.id) {
                continue;
            }
            numbering.encodings.entry(&form.shape.encoding, &form.shape);
            for field in form.shape.frame.fields.iter().filter(|field| field.is_method()) {
                let (documented, is_flag) = numbering.methods.entry(&field.name, (field, true));
                *is_flag &= field.is_flag();
                if !field.doc.is_empty() {
                    *documented = field;
                }
            }
        }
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
