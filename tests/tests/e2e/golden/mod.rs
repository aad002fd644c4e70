//! What the first release sent and stored is still understood.
//!
//! A failure here means that a promise is broken: mend the code, never the fixture.

mod folders;
mod messages;
mod shapes;
mod tracer;
mod wire;

use std::path::{Path, PathBuf};

fn golden() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/golden")
}

fn fixture(name: &str) -> PathBuf {
    golden().join("v1").join(name)
}

fn lines(name: &str) -> Vec<String> {
    std::fs::read_to_string(fixture(name)).unwrap().lines().map(str::to_owned).collect()
}
