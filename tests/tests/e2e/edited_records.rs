//! Records that have been through an editor, a mailer or a shell, and lists that a server forges.

use std::fs;

use craps_protocol::{MatchId, MatchRow, Reply, Request, TableId, TableRow, Time, wire::Message};
use serde_json::Value;

use crate::support::{Ended, MockListener, World};

const RECORD: &str = include_str!("../../../protocol/tests/cases/record.jsonl");

/// Text that would steer a terminal or forge a line, five bytes each.
const STEERING: [&str; 4] = ["\x1b[2JX", "X\nYou", "X\u{202e}X", "\u{9b}2JX"];

fn read(command: &[&str], bytes: impl AsRef<[u8]>) -> Ended {
    let world = World::new();
    fs::write(world.path("mailed.jsonl"), bytes).unwrap();
    world.run("Cy", &[command, &["mailed.jsonl"]].concat())
}

fn with_first_event(edit: impl FnOnce(&mut Value)) -> String {
    let (first, rest) = RECORD.split_once('\n').unwrap();
    let mut first = serde_json::from_str(first).unwrap();
    edit(&mut first);
    format!("{first}\n{rest}")
}

/// The same object with its keys reversed, and spaces around them.
fn rearranged(line: &str) -> String {
    let object: serde_json::Map<String, Value> = serde_json::from_str(line).unwrap();
    let fields: Vec<_> =
        object.iter().rev().map(|(key, it)| format!("\"{key}\" :\t{it}")).collect();
    format!("  {{ {} }} \n", fields.join(" , "))
}

#[test]
fn however_it_was_saved_it_reads_the_same() {
    let windows = format!("\u{feff}{}", RECORD.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    let variants: [(_, Vec<u8>); 7] = [
        ("CRLF", RECORD.replace('\n', "\r\n").into()),
        ("byte-order mark", format!("\u{feff}{RECORD}").into()),
        ("blank lines", format!("\n{}", RECORD.replace('\n', "\n \n\n")).into()),
        ("no last line end", RECORD.trim_end().into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("keys and spaces", RECORD.lines().map(rearranged).collect::<String>().into()),
    ];
    for (variant, bytes) in variants {
        let exported = read(&["export", "--format", "jsonl"], bytes).ok();
        assert_eq!(exported.lines, RECORD.lines().collect::<Vec<_>>(), "{variant}");
        assert_eq!(exported.stderr, "", "{variant}");
    }
}

#[test]
fn cut_off_in_a_line_it_replays_that_far_and_says_so() {
    let whole_lines: String = RECORD.split_inclusive('\n').take(6).collect();
    let cut = &RECORD[..whole_lines.len() + 30];
    let replayed = read(&["replay"], cut).ok();
    assert!(replayed.stderr.contains("cut off in the middle of line 7"), "{replayed:?}");
    assert_eq!(replayed.lines, read(&["replay"], &whole_lines).ok().lines);
    assert!(replayed.printed().contains(" rolls "), "{replayed:?}");

    let mut utf16: Vec<_> =
        format!("\u{feff}{cut}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    utf16.pop();
    for bytes in [cut.into(), format!("{cut}\r\n\n").into(), utf16] {
        let verdict = read(&["verify", "--json"], bytes).ok().events("verified").remove(0);
        assert!(verdict["status"] == "unfinished" && verdict["cut_off"] == 7, "{verdict}");
    }
    read(&["verify"], format!("{}{{}}", whole_lines.replace('\n', "\n\n"))).fails(1, "line 13 ");
}

#[test]
fn what_cannot_be_read_names_the_cause() {
    let newer = with_first_event(|start| start["format"] = 4.into());
    let transcript = read(&["export"], RECORD).ok().lines.join("\n");
    for command in ["replay", "export", "verify"] {
        read(&[command], &newer)
            .fails(1, "record format 4, and this release reads formats up to 3");
        read(&[command], &transcript).fails(1, "A text transcript cannot be read back");
        for event in ["listening", "lobby", "seated", "watching"] {
            read(&[command], format!(r#"{{"event":"{event}"}}"#)).fails(1, "the output of --json");
        }
        read(&[command], "").fails(1, "it is empty");
    }
}

#[track_caller]
fn is_refused_harmlessly(ended: &Ended, steering: &str) {
    let printed = ended.printed();
    let raw = printed.contains(steering) || printed.contains(['\x1b', '\u{9b}', '\u{202e}']);
    assert!(ended.code == Some(1) && !raw, "{ended:?}");
}

#[test]
fn steering_text_in_a_record_is_never_printed_raw() {
    // Errors quote what they refuse, so every field that holds text is a way in.
    let fields = ["/players/0", "/match", "/event", "/at", "/rules/alternate", "/rules/dice/kind"];
    for steering in STEERING {
        for field in fields {
            let edited = with_first_event(|it| *it.pointer_mut(field).unwrap() = steering.into());
            for mode in ["--plain", "--json"] {
                is_refused_harmlessly(&read(&["replay", mode], &edited), steering);
            }
        }
    }
}

#[test]
fn steering_text_in_a_servers_list_is_never_printed_raw() {
    let players = || ["Mally", "Ana"].map(|name| name.parse().unwrap()).into();
    let (table, id) = (TableId::random(&mut rand::rng(), false), MatchId::random(&mut rand::rng()));
    let (wins, at, fair) = (|| [0, 0].into(), Time::default(), true);
    let table = TableRow { table, players: players(), wins: wins(), to: 3, fair, watchers: 0 };
    let row =
        MatchRow { id, at, players: players(), fair, wins: wins(), winner: None, reason: None };
    let lists = [
        (&["tables"][..], Reply::TableList(vec![table.into()])),
        (&["matches", "--server"], Reply::MatchList(vec![row.into()])),
    ];
    let (world, listener) = (World::new(), MockListener::open());
    for (command, list) in lists {
        let list_with = |name: &str| {
            let client = world.craps("Cy", &[command, &[&listener.invite]].concat());
            let mut wire = listener.admit();
            assert!(matches!(
                wire.receive(),
                Some(Request::ListTables { .. } | Request::ListMatches { .. })
            ));
            let mut frame = list.frame().to_vec();
            let place = frame.windows(5).position(|bytes| bytes == b"Mally").unwrap();
            frame[place..place + 5].copy_from_slice(name.as_bytes());
            wire.send_frame(&frame);
            client.finish()
        };
        assert!(list_with("Molly").ok().printed().contains("Molly v Ana"));
        for steering in STEERING {
            is_refused_harmlessly(&list_with(steering), steering);
        }
    }
}

#[test]
fn someone_who_means_a_servers_match_is_told_the_flag() {
    let world = World::new();
    let server = world.server(&[]);
    for command in ["verify", "replay", "export"] {
        world.run("Cy", &[command, &server.invite]).fails(1, "put --server before it");
        world.run("Cy", &[command]).fails(1, "add --server INVITE");
    }
}
