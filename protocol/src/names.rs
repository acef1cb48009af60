//! The words of generated names, which are an adjective, a space and an animal.
//!
//! They are part of the protocol so that a client can show such a name in its reader's language.

#[rustfmt::skip]
pub const ADJECTIVES: &[&str] = &[
    "Agile", "Amber", "Azure", "Bold", "Bouncy", "Brave", "Breezy", "Bright", "Brisk", "Busy",
    "Calm", "Careful", "Cheery", "Clever", "Cosmic", "Cosy", "Crimson", "Curious", "Dancing",
    "Daring", "Dreamy", "Eager", "Fair", "Fluffy", "Friendly", "Frosty", "Gentle", "Golden",
    "Graceful", "Happy", "Honest", "Humble", "Jade", "Jolly", "Keen", "Kind", "Lively", "Loyal",
    "Lucky", "Mighty", "Misty", "Nimble", "Noble", "Patient", "Playful", "Polite", "Proud",
    "Quiet", "Roaming", "Silver", "Singing", "Sleepy", "Snowy", "Starry", "Steady", "Sunny",
    "Swift", "Tidy", "Wise", "Witty",
];

#[rustfmt::skip]
pub const ANIMALS: &[&str] = &[
    "Alpaca", "Antelope", "Badger", "Bear", "Beaver", "Bee", "Bison", "Butterfly", "Camel", "Cat",
    "Cheetah", "Crab", "Crane", "Cricket", "Deer", "Dolphin", "Dove", "Dragon", "Eagle",
    "Elephant", "Falcon", "Firefly", "Flamingo", "Fox", "Frog", "Gecko", "Giraffe", "Goldfish",
    "Hamster", "Hedgehog", "Heron", "Hippo", "Horse", "Kangaroo", "Koala", "Lark", "Lion", "Lynx",
    "Magpie", "Octopus", "Otter", "Owl", "Panda", "Parrot", "Peacock", "Penguin", "Rabbit",
    "Raccoon", "Robin", "Seahorse", "Seal", "Sparrow", "Squirrel", "Starfish", "Swan", "Tiger",
    "Walrus", "Whale", "Wolf", "Zebra",
];
