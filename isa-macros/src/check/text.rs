//! Text that is sure not to parse back. What is only doubtful is settled when it is printed.

use std::collections::HashMap;

use crate::errors::Errors;
use crate::model::{Form, Step};

pub(super) fn check(forms: &[Form], errors: &mut Errors) {
    let mut seen = HashMap::new();
    for form in forms {
        let frame = &form.shape.frame;
        if !frame.steps.iter().any(|step| names(step, form)) {
            let message =
                format!("the syntax does not show which instruction `{}` is; put `{{mnemonic}}` in it", form.mnemonic);
            errors.add(form.shape.span, message);
        }
        let first = *seen.entry((form.mnemonic.to_ascii_lowercase(), form.shape.id)).or_insert(form);
        if first.opcode != form.opcode && frame.lossy.is_empty() {
            let advice = "give it a spelling of its own, as in `name = \"other\"`, or mark it `{ lossy (true); }`";
            errors.add(form.span, format!("this has the same text as the opcode {:#x}; {advice}", first.opcode));
        }
    }
}

/// Whether a step has the form's mnemonic, or one of its spellings written out.
fn names(step: &Step, form: &Form) -> bool {
    match step {
        Step::Mnemonic => true,
        Step::Text(text) => {
            let mut words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
            words.any(|word| form.spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(word)))
        }
        _ => step.children().into_iter().any(|inner| names(inner, form)),
    }
}
