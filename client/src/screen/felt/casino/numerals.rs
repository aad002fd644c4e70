//! The six point numbers, three rows high, for a felt with room to spare.

use craps_protocol::Point;

pub(super) const ROWS: u16 = 3;

pub(super) fn large(number: Point) -> [&'static str; ROWS as usize] {
    match number.total() {
        4 => ["█  █", "▀▀▀█", "   ▀"],
        5 => ["█▀▀▀", "▀▀▀█", "▀▀▀▀"],
        6 => ["█▀▀▀", "█▀▀█", "▀▀▀▀"],
        8 => ["█▀▀█", "█▀▀█", "▀▀▀▀"],
        9 => ["█▀▀█", "▀▀▀█", "▀▀▀▀"],
        _ => ["▀█ █▀▀█", " █ █  █", " ▀ ▀▀▀▀"],
    }
}
