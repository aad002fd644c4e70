#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    for (betting, bets) in craps::internal::play_strategy_file(file) {
        assert_eq!(betting.check(&bets), Ok(()));
    }
});
