//! One seat's chips on the table.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, Visitor},
};

use super::Spot;

/// How many chips lie on each spot.
///
/// It prints as the text that is sealed, such as `field=5,pass=10`.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
// In the order of the spots, and without empty ones, so that equal layouts have equal bytes.
pub struct Layout(Vec<(Spot, u64)>);

pub(super) static NO_BETS: Layout = Layout(Vec::new());

impl Clone for Layout {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// Unlike the derived one, this keeps its memory.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl Layout {
    /// An empty layout with room for the bets of `other`.
    pub(super) fn with_room_for(other: &Self) -> Self {
        Self(Vec::with_capacity(other.0.len()))
    }

    /// The chips on `spot`.
    #[inline]
    pub fn on(&self, spot: Spot) -> u64 {
        self.bets().find(|&(held, _)| held == spot).map_or(0, |(_, amount)| amount)
    }

    /// Leaves exactly `amount` on `spot`.
    #[inline]
    pub fn set(&mut self, spot: Spot, amount: u64) {
        // Most layouts are built in order.
        if amount > 0 && self.0.last().is_none_or(|&(last, _)| last < spot) {
            self.0.push((spot, amount));
        } else {
            self.set_within(spot, amount);
        }
    }

    fn set_within(&mut self, spot: Spot, amount: u64) {
        match (self.find(spot), amount) {
            (Ok(index), 0) => drop(self.0.remove(index)),
            (Ok(index), _) => self.0[index].1 = amount,
            (Err(_), 0) => {}
            (Err(index), _) => self.0.insert(index, (spot, amount)),
        }
    }

    /// The spots that hold chips, each bet before its odds.
    #[inline]
    pub fn bets(&self) -> impl Iterator<Item = (Spot, u64)> {
        self.0.iter().copied()
    }

    /// All of its chips.
    #[inline]
    pub fn total(&self) -> u64 {
        self.bets().fold(0, |sum, (_, amount)| sum.saturating_add(amount))
    }

    /// Whether no spot holds chips.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether every table has these spots.
    pub(crate) fn is_basic(&self) -> bool {
        self.bets().all(|(spot, _)| spot.is_basic())
    }

    fn find(&self, spot: Spot) -> Result<usize, usize> {
        // Layouts are short, so this beats a binary search.
        match self.0.iter().rposition(|&(held, _)| held <= spot) {
            Some(index) if self.0[index].0 == spot => Ok(index),
            before => Err(before.map_or(0, |index| index + 1)),
        }
    }

    fn by_name(&self) -> Vec<(String, u64)> {
        let mut bets: Vec<_> =
            self.bets().map(|(spot, amount)| (spot.to_string(), amount)).collect();
        bets.sort();
        bets
    }
}

impl FromIterator<(Spot, u64)> for Layout {
    fn from_iter<I: IntoIterator<Item = (Spot, u64)>>(bets: I) -> Self {
        let mut layout = Self::default();
        bets.into_iter().for_each(|(spot, amount)| layout.set(spot, amount));
        layout
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.by_name().iter().enumerate().try_for_each(|(index, (name, amount))| {
            write!(f, "{}{name}={amount}", if index == 0 { "" } else { "," })
        })
    }
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            to.collect_map(self.by_name())
        } else {
            to.collect_map(self.bets())
        }
    }
}

impl<'de> Deserialize<'de> for Layout {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(LayoutVisitor)
    }
}

struct LayoutVisitor;

impl<'de> Visitor<'de> for LayoutVisitor {
    type Value = Layout;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object from spots to whole numbers of chips")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut bets: A) -> Result<Layout, A::Error> {
        let mut listed = Layout::default();
        while let Some((spot, amount)) = bets.next_entry()? {
            match listed.find(spot) {
                Ok(_) => return Err(A::Error::custom(format!("{spot} is there twice"))),
                Err(index) => listed.0.insert(index, (spot, amount)),
            }
        }
        listed.0.retain(|&(_, amount)| amount > 0);
        Ok(listed)
    }
}
