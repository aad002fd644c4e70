//! Fills a server's store or a player's history with matches, faster than playing them over a network would.

use std::{fs, path::Path, sync::Arc};

use anyhow::Result;
use craps_protocol::{
    Commitment, Event, Fact, Match, MatchId, MatchStarted, Name, PerParty, PerSeat, Phase, Rules,
    Secret, Share, TableId, Time, Token, private_files::create_private, record,
};
use craps_server::internal::{Change, SavedSeat, SavedTable, Store};
use rand::{RngExt, SeedableRng, rngs::StdRng};

/// Matches whose events interleave, as on a busy server.
const AT_ONCE: usize = 1000;
/// So few that each has a full page of matches, even among a thousand.
const PLAYERS: u32 = 16;
/// When the first match starts, in milliseconds since 1970.
pub const FIRST_START: i64 = 1_800_000_000_000;
/// The milliseconds between two starts.
pub const BETWEEN_STARTS: i64 = 60_000;
/// The most events of an unfinished match. On average it has half as many, half of a whole match.
const UNFINISHED_EVENTS: u64 = 40;

/// Adds matches with fair dice to the store in the data folder `data`. Returns the finished ones.
pub fn stock(data: &Path, finished: usize, unfinished: usize) -> Result<Vec<MatchId>> {
    stock_among(PLAYERS, data, finished, unfinished)
}

/// The same, with this many players, who are named from "Player 0" on.
pub fn stock_among(
    players: u32,
    data: &Path,
    finished: usize,
    unfinished: usize,
) -> Result<Vec<MatchId>> {
    let folder = data.join("server");
    create_private(&folder)?;
    let (mut store, _) = Store::open(&Store::path_in(&folder))?;
    // Another count gives other ids, so that a store can be stocked twice.
    let mut rng = StdRng::seed_from_u64(finished as u64);
    let (mut ids, mut changes) = (Vec::new(), Vec::new());
    let mut playing: Vec<Playing> = Vec::new();
    let mut to_start = 0..finished + unfinished;
    while !(to_start.is_empty() && playing.is_empty()) {
        for number in to_start.by_ref().take(AT_ONCE - playing.len()) {
            let stops_at = (number >= finished).then(|| rng.random_range(1..UNFINISHED_EVENTS));
            let first = rng.random_range(0..players);
            let second = (first + rng.random_range(1..players)) % players;
            let names = [format!("Player {first}").parse()?, format!("Player {second}").parse()?];
            let at =
                Time::from_millis(FIRST_START + BETWEEN_STARTS * number as i64).unwrap_or_default();
            playing.push(Playing::begin(names.into(), at, stops_at, &mut rng, &mut changes)?);
            ids.extend(playing.last().filter(|_| number < finished).map(|new| new.state.id()));
        }
        for table in &mut playing {
            changes.extend(table.next_event()?);
        }
        playing.retain(|table| !table.is_done());
        store.commit(&std::mem::take(&mut changes))?;
    }
    Ok(ids)
}

/// Adds a player's copies of finished matches to the data folder `data`. Returns the matches.
pub fn stock_copies(data: &Path, count: usize) -> Result<Vec<MatchId>> {
    let folder = data.join("matches");
    create_private(&folder)?;
    let (mut rng, mut ids) = (StdRng::seed_from_u64(0), Vec::new());
    for number in 0..count as i64 {
        // Long ago, since a client takes no match to have begun after its copy was written.
        let at = Time::from_millis(BETWEEN_STARTS * number).unwrap_or_default();
        let (names, mut changes) = ([1, 2].map(Name::player).into(), Vec::new());
        let mut table = Playing::begin(names, at, None, &mut rng, &mut changes)?;
        while let Some(change) = table.next_event()? {
            changes.push(change);
        }
        let lines = changes.iter().filter_map(|change| match change {
            Change::Event { event, .. } => Some(record::to_line(event) + "\n"),
            _ => None,
        });
        let id = table.state.id();
        fs::write(folder.join(format!("{id}.seat0.1.jsonl")), lines.collect::<String>())?;
        ids.push(id);
    }
    Ok(ids)
}

struct Playing {
    table: TableId,
    state: Match,
    secrets: PerParty<Secret>,
    /// The event before which it is left unfinished.
    stops_at: Option<u64>,
    at: Time,
}

impl Playing {
    fn begin(
        players: PerSeat<Name>,
        at: Time,
        stops_at: Option<u64>,
        rng: &mut StdRng,
        changes: &mut Vec<Change>,
    ) -> Result<Self> {
        let (table, id) = (TableId::random(rng, false), MatchId::random(rng));
        let secrets: PerParty<_> = (0..3).map(|_| Secret::random(rng)).collect();

        if stops_at.is_some() {
            let seat =
                |name: &Name| SavedSeat { name: name.clone(), token: Token::random(rng).hash() };
            changes.push(Change::Table(Box::new(SavedTable {
                id: table,
                rules: Rules::default(),
                seats: players.iter().map(seat).collect(),
                latest: Some(id),
                secret: secrets.first().cloned(),
                started: Some(at),
                tournament: None,
            })));
        }
        let commitments = secrets.iter().map(|secret| secret.commitment(0)).collect();
        let start = Arc::new(MatchStarted::new(id, players, Rules::default(), commitments));

        let event = Event { seq: 0, at, fact: Fact::MatchStarted(Arc::clone(&start)) };
        let state = Match::begin(&event)?;
        changes.push(Change::Event { table, start, event });
        Ok(Self { table, state, secrets, stops_at, at })
    }

    fn next_event(&mut self) -> Result<Option<Change>> {
        if self.is_done() {
            return Ok(None);
        }
        let state = &self.state;
        let fact = next_fact(state, &self.secrets)?;
        let event = Event { seq: state.step().seq, at: self.at, fact };
        // A match that is meant to stay unfinished stops short of the roll that would decide it.
        let mut after = state.clone();
        after.apply(&event)?;
        if self.stops_at.is_some() && after.phase() == Phase::Decided {
            self.stops_at = Some(event.seq);
            return Ok(None);
        }
        self.state = after;
        Ok(Some(Change::Event { table: self.table, start: Arc::clone(self.state.start()), event }))
    }

    fn is_done(&self) -> bool {
        self.state.result().is_some() || self.stops_at == Some(self.state.step().seq)
    }
}

/// What happens next in a classic match whose players wager one chip.
pub fn next_fact(state: &Match, secrets: &[Secret]) -> Result<Fact> {
    let (shares, next) = reveals(state, secrets);
    Ok(match (state.phase(), state.result_by_dice()) {
        (_, Some(result)) => Fact::MatchEnded(result),
        (Phase::Wager(seat), _) => Fact::Wagered(state.check_wager(seat, 1)?),
        (Phase::Roll(seat), _) => Fact::Rolled(state.roll(seat, shares, next)?),
        _ => Fact::Opened(state.opening(shares, next)?),
    })
}

/// Every share of the next roll, and every commitment for the one after.
pub fn reveals(state: &Match, secrets: &[Secret]) -> (PerParty<Share>, PerParty<Commitment>) {
    let reveals = secrets.iter().map(|secret| secret.reveal(state.roll_number()));
    reveals.map(|reveal| (reveal.share, reveal.next)).unzip()
}
