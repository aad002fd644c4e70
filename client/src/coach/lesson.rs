//! `craps learn`: a short match on fixed dice against the steady opponent, with a step for each roll.

use craps_protocol::{
    Code, DiceKind, Game, Match, Point, Rules,
    casino::{Layout, Spot},
};

use super::hint::{Hint, call_between};
use crate::{failure::Failure, text::casino::spots};

const DICE: &str = "4 3, 4 2, 3 3, 3 1, 5 3, 6 1, 5 4, 6 3";
const EIGHT: Spot = Spot::Place(Point::ALL[3]);

pub(crate) struct Step {
    /// What the last roll did, and what is new. It fits four rows of 78 columns.
    pub text: &'static str,
    /// The same in three rows of 38.
    pub short_text: &'static str,
    /// All of the bets that the roll needs.
    bets: &'static [(Spot, u64)],
}

const STEPS: [Step; 7] = [
    Step {
        text: "You and the computer each have 500 chips, and bet on the same two dice. Whoever ends \
            with more chips wins. The basic bet is called pass. On the first roll of a round it \
            wins on a total of 7 or 11, and loses on 2, 3 or 12.",
        short_text: "Most chips wins. The basic bet, pass, wins on a first roll of 7 or 11, and loses on 2, 3 or 12.",
        bets: &[(Spot::Pass, 10)],
    },
    Step {
        text: "A 7 or 11 on a first roll is called a natural, and it won you 10. (A 2, 3 or 12 is \
            called craps.) That round is over, so the next roll is a first roll again, which \
            players call a come-out. Now see what another total does.",
        short_text: "The 7 won you 10, and ended that round. Bet again, and see what another total does.",
        bets: &[(Spot::Pass, 10)],
    },
    Step {
        text: "Any other total becomes the point. Pass now wins if a 6 comes again before a 7, and \
            loses if the 7 is first. You can add odds: a bet that wins or loses with pass, and pays \
            just what the risk is worth. Every other bet pays a little less than that.",
        short_text: "6 is the point: pass now wins on a 6 before a 7. Odds win or lose with it, and pay more.",
        bets: &[(Spot::Pass, 10), (Spot::PassOdds, 10)],
    },
    Step {
        text: "The 6 came first, so the point is made: pass won 10, and your odds won 12. The computer \
            had 50 on odds, so it won more and now leads. Neither of you sees the other's new \
            bets until the dice are thrown. Start a new round.",
        short_text: "The 6 came first and won. The computer had more odds, so it leads. Start a new round.",
        bets: &[(Spot::Pass, 10)],
    },
    Step {
        text: "The point is 4. While you wait for it, you can bet on another number with a place \
            bet, which wins each time that number comes before a 7. On the 8 it pays 7 chips for \
            every 6, so put 12 there.",
        short_text: "The point is 4. A place bet wins each time its number comes before a 7. Put 12 on the 8.",
        bets: &[(Spot::Pass, 10), (EIGHT, 12)],
    },
    Step {
        text: "The 8 won you 14, and your place bet stays on the table to win again. But 7 is the \
            likeliest total of all, and it would now lose both of your bets. The row marked \
            next roll shows what each total would do to your chips. Add nothing this time.",
        short_text: "The 8 won 14, and that bet stays. A 7 would now lose both of your bets. Add nothing.",
        bets: &[(Spot::Pass, 10), (EIGHT, 12)],
    },
    Step {
        text: "A 7 before the point is a seven-out, which loses pass, odds and place bets. Now comes \
            the last call, the last roll to bet on, and you are 16 behind. To catch up you need a \
            bet that the leader lacks. Match its pass bet, and add the field, which wins if this \
            roll is 2, 3, 4, 9, 10, 11 or 12.",
        short_text: "That seven-out left you 16 behind. To catch up, add a bet that the leader lacks: the field.",
        bets: &[(Spot::Pass, 10), (Spot::Field, 20)],
    },
];

pub(crate) const ENDING: &str = "A 9 won you 20 on the field. The dice then rolled on to decide \
    the pass bets, which were equal. So when you trail, make a bet that the leader lacks, \
    and when you lead, bet as they do. In a real match, type hint for advice.";

pub(crate) fn rules() -> Rules {
    let mut rules = Rules::default().for_game(Game::Casino { rolls: Some(STEPS.len() as u32) });
    rules.dice = DICE.parse().map_or(DiceKind::Seed(0), DiceKind::List);
    rules
}

pub(super) fn step(state: &Match) -> Option<&'static Step> {
    STEPS.get(usize::try_from(state.roll_number()).ok()?).filter(|_| state.result().is_none())
}

impl Step {
    /// What is still to be typed, if `bets` are not yet those of this step.
    pub(crate) fn call(&self, bets: &Layout) -> Option<String> {
        call_between(bets, &self.wanted())
    }

    /// Answers bets that go beyond this step's.
    pub(crate) fn check_change(&self, bets: &Layout) -> Result<(), Failure> {
        let wanted = self.wanted();
        let Some((spot, _)) = bets.bets().find(|&(spot, amount)| amount > wanted.on(spot)) else {
            return Ok(());
        };
        let (label, needed) = (spots::label(spot), spots::list(&wanted));
        Err(kindly(match wanted.on(spot) {
            0 => format!("You can try {label} in a real match. This roll needs just {needed}."),
            enough => format!("That is the right bet, but {enough} on {label} is enough here."),
        }))
    }

    pub(crate) fn check_roll(&self, bets: &Layout) -> Result<(), Failure> {
        self.call(bets).map_or(Ok(()), |call| {
            Err(kindly(format!("Before you roll, type {call} and press Enter.")))
        })
    }

    pub(super) fn hint(&self, bets: &Layout) -> Hint {
        let reason = format!("This roll needs {}.", spots::list(&self.wanted()));
        Hint { call: self.call(bets), bets: self.wanted(), reason }
    }

    fn wanted(&self) -> Layout {
        self.bets.iter().copied().collect()
    }
}

fn kindly(words: String) -> Failure {
    Failure::refused(Code::BadBet, words)
}
