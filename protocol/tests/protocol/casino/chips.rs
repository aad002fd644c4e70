//! Every chip is accounted for, however a match is played and however it stops.

use craps_protocol::{
    EarlyEnd, Fact, Phase, Seat, Story,
    casino::{Fate, Spot, TableState},
};
use proptest::prelude::*;

use super::plans::plans;
use crate::plans::seeded;

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_seat_holds_what_it_began_with_and_has_won_and_has_not_lost(plan in plans()) {
        let (table, mut story) = (plan.play(usize::MAX), Story::default());
        let mut held = [table.state.rules().chips; 2];
        let (mut wins, mut losses) = ([0; 2], [0; 2]);
        let mut before = TableState::new(table.state.rules().house());
        for event in table.events {
            if let Fact::Thrown(roll) = &event.fact {
                for (seat, bets) in roll.bets.iter().enumerate() {
                    prop_assert!(bets.total() <= held[seat]);
                    for (spot, amount) in bets.bets() {
                        match before.fate(spot, amount, roll.dice) {
                            Fate::Wins(payout) => (held[seat], wins[seat]) = (held[seat] + payout, wins[seat] + 1),
                            Fate::Loses => (held[seat], losses[seat]) = (held[seat] - amount, losses[seat] + 1),
                            _ => {}
                        }
                    }
                    prop_assert_eq!(roll.chips[seat] + roll.standing[seat].total(), held[seat]);
                }
                before = before.after(roll.dice);
            }
            let after = story.tell(event).unwrap().after;
            for seat in after.seats() {
                // Whoever changes nothing can always roll.
                let betting = after.betting(seat);
                let unchanged = if betting.closed { betting.cleared() } else { betting.standing.clone() };
                prop_assert_eq!(betting.check(&unchanged), Ok(()));
            }
        }
        let (end, seats) = (table.state.result().unwrap(), table.state.seats().count());
        prop_assert_eq!(&end.chips[..], &held[..seats]);
        prop_assert_eq!((&end.wins[..], &end.losses[..]), (&wins[..seats], &losses[..seats]));
        let richer = Seat::BOTH.into_iter().find(|seat| held[seat.index()] > held[seat.other().index()]);
        prop_assert_eq!(end.winner, richer.filter(|_| seats == 2));
    }

    #[test]
    fn stopping_costs_the_fixed_bets_of_whoever_stops(plan in plans(), rolls in 0..8usize) {
        let mut table = plan.play(rolls);
        if table.state.phase() != Phase::Over {
            let before = table.state.clone();
            let mut due: Vec<_> = before.seats().map(|seat| before.worth(seat)).collect();
            for (spot, amount) in before.standing(Seat::ZERO).bets() {
                let bonus = matches!(spot, Spot::Small | Spot::Tall | Spot::All | Spot::Fire);
                due[0] -= if bonus || matches!(spot, Spot::Pass | Spot::ComeOn(_)) { amount } else { 0 };
            }
            prop_assert_eq!(table.stop(EarlyEnd::Resign(Seat::ZERO)).ending().2, due);
        }
    }
}
