//! The flags that say which game is played, and under which house rules.

use clap::Args;
use craps_protocol::{
    Game, Invalid, Place, RuleChoices, Rules,
    casino::{Bets, House, Odds},
    limits,
};

use super::shared_flags::{GameName, RuleFlags, whole};
use crate::failure::{Failure, Kind};

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Rules")]
pub(crate) struct GameFlags {
    /// Classic is a race to three wins; casino is the whole layout, for the most chips [default: classic]
    #[arg(long, ignore_case = true)]
    pub game: Option<GameName>,
    /// Rolls that take bets in the casino game, 1 to 1000 [default: 30, but solo has no end]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u32, 1, { limits::ROLLS as u64 }>)]
    pub rolls: Option<u32>,
    #[command(flatten)]
    pub house: HouseFlags,
}

#[derive(Args, Clone, Copy, Default, PartialEq, Eq)]
#[command(next_help_heading = "House rules of the casino game")]
pub(crate) struct HouseFlags {
    /// Which bets the table has; all adds buy, lay, hop, small, tall, all and fire [default: basic]
    #[arg(long, value_name = "basic|all")]
    pub bets: Option<Bets>,
    /// The limit on a bet [default: a tenth of the chips]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u64, 1, { limits::STAKE }>)]
    pub max: Option<u64>,
    /// The least on a line, come, place, buy, lay or field bet [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = whole::<u64, 1, { limits::STAKE }>)]
    pub min: Option<u64>,
    /// Odds of 3, 4 and 5 times the bet, or of N times, 0 to 100 [default: 345]
    #[arg(long, value_name = "345|N", allow_negative_numbers = true)]
    pub odds: Option<Odds>,
    /// What the field pays to 1 on a 12 [default: 2]
    #[arg(long, value_name = "2|3", allow_negative_numbers = true, value_parser = whole::<u8, 2, 3>)]
    pub field_12: Option<u8>,
    /// Place bets, buy bets and come odds work on a come-out roll too
    #[arg(long)]
    pub working: bool,
}

impl HouseFlags {
    /// The casino game under these rules, at a table that starts each player with `chips`.
    pub(crate) fn game(self, rolls: Option<u32>, chips: u64) -> Result<Game, Invalid> {
        let basic = House::basic(chips);
        let house = House {
            bets: self.bets.unwrap_or(basic.bets),
            max: self.max.unwrap_or(basic.max),
            min: self.min.unwrap_or(basic.min),
            odds: self.odds.unwrap_or(basic.odds),
            field_12: self.field_12.unwrap_or(basic.field_12),
            working: self.working,
        };
        house.check().map(|()| Game::casino(rolls, house, chips))
    }

    /// These rules, as a command's flags gave them.
    pub(crate) fn house(self, chips: u64) -> Result<House, Failure> {
        let refused = |why| Failure::new(Kind::Usage, format!("Change --min or --max: {why}."));
        Ok(self.game(None, chips).map_err(refused)?.house().unwrap_or(House::basic(chips)))
    }

    /// The first flag that was given.
    fn first(self) -> Option<&'static str> {
        let Self { bets, max, min, odds, field_12, working } = self;
        let given = [
            ("--bets", bets.is_some()),
            ("--max", max.is_some()),
            ("--min", min.is_some()),
            ("--odds", odds.is_some()),
            ("--field-12", field_12.is_some()),
            ("--working", working),
        ];
        given.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }
}

impl GameFlags {
    /// The game that was named, unless another flag belongs to the other one.
    pub(crate) fn chosen(self, rules: &RuleFlags) -> Result<Option<Game>, Failure> {
        let usage = |why: &str| Failure::new(Kind::Usage, why);
        if self.game != Some(GameName::Casino) {
            return match self.rolls.map(|_| "--rolls").or(self.house.first()) {
                Some(flag) => {
                    Err(usage(&format!("{flag} belongs to the casino game. Add --game casino.")))
                }
                None => Ok(self.game.map(|_| Game::Classic)),
            };
        }
        if rules.to.is_some() || rules.alternate.is_some() {
            return Err(usage(
                "--to and --alternate belong to the classic game. The length of a casino match is --rolls N.",
            ));
        }
        let chips = rules.chips.unwrap_or(Game::CASINO.usual_chips());
        let rolls = self.rolls.or(Game::CASINO.rolls());
        Ok(Some(Game::casino(rolls, self.house.house(chips)?, chips)))
    }

    /// The table that these flags open, if they ask for one.
    pub(crate) fn new_table(
        self,
        rules: &RuleFlags,
        new: bool,
        private: bool,
    ) -> Result<Option<Place>, Failure> {
        let has_house = self.chosen(rules)?.and_then(Game::house).is_some();
        let rules = rules.choices();
        let chose_rules = rules != RuleChoices::default() || self.rolls.is_some() || has_house;
        Ok((new || private || chose_rules).then_some(Place::New { rules, private }))
    }

    /// The rules of the chosen game, before the other flags change them.
    pub(super) fn defaults(self, rules: &RuleFlags) -> Result<Rules, Failure> {
        Ok(Rules::default().for_game(self.chosen(rules)?.unwrap_or_default()))
    }
}
