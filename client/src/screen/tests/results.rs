//! How a roll's results are shown: whole, beside the right bet, and in the right colour.

use std::sync::Arc;

use craps_protocol::{
    DiceKind, Event, Fact, Game, MatchStarted, Moment, PerSeat, Phase, Rules, Seat, Story, Time,
    casino::{Layout, Salt, SaltedBets, Seal, Sealed, Spot},
    limits,
};
use rand::{SeedableRng, rngs::StdRng};
use ratatui::{
    buffer::{Buffer, Cell},
    layout::Rect,
    style::{Color, Modifier},
};

use super::{
    FULL, USUAL, draw, rows,
    scene::{LONG_NAMES, NAMES, Scene},
    text,
};
use crate::screen::{
    canvas::{Canvas, LEAST, Page, theme::Theme},
    felt::{
        casino,
        classic::{self, Throw},
    },
    replay::chart,
    widgets::scrollback::Scrollback,
};

const ANA: Option<Seat> = Some(Seat::ZERO);
const BO: Option<Seat> = Some(Seat::ONE);

struct Drawing<F>(F);

impl<F: Fn(&mut Canvas<'_>)> Page for Drawing<F> {
    fn draw(&self, canvas: &mut Canvas<'_>) {
        self.0(canvas);
    }
}

fn drawn(size: (u16, u16), theme: Theme, how: impl Fn(&mut Canvas<'_>)) -> Buffer {
    draw(&Drawing(how), size, theme)
}

fn tell(story: &mut Story, fact: Fact) -> Moment {
    let seq = story.state().map_or(0, |state| state.step().seq);
    story.tell(Event { seq, at: Time::default(), fact }).unwrap()
}

fn start(game: Game, names: [&str; 2], chips: u64, dice: &str) -> Story {
    let (mut rules, mut story) = (Rules::default().for_game(game), Story::default());
    (rules.chips, rules.dice) = (chips, DiceKind::List(dice.parse().unwrap()));
    let names = names.iter().map(|name| name.parse().unwrap()).collect();
    let id = "k7f3q2mdx4b6hz5a".parse().unwrap();
    let start = MatchStarted::new(id, names, rules, Default::default());
    tell(&mut story, Fact::MatchStarted(Arc::new(start)));
    story
}

/// Reads `pass=10 field=5`.
fn layout(text: &str) -> Layout {
    let bets = text.split_whitespace().map(|bet| bet.split_once('=').unwrap());
    bets.map(|(spot, amount)| (spot.parse().unwrap(), amount.parse().unwrap())).collect()
}

/// A casino roll on which each seat adds these bets to its standing ones.
fn throw(story: &mut Story, added: [&str; 2]) -> Moment {
    let (state, mut rng) = (story.state().unwrap(), StdRng::seed_from_u64(1));
    let salted = |seat: Seat| SaltedBets {
        bets: state.standing(seat).bets().chain(layout(added[seat.index()]).bets()).collect(),
        salt: Salt::random(&mut rng),
    };
    let salted: PerSeat<_> = state.seats().map(salted).collect();
    let seals = state.seats().zip(&salted);
    let seals = seals.map(|(seat, own)| Seal::of(state.roll_number(), seat, &own.salt, &own.bets));
    let sealed = Fact::Sealed(Sealed::new(seals.collect()));
    let thrown = tell(story, sealed).after.throw(salted, Default::default(), Default::default());
    tell(story, Fact::Thrown(Box::new(thrown.unwrap())))
}

/// These bets meet these dice, with a point of 4.
fn on_a_point(names: [&str; 2], chips: u64, bets: [&str; 2], dice: &str) -> Moment {
    let mut story = start(Game::CASINO, names, chips, &format!("2 2, {dice}"));
    throw(&mut story, ["", ""]);
    throw(&mut story, bets)
}

/// Seat 0 wins 10 chips with a natural.
fn classic_win(names: [&str; 2]) -> Moment {
    let mut story = start(Game::Classic, names, 100, "4 3");
    assert_eq!(story.state().unwrap().phase(), Phase::Wager(Seat::ZERO));
    let wager = story.state().unwrap().check_wager(Seat::ZERO, 10).unwrap();
    let state = tell(&mut story, Fact::Wagered(wager)).after;
    let roll = state.roll(Seat::ZERO, Default::default(), Default::default()).unwrap();
    tell(&mut story, Fact::Rolled(roll))
}

fn history(roll: &Moment, you: Option<Seat>, width: u16, height: u16) -> Buffer {
    let mut scrollback = Scrollback::default();
    scrollback.add_event(roll, you);
    drawn((width, 24), FULL, |canvas| {
        scrollback.draw_without_box(canvas, Rect { height, ..canvas.area });
    })
}

fn told(roll: &Moment, width: u16, height: u16) -> String {
    text(&history(roll, None, width, height)).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn felt(roll: &Moment, size: (u16, u16), change: impl Fn(&mut casino::Felt<'_>)) -> Buffer {
    let mut felt = casino::Felt::new(&roll.after, Some(roll));
    change(&mut felt);
    drawn(size, FULL, |canvas| _ = felt.draw(canvas, canvas.area))
}

/// The row of the felt that names `label`, or with `down`, a row under it.
fn row_of(page: &Buffer, label: &str, down: usize) -> String {
    let rows = rows(page);
    rows[rows.iter().position(|row| row.contains(label)).unwrap() + down].clone()
}

fn across(each: u64) -> String {
    [4, 5, 6, 8, 9, 10].map(|number| format!("place-{number}={each}")).join(" ")
}

#[test]
fn a_roll_that_does_not_fit_is_told_in_brief() {
    let roll = on_a_point(NAMES, 500, [&across(10), &across(30)], "6 1");
    assert_eq!(told(&roll, 80, 2), "6 + 1 = 7, seven out: Ana -60, Bo -180.");
    assert_eq!(told(&roll, 40, 1), "7, seven out: Ana -60, Bo -180.");
    assert!(told(&roll, 80, 5).ends_with("place 10 loses 30."));
    assert_eq!(told(&classic_win(NAMES), 40, 1), "4 + 3 = 7, a natural: Ana +10.");
}

#[test]
fn no_name_or_amount_cuts_off_a_result() {
    for (chips, lost) in [(500, "-300"), (16_660, "-9996"), (limits::STAKE, "-")] {
        let bets = across(chips / 10);
        let roll = on_a_point(LONG_NAMES, chips, [&bets, &bets], "6 1");
        for (width, height) in (LEAST.0..=USUAL.0).flat_map(|width| [(width, 1), (width, 2)]) {
            let told = told(&roll, width, height);
            assert!(told.contains("7, seven out: 山") && told.ends_with('.'), "{told}");
            assert!(
                told.contains(", Él") && told.matches(&format!(" {lost}")).count() == 2,
                "{told}"
            );
        }
    }
}

#[test]
fn both_wins_show_in_a_shared_box() {
    let row = |chips, bets, dice, label, down| {
        row_of(&felt(&on_a_point(NAMES, chips, bets, dice), USUAL, |_| ()), label, down)
    };
    for (row, wins) in [
        (row(500, ["place-6=12", "place-6=30"], "4 2", "place", 0), "│12+14 30+35│"),
        (row(5000, ["place-6=120", "place-6=300"], "4 2", "place", 0), "│+140   +350│"),
        (row(500, ["twelve=10", "twelve=5"], "6 6", "TWELVE", 1), "│+300+150│"),
    ] {
        assert!(row.replace(' ', "").contains(&wins.replace(' ', "")), "{row}");
    }
}

#[test]
fn a_result_never_stands_beside_a_later_bet() {
    let roll = on_a_point(NAMES, 500, ["field=5 place-6=12", ""], "4 2");
    let with = |bets| felt(&roll, USUAL, |felt| felt.bets[0] = layout(bets));
    assert!(row_of(&with("place-6=12"), "FIELD", 1).contains("-5"));
    assert!(row_of(&with("place-6=12"), "place", 0).contains("▐12▌+14"));
    let changed = with("field=5 place-6=18");
    let (field, place) = (row_of(&changed, "FIELD", 1), row_of(&changed, "place", 0));
    assert!(field.contains("▐5▌") && !field.contains("-5"), "{field}");
    assert!(place.contains("▐18▌") && !place.contains("+14"), "{place}");

    let lost = on_a_point(NAMES, 500, ["place-6=12", ""], "6 1");
    let again = felt(&lost, USUAL, |felt| felt.bets[0] = layout("place-6=12"));
    assert!(!row_of(&again, "place", 0).contains("-12"));
}

#[test]
fn a_win_is_green_for_everyone_but_the_opponent() {
    let (won, made) = (classic_win(NAMES), on_a_point(NAMES, 500, ["place-4=10", ""], "3 1"));
    let throw = Throw::of(&won);
    for (you, size) in [ANA, BO, None].into_iter().flat_map(|you| [(you, LEAST), (you, USUAL)]) {
        let (state, throw, notes) = (&won.after, throw.as_ref(), [None, None]);
        let classic = classic::Felt { state, you, throw, notes, chance: None };
        let classic = drawn(size, FULL, |canvas| _ = classic.draw(canvas, canvas.area));
        for page in [history(&won, you, size.0, 2), classic, felt(&made, size, |f| f.you = you)] {
            let green = page.content.iter().any(|cell| cell.fg == Color::Green);
            assert_eq!(green, you != BO, "{you:?}\n{}", text(&page));
        }
    }
}

/// The relative luminance of WCAG 2, for one of the 216 colours of a terminal's colour cube.
fn luminance(colour: Color) -> f64 {
    let Color::Indexed(index @ 16..232) = colour else { panic!("{colour:?} is not in the cube") };
    let light = |step: u8| match step % 6 {
        0 => 0.0,
        step => ((f64::from(55 + 40 * step) / 255.0 + 0.055) / 1.055).powf(2.4),
    };
    let index = index - 16;
    0.2126 * light(index / 36) + 0.7152 * light(index / 6) + 0.0722 * light(index)
}

#[test]
fn payouts_and_results_are_easy_to_read_on_the_felt() {
    let roll = on_a_point(NAMES, 500, ["field=5 place-6=12", "place-6=30 two=1"], "4 2");
    for spot in [Spot::AnySeven, Spot::Field] {
        let page = felt(&roll, USUAL, |felt| felt.chosen = Some((Seat::ZERO, spot)));
        let is_figure = |cell: &&Cell| cell.symbol().starts_with(|c: char| c.is_ascii_digit());
        let on_felt = page.content.iter().filter(|cell| matches!(cell.bg, Color::Indexed(_)));
        let figures: Vec<_> = on_felt.filter(is_figure).collect();
        assert!(figures.iter().any(|cell| cell.modifier.contains(Modifier::REVERSED)));
        for cell in figures {
            let [fg, bg] = [cell.fg, cell.bg].map(|colour| luminance(colour) + 0.05);
            assert!(fg.max(bg) / fg.min(bg) >= 4.5, "{cell:?}");
        }
    }
}

#[test]
fn the_dice_and_the_chosen_spot_have_a_mark_each() {
    let roll = on_a_point(NAMES, 500, ["field=5 come=5", "field=5"], "4 2");
    let mut felt = casino::Felt::new(&roll.after, Some(&roll));
    felt.chosen = Some((Seat::ZERO, Spot::Pass));
    let plain = Theme { colour: false, unicode: false, ..FULL };
    for size in [LEAST, USUAL] {
        for (theme, marks) in [(FULL, ['◆', '▶']), (plain, ['@', '>'])] {
            let page = text(&drawn(size, theme, |canvas| _ = felt.draw(canvas, canvas.area)));
            assert_eq!(marks.map(|mark| page.matches(mark).count()), [1, 1], "{page}");
        }
    }
}

#[test]
fn the_chart_is_of_the_viewers_own_chance() {
    let won_by_ana = Scene::usual().finish();
    let (timeline, state) = (won_by_ana.timeline(), won_by_ana.state());
    for (you, title, ends_full) in
        [(ANA, "Ana's", true), (BO, "Bo's", false), (None, "Ana's", true)]
    {
        let page = rows(&drawn(USUAL, FULL, |canvas| {
            chart::draw(canvas, Rect::new(0, 0, 80, 6), &timeline, timeline.last(), state, you);
        }));
        assert!(page[0].contains(&format!("{title} chance to win")), "{page:#?}");
        let filled = page[1..5].iter().map(|row| row.trim_end_matches('│').ends_with("█ "));
        assert_eq!(filled.collect::<Vec<_>>(), [ends_full; 4], "{page:#?}");
    }
}
