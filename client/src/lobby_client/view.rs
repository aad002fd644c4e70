//! What a frontend knows of the lobby, kept up by what the server says.

use std::{collections::BTreeMap, mem, time::Duration};

use craps_protocol::{
    Challenge, Chat, Doing, Game, ListedTable, LobbyNews, Name, Person, Place, Reply, RuleChoices,
    Rules, TableId, limits,
};

use super::{LobbyUpdate, Tournaments, following::in_play, offer::waits_for};
use crate::failure::{Failure, Kind};

pub struct LobbyView {
    /// Our name here, which has a number if it was taken.
    pub name: Name,
    /// Whether that name is ours by a claim.
    pub claimed: bool,
    /// The rules of a table whose owner chooses none.
    pub defaults: Rules,
    /// The game that the host would have a form offer first.
    pub suggested: Option<Game>,
    /// False if the server is too old for them.
    pub has_tournaments: bool,
    pub tournaments: Tournaments,
    pub people: BTreeMap<u64, Person>,
    pub tables: BTreeMap<TableId, ListedTable>,
    /// The tables at which we hold a seat.
    pub own: Vec<TableId>,
    /// The people whom we have muted.
    pub muted: Vec<Name>,
    /// Those to us and the one from us, oldest first.
    pub challenges: Vec<Challenge>,
    /// The chat that has come while we were still arriving; nothing once we have.
    backlog: Option<Vec<Chat>>,
}

impl LobbyView {
    pub(crate) fn new(name: Name, own: Vec<TableId>) -> Self {
        let (defaults, people, tables, muted, challenges, tournaments) = Default::default();
        Self {
            name,
            claimed: false,
            defaults,
            suggested: None,
            has_tournaments: true,
            tournaments,
            people,
            tables,
            own,
            muted,
            challenges,
            backlog: Some(Vec::new()),
        }
    }

    /// If `place` is a new public table, one like it at which someone is waiting already.
    pub(super) fn waiting_like(&self, place: &Place, game: Option<Game>) -> Option<&ListedTable> {
        let Place::New { rules: choices, private: false } = place else { return None };
        let game = game.unwrap_or_default();
        let defaults = self.defaults.clone().for_game(game);
        let mut unusual = RuleChoices::between(&defaults, &choices.over(&defaults));
        unusual.dice = choices.dice.clone();
        self.tables.values().find(|row| {
            !self.own.contains(&row.table) && waits_for(row, game, &unusual, &self.muted)
        })
    }

    /// False until we have arrived, and while the link is down.
    pub fn is_live(&self) -> bool {
        self.backlog.is_none()
    }

    /// The table at which we have a tournament's match to finish.
    pub fn paired_at(&self) -> Option<TableId> {
        self.tournaments.going().find_map(|one| {
            let own = one.find(&self.name)?;
            in_play(one).find(|pairing| pairing.players.contains(&own))?.table
        })
    }

    pub(super) fn has_challenge_from(&self, name: &Name) -> bool {
        self.challenges.iter().any(|open| open.to == self.name && open.from.key() == name.key())
    }

    pub(super) fn lose_link(&mut self) {
        (self.backlog, self.challenges) = (Some(Vec::new()), Vec::new());
        self.tournaments.lose_link();
    }

    pub(crate) fn apply(&mut self, reply: Reply, now: Duration) -> Option<LobbyUpdate> {
        Some(match (reply, &mut self.backlog) {
            (Reply::Lobby(news), _) => return self.take_news(news),
            (Reply::Chat(chat), Some(backlog)) => {
                backlog.extend((backlog.len() < limits::LOBBY_CHAT).then_some(chat));
                return None;
            }
            (Reply::Chat(chat), None) => LobbyUpdate::Chat(chat),
            (Reply::Tournament(update), backlog) => match self.tournaments.apply(*update, now) {
                Ok(whole) => LobbyUpdate::Tournament(whole.filter(|_| backlog.is_none())?),
                Err(why) => LobbyUpdate::Failed(why),
            },
            (Reply::Obeyed(id), _) => LobbyUpdate::Obeyed(id),
            (Reply::Notice(text), _) => LobbyUpdate::Notice(text),
            (Reply::Refused(why), _) => LobbyUpdate::Refused(why.into()),
            (Reply::Resumed, _) => LobbyUpdate::Resumed,
            (Reply::Paused, _) => LobbyUpdate::Trouble(
                "The server cannot write to its disk, and waits until it can.".to_owned(),
            ),
            _ => return None,
        })
    }

    fn take_news(&mut self, news: LobbyNews) -> Option<LobbyUpdate> {
        let (mut came, mut went) = (Vec::new(), Vec::new());
        match news {
            LobbyNews::Entered { you, defaults } => {
                let (muted, own) = (mem::take(&mut self.muted), mem::take(&mut self.own));
                let (claimed, has_tournaments) = (you.claimed, self.has_tournaments);
                *self =
                    Self { claimed, defaults, has_tournaments, muted, ..Self::new(you.name, own) };
            }
            LobbyNews::People(people) => {
                for person in people {
                    // Claiming a name takes a new connection, which is no arrival.
                    let is_same =
                        |old: &Person| old.name == person.name && old.doing == Doing::Idle;
                    if self.is_live()
                        && person.doing == Doing::Idle
                        && !self.people.contains_key(&person.id)
                        && !self.people.values().any(is_same)
                    {
                        came.push(person.name.clone());
                    }
                    self.people.insert(person.id, person);
                }
            }
            LobbyNews::PeopleGone(ids) => {
                went.extend(ids.iter().filter_map(|id| Some(self.people.remove(id)?.name)));
                // Going to a table, or coming back from one, takes a new connection.
                went.retain(|name| self.people.values().all(|person| person.name != *name));
            }
            LobbyNews::Tables(rows) => {
                self.tables.extend(rows.into_iter().map(|row| (row.table, row)))
            }
            LobbyNews::TablesGone(ids) => self.tables.retain(|id, _| !ids.contains(id)),
            LobbyNews::UpToDate => {
                return Some(
                    self.backlog.take().map_or(LobbyUpdate::Current, LobbyUpdate::Arrived),
                );
            }
            LobbyNews::Challenged(challenge) => {
                self.challenges.retain(|open| open.from != challenge.from);
                self.challenges.push(challenge.clone());
                return self.unless_flooded(LobbyUpdate::Challenged(challenge));
            }
            LobbyNews::ChallengeOver { from, to, end } => {
                self.challenges.retain(|open| open.from != from);
                return Some(LobbyUpdate::ChallengeOver { from, to, end });
            }
            LobbyNews::Seated(table) => return Some(LobbyUpdate::Seated(table)),
            LobbyNews::Results(rows) => return Some(LobbyUpdate::Results(rows)),
            LobbyNews::Suggested(game) => self.suggested = Some(game),
            _ => {}
        }
        for names in [&mut came, &mut went] {
            // Every round takes them to a table and back.
            names.retain(|name| !self.tournaments.is_moving(name));
        }
        let update = self.unless_flooded(LobbyUpdate::Changed { came, went });
        update.filter(|update| self.is_live() || matches!(update, LobbyUpdate::Failed(_)))
    }

    pub(super) fn replace_tables(&mut self, rows: Vec<ListedTable>) -> Option<LobbyUpdate> {
        let tables: BTreeMap<_, _> = rows.into_iter().map(|row| (row.table, row)).collect();
        let changed = mem::replace(&mut self.tables, tables) != self.tables;
        let changed = changed.then(|| LobbyUpdate::Changed { came: Vec::new(), went: Vec::new() });
        self.backlog.take().map(LobbyUpdate::Arrived).or(changed)
    }

    /// A server that lists without end must not fill our memory.
    fn unless_flooded(&self, update: LobbyUpdate) -> Option<LobbyUpdate> {
        let rows = self.people.len() + self.tables.len() + self.challenges.len();
        let flooded = || {
            Failure::new(
                Kind::Dishonest,
                "The server lists more people and tables than any can have.",
            )
        };
        Some(if rows > 10 * limits::CONNECTIONS { LobbyUpdate::Failed(flooded()) } else { update })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_connection_of_someone_in_the_lobby_is_neither_coming_nor_going() {
        let mut view = LobbyView::new("Bo".parse().unwrap(), Vec::new());
        view.take_news(LobbyNews::UpToDate);
        let name: Name = "Ana".parse().unwrap();
        let ana = |id| {
            LobbyNews::People(vec![Person {
                id,
                name: name.clone(),
                claimed: id == 2,
                doing: Doing::Idle,
            }])
        };
        let gone = |id| LobbyNews::PeopleGone(vec![id]);
        let moves = [ana(1), ana(2), gone(1), gone(2)].map(|news| match view.take_news(news) {
            Some(LobbyUpdate::Changed { came, went }) => (came.len(), went.len()),
            other => panic!("{other:?}"),
        });
        assert_eq!(moves, [(1, 0), (0, 0), (0, 0), (0, 1)]);
    }
}
