//! What was last filled in on each form, for as long as the screen is open.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

/// The text or the chosen option of each entry.
pub(crate) type Filled = Vec<(String, usize)>;

/// By the kind of form. A clone shares them.
#[derive(Clone, Default)]
pub(crate) struct Answers(Rc<RefCell<BTreeMap<&'static str, Filled>>>);

impl Answers {
    pub(crate) fn keep(&self, form: &'static str, filled: Filled) {
        self.0.borrow_mut().insert(form, filled);
    }

    pub(crate) fn last(&self, form: &str) -> Filled {
        self.0.borrow().get(form).cloned().unwrap_or_default()
    }
}
