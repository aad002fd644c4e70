//! An ssh guest's keys and command line, random or damaged.

#![allow(clippy::unwrap_used, reason = "how a test fails")]

mod checks;
#[path = "../../../protocol/tests/protocol/readers/damage.rs"]
mod damage;

use craps::internal::{KeyParser, read_guest_command};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};

use damage::{damaged, seeds, sizes};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7711);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// The words in the fuzzer's dictionary.
fn forbidden_words() -> Vec<&'static str> {
    let lines = include_str!("../../../fuzz/seeds/guest_command.dict").lines();
    lines.filter_map(|line| line.strip_prefix('"')?.strip_suffix('"')).collect()
}

/// A seed that has gone stale would leave these tests and the fuzzers with only errors to find.
#[test]
fn every_seed_is_valid() {
    for line in seeds("guest_command") {
        assert_eq!(read_guest_command(&line), Some(Vec::new()), "{}", line.escape_ascii());
    }
    for bytes in seeds("guest_keys") {
        let mut parser = KeyParser::default();
        assert!(!parser.parse(&bytes).is_empty(), "{}", bytes.escape_ascii());
        assert_eq!(parser.patience(), None, "{}", bytes.escape_ascii());
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn random_keys_do_no_harm(bytes in vec(any::<u8>(), 0..100), sizes in sizes()) {
        checks::keys(&bytes, &sizes);
    }

    #[test]
    fn damaged_keys_do_no_harm(bytes in damaged(seeds("guest_keys")), sizes in sizes()) {
        checks::keys(&bytes, &sizes);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_damaged_command_reaches_nothing(line in damaged(seeds("guest_command"))) {
        checks::command(&line);
    }

    #[test]
    fn forbidden_words_anywhere_in_a_command_reach_nothing(
        line in select(seeds("guest_command")),
        place in any::<Index>(),
        forbidden in vec(select(forbidden_words()), 1..3),
    ) {
        let mut words: Vec<_> = line.split(|&byte| byte == b' ').collect();
        let at = place.index(words.len() + 1);
        words.splice(at..at, forbidden.into_iter().map(str::as_bytes));
        checks::command(&words.join(&b' '));
    }
}
