//! Reads what a person types, the same way in every frontend.

use craps_protocol::{ChatLine, Code};

use crate::failure::Failure;

pub(crate) fn chat_line(text: &str) -> Result<ChatLine, Failure> {
    let text = text.replace('\t', " ");
    text.parse().map_err(|why| Failure::refused(Code::BadRequest, format!("Not sent: {why}.")))
}
