//! Sealed bets: what leaves when, and what a dishonest server or opponent gets for each lie.

use craps_protocol::{
    Awaited, Game, Request, SeatStatus, Secret, Story,
    casino::{Layout, Salt, SaltedBets, Seal, Sealed, Spot, Thrown},
    channel::ChannelError,
};

use super::*;
use crate::session::{Action, Answer, Ask, End, Notice, Prompt, Ticket, Update};

/// A fair casino match, at which the test plays the house and seat 0.
struct Table {
    session: Session,
    /// The secret of the house and of seat 0.
    secret: Secret,
    /// What seat 0 will seal.
    theirs: SaltedBets,
    /// The last ticket that was saved, and how many events were saved with it.
    saved: Option<(Ticket, usize)>,
    copy: Vec<Event>,
    prompt: Option<Prompt>,
    objection: Option<String>,
    /// The bets that the player was last told they had sealed before.
    reminder: Option<Layout>,
}

fn casino() -> Joined {
    Joined { rules: Rules::default().for_game(Game::CASINO), ..joined() }
}

fn pass(amount: u64) -> Layout {
    Layout::from_iter([(Spot::Pass, amount)])
}

impl Table {
    fn betting() -> Self {
        let mut table = Self {
            session: asking_for(Place::Any),
            secret: Secret::random(&mut rng(5)),
            theirs: SaltedBets { bets: pass(20), salt: Salt([7; 32]) },
            saved: None,
            copy: Vec::new(),
            prompt: None,
            objection: None,
            reminder: None,
        };
        table.tell(Reply::Joined(casino()));
        let [Request::Ready { commitment: Some(ours), .. }] = table.ask(Awaited::Ready)[..] else {
            panic!("a commitment is due")
        };
        let (start, theirs) = (first_match(), table.secret.commitment(0));
        let commitments = [theirs, theirs, ours].into();
        let start = MatchStarted::new(start.id, start.players.clone(), casino().rules, commitments);
        assert_eq!(table.tell(started(start)), []);
        table
    }

    /// Carries out the effects, and returns what is sent. Bets may leave only behind a save.
    fn sent(&mut self) -> Vec<Request> {
        let mut sent = Vec::new();
        for effect in effects(&mut self.session, START) {
            match effect {
                Effect::AppendEvent(event) => self.copy.push(event),
                Effect::SaveTicket(ticket) => self.saved = Some((*ticket, self.copy.len())),
                Effect::Show(Update::Prompt(prompt)) => self.prompt = Some(prompt),
                Effect::Show(Update::Notice(Notice::AlreadySealed(_, bets))) => {
                    self.reminder = Some(bets)
                }
                Effect::End(End::Cheated { why, .. }) => self.objection = Some(why),
                Effect::Send(request) => {
                    if let Request::Seal { step, .. } | Request::Unseal { step, .. } = &request {
                        let (ticket, events) = self.saved.as_ref().unwrap();
                        assert!(ticket.bets.is_some() && *events as u64 == step.seq, "unsaved");
                    }
                    sent.push(request);
                }
                _ => {}
            }
        }
        sent
    }

    fn tell(&mut self, reply: Reply) -> Vec<Request> {
        self.session.receive(reply, START);
        self.sent()
    }

    fn ask(&mut self, awaited: Awaited) -> Vec<Request> {
        let seat =
            |name| SeatStatus { name, present: true, awaited: Some(awaited), grace_ms: None };
        let seats = first_match().players.into_iter().map(seat).collect();
        self.tell(Reply::Status(Status { seats, ..status(&self.session) }))
    }

    fn event(&self, fact: Fact) -> Reply {
        Reply::Event(Event { seq: self.copy.len() as u64, at: Time::default(), fact })
    }

    fn bet(&mut self, bets: Layout) -> Vec<Request> {
        let prompt = self.prompt.take().filter(|prompt| prompt.ask == Ask::Bets).unwrap();
        self.session.act(Action::Answer(prompt, Answer::Bets(bets)));
        self.sent()
    }

    /// Has the player bet, and returns both seals.
    fn seals(&mut self) -> [Seal; 2] {
        let [Request::Seal { seal, .. }] = self.bet(pass(10))[..] else { panic!("a seal is due") };
        [Seal::of(0, Seat::ZERO, &self.theirs.salt, &self.theirs.bets), seal]
    }

    fn sealed(&self, seals: [Seal; 2]) -> Reply {
        self.event(Fact::Sealed(Sealed::new(seals.into())))
    }

    /// Plays up to the throw, and returns what that would be if seat 0 had sealed `pass(20)`.
    fn thrown(&mut self) -> Box<Thrown> {
        let mut seals = self.seals();
        let mut state = self.session.state().unwrap().clone();
        let sent = self.tell(self.sealed(seals));
        let [Request::Unseal { salted, reveal: Some(ours), .. }] = &sent[..] else {
            panic!("{sent:?}")
        };
        let honest = SaltedBets { bets: pass(20), ..self.theirs.clone() };
        seals[0] = Seal::of(0, Seat::ZERO, &honest.salt, &honest.bets);
        let fact = Fact::Sealed(Sealed::new(seals.into()));
        state.apply(&Event { seq: 1, at: Time::default(), fact }).unwrap();
        let reveals = [self.secret.reveal(0), self.secret.reveal(0), *ours];
        let (shares, next) = reveals.into_iter().map(|it| (it.share, it.next)).unzip();
        Box::new(state.throw([honest, salted.clone()].into(), shares, next).unwrap())
    }

    /// Kills the client, and starts it again from what it had saved.
    fn crash(&mut self) {
        let (ticket, events) = self.saved.clone().unwrap();
        let ticket = serde_json::from_str(&serde_json::to_string(&ticket).unwrap()).unwrap();
        self.copy.truncate(events);
        let mut story = Story::default();
        self.copy.iter().for_each(|event| drop(story.tell(event.clone()).unwrap()));
        self.session = Session::resume(ticket, story, rng(99)).unwrap();
        self.come_back();
    }

    fn come_back(&mut self) {
        self.session.connected(Version::NEWEST);
        assert!(matches!(self.tell(Reply::Joined(casino()))[..], [Request::Resume { .. }]));
    }

    /// Requires that the lie, which `sent` answered, ended the session for good with nothing sent.
    #[track_caller]
    fn refused(&mut self, sent: &[Request], reason: &str) {
        assert_eq!((sent, &self.ask(Awaited::Share)[..]), (&[][..], &[][..]));
        let why = self.objection.as_ref().expect("the lie was believed");
        assert!(why.contains(reason), "{why}");
    }
}

#[test]
fn an_honest_roll_is_taken_and_the_next_has_a_fresh_salt() {
    let mut table = Table::betting();
    let thrown = table.thrown();
    let (salt, standing) = (thrown.salts[1], thrown.standing[1].clone());
    assert_eq!(table.tell(table.event(Fact::Thrown(thrown))), []);
    assert!(matches!(table.bet(standing)[..], [Request::Seal { .. }]));
    assert_ne!(table.saved.unwrap().0.salted(1).unwrap().salt, salt);
}

#[test]
fn a_bet_that_is_not_allowed_is_never_sealed_and_is_asked_for_again() {
    let mut table = Table::betting();
    assert_eq!(table.bet(pass(51)), []);
    assert!(table.saved.as_ref().unwrap().0.bets.is_none());
    assert!(matches!(table.bet(pass(50))[..], [Request::Seal { .. }]));
}

#[test]
fn bets_asked_for_before_all_are_sealed() {
    for awaited in [Awaited::Share, Awaited::Roll] {
        let mut table = Table::betting();
        table.seals();
        let sent = table.ask(awaited);
        table.refused(&sent, "before all were sealed");
    }
}

#[test]
fn seals_that_are_swapped_copied_or_made_up() {
    for (order, reason) in [
        ([1, 0], "a seal for you that you did not make"),
        ([0, 2], "a seal for you that you did not make"),
        ([1, 1], "both seats have the same seal"),
    ] {
        let mut table = Table::betting();
        let [theirs, ours] = table.seals();
        let sent = table.tell(table.sealed(order.map(|at| [theirs, ours, Seal([9; 32])][at])));
        table.refused(&sent, reason);
    }
}

#[test]
fn a_seal_for_a_player_who_has_not_bet() {
    let mut table = Table::betting();
    let sent = table.tell(table.sealed([Seal([8; 32]), Seal([9; 32])]));
    table.refused(&sent, "that you did not make");
}

#[test]
fn seals_without_the_opponents() {
    let mut table = Table::betting();
    let [_, ours] = table.seals();
    let sent = table.tell(table.event(Fact::Sealed(Sealed::new([ours].into_iter().collect()))));
    table.refused(&sent, "the number of seals");
}

#[test]
fn a_second_seal_for_an_opponent_who_has_seen_the_bets() {
    for crashes in [false, true] {
        let mut table = Table::betting();
        let [theirs, ours] = table.seals();
        table.tell(table.sealed([theirs, ours]));
        if crashes {
            table.crash();
        }
        let fact = Fact::Sealed(Sealed::new([Seal([9; 32]), ours].into()));
        let sent = table.tell(Reply::Event(Event { seq: 1, at: Time::default(), fact }));
        table.refused(&sent, "rewound the match");
    }
}

#[test]
fn a_throw_with_other_bets_payouts_or_commitments() {
    type Lie = (fn(&mut Thrown), &'static str);
    let lies: [Lie; 6] = [
        (|it| it.bets[0] = pass(50), "seat 0 are not those that it sealed"),
        (|it| it.bets[1] = pass(1), "seat 1 are not those that it sealed"),
        (|it| it.chips[0] += 1, "chips"),
        (|it| it.chips[1] -= 1, "chips"),
        (|it| it.standing[0].set(Spot::Field, 1), "standing"),
        (|it| it.commitments[2] = it.commitments[0], "swapped your commitment"),
    ];
    for (lie, reason) in lies {
        let mut table = Table::betting();
        let mut thrown = table.thrown();
        lie(&mut thrown);
        let sent = table.tell(table.event(Fact::Thrown(thrown)));
        table.refused(&sent, reason);
    }
}

#[test]
fn an_opponent_who_sealed_a_bet_past_the_limit() {
    let mut table = Table::betting();
    table.theirs.bets = pass(51);
    let mut thrown = table.thrown();
    thrown.bets[0] = pass(51);
    let sent = table.tell(table.event(Fact::Thrown(thrown)));
    table.refused(&sent, "the limit on pass is 50");
}

#[test]
fn the_same_seal_and_the_same_bets_are_sent_after_a_lost_link_or_a_crash() {
    let mut table = Table::betting();
    let seals = table.seals();
    let again = [Request::Seal { step: table.session.state().unwrap().step(), seal: seals[1] }];
    table.session.disconnected(&ChannelError::Closed, START);
    table.come_back();
    assert_eq!(table.ask(Awaited::Seal), again);
    assert_eq!(table.reminder, None);
    table.crash();
    assert_eq!(table.ask(Awaited::Seal), again);
    assert_eq!(table.reminder, Some(pass(10)));
    let opened = table.tell(table.sealed(seals));
    assert!(matches!(&opened[..], [Request::Unseal { salted, .. }] if salted.bets == pass(10)));
    table.crash();
    assert_eq!((table.ask(Awaited::Share), table.prompt), (opened, None));
}

#[test]
fn a_seat_at_the_other_game() {
    for (game, lie) in [(Game::Classic, casino()), (Game::CASINO, joined())] {
        let mut session = Session::sit(Name::player(2), Place::Any, Some(game), rng(1));
        session.connected(Version::NEWEST);
        session.receive(Reply::Joined(lie), START);
        assert!(matches!(
            effects(&mut session, START).pop(),
            Some(Effect::End(End::Cheated { .. }))
        ));
    }
}
