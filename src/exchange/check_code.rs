//! The check code that travels with a segment.
//!
//! A file that comes back holds only the reviewer's text. The check code tells what stood there before, and so who has
//! changed what: the reviewer, the author, or both.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::language::Lang;
use crate::translate::{ReviewState, Segment, unwrapped};

/// Written as `ckb:3f9a1c2b:77e0d41a:w`, which no spreadsheet takes for a number or a date.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CheckCode {
    pub lang: Lang,
    pub source: TextHash,
    pub target: TextHash,
    pub state: SentState,
}

/// A hash of a text that rewrapping does not change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TextHash(u32);

/// The segment's review state when it was exported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SentState {
    Untranslated,
    Waiting,
    Approved,
}

const LETTERS: [(SentState, &str); 3] =
    [(SentState::Untranslated, "u"), (SentState::Waiting, "w"), (SentState::Approved, "a")];

impl TextHash {
    /// The characters that a file cannot carry do not count, and neither does how letters are composed.
    pub fn of(text: &str) -> Self {
        let hash = blake3::hash(unwrapped(composed(&printable(text)).trim()).as_bytes());
        Self(u32::from_be_bytes(std::array::from_fn(|at| hash.as_bytes()[at])))
    }
}

/// `text` in Unicode NFC. Some programs save ئ or ê as a letter and a mark.
pub fn composed(text: &str) -> String {
    if is_nfc_quick(text.chars()) == IsNormalized::Yes { text.to_owned() } else { text.nfc().collect() }
}

/// `text` without the control characters that XML forbids and terminals obey.
pub fn printable(text: &str) -> String {
    text.replace(
        |sign: char| (sign.is_control() && !matches!(sign, '\n' | '\t')) || matches!(sign, '\u{FFFE}' | '\u{FFFF}'),
        "",
    )
}

impl CheckCode {
    pub fn of(segment: &Segment<'_>, lang: &Lang) -> Self {
        let state = match segment.state {
            ReviewState::Untranslated => SentState::Untranslated,
            ReviewState::Awaiting | ReviewState::Stale(..) => SentState::Waiting,
            ReviewState::Approved(_) => SentState::Approved,
        };
        Self { lang: lang.clone(), source: TextHash::of(&segment.source), target: TextHash::of(&segment.target), state }
    }
}

impl fmt::Display for CheckCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = LETTERS.iter().find(|(state, _)| *state == self.state).map_or("", |(_, letter)| letter);
        write!(formatter, "{}:{:08x}:{:08x}:{letter}", self.lang, self.source.0, self.target.0)
    }
}

impl FromStr for CheckCode {
    type Err = String;

    fn from_str(code: &str) -> Result<Self, String> {
        let read = || {
            let [lang, source, target, letter] = code.trim().split(':').collect::<Vec<_>>()[..] else { return None };
            let hash = |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 8).map(TextHash);
            let (state, _) = *LETTERS.iter().find(|(_, known)| known.eq_ignore_ascii_case(letter))?;
            Some(Self { lang: lang.parse().ok()?, source: hash(source)?, target: hash(target)?, state })
        };
        read().ok_or_else(|| "its check code is missing or damaged".to_owned())
    }
}
