//! A number with its noun.

pub(crate) fn chips(chips: u64) -> String {
    count(chips, "chip", "chips")
}

pub(super) fn seconds(seconds: impl Into<u64>) -> String {
    count(seconds.into(), "second", "seconds")
}

pub(crate) fn count(number: u64, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// Chips won less chips lost, as in `25 up`.
pub(crate) fn gain(chips: i64) -> String {
    match chips {
        0 => "even".to_owned(),
        ..0 => format!("{} down", chips.unsigned_abs()),
        _ => format!("{chips} up"),
    }
}
