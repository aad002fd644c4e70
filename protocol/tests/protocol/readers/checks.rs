//! What the readers of untrusted bytes promise for any input. A broken promise panics.
//!
//! The property tests and the targets in `fuzz/` both run this file.

use std::{
    fmt::Debug,
    io::{self, Read},
};

use bytes::BytesMut;
use craps_protocol::{
    Event, Fact, Invite, Reply, Request, Story,
    record::{self, Reader},
    wire::{Greeting, Message},
};
use serde_json::Value;
use tokio_util::codec::Decoder;

const PREFIX: usize = 4;

/// Reads `input` as either side of a connection, arriving in pieces of these `sizes` in turn.
pub fn frames(input: &[u8], sizes: &[usize]) {
    // The whole input counts as a body too, so that a mutation need not mend a length prefix.
    for body in bodies::<Request>(input, sizes).into_iter().chain([input]) {
        greeting(body);
        match message(body) {
            // A password is never shown.
            None | Some(Request::Hello { .. } | Request::Return { .. }) => {}
            Some(request) => assert_all_safe(&serde_json::to_value(request).unwrap()),
        }
    }
    let mut story = Story::default();
    for body in bodies::<Reply>(input, sizes).into_iter().chain([input]) {
        let Some(reply) = message(body) else { continue };
        match &reply {
            Reply::Refused(refusal) => assert_safe(&refusal.to_string()),
            _ => assert_all_safe(&serde_json::to_value(&reply).unwrap()),
        }
        if let Reply::Event(event) = reply {
            // A casino record has no place for classic rules, which the fold refuses there anyway.
            let mixes_games = matches!(&event.fact, Fact::MatchStarted(start)
                if start.rules.game.is_casino() && start.rules.check().is_err());
            if !mixes_games {
                assert_eq!(record::from_line(&record::to_line(&event)).unwrap(), event);
            }
            let before = story.state().cloned();
            if let Err(why) = story.tell(event) {
                assert_safe(&why.to_string());
                assert_eq!(story.state(), before.as_ref(), "a refused event changed the match");
            }
        }
    }
}

/// The bodies of the whole frames in `stream`. The codec must find the ones that the prefixes give.
pub fn bodies<'a, M: Message>(stream: &'a [u8], sizes: &[usize]) -> Vec<&'a [u8]> {
    let (mut expected, mut rest, mut oversized) = (Vec::new(), stream, false);
    while let Some((prefix, after)) = rest.split_first_chunk::<PREFIX>() {
        let length = u32::from_be_bytes(*prefix) as usize;
        oversized = length > M::MOST;
        let Some((body, after)) = after.split_at_checked(length).filter(|_| !oversized) else {
            break;
        };
        expected.push(body);
        rest = after;
    }

    let (mut codec, mut buffer, mut found) = (M::codec(), BytesMut::new(), Vec::new());
    let mut pieces = Pieces { rest: stream, sizes, turn: 0 };
    let refused = loop {
        match codec.decode(&mut buffer) {
            Ok(Some(body)) => found.push(body),
            Ok(None) if pieces.rest.is_empty() => break false,
            Ok(None) => buffer.extend_from_slice(pieces.next_piece(usize::MAX)),
            Err(_) => break true,
        }
    };
    assert_eq!(found, expected);
    assert_eq!(refused, oversized);
    expected
}

fn greeting(body: &[u8]) {
    let Ok(theirs) = Greeting::decode(body) else { return };
    assert_eq!(&theirs.frame()[PREFIX..], body);
    let versions = |greeting: Greeting| greeting.oldest..=greeting.newest;
    let shared = versions(Greeting::OURS).rfind(|version| versions(theirs).contains(version));
    assert_eq!((Greeting::OURS.agree(theirs), theirs.agree(Greeting::OURS)), (shared, shared));
}

fn message<M: Message + PartialEq + Debug>(body: &[u8]) -> Option<M> {
    let message = M::decode(body).map_err(|why| assert_safe(&why.to_string())).ok()?;
    // The bytes may differ, since names are trimmed and ids change case.
    let again = &message.frame()[PREFIX..];
    assert!(again.len() <= body.len().min(M::MOST), "{message:?} grew");
    assert_eq!(M::decode(again).as_ref(), Ok(&message));
    assert!(M::decode(&body[..body.len() - 1]).is_err(), "{message:?} decodes when cut short");
    assert!(M::decode(&[body, &[0]].concat()).is_err(), "{message:?} decodes with a byte more");
    Some(message)
}

/// Reads `input` as a pasted invite.
pub fn invite(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let invite = match text.parse::<Invite>() {
        Ok(invite) => invite,
        Err(why) => return assert_safe(&why.to_string()),
    };
    let printed = invite.to_string();
    let means_nothing_to_a_shell = |c: char| c.is_ascii_alphanumeric() || ":/.-_[]".contains(c);
    assert!(printed.chars().all(means_nothing_to_a_shell), "{printed:?}");
    assert_ne!(invite.address.port(), 0);
    // An invite that lost its key would trust any server.
    assert_eq!(invite.key.is_some(), text.contains('/'), "{text:?}");
    for pasted in [printed.to_uppercase(), format!("craps join {}", invite.quoted()), printed] {
        assert_eq!(pasted.parse().as_ref(), Ok(&invite), "{pasted}");
    }
}

/// Reads `input` as a record, both at once and in pieces of these `sizes` in turn.
pub fn record(input: &[u8], sizes: &[usize]) {
    let (events, error) = read(input);
    let in_pieces = read(Pieces { rest: input, sizes, turn: 0 });
    assert_eq!((&in_pieces.0, &in_pieces.1), (&events, &error));
    if let Some(why) = &error {
        assert_safe(why);
    }
    let Some(first) = events.first() else {
        return assert!(error.is_some(), "a record without events passed");
    };
    assert_all_safe(&serde_json::to_value(first).unwrap());
    for (seq, event) in (0..).zip(&events) {
        assert_eq!(event.seq, seq);
        let reply = Reply::Event(event.clone());
        assert_eq!(Reply::decode(&reply.frame()[PREFIX..]), Ok(reply));
    }
    let written: String = events.iter().map(|event| record::to_line(event) + "\n").collect();
    assert_eq!(read(written.as_bytes()), (events, None));
}

/// The events of a record, and the error that ends them.
pub fn read(source: impl Read) -> (Vec<Event>, Option<String>) {
    let (mut events, mut error) = (Vec::new(), None);
    for moment in Reader::new(source) {
        assert_eq!(error, None, "the reader went on after an error");
        match moment {
            Ok(moment) => events.push(moment.event),
            Err(why) => error = Some(why.to_string()),
        }
    }
    (events, error)
}

/// Bytes that arrive a few at a time, as from a socket or a pipe.
struct Pieces<'a, 'b> {
    rest: &'a [u8],
    sizes: &'b [usize],
    turn: usize,
}

impl<'a> Pieces<'a, '_> {
    fn next_piece(&mut self, most: usize) -> &'a [u8] {
        let size = self.sizes[self.turn % self.sizes.len()].min(most).min(self.rest.len());
        self.turn += 1;
        self.rest.split_off(..size).unwrap()
    }
}

impl Read for Pieces<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.next_piece(buffer.len()).read(buffer)
    }
}

/// Has its own list of characters, so that a gap in the library's list shows.
fn assert_safe(text: &str) {
    let steers = |c| matches!(u32::from(c), 0..0x20 | 0x7f..0xa0 | 0x2028..0x202f | 0x2066..0x206a);
    assert!(!text.contains(steers), "{text:?} can steer a terminal");
}

fn assert_all_safe(value: &Value) {
    match value {
        Value::String(text) => assert_safe(text),
        Value::Array(items) => items.iter().for_each(assert_all_safe),
        Value::Object(fields) => fields.values().for_each(assert_all_safe),
        _ => {}
    }
}
