//! The entries for a table's game and rules, which the menu's forms and the lobby's share.

use craps_protocol::{Alternate, Game, RuleChoices, Rules, limits};

use super::house_entries;
use crate::{
    plan::{
        GameFlags, GameName,
        shared_flags::{self, RuleFlags, whole},
    },
    screen::widgets::form::{Form, Wrong},
};

pub(crate) const GAME: &str = "Game";
pub(crate) const ROLLS: &str = "Rolls";
const TO: &str = "First to";
const ALTERNATE: &str = "The dice pass";
const CHIPS: &str = "Chips";
pub(super) const CLOCK: &str = "Clock";
pub(super) const GRACE: &str = "Grace";
const SEED: &str = "Seed";

/// The options of [`GAME`].
pub(crate) const CLASSIC: usize = 0;
pub(crate) const CASINO: usize = 1;

pub(crate) fn game(form: Form) -> Form {
    let hint = "Classic is one wager on each game of your own. Casino is the whole table: pass, odds, come, place, field and more.";
    form.choice(GAME, &["classic", "casino"], hint)
}

/// The form for a table at a server whose own rules are `defaults`. It offers `first` first.
pub(crate) fn table_form(title: String, defaults: &Rules, first: Game) -> Form {
    seed(with_fair_dice(Form::new(title), defaults, first))
        .text(CLOCK, defaults.clock, "The seconds that a turn may take, or 0 for no limit.")
        .text(GRACE, defaults.grace, "The seconds for which an absent player's seat is held.")
}

/// The game on a [`table_form`], and the rules that differ from `defaults`.
pub(crate) fn read_table(
    form: &Form,
    defaults: &Rules,
    first: Game,
) -> Result<(Game, RuleChoices), Wrong> {
    const LONGEST: u64 = limits::WAIT_SECONDS as u64;
    let (game, mut flags) = read(form)?;
    let game = match (game.game, game.rolls) {
        (None | Some(GameName::Classic), _) => Game::Classic,
        (Some(GameName::Casino), rolls) => {
            let chips = flags.chips.unwrap_or(defaults.for_game(Game::CASINO).chips);
            house_entries::game(game.house, rolls.or(usual_rolls(first)), chips)?
        }
    };
    let alternate = flags.alternate.unwrap_or(Alternate::Roll);
    flags.alternate =
        (game == Game::Classic && alternate != defaults.alternate).then_some(alternate);
    flags.clock = form.read(CLOCK, whole::<_, 0, LONGEST>)?;
    flags.grace = form.read(GRACE, whole::<_, 1, LONGEST>)?;
    Ok((game, flags.choices()))
}

fn usual_rolls(first: Game) -> Option<u32> {
    first.rolls().or(Game::CASINO.rolls())
}

pub(crate) fn for_two(form: Form, defaults: &Rules) -> Form {
    seed(with_fair_dice(form, defaults, Game::Classic))
}

/// The entries of a match for two, without the one for practice dice.
pub(super) fn with_fair_dice(form: Form, defaults: &Rules, first: Game) -> Form {
    let passing = "After each roll, your two games run side by side. After each game, you take turns at whole games.";
    let form = game(form)
        .starting_at(if first == Game::Classic { CLASSIC } else { CASINO })
        .text(TO, defaults.to, "The first to win this many games takes the match.")
        .only_with(GAME, CLASSIC)
        .choice(ALTERNATE, &["after each roll", "after each game"], passing)
        .starting_at(usize::from(defaults.alternate == Alternate::Game))
        .only_with(GAME, CLASSIC)
        .text(
            ROLLS,
            usual_rolls(first).unwrap_or_default(),
            "Both bet on this many rolls, and then the most chips win.",
        )
        .only_with(GAME, CASINO);
    chips(form, defaults)
}

pub(crate) fn chips_and_seed(form: Form, defaults: &Rules) -> Form {
    seed(chips(form, defaults))
}

fn seed(form: Form) -> Form {
    let hint = "Blank means fair dice. A whole number gives practice dice: the same rolls every time, known in advance.";
    form.text(SEED, "fair dice", hint)
}

fn chips(form: Form, defaults: &Rules) -> Form {
    form.text(CHIPS, defaults.chips, "What each player starts with.")
        .only_with(GAME, CLASSIC)
        .text(
            CHIPS,
            defaults.clone().for_game(Game::CASINO).chips,
            "What each player starts with. The limit on a bet is a tenth of it.",
        )
        .only_with(GAME, CASINO)
        .all_only_with(GAME, CASINO, house_entries::add)
}

/// These entries, as the flags that say the same.
pub(crate) fn read(form: &Form) -> Result<(GameFlags, RuleFlags), Wrong> {
    let game = GameFlags {
        game: (form.chosen(GAME) == CASINO).then_some(GameName::Casino),
        rolls: form.read(ROLLS, whole::<_, 1, { limits::ROLLS as u64 }>)?,
        house: house_entries::read(form)?,
    };
    let rules = RuleFlags {
        to: form.read(TO, whole::<_, 1, { limits::WINS as u64 }>)?,
        alternate: (form.chosen(ALTERNATE) == 1).then_some(Alternate::Game),
        chips: form.read(CHIPS, whole::<_, 1, { limits::STAKE }>)?,
        seed: form.read(SEED, shared_flags::seed)?,
        ..RuleFlags::default()
    };
    house_entries::game(game.house, None, rules.chips.unwrap_or(Game::CASINO.usual_chips()))?;
    Ok((game, rules))
}
