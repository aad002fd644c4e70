//! Checks that what the server says can be true.
//!
//! The fold checks what anyone can: shares, dice and results. These checks add what only this
//! client knows: what it asked for, what it committed to, and what it has seen before.

use craps_protocol::{
    Awaited, Commitment, EarlyEnd, Event, Fact, GameKind, Joined, Match, MatchStarted, Moment,
    Phase, Place, Seat, Secret, Status, Story,
};

use super::{ConnectionState, Role, Session, Ticket, ticket::SentWager};

type Verdict = Result<(), String>;

// The protocol's enums can grow, and a new variant must be refused until it has its own check.
const UNKNOWN_FACT: &str = "it sent a kind of event that this program cannot check";
const UNKNOWN_REQUEST: &str = "it waits for a kind of request that this program does not know";

fn require(holds: bool, otherwise: &str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

impl Session {
    pub(super) fn check_place(&self, joined: &Joined) -> Verdict {
        require(self.connection == ConnectionState::Joining, "it seated you twice")?;
        require(joined.rules.check().is_ok(), "its rules are not allowed")?;
        let as_asked = match (self.place(), &self.role) {
            // A watcher's name can change, when a player with the same one sits down.
            (Some(known), _) => *known == Joined { name: known.name.clone(), ..joined.clone() },
            (None, Role::Watcher { table, .. }) => (joined.table, joined.seat) == (*table, None),
            (None, Role::Player(ticket)) => match &ticket.place {
                _ if joined.seat.is_none() => false,
                _ if ticket.game.is_some_and(|game| game.kind() != joined.rules.game.kind()) => {
                    false
                }
                Place::Table(table) => joined.table == *table,
                Place::New { rules, private } => {
                    rules.over(&joined.rules) == joined.rules
                        && joined.rules.game == ticket.game.unwrap_or_default()
                        && joined.table.is_private() == *private
                }
                Place::Any => true,
                _ => false,
            },
        };
        require(as_asked, "it gave you another table, seat or rules than you asked for")
    }

    pub(super) fn check_status(&self, status: &Status, awaited: Option<Awaited>) -> Verdict {
        require(self.joined.is_some(), "it skipped seating you")?;
        require(
            status.step == self.state().map(Match::step),
            "its history of the match contradicts your own copy",
        )?;
        for awaited in status.seats.iter().filter_map(|seat| seat.awaited) {
            require(
                matches!(
                    awaited,
                    Awaited::Ready
                        | Awaited::Wager
                        | Awaited::Roll
                        | Awaited::Share
                        | Awaited::Seal
                ),
                UNKNOWN_REQUEST,
            )?;
        }
        let phase = self.state().map(Match::phase);
        match awaited {
            Some(Awaited::Share | Awaited::Roll) => require(
                matches!(phase, Some(Phase::Opening | Phase::Roll(_))),
                match self.state().map(Match::kind) {
                    Some(GameKind::Casino) => "it asked for your bets before all were sealed",
                    Some(GameKind::Classic) | None => {
                        "it asked for your share before the stake was final"
                    }
                },
            ),
            Some(Awaited::Ready) => require(
                matches!(phase, None | Some(Phase::Over)),
                "it asked for a new match in the middle of this one",
            ),
            Some(Awaited::Wager | Awaited::Seal) | None => Ok(()),
            Some(_) => Err(UNKNOWN_REQUEST.to_owned()),
        }
    }

    /// Checks an event and, if it holds, applies it to our own copy of the match.
    pub(super) fn check_event(&mut self, event: &Event) -> Result<Moment, String> {
        // Every check of our own moves needs our seat and the table's rules.
        require(self.place().is_some(), "it sent an event before seating you")?;
        check_known(&event.fact)?;
        let mut story = match (&event.fact, self.state()) {
            (Fact::MatchStarted(start), last)
                if last.is_none_or(|last| last.phase() == Phase::Over) =>
            {
                self.check_start(start)?;
                Story::default()
            }
            (_, Some(state)) if event.seq < state.step().seq => {
                return Err(format!(
                    "it rewound the match to event {}, which your own copy has",
                    event.seq
                ));
            }
            _ => self.story.clone(),
        };
        let misfit = |why| format!("event {} does not fit: {why}", event.seq);
        let moment = story.tell(event.clone()).map_err(misfit)?;
        if let Some((ticket, seat)) = self.ticket().zip(self.seat()) {
            check_own_moves(&moment, ticket, seat)?;
        }
        self.story = story;
        Ok(moment)
    }

    fn check_start(&self, start: &MatchStarted) -> Verdict {
        if let Some(last) = self.state() {
            require(start.id != last.id(), "it gave two matches one id")?;
            let due = last.rematch(start.id, start.commitments.clone());
            return require(
                *start == due,
                "it changed the players, chips or rules for the rematch",
            );
        }
        // A watcher may come in at any rematch, so it has nothing to compare with.
        let Some(rules) = self.rules().filter(|_| self.ticket().is_some()) else { return Ok(()) };
        let due = MatchStarted::new(
            start.id,
            start.players.clone(),
            rules.clone(),
            start.commitments.clone(),
        );
        require(*start == due, "it started the match with other chips or rules than the table's")
    }
}

/// Applies to watchers too, who have no moves of their own to check.
fn check_known(fact: &Fact) -> Verdict {
    use Fact::{MatchEnded, MatchStarted, Opened, Rolled, Sealed, Thrown, Wagered};
    require(
        matches!(
            fact,
            MatchStarted(_)
                | Opened(_)
                | Wagered(_)
                | Rolled(_)
                | Sealed(_)
                | Thrown(_)
                | MatchEnded(_)
        ),
        UNKNOWN_FACT,
    )
}

/// Checks that an event credits this player with nothing but what they did.
fn check_own_moves(Moment { event, after, .. }: &Moment, ticket: &Ticket, seat: Seat) -> Verdict {
    let ours = |secret: &Option<Secret>| -> Option<Commitment> {
        secret.as_ref().map(|secret| secret.commitment(after.roll_number()))
    };
    let listed = after.commitments().get(seat.party()).copied();
    match &event.fact {
        Fact::MatchStarted(_) => {
            require(after.seats().any(|seated| seated == seat), "it left you out of the match")?;
            require(
                listed == ours(&ticket.fresh),
                "it started a match without the commitment to your fresh secret",
            )
        }
        Fact::Sealed(sealed) => require(
            sealed.seals.get(seat.index()).copied() == ticket.seal(after.roll_number()),
            "it recorded a seal for you that you did not make",
        ),
        Fact::Opened(_) | Fact::Rolled(_) | Fact::Thrown(_) => {
            require(listed == ours(&ticket.secret), "it swapped your commitment for the next roll")
        }
        Fact::Wagered(wagered) if wagered.seat == seat => require(
            ticket.wager == Some(SentWager { seq: event.seq, amount: wagered.amount }),
            &format!("it recorded a wager of {} that you did not make", wagered.amount),
        ),
        Fact::MatchEnded(result)
            if EarlyEnd::claimed_by(result) == Some(EarlyEnd::Resign(seat)) =>
        {
            require(ticket.resigning, "it recorded a resignation that you did not make")
        }
        Fact::Wagered(_) | Fact::MatchEnded(_) => Ok(()),
        _ => Err(UNKNOWN_FACT.to_owned()),
    }
}
