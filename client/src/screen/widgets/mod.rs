//! The pieces that several pages have, each with its state, its keys and its drawing.

pub(super) mod form;
pub(super) mod input_line;
pub(super) mod picker;
pub(super) mod scrollback;
pub(super) mod text_field;
