#![no_main]

use craps_fuzz::checks;

libfuzzer_sys::fuzz_target!(|input: &[u8]| checks::invite(input));
