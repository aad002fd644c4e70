#![no_main]

use craps_fuzz::{checks, sizes};

libfuzzer_sys::fuzz_target!(|input: &[u8]| checks::record(input, &sizes(input)));
