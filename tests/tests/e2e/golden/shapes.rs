//! The fields and variants of every type that is sent or stored, whether or not a sample has them.

use std::{collections::BTreeSet, fs};

use craps::internal::Ticket;
use craps_protocol::{Event, Reply, Request};
use craps_server::internal::SavedTable;

use super::{golden, tracer::Tracer};

#[test]
fn every_type_that_is_sent_or_stored_keeps_its_shape() {
    let mut tracer = Tracer::default();
    tracer.trace::<Request>();
    tracer.trace::<Reply>();
    tracer.trace::<Event>();
    tracer.trace::<SavedTable>();
    tracer.trace::<Ticket>();

    let mut pinned = BTreeSet::new();
    for file in fs::read_dir(golden().join("shapes")).unwrap() {
        pinned.extend(fs::read_to_string(file.unwrap().path()).unwrap().lines().map(str::to_owned));
    }
    pinned.retain(|old| !tracer.lines.iter().any(|new| adds_optional_fields(old, new)));
    let list = |these: &BTreeSet<String>, without| {
        these.difference(without).cloned().collect::<Vec<_>>().join("\n")
    };
    let (lost, new) = (list(&pinned, &tracer.lines), list(&tracer.lines, &pinned));
    assert!(lost.is_empty(), "released shapes have changed, from:\n{lost}\nto:\n{new}");
    assert!(new.is_empty(), "if these are meant, add them to the next version's shapes:\n{new}");
}

/// What is stored as JSON may gain fields, if a file without them still opens.
fn adds_optional_fields(old: &str, new: &str) -> bool {
    let json = ["Ticket {", "SavedTable {", "SavedSeat {"].iter().any(|name| old.starts_with(name));
    let added = old.strip_suffix(" }").and_then(|old| new.strip_prefix(old)?.strip_prefix(", "));
    json && added.is_some_and(|added| added.split(", ").all(|field| field.contains(": Option<")))
}
