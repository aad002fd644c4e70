//! A number with its noun.

pub(crate) fn chips(chips: u64) -> String {
    count(chips, "chip", "chips")
}

pub(crate) fn count(number: u64, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
