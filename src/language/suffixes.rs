//! The endings that a word may take and still be that word.

use super::fold::ends_in_open_vowel;
use super::{Lang, Spelling};

/// An ending is at most one suffix from each slot, in order. All are [folded](Spelling::fold).
pub type SuffixSlots = &'static [&'static [&'static str]];

const SORANI: SuffixSlots = &[
    // Degree and derivation
    &["تر", "ترین", "بوون", "کردن", "کراو", "دار", "یی", "گەل"],
    // Article and plural
    &["ەکە", "یەکە", "کە", "ەکان", "یەکان", "کان", "ێک", "یەک", "ان", "یان"],
    // Demonstrative and linker
    &["ە", "یە"],
    // "Also"
    &["یش", "ش"],
    // Ezafe and possessive
    &["ی", "م", "ت", "مان", "تان", "یان"],
    // "Also" follows a possessive too.
    &["یش", "ش"],
    // Postposition
    &["دا", "ەوە", "یەوە", "وە"],
    // Copula
    &["ە", "یە", "ن", "ەتی", "یەتی"],
];

const PERSIAN: SuffixSlots = &[
    &["تر", "ترین", "بودن"],
    &["ها", "ان", "یان", "ات"],
    &["ی", "ای", "یی"],
    &["م", "ت", "ش", "اش", "مان", "تان", "شان"],
    &["ست", "ند", "اند"],
];

const KURMANJI: SuffixSlots = &[
    &["tir", "tirîn"],
    &["ek", "yek", "k", "in", "yin"],
    &["a", "ê", "î", "e", "ên", "an", "ya", "yê", "yî", "ye", "yên", "yan", "n"],
];

const ENGLISH: SuffixSlots = &[&["s", "es"]];

/// Endings of the singular and the plural that [`ENGLISH`] cannot derive from one another.
const ENGLISH_PLURALS: [(&str, &str); 7] = [
    ("y", "ies"),
    ("ex", "ices"),
    ("ix", "ices"),
    ("af", "aves"),
    ("sis", "ses"),
    ("child", "children"),
    ("ion", "ia"),
];

impl Lang {
    /// Empty for a language whose grammar wana does not know.
    pub fn suffixes(&self) -> SuffixSlots {
        match (self.spelling(), self.primary()) {
            (Spelling::Sorani, _) => SORANI,
            (Spelling::Persian, _) => PERSIAN,
            (_, "ku" | "kmr") => KURMANJI,
            (_, "en") => ENGLISH,
            _ => &[],
        }
    }

    /// Whether the folded `stem` and `rest` are one word and its ending.
    pub(super) fn is_inflection(&self, stem: &str, rest: &str, slots: SuffixSlots) -> bool {
        let is_sorani = !rest.is_empty() && !rest.is_ascii() && self.spelling() == Spelling::Sorani;
        if !is_sorani {
            return is_ending(rest, slots);
        }
        // No vowel follows another, so one of them is a folded h: بەرهەم is no form of بەرە.
        let has_h = (ends_in_open_vowel(stem) && rest.starts_with(['ە', 'ێ', 'ا'])) || rest.contains("ەە");
        // "And" is often typed onto the word before it, but بەرەو is a word of its own.
        let before_and = rest.strip_suffix('و').filter(|before| !before.is_empty() || !stem.ends_with('ە'));
        !has_h && (is_ending(rest, slots) || before_and.is_some_and(|before| is_ending(before, slots)))
    }

    /// The folded `word` of a term without what changes when the term is inflected. In a Sorani phrase that is the
    /// ezafe: کۆستی هەنگاو becomes کۆستەکانی هەنگاو.
    pub(super) fn stem<'a>(&self, word: &'a str, ends_phrase: bool) -> &'a str {
        let endings: &[&str] = match self.spelling() {
            Spelling::Sorani if ends_phrase => &["ەکان"],
            Spelling::Sorani => &["ەکانی", "ێکی", "یەکی", "ی"],
            Spelling::Persian if !ends_phrase => &["ی"],
            Spelling::Other if !ends_phrase && self.suffixes() == KURMANJI => &["ya", "yê", "ên", "a", "ê"],
            _ => &[],
        };
        let is_long = |stem: &&str| stem.chars().count() >= 2;
        endings.iter().find_map(|ending| word.strip_suffix(ending).filter(is_long)).unwrap_or(word)
    }

    /// Whether a word of a phrase may have an ending before the folded word `next`. "Steps cost" is no "step cost".
    pub(super) fn inflects_before(&self, next: &str) -> bool {
        next == "of" || self.primary() != "en"
    }

    /// Whether the folded `word` may stand between the words of a phrase, as in کۆستی هەموو هەنگاوەکان.
    pub(super) fn may_part_phrase(&self, word: &str) -> bool {
        let determiners: &[&str] = match self.spelling() {
            Spelling::Sorani => &["ەەموو", "ەەر", "ەەردوو", "ەەمان", "ئەم", "ئەو", "یەک"],
            Spelling::Persian => &["همه", "هر", "این", "آن", "یک"],
            Spelling::Other => &[],
        };
        determiners.contains(&word)
    }

    /// A second stem of `word`, where an ending changes the word itself.
    pub(super) fn other_stem(&self, word: &str) -> Option<String> {
        let changes: &[(&str, &str)] = match self.primary() {
            "en" => &ENGLISH_PLURALS,
            // A third ی in a row is not written: قووڵایی and یەک make قووڵاییەک.
            "ckb" => &[("یی", "ی")],
            "ku" | "kmr" => &[("î", "i")],
            _ => &[],
        };
        changes.iter().find_map(|(plain, changed)| Some(format!("{}{changed}", word.strip_suffix(plain)?)))
    }
}

/// Whether all of the folded `rest` of a word is suffixes.
pub fn is_ending(rest: &str, slots: SuffixSlots) -> bool {
    let fills = |(at, slot): (usize, &&[&str])| {
        // One byte rules out most suffixes, and is much quicker to compare.
        let likely = slot.iter().filter(|suffix| rest.as_bytes().get(suffix.len() - 1) == suffix.as_bytes().last());
        likely.filter_map(|suffix| rest.strip_prefix(suffix)).any(|rest| is_ending(rest, &slots[at + 1..]))
    };
    rest.is_empty() || slots.iter().enumerate().any(fills)
}
