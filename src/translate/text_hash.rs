//! Telling whether two texts are the same, after a translator's program has saved one of them.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

use super::segment::unwrapped;

/// A hash of a text that rewrapping does not change. It is written as eight hex digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TextHash(u32);

impl TextHash {
    /// The characters that a file cannot carry do not count, and neither does how letters are composed.
    pub fn of(text: &str) -> Self {
        let hash = blake3::hash(unwrapped(composed(&printable(text)).trim()).as_bytes());
        Self(u32::from_be_bytes(std::array::from_fn(|at| hash.as_bytes()[at])))
    }

    /// Its first four digits.
    pub(super) fn short(self) -> u16 {
        (self.0 >> 16) as u16
    }
}

impl fmt::Display for TextHash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:08x}", self.0)
    }
}

impl FromStr for TextHash {
    type Err = ();

    fn from_str(digits: &str) -> Result<Self, ()> {
        u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 8).map(Self).ok_or(())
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
