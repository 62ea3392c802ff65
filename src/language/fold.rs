//! Words, and the spelling in which two ways of typing one word are equal.
//!
//! Folded text is for comparing only. It is never shown or saved.

use std::ops::Range;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::{Lang, Script, ascii_digit};

pub(super) const TATWEEL: char = '\u{640}';
pub(super) const ZWNJ: char = '\u{200C}';
pub(super) const FATHA: char = '\u{64E}';
pub(super) const KASRA: char = '\u{650}';
pub(super) const HAMZA_ABOVE: char = '\u{654}';

/// Whose spelling rules a language follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Spelling {
    Sorani,
    Persian,
    Other,
}

impl Lang {
    pub fn spelling(&self) -> Spelling {
        match self.primary() {
            "ckb" | "sdh" | "hac" | "ku" | "kmr" if self.script() == Script::Arabic => Spelling::Sorani,
            "fa" => Spelling::Persian,
            _ => Spelling::Other,
        }
    }
}

impl Spelling {
    pub fn fold(self, word: &str) -> String {
        let mut folded = String::with_capacity(word.len());
        self.push_folded(word, &mut folded);
        folded
    }

    /// Adds one of the [`words`] in lower case, with ASCII digits and one letter for each set of look-alikes, and
    /// without tatweel, vowel marks or invisible characters.
    pub fn push_folded(self, word: &str, folded: &mut String) {
        let start = folded.len();
        if word.is_ascii() {
            folded.push_str(word);
            return folded[start..].make_ascii_lowercase();
        }
        let traits = traits();
        if word.chars().all(|letter| traits(letter) & STAYS != 0) {
            folded.push_str(word);
        } else {
            self.push_letters(word, folded);
        }
        if self == Self::Sorani {
            if folded[start..].starts_with('ر') {
                folded.replace_range(start..start + 'ر'.len_utf8(), "ڕ");
            } else if folded[start..].starts_with("وو") {
                folded.remove(start);
            }
        }
    }

    fn push_letters(self, word: &str, folded: &mut String) {
        let start = folded.len();
        for letter in word.chars() {
            if is_silent(letter) {
                if let Some(joined) = folded[start..].chars().next_back().and_then(|last| self.join(last, letter)) {
                    folded.pop();
                    folded.push(joined);
                }
            } else if ('\u{620}'..='\u{6FF}').contains(&letter) {
                folded.push(ascii_digit(letter).unwrap_or(self.letter(letter)));
            } else {
                folded.extend(letter.to_lowercase());
            }
        }
    }

    /// Sorani's vowel ە is typed as any of the letters for h, in any part of a word, so they all fold together.
    fn letter(self, letter: char) -> char {
        match (letter, self) {
            ('ك', _) => 'ک',
            ('ي' | 'ى', _) => 'ی',
            ('ه' | 'ھ' | 'ة', Self::Sorani) => 'ە',
            ('ؤ', Self::Sorani) => 'ۆ',
            ('ۀ' | 'ة' | 'ھ', Self::Persian) => 'ه',
            ('أ' | 'إ', Self::Persian) => 'ا',
            _ => letter,
        }
    }

    /// The one letter that `letter` with `mark` stands for.
    fn join(self, letter: char, mark: char) -> Option<char> {
        match (letter, mark) {
            ('ی', HAMZA_ABOVE) => Some('ئ'),
            (_, '\u{300}'..='\u{36F}') => [letter, mark].into_iter().nfc().next(),
            _ if self == Self::Sorani => legacy_letter(letter, mark),
            _ => None,
        }
    }
}

/// The Sorani letter that old fonts drew for an Arabic letter with a vowel mark.
pub(super) fn legacy_letter(letter: char, mark: char) -> Option<char> {
    match (letter, mark) {
        ('ل', FATHA) => Some('ڵ'),
        ('و', FATHA) => Some('ۆ'),
        ('ی' | 'ي' | 'ى', FATHA) => Some('ێ'),
        ('ر', KASRA) => Some('ڕ'),
        _ => None,
    }
}

/// Whether the folded `word` ends in ا, ە, ۆ or ێ. Folding makes ە of an h too, and after a vowel it is one.
pub(super) fn ends_in_open_vowel(word: &str) -> bool {
    let vowels = word.chars().rev().take_while(|letter| "اەۆێ".contains(*letter)).count();
    vowels > 0 && !(vowels == 2 && word.ends_with('ە'))
}

/// Marks and invisible characters, which belong to a word but are no letters of it.
fn is_silent(character: char) -> bool {
    matches!(character, TATWEEL | '\u{64B}'..='\u{65F}' | '\u{670}' | ZWNJ..='\u{200F}' | '\u{AD}' | '\u{300}'..='\u{36F}')
}

/// Where the words of `text` are. A word ends where the script changes, so `OPENـە` is two, and `A*` keeps its star.
pub fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (traits, mut end) = (traits(), 0);
    std::iter::from_fn(move || {
        let from = end;
        let mut characters = text[from..].char_indices();
        let (start, first) = characters.find(|&(_, first)| traits(first) & STARTS_WORD != 0)?;
        let script = traits(first) & (IN_ARABIC_WORD | IN_OTHER_WORD);
        end = characters.find(|&(_, next)| traits(next) & script == 0).map_or(text.len(), |(at, _)| from + at);
        Some(from + start..end)
    })
}

const STARTS_WORD: u8 = 1;
const IN_ARABIC_WORD: u8 = 2;
const IN_OTHER_WORD: u8 = 4;
/// Every spelling leaves this character as it is.
const STAYS: u8 = 8;

/// Gives the traits of a character. Every letter of a course is asked about, so the common ones are in a table.
fn traits() -> impl Fn(char) -> u8 + Copy {
    const TABLED: usize = 0x700;
    static TABLE: LazyLock<[u8; TABLED]> =
        LazyLock::new(|| std::array::from_fn(|code| char::from_u32(code as u32).map_or(0, traits_of)));
    let table = &*TABLE;
    move |character| table.get(character as usize).copied().unwrap_or_else(|| traits_of(character))
}

#[cold]
fn traits_of(character: char) -> u8 {
    match character {
        TATWEEL => IN_ARABIC_WORD,
        '*' => IN_OTHER_WORD,
        _ if is_silent(character) => IN_ARABIC_WORD | IN_OTHER_WORD,
        _ if Script::of(character) == Some(Script::Arabic) => {
            let stays = [Spelling::Sorani, Spelling::Persian].iter().all(|rules| rules.letter(character) == character);
            STARTS_WORD | IN_ARABIC_WORD | if stays { STAYS } else { 0 }
        }
        _ if character.is_alphanumeric() => STARTS_WORD | IN_OTHER_WORD,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_end_where_the_script_changes() {
        let text = "A*ـی لیستی OPENـە، ٤دا h2 گره\u{200C}ها";
        let found: Vec<&str> = words(text).map(|range| &text[range]).collect();
        assert_eq!(found, ["A*", "ی", "لیستی", "OPEN", "ە", "٤", "دا", "h2", "گره\u{200C}ها"]);
    }

    #[test]
    fn every_way_of_typing_a_word_folds_alike() {
        for typed in ["رێگه\u{200C}كاني", "ڕيَگەکانى", "ڕێـگەکانی"] {
            assert_eq!(Spelling::Sorani.fold(typed), "ڕێگەکانی");
        }
        assert_eq!(Spelling::Sorani.fold("ي\u{654}است"), "ئاست");
        assert_eq!(Spelling::Persian.fold("هزينۀ"), Spelling::Persian.fold("هزینه\u{654}"));
        assert_eq!(Spelling::Other.fold("Re\u{302}"), "rê");
    }
}
