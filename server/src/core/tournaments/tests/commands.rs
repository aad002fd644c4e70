//! Who may give which command, and when.

use craps_protocol::{
    Code, DiceKind, Game, Rules, limits,
    tournament::{Command::*, State},
};

use super::*;

impl Night {
    #[track_caller]
    fn refuses(&mut self, who: &str, command: Command, code: Code, reason: &str) {
        let state = |night: &Self| {
            let shown: Vec<_> = night.machine.shown().cloned().collect();
            (shown, night.machine.next_deadline(), night.stored.clone(), night.orders.len())
        };
        let before = state(self);
        let why = self.command(who, command).unwrap_err();
        assert!(why.code == code && why.message.contains(reason), "{why:?}");
        assert_eq!(state(self), before);
    }
}

#[test]
fn a_tournament_needs_rules_that_two_can_finish_fairly() {
    let mut night = Night::empty();
    let with = |change: fn(&mut Rules)| {
        let mut rules = usual_rules();
        change(&mut rules);
        New { name: "Cup".parse().unwrap(), rounds: 4, pause: 10, rules }
    };
    for (command, reason) in [
        (with(|rules| rules.dice = DiceKind::Seed(1)), "must be fair"),
        (with(|rules| rules.clock = 0), "needs a clock"),
        (with(|rules| rules.chips = 0), "starting chips"),
        (with(|rules| rules.game = Game::Casino { rolls: None }), "number of rolls"),
        (new(0, 10), "from 1 to 20, not 0"),
        (new(21, 10), "from 1 to 20, not 21"),
        (new(4, 1801), "from 0 to 1800, not 1801"),
    ] {
        night.refuses("Org", command, Code::BadRules, reason);
    }
    night.command("Org", new(20, 1800)).unwrap();
}

#[test]
fn only_the_organiser_directs_and_only_at_the_right_time() {
    let mut night = Night::open(2, 10, &["Ana"]);
    let (id, no) = (night.heading().id, Code::NotAllowed);
    let notice = Notice(id, "Pizza at nine".parse().unwrap());
    let remove = Remove(id, name("ana"));
    for command in [Start(id), Pause(id), Resume(id), remove.clone(), notice.clone(), Cancel(id)] {
        night.refuses("Ana", command, no, "Only Org");
    }
    night.wait(5);
    night.refuses("Org", Start(id), no, "at least 2 players to start, and has 1");
    night.refuses("Org", Pause(id), no, "not started");
    night.refuses("Org", Resume(id), no, "not paused");
    night.refuses("Org", Leave(id), no, "not playing");
    night.refuses("Org", Remove(id, name("Zed")), Code::NoPerson, "Nobody called Zed");
    night.refuses("ANA", Enter(id), no, "already entered");
    night.refuses("Ana", Enter("ZZZZZZ".parse().unwrap()), Code::NoTournament, "ZZZZZZ");
    night.obey("Bo", Enter);
    for command in [notice, Start(id), Pause(id), remove.clone()] {
        night.command("ORG", command).unwrap();
    }
    assert_eq!(night.heading().notice.as_ref().unwrap().to_string(), "Pizza at nine");
    night.refuses("Org", Start(id), no, "already started");
    night.refuses("Org", Pause(id), no, "already paused");
    night.refuses("Org", remove, no, "already been removed");
    night.refuses("Ana", Enter(id), no, "has removed you");
    night.obey("Org", Cancel);
    night.refuses("Cy", Enter(id), no, "has been cancelled");
    assert!(night.act(|machine, cx| machine.cancel(id, cx)).is_err());
}

#[test]
fn a_person_organises_one_and_plays_in_one() {
    let mut night = Night::open(2, 10, &["Ana"]);
    night.refuses("org", new(2, 10), Code::NotAllowed, "already organise Cup");
    let other = night.command("Ana", new(2, 10)).unwrap();
    night.refuses("Ana", Enter(other), Code::NotAllowed, "already play in Cup");
    night.obey("Ana", Leave);
    night.command("Ana", Enter(other)).unwrap();
    night.act(|machine, cx| machine.cancel(other, cx)).unwrap();
    night.obey("Ana", Enter);
    night.command("Ana", new(2, 10)).unwrap();
    assert_eq!((night.heading().players, night.stored[0].entrants[0].out), (1, None));
}

#[test]
fn players_and_tournaments_have_limits_and_only_the_last_ended_are_kept() {
    let mut night = Night::open(2, 10, &[]);
    let id = night.heading().id;
    (0..limits::TOURNAMENT_PLAYERS).for_each(|n| night.obey(&format!("P{n}"), Enter));
    night.obey("P7", Leave);
    night.refuses("Ana", Enter(id), Code::Limit, "full, with 256");
    night.obey("P7", Enter);
    for n in 1..limits::TOURNAMENTS {
        night.command(&format!("P{n}"), new(1, 0)).unwrap();
    }
    night.refuses("Ana", new(1, 0), Code::Limit, "limit of 32");
    night.wait(3600);
    assert!(night.stored.iter().all(|it| it.heading.state == State::Cancelled));
    assert!(night.machine.shown().eq(&night.stored[24..]));
    night.command("Ana", new(1, 0)).unwrap();
}

#[test]
fn entry_closes_when_the_last_round_starts() {
    let mut night = Night::started(2, 10, &["Ana", "Bo"]);
    night.play_round(FIRST_WINS);
    night.set_present("Cy", true);
    night.obey("Cy", Enter);
    night.wait(10);
    assert_eq!(night.round(), "Ana-Bo Cy");
    night.refuses("Di", Enter(night.heading().id), Code::NotAllowed, "too late");
}

#[test]
fn whoever_is_taken_out_forfeits_and_a_cancel_abandons() {
    let mut night = Night::started(2, 0, &["Ana", "Bo", "Cy", "Di", "Ed", "Flo"]);
    let (tables, id) = (night.tables(), night.heading().id);
    assert_eq!(night.machine.seat_of(&name("di")), Some(tables[1]));
    assert_eq!(night.machine.brief(tables[2]).unwrap().rows.len(), 6);
    night.orders.clear();
    night.obey("Bo", Leave);
    night.play(tables[0], FIRST_WINS);
    night.command("Org", Remove(id, name("cy"))).unwrap();
    night.play(tables[1], SECOND_WINS);
    night.obey("Org", Cancel);
    night.play(tables[2], FIRST_WINS);
    let forfeit = |at: usize, who| TournamentNews::Forfeit { table: tables[at], name: name(who) };
    assert_eq!(
        night.orders,
        [forfeit(0, "Bo"), forfeit(1, "Cy"), TournamentNews::Abandon(tables[2])]
    );
    assert_eq!(night.stored[0].pairings[2].outcome, Some(Outcome::Abandoned));
    assert_eq!((night.machine.seat_of(&name("Ed")), night.champion()), (None, None));
}
