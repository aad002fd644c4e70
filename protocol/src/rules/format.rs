//! [`Rules`] as JSON and as bytes. The classic game's are fixed by version 1 of each format.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Alternate, DiceKind, Game, Rules};

/// The layout on the wire and in the store, and the classic game's JSON.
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
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self { game, to, alternate, chips, games, clock, grace, dice } = self.clone();
        let alternate = match (game, alternate) {
            (Game::Casino { rolls }, _) if out.is_human_readable() => {
                let game = game.as_str();
                return CasinoJson { game, rolls, chips, clock, grace, dice: &dice }.serialize(out);
            }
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
        let Fields { to, alternate, chips, games, clock, grace, dice } = Fields::deserialize(from)?;
        let (game, alternate) = match alternate {
            Play::Roll => (Game::Classic, Alternate::Roll),
            Play::Game => (Game::Classic, Alternate::Game),
            Play::Casino { rolls } => (Game::Casino { rolls }, Self::default().alternate),
        };
        Ok(Self { game, to, alternate, chips, games, clock, grace, dice })
    }
}

impl EitherJson {
    fn into_rules<E: Error>(self) -> Result<Rules, E> {
        let Self { game, rolls, to, alternate, chips, games, clock, grace, dice } = self;
        let shared = Rules { chips, clock, grace, dice, ..Rules::default() };
        match game.as_deref() {
            None | Some("classic") => Ok(Rules {
                to: to.ok_or_else(|| E::missing_field("to"))?,
                alternate: alternate.ok_or_else(|| E::missing_field("alternate"))?,
                games,
                ..shared
            }),
            Some("casino") => Ok(Rules { game: Game::Casino { rolls }, ..shared }),
            Some(other) => Err(E::unknown_variant(other, &["classic", "casino"])),
        }
    }
}
