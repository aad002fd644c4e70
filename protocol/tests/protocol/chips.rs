//! No chip appears or vanishes: each is in a hand, on the table or with the house.

use craps_protocol::{EarlyEnd, EndReason, Fact, Outcome, Phase, Seat, Story};
use proptest::prelude::*;

use crate::plans::{plans, seeded};

/// One seat's account with the house, kept apart from the fold's.
#[derive(Clone, Copy, Default)]
struct Account {
    /// Chips in hand and on the table.
    worth: u64,
    stake: u64,
}

fn settle(accounts: &mut [Account; 2], fact: &Fact) {
    match fact {
        Fact::MatchStarted(start) => {
            for (account, &chips) in accounts.iter_mut().zip(&start.chips) {
                account.worth = chips;
            }
        }
        Fact::Wagered(wagered) => accounts[wagered.seat.index()].stake = wagered.amount,
        Fact::Rolled(rolled) => {
            let account = &mut accounts[rolled.seat.index()];
            match rolled.outcome {
                Outcome::Win => account.worth += std::mem::take(&mut account.stake),
                Outcome::Lose => account.worth -= std::mem::take(&mut account.stake),
                Outcome::Point | Outcome::None => {}
            }
        }
        Fact::MatchEnded(result) => {
            let gave_up =
                matches!(result.reason, EndReason::Resigned | EndReason::Timeout | EndReason::Left);
            for (seat, account) in Seat::BOTH.into_iter().zip(accounts) {
                let stake = std::mem::take(&mut account.stake);
                if gave_up && result.winner != Some(seat) {
                    account.worth -= stake;
                }
            }
        }
        _ => {}
    }
}

fn stops() -> impl Strategy<Value = EarlyEnd> {
    let seats = || prop::sample::select(Seat::BOTH.to_vec());
    prop_oneof![
        seats().prop_map(EarlyEnd::Resign),
        seats().prop_map(EarlyEnd::Timeout),
        Just(EarlyEnd::Abandon)
    ]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn chips_add_up_after_every_event(plan in plans(), moves in 0..50usize, stop in stops()) {
        let mut table = plan.play(moves);
        if table.state.phase() != Phase::Over {
            table.stop(stop);
        }
        let (mut story, mut accounts) = (Story::default(), [Account::default(); 2]);
        for event in table.events {
            settle(&mut accounts, &event.fact);
            let moment = story.tell(event).unwrap();
            let stated = match &moment.event.fact {
                Fact::Rolled(rolled) => Some(&rolled.chips),
                Fact::MatchEnded(result) => Some(&result.chips),
                _ => None,
            };
            for seat in moment.after.seats() {
                let Account { worth, stake } = accounts[seat.index()];
                let hand = moment.after.hand(seat);
                prop_assert_eq!((hand.chips, hand.stake.unwrap_or(0)), (worth - stake, stake));
                if let Some(chips) = stated {
                    prop_assert_eq!(chips[seat.index()], worth - stake);
                }
            }
        }
    }
}
