//! Digests, seeds and shares give the dice that a second implementation got.

use craps_protocol::{Commitment, Dice, Share};
use data_encoding::HEXLOWER;
use serde::Deserialize;

/// Untagged, so that a line of no known kind fails instead of being skipped.
#[derive(Deserialize)]
#[serde(untagged)]
enum Case {
    Digest { digest: String, dice: Dice },
    Seed { seed: String, rolls: Vec<Dice> },
    Shares { n: u64, shares: Vec<Share>, commitments: Vec<Commitment>, dice: Dice },
}

#[test]
fn every_case_gives_its_dice() {
    let cases = include_str!("../cases/dice.jsonl");
    assert_eq!(cases.lines().count(), 12);
    for line in cases.lines() {
        match serde_json::from_str(line).unwrap() {
            Case::Digest { digest, dice } => {
                let digest = HEXLOWER.decode(digest.as_bytes()).unwrap().try_into().unwrap();
                assert_eq!(Dice::from_digest(digest), dice, "{line}");
            }
            Case::Seed { seed, rolls } => {
                for (n, dice) in (0..).zip(rolls) {
                    assert_eq!(Dice::from_seed(seed.parse().unwrap(), n), dice, "{n} of {line}");
                }
            }
            Case::Shares { n, shares, commitments, dice } => {
                let promised: Vec<_> = shares.iter().map(Share::commitment).collect();
                assert_eq!(promised, commitments, "{line}");
                assert_eq!(Dice::from_shares(n, &shares), dice, "{line}");
            }
        }
    }
}

/// A bias of one byte in 256 is too slight for the Diehard test to see.
#[test]
fn as_many_bytes_stand_for_each_face() {
    let mut bytes_for = [0; 6];
    for byte in 0..=u8::MAX {
        // If the first byte is skipped, the second die shows 2 rather than 1.
        let mut digest = [1; 32];
        digest[..2].copy_from_slice(&[byte, 0]);
        let Dice(first, second) = Dice::from_digest(digest);
        if second.pips() == 1 {
            bytes_for[usize::from(first.pips()) - 1] += 1;
        }
    }
    assert_eq!(bytes_for, [42; 6]);
}
