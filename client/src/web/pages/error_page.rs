//! The pages that say why there is no page.

use maud::html;

use super::{
    lists::{STYLE, throw},
    shell::{Page, Site},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trouble {
    NotFound,
    Stopped,
    Busy,
}

/// `path` is what was asked for, below the front page. For a request outside a secret path, `site`
/// must be [`Site::File`], which gives no address away.
pub(crate) fn error_page(trouble: Trouble, path: &str, site: &Site) -> String {
    let (dice, title, description) = match trouble {
        Trouble::NotFound => (
            throw(1, 1),
            "There is no such page",
            "Check that the link is whole. Only public matches and tournaments have pages.",
        ),
        Trouble::Stopped => (
            throw(3, 4),
            "The server is stopped",
            "Its matches are kept, and this link will work again once it is back.",
        ),
        Trouble::Busy => {
            (throw(6, 6), "The server is too busy", "Too many are watching. Try again in a moment.")
        }
    };
    let is_lost = trouble == Trouble::NotFound && matches!(site, Site::Served { .. });
    let body = html! {
        section.felt.banner.alone {
            (dice)
            h1 { (title) }
            p { (description) }
            @if is_lost {
                a.button href={ "./" ("../".repeat(path.matches('/').count())) } { "See what is on" }
            } @else if trouble != Trouble::NotFound {
                a.button href="" { "Try again" }
            }
        }
    };
    let (title, description, path) = (title.into(), description.into(), path.into());
    // Without scripts a live page loads itself again, and must not come to rest on this one.
    let live = trouble != Trouble::NotFound;
    Page { title, description, path, live, style: STYLE, body, ..Page::default() }.html(site)
}
