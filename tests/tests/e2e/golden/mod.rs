//! What released programs sent and stored is still understood.
//!
//! A failure here means that a promise is broken: mend the code, never the fixture.

mod casino;
mod club;
mod folders;
mod house_messages;
mod house_rules;
mod league;
mod messages;
mod shapes;
mod tournament_messages;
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

/// A world with a copy of every fixture in `folder`, since opening a data folder changes it.
fn golden_world(folder: &str) -> World {
    let world = World::new();
    copy_fixtures(folder, &world);
    world
}

/// As [`golden_world`], for a guest with the ssh key in the file `key`. Nothing without `ssh`.
#[cfg(unix)]
fn ssh_world(folder: &str, key: &str) -> Option<World> {
    use std::os::unix::fs::PermissionsExt;

    let world = World::with_ssh()?;
    copy_fixtures(folder, &world);
    // OpenSSH refuses a key that others can read.
    fs::set_permissions(world.path(key), fs::Permissions::from_mode(0o600)).unwrap();
    Some(world)
}

fn copy_fixtures(folder: &str, world: &World) {
    let root = golden().join(folder);
    for file in files(&root) {
        let copy = world.path("").join(file.strip_prefix(&root).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, fs::read(file).unwrap()).unwrap();
    }
}
