//! What the first release sent and stored is still understood.
//!
//! A failure here means that a promise is broken: mend the code, never the fixture.

mod casino;
mod folders;
mod messages;
mod shapes;
mod tracer;
mod wire;

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::support::{World, files};

fn golden() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/golden")
}

fn fixture(name: &str) -> PathBuf {
    golden().join("v1").join(name)
}

fn lines(name: &str) -> Vec<String> {
    fs::read_to_string(fixture(name)).unwrap().lines().map(str::to_owned).collect()
}

/// A world with a copy of every fixture of `version`, since opening a folder changes it.
fn golden_world(version: &str) -> World {
    let (world, root) = (World::new(), golden().join(version));
    for file in files(&root) {
        let copy = world.path("").join(file.strip_prefix(&root).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, fs::read(file).unwrap()).unwrap();
    }
    world
}
