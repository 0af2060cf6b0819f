//! What the forms of a builder, and the forms that one word could match, must have in common.

use std::collections::HashMap;

use crate::errors::Errors;
use crate::model::{Form, Model, Node, Target, ones, share_a_word};

/// As many as a builder's set of called methods has bits, and its order of operands values.
const MAX_METHODS: usize = 63;
const MAX_OPERANDS: usize = 128;

/// A form that decoding tries before another, and that might take one of the other's words.
pub struct Rival<'m> {
    pub form: &'m Form,
    /// The bits that the other form is sure to have. Whatever follows it could hold anything.
    pub visible: u128,
}

/// By the id of the other form's shape.
pub type Rivals<'m> = HashMap<usize, Vec<Rival<'m>>>;

impl Form {
    /// As messages name it.
    pub fn title(&self) -> String {
        format!("`{}` ({})", self.mnemonic, self.shape.encoding)
    }
}

pub(super) fn check_builders(model: &Model<'_>, errors: &mut Errors) {
    let mut builders = HashMap::new();
    for form in model.forms() {
        let arity = form.shape.frame.arguments().count();
        let (first, methods) = builders.entry(&form.builder).or_insert((form, Vec::new()));
        let expected = first.shape.frame.arguments().count();
        for field in form.shape.frame.fields.iter().filter(|field| field.is_method()) {
            if !methods.contains(&&field.name) {
                methods.push(&field.name);
            }
        }
        if arity != expected {
            let [one, other] = [*first, form].map(|form| &form.shape.encoding);
            let counts = format!("{expected} operands as `{one}` and {arity} as `{other}`");
            errors.add(form.span, format!("`{}` takes {counts}; give one a `builder` suffix", form.builder));
        } else if methods.len() > MAX_METHODS || arity > MAX_OPERANDS {
            let message = format!(
                "an instruction has at most {MAX_OPERANDS} operands and {MAX_METHODS} modifiers; put some in a layout"
            );
            errors.add(form.span, message);
        }
    }
}

pub(super) fn check_syntaxes(target: &Target, errors: &mut Errors) {
    let first = &target.forms[0];
    for forms in &target.forms[1..] {
        let same = |a: &Form, b: &Form| {
            (&a.builder, a.value, a.shape.frame.fixed) == (&b.builder, b.value, b.shape.frame.fixed)
        };
        let shared = first.iter().zip(forms).take_while(|(a, b)| same(a, b)).count();
        if let Some(form) = first.get(shared).or(forms.get(shared)) {
            errors.add(
                form.span,
                "instructions and their fixed bits cannot depend on the syntax; put `#[on(…)]` on the template",
            );
        }
    }
}

/// Refuses two forms that one word could match, unless a `when` decides. Then the later one must keep clear of it.
pub(super) fn check_words<'m>(
    node: &Node,
    target: &'m Target,
    known: &mut HashMap<(usize, usize), bool>,
    rivals: &mut Rivals<'m>,
    errors: &mut Errors,
) {
    let members = match node {
        Node::Table { children, .. } => {
            return children.iter().for_each(|child| check_words(child, target, known, rivals, errors));
        }
        Node::Leaf(members) => members,
    };
    for (at, &later) in members.iter().enumerate() {
        for &earlier in &members[..at] {
            let [a, b] = [later, earlier].map(|at| &target.forms[0][at]);
            let [one, other] = [a, b].map(|form| &form.shape.frame);
            let word = a.value | b.value;
            let test = || share_a_word(one, other, word);
            let meet = (a.value ^ b.value) & one.fixed & other.fixed == 0
                && if one.opcode == other.opcode {
                    *known.entry((a.shape.id, b.shape.id)).or_insert_with(test)
                } else {
                    test()
                };
            if !meet {
                continue;
            }
            if one.when == other.when && (one.when.is_empty() || one.fixed == other.fixed) {
                let advice = "change an opcode, tell them apart with `when`, or make one an `alias`";
                let message = format!("one word, such as {word:#x}, could be {} or {}; {advice}", b.title(), a.title());
                errors.add(if a.order > b.order { a.span } else { b.span }, message);
                continue;
            }
            for (form, rival) in target.forms.iter().filter_map(|forms| forms.get(later).zip(forms.get(earlier))) {
                let is_longer = rival.shape.size > form.shape.size;
                let visible = if is_longer { ones(8 * usize::from(form.shape.size)) } else { u128::MAX };
                rivals.entry(form.shape.id).or_default().push(Rival { form: rival, visible });
            }
        }
    }
}
