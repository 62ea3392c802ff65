//! Fits a Sorani ending to the word before it: نۆدەکە, but گرێکە.
//!
//! The review desk is given [`ENDINGS`], and `templates/desk/endings.js` applies it by the same rules.
//! `tests/translate/endings.tsv` holds both to the same cases.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::fold::{TATWEEL, ZWNJ, ends_in_open_vowel};
use super::{Lang, Script, Spelling, is_ending, words};

/// How an ending starts after a consonant, after ا ە ۆ ێ, after the vowel ی, and after یی, where a third ی is not
/// written. A final `$` says that the row is for a whole ending.
pub const ENDINGS: [[&str; 4]; 13] = [
    // "Is a" and "from a", which start like "the" after ی.
    ["ێکە$", "یەکە$", "یەکە$", "ەکە$"],
    ["ێکەوە$", "یەکەوە$", "یەکەوە$", "ەکەوە$"],
    ["ەکان", "کان", "یەکان", "ەکان"],
    ["ەکە", "کە", "یەکە", "ەکە"],
    ["ێک", "یەک", "یەک", "ەک"],
    ["ەوە", "وە", "یەوە", "ەوە"],
    ["ان", "یان", "یان", "ان"],
    ["یش", "ش", "ش", "ش"],
    ["ەتی", "یەتی", "یەتی", "ەتی"],
    ["ە", "یە", "یە", "ە"],
    // "Their", "is its" and the ezafe keep their ی after a consonant.
    ["یان", "یان", "یان", "ان"],
    ["یەتی", "یەتی", "یەتی", "ەتی"],
    ["ی", "ی", "ی", ""],
];

/// What a glossary may say of a term whose spelling leaves its last sound open, as a final وو does. It says nothing of
/// a word that ends in neither و nor ی, so it does no harm after the term has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FinalSound {
    Consonant,
    Vowel,
}

impl Lang {
    /// `text`, which directly follows `word`, with the ending that starts it fitted to that word. Other text stays as
    /// it is typed, and so does an ending after a digit or a Latin letter.
    pub fn fit_ending<'t>(&self, word: &str, sound: Option<FinalSound>, text: &'t str) -> Cow<'t, str> {
        let fitted = || {
            let columns = columns(word, sound)?;
            let bare = text.trim_start_matches(TATWEEL);
            let (typed, rest) = bare.split_at(words(bare).next().filter(|first| first.start == 0)?.end);
            let ending = self.fitted(&Spelling::Sorani.fold(typed), columns)?;
            let is_respelt = ending != Spelling::Sorani.fold(typed);
            Some(if is_respelt { format!("{ending}{rest}").into() } else { bare.into() })
        };
        self.may_start_with_ending(text).then(fitted).flatten().unwrap_or(text.into())
    }

    /// A quick test, which spares most texts the search for the word before them.
    pub fn may_start_with_ending(&self, text: &str) -> bool {
        text.starts_with(|first| ('\u{620}'..='\u{6FF}').contains(&first)) && self.spelling() == Spelling::Sorani
    }

    /// The folded `typed` in the first of `columns`, unless it is in one of them already. `None` if it is no ending.
    fn fitted(&self, typed: &str, columns: &[usize]) -> Option<String> {
        let is_whole_ending = |ending: &str| {
            is_ending(ending, self.suffixes())
                || ending.strip_suffix('و').is_some_and(|before| is_ending(before, self.suffixes()))
        };
        let marked = format!("{typed}$");
        let readings =
            ENDINGS.iter().flat_map(|row| row.iter().enumerate().map(move |(column, form)| (row, column, form)));
        let readings = readings.filter(|(.., form)| !form.is_empty()).filter_map(|(row, column, form)| {
            let rest = marked.strip_prefix(form)?;
            let in_column = |column: usize| format!("{}{rest}", row[column]).replace('$', "");
            let fits = columns.contains(&column);
            let length = form.trim_end_matches('$').len();
            // On its own, ەکە is "the".
            let is_reading = is_whole_ending(&in_column(0)) && (column != 3 || !form.ends_with('$'));
            is_reading.then(|| ((length, fits), in_column(if fits { column } else { columns[0] })))
        });
        // The longest form says which ending it is. Of equals, one that fits comes first, and then the table's order.
        let best = readings.min_by_key(|(rank, _)| std::cmp::Reverse(*rank));
        best.map(|(_, ending)| ending).or_else(|| is_whole_ending(typed).then(|| typed.to_owned()))
    }
}

/// The columns of [`ENDINGS`] that are right after `word`, the usual one first. `None` if it ends in no Kurdish letter.
fn columns(word: &str, sound: Option<FinalSound>) -> Option<&'static [usize]> {
    let word = word.trim_end_matches(|last| matches!(last, ' ' | ZWNJ..='\u{200F}' | '\u{2066}'..='\u{2069}'));
    word.chars().next_back().filter(|&last| Script::of(last) == Some(Script::Arabic))?;
    let word = Spelling::Sorani.fold(&word[words(word).last()?]);
    let (last, _) = word.char_indices().next_back()?;
    let (before, last) = word.split_at(last);
    Some(match (sound, last) {
        (Some(FinalSound::Consonant), "و" | "ی") => &[0],
        (_, "ی") if before.ends_with('ی') => &[3],
        _ if ends_in_open_vowel(&word) => &[1],
        (Some(FinalSound::Vowel), "و" | "ی") => &[2],
        (None, "ی") if !ends_in_open_vowel(before) => &[2],
        (None, "و") if !ends_in_open_vowel(before) => &[0, 2],
        _ => &[0],
    })
}
