//! The rules that a table is played under.

mod format;
pub(crate) mod game;

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{DiceKind, Game, Invalid, casino::House, limits};

/// A table's rules. Start from [`Rules::default`] and change what differs.
///
/// For the casino game, start from [`Rules::for_game`]. `to`, `alternate` and `games` belong to the
/// classic game, and must then keep their defaults.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Which game it is.
    pub game: Game,
    /// The wins that take a match for two.
    pub to: u32,
    /// When the dice pass.
    pub alternate: Alternate,
    /// The chips each seat starts with.
    pub chips: u64,
    /// The games after which a solo match ends.
    pub games: Option<u64>,
    /// Seconds for each turn; 0 is no clock.
    pub clock: u32,
    /// Seconds for which a seat is held.
    pub grace: u32,
    /// Where the rolls come from.
    pub dice: DiceKind,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            game: Game::Classic,
            to: 3,
            alternate: Alternate::Roll,
            chips: Game::Classic.usual_chips(),
            games: None,
            clock: 0,
            grace: 120,
            dice: DiceKind::Fair,
        }
    }
}

impl Rules {
    /// These rules for `game`. Another game keeps only their clock, grace time and dice.
    pub fn for_game(&self, game: Game) -> Self {
        if game.kind() == self.game.kind() {
            return Self { game, ..self.clone() };
        }
        let Self { clock, grace, dice, .. } = self.clone();
        Self { game, chips: game.usual_chips(), clock, grace, dice, ..Self::default() }
    }

    /// The house rules of the casino game, which are the basic ones unless the table has its own.
    pub fn house(&self) -> House {
        self.game.house().unwrap_or(House::basic(self.chips))
    }

    /// Refuses rules that are past a limit.
    pub fn check(&self) -> Result<(), Invalid> {
        let usual = Self::default();
        let classic =
            (self.to, self.alternate, self.games) != (usual.to, usual.alternate, usual.games);
        if classic && self.game != Game::Classic {
            return Err(Invalid::new("wins, turns and games are rules of the classic game only"));
        }
        if self.game.house() == Some(House::basic(self.chips)) {
            return Err(Invalid::new("house rules must differ from those of the basic table"));
        }
        let rolls = self.game.rolls();
        let wait = limits::WAIT_SECONDS.into();
        let ranges = [
            ("the wins to play to", self.to.into(), 1..=limits::WINS.into()),
            ("the starting chips", self.chips, 1..=limits::STAKE),
            ("the number of games", self.games.unwrap_or(1), 1..=u64::MAX),
            ("the number of rolls", rolls.unwrap_or(1).into(), 1..=limits::ROLLS.into()),
            ("the clock's seconds", self.clock.into(), 0..=wait),
            ("the grace time's seconds", self.grace.into(), 1..=wait),
        ];
        match ranges.into_iter().find(|(_, value, range)| !range.contains(value)) {
            None => self.house().check(),
            Some((what, value, range)) => {
                let (least, most) = range.into_inner();
                Err(Invalid::new(format!("{what} must be from {least} to {most}, not {value}")))
            }
        }
    }

    /// Refuses what only solo play allows.
    #[doc(hidden)]
    pub fn check_for_two(&self) -> Result<(), Invalid> {
        if self.games.is_some() {
            Err(Invalid::new("only a solo match has a number of games"))
        } else if self.game.is_casino() && self.game.rolls().is_none() {
            Err(Invalid::new("a casino match for two needs a number of rolls"))
        } else {
            Ok(())
        }
    }

    /// The rules of a rematch: the same, but for the next seed.
    pub(crate) fn for_rematch(&self) -> Self {
        let mut rules = self.clone();
        if let DiceKind::Seed(seed) = &mut rules.dice {
            *seed = seed.wrapping_add(1);
        }
        rules
    }
}

/// The rules that someone asked for; the rest are left to the server.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RuleChoices {
    /// See [`Rules::to`].
    pub to: Option<u32>,
    /// See [`Rules::alternate`].
    pub alternate: Option<Alternate>,
    /// See [`Rules::chips`].
    pub chips: Option<u64>,
    /// See [`Rules::clock`].
    pub clock: Option<u32>,
    /// See [`Rules::grace`].
    pub grace: Option<u32>,
    /// See [`Rules::dice`].
    pub dice: Option<DiceKind>,
}

impl RuleChoices {
    /// The choices that turn `defaults` into `rules`, but for the dice, whose list may be long.
    #[doc(hidden)]
    pub fn between(defaults: &Rules, rules: &Rules) -> Self {
        fn changed<T: PartialEq>(default: T, value: T) -> Option<T> {
            (value != default).then_some(value)
        }
        Self {
            to: changed(defaults.to, rules.to),
            alternate: changed(defaults.alternate, rules.alternate),
            chips: changed(defaults.chips, rules.chips),
            clock: changed(defaults.clock, rules.clock),
            grace: changed(defaults.grace, rules.grace),
            dice: None,
        }
    }

    /// `defaults`, changed by these choices.
    pub fn over(&self, defaults: &Rules) -> Rules {
        let (game, chips) = (defaults.game, self.chips.unwrap_or(defaults.chips));
        Rules {
            game: game.house().map_or(game, |house| Game::casino(game.rolls(), house, chips)),
            to: self.to.unwrap_or(defaults.to),
            alternate: self.alternate.unwrap_or(defaults.alternate),
            chips,
            games: defaults.games,
            clock: self.clock.unwrap_or(defaults.clock),
            grace: self.grace.unwrap_or(defaults.grace),
            dice: self.dice.as_ref().unwrap_or(&defaults.dice).clone(),
        }
    }
}

/// When the dice pass to the other seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Alternate {
    /// After every roll, which interleaves the two seats' games.
    Roll,
    /// When a game is decided.
    Game,
}

impl FromStr for Alternate {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        match text.trim().to_ascii_lowercase().as_str() {
            "roll" => Ok(Self::Roll),
            "game" => Ok(Self::Game),
            _ => Err(Invalid::new("the dice pass after each \"roll\" or each \"game\"")),
        }
    }
}
