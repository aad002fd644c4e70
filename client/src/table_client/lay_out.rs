//! Lays out the bets of `--strategy` for a person, and warns of what a strategy cannot do here.

use std::sync::Arc;

use craps_protocol::{GameKind, Rules};

use crate::{
    computer::Rival,
    plan::{Plan, User},
    session::{Ask, Notice, Prompt, Update},
    strategy::{Follower, Strategy},
};

pub(super) struct LayOut {
    /// The user's and the computer's.
    strategies: Vec<Arc<Strategy>>,
    follower: Option<Follower>,
    /// A question that is only being repeated keeps the changes that were made.
    asked: Option<Prompt>,
}

impl LayOut {
    pub(super) fn new(plan: &Plan, user: &User) -> Self {
        let mut strategies = Vec::from_iter(user.strategy.clone());
        if let Plan::Computer { opponent: Rival::Strategy(strategy), .. } = plan {
            strategies.push(strategy.clone());
        }
        strategies.dedup();
        Self { strategies, follower: user.strategy.as_ref().map(Follower::new), asked: None }
    }

    /// `update` with whatever the strategies add to it, in the order to show them.
    pub(super) fn around(&mut self, update: Update) -> Vec<Update> {
        match (&update, &mut self.follower) {
            (Update::Joined { joined, .. }, _) if joined.seat.is_some() => {
                let warnings = self.warnings(&joined.rules);
                return [update].into_iter().chain(warnings).collect();
            }
            (Update::Event(moment, _), Some(follower)) => {
                follower.follow(moment);
                self.asked = None;
            }
            (&Update::Prompt(prompt @ Prompt { seat, ask: Ask::Bets, .. }), Some(follower))
                if self.asked != Some(prompt) =>
            {
                self.asked = Some(prompt);
                let laid_out = follower.bets(seat).map(|bets| Update::LaidOut(seat, bets.clone()));
                return laid_out.into_iter().chain([update]).collect();
            }
            _ => {}
        }
        vec![update]
    }

    fn warnings(&self, rules: &Rules) -> Vec<Update> {
        let warnings = self.strategies.iter().filter_map(|strategy| match rules.game.kind() {
            GameKind::Casino => strategy.warning(rules.house()),
            GameKind::Classic => {
                Some(format!("This table has the classic game, so {} is not used.", strategy.name))
            }
        });
        warnings.map(|warning| Update::Notice(Notice::Warning(warning))).collect()
    }
}
