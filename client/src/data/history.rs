//! Lists and finds our own copies of matches.

use std::path::{Path, PathBuf};

use craps_protocol::{
    GameKind, ListedMatch, MatchId, Name, Seat, printable, record::RecordError, trimmed,
};

use super::{
    DataDir, copy_summary,
    history_index::{Entry, Index},
    shown,
};
use crate::failure::{Failure, Kind};

/// As many matches as can be looked into without a wait.
const LATEST: usize = 500;

/// Our copy of one match.
#[derive(Clone, Debug)]
pub(crate) struct OwnCopy {
    pub id: MatchId,
    pub path: PathBuf,
    /// Where we sat; nothing if we watched.
    pub seat: Option<Seat>,
}

impl OwnCopy {
    /// Its row in a list, or what to say of leaving it out.
    pub(crate) fn row(&self) -> Result<ListedMatch, String> {
        copy_summary::read(&self.path).map(|(row, _)| row).map_err(|why| skipped(&self.path, &why))
    }
}

/// Every match we have a copy of, each once.
pub(crate) struct History {
    folder: PathBuf,
    index: Index,
}

impl DataDir {
    pub(crate) fn history(&self) -> Result<History, Failure> {
        let folder = self.matches();
        Ok(History { index: Index::of(&folder, &self.path().join("matches.index"))?, folder })
    }
}

/// What to say of a file that a list has to leave out.
pub(crate) fn skipped(path: &Path, why: &RecordError) -> String {
    printable(&format!("Skipped {}: {why}.", shown(path)))
}

impl History {
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        self.index.damaged.iter().map(|(path, why)| skipped(path, why))
    }

    /// Newest first.
    pub(crate) fn copies(&self) -> impl Iterator<Item = OwnCopy> {
        self.matches().map(|copies| self.longest(copies))
    }

    /// The latest matches that can be read, newest first.
    pub(super) fn latest(&self) -> impl Iterator<Item = (OwnCopy, ListedMatch)> {
        self.copies().take(LATEST).filter_map(|copy| copy.row().ok().map(|row| (copy, row)))
    }

    /// Whether one of the latest matches was a win over the computer at the casino game, with fair dice.
    pub(crate) fn has_beaten_computer(&self) -> bool {
        self.latest().any(|(_, row)| {
            let is_casino = row.game.kind() == GameKind::Casino && row.fair;
            is_casino
                && row.winner == Some(Seat::ZERO)
                && row.players.get(1) == Some(&Name::computer())
        })
    }

    /// The copies of each match. Two terminals of one user each keep their own.
    fn matches(&self) -> impl Iterator<Item = &[Entry]> {
        self.index.entries.chunk_by(|a, b| a.id == b.id)
    }

    fn longest(&self, copies: &[Entry]) -> OwnCopy {
        let seat = copies.iter().find_map(|copy| {
            let role = copy.name.split('.').nth(1)?.strip_prefix("seat")?;
            Seat::try_from(role.parse::<u8>().ok()?).ok()
        });
        OwnCopy { id: copies[0].id, path: self.folder.join(&copies[0].name), seat }
    }

    /// The one match whose id starts with `start`, or without that, the one played last.
    pub(crate) fn find(&self, start: Option<&str>) -> Result<Option<OwnCopy>, Failure> {
        let Some(start) = start.map(|start| trimmed(start).to_ascii_lowercase()) else {
            let last = self.matches().min_by_key(|copies| std::cmp::Reverse(copies[0].written));
            return Ok(last.map(|copies| self.longest(copies)));
        };
        let mut found = self.matches().filter(|copies| copies[0].id.as_str().starts_with(&start));
        let named = |path: &Path| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(&start))
        };
        match (found.next(), found.count(), self.index.damaged.iter().find(|(path, _)| named(path)))
        {
            (Some(copies), 0, _) => Ok(Some(self.longest(copies))),
            (Some(_), more, _) => Err(Failure::new(
                Kind::Ambiguous,
                format!(
                    "{} of your matches start with \"{start}\". Give more of the id.",
                    more + 1
                ),
            )),
            (None, _, Some((path, why))) => {
                Err(Failure::new(Kind::BadRecord, format!("{}: {why}.", shown(path))))
            }
            (None, _, None) => Ok(None),
        }
    }
}
