//! `craps-manuals FOLDER`: writes both programs' man pages and completions, from their own flags.
//!
//! It is a package of its own so that a first build of the game need not compile it.

use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use clap_complete::Shell;

fn main() -> Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).context("usage: craps-manuals FOLDER")?);
    let (man, completions) = (folder.join("man/man1"), folder.join("completions"));
    fs::create_dir_all(&man)?;
    fs::create_dir_all(&completions)?;
    for mut command in [craps::internal::command(), craps_server::internal::command()] {
        clap_mangen::generate_to(command.clone(), &man)?;
        let name = command.get_name().to_owned();
        for &shell in Shell::value_variants() {
            clap_complete::generate_to(shell, &mut command, &name, &completions)?;
        }
    }
    Ok(())
}
