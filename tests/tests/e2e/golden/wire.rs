//! The bytes of the greeting and of every message.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Debug,
    fs,
};

use craps_protocol::wire::{Greeting, Message};

use super::{
    golden,
    messages::{Samples, replies, requests},
};

/// The length that starts a frame.
const PREFIX: usize = 4;

/// The lines of every version's `wire.txt`.
fn golden_lines() -> Vec<String> {
    let texts =
        (1..).map_while(|n| fs::read_to_string(golden().join(format!("v{n}/wire.txt"))).ok());
    texts.flat_map(|text| text.lines().map(str::to_owned).collect::<Vec<_>>()).collect()
}

fn golden_frames() -> BTreeMap<String, Vec<u8>> {
    let frame = |line: &String| {
        let (name, hex) = line.split_once(' ').unwrap();
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        (name.to_owned(), (0..hex.len()).step_by(2).map(byte).collect())
    };
    golden_lines().iter().map(frame).collect()
}

fn assert_both_ways<M: Message + Debug + PartialEq>(samples: &Samples<M>) {
    let golden = golden_frames();
    let line = |(name, message): &(String, M)| {
        let hex: Vec<_> = message.frame().iter().map(|byte| format!("{byte:02x}")).collect();
        format!("{name} {}", hex.concat())
    };
    let new: Vec<_> =
        samples.iter().filter(|(name, _)| !golden.contains_key(name)).map(line).collect();
    assert!(new.is_empty(), "add to the next version's wire.txt:\n{}", new.join("\n"));
    for (name, message) in samples {
        assert_eq!(message.frame(), golden[name], "{name}");
        assert_eq!(M::decode(&golden[name][PREFIX..]).as_ref(), Ok(message), "{name}");
    }
}

/// Asks the decoder which variants each enum has, and requires a sample of each.
fn assert_every_variant<M: Message>(samples: &Samples<M>) {
    let mut enums = BTreeMap::<_, Vec<_>>::new();
    for (name, message) in samples {
        let body = message.frame()[PREFIX..].to_vec();
        enums.entry(name.split('.').next().unwrap()).or_default().push(body);
    }
    for (name, bodies) in enums {
        // An enum's first two samples are alike up to the last byte of its variant's number.
        let differs = |&at: &usize| bodies[0][at] != bodies[1][at];
        let at = (0..bodies[0].len()).find(differs).unwrap();
        let unknown = |number: u8| {
            let mut probe = bodies[0].clone();
            probe[at] = number;
            let complaint = format!("`{number}`, expected variant index 0 <= i < {number}");
            M::decode(&probe).is_err_and(|why| why.to_string().ends_with(&complaint))
        };
        let count = (0..u8::MAX).find(|&number| unknown(number)).expect(name);
        let sampled: BTreeSet<_> = bodies.iter().map(|body| body[at]).collect();
        assert_eq!(sampled, (0..count).collect(), "a variant of {name} has no sample");
    }
}

#[test]
fn the_greeting_keeps_its_bytes_and_version_1_is_spoken() {
    let golden = golden_frames();
    for (name, oldest, newest) in [("Greeting", 1, 1), ("Greeting.range", 2, 259)] {
        let greeting = Greeting { oldest, newest };
        assert_eq!(greeting.frame(), golden[name]);
        assert_eq!(Greeting::decode(&golden[name][PREFIX..]), Ok(greeting));
    }
    assert_eq!(Greeting::OURS.agree(Greeting { oldest: 1, newest: 1 }), Some(1));
}

#[test]
fn every_request_keeps_its_bytes() {
    assert_both_ways(&requests());
}

#[test]
fn every_reply_keeps_its_bytes() {
    assert_both_ways(&replies());
}

/// A version's `wire.txt` has the messages that no earlier version can decode.
#[test]
fn every_message_names_the_version_that_added_it() {
    let requests = requests().into_iter().map(|(name, request)| (name, request.since()));
    let replies = replies().into_iter().map(|(name, reply)| (name, reply.since()));
    for (name, since) in requests.chain(replies) {
        let added =
            fs::read_to_string(golden().join(format!("v{}/wire.txt", since as u8))).unwrap();
        assert!(
            added.lines().any(|line| line.starts_with(&format!("{name} "))),
            "{name}: {since:?}"
        );
    }
}

#[test]
fn every_variant_has_a_sample() {
    assert_every_variant(&requests());
    assert_every_variant(&replies());
}

#[test]
fn every_line_has_one_sample() {
    let (requests, replies, lines) = (requests(), replies(), golden_lines());
    let mut sampled = vec!["Greeting", "Greeting.range"];
    sampled.extend(requests.iter().map(|(name, _)| name.as_str()));
    sampled.extend(replies.iter().map(|(name, _)| name.as_str()));
    let mut listed: Vec<_> = lines.iter().map(|line| line.split(' ').next().unwrap()).collect();
    sampled.sort_unstable();
    listed.sort_unstable();
    assert_eq!(sampled, listed);
}
