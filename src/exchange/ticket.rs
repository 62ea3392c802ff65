//! The check code that travels with a segment.
//!
//! A file that comes back holds only the reviewer's text. The ticket tells what stood there before, and so who has
//! changed what: the reviewer, the author, or both.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use crate::language::Lang;
use crate::translate::{Segment, State, unwrapped};

/// Written as `ckb:3f9a1c2b:77e0d41a:w`, which no spreadsheet takes for a number or a date.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ticket {
    pub lang: Lang,
    pub source: Print,
    pub target: Print,
    pub standing: Standing,
}

/// A hash of a text, whatever its wrapping.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Print(u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Untranslated,
    Waiting,
    Approved,
}

const LETTERS: [(Standing, &str); 3] =
    [(Standing::Untranslated, "u"), (Standing::Waiting, "w"), (Standing::Approved, "a")];

impl Print {
    /// The characters that a file cannot carry do not count, and neither does how letters are composed.
    pub fn of(text: &str) -> Self {
        let hash = blake3::hash(unwrapped(composed(&printable(text)).trim()).as_bytes());
        Self(u32::from_be_bytes(std::array::from_fn(|at| hash.as_bytes()[at])))
    }
}

/// Some programs save ئ or ê as a letter and a mark.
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

impl Ticket {
    pub fn of(segment: &Segment<'_>, lang: &Lang) -> Self {
        let standing = match segment.state {
            State::Untranslated => Standing::Untranslated,
            State::Awaiting | State::Stale(..) => Standing::Waiting,
            State::Approved(_) => Standing::Approved,
        };
        Self { lang: lang.clone(), source: Print::of(&segment.source), target: Print::of(&segment.target), standing }
    }
}

impl fmt::Display for Ticket {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = LETTERS.iter().find(|(standing, _)| *standing == self.standing).map_or("", |(_, letter)| letter);
        write!(formatter, "{}:{:08x}:{:08x}:{letter}", self.lang, self.source.0, self.target.0)
    }
}

impl FromStr for Ticket {
    type Err = String;

    fn from_str(code: &str) -> Result<Self, String> {
        let read = || {
            let [lang, source, target, letter] = code.trim().split(':').collect::<Vec<_>>()[..] else { return None };
            let print = |digits: &str| u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 8).map(Print);
            let (standing, _) = *LETTERS.iter().find(|(_, known)| known.eq_ignore_ascii_case(letter))?;
            Some(Self { lang: lang.parse().ok()?, source: print(source)?, target: print(target)?, standing })
        };
        read().ok_or_else(|| "its check code is missing or damaged".to_owned())
    }
}
