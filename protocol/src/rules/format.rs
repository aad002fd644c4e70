//! [`Rules`] as JSON and as bytes. The classic game's are fixed by version 1 of each format.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer},
};

use crate::{Alternate, DiceKind, Game, Rules, casino::House};

/// No match is played to 0 wins, so this in place of `to` says that [`AnyGame`] follows.
const LATER_LAYOUT: u32 = 0;

/// The layout since version 3, for the rules that [`Fields`] cannot hold.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Rules")]
struct AnyGame {
    game: Game,
    to: u32,
    alternate: Alternate,
    chips: u64,
    games: Option<u64>,
    clock: u32,
    grace: u32,
    dice: DiceKind,
}

#[derive(Serialize, Deserialize)]
struct Later(#[serde(with = "AnyGame")] Rules);

const FIELDS: &[&str] = &["to", "alternate", "chips", "games", "clock", "grace", "dice"];

/// The layout of versions 1 and 2 on the wire and in the store, and the classic game's JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules")]
struct Fields {
    to: u32,
    alternate: Play,
    chips: u64,
    games: Option<u64>,
    clock: u32,
    grace: u32,
    dice: DiceKind,
}

/// [`Alternate`], with one more variant that stands for the casino game. A field for the game would
/// have changed the released bytes of the classic game's rules.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Alternate", rename_all = "lowercase")]
enum Play {
    Roll,
    Game,
    Casino { rolls: Option<u32> },
}

#[derive(Serialize)]
struct CasinoJson<'a> {
    game: &'static str,
    rolls: Option<u32>,
    chips: u64,
    clock: u32,
    grace: u32,
    dice: &'a DiceKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    house: Option<House>,
}

/// The JSON of either game.
#[derive(Deserialize)]
struct EitherJson {
    game: Option<String>,
    rolls: Option<u32>,
    to: Option<u32>,
    alternate: Option<Alternate>,
    chips: u64,
    games: Option<u64>,
    clock: u32,
    grace: u32,
    dice: DiceKind,
    house: Option<House>,
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { game, to, alternate, chips, games, clock, grace, dice } = self.clone();
        let alternate = match (game, alternate) {
            (Game::Casino { rolls } | Game::House { rolls, .. }, _) if out.is_human_readable() => {
                let (game, house, dice) = (game.as_str(), game.house(), &dice);
                return CasinoJson { game, rolls, chips, clock, grace, dice, house }.serialize(out);
            }
            (Game::House { .. }, _) => return (LATER_LAYOUT, Later(self.clone())).serialize(out),
            (Game::Casino { rolls }, _) => Play::Casino { rolls },
            (Game::Classic, Alternate::Roll) => Play::Roll,
            (Game::Classic, Alternate::Game) => Play::Game,
        };
        Fields { to, alternate, chips, games, clock, grace, dice }.serialize(out)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            return EitherJson::deserialize(from)?.into_rules();
        }
        from.deserialize_struct("Rules", FIELDS, EitherLayout)
    }
}

struct EitherLayout;

impl<'de> Visitor<'de> for EitherLayout {
    type Value = Rules;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a table's rules")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Rules, A::Error> {
        fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(from: &mut A) -> Result<T, A::Error> {
            from.next_element()?.ok_or_else(|| A::Error::custom("a table's rules are cut short"))
        }
        let from = &mut fields;
        let to = next(from)?;
        if to == LATER_LAYOUT {
            let Later(rules) = next(from)?;
            // Any rules have one layout, or else their bytes would not follow from their version.
            let needs_it = rules.game.house().is_some();
            return needs_it.then_some(rules).ok_or_else(|| A::Error::custom("no house rules"));
        }
        let (alternate, chips, games) = (next(from)?, next(from)?, next(from)?);
        let (clock, grace, dice) = (next(from)?, next(from)?, next(from)?);
        Ok(Fields { to, alternate, chips, games, clock, grace, dice }.into_rules())
    }

    /// For another program's binary format, which may name the fields.
    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Rules, A::Error> {
        Fields::deserialize(MapAccessDeserializer::new(fields)).map(Fields::into_rules)
    }
}

impl Fields {
    fn into_rules(self) -> Rules {
        let Self { to, alternate, chips, games, clock, grace, dice } = self;
        let (game, alternate) = match alternate {
            Play::Roll => (Game::Classic, Alternate::Roll),
            Play::Game => (Game::Classic, Alternate::Game),
            Play::Casino { rolls } => (Game::Casino { rolls }, Rules::default().alternate),
        };
        Rules { game, to, alternate, chips, games, clock, grace, dice }
    }
}

impl EitherJson {
    fn into_rules<E: Error>(self) -> Result<Rules, E> {
        let Self { game, rolls, to, alternate, chips, games, clock, grace, dice, house } = self;
        let shared = Rules { chips, clock, grace, dice, ..Rules::default() };
        match game.as_deref() {
            None | Some("classic") => Ok(Rules {
                to: to.ok_or_else(|| E::missing_field("to"))?,
                alternate: alternate.ok_or_else(|| E::missing_field("alternate"))?,
                games,
                ..shared
            }),
            Some("casino") if let Some(house) = house => {
                Ok(Rules { game: Game::House { rolls, house }, ..shared })
            }
            Some("casino") => Ok(Rules { game: Game::Casino { rolls }, ..shared }),
            Some(other) => Err(E::unknown_variant(other, &["classic", "casino"])),
        }
    }
}
