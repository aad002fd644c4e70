//! Finds the calls of a strategy that would be skipped on every roll, or cut to a table's limits.

use std::collections::BTreeMap;

use craps_protocol::{
    Dice,
    casino::{Bets, Betting, House, Layout, Odds, Spot, TableState},
    limits,
};

use super::{Order, Strategy, When};
use crate::{
    bets::{BetEditor, Call, Change, Target},
    text::{casino::spots::label, typed::Amount},
};

impl Strategy {
    /// Says which of its bets a table under `house` lacks or cuts, if any.
    pub(crate) fn warning(&self, house: House) -> Option<String> {
        let sentences = self.lacking_bets(house).into_iter().chain(self.cut_bets(house));
        sentences.reduce(|first, second| format!("{first} {second}"))
    }

    fn lacking_bets(&self, house: House) -> Option<String> {
        let spots = || self.orders.iter().filter_map(Order::spot);
        let lacks = |&spot: &Spot| !house.offers(spot) && spots().any(|bet| bet == spot);
        let mut lacking: Vec<_> = Spot::every().filter(lacks).map(label).collect();
        let advice = if lacking.is_empty() { "" } else { " A table with --bets all has more." };
        if house.odds == Odds::Times(0) && self.orders.iter().any(Order::is_about_odds) {
            lacking.push("odds".to_owned());
        }
        let (name, list) = (&self.name, lacking.join(", "));
        (!lacking.is_empty())
            .then(|| format!("{name} skips the bets that this table lacks: {list}.{advice}"))
    }

    /// Finds the calls that would bet more if the limits were higher.
    fn cut_bets(&self, house: House) -> Option<String> {
        let higher = House { max: limits::STAKE, odds: Odds::Times(limits::ODDS), ..house };
        // Odds need a bet to back.
        let line = self
            .orders
            .iter()
            .filter(|order| matches!(order.spot(), Some(Spot::Pass | Spot::DontPass)));
        let line =
            line.fold(Layout::default(), |bets, order| order.made(TableState::new(house), bets));
        let mut cut = BTreeMap::new();
        for order in self.orders.iter().filter(|order| !order.asks_for_most()) {
            for table in order.tables(house) {
                let standing = table.point.map(|_| line.clone()).unwrap_or_default();
                let mut roomy = table;
                roomy.house = higher;
                let wanted = order.made(roomy, standing.clone());
                let made = order.made(table, standing);
                cut.extend(made.bets().filter(|&(spot, amount)| amount < wanted.on(spot)));
            }
        }
        let each = cut.into_iter().map(|(spot, limit)| match spot.behind() {
            Some(_) => format!("{} to the most allowed", label(spot)),
            None => format!("{} to {limit}", label(spot)),
        });
        let (name, list) = (&self.name, each.collect::<Vec<_>>().join(", "));
        (!list.is_empty()).then(|| {
            format!(
                "{name} has bets that this table cuts: {list}. --max and --odds set its limits."
            )
        })
    }
}

impl Order {
    /// Refuses an order that no table would ever carry out, and says what to write instead.
    pub(super) fn check(&self) -> Result<(), String> {
        let is_come_out = matches!(self.when, When::ComeOut | When::Shooter);
        let has_number = self.spot().map_or(
            matches!(self.call, Call::Change(..) | Call::Spread(..) | Call::FullOdds),
            |spot| spot.number().is_some(),
        );
        let is_line_odds = matches!(self.call, Call::Change(Target::LineOdds, _))
            || matches!(self.spot(), Some(Spot::PassOdds | Spot::DontPassOdds));
        let why = match self.call {
            Call::Undo => "A strategy has nothing to undo. To take bets down, say clear.",
            _ if self.up_to.is_some()
                && !matches!(self.call, Call::Set(Spot::Come | Spot::DontCome, _)) =>
            {
                "Only a come or don't come bet takes up to, as in come 10 up to 2."
            }
            _ if self.except_point && !has_number => {
                "Only a bet on a number takes except point, as in place 6 8 12 except point."
            }
            Call::Change(_, Change::Times(_)) if !self.is_about_odds() => {
                "A multiple is for odds, as in odds 2x."
            }
            _ if is_line_odds && is_come_out => {
                "Odds on the line need a point. Make this call after point: instead."
            }
            Call::Set(spot, amount)
                if amount != Amount::Chips(0) && spot.behind().is_none() && !self.ever_bets() =>
            {
                let advice = match (spot.terms().direct, is_come_out) {
                    (false, _) => "Only the dice move a bet there, as after point: come 10.",
                    (true, true) => "Make this call after point: instead.",
                    (true, false) => "Make this call after come-out: instead.",
                };
                return Err(format!("No bet can be made on {} then. {advice}", label(spot)));
            }
            Call::Spread(..) if !self.ever_bets() => {
                // With no point on, the totals that are suggested fit on every roll.
                let calls = std::slice::from_ref(&self.call);
                let seat = rich_seat(TableState::new(roomy_house()), Layout::default());
                let made = BetEditor::default().make(calls, &seat);
                return made.map(drop).map_err(|why| why.to_string());
            }
            _ => return Ok(()),
        };
        Err(why.to_owned())
    }

    /// Whether it puts chips on an empty layout at any table of its moment.
    fn ever_bets(&self) -> bool {
        self.tables(roomy_house()).any(|table| !self.made(table, Layout::default()).is_empty())
    }

    /// What it makes of the `standing` bets of a seat that never lacks chips.
    fn made(&self, table: TableState, standing: Layout) -> Layout {
        let mut editor = BetEditor::default();
        editor.restore(&standing);
        editor.make_to_fit(&self.call, None, &rich_seat(table, standing));
        editor.bets().clone()
    }

    /// The table at each point that this moment can have.
    fn tables(&self, house: House) -> impl Iterator<Item = TableState> {
        let fresh = TableState::new(house);
        let tables = [fresh].into_iter().chain(Dice::all().map(move |dice| fresh.after(dice)));
        let fits = |table: &TableState| match self.when {
            When::ComeOut | When::Shooter => table.point.is_none(),
            When::Point => table.point.is_some(),
            When::Always | When::Hit(_) => true,
        };
        tables.filter(fits)
    }

    fn spot(&self) -> Option<Spot> {
        match self.call {
            Call::Set(spot, _) | Call::Change(Target::Spot(spot), _) => Some(spot),
            _ => None,
        }
    }

    fn asks_for_most(&self) -> bool {
        matches!(
            self.call,
            Call::FullOdds
                | Call::Set(_, Amount::Most)
                | Call::Change(_, Change::To(Amount::Most) | Change::Press)
        )
    }

    fn is_about_odds(&self) -> bool {
        match self.call {
            Call::FullOdds => true,
            Call::Change(Target::Spot(spot), _) | Call::Set(spot, _) => spot.behind().is_some(),
            Call::Change(target, _) => target != Target::JustWon,
            _ => false,
        }
    }
}

/// Every bet, and high limits.
fn roomy_house() -> House {
    House { bets: Bets::All, ..House::basic(limits::STAKE) }
}

fn rich_seat(table: TableState, standing: Layout) -> Betting {
    Betting::new(table, standing, limits::STAKE)
}
