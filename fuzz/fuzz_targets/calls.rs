#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for (betting, bets) in craps::internal::make_calls(&String::from_utf8_lossy(input)) {
        assert_eq!(betting.check(&bets), Ok(()));
    }
});
