//! What the lines of `wire.txt` that are about tournaments and titles mean.

use craps_protocol::{
    FormEntry, Game, LeagueRow, LobbyNews, Reply, Request, Seat, StandingsFilter, StandingsRow,
    tournament::{
        Brief, Command, Entrant, Heading, Out, Outcome, Pairing, Row, State, Update, Wait,
    },
};

use super::messages::{MATCH, Samples, TABLE, each, match_rows, named, rules, the, time};

const TOURNAMENT: &str = "TUV567";

pub fn requests() -> Samples<Request> {
    let (id, filter) = (the(TOURNAMENT), StandingsFilter::default());
    let new = Command::New { name: the("Friday 🎲"), rounds: 4, pause: 10, rules: rules() };
    let commands = named([
        ("Command.New", new),
        ("Command.Enter", Command::Enter(id)),
        ("Command.Leave", Command::Leave(id)),
        ("Command.Start", Command::Start(id)),
        ("Command.Pause", Command::Pause(id)),
        ("Command.Resume", Command::Resume(id)),
        ("Command.Remove", Command::Remove(id, the("Zoë"))),
        ("Command.Notice", Command::Notice(id, the("好运"))),
        ("Command.Cancel", Command::Cancel(id)),
    ]);
    let mut samples = named([
        ("Request.Tournament", Request::Tournament(Command::Enter(id))),
        ("Request.ListTournaments", Request::ListTournaments { before: Some(id) }),
        ("Request.FetchTournament", Request::FetchTournament(id)),
        ("Request.SharedScreen", Request::SharedScreen),
        ("Request.League", Request::League { filter, until: Some(time()), skip: 100 }),
    ]);
    samples.extend(commands.into_iter().map(|(name, order)| (name, Request::Tournament(order))));
    samples
}

pub fn replies() -> Samples<Reply> {
    let row = Row { rank: 1, entrant: 2, name: the("Cy"), points: 3, tiebreak: 4 };
    let form = [FormEntry::Won].into_iter().collect();
    let standing = StandingsRow { name: the("Cy"), claimed: true, won: 4, lost: 3, drawn: 2, form };
    let results = LobbyNews::Results(vec![match_rows().remove(0).into()]);
    let mut samples = named([
        ("Reply.Tournament", update(|_| {})),
        ("Reply.Obeyed", Reply::Obeyed(the(TOURNAMENT))),
        ("Reply.TournamentList", Reply::TournamentList(vec![heading()])),
        (
            "Reply.AtTournament",
            Reply::AtTournament(Brief { heading: heading(), rows: vec![row] }.into()),
        ),
        ("Reply.CalledToSeat", Reply::CalledToSeat),
        ("Reply.League", Reply::League(vec![LeagueRow { standing, titles: 5 }])),
        ("LobbyNews.Results", Reply::Lobby(results)),
        ("LobbyNews.Suggested", Reply::Lobby(LobbyNews::Suggested(Game::CASINO))),
    ]);
    let states = [State::Open, State::Playing, State::Final, State::Finished, State::Cancelled];
    samples.extend(each("State", states, |state| update(|it| it.heading.state = state)));
    let waiting = |wait| update(|it| it.heading.wait = Some(wait));
    samples.extend(named([
        ("Wait.Pause", waiting(Wait::Pause(9000))),
        ("Wait.Players", waiting(Wait::Players)),
    ]));
    let outs = [Out::Left, Out::Removed];
    samples.extend(each("Out", outs, |out| update(|it| it.entrants[0].1.out = Some(out))));
    let ended = |outcome| update(|it| it.pairings[0].1.outcome = Some(outcome));
    samples.extend(named([
        ("PairingOutcome.Won", ended(Outcome::Won(Seat::ONE))),
        ("PairingOutcome.Drawn", ended(Outcome::Drawn)),
        ("PairingOutcome.Abandoned", ended(Outcome::Abandoned)),
    ]));
    samples
}

fn update(change: impl FnOnce(&mut Update)) -> Reply {
    let pairing = Pairing {
        round: 2,
        players: [3, 1].into(),
        table: Some(the(TABLE)),
        match_id: Some(the(MATCH)),
        outcome: None,
        score: [410, 540].into(),
    };
    let entrants = vec![(3, Entrant { name: the("Zoë"), out: None })];
    let mut update =
        Update { heading: heading(), entrants, pairings: vec![(5, pairing)], more: true };
    change(&mut update);
    Reply::Tournament(update.into())
}

fn heading() -> Heading {
    Heading {
        id: the(TOURNAMENT),
        name: the("Friday"),
        organiser: the("Ana"),
        at: time(),
        rules: rules(),
        rounds: 4,
        pause: 10,
        state: State::Playing,
        round: 2,
        wait: None,
        paused: true,
        players: 7,
        notice: Some(the("好运")),
        champion: Some(the("Cy")),
    }
}
