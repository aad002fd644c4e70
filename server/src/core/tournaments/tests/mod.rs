//! The tournaments alone, with the test in the place of the tables, the lobby and the store.

mod commands;
mod properties;
mod rounds;

use std::time::Duration;

use craps_protocol::{
    MatchId, Name, PerSeat, Seat, TableId, Time, TournamentId,
    tournament::{Command, Heading, Outcome, Tournament, usual_rules},
};
use rand::{SeedableRng, rngs::StdRng};

use super::{Context, TournamentNews, Tournaments};
use crate::core::Result;

const FIRST_WINS: Outcome = Outcome::Won(Seat::ZERO);
const SECOND_WINS: Outcome = Outcome::Won(Seat::ONE);

struct Night {
    machine: Tournaments,
    now: Duration,
    rng: StdRng,
    can_start_matches: bool,
    /// What the news has told of each tournament, oldest first.
    stored: Vec<Tournament>,
    /// The news other than changes.
    orders: Vec<TournamentNews>,
}

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

fn new(rounds: u32, pause: u32) -> Command {
    Command::New { name: "Cup".parse().unwrap(), rounds, pause, rules: usual_rules() }
}

impl Night {
    fn empty() -> Self {
        let (machine, now, stored, orders) = Default::default();
        Self {
            machine,
            now,
            rng: StdRng::seed_from_u64(1),
            can_start_matches: true,
            stored,
            orders,
        }
    }

    /// Org has created a tournament, which these people have entered from the lobby.
    fn open(rounds: u32, pause: u32, players: &[&str]) -> Self {
        let mut night = Self::empty();
        night.command("Org", new(rounds, pause)).unwrap();
        for player in players {
            night.set_present(player, true);
            night.obey(player, Command::Enter);
        }
        night
    }

    fn started(rounds: u32, pause: u32, players: &[&str]) -> Self {
        let mut night = Self::open(rounds, pause, players);
        night.obey("Org", Command::Start);
        night
    }

    fn act<T>(&mut self, act: impl FnOnce(&mut Tournaments, &mut Context) -> T) -> T {
        let mut cx = Context {
            now: self.now,
            time: Time::default(),
            rng: &mut self.rng,
            can_start_matches: self.can_start_matches,
            table_is_free: &|table| !table.as_str().starts_with('A'),
            news: Vec::new(),
        };
        let result = act(&mut self.machine, &mut cx);
        for news in cx.news {
            let TournamentNews::Changed(update) = news else {
                self.orders.push(news);
                continue;
            };
            match self.stored.iter_mut().find(|old| old.heading.id == update.heading.id) {
                Some(old) => old.apply(update).unwrap(),
                None => self.stored.push(Tournament::new(update.heading)),
            }
        }
        result
    }

    fn command(&mut self, who: &str, command: Command) -> Result<TournamentId> {
        self.act(|machine, cx| machine.command(&name(who), command, cx))
    }

    /// Gives the first tournament a command.
    fn obey(&mut self, who: &str, command: impl FnOnce(TournamentId) -> Command) {
        self.command(who, command(self.heading().id)).unwrap();
    }

    fn set_present(&mut self, who: &str, present: bool) {
        self.act(|machine, cx| machine.set_present(&name(who), present, cx));
    }

    /// Lets time pass, waking the machine only when it has asked for that.
    fn wait(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while let Some(due) = self.machine.next_deadline().filter(|&due| due <= end) {
            self.now = self.now.max(due);
            self.act(Tournaments::tick);
            assert!(self.machine.next_deadline().is_none_or(|next| next > self.now));
        }
        self.now = end;
    }

    fn restart(&mut self) {
        self.now = Duration::ZERO;
        let ids = self.stored.iter().map(|it| it.heading.id).collect();
        self.machine = Tournaments::restore(self.stored.clone(), ids, self.now);
    }

    fn heading(&self) -> &Heading {
        &self.stored[0].heading
    }

    fn champion(&self) -> Option<&str> {
        self.heading().champion.as_ref().map(Name::as_str)
    }

    /// The latest round, as in "Ana-Bo Cy".
    fn round(&self) -> String {
        let cup = &self.stored[0];
        let names = |players: &[u16]| {
            players.iter().map(|&at| cup.name(at).unwrap().as_str()).collect::<Vec<_>>().join("-")
        };
        cup.latest_pairings().map(|it| names(&it.players)).collect::<Vec<_>>().join(" ")
    }

    fn tables(&self) -> Vec<TableId> {
        let in_play = self.stored[0].latest_pairings().filter(|it| it.outcome.is_none());
        in_play.map(|pairing| pairing.table.unwrap()).collect()
    }

    fn play(&mut self, table: TableId, outcome: Outcome) {
        self.act(|machine, cx| {
            machine.match_started(table, MatchId::random(cx.rng), cx);
            machine.table_ended(table, outcome, PerSeat::from([5, 5]), cx);
        });
    }

    fn play_round(&mut self, outcome: Outcome) {
        self.tables().into_iter().for_each(|table| self.play(table, outcome));
    }
}
