//! The pages themselves: values in, HTML out.

mod match_page;
mod shell;

pub(crate) use match_page::MatchPage;
pub(crate) use shell::Site;
