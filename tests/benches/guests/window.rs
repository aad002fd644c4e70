//! Every guest's window.

use anyhow::Result;

pub const COLUMNS: u16 = 100;
pub const ROWS: u16 = 30;

pub fn terminal() -> Result<vt100::Parser> {
    Ok(vt100::Parser::new(ROWS.try_into()?, COLUMNS.try_into()?, 0))
}
