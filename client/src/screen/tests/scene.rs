//! A table without a server: it is told the updates that one would send.

use std::{sync::Arc, time::Instant};

use craps_protocol::{
    Address, Awaited, Chat, CloseReason, DiceKind, Event, Fact, Invite, Joined, Match,
    MatchStarted, Name, PerParty, PerSeat, Phase, Place, Rules, Seat, SeatStatus, Secret,
    ServerKey, Status, Story, Time,
};

use crate::{
    embedded::listening,
    plan::{Hosting, Plan},
    screen::{
        replay::Replay,
        table::{Move, Table},
    },
    session::{Action, Answer, Arrival, Ask, Prompt, Update},
    timeline::Timeline,
};

pub(super) const NAMES: [&str; 2] = ["Ana", "Bo"];
/// Each is as long as a name can be.
pub(super) const LONG_NAMES: [&str; 2] =
    ["山田太郎山田太郎山田太郎山田太郎山田太郎山田太郎", "Éléonore Müller-Ångström"];

/// Seen from seat 0.
pub(super) struct Scene {
    pub table: Table,
    names: PerSeat<Name>,
    rules: Rules,
    story: Story,
    pub events: Vec<Event>,
    seated: usize,
    remote: bool,
}

/// Seat 0 wins a game, both set a point, and seat 0 goes on to win 3 to 0.
pub(super) fn rules() -> Rules {
    let mut rules = Rules::default();
    rules.clock = 60;
    rules.dice = DiceKind::List("4 3, 2 2, 5 4, 6 2, 6 3, 6 1, 5 6".parse().unwrap());
    rules
}

pub(super) fn invite(address: &str, table: Option<&str>) -> Invite {
    let table = table.map(|table| table.parse().unwrap());
    Invite::new(Address::parse(address, 7711).unwrap(), table, ServerKey::of(b"a certificate"))
}

pub(super) fn usual_invite() -> Invite {
    invite("192.168.1.20", None)
}

pub(super) fn connecting() -> Table {
    Table::new(Plan::Join { server: usual_invite(), place: Place::Any, game: None }, Instant::now())
}

/// The table in each of its phases, by name.
pub(super) fn phases(names: [&str; 2], rules: &Rules) -> Vec<(&'static str, Table)> {
    let begun = || Scene::hosting(names, rules.clone(), usual_invite()).begin();
    let midway = || begun().turns(4);
    let mut opening = rules.clone();
    opening.dice = DiceKind::Fair;
    let scenes = [
        ("host_waiting", Scene::hosting(names, rules.clone(), usual_invite())),
        ("opening_roll", Scene::hosting(names, opening, usual_invite()).begin().roll()),
        ("wager", begun()),
        ("roll", midway()),
        ("tumbling", midway().tumble()),
        ("opponents_turn", begun().turns(3)),
        ("opponent_away", begun().turns(3).away()),
        ("confirm", midway().typed("q\n")),
        ("chat", midway().chat("Nine is hard to hit.").typed("t Watch me")),
        ("match_end", begun().finish()),
        ("closed", begun().finish().told(Update::Closed(CloseReason::Declined))),
        ("solo", Scene::solo(names[0], rules.clone()).turns(2)),
    ];
    let tables = scenes.into_iter().map(|(name, scene)| (name, scene.table));
    tables.chain([("connecting", connecting())]).collect()
}

impl Scene {
    /// Ana is asked for the first wager against Bo.
    pub(super) fn usual() -> Self {
        Self::hosting(NAMES, rules(), usual_invite()).begin()
    }

    /// The host waits for a guest.
    pub(super) fn hosting(names: [&str; 2], rules: Rules, invite: Invite) -> Self {
        let plan = Plan::Host(Hosting::default());
        Self::new(plan, &names, rules, Some(invite))
    }

    /// A solo player is asked for the first wager.
    pub(super) fn solo(name: &str, mut rules: Rules) -> Self {
        rules.clock = 0;
        Self::new(Plan::Solo(rules.clone()), &[name], rules, None).begin()
    }

    /// A replay of all that has happened, at its start.
    pub(super) fn replay(&self) -> Replay {
        Replay::new(self.timeline(), "The record stops here.".to_owned(), 1.0)
    }

    pub(super) fn timeline(&self) -> Timeline {
        let (mut timeline, mut story) = (Timeline::default(), Story::default());
        self.events.iter().for_each(|event| timeline.push(story.tell(event.clone()).unwrap()));
        timeline
    }

    pub(super) fn new(plan: Plan, names: &[&str], rules: Rules, invite: Option<Invite>) -> Self {
        let names: PerSeat<Name> = names.iter().map(|name| name.parse().unwrap()).collect();
        let joined = Joined {
            table: "K7F3Q2".parse().unwrap(),
            seat: Some(Seat::ZERO),
            name: names[0].clone(),
            rules: rules.clone(),
        };
        let mut table = Table::new(plan, Instant::now());
        if let Some(invite) = invite.clone() {
            table.take(listening(([192, 168, 1, 20], 7711).into(), invite, None), false);
        }
        let scene = Self {
            table,
            names,
            rules,
            story: Story::default(),
            events: Vec::new(),
            seated: 1,
            remote: invite.is_some(),
        };
        scene.told(Update::Joined { joined, invite }).ask()
    }

    pub(super) fn begin(mut self) -> Self {
        self.seated = self.names.len();
        self.table.take(Update::Status(self.status()), false);
        let id = "k7f3q2mdx4b6hz5a".parse().unwrap();
        let start = MatchStarted::new(
            id,
            self.names.clone(),
            self.rules.clone(),
            self.each_secret(|secret| secret.commitment(0)),
        );
        self.happen(Fact::MatchStarted(Arc::new(start)), false).ask()
    }

    /// Plays whole turns. Each game's wager is a tenth of the starting chips.
    pub(super) fn turns(self, count: usize) -> Self {
        (0..count).fold(self, |scene, _| scene.wager().roll())
    }

    /// Places a wager, if one is due.
    pub(super) fn wager(self) -> Self {
        let Phase::Wager(seat) = self.state().phase() else { return self };
        let wager = self.state().check_wager(seat, self.rules.chips / 10).unwrap();
        self.happen(Fact::Wagered(wager), false).ask()
    }

    fn roll(self) -> Self {
        let throw = self.throw();
        let scene = self.happen(throw, false);
        match scene.state().result_by_dice() {
            Some(end) => scene.happen(Fact::MatchEnded(end), false).ask(),
            None => scene.ask(),
        }
    }

    /// Leaves the next roll in the air.
    pub(super) fn tumble(self) -> Self {
        let throw = self.throw();
        self.happen(throw, true)
    }

    pub(super) fn finish(mut self) -> Self {
        while self.state().result().is_none() {
            self = self.turns(1);
        }
        self
    }

    fn away(self) -> Self {
        let mut status = self.status();
        (status.seats[1].present, status.seats[1].grace_ms) = (false, Some(45_000));
        status.clock_runs = false;
        self.told(Update::Status(status))
    }

    pub(super) fn chat(self, text: &str) -> Self {
        let (name, text) = (self.names[1].clone(), text.parse().unwrap());
        self.told(Update::Chat(Chat { seat: Some(Seat::ONE), name, text }))
    }

    /// What `keys` send. See [`super::inputs`] for how they are written.
    pub(super) fn sends(&mut self, keys: &str) -> Vec<Move> {
        super::inputs(keys).filter_map(|input| self.table.press(&input, true)).collect()
    }

    /// Presses keys, none of which may send anything.
    #[track_caller]
    pub(super) fn typed(mut self, keys: &str) -> Self {
        assert_eq!(self.sends(keys), [], "{keys:?}");
        self
    }

    /// The one thing that `keys` do.
    #[track_caller]
    pub(super) fn does(&mut self, keys: &str) -> Action {
        match &self.sends(keys)[..] {
            [Move::Act(_, action)] => action.clone(),
            other => panic!("{keys:?} sends {other:?}"),
        }
    }

    #[track_caller]
    pub(super) fn answers(&mut self, keys: &str) -> Answer {
        match self.does(keys) {
            Action::Answer(_, answer) => answer,
            other => panic!("{keys:?} does {other:?}"),
        }
    }

    #[track_caller]
    pub(super) fn shows(self, part: &str) -> Self {
        let page = super::shown(&self.table);
        assert!(page.contains(part), "no {part:?} in\n{page}");
        self
    }

    pub(super) fn status(&self) -> Status {
        let state = self.story.state();
        let awaited = |seat| match state?.phase() {
            Phase::Wager(_) if state?.is_casino() => Some(Awaited::Seal),
            Phase::Wager(shooter) if shooter == seat => Some(Awaited::Wager),
            Phase::Roll(shooter) if shooter == seat => Some(Awaited::Roll),
            Phase::Over => Some(Awaited::Ready),
            _ => None,
        };
        let seated = Seat::BOTH.into_iter().zip(&self.names).take(self.seated);
        let seats = seated.map(|(seat, name)| SeatStatus {
            name: name.clone(),
            present: true,
            awaited: awaited(seat),
            grace_ms: None,
        });
        let timed = self.remote && state.is_some_and(|state| state.result().is_none());
        Status {
            step: state.map(Match::step),
            seats: seats.collect(),
            watchers: 0,
            clock_ms: timed.then_some(self.rules.clock * 1000),
            clock_runs: timed,
        }
    }

    /// Sends the status, and any question for seat 0.
    pub(super) fn ask(mut self) -> Self {
        self.table.take(Update::Status(self.status()), false);
        let Some(state) = self.story.state() else { return self };
        let ask = match state.phase() {
            Phase::Wager(_) if state.is_casino() => Ask::Bets,
            Phase::Wager(Seat::ZERO) => Ask::Wager { most: state.hand(Seat::ZERO).chips, usual: 1 },
            Phase::Roll(Seat::ZERO) => Ask::Roll,
            Phase::Over => Ask::Again,
            _ => return self,
        };
        let prompt = Prompt { seat: Seat::ZERO, ask, step: state.step() };
        self.told(Update::Prompt(prompt))
    }

    pub(super) fn state(&self) -> &Match {
        self.story.state().unwrap()
    }

    /// Only fair dice have secrets. They are spelt out, so that the dice never change.
    fn each_secret<T>(&self, make: impl Fn(Secret) -> T) -> PerParty<T> {
        let parties = if self.rules.dice.is_fair() { 0..3 } else { 0..0 };
        let secret = |party| serde_json::from_value(format!("{party:064x}").into()).unwrap();
        parties.map(secret).map(make).collect()
    }

    fn throw(&self) -> Fact {
        let (state, roll) = (self.state(), self.state().roll_number());
        let shares = self.each_secret(|secret| secret.share(roll));
        let next = self.each_secret(|secret| secret.commitment(roll + 1));
        match state.phase() {
            Phase::Roll(seat) => Fact::Rolled(state.roll(seat, shares, next).unwrap()),
            _ => Fact::Opened(state.opening(shares, next).unwrap()),
        }
    }

    pub(super) fn happen(mut self, fact: Fact, animate: bool) -> Self {
        let seq = self.story.state().map_or(0, |state| state.step().seq);
        let moment = self.story.tell(Event { seq, at: Time::default(), fact }).unwrap();
        self.events.push(moment.event.clone());
        self.table.take(Update::Event(Box::new(moment), Arrival::Live), animate);
        self
    }

    pub(super) fn told(mut self, update: Update) -> Self {
        self.table.take(update, false);
        self
    }
}
