//! The order of the hops, and how those that are shown share a few rows.

use craps_protocol::casino::Hop;

/// The columns before the first hop of a row, which name the rows.
pub(super) const NAME_COLUMNS: u16 = 5;
/// The columns kept at the end of a row to count the hops that have no room.
const COUNT_COLUMNS: u16 = 9;
/// A border and a label, as in `|4-5 `.
const LABEL_COLUMNS: u16 = 5;

/// By their totals, as on the strip.
pub(super) fn in_order() -> Vec<Hop> {
    let mut hops: Vec<_> = Hop::all().collect();
    hops.sort_by_key(|&hop| total(hop));
    hops
}

fn total(hop: Hop) -> u8 {
    hop.pips().0 + hop.pips().1
}

/// The hop `steps` to the right, or `hop` itself at either end.
pub(super) fn beside(hop: Hop, steps: i8) -> Hop {
    let hops = in_order();
    let place = hops.iter().position(|&other| other == hop);
    place
        .and_then(|place| hops.get(place.checked_add_signed(steps.into())?).copied())
        .unwrap_or(hop)
}

/// As many of the first of `hops` as fit `most_rows`, each with its first column and its width.
pub(super) fn pack(hops: &[(Hop, u16)], width: u16, most_rows: usize) -> Vec<Vec<(Hop, u16, u16)>> {
    let attempt = |count: usize| {
        let mut kept = hops[..count].to_vec();
        kept.sort_by_key(|&(hop, _)| (total(hop), hop));
        let (mut rows, mut x) = (Vec::<Vec<_>>::new(), width);
        for (hop, chips) in kept {
            let counts = count < hops.len() && rows.len() == most_rows;
            let columns = LABEL_COLUMNS + chips;
            // The last column is for the mark of a chosen hop.
            if x + columns + if counts { COUNT_COLUMNS } else { 1 } > width {
                rows.push(Vec::new());
                x = NAME_COLUMNS;
            }
            rows.last_mut()?.push((hop, x, columns));
            x += columns;
        }
        (rows.len() <= most_rows).then_some(rows)
    };
    (1..=hops.len()).rev().find_map(attempt).unwrap_or_default()
}
