use sha2::{Digest, Sha256};

use super::id::{ID_LENGTH, spell};
use super::{Chance, PlayerId, RoomId};

/// A player's id followed by 160 random bits. It has no `Debug`, so it cannot slip into a log.
pub(crate) struct Token(String);

/// All that is stored of a token.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TokenHash([u8; 32]);

impl Token {
    pub(crate) fn issue(player: PlayerId, chance: &Chance) -> Token {
        let secret = spell::<32>(chance.draw());
        Token(player.as_str().chars().chain(secret.map(char::from)).collect())
    }

    /// The token, and whose it claims to be.
    pub(crate) fn parse(text: &str) -> Option<(PlayerId, Token)> {
        let text = text.trim();
        Some((PlayerId::parse(text.get(..ID_LENGTH)?)?, Token(text.to_owned())))
    }

    pub(crate) fn hash(&self) -> TokenHash {
        TokenHash(Sha256::digest(&self.0).into())
    }

    pub(crate) fn reveal(self) -> String {
        self.0
    }
}

impl TokenHash {
    pub(crate) fn to_hex(self) -> String {
        let digits = self.0.into_iter().flat_map(|byte| [byte / 16, byte % 16]);
        digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
    }

    /// The room that a `create` with this key makes. Deriving the id makes a retry collide with
    /// its first attempt, and nobody without the token can work it out.
    pub(crate) fn room_for_key(self, key: &str) -> RoomId {
        let digest = Sha256::new().chain_update(self.0).chain_update(key).finalize();
        RoomId::from_bytes(std::array::from_fn(|index| digest[index]))
    }
}
