//! Matches to interrupt, and the check that an interruption has lost nothing.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Ended, Program, Server, World};

/// Plays for longer than any test runs, so that an interruption always comes during play.
pub const ENDLESS: &[&str] = &["--auto", "--matches", "1000000"];

impl World {
    /// Ana plays by herself. Bo has rolled once, and the match waits for his next answer.
    pub fn stalled_match(&self, invite: &str) -> [Program; 2] {
        let ana = self.sit("Ana", invite, &["--auto"]).0;
        [ana, self.stalling_guest(invite)]
    }

    /// Bo, at the prompt after his first roll.
    pub fn stalling_guest(&self, invite: &str) -> Program {
        let mut bo = self.sit("Bo", invite, &[]).0;
        for answer in ["wager 1", "roll"] {
            bo.event("prompt");
            bo.type_line(answer);
        }
        bo.event("prompt");
        bo
    }

    /// Ends [`ENDLESS`] play with a finished match: Bo comes back to play just one.
    pub fn last_match(&self, server: &Server, [ana, bo]: [Program; 2]) -> [Ended; 3] {
        let bo = bo.kill();
        let bo_again = self.sit("Bo", &server.invite, &["--auto"]).0;
        [ana.wait().ok(), bo, bo_again.wait().ok()]
    }

    /// Cy, once he is at the server's only table.
    pub fn watcher(&self, invite: &str) -> Program {
        let mut cy = self.craps("Cy", &["watch", invite, "--json"]);
        cy.event("watching");
        cy
    }

    /// What `server` has stored of every match that `client` saw begin.
    pub fn stored(&self, server: &Server, client: &Ended) -> Vec<String> {
        let export = |id: &String| {
            let args = ["export", id, "--server", &server.invite, "--format", "jsonl"];
            self.run("reader", &args).ok().lines
        };
        client.match_ids().iter().flat_map(export).collect()
    }

    /// Requires that `client` saw each stored event once, and that the dice decided each match.
    #[track_caller]
    pub fn assert_played_out(&self, server: &Server, client: &Ended) {
        assert_eq!(client.record(), self.stored(server, client));
        let endings = client.events("match_ended");
        assert!(!endings.is_empty() && endings.len() == client.match_ids().len(), "{client:#?}");
        assert!(endings.iter().all(|end| end["reason"] == "wins"), "{endings:?}");
    }

    /// Copies one user's data folder to another's, without the locks held on it.
    #[cfg(unix)]
    pub fn copy_data(&self, from: &str, to: &str) {
        for file in files(&self.path(from)) {
            let copy = self.path(to).join(file.strip_prefix(self.path(from)).unwrap());
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(file, copy).unwrap();
        }
    }
}

/// Every file under `folder`, at any depth.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}
