//! What players are called in a hosted group, which need not be what they call themselves.

use noughts_protocol::{ADJECTIVES, ANIMALS};

use super::{Name, PlayerId, Profile};

/// What is shown for a player who has been deleted.
pub(crate) const NAMELESS: &str = "Anonymous";

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Naming {
    #[default]
    Own,
    /// Their own name if it is a generated one, and otherwise one that follows from their id.
    Generated,
    /// By the host.
    Given(Name),
}

/// Those of a room's players. It is empty in most rooms.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Namings(Vec<(PlayerId, Naming)>);

impl Naming {
    pub(crate) fn apply(&self, profile: Profile) -> Profile {
        let name = match self {
            Naming::Given(name) => name.clone(),
            Naming::Generated if !is_generated(&profile.name) => generated_for(profile.id),
            Naming::Own | Naming::Generated => return profile,
        };
        Profile { name, ..profile }
    }
}

impl Namings {
    /// Whether that is news.
    pub(crate) fn set(&mut self, player: PlayerId, naming: Naming) -> bool {
        let is_news = *self.of(player) != naming;
        if is_news {
            self.0.retain(|&(other, _)| other != player);
            self.0.push((player, naming));
        }
        is_news
    }

    pub(crate) fn of(&self, player: PlayerId) -> &Naming {
        self.0.iter().find(|&&(other, _)| other == player).map_or(&Naming::Own, |(_, it)| it)
    }
}

fn is_generated(name: &Name) -> bool {
    let words = name.as_str().split_once(' ');
    words.is_some_and(|(first, last)| ADJECTIVES.contains(&first) && ANIMALS.contains(&last))
}

/// The same on every node and in every version, unlike a hash from the standard library.
fn generated_for(id: PlayerId) -> Name {
    let names = ADJECTIVES.len() * ANIMALS.len();
    let number = id.as_str().bytes().fold(0, |sum, byte| (sum * 131 + usize::from(byte)) % names);
    let (adjective, animal) = (ADJECTIVES[number / ANIMALS.len()], ANIMALS[number % ANIMALS.len()]);
    Name::from_store(&format!("{adjective} {animal}"))
}
