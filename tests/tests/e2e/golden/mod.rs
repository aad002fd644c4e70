//! What the first release sent and stored is still understood.
//!
//! A failure here means that a promise is broken: mend the code, never the fixture.

mod folders;
mod messages;
mod wire;

use std::path::{Path, PathBuf};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/golden/v1").join(name)
}

fn lines(name: &str) -> Vec<String> {
    std::fs::read_to_string(fixture(name)).unwrap().lines().map(str::to_owned).collect()
}
