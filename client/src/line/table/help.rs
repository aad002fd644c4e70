//! The answers to `help` at a table.

use craps_protocol::GameKind;

use crate::table_client::TableView;

pub(super) fn commands(view: &TableView) -> &'static [&'static str] {
    match view.game() {
        _ if view.seat().is_none() => &WATCHERS_HELP,
        GameKind::Classic => &HELP,
        GameKind::Casino => &CASINO_HELP,
    }
}

const HELP: [&str; 8] = [
    "wager N    stake N chips; the number alone will do, and Enter repeats your last wager",
    "roll       roll the dice; Enter will do",
    "yes, no    answer \"Play again?\"",
    "say TEXT   talk to the table",
    "status     show the score, the chips and whose turn it is",
    "resign     give up this match",
    "quit       give up any match and leave",
    "mute NAME  hide someone's chat; unmute NAME shows it again",
];

const CASINO_HELP: [&str; 18] = [
    "pass 10    put 10 chips on a spot, as also in field 5 or place 6 12; 0 takes them down",
    "field +5   raise a bet, or lower it with -5; commas join calls, as in pass 10, field 5",
    "odds 20    odds on your line bet; also odds 2x, odds max and all odds max",
    "32 across  several bets; also 22 inside, 20 outside, place 6 8 12, hardways 2, horn 4",
    "press      double the bet that has just won; press 6 doubles that one",
    "off, on    take down your place, buy, lay and hard bets, and put them back",
    "undo       take back your last change",
    "same       the last roll's bets again",
    "clear      take down all that may be taken down",
    "roll       seal your bets for the roll; ready or Enter will do",
    "hint       against the computer, show what the bold opponent would bet in your seat",
    "help bets  show every bet, what it pays and its house edge",
    HELP[2],
    HELP[3],
    "status     show the chips, the point and the bets",
    HELP[5],
    HELP[6],
    HELP[7],
];

const WATCHERS_HELP: [&str; 4] = [HELP[3], HELP[4], HELP[7], "quit       stop watching"];
