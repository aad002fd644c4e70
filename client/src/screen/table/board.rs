//! What the screen keeps of a match beside its state, for each game, and the keys that work on it.

use std::cell::RefCell;

use craps_protocol::{
    Fact, GameKind, Moment, Rules, Seat,
    casino::{Bets, Betting, Spot},
};
use crossterm::event::{KeyCode, MouseButton};

use super::draft::Draft;
use crate::{
    bets::Call,
    coach::{Coach, Run},
    computer::WinChance,
    plan::Plan,
    screen::{
        display::input::Input,
        felt::{casino::Grid, classic::Throw},
    },
    session::{Ask, Notice, Prompt, Update},
};

pub(super) enum Board {
    Classic(ClassicBoard),
    Casino(Box<CasinoBoard>),
}

pub(super) struct ClassicBoard {
    pub win_chance: WinChance,
    pub throw: Option<Throw>,
    /// What Enter wagers if nothing is typed.
    wager: u64,
    asked: Option<Prompt>,
}

pub(super) struct CasinoBoard {
    pub coach: Coach,
    pub run: Run,
    drafts: [Draft; 2],
    /// The latest roll.
    pub last: Option<Moment>,
    /// The felt as it was last drawn.
    pub grid: RefCell<Grid>,
}

/// What a key or a click does on the felt.
pub(super) enum Touch {
    Walk(i8, i8),
    /// A call about the spot that was clicked, or else the chosen one.
    Change(fn(Spot) -> Call, Option<Spot>),
}

impl Board {
    pub(super) fn new(rules: &Rules, plan: &Plan) -> Self {
        match rules.game.kind() {
            GameKind::Casino => {
                let (run, drafts, last) = Default::default();
                Self::Casino(Box::new(CasinoBoard {
                    coach: Coach::at(plan),
                    run,
                    drafts,
                    last,
                    grid: Grid::usual(rules.house().bets == Bets::All).into(),
                }))
            }
            GameKind::Classic => {
                let win_chance = WinChance::new(rules);
                Self::Classic(ClassicBoard { win_chance, throw: None, wager: 1, asked: None })
            }
        }
    }

    pub(super) fn take(&mut self, update: &Update) {
        match self {
            Self::Classic(board) => board.take(update),
            Self::Casino(board) => board.take(update),
        }
    }
}

impl ClassicBoard {
    pub(super) fn wager(&self) -> u64 {
        self.wager
    }

    fn take(&mut self, update: &Update) {
        match *update {
            Update::Event(ref moment, _) => self.throw = Throw::of(moment).or(self.throw.take()),
            // A question that is only being repeated keeps what was chosen.
            Update::Prompt(prompt @ Prompt { ask: Ask::Wager { usual, .. }, .. })
                if self.asked != Some(prompt) =>
            {
                (self.asked, self.wager) = (Some(prompt), usual);
            }
            _ => {}
        }
    }

    /// Returns whether `input` is an arrow, which steps by 1 or to the next ten.
    pub(super) fn step_wager(&mut self, input: &Input, most: u64) -> bool {
        let stepped = match input.key() {
            Some(KeyCode::Right) => self.wager + 1,
            Some(KeyCode::Left) => self.wager.saturating_sub(1),
            Some(KeyCode::Up) => (self.wager / 10 + 1) * 10,
            Some(KeyCode::Down) => self.wager.saturating_sub(1) / 10 * 10,
            _ => return false,
        };
        self.wager = stepped.clamp(1, most.max(1));
        true
    }
}

impl CasinoBoard {
    fn take(&mut self, update: &Update) {
        match update {
            Update::Event(moment, _) => {
                moment.after.seats().for_each(|seat| self.draft_mut(seat).follow(moment, seat));
                self.coach.follow(moment);
                self.run.follow(moment);
                if let Fact::Thrown(_) = moment.event.fact {
                    self.last = Some(Moment::clone(moment));
                }
            }
            Update::Notice(Notice::AlreadySealed(seat, bets)) | Update::LaidOut(seat, bets) => {
                self.draft_mut(*seat).editor.restore(bets)
            }
            _ => {}
        }
    }

    pub(super) fn draft(&self, seat: Seat) -> &Draft {
        &self.drafts[seat.index()]
    }

    pub(super) fn draft_mut(&mut self, seat: Seat) -> &mut Draft {
        &mut self.drafts[seat.index()]
    }

    pub(super) fn touch_of(&self, input: &Input) -> Option<Touch> {
        let clicked = |call, at| Some(Touch::Change(call, Some(self.grid.borrow().spot_at(at)?)));
        Some(match (input.key(), input) {
            (Some(KeyCode::Left), _) => Touch::Walk(-1, 0),
            (Some(KeyCode::Right), _) => Touch::Walk(1, 0),
            (Some(KeyCode::Up), _) => Touch::Walk(0, -1),
            (Some(KeyCode::Down), _) => Touch::Walk(0, 1),
            (Some(KeyCode::Char('+' | '=')), _) => Touch::Change(Call::StepUp, None),
            (Some(KeyCode::Char('-' | '_')), _) => Touch::Change(Call::StepDown, None),
            (Some(KeyCode::Delete), _) => Touch::Change(Call::TakeDown, None),
            (_, &Input::Click(MouseButton::Left, at)) => clicked(Call::StepUp, at)?,
            (_, &Input::Click(MouseButton::Right, at)) => clicked(Call::StepDown, at)?,
            _ => return None,
        })
    }

    /// Returns anything that the dealer has to say about it.
    pub(super) fn touch(&mut self, touch: Touch, seat: Seat, betting: &Betting) -> Option<String> {
        let (grid, draft) = (self.grid.get_mut(), &mut self.drafts[seat.index()]);
        let call = match touch {
            Touch::Walk(right, down) => {
                draft.chosen = grid.beside(draft.chosen, (right, down));
                return None;
            }
            Touch::Change(call, clicked) => {
                draft.chosen = clicked.unwrap_or(draft.chosen);
                call(draft.chosen)
            }
        };
        draft.make(&[call], betting).map_or_else(|why| Some(why.to_string()), |made| made.note)
    }
}
