//! The whole layout of `bets {...}`.

use std::fmt;

use craps_protocol::casino::Layout;
use serde::{
    Deserializer as _,
    de::{MapAccess, Visitor},
};
use serde_json::Value;

use super::{name::target, words::spaced};
use crate::{
    bets::{call::Target, reason::no_bet},
    failure::Failure,
    text::{casino::spots::label, typed::excerpt},
};

/// Reads a JSON object from the names of spots to chips.
pub(crate) fn parse_layout(object: &str) -> Result<Layout, Failure> {
    layout(object).map_err(|why| {
        no_bet(format!("{why}. Give spots and whole numbers of chips, as in bets {{\"pass\":10}}"))
    })
}

fn layout(object: &str) -> Result<Layout, String> {
    let mut json = serde_json::Deserializer::from_str(object.trim());
    let entries = json.deserialize_map(Entries).and_then(|entries| json.end().map(|()| entries));
    let mut bets = Vec::new();
    for (name, chips) in entries.map_err(|_| "what follows bets is not one JSON object")? {
        let Some(Target::Spot(spot)) = target(&spaced(&name).split(' ').collect::<Vec<_>>()) else {
            return Err(format!("there is no spot \"{}\"", excerpt(&name)));
        };
        if bets.iter().any(|&(listed, _)| listed == spot) {
            return Err(format!("{} is there twice", label(spot)));
        }
        let no_amount = || format!("{} cannot hold {}", label(spot), excerpt(&chips.to_string()));
        bets.push((spot, chips.as_u64().ok_or_else(no_amount)?));
    }
    Ok(bets.into_iter().collect())
}

/// Keeps every entry of an object, since a map would hide a name that is there twice.
struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(String, Value)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
