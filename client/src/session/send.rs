//! What the client sends, and when. Every share leaves through here.

use craps_protocol::{
    Awaited, Code,
    GameKind::{Casino, Classic},
    Match, Phase, Refusal, Request, Reveal, Seat, Secret,
    casino::{Layout, Salt, SaltedBets},
};

use super::{
    Action, Answer, Ask, ConnectionState, Effect, End, Notice, Prompt, Session, Update, Withdrawal,
    ticket::{SealedBets, SentWager},
};
use crate::failure::Failure;

impl Session {
    /// Acts for the player, or says why not.
    pub fn act(&mut self, action: Action) {
        if self.ended || self.is_leaving() {
            return;
        }
        match action {
            Action::Quit => self.leave(),
            Action::Say(_) if self.connection == ConnectionState::Down => {
                return self.refuse(out_of_turn("The link is down, so that was not sent."));
            }
            Action::Say(text) => self.effects.push_back(Effect::Send(Request::Say(text))),
            Action::Resign if self.in_play().is_some() && self.ticket().is_some() => {
                self.withdraw(Withdrawal::Resign)
            }
            Action::Resign => {
                return self.refuse(out_of_turn("You are in no match to resign from."));
            }
            Action::Answer(prompt, answer) => {
                if let Err(failure) = self.answer(prompt, answer) {
                    return self.refuse(failure);
                }
            }
        }
        self.advance();
    }

    fn answer(&mut self, prompt: Prompt, answer: Answer) -> Result<(), Failure> {
        let state = self.story.state().filter(|_| self.turn.prompt == Some(prompt));
        let state =
            state.ok_or_else(|| Failure::refused(Code::Stale, "That question has passed."))?;
        let step = state.step();
        match (prompt.ask, answer) {
            (Ask::Wager { .. }, Answer::Wager(amount)) => {
                state.check_wager(prompt.seat, amount).map_err(Refusal::no_wager)?;
                self.save_ticket(|ticket| ticket.wager = Some(SentWager { seq: step.seq, amount }));
                self.turn.answer = Some(Request::Wager { step, amount });
            }
            (Ask::Roll, Answer::Roll) => {
                self.turn.answer = Some(Request::Roll { step, reveal: self.reveal() });
            }
            (Ask::Bets, Answer::Bets(bets)) => {
                state.betting(prompt.seat).check(&bets).map_err(Refusal::no_bet)?;
                self.turn.answer = self.seal(bets);
            }
            (Ask::Again, Answer::Again(false)) => self.leave(),
            (Ask::Again, Answer::Again(true)) if state.is_solo() => self.turn.another_game = true,
            (Ask::Again, Answer::Again(true)) => self.get_ready(),
            (Ask::Wager { .. }, _) => return Err(Refusal::out_of_turn(Some(Awaited::Wager)).into()),
            (Ask::Roll, _) => return Err(Refusal::out_of_turn(Some(Awaited::Roll)).into()),
            (Ask::Bets, _) => return Err(Refusal::out_of_turn(Some(Awaited::Seal)).into()),
            (Ask::Again, _) => return Err(out_of_turn("Say yes or no first.")),
        }
        self.turn.prompt = None;
        Ok(())
    }

    /// Sends what is due from us, or asks the player for it.
    pub(super) fn advance(&mut self) {
        let Some(seat) = self.seat() else { return };
        if !self.is_live() || self.ended || self.withdrawal.is_some() {
            return;
        }
        if self.turn.answer.is_none() && self.turn.prompt.is_none() {
            self.take_turn(seat);
        }
        if let Some(request) = self.turn.answer.as_ref().filter(|_| !self.turn.sent) {
            self.effects.push_back(Effect::Send(request.clone()));
            self.turn.sent = true;
        }
    }

    /// Goes by our own fold, never by the server's word, so no share can be coaxed out early.
    fn take_turn(&mut self, seat: Seat) {
        let said_yes = self.ticket().is_some_and(|ticket| ticket.fresh.is_some());
        let Some(state) = self.story.state().filter(|_| !said_yes) else {
            if self.turn.ready_awaited {
                self.get_ready();
            }
            return;
        };
        let (step, hand) = (state.step(), state.hand(seat));
        let sealed = self.ticket().and_then(|ticket| ticket.salted(state.roll_number()));
        let ask = match (state.kind(), state.phase()) {
            (Casino, Phase::Wager(_)) => {
                // Nobody is asked twice for one roll, or at all after the last call.
                if sealed.is_none() && state.rolls_left() != Some(0) {
                    Ask::Bets
                } else {
                    let earlier =
                        sealed.map(|salted| Notice::AlreadySealed(seat, salted.bets.clone()));
                    // A seal that is already saved takes the place of this layout.
                    self.turn.answer = self.seal(state.betting(seat).cleared());
                    earlier.into_iter().for_each(|notice| self.show(Update::Notice(notice)));
                    return;
                }
            }
            (Casino, Phase::Roll(_)) => {
                let salted = sealed.cloned();
                let reveal = self.reveal();
                self.turn.answer = salted.map(|salted| Request::Unseal { step, salted, reveal });
                return;
            }
            _ if state.awaits_share_of(seat) => {
                self.turn.answer = self.reveal().map(|reveal| Request::Share { step, reveal });
                return;
            }
            (_, Phase::Wager(_)) if asks_after_each_game(state) && !self.turn.another_game => {
                Ask::Again
            }
            (_, Phase::Wager(shooter)) if shooter == seat => Ask::Wager {
                most: hand.most_wager(),
                usual: self.last_wager.min(hand.most_wager()),
            },
            (_, Phase::Roll(shooter)) if shooter == seat => Ask::Roll,
            (_, Phase::Over) if self.turn.ready_awaited => Ask::Again,
            (Classic, _) | (Casino, Phase::Opening | Phase::Decided | Phase::Over) => return,
        };
        let prompt = Prompt { seat, ask, step };
        self.turn.prompt = Some(prompt);
        self.show(Update::Prompt(prompt));
    }

    /// Our seal for the next roll, queued behind a save of `bets`. One that is saved already stands.
    fn seal(&mut self, bets: Layout) -> Option<Request> {
        let (step, roll) = self.state().map(|state| (state.step(), state.roll_number()))?;
        if self.ticket()?.salted(roll).is_none() {
            let salted = SaltedBets { bets, salt: Salt::random(&mut self.rng) };
            self.save_ticket(|ticket| ticket.bets = Some(SealedBets { roll, salted }));
        }
        Some(Request::Seal { step, seal: self.ticket()?.seal(roll)? })
    }

    /// Our share for the next roll, queued behind a save of all that it depends on.
    fn reveal(&mut self) -> Option<Reveal> {
        let (state, ticket) = self.state().zip(self.ticket())?;
        let reveal = ticket.secret.as_ref().map(|secret| secret.reveal(state.roll_number()));
        let tells_a_secret = match state.kind() {
            Classic => reveal.is_some(),
            // With practice dice there is no share, but sealed bets are a secret all the same.
            Casino => true,
        };
        if tells_a_secret {
            self.save_ticket(|_| {});
        }
        reveal
    }

    /// Agrees to the next match, with a secret that is saved before it is committed to.
    fn get_ready(&mut self) {
        let fair = self.rules().is_some_and(|rules| rules.dice.is_fair());
        if fair && self.ticket().is_some_and(|ticket| ticket.fresh.is_none()) {
            let secret = Secret::random(&mut self.rng);
            self.save_ticket(|ticket| ticket.fresh = Some(secret));
        }
        let commitment =
            self.ticket().and_then(|ticket| Some(ticket.fresh.as_ref()?.commitment(0)));
        self.turn.answer = Some(Request::Ready { after: self.state().map(Match::id), commitment });
    }

    fn leave(&mut self) {
        if self.ticket().is_some() { self.withdraw(Withdrawal::Leave) } else { self.end(End::Done) }
    }

    fn withdraw(&mut self, withdrawal: Withdrawal) {
        self.withdrawal = Some(withdrawal);
        self.turn.prompt = None;
        self.save_ticket(|ticket| ticket.resigning = true);
        if self.connection != ConnectionState::Down {
            self.send_withdrawal();
        }
    }

    pub(super) fn send_withdrawal(&mut self) {
        let request = match self.withdrawal {
            Some(Withdrawal::Leave) => Some(Request::Leave),
            Some(Withdrawal::Resign) => self.in_play().map(|state| Request::Resign(state.id())),
            None => None,
        };
        self.effects.extend(request.map(Effect::Send));
    }

    fn in_play(&self) -> Option<&Match> {
        self.state().filter(|state| state.result().is_none())
    }
}

/// Whether a solo player is asked "Play again?" before this wager.
fn asks_after_each_game(state: &Match) -> bool {
    state.is_solo() && state.rules().games.is_none() && state.roll_number() > 0
}

fn out_of_turn(why: &str) -> Failure {
    Failure::refused(Code::OutOfTurn, why)
}
