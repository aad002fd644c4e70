//! What every page has around its content: the head, the style and the policy that allows no more.

use data_encoding::BASE64;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

/// How often a live page loads itself again where scripts are off.
const REFRESH_SECONDS: u32 = 10;
const ICON: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'\
    %3E%3Crect width='16' height='16' rx='3' fill='%23c62835'/%3E%3Cpath d='M4 4h0M8 8h0M12 12h0' \
    stroke='%23fff' stroke-width='3' stroke-linecap='round'/%3E%3C/svg%3E";

/// Where a page is read.
#[derive(Clone, Debug)]
pub(crate) enum Site {
    /// In a file of its own, which links to no other page.
    File,
    /// At a gateway. `base` is the public URL of the front page.
    Served { base: String },
}

#[derive(Default)]
pub(super) struct Page {
    pub title: String,
    /// For a chat's preview.
    pub description: String,
    /// Below the front page, as in `match/ID`.
    pub path: String,
    /// Whether it shows something that is still going on.
    pub live: bool,
    /// What it adds to `shell.css`.
    pub style: &'static str,
    pub script: &'static str,
    pub body: Markup,
}

impl Page {
    pub(super) fn html(self, site: &Site) -> String {
        let Self { title, description, path, live, style, script, body } = self;
        let (style, script) =
            (compact(include_str!("shell.css")) + &compact(style), compact(script));
        let url = match site {
            Site::File => None,
            Site::Served { base } => Some(format!("{}/{path}", base.trim_end_matches('/'))),
        };
        let connect = if url.is_some() { "'self'" } else { "'none'" };
        let policy = format!(
            "default-src 'none'; style-src {}; script-src {}; img-src data:; connect-src {connect}; \
             base-uri 'none'; form-action 'none'",
            hash(&style),
            hash(&script)
        );
        let front = format!("./{}", "../".repeat(path.matches('/').count()));
        let brand = html! { (die(5)) (die(2)) "Craps" };
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(policy);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    // The path of a served page may be a secret.
                    meta name="referrer" content="no-referrer";
                    title { (title) }
                    meta name="description" content=(description);
                    meta property="og:title" content=(title);
                    meta property="og:description" content=(description);
                    meta property="og:type" content="website";
                    meta property="og:site_name" content="Craps";
                    @if let Some(url) = &url {
                        meta property="og:url" content=(url);
                        @if live { noscript { meta http-equiv="refresh" content=(REFRESH_SECONDS); } }
                    }
                    link rel="icon" href=(ICON);
                    style { (PreEscaped(style)) }
                }
                body {
                    header {
                        @if url.is_some() { a.brand href=(front) { (brand) } }
                        @else { span.brand { (brand) } }
                    }
                    main { (body) }
                    @if !script.is_empty() { script type="module" { (PreEscaped(script)) } }
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// A drawn die. It has no text, so the words beside it must say what was rolled.
pub(super) fn die(pips: u8) -> Markup {
    html! { i class={ "die d" (pips) } {} }
}

/// `text` with each of `names` that is written from right to left set apart. Such a name would
/// otherwise draw the numbers beside it into its own direction.
pub(super) fn isolate(text: &str, names: &[&str]) -> String {
    let is_right_to_left = |letter| {
        matches!(u32::from(letter),
            0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfefc | 0x10800..=0x10fff | 0x1e800..=0x1efff)
    };
    let names: Vec<_> = names.iter().filter(|name| name.contains(is_right_to_left)).collect();
    let (mut isolated, mut rest) = (String::new(), text);
    // One name may be the start of another, so the longest comes first.
    while let Some((at, name)) = (names.iter().filter_map(|name| Some((rest.find(*name)?, name))))
        .min_by_key(|(at, name)| (*at, std::cmp::Reverse(name.len())))
    {
        isolated += &format!("{}\u{2068}{name}\u{2069}", &rest[..at]);
        rest = &rest[at + name.len()..];
    }
    isolated + rest
}

/// Without indents and lines of comment. It also drops the carriage returns of a Windows checkout,
/// which a browser would leave out of the hash.
fn compact(source: &str) -> String {
    let is_comment =
        |line: &str| line.starts_with("//") || line.starts_with("/*") && line.ends_with("*/");
    let lines = source.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
    lines.flat_map(|line| [line, "\n"]).collect()
}

fn hash(source: &str) -> String {
    format!("'sha256-{}'", BASE64.encode(&Sha256::digest(source)))
}
