//! Opens a logged match, from a file, our own copies or a server, as a stream of checked events.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    time::Duration,
};

use craps_protocol::{
    Code, Event, Fact, Invite, MatchId, Moment, Password, Story,
    record::{self, Reader, RecordError},
    trimmed,
};

use super::{Query, gzip::unpacked};
use crate::{
    data::{DataDir, History, OwnCopy, shown},
    environment::Environment,
    failure::{Failure, Kind},
};

pub(crate) struct RecordSource {
    /// What to call it in a message.
    name: String,
    source: Source,
    /// The line that it stops in the middle of, once reading has got there.
    pub cut_off: Option<u64>,
}

enum Source {
    File(Box<Reader<Box<dyn Read + Send>>>),
    Server(Box<(Query, Story, MatchId)>),
}

/// How long a replay waits before an event. It is a steady beat, since the real pauses of a match
/// run from a millisecond to minutes.
pub(crate) fn pause_before(event: &Event) -> Duration {
    Duration::from_millis(match event.fact {
        Fact::MatchStarted(_) | Fact::Sealed(_) => 0,
        // There are bets to read as well as dice.
        Fact::Thrown(_) => 2000,
        Fact::Wagered(_) => 700,
        _ => 1200,
    })
}

/// As [`History::find`], but it fails if there is no such match, and says what to do next.
pub(crate) fn own_copy(
    history: &History,
    start: Option<&str>,
    env: &Environment,
) -> Result<OwnCopy, Failure> {
    history.find(start)?.ok_or_else(|| {
        let (why, next) = match start {
            None => (
                "You have no logged matches yet.".to_owned(),
                format!("To play one: {}", env.command("play")),
            ),
            Some(start) => (
                format!("You have no match whose id starts with \"{}\".", trimmed(start)),
                format!("To list their ids: {}", env.command("matches")),
            ),
        };
        let flag = if env.guest().is_some() { "--server" } else { "--server INVITE" };
        Failure::refused(Code::NoMatch, format!("{why} For a server's matches, add {flag}. {next}"))
    })
}

fn is_invite(wanted: &Path) -> bool {
    wanted.to_string_lossy().to_ascii_lowercase().contains("craps://")
}

impl RecordSource {
    pub(crate) async fn open(
        wanted: Option<&Path>,
        server: Option<&Invite>,
        password: Option<Password>,
        env: &Environment,
    ) -> Result<Self, Failure> {
        match server {
            None => Self::own(wanted, env),
            Some(server) => Self::on_server(wanted, server, password, &env.data).await,
        }
    }

    /// MATCH: a record's path (`-` for standard input), the start of one of our ids, or the newest.
    fn own(wanted: Option<&Path>, env: &Environment) -> Result<Self, Failure> {
        match wanted {
            Some(path) if path == Path::new("-") => {
                Ok(Self::read("The input".into(), unpacked(env.terminal.input())))
            }
            Some(path) if env.guest().is_none() && is_invite(path) => Err(Failure::new(
                Kind::Io,
                "That is an invite, not a match. To read that server's matches, put --server before it.",
            )),
            Some(path)
                if env.guest().is_none()
                    && (path.exists()
                        || path.extension().is_some()
                        || path.components().count() > 1) =>
            {
                Self::file(path)
            }
            _ => {
                let start = wanted.map(Path::to_string_lossy);
                Self::file(&own_copy(&env.data.history()?, start.as_deref(), env)?.path)
            }
        }
    }

    pub(crate) fn file(path: &Path) -> Result<Self, Failure> {
        let name = shown(path);
        match File::open(path) {
            Ok(file) => Ok(Self::read(name, unpacked(io::BufReader::new(file)))),
            Err(why) => {
                Err(Failure::new(Kind::Io, format!("Cannot open {name}: {why}. Check the path.")))
            }
        }
    }

    fn read(name: String, bytes: Box<dyn Read + Send>) -> Self {
        Self { name, source: Source::File(Box::new(Reader::new(bytes))), cut_off: None }
    }

    /// MATCH on a server: an id, the start of one of ours or of a public one, or its newest public one.
    async fn on_server(
        wanted: Option<&Path>,
        server: &Invite,
        password: Option<Password>,
        data: &DataDir,
    ) -> Result<Self, Failure> {
        let start = wanted.map(|text| trimmed(&text.to_string_lossy()).to_ascii_lowercase());
        let own = |start| Ok::<_, Failure>(data.history()?.find(Some(start))?.map(|copy| copy.id));
        let id = start
            .as_deref()
            .map(|text| text.parse().map(Some).or_else(|_| own(text)))
            .transpose()?
            .flatten();
        let mut query = Query::open(server, password, data).await?;
        let id = match (id, &start) {
            (Some(id), _) => id,
            (None, Some(start)) => query.find(start).await?,
            (None, None) => {
                let none =
                    || Failure::refused(Code::NoMatch, "The server has no public matches yet.");
                query.matches(None, None, None).await?.first().ok_or_else(none)?.id
            }
        };
        query.fetch(id).await?;
        let source = Source::Server(Box::new((query, Story::default(), id)));
        Ok(Self { name: format!("The server's record of {id}"), source, cut_off: None })
    }

    /// The next event, or nothing at the end.
    pub(crate) async fn next(&mut self) -> Result<Option<Moment>, Failure> {
        let next = match &mut self.source {
            Source::File(reader) => reader.next().transpose(),
            Source::Server(fetching) => {
                let (query, story, id) = &mut **fetching;
                let line = story.state().map_or(0, |state| state.step().seq) + 1;
                let told = query.fetched().await?.map(|event| story.tell(event)).transpose();
                if story.state().map(|state| state.id()) != Some(*id) && told.is_ok() {
                    return Err(Failure::new(
                        Kind::Dishonest,
                        format!("The server did not send match {id}."),
                    ));
                }
                told.map_err(|why| RecordError::misfit(line, why))
            }
        };
        match next {
            Err(RecordError::CutOff(line)) if matches!(&self.source, Source::File(reader) if reader.has_begun()) =>
            {
                self.cut_off = Some(line);
                Ok(None)
            }
            next => {
                next.map_err(|why| Failure::new(Kind::BadRecord, format!("{}: {why}.", self.name)))
            }
        }
    }

    /// Reads a server's match to its end, so that it can then be taken at any pace.
    pub(crate) async fn load(&mut self) -> Result<(), Failure> {
        if let Source::Server(_) = self.source {
            let mut lines = String::new();
            while let Some(moment) = self.next().await? {
                lines += &(record::to_line(&moment.event) + "\n");
            }
            *self = Self::read(self.name.clone(), Box::new(io::Cursor::new(lines)));
        }
        Ok(())
    }

    /// What to say of a record that ends before its match does.
    pub(crate) fn stops_early(&self) -> String {
        match self.cut_off {
            Some(line) => format!(
                "The record is cut off in the middle of line {line}, so the match is unfinished."
            ),
            None => "The record stops here, so the match is unfinished.".to_owned(),
        }
    }
}
