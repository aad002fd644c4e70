//! Standings equal a recount from the records, after any commit.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use craps_protocol::{EarlyEnd, Game, MatchId, Seat, StandingsFilter, Step, Time, record};
use craps_server::internal::{Change, Store, StoreReader};
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use serde_json::{Value, json};

use super::made_up::MadeUp;
use crate::support::text;

const SEEDS: u64 = 8;
const COMMITS: usize = 50;
const NAMES: [&str; 5] = ["ana", "bo", "cy", "o'neil;--", "zoë"];
/// Matches start within this many milliseconds, in no order, so that many start together.
const TIMES: i64 = 30;

fn time(rng: &mut StdRng) -> Time {
    Time::from_millis(rng.random_range(0..TIMES)).unwrap()
}

fn two_names(rng: &mut StdRng) -> [String; 2] {
    let mut names = NAMES;
    names.shuffle(rng);
    [0, 1].map(|n| if rng.random() { names[n].to_uppercase() } else { names[n].to_owned() })
}

fn any_match(rng: &mut StdRng) -> MadeUp {
    let seat = *Seat::BOTH.choose(rng).unwrap();
    let stops = [EarlyEnd::Resign(seat), EarlyEnd::Timeout(seat), EarlyEnd::Abandon];
    MadeUp {
        id: MatchId::random(rng),
        players: two_names(rng),
        at: time(rng),
        private: rng.random_ratio(1, 8),
        fair: rng.random_ratio(7, 8),
        casino: rng.random(),
        stop: stops.get(rng.random_range(0..8)).copied(),
    }
}

fn any_filter(rng: &mut StdRng) -> StandingsFilter {
    let ([player, versus], named) = (two_names(rng), rng.random_range(0..3));
    StandingsFilter {
        game: *[None, Some(Game::Classic), Some(Game::CASINO)].choose(rng).unwrap(),
        since: Some(time(rng)).filter(|_| rng.random()),
        player: player.parse().ok().filter(|_| named > 0),
        versus: versus.parse().ok().filter(|_| named > 1),
    }
}

/// The first and the last line that `export` gives.
fn exported(reader: &StoreReader, match_id: MatchId) -> [Value; 2] {
    let events = reader.page(Step { match_id, seq: 0 }).unwrap().unwrap().events;
    [events.first(), events.last()]
        .map(|event| serde_json::from_str(&record::to_line(event.unwrap())).unwrap())
}

/// Each row as `[name, won, lost, drawn, form]`, from records in the order that they were begun.
fn recount(records: &[[Value; 2]], filter: &StandingsFilter) -> Vec<Value> {
    let [player, versus] = [&filter.player, &filter.versus]
        .map(|name| name.as_ref().map(|name| name.as_str().to_lowercase()));
    let mut results = BTreeMap::<String, Vec<&str>>::new();
    results.extend(player.clone().filter(|_| versus.is_some()).map(|name| (name, Vec::new())));
    let mut records: Vec<_> = records.iter().collect();
    records.sort_by_key(|[first, _]| text(&first["at"]));
    for [first, last] in records {
        if last["event"] != "match_ended"
            || last["reason"] == "abandoned"
            || first["rules"]["dice"]["kind"] != "fair"
            || filter.game.is_some_and(|game| first["format"] != game.record_format())
            || filter.since.is_some_and(|since| text(&first["at"]) < since.to_string())
        {
            continue;
        }
        for seat in 0..2 {
            let [own, other] =
                [seat, 1 - seat].map(|seat| text(&first["players"][seat]).to_lowercase());
            let row = match (&player, &versus) {
                (None, _) => own,
                (Some(player), None) if *player == own => other,
                (Some(player), Some(versus)) if *player == own && *versus == other => own,
                _ => continue,
            };
            results.entry(row).or_default().push(match &last["winner"] {
                Value::Null => "drawn",
                winner if *winner == seat => "won",
                _ => "lost",
            });
        }
    }
    let count = |results: &[&str], word| results.iter().filter(|&&it| it == word).count() as i64;
    let mut rows: Vec<_> = results.into_iter().collect();
    rows.sort_by_key(|(_, all)| (count(all, "lost") - count(all, "won"), -count(all, "won")));
    let row = |(name, all): (String, Vec<&str>)| {
        let form = &all[all.len().saturating_sub(5)..];
        json!([name, count(&all, "won"), count(&all, "lost"), count(&all, "drawn"), form])
    };
    rows.into_iter().map(row).collect()
}

#[test]
fn standings_equal_a_recount_through_voids_draws_and_restarts() {
    let (mut draws, mut voids, mut restarts_in_play) = (0, 0, 0);
    for seed in 0..SEEDS {
        let rng = &mut StdRng::seed_from_u64(seed);
        let folder = tempfile::tempdir().unwrap();
        let open = || Store::open(&Store::path_in(folder.path())).unwrap().0;
        let mut store = open();
        let (mut playing, mut public) = (Vec::<VecDeque<Change>>::new(), Vec::new());
        let (mut known, mut records) = (BTreeSet::new(), Vec::<[Value; 2]>::new());
        for commit in 0..COMMITS {
            let new = any_match(rng);
            playing.push(new.play(rng).into());
            if !new.private {
                public.push(new.id);
                known.extend(new.players.map(|name| name.to_lowercase()));
            }
            let mut changes = Vec::new();
            for rest in &mut playing {
                changes.extend(rest.drain(..rng.random_range(1..5).min(rest.len())));
            }
            playing.retain(|rest| !rest.is_empty());
            if let Some([first, last]) = records.choose(rng).filter(|_| rng.random_ratio(1, 6))
                && last["event"] == "match_ended"
            {
                let id = text(&first["match"]).parse().unwrap();
                voids += u32::from(store.reader().unwrap().counts(id).unwrap());
                changes.push(Change::Void(id));
                public.retain(|&other| other != id);
            }
            store.commit(&changes).unwrap();
            if rng.random_ratio(1, 10) {
                drop(store);
                store = open();
                restarts_in_play += playing.len();
            }

            let reader = store.reader().unwrap();
            records = public.iter().map(|&id| exported(&reader, id)).collect();
            for filter in [StandingsFilter::default(), any_filter(rng), any_filter(rng)] {
                let place = format!("seed {seed}, commit {commit}, {filter:?}");
                let rows = reader.standings(&filter, None, 0).unwrap();
                let rows =
                    rows.map(|rows| rows.into_iter().map(|row| row.standing).collect::<Vec<_>>());
                let mut names = filter.player.iter().chain(&filter.versus);
                assert_eq!(
                    rows.is_ok(),
                    names.all(|name| known.contains(&name.as_str().to_lowercase())),
                    "{place}"
                );
                let Ok(rows) = rows else { continue };
                draws += rows.iter().map(|row| row.drawn).sum::<u64>();
                let rows = rows.iter().map(|row| {
                    json!([
                        row.name.as_str().to_lowercase(),
                        row.won,
                        row.lost,
                        row.drawn,
                        row.form
                    ])
                });
                assert_eq!(rows.collect::<Vec<_>>(), recount(&records, &filter), "{place}");
            }
        }
    }
    assert!(draws > 0 && voids > 0 && restarts_in_play > 0, "{draws} {voids} {restarts_in_play}");
}
