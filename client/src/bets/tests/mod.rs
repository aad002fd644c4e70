//! Typed calls, made on the bets of one seat with 500 chips.

mod calls;
mod editor;
mod house;
mod lingo;
mod mistakes;

use craps_protocol::{
    Code, Dice,
    casino::{Bets, Betting, House, Layout, TableState},
};

use super::{BetEditor, Made, parse};
use crate::failure::Failure;

#[derive(Clone)]
struct Table {
    editor: BetEditor,
    betting: Betting,
}

impl Table {
    fn new() -> Self {
        Self::under(House::basic(500), 500)
    }

    fn under(house: House, chips: u64) -> Self {
        let betting = Betting::new(TableState::new(house), Layout::default(), chips);
        Self { editor: BetEditor::default(), betting }
    }

    fn with_all_bets() -> Self {
        Self::under(House { bets: Bets::All, ..House::basic(500) }, 500)
    }

    /// 10 on pass, and the point is 6.
    fn on_six() -> Self {
        Self::new().after("pass 10").rolls("4 2")
    }

    fn call(&mut self, line: &str) -> Result<Made, Failure> {
        let calls = parse(line).unwrap_or_else(|| panic!("{line} is taken for chat"))?;
        self.editor.make(&calls, &self.betting)
    }

    fn after(mut self, line: &str) -> Self {
        self.call(line).unwrap_or_else(|why| panic!("{line}: {why}"));
        self
    }

    fn rolls(mut self, dice: &str) -> Self {
        let dice: Dice = serde_json::from_str(&format!("[{}]", dice.replace(' ', ","))).unwrap();
        let (bets, table) = (self.editor.bets().clone(), self.betting.table());
        self.betting = crate::fuzzing::after(&self.betting, &bets, dice);
        self.editor.rolled(&bets, table, dice, &self.betting);
        self
    }

    fn bets(&self) -> String {
        self.editor.bets().to_string()
    }

    /// Each of `lines` by itself changes these spots to these amounts, and no others.
    #[track_caller]
    fn makes(&self, lines: &[&str], changes: &str) {
        let mut wanted = self.editor.bets().clone();
        for (spot, chips) in changes.split_whitespace().map(|bet| bet.split_once('=').unwrap()) {
            wanted.set(spot.parse().unwrap(), chips.parse().unwrap());
        }
        for line in lines {
            assert_eq!(self.clone().after(line).bets(), wanted.to_string(), "{line}");
        }
    }

    /// `line` changes nothing, and its refusal has `reason` in it.
    #[track_caller]
    fn refuses(&self, line: &str, reason: &str) {
        let mut table = self.clone();
        let Err(why) = table.call(line) else { panic!("{line} makes {}", table.bets()) };
        assert!(why.is(Code::BadBet) && why.to_string().contains(reason), "{line}: {why}");
        assert_eq!(table.bets(), self.bets(), "{line}");
    }
}
