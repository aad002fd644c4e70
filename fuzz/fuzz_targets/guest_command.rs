#![no_main]

use craps_fuzz::guest_checks;

libfuzzer_sys::fuzz_target!(|input: &[u8]| guest_checks::command(input));
