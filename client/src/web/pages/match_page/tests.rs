use craps_protocol::{
    Event, Fact, Match, PerSeat, Secret, Story, Time,
    casino::{Layout, Salt, SaltedBets, Seal, Sealed},
    record,
};
use data_encoding::BASE64;
use rand::{SeedableRng, rngs::StdRng};
use serde_json::{Value, json};

use super::{MatchPage, Site, frame::on_chip, isolate};
use crate::connection::record_source::RecordSource;

const CLASSIC: &str = include_str!("../../../../../protocol/tests/cases/record.jsonl");
const MANY_BETS: &str = "pass pass-odds come come-odds-6 come-odds-8 come-odds-9 place-4 place-5 \
    place-6 place-8 place-9 place-10 field hard-6 hard-8 eleven any-craps hop-4-5";

/// A match of 30 rolls with fair dice, in which everyone makes all of [`MANY_BETS`] that they can.
fn casino(names: &[&str]) -> Vec<Event> {
    let mut rng = StdRng::seed_from_u64(1);
    let secrets: Vec<_> = (0..=names.len()).map(|_| Secret::random(&mut rng)).collect();
    let commitments = |roll| secrets.iter().map(move |secret| secret.commitment(roll));
    let house = json!({"bets": "all", "max": 200, "min": 1, "odds": "345", "field_12": 2, "working": false});
    let start = json!({
        "event": "match_started", "seq": 0, "at": Time::default(), "match": "k7f3q2mdx4b6hz5a",
        "format": 3, "players": names, "chips": vec![5000; names.len()],
        "rules": {"game": "casino", "rolls": 30, "chips": 5000, "clock": 0, "grace": 120,
            "dice": {"kind": "fair"}, "house": house},
        "commitments": commitments(0).collect::<Vec<_>>(),
    });
    let mut events = vec![record::from_line(&start.to_string()).unwrap()];
    let mut state = Match::begin(&events[0]).unwrap();
    let mut happen = |state: &mut Match, fact| {
        events.push(Event { seq: state.step().seq, at: Time::default(), fact });
        state.apply(events.last().unwrap()).unwrap();
    };
    while state.result_by_dice().is_none() {
        let roll = state.roll_number();
        let salted = state.seats().map(|seat| {
            let betting = state.betting(seat);
            let add = |bets: Layout, spot: &str| {
                betting.with(&bets, spot.parse().unwrap(), 10).unwrap_or(bets)
            };
            let bets = MANY_BETS.split(' ').fold(betting.unchanged(), add);
            SaltedBets { bets, salt: Salt::random(&mut rng) }
        });
        let salted: PerSeat<_> = salted.collect();
        let seals = state
            .seats()
            .zip(&salted)
            .map(|(seat, own)| Seal::of(roll, seat, &own.salt, &own.bets));
        let sealed = Fact::Sealed(Sealed::new(seals.collect()));
        happen(&mut state, sealed);
        let shares = secrets.iter().map(|secret| secret.share(roll)).collect();
        let thrown = state.throw(salted, shares, commitments(roll + 1).collect()).unwrap();
        happen(&mut state, Fact::Thrown(Box::new(thrown)));
    }
    let end = Fact::MatchEnded(state.result_by_dice().unwrap());
    happen(&mut state, end);
    events
}

fn classic() -> Vec<Event> {
    CLASSIC.lines().map(|line| record::from_line(line).unwrap()).collect()
}

fn page(events: &[Event]) -> MatchPage {
    let (mut page, mut story) = (MatchPage::default(), Story::default());
    events.iter().for_each(|event| page.push(story.tell(event.clone()).unwrap()));
    page
}

fn file(events: &[Event]) -> String {
    page(events).html(&Site::File)
}

fn between<'a>(html: &'a str, start: &str, end: &str) -> &'a str {
    html.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn rolls(html: &str) -> &str {
    between(html, r#"aria-labelledby="every-roll">"#, "</ol>")
}

fn data(html: &str) -> Value {
    serde_json::from_str(between(html, r#"type="application/json">"#, "</script>")).unwrap()
}

#[test]
fn names_stay_text() {
    let events = casino(&["</script><x-a>", "\" x-b='<!--&lt;"]);
    let html = file(&events);
    let update: Value = serde_json::from_str(&page(&events).update_since(0)).unwrap();
    // The script puts these parts of an update into the page as markup.
    let parts = ["heading", "story", "rolls"].map(|part| update[part].as_str().unwrap()).concat();
    for markup in ["<x-a", "\" x-b", "<!--"] {
        assert!(!html.contains(markup) && !parts.contains(markup), "{markup}");
    }
    assert_eq!(html.matches("</script>").count(), 2);
    let title = "Craps: &lt;/script&gt;&lt;x-a&gt; against &quot; x-b='&lt;!--&amp;lt;";
    assert_eq!(between(&html, r#"og:title" content=""#, "\""), title);
}

#[test]
fn a_name_from_right_to_left_is_set_apart() {
    let isolated = isolate("5 for שרה, 4 for שרה 2, 3 for Bo", &["שרה", "שרה 2", "Bo"]);
    assert_eq!(isolated, "5 for \u{2068}שרה\u{2069}, 4 for \u{2068}שרה 2\u{2069}, 3 for Bo");
    assert!(file(&casino(&["שרה"])).contains("<b>\u{2068}שרה\u{2069} rolls"));
}

#[test]
fn a_match_always_gives_the_same_page_and_it_is_small() {
    let events = casino(&["Ana", "Bo"]);
    let html = file(&events);
    assert_eq!(html, file(&events));
    assert!(html.len() < 100_000, "{} bytes", html.len());
}

#[tokio::test]
async fn the_download_is_the_record() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("record.jsonl.gz");
    for events in [classic(), casino(&["Ana"]), casino(&["Ana", "Bo"])[..6].to_vec()] {
        let html = file(&events);
        std::fs::write(&path, BASE64.decode(between(&html, ";base64,", "\"").as_bytes()).unwrap())
            .unwrap();
        let (mut source, mut read) = (RecordSource::file(&path).unwrap(), Vec::new());
        while let Some(moment) = source.next().await.unwrap() {
            read.push(moment.event);
        }
        assert_eq!(read, events);
    }
}

#[test]
fn an_update_brings_any_earlier_page_up_to_date() {
    for events in [classic(), casino(&["Ana", "Bo"])] {
        let (whole, html) = (page(&events), file(&events));
        let (all_rolls, all_frames) = (rolls(&html), data(&html)["frames"].clone());
        for seq in [1, 2, 3, events.len() - 1, events.len()] {
            let earlier = file(&events[..seq]);
            let update: Value = serde_json::from_str(&whole.update_since(seq as u64)).unwrap();
            assert_eq!(
                format!("{}{}", rolls(&earlier), update["rolls"].as_str().unwrap()),
                all_rolls
            );
            let frames =
                [&data(&earlier), &update].map(|part| part["frames"].as_array().unwrap().clone());
            assert_eq!(update["first"], frames[0].len());
            assert_eq!(json!(frames.concat()), all_frames);
        }
    }
}

#[test]
fn only_a_served_page_of_an_unfinished_match_is_live() {
    let (events, served) = (classic(), Site::Served { base: "https://example.org/".into() });
    let live = |events, site| data(&page(events).html(site))["live"].clone();
    assert_eq!(live(&events[..4], &served), "k7f3q2mdx4b6hz5a/live");
    assert_eq!(live(&events[..4], &Site::File), Value::Null);
    assert_eq!(live(&events, &served), Value::Null);
}

#[test]
fn any_amount_fits_on_a_chip() {
    let amounts = [5, 999, 1000, 1250, 12_500, 999_999, 3_000_000, u64::MAX];
    assert_eq!(amounts.map(on_chip), ["5", "999", "1k", "1.2k", "12k", "999k", "3M", "18E"]);
}
