//! `--log FILE`: appends the narration of the match, as play happens.

use std::{fs::File, io::Write, path::Path};

use crate::{
    failure::{Failure, Kind},
    session::{Arrival, Notice, Update},
    text::narration,
};

#[derive(Default)]
pub(super) struct Transcript {
    file: Option<File>,
    warning: Option<String>,
    warned: bool,
}

impl Transcript {
    pub(super) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let Some(path) = path else { return Ok(Self::default()) };
        let file = File::options().create(true).append(true).open(path).map_err(|why| {
            let path = path.display();
            Failure::new(
                Kind::Io,
                format!(
                    "Cannot write the log {path}: {why}. Give --log a file that you can write."
                ),
            )
        })?;
        Ok(Self { file: Some(file), ..Self::default() })
    }

    pub(super) fn note(&mut self, update: &Update) {
        let Some(file) = &mut self.file else { return };
        let lines = match update {
            // The run that first saw a recalled event has logged it.
            Update::Event(moment, Arrival::Live | Arrival::Missed) => narration::transcript(moment),
            Update::Chat(chat) => vec![narration::chat(chat)],
            _ => return,
        };
        let text: String = lines.into_iter().map(|line| line + "\n").collect();
        // The match matters more than its transcript, so play goes on.
        if let Err(why) = file.write_all(text.as_bytes())
            && !std::mem::replace(&mut self.warned, true)
        {
            self.warning = Some(format!(
                "Cannot write the log: {why}. `craps export` prints the whole match."
            ));
        }
    }

    pub(super) fn take_warning(&mut self) -> Option<Update> {
        self.warning.take().map(|warning| Update::Notice(Notice::Warning(warning)))
    }
}
