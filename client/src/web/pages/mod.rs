//! The pages themselves: values in, HTML out.

mod error_page;
mod front_page;
mod lists;
mod match_page;
mod shell;
mod tournament_page;

pub(crate) use error_page::{Trouble, error_page};
pub(crate) use front_page::{Front, front_page};
pub(crate) use match_page::MatchPage;
pub(crate) use shell::Site;
pub(crate) use tournament_page::{tournament_file, tournament_page};
