use std::sync::Arc;

use noughts_protocol::{ADJECTIVES, ANIMALS, ErrorCode, Refusal};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use super::Chance;
use super::bot_names::passes_for_the_bot;

const MAX_CHARACTERS: usize = 32;
/// More than any script stacks on a letter, and too few to spill over the lines around it.
const MAX_STACKED_MARKS: usize = 4;
/// Invisible, but Persian, Indic scripts and emoji are spelled with them.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];
/// Letters and symbols that draw nothing.
const BLANKS: [char; 5] = ['\u{115f}', '\u{1160}', '\u{2800}', '\u{3164}', '\u{ffa0}'];

/// The only text that players write.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Name(Arc<str>);

impl Name {
    pub(crate) fn generate(chance: &Chance) -> Name {
        Name(format!("{} {}", chance.pick(ADJECTIVES), chance.pick(ANIMALS)).into())
    }

    pub(crate) fn parse(typed: &str) -> Result<Name, Refusal> {
        let refuse = |cause: &str| Err(Refusal::bad_request(format!("name: {cause}")));
        let typed = trim_pasted(typed);
        if let Some(hidden) = typed.chars().find(|&c| is_hidden(c)) {
            let code = u32::from(hidden);
            return refuse(&format!("U+{code:04X} is a control or invisible character"));
        }
        let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if name.chars().count() > MAX_CHARACTERS {
            return refuse(&format!("longer than {MAX_CHARACTERS} characters"));
        }
        if name.chars().all(|c| c == ' ' || is_mark(c) || JOINERS.contains(&c)) {
            return refuse("needs a visible character");
        }
        if name.split(|c| !is_mark(c)).any(|marks| marks.chars().count() > MAX_STACKED_MARKS) {
            return refuse("too many accents on one letter");
        }
        if passes_for_the_bot(&name) {
            return Err(Refusal::new(ErrorCode::NameReserved, "name: that is the bot's"));
        }
        Ok(Name(name.into()))
    }

    /// Part of a name, tidied as a whole one would be, and again with full-width letters made plain.
    pub(crate) fn spellings_of_part(typed: &str) -> [String; 2] {
        let words = trim_pasted(typed).split_whitespace().collect::<Vec<_>>().join(" ");
        let shown = || words.chars().filter(|&c| !is_hidden(c));
        [shown().nfc().collect(), shown().nfkc().collect()]
    }

    /// A name that passed `parse` when it was stored, whatever the rules have become since.
    pub(crate) fn from_store(name: &str) -> Name {
        Name(name.into())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Drops the spaces, byte order marks and zero-width spaces that come along with pasted text.
pub(super) fn trim_pasted(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}')
}

pub(super) fn is_mark(c: char) -> bool {
    c.general_category_group() == GeneralCategoryGroup::Mark
}

fn is_hidden(c: char) -> bool {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
    match c.general_category() {
        Format => !JOINERS.contains(&c),
        Control | LineSeparator | ParagraphSeparator => true,
        _ => BLANKS.contains(&c),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_any_script_are_kept_and_tidied() {
        for name in ["小明", "Zoë", "می\u{200c}خواهم", "क्षत्रिय", "👩\u{200d}🚀", "<b>'; --"]
        {
            assert_eq!(Name::parse(name).unwrap().as_str(), name);
        }
        let pasted = Name::parse("\u{feff} Ada\u{3000}\u{a0} Lovelace\r\n").unwrap();
        assert_eq!(pasted.as_str(), "Ada Lovelace");
        assert!(Name::parse(&"龍".repeat(32)).is_ok());
        assert_eq!(Name::parse(&"e\u{301}".repeat(32)).unwrap().as_str(), "é".repeat(32));
    }

    #[test]
    fn a_refusal_names_its_cause() {
        let cases = [
            ("a\nb", "U+000A"),
            ("a\0", "U+0000"),
            ("evil\u{202e}gnp", "U+202E"),
            ("\u{2066}a", "U+2066"),
            ("\u{3164}", "U+3164"),
            (" ", "visible"),
            ("\u{200d}\u{301}", "visible"),
            ("q\u{301}\u{301}\u{301}\u{301}\u{301}", "accents"),
            (&"龍".repeat(33), "longer"),
        ];
        for (name, cause) in cases {
            assert!(Name::parse(name).unwrap_err().message.contains(cause), "{name:?}");
        }
    }
}
