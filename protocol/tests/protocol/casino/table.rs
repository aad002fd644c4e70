//! Seals and throws at the table without a server.

use craps_protocol::{
    Fact, Game, Misfit, PerSeat, Point, Rules, Seat,
    casino::{Bets, House, Layout, Salt, SaltedBets, Seal, Sealed, TableState},
};

use crate::table::{Table, listed};

/// Reads the text that is sealed, such as `field=5,pass=10`.
pub fn layout(text: &str) -> Layout {
    let bets =
        text.split(',').filter(|bet| !bet.is_empty()).map(|bet| bet.split_once('=').unwrap());
    bets.map(|(spot, amount)| (spot.parse().unwrap(), amount.parse().unwrap())).collect()
}

/// The usual casino rules, with these dice and this many rolls that take bets.
pub fn casino(dice: &str, rolls: u32) -> Rules {
    listed(dice).for_game(Game::Casino { rolls: Some(rolls) })
}

impl Table {
    /// Records the seals of these layouts, allowed or not, and returns what opens them.
    pub fn seal(&mut self, layouts: impl IntoIterator<Item = Layout>) -> PerSeat<SaltedBets> {
        let n = self.state.roll_number();
        let salted = |(seat, bets): (Seat, _)| {
            let salted =
                SaltedBets { bets, salt: Salt([(2 * n as usize + seat.index()) as u8; 32]) };
            (Seal::of(n, seat, &salted.salt, &salted.bets), salted)
        };
        let (seals, all_salted) = self.state.seats().zip(layouts).map(salted).unzip();
        self.offer(Fact::Sealed(Sealed::new(seals))).unwrap();
        all_salted
    }

    pub fn throw(&mut self, all_salted: PerSeat<SaltedBets>) -> Result<&mut Self, Misfit> {
        let (shares, next) = self.reveals();
        let thrown = self.state.throw(all_salted, shares, next)?;
        Ok(self.offer_roll(Fact::Thrown(Box::new(thrown))))
    }

    /// One whole roll, with each seat's whole layout.
    pub fn bet<const N: usize>(&mut self, layouts: [&str; N]) -> &mut Self {
        let all_salted = self.seal(layouts.map(layout));
        self.throw(all_salted).unwrap()
    }
}

/// A table without house rules that starts each player with `chips`.
pub fn basic(chips: u64, point: Option<Point>) -> TableState {
    let mut table = TableState::new(House::basic(chips));
    table.point = point;
    table
}

/// The usual limits of 50 and 10, with every spot.
pub const ALL_BETS: House = House { bets: Bets::All, ..House::basic(500) };

/// Like [`casino`], under house rules.
pub fn under(house: House, dice: &str, rolls: u32) -> Rules {
    listed(dice).for_game(Game::House { rolls: Some(rolls), house })
}

/// A table after these dice.
pub fn after(house: House, dice: &str) -> TableState {
    dice.split_terminator(',')
        .map(|roll| roll.parse().unwrap())
        .fold(TableState::new(house), TableState::after)
}
