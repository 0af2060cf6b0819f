//! The mistakes that show only between the parts of a model.

mod compaction;
mod forms;
mod names;
mod text;

pub use self::forms::{Rival, Rivals};
pub use self::names::variant_names;
use crate::ast::Declarations;
use crate::errors::Errors;
use crate::model::Model;

/// Returns what builders and the parser must look out for, where only `when` tells two forms apart.
pub fn check<'m>(declarations: &Declarations, model: &'m Model<'_>, errors: &mut Errors) -> Rivals<'m> {
    // A form with a mistake of its own may have any bits and any text.
    let is_sound = errors.all.is_empty();
    if let Some(compaction) = &declarations.compaction {
        compaction.check(errors);
    }
    names::check(declarations, model, errors);
    forms::check_builders(model, errors);
    let mut rivals = Rivals::new();
    for target in model.targets.iter().filter(|_| is_sound) {
        forms::check_syntaxes(target, errors);
        forms::check_words(&target.tree, target, &mut Default::default(), &mut rivals, errors);
        target.forms.iter().for_each(|forms| text::check(forms, errors));
    }
    rivals
}
