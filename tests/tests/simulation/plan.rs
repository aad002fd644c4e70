//! What a run is made of: its tables, its people, and how much goes wrong.

use std::time::Duration;

use craps_protocol::{
    Alternate, DiceKind, Game, RuleChoices, Rules,
    casino::{Bets, House, Odds},
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::faults::Fault;

/// The clock, and the grace time too.
pub const CLOCK: Duration = Duration::from_secs(40);

#[derive(Clone)]
pub struct Plan {
    pub seed: u64,
    pub tables: Vec<TablePlan>,
    /// In place of tables: how many things each person in the lobby does before they leave.
    pub people: Vec<usize>,
    /// In place of either.
    pub tournament: Option<TournamentPlan>,
    /// The faults that strike at random. Leaving some out lets the others go deeper.
    pub faults: Vec<Fault>,
    /// The chance of a fault at each step.
    pub fault_chance: f64,
    /// From when on nothing more goes wrong.
    pub heals_at: Duration,
    /// A fault that strikes when this client is sent the event with this `seq`.
    pub script: Option<(u64, usize, Fault)>,
    /// The most that a message, a commit and a player's decision take.
    pub latency: Duration,
    pub commit: Duration,
    pub think_time: Duration,
    /// Added to the decision to make a match's first roll.
    pub first_roll_after: Duration,
    /// How late the server's timer rings.
    pub alarm_lag: Duration,
    /// The chance that a player resigns or quits instead of answering.
    pub quit_chance: f64,
}

#[derive(Clone)]
pub struct TablePlan {
    pub game: Game,
    pub rules: RuleChoices,
    pub matches: usize,
    /// For each seat: after how many events its player stops playing, and how.
    pub desertions: [Option<(usize, Desertion)>; 2],
}

#[derive(Clone)]
pub struct TournamentPlan {
    pub rounds: u32,
    pub pause: u32,
    pub rules: Rules,
    /// For each person: when they come, and after how many events they desert, and how.
    pub people: Vec<(Duration, Option<(usize, Desertion)>)>,
    pub organiser_plays: bool,
    /// The entrants that the organiser waits for.
    pub starts_with: usize,
    /// The longest time between two things that a person does unprompted.
    pub whims: Duration,
    /// The chance that such a thing is a pause, a removal or the like.
    pub meddling: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Desertion {
    /// The client is gone for good.
    Vanishes,
    /// It stays connected and does nothing, not even give its share.
    Freezes,
    /// It works, but nobody is at the keyboard.
    Dozes,
    /// It is gone for good just as a tournament calls it to a seat.
    StaysAway,
}

impl Plan {
    /// One match, with no delay and no fault.
    pub fn calm(game: Game, dice: DiceKind) -> Self {
        let mut rules = RuleChoices::default();
        rules.dice = Some(dice);
        Self {
            seed: 1,
            tables: vec![TablePlan { game, rules, matches: 1, desertions: [None; 2] }],
            people: Vec::new(),
            tournament: None,
            faults: Vec::new(),
            fault_chance: 0.0,
            heals_at: Duration::ZERO,
            script: None,
            latency: Duration::ZERO,
            commit: Duration::ZERO,
            think_time: Duration::ZERO,
            first_roll_after: Duration::ZERO,
            alarm_lag: Duration::ZERO,
            quit_chance: 0.0,
        }
    }

    /// People in a lobby, with the delays and the faults of [`Self::random`].
    pub fn lobby(seed: u64) -> Self {
        let rng = &mut StdRng::seed_from_u64(seed.rotate_left(32));
        let people = (0..rng.random_range(2..=5)).map(|_| rng.random_range(5..25)).collect();
        Self { tables: Vec::new(), people, ..Self::random(seed) }
    }

    /// A tournament, with the delays and mostly with the faults of [`Self::random`].
    pub fn tournament(seed: u64) -> Self {
        let rng = &mut StdRng::seed_from_u64(seed.rotate_left(32));
        let usual = Self::random(seed);
        // It has more clients than a table, and so more steps at which a fault may strike.
        let fault_chance = if rng.random_bool(0.2) { 0.0 } else { usual.fault_chance / 3.0 };
        let tournament = Some(TournamentPlan::random(rng));
        Self { tables: Vec::new(), tournament, fault_chance, ..usual }
    }

    pub fn random(seed: u64) -> Self {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut millis = |choices: &[u64]| Duration::from_millis(*choices.choose(rng).unwrap());
        Self {
            seed,
            latency: millis(&[0, 5, 300]),
            commit: millis(&[1, 50, 900]),
            think_time: millis(&[0, 100, 3000]),
            alarm_lag: millis(&[0, 2]),
            heals_at: millis(&[30_000, 300_000, 3_000_000]),
            tables: (0..rng.random_range(1..=2)).map(|_| TablePlan::random(rng)).collect(),
            faults: Fault::ALL.into_iter().filter(|_| rng.random_bool(0.7)).collect(),
            fault_chance: *[0.005, 0.02, 0.1].choose(rng).unwrap(),
            quit_chance: *[0.0, 0.0, 0.03].choose(rng).unwrap(),
            ..Self::calm(Game::Classic, DiceKind::Fair)
        }
    }
}

impl TournamentPlan {
    fn random(rng: &mut StdRng) -> Self {
        use Desertion::{Dozes, Freezes, StaysAway, Vanishes};
        let table = TablePlan::random(rng);
        let mut rules = table.rules.over(&Rules::default().for_game(table.game));
        let seconds = CLOCK.as_secs() as u32;
        (rules.dice, rules.clock, rules.grace) = (DiceKind::Fair, seconds, seconds);
        let (count, deserting) = (rng.random_range(3..=8), *[0.0, 0.2, 0.5].choose(rng).unwrap());
        let starts_with = rng.random_range(2..count);
        let after = rng.random_range(1..30);
        let person = |index| {
            let lateness = if index > starts_with { rng.random_range(0..60) } else { 0 };
            let way = *[Vanishes, Freezes, Dozes, StaysAway].choose(rng).unwrap();
            let deserts = index > 0 && rng.random_bool(deserting);
            (Duration::from_secs(lateness), deserts.then_some((after, way)))
        };
        Self {
            people: (0..count).map(person).collect(),
            rounds: rng.random_range(1..=4),
            pause: *[0, 0, 3, 10].choose(rng).unwrap(),
            rules,
            organiser_plays: rng.random_bool(0.7),
            starts_with,
            whims: Duration::from_secs(*[2, 10].choose(rng).unwrap()),
            meddling: *[0.0, 0.1].choose(rng).unwrap(),
        }
    }
}

impl TablePlan {
    fn random(rng: &mut StdRng) -> Self {
        let mut rules = RuleChoices::default();
        let casino = Game::Casino { rolls: Some(rng.random_range(1..=5)) };
        let game = if rng.random() { casino } else { Game::Classic };
        if game == Game::Classic {
            rules.to = Some(rng.random_range(1..=2));
            rules.alternate = [Alternate::Roll, Alternate::Game].choose(rng).copied();
        }
        rules.chips = [3, 100].choose(rng).copied();
        rules.dice = rng.random_bool(0.1).then(|| DiceKind::Seed(rng.random()));
        let game = if game == casino && rng.random() {
            Game::casino(game.rolls(), any_house(rng), rules.chips.unwrap())
        } else {
            game
        };
        if game.house().is_some() && rng.random_bool(0.2) {
            rules.dice = Some(hot_dice(rng));
        }
        let ways = [Desertion::Vanishes, Desertion::Vanishes, Desertion::Freezes, Desertion::Dozes];
        let (deserted, after) = (rng.random_bool(0.3), rng.random_range(1..20));
        let desertions = [(); 2].map(|()| {
            (deserted && rng.random_bool(0.7)).then(|| (after, *ways.choose(rng).unwrap()))
        });
        Self { game, rules, matches: rng.random_range(1..=3), desertions }
    }
}

pub fn any_house(rng: &mut StdRng) -> House {
    let max = *[2, 10, 60].choose(rng).unwrap();
    let times = Odds::Times(*[0, 1, 2, 100].choose(rng).unwrap());
    House {
        bets: if rng.random_bool(0.8) { Bets::All } else { Bets::Basic },
        max,
        min: rng.random_range(1..=max.min(5)),
        odds: if rng.random() { times } else { Odds::ThreeFourFive },
        field_12: rng.random_range(2..=3),
        working: rng.random(),
    }
}

/// Dice that make four to six points and then seven out, since fair ones seldom win a bonus bet.
fn hot_dice(rng: &mut StdRng) -> DiceKind {
    let points = ["2 2", "2 3", "3 3", "4 4", "4 5", "5 5"].map(|roll| format!("{roll}, {roll}"));
    let made = points[..rng.random_range(4..=6)].join(", ");
    DiceKind::List(format!("1 1, 1 2, 5 6, 6 6, {made}, 2 2, 3 4").parse().unwrap())
}
