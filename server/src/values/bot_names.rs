//! The names of the built-in bot, in each of the client's languages, and whatever passes for one.

use std::collections::HashSet;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_security::skeleton;

/// A browser test holds these to the client's language files.
const BOT: [&str; 4] = ["bot", "the bot", "电脑", "電腦"];
const LEVELS: [&str; 11] =
    ["easy", "medium", "hard", "expert", "简单", "中等", "困难", "专家", "簡單", "困難", "專家"];

const SMALL_CAPITALS: &str = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘǫʀꜱᴛᴜᴠᴡxʏᴢ";
/// The A of each alphabet in black circles, black squares and flags, which Unicode leaves whole.
const ENCLOSED: [u32; 3] = [0x1f150, 0x1f170, 0x1f1e6];

static OUTLINES: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let strengths =
        (1..=8).flat_map(|n| [format!("strength {n}"), format!("{n} 级"), format!("{n} 級")]);
    let skills = LEVELS.into_iter().chain([""]).map(String::from).chain(strengths);
    let in_either_order = |skill: String| {
        BOT.into_iter().flat_map(move |bot| [format!("{skill} {bot}"), format!("{bot} {skill}")])
    };
    skills.flat_map(in_either_order).flat_map(|name| outlines(&name)).collect()
});

pub(super) fn passes_for_the_bot(name: &str) -> bool {
    outlines(name).iter().any(|outline| OUTLINES.contains(outline))
}

/// What a name looks like, whatever its width, case, accents and spacing. There are several,
/// because a letter may resemble another in one case only, and `|` may be a letter or an ornament.
fn outlines(name: &str) -> [String; 4] {
    let name: String = name.nfkd().map(plain_letter).collect();
    let bare = letters_and_digits(name.chars());
    [name, bare.to_lowercase(), bare.to_uppercase(), bare].map(|text| {
        let small = String::from_iter(skeleton(&text).map(plain_letter)).to_lowercase();
        // Unicode takes a capital I for an l, so a small one must be too.
        letters_and_digits(skeleton(&small)).replace('i', "l")
    })
}

fn letters_and_digits(text: impl Iterator<Item = char>) -> String {
    use GeneralCategoryGroup::{Letter, Number};
    text.filter(|c| matches!(c.general_category_group(), Letter | Number)).collect()
}

fn plain_letter(c: char) -> char {
    let mut enclosed = ENCLOSED.iter().map(|&a| u32::from(c).wrapping_sub(a) as usize);
    let place = SMALL_CAPITALS.chars().position(|it| it == c).or(enclosed.find(|&it| it < 26));
    place.and_then(|place| ('a'..='z').nth(place)).unwrap_or(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bot_is_known_in_disguise() {
        let disguises = "Hard bot, HARD BOT, hardbot, H a r d_b.o.t!, Bot (Hard), Ｈａｒｄ　ｂｏｔ, \
            Нard bοt, НАRD ВОТ, Hard b0t, Hárd böt, Hard\u{200d}bot, 🤖 Hard bot |, 𝐇𝐚𝐫𝐝 𝐛𝐨𝐭, \
            ʜᴀʀᴅ ʙᴏᴛ, 🅷🅰🆁🅳 🅱🅾🆃, Ⓗard bot, MEDIUM BOT, Med1urn bot, Med|um bot, Bot, \
            Bot: strength ③, 电脑（困难）, 电脑(困难), 困难电脑, 電腦（專家）, 电 脑, 电脑（8级）, Easy 电脑";
        for name in disguises.split(", ") {
            assert!(passes_for_the_bot(name), "{name}");
        }
    }

    #[test]
    fn other_names_are_left_alone() {
        for name in
            ["Abbot", "Robot", "Ada's bot", "Bot 1", "Hard", "Hard hat", "电脑迷", "专家", "🤖"]
        {
            assert!(!passes_for_the_bot(name), "{name}");
        }
    }
}
