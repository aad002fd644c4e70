//! Valid inputs, and the ways they get damaged.

use std::{fs, path::Path};

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

/// The valid inputs that the fuzz target of this name starts from.
pub fn seeds(target: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz/seeds").join(target);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

/// The sizes of the pieces in which bytes arrive.
pub fn sizes() -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![1..5_usize, 1..300_usize], 1..6)
}

/// One of the `valid` inputs, with up to three runs of bytes cut out, put in or overwritten.
pub fn damaged(valid: Vec<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    (select(valid), vec((any::<Index>(), 0..6, scrap()), 1..4)).prop_map(|(mut bytes, edits)| {
        for (place, kind, scrap) in edits {
            let start = place.index(bytes.len() + 1);
            let end = bytes.len().min(start + scrap.len());
            match kind {
                0 => bytes.truncate(start),
                1 => drop(bytes.drain(start..end)),
                2 => drop(bytes.splice(start..start, scrap)),
                _ => drop(bytes.splice(start..end, scrap)),
            }
        }
        bytes
    })
}

/// Random bytes, or ones that mean something to a reader or a terminal.
fn scrap() -> impl Strategy<Value = Vec<u8>> {
    let marks = "\0 \x01 \x1b \u{9b} \u{202e} \u{feff} \\u001b \\u202e \n \" / : [ ] { 0 9 A é";
    prop_oneof![
        3 => vec(any::<u8>(), 1..4),
        6 => select(marks.split(' ').map(Vec::from).collect::<Vec<_>>()),
        1 => Just(vec![0xff; 8]),
    ]
}
