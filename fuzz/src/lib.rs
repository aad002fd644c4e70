//! The checks that the fuzz targets share with the property tests.

#[path = "../../protocol/tests/protocol/readers/checks.rs"]
pub mod checks;
#[path = "../../tests/tests/guest_input/checks.rs"]
pub mod guest_checks;

/// The sizes of the pieces in which `input` arrives. Its last bytes pick them, so they mutate too.
pub fn sizes(input: &[u8]) -> Vec<usize> {
    input.iter().rev().take(3).map(|&byte| usize::from(byte) + 1).chain([1]).collect()
}
