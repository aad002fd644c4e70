//! Invites and plain addresses, as they are printed, pasted and mistyped.

use craps_protocol::{Invite, ServerKey};

/// The first 128 bits of the SHA-256 of "abc", which is the standard's own example.
const KEY: &str = "xj4bnp4pahh6uqkbidpf3lrcem";

fn read(text: &str) -> Invite {
    text.parse().unwrap_or_else(|why| panic!("{text}: {why}"))
}

#[test]
fn a_key_is_the_start_of_the_certificates_hash() {
    assert_eq!(ServerKey::of(b"abc").to_string(), KEY);
}

#[test]
fn an_invite_reads_back_as_it_was_printed() {
    for (address, host, port) in [
        ("192.0.2.7:7711", "192.0.2.7", 7711),
        ("[2001:db8::7]:65535", "2001:db8::7", 65535),
        ("dice.example.org:1", "dice.example.org", 1),
    ] {
        for table in [None, Some("K7F3Q2"), Some("K7F3Q2MDX4B6HZ5A")] {
            let path = table.map_or(KEY.to_owned(), |table| format!("{table}/{KEY}"));
            let text = format!("craps://{address}/{path}");
            let invite = read(&text);
            assert_eq!((invite.address.host(), invite.address.port()), (host, port));
            assert_eq!(invite.table.as_ref().map(|id| id.as_str()), table);
            assert_eq!(invite.key, Some(ServerKey::of(b"abc")));
            assert_eq!(invite.to_string(), text);
        }
    }
}

#[test]
fn a_plain_address_has_no_key_and_may_leave_out_the_port() {
    for (text, whole) in [
        ("192.0.2.7", "192.0.2.7:7711"),
        ("192.0.2.7:80", "192.0.2.7:80"),
        ("::1", "[::1]:7711"),
        ("[::1]", "[::1]:7711"),
        ("[::1]:80", "[::1]:80"),
        ("Dice.Example.org", "dice.example.org:7711"),
    ] {
        let invite = read(text);
        assert_eq!((invite.to_string().as_str(), invite.key), (whole, None));
    }
}

#[test]
fn only_an_ipv6_invite_is_quoted_for_the_shell() {
    let [four, six] = ["192.0.2.7", "[::1]"].map(|host| format!("craps://{host}:7711/{KEY}"));
    assert_eq!(read(&four).quoted(), four);
    assert_eq!(read(&six).quoted(), format!("\"{six}\""));
}

#[test]
fn what_comes_along_with_a_paste_makes_no_difference() {
    let text = format!("craps://[2001:db8::7]:7711/K7F3Q2/{KEY}");
    for pasted in [
        format!("  {text}\r\n"),
        format!("craps join \"{text}\""),
        format!("“{text}”"),
        format!("<{text}>"),
        format!("{text}."),
        format!("{text}/"),
        text.to_uppercase(),
    ] {
        assert_eq!(read(&pasted), read(&text), "{pasted}");
    }
}

#[test]
fn an_invite_is_found_in_a_message() {
    for text in [format!("craps://192.0.2.7:7711/{KEY}"), format!("craps://[::1]:1/K7F3Q2/{KEY}")] {
        for message in [
            "@,",
            "@!",
            "@。",
            "(@)",
            "<@>.",
            "“@”.",
            "`craps join @`",
            "\u{200e}@\u{200e}",
            "```sh\n$ craps join @\n```",
            "**@**",
            "_@_",
            "||@||",
            "« @ »",
            "@🎲",
            "参加は「@」です",
            "@です",
            "[20:14] Ana: come and play @ and/or watch, see you",
            "craps\u{a0}join\u{a0}@ --name Bo",
            "[@](@)",
            "[craps://192.0.2…](@)",
            "<@|my table>",
            "<a href=\"@\">@</a>",
            "&lt;@&gt;",
            "@<@>",
            "@?utm_source=chat",
            "On Friday, Ana wrote:\r\n> @\r\n> \r\n> Ana\r\n-- \r\nhttps://example.org/",
        ] {
            assert_eq!(read(&message.replace('@', &text)).to_string(), text, "{message}");
        }
        for escaped in [text.replace('.', "\\."), text.replace('[', "%5B").replace(']', "%5D")] {
            assert_eq!(read(&escaped).to_string(), text);
        }
    }
}

#[test]
fn an_invite_may_be_broken_anywhere() {
    let text = format!("craps://my-dice.example.org:7711/K7F3Q2/{KEY}");
    for gap in
        ["\u{200b}", "\u{ad}", "\u{2060}", "\n", "\r\n  ", " ", "\n> > ", "=\r\n", " \\\n", "│\n│"]
    {
        for at in 0..=text.len() {
            let message = format!("Try {}{gap}{} tonight", &text[..at], &text[at..]);
            assert_eq!(read(&message).to_string(), text, "{message:?}");
        }
    }
}

#[test]
fn a_plain_address_loses_its_punctuation() {
    for (text, whole) in [
        ("`craps join dice.example.org`", "dice.example.org:7711"),
        ("(192.0.2.7:80),", "192.0.2.7:80"),
        ("192.0.2.7.", "192.0.2.7:7711"),
        ("“dice.example.org”.", "dice.example.org:7711"),
        ("\u{200e}[::1]:80!", "[::1]:80"),
        ("dice.example.org:80.", "dice.example.org:80"),
        ("dice.example.org.", "dice.example.org.:7711"),
    ] {
        assert_eq!(read(text).to_string(), whole);
    }
}

#[test]
fn a_mistyped_invite_says_which_part_is_wrong() {
    for (text, reason) in [
        ("craps://host:7711".to_owned(), "key at its end is missing"),
        (format!("craps://host:7711/{}", &KEY[..25]), "25 characters, not 26"),
        (format!("craps://host:7711/{KEY}a"), "27 characters, not 26"),
        (format!("craps://host:7711/0{}", &KEY[1..]), "mistyped character"),
        (format!("craps://host:7711/K7F3Q/{KEY}"), "not a table id"),
        (format!("craps://host:7711/K7F3Q2/x/{KEY}"), "too many slashes"),
        (format!("craps://host:0/{KEY}"), "not a port"),
        (format!("craps://host:65536/{KEY}"), "not a port"),
        (format!("craps://:7711/{KEY}"), "not a host name"),
        (format!("craps://[::1:7711/{KEY}"), "not a host name"),
        (format!("craps:/host:7711/{KEY}"), "starts with craps://"),
        (format!("https://host:7711/{KEY}"), "starts with craps://"),
        (format!("(craps://host:7711/{}), see you", &KEY[..25]), "25 characters, not 26"),
        (format!("craps://host:7711/K7F3Q2/{}… see you", &KEY[..9]), "9 characters, not 26"),
        (format!("<craps://host:7711/{KEY}a>."), "27 characters, not 26"),
        (format!("craps://host:7711/{}", KEY.replace('p', "р")), "mistyped character"),
        (format!("craps://host:7711/{}", KEY.replace('6', "?")), "mistyped character"),
        ("craps://host:7711, see you".to_owned(), "key at its end is missing"),
        (format!("craps://one:7711/{KEY} or craps://two:7711/{KEY}"), "different invites"),
        ("two words".to_owned(), "not a host name"),
        (String::new(), "not a host name"),
    ] {
        let why = text.parse::<Invite>().expect_err(&text).to_string();
        assert!(why.contains(reason), "{text}: {why}");
    }
}

/// Such an invite would otherwise reach the server with no key to hold it to.
#[test]
fn an_invite_that_is_cut_short_is_refused() {
    let text = format!("craps://192.0.2.7:7711/K7F3Q2/{KEY}");
    for end in "craps:".len()..text.len() {
        assert!(text[..end].parse::<Invite>().is_err(), "{}", &text[..end]);
    }
}
