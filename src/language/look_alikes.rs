//! Letters that look right and are not: what Arabic keyboards, old fonts and PDF files leave in Kurdish and Persian.

use std::ops::Range;
use std::sync::LazyLock;

use super::Spelling;
use super::fold::{FATHA, HAMZA_ABOVE, KASRA, ZWNJ, legacy_letter};

const ARABIC_BLOCK: usize = 0x600;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LookAlike {
    pub range: Range<usize>,
    /// What was probably meant, if one letter can be named.
    pub meant: Option<char>,
    /// Whether `meant` is certain, so that no person need look.
    pub is_safe: bool,
    /// What is wrong, as a noun phrase.
    pub cause: &'static str,
}

impl Spelling {
    pub fn look_alikes(self, text: &str) -> Vec<LookAlike> {
        let mut found = Vec::new();
        if self == Self::Other {
            return found;
        }
        let suspects = self.suspects();
        let is_suspect = |letter: char| {
            suspects.get((letter as usize).wrapping_sub(ARABIC_BLOCK)).copied().unwrap_or(letter >= '\u{FB50}')
        };
        for (at, letter) in text.char_indices().filter(|&(_, letter)| is_suspect(letter)) {
            // An old font's letter is found by its mark, which is rare where the letter is not.
            if let Some(seat) = text[..at].chars().next_back().filter(|_| matches!(letter, FATHA | KASRA)) {
                let (range, cause) = (at - seat.len_utf8()..at + letter.len_utf8(), "a letter from an old font");
                found.extend(legacy_letter(seat, letter).map(|meant| LookAlike {
                    range,
                    meant: Some(meant),
                    is_safe: false,
                    cause,
                }));
                continue;
            }
            let (before, after) = (&text[..at], &text[at + letter.len_utf8()..]);
            let (last, next) = (before.chars().next_back().filter(is_in_word), after.chars().next().filter(is_in_word));
            let verdict = if self == Self::Sorani { in_sorani(last, letter, next) } else { in_persian(letter) };
            let Some((letters, meant, is_safe, cause)) = verdict.or_else(|| in_both(letter, next)) else { continue };
            let range = at..at + text[at..].chars().take(letters).map(char::len_utf8).sum::<usize>();
            found.push(LookAlike { range, meant, is_safe, cause });
        }
        if !found.is_empty() && text.contains("://") {
            let addresses = addresses(text);
            found.retain(|found| {
                let next = addresses.partition_point(|address| address.end <= found.range.start);
                addresses.get(next).is_none_or(|address| address.start > found.range.start)
            });
        }
        found
    }

    /// Which characters of the Arabic block need a closer look.
    fn suspects(self) -> &'static [bool; 256] {
        static TABLES: LazyLock<[[bool; 256]; 2]> = LazyLock::new(|| {
            let table = |letters: &str| {
                std::array::from_fn(|at| letters.chars().any(|letter| letter as usize == ARABIC_BLOCK + at))
            };
            ["كيىهةۀؤروثضط\u{64E}\u{650}", "كيىە"].map(table)
        });
        &TABLES[usize::from(self == Self::Persian)]
    }
}

/// Where web addresses are typed out in `text`.
fn addresses(text: &str) -> Vec<Range<usize>> {
    let mut end = 0;
    let place = |token: &str| {
        end += token.len();
        token.contains("://").then(|| end - token.len()..end)
    };
    text.split_inclusive(char::is_whitespace).filter_map(place).collect()
}

/// The number of letters at fault, then the fields of a [`LookAlike`].
type Correction = Option<(usize, Option<char>, bool, &'static str)>;

fn is_in_word(character: &char) -> bool {
    matches!(*character, '\u{620}'..='\u{65F}' | '\u{66E}'..='\u{6D3}' | '\u{6D5}' | ZWNJ)
}

fn in_both(letter: char, next: Option<char>) -> Correction {
    match (letter, next) {
        ('ي', Some(HAMZA_ABOVE)) => Some((2, Some('ئ'), true, "a hamza typed apart from its seat")),
        ('ك', _) => Some((1, Some('ک'), true, "the Arabic kaf")),
        ('ي' | 'ى', _) => Some((1, Some('ی'), true, "the Arabic yeh")),
        ('\u{FB50}'..='\u{FD3D}' | '\u{FE70}'..='\u{FEFC}', _) => {
            Some((1, None, false, "a fixed shape of a letter, as copied from a PDF"))
        }
        _ => None,
    }
}

fn in_persian(letter: char) -> Correction {
    (letter == 'ە').then_some((1, Some('ه'), false, "the Kurdish vowel ە"))
}

fn in_sorani(last: Option<char>, letter: char, next: Option<char>) -> Correction {
    let doubt = |letters, meant, cause| Some((letters, Some(meant), false, cause));
    match (last, letter, next) {
        (_, 'ه', Some(ZWNJ)) => Some((2, Some('ە'), true, "ه and a non-joiner for the vowel ە")),
        // No vowel follows another, so there it is a real h, as in گوناه.
        (Some(last), 'ه', None) if !"اەۆێ".contains(last) => doubt(1, 'ە', "ه at the end of a word"),
        (_, 'ة' | 'ۀ', _) => doubt(1, 'ە', "a letter that Sorani lacks"),
        (_, 'ؤ', _) => doubt(1, 'ۆ', "a letter that Sorani lacks"),
        (_, 'ث' | 'ض' | 'ط', _) => {
            Some((1, None, false, "a letter that Sorani lacks, and old fonts use for پ, چ or گ"))
        }
        (None, 'ر', Some(next)) if next != KASRA => doubt(1, 'ڕ', "ر at the start of a word"),
        (None, 'و', Some('و')) => doubt(2, 'و', "وو at the start of a word"),
        _ => None,
    }
}
