//! Frames, invites and records that are random, damaged or split at any place.

mod checks;
mod damage;

use craps_protocol::{
    Invite, Reply, Request, Story, limits,
    wire::{Greeting, Message},
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::plans::seeded;
use damage::{damaged, seeds, sizes};

/// Every frame body in the seeds. Damage to one of these gets past the codec, to the decoder.
fn seed_bodies() -> Vec<Vec<u8>> {
    let streams = seeds("frames");
    streams.iter().flat_map(|stream| checks::bodies::<Reply>(stream, &[1])).map(Vec::from).collect()
}

/// A seed that has gone stale would leave these tests and the fuzzers with only errors to find.
#[test]
fn every_seed_is_valid() {
    for body in seed_bodies() {
        let is_message = Request::decode(&body).is_ok() || Reply::decode(&body).is_ok();
        assert!(is_message || Greeting::decode(&body).is_ok(), "{body:?}");
    }
    for invite in seeds("invite") {
        String::from_utf8(invite).unwrap().parse::<Invite>().unwrap();
    }
    for record in seeds("record") {
        assert_eq!(checks::read(&record[..]).1, None);
    }
}

/// Or else no damaged frame would reach the casino game's checks.
#[test]
fn the_casino_frames_are_the_start_of_a_match() {
    for stream in [
        &include_bytes!("../../../../fuzz/seeds/frames/replies-casino.bin")[..],
        include_bytes!("../../../../fuzz/seeds/frames/replies-house.bin"),
    ] {
        let mut story = Story::default();
        for body in checks::bodies::<Reply>(stream, &[1]) {
            let Ok(Reply::Event(event)) = Reply::decode(body) else { panic!("{body:?}") };
            story.tell(event).unwrap();
        }
        assert_eq!(story.state().unwrap().roll_number(), 3);
    }
}

#[test]
fn the_largest_frame_is_taken_and_one_byte_more_is_refused() {
    fn found<M: Message>(length: usize) -> usize {
        let stream = [&(length as u32).to_be_bytes()[..], &vec![0; length]].concat();
        checks::bodies::<M>(&stream, &[3, 1000]).len()
    }
    assert_eq!([0, 1].map(|more| found::<Request>(limits::REQUEST_FRAME + more)), [1, 0]);
    assert_eq!([0, 1].map(|more| found::<Reply>(limits::REPLY_FRAME + more)), [1, 0]);
}

#[test]
fn a_line_without_an_end_is_given_up_at_the_limit() {
    let (_, error) = checks::read(std::io::repeat(b'{'));
    assert!(error.unwrap().contains("longer than the limit"));
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn random_bytes_harm_no_reader(bytes in vec(any::<u8>(), 0..100), sizes in sizes()) {
        checks::frames(&bytes, &sizes);
        checks::invite(&bytes);
        checks::record(&bytes, &sizes);
    }

    #[test]
    fn a_damaged_message_is_refused_or_sound(body in damaged(seed_bodies())) {
        checks::frames(&body, &[body.len() + 1]);
    }

    #[test]
    fn a_damaged_invite_is_refused_or_sound(text in damaged(seeds("invite"))) {
        checks::invite(&text);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn frames_are_found_wherever_they_are_split(
        stream in prop_oneof![1 => select(seeds("frames")), 3 => damaged(seeds("frames"))],
        sizes in sizes(),
    ) {
        checks::frames(&stream, &sizes);
    }

    #[test]
    fn a_damaged_record_is_sound_as_far_as_it_is_read(
        record in prop_oneof![1 => select(seeds("record")), 7 => damaged(seeds("record"))],
        sizes in sizes(),
    ) {
        checks::record(&record, &sizes);
    }
}
