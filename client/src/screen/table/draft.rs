//! One seat's casino bets on the screen: the editor, the chosen spot and the quick letters.

use craps_protocol::{
    Fact, Moment, Seat,
    casino::{BetKind, Betting, Layout, Side, Spot},
};

use crate::{
    bets::{BetEditor, Call, Made},
    failure::Failure,
    screen::display::input::key_letter,
    text::typed::Amount,
};

/// The dealer's words that are spelled with quick letters alone.
const DEALERS_WORDS: [&str; 3] = ["do", "odds", "off"];

/// Each key previews the whole run again, so a longer one is only text.
const LONGEST_RUN: usize = 40;

#[derive(Clone)]
pub(super) struct Draft {
    pub editor: BetEditor,
    pub chosen: Spot,
    pub has_bet_before: bool,
    pub has_taken_odds: bool,
}

/// What the line would make of a draft. Keeping it is all that Enter does.
pub(super) struct Preview {
    pub draft: Draft,
    /// The places of the quick letters that change nothing. Nothing if the line is a call.
    pub skipped: Option<Vec<usize>>,
    /// Why a letter was skipped, or that a bet would be paid short.
    pub note: Option<String>,
}

/// A letter that makes a call, given the chosen spot.
#[derive(Clone, Copy)]
pub(super) struct QuickLetter(fn(Spot) -> Call);

impl QuickLetter {
    /// Each with its place in `text`, if that is quick letters alone. A Space out of turn may have
    /// left a space between them.
    pub(super) fn run(text: &str) -> Option<Vec<(usize, Self)>> {
        text.chars().nth(LONGEST_RUN).is_none().then_some(())?;
        let text: String = text.chars().map(key_letter).collect();
        let letters = text.chars().enumerate().filter(|&(_, letter)| letter != ' ');
        let run = letters.map(|(place, letter)| Some((place, Self::of(letter)?)));
        run.collect::<Option<_>>()
            .filter(|_| !text.split(' ').any(|word| DEALERS_WORDS.contains(&word)))
    }

    fn of(letter: char) -> Option<Self> {
        Some(Self(match letter {
            'p' => |_| Call::StepUp(Spot::Pass),
            'd' => |_| Call::StepUp(Spot::DontPass),
            'c' => |_| Call::StepUp(Spot::Come),
            'f' => |_| Call::StepUp(Spot::Field),
            'o' => |_| Call::FullOdds,
            'm' => |chosen| Call::Set(chosen, Amount::Most),
            's' => |_| Call::Same,
            'x' => |_| Call::Clear,
            'u' => |_| Call::Undo,
            _ => return None,
        }))
    }
}

impl Default for Draft {
    fn default() -> Self {
        let editor = BetEditor::default();
        Self { editor, chosen: Spot::Pass, has_bet_before: false, has_taken_odds: false }
    }
}

impl Draft {
    pub(super) fn bets(&self) -> &Layout {
        self.editor.bets()
    }

    pub(super) fn follow(&mut self, moment: &Moment, seat: Seat) {
        self.editor.follow(moment, seat);
        if !matches!(moment.event.fact, Fact::Thrown(_)) {
            return;
        }
        let (thrown, betting) = (self.editor.last_roll(), moment.after.betting(seat));
        self.has_bet_before |= !thrown.is_empty();
        self.has_taken_odds |= thrown.bets().any(|(spot, _)| spot.behind().is_some());
        // A hop that is chosen keeps its row on the felt.
        let is_idle_hop = matches!(self.chosen, Spot::Hop(_)) && thrown.on(self.chosen) == 0;
        // The reason why the spot is shut would otherwise look like the answer to a mistake.
        if is_idle_hop || *betting.allowed(self.chosen, self.bets()).end() == 0 {
            self.chosen = next_bet(self.chosen, &betting);
        }
    }

    /// Makes the calls, and chooses the spot that they were about.
    pub(super) fn make(&mut self, calls: &[Call], betting: &Betting) -> Result<Made, Failure> {
        let made = self.editor.make(calls, betting)?;
        self.chosen = made.spot.unwrap_or(self.chosen);
        Ok(made)
    }

    pub(super) fn preview(&self, calls: &[Call], betting: &Betting) -> Result<Preview, Failure> {
        let mut draft = self.clone();
        let note = draft.make(calls, betting)?.note;
        Ok(Preview { draft, skipped: None, note })
    }

    pub(super) fn preview_letters(
        &self,
        letters: &[(usize, QuickLetter)],
        betting: &Betting,
    ) -> Preview {
        let (mut draft, mut skipped, mut note) = (self.clone(), Vec::new(), None);
        for &(place, QuickLetter(call)) in letters {
            let (changed, said) = match draft.make(&[call(draft.chosen)], betting) {
                Ok(made) => (made.changed, made.note),
                Err(why) => (false, Some(why.to_string())),
            };
            skipped.extend((!changed).then_some(place));
            note = said.or(note);
        }
        Preview { draft, skipped: Some(skipped), note }
    }
}

/// The bet that can be started now, on the same side of the dice as `spot`.
fn next_bet(spot: Spot, betting: &Betting) -> Spot {
    use BetKind::*;
    let side = match spot.kind() {
        Line(side) | Come(side) | Moved(side, _) | Odds(side, _) => side,
        Place(_) | Field | Hard(..) | OneRoll(..) | Buy(_) | Hop(_) | EachOf(..) | Fire => Side::Do,
        Lay(_) => Side::Dont,
    };
    match (side, betting.point) {
        (Side::Do, None) => Spot::Pass,
        (Side::Dont, None) => Spot::DontPass,
        (_, Some(_)) => side.come(),
    }
}
