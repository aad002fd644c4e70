#![no_main]

use craps_fuzz::{guest_checks, sizes};

libfuzzer_sys::fuzz_target!(|input: &[u8]| guest_checks::keys(input, &sizes(input)));
