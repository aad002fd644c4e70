//! A form's entries for house rules, which take one row until they are wanted.

use craps_protocol::{Game, casino::Bets, limits};

use crate::{
    plan::{HouseFlags, shared_flags::whole},
    screen::widgets::form::{Form, Wrong},
};

const HOUSE: &str = "House rules";
const BETS: &str = "  Bets";
const MIN: &str = "  Minimum";
const MAX: &str = "  Maximum";
const ODDS: &str = "  Odds";
const FIELD: &str = "  Field on 12";
const WORKING: &str = "  Come-out";

pub(super) fn add(form: Form) -> Form {
    let hint =
        "Your own can add buy, lay, hop and bonus bets, and set the table's limits and odds.";
    form.choice(HOUSE, &["none", "your own"], hint).all_only_with(HOUSE, 1, |form| {
        let bets = "All adds buy, lay and hop bets, and the bonus bets small, tall, all and fire.";
        let odds = "How many times a bet may stand behind it as odds, from 0 to 100.";
        let working = "Whether place bets, buy bets and come odds work on a come-out roll.";
        form.choice(BETS, &["basic", "all"], bets)
            .text(MIN, 1, "The least on a line, come, place, buy, lay or field bet.")
            .text(MAX, "a tenth of the chips", "The limit on a bet. Long shots take a fifth of it.")
            .text(ODDS, "3-4-5x", odds)
            .choice(FIELD, &["pays 2 to 1", "pays 3 to 1"], "What the field pays on a 12.")
            .choice(WORKING, &["bets are off", "bets work"], working)
    })
}

/// These entries, as the flags that say the same.
pub(super) fn read(form: &Form) -> Result<HouseFlags, Wrong> {
    Ok(HouseFlags {
        bets: (form.chosen(BETS) == 1).then_some(Bets::All),
        min: form.read(MIN, whole::<_, 1, { limits::STAKE }>)?,
        max: form.read(MAX, whole::<_, 1, { limits::STAKE }>)?,
        odds: form.read(ODDS, str::parse)?,
        field_12: (form.chosen(FIELD) == 1).then_some(3),
        working: form.chosen(WORKING) == 1,
    })
}

/// As [`HouseFlags::game`]. Of rules that were [`read`], only the minimum can be at fault.
pub(super) fn game(house: HouseFlags, rolls: Option<u32>, chips: u64) -> Result<Game, Wrong> {
    house.game(rolls, chips).map_err(|why| Wrong(MIN, why.to_string()))
}
