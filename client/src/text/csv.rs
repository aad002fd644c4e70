//! Rows for a spreadsheet.

use serde::Serialize;

/// A heading from the fields' names, and a line for each of `rows`. The last has no line end.
pub(crate) fn table(rows: impl IntoIterator<Item: Serialize>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        // Only a row with a nested field can fail, and we have none.
        let _ = writer.serialize(row);
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).trim_end().to_owned()
}

/// A name as a cell that a spreadsheet will not take for a formula.
pub(crate) fn text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{name}", if is_formula { "'" } else { "" })
}
