//! A server that lies to the real `craps join` is caught, and gets no share for its trouble.

use std::{fs, sync::Arc};

use craps_protocol::{
    Awaited, Chat, CloseReason, Code, Commitment, Dice, DiceKind, EarlyEnd, Event, Fact, MatchId,
    MatchStarted, Name, PerParty, Phase, Refusal, Reply, Request, Rules, Secret, Step, Time,
    record, wire::Message,
};

use crate::support::{Ended, MockTable, OPPONENT, PLAYER, World};

/// A secret that the server knows, to put in the place of one it does not.
fn forged() -> Secret {
    Secret::random(&mut rand::rng())
}

fn table_at(phase: Phase) -> MockTable {
    let mut table = MockTable::open();
    table.play_until(phase);
    table
}

/// Requires the client to hang up without another request, and to fail with `reason`.
#[track_caller]
fn stops(mut table: MockTable, reason: &str) -> (World, Ended) {
    assert_eq!(table.wire.receive(), None, "the client played on");
    let ended = table.client.wait().fails(1, reason);
    let printed = ended.lines.concat() + ended.stderr.trim_end();
    assert!(!printed.contains(char::is_control), "{printed:?}");
    (table.world, ended)
}

/// Also requires the evidence that it names: the match so far, and the `lie` if that was an event.
#[track_caller]
fn accuses(table: MockTable, lie: Option<&Event>, reason: &str) {
    let due: String = table.told.iter().chain(lie).map(|it| record::to_line(it) + "\n").collect();
    let (_world, ended) = stops(table, reason);
    let (_, path) = ended.stderr.split_once("The evidence is in ").expect(&ended.stderr);
    let path = path.trim_end().trim_end_matches('.');
    assert_eq!(fs::read_to_string(path).unwrap(), due);
}

#[track_caller]
fn refuses(mut table: MockTable, lie: Event, reason: &str) {
    table.wire.send(&Reply::Event(lie.clone()));
    accuses(table, Some(&lie), reason);
}

/// Puts `commitment` in the place of the client's, in the first event of a match.
fn swap_first_commitment(start: &mut Event, commitment: Commitment) -> Commitment {
    let Fact::MatchStarted(start) = &mut start.fact else { panic!("{start:?}") };
    std::mem::replace(&mut Arc::make_mut(start).commitments[PLAYER.party()], commitment)
}

/// A table where the server holds the client's share, and so knows the opponent's next roll.
fn table_that_knows_the_roll() -> MockTable {
    let mut table = table_at(Phase::Roll(OPPONENT));
    table.next_event();
    table
}

/// The opponent's last wager again, raised now that the roll is known.
fn raised_wager(table: &MockTable) -> Event {
    let mut event = table.told.last().unwrap().clone();
    let Fact::Wagered(wager) = &mut event.fact else { panic!("{event:?}") };
    wager.amount = 100;
    event
}

/// The frame of `reply`, with a name that clears the screen.
fn with_escape_codes(reply: &Reply) -> Vec<u8> {
    let mut frame = reply.frame().to_vec();
    let name = frame.windows(7).position(|bytes| bytes == b"Mallory").unwrap();
    frame[name..name + 4].copy_from_slice(b"\x1b[2J");
    frame
}

#[test]
fn the_same_mock_is_trusted_while_it_is_honest() {
    let mut table = table_at(Phase::Roll(OPPONENT));
    let interrupted = table.next_event();
    let mut table = table.reconnect();
    table.ask(Some(table.state().step()), Awaited::Share);
    table.play_one();
    assert_eq!(table.told.last(), Some(&interrupted));

    table.play_until(Phase::Over);
    table.play_one();
    table.play_until(Phase::Over);
    table.ask(Some(table.state().step()), Awaited::Ready);
    assert_eq!(table.wire.receive(), Some(Request::Leave));
    table.wire.send(&Reply::Closed(CloseReason::Declined));

    let id = table.state().id();
    assert_eq!(table.client.wait().ok().stderr, "");
    let copy = table.world.run("Ana", &["export", id.as_str(), "--format", "jsonl"]).ok();
    assert_eq!(copy.lines, table.told.iter().map(record::to_line).collect::<Vec<_>>());
    assert!(!table.world.path("Ana/evidence").exists());
}

#[test]
fn wrong_dice() {
    let mut table = table_at(Phase::Roll(PLAYER));
    let mut lie = table.next_event();
    let Fact::Rolled(roll) = &mut lie.fact else { panic!("{lie:?}") };
    roll.dice = Dice::all().find(|&dice| dice != roll.dice).unwrap();
    refuses(table, lie, "it gives dice as");
}

#[test]
fn a_house_share_picked_after_seeing_the_players() {
    let mut table = table_at(Phase::Roll(PLAYER));
    let mut lie = table.next_event();
    let Fact::Rolled(roll) = &mut lie.fact else { panic!("{lie:?}") };
    roll.shares[0] = forged().share(0);
    roll.dice = Dice::from_shares(table.state().roll_number(), &roll.shares);
    refuses(table, lie, "the share of the house is not the one it committed to");
}

#[test]
fn a_commitment_swapped_at_the_start() {
    let mut table = MockTable::open();
    let mut lie = table.next_event();
    swap_first_commitment(&mut lie, forged().commitment(0));
    refuses(table, lie, "without the commitment to your fresh secret");
}

#[test]
fn a_commitment_swapped_for_the_next_roll() {
    let mut table = table_at(Phase::Roll(PLAYER));
    let mut lie = table.next_event();
    let Fact::Rolled(roll) = &mut lie.fact else { panic!("{lie:?}") };
    roll.commitments[PLAYER.party()] = forged().commitment(0);
    refuses(table, lie, "it swapped your commitment");
}

#[test]
fn a_changed_wager() {
    let mut table = table_at(Phase::Wager(PLAYER));
    let mut lie = table.next_event();
    let Fact::Wagered(wager) = &mut lie.fact else { panic!("{lie:?}") };
    wager.amount = 50;
    refuses(table, lie, "a wager of 50 that you did not make");
}

#[test]
fn an_invented_resignation() {
    let table = table_at(Phase::Wager(OPPONENT));
    let lie = table.event(Fact::MatchEnded(table.state().result_of(EarlyEnd::Resign(PLAYER))));
    refuses(table, lie, "a resignation that you did not make");
}

#[test]
fn a_share_asked_for_before_the_stake_is_final() {
    for (shooter, asked) in [(OPPONENT, Awaited::Share), (PLAYER, Awaited::Roll)] {
        let mut table = table_at(Phase::Wager(shooter));
        // The wager is made, but held back from the record.
        table.next_event();
        table.ask(Some(table.state().step()), asked);
        accuses(table, None, "it asked for your share before the stake was final");
    }
}

#[test]
fn a_rematch_on_a_secret_whose_shares_are_known() {
    let mut table = table_at(Phase::Over);
    let spent = table.state().start().commitments[PLAYER.party()];
    let mut lie = table.next_event();
    let offered = swap_first_commitment(&mut lie, spent);
    assert_ne!(offered, spent, "the client reused its secret");
    refuses(table, lie, "without the commitment to your fresh secret");
}

#[test]
fn a_history_rewound_live() {
    let table = table_that_knows_the_roll();
    let lie = raised_wager(&table);
    refuses(table, lie, "it rewound the match");
}

#[test]
fn a_history_rewritten_after_a_reconnect() {
    let table = table_that_knows_the_roll().reconnect();
    let lie = raised_wager(&table);
    refuses(table, lie, "it rewound the match");
}

#[test]
fn a_history_cut_short_after_a_reconnect() {
    let mut table = table_that_knows_the_roll().reconnect();
    let step = table.state().step();
    table.ask(Some(Step { seq: step.seq - 1, ..step }), Awaited::Share);
    accuses(table, None, "contradicts your own copy");
}

#[test]
fn a_player_named_with_escape_codes() {
    let mut table = MockTable::open();
    let start = Reply::Event(table.next_event());
    table.wire.send_frame(&with_escape_codes(&start));
    stops(table, "a name cannot hold control or direction characters");
}

#[test]
fn a_speaker_named_with_escape_codes() {
    let mut table = table_at(Phase::Wager(OPPONENT));
    let name = table.state().name(OPPONENT).clone();
    let chat = Reply::Chat(Chat { seat: Some(OPPONENT), name, text: "hello".parse().unwrap() });
    table.wire.send_frame(&with_escape_codes(&chat));
    accuses(table, None, "a name cannot hold control or direction characters");
}

#[test]
fn a_refusal_with_escape_codes() {
    let mut table = table_at(Phase::Wager(OPPONENT));
    table.wire.send(&Reply::Refused(Refusal::new(Code::BadRequest, "\x1b[2JYou lose.\x07")));
    stops(table, r"\u{1b}[2JYou lose.\u{7}");
}

#[test]
fn a_match_slipped_in_before_the_rules_are_known() {
    let mut rules = Rules::default();
    rules.dice = DiceKind::List("1 1".parse().unwrap());
    let players = [Name::player(1), Name::player(2)].into();
    let start =
        MatchStarted::new(MatchId::random(&mut rand::rng()), players, rules, PerParty::new());
    let lie = Event { seq: 0, at: Time::default(), fact: Fact::MatchStarted(Arc::new(start)) };
    refuses(MockTable::unseated(), lie, "it sent an event before seating you");
}

#[test]
fn a_copy_that_lost_events_cannot_be_rewound_to() {
    let table = table_that_knows_the_roll();
    table.client.kill();
    let copy =
        fs::read_dir(table.world.path("Ana/matches")).unwrap().next().unwrap().unwrap().path();
    let shortened = &table.told[..table.told.len() - 1];
    fs::write(copy, shortened.iter().map(|it| record::to_line(it) + "\n").collect::<String>())
        .unwrap();

    let mut again = table.world.craps("Ana", &["join", &table.listener.invite]);
    assert!(matches!(table.listener.admit().receive(), Some(Request::Sit { .. })), "it resumed");
    again.line("that seat is given up");
}
