//! What the user is asked on the way to a table or a list.

mod house_entries;
pub(super) mod name_form;
pub(super) mod queries;
pub(super) mod rule_entries;
pub(super) mod tournament_form;
