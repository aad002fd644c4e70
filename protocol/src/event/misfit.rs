//! Why an event does not fit its match.

use serde::Serialize;

/// Why an event cannot follow the ones before it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Misfit(String);

impl Misfit {
    pub(crate) fn new(reason: impl ToString) -> Self {
        Self(reason.to_string())
    }

    pub(crate) fn broken_promise(party: usize) -> Self {
        let owner = party.checked_sub(1).map_or("the house".into(), |seat| format!("seat {seat}"));
        Self::new(format!("the share of {owner} is not the one it committed to"))
    }
}

/// Refuses a field that differs from what is due, quoting both as a record would.
pub(crate) fn same<T: PartialEq + Serialize>(field: &str, said: &T, due: &T) -> Result<(), Misfit> {
    if said == due {
        return Ok(());
    }
    let [said, due] = [said, due].map(|value| serde_json::to_string(value).unwrap_or_default());
    Err(Misfit::new(format!("it gives {field} as {said}, where {due} is due")))
}

/// Returns from the function with the first of these fields in which two events differ.
macro_rules! same_fields {
    ($said:ident, $due:ident: $($field:ident),+) => {
        $(same(stringify!($field), &$said.$field, &$due.$field)?;)+
    };
}
pub(crate) use same_fields;
