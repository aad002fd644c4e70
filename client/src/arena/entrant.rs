//! Who takes part in a contest, under which name.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use craps_protocol::{Name, limits, printable};

use crate::{
    computer::Opponent,
    failure::{Failure, Kind},
    strategy::Strategy,
};

pub(crate) const MOST_ENTRANTS: usize = 100;

pub(crate) struct Entrant {
    pub(super) name: Name,
    pub(super) plays: Plays,
}

impl Entrant {
    pub(crate) fn strategy(&self) -> Option<&Strategy> {
        match &self.plays {
            Plays::Strategy(strategy) => Some(strategy),
            Plays::Computer(_) | Plays::Program(_) => None,
        }
    }
}

pub(super) enum Plays {
    Strategy(Arc<Strategy>),
    Computer(Opponent),
    /// The program and its arguments.
    Program(Vec<OsString>),
}

/// Gathers entrants. One whose name is taken gets a number.
#[derive(Default)]
pub(crate) struct Entrants(Vec<Entrant>);

impl Entrants {
    /// `bold`, `steady`, a built-in strategy or a strategy file.
    pub(crate) fn add_named(&mut self, name: &str) -> Result<(), Failure> {
        if let Ok(opponent) = name.parse::<Opponent>() {
            return self.add(file_name(name.to_lowercase().as_ref()), Plays::Computer(opponent));
        }
        let strategy = Strategy::load(name)?;
        self.add(file_name(strategy.name.as_ref()), Plays::Strategy(Arc::new(strategy)))
    }

    /// `NAME=COMMAND`.
    pub(crate) fn add_bot(&mut self, given: &str) -> Result<(), Failure> {
        let wrong = |why: &str| {
            usage(format!("--bot {given}: {why}. Write it as in --bot \"Ana=python3 ana.py\"."))
        };
        let (name, command) = given.split_once('=').ok_or_else(|| wrong("there is no ="))?;
        let name = name.parse::<Name>().map_err(|why| wrong(&why.to_string()))?;
        // On Windows a backslash is part of a path, and escapes nothing.
        let command = if cfg!(windows) { command.replace('\\', r"\\") } else { command.into() };
        let words = shlex::split(&command).ok_or_else(|| wrong("a quote is not closed"))?;
        if words.is_empty() {
            return Err(wrong("the command is empty"));
        }
        self.add(name, Plays::Program(words.into_iter().map(OsString::from).collect()))
    }

    /// Each executable file in `folder`. Returns the other files, apart from hidden ones.
    pub(crate) fn add_folder(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        let listed = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut files: Vec<PathBuf> = listed
            .map_err(|why| usage(format!("Cannot read the folder {}: {why}.", folder.display())))?;
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        files.retain(|file| file.is_file() && !file.file_name().is_some_and(is_hidden));
        files.sort();
        let (programs, others): (Vec<_>, _) =
            files.into_iter().partition(|file| is_executable(file));
        if programs.is_empty() {
            return Err(usage(format!(
                "{} has no executable file. Use chmod +x, or --bot NAME=COMMAND.",
                folder.display()
            )));
        }
        for program in programs {
            self.add(file_name(&program), Plays::Program(vec![program.into()]))?;
        }
        Ok(others)
    }

    fn add(&mut self, name: Name, plays: Plays) -> Result<(), Failure> {
        if self.0.len() == MOST_ENTRANTS {
            return Err(usage(format!("A contest has at most {MOST_ENTRANTS} entrants.")));
        }
        let name = name.numbered(2, |key| self.0.iter().any(|other| other.name.key() == key));
        self.0.push(Entrant { name, plays });
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Vec<Entrant>, Failure> {
        match self.0.len() {
            ..2 => Err(usage("A contest needs two entrants, as in craps arena bold molly.".into())),
            _ => Ok(self.0),
        }
    }
}

/// As much of a file's name as a player's name can hold.
fn file_name(path: &Path) -> Name {
    let stem = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
    stem.chars().take(limits::NAME).collect::<String>().parse().unwrap_or(Name::player(1))
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|about| about.permissions().mode() & 0o111 != 0)
}

#[cfg(windows)]
fn is_executable(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ["exe", "bat", "cmd"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn usage(why: String) -> Failure {
    Failure::new(Kind::Usage, why)
}
