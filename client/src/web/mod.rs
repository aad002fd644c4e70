//! Matches and tournaments as web pages.

pub(crate) mod pages;
pub(crate) mod server;
