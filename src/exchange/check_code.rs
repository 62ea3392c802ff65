//! The check code that travels with a segment.
//!
//! A file that comes back holds only the reviewer's text. The check code tells what stood there before, and so who has
//! changed what: the reviewer, the author, or both.

use std::fmt;
use std::str::FromStr;

use crate::course::Timestamp;
use crate::language::Lang;
use crate::translate::{Catalogue, Neighbours, ReviewState, Segment};
pub use crate::translate::{TextHash, composed, printable};

/// Written as `ckb:3f9a1c2b:77e0d41a:w:TIME:NEIGHBOURS:TERMS`, which no spreadsheet takes for a number or a date.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CheckCode {
    pub lang: Lang,
    pub source: TextHash,
    pub target: TextHash,
    pub state: SentState,
    /// `None` in a code from wana 0.1, which has only the first four parts.
    pub context: Option<SentContext>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SentContext {
    /// The time of the record's last event. Whatever answers this code came later.
    pub latest: Timestamp,
    pub near: Option<Neighbours>,
    /// The [`wording_hash`] of each of the segment's terms.
    pub terms: Vec<TextHash>,
}

/// The segment's review state when it was exported.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SentState {
    Untranslated,
    Waiting,
    Approved,
}

const LETTERS: [(SentState, &str); 3] =
    [(SentState::Untranslated, "u"), (SentState::Waiting, "w"), (SentState::Approved, "a")];

pub fn wording_hash(id: &str, [source, target]: &[String; 2]) -> TextHash {
    TextHash::of(&format!("{id} | {source} | {target}"))
}

impl CheckCode {
    pub fn of(catalogue: &Catalogue<'_>, segment: &Segment<'_>, latest: Timestamp) -> Self {
        let state = match segment.state {
            ReviewState::Untranslated => SentState::Untranslated,
            ReviewState::Awaiting | ReviewState::Stale(..) => SentState::Waiting,
            ReviewState::Approved(_) => SentState::Approved,
        };
        let terms = catalogue.wordings(segment).iter().map(|(id, wording)| wording_hash(id, wording)).collect();
        let context = Some(SentContext { latest, near: catalogue.neighbours(segment), terms });
        let [source, target] = [&segment.source, &segment.target].map(|text| TextHash::of(text));
        Self { lang: catalogue.lang.clone(), source, target, state, context }
    }

    pub fn near(&self) -> Option<Neighbours> {
        self.context.as_ref()?.near
    }
}

impl fmt::Display for CheckCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = LETTERS.iter().find(|(state, _)| *state == self.state).map_or("", |(_, letter)| letter);
        write!(formatter, "{}:{}:{}:{letter}", self.lang, self.source, self.target)?;
        let Some(SentContext { latest, near, terms }) = &self.context else { return Ok(()) };
        let near = near.map(|near| near.to_string()).unwrap_or_default();
        let terms: Vec<String> = terms.iter().map(TextHash::to_string).collect();
        write!(formatter, ":{:x}:{near}:{}", latest.millis(), terms.join("."))
    }
}

impl FromStr for CheckCode {
    type Err = String;

    fn from_str(code: &str) -> Result<Self, String> {
        let read = || {
            let parts: Vec<&str> = code.trim().split(':').collect();
            let (&[lang, source, target, letter], rest) = parts.split_first_chunk()?;
            let context = match *rest {
                [] => None,
                [latest, near, terms] => Some(SentContext {
                    latest: Timestamp::from_millis(i64::from_str_radix(latest, 16).ok()?)?,
                    near: (!near.is_empty()).then(|| near.parse()).transpose().ok()?,
                    terms: terms.split_terminator('.').map(str::parse).collect::<Result<_, _>>().ok()?,
                }),
                _ => return None,
            };
            let (state, _) = *LETTERS.iter().find(|(_, known)| known.eq_ignore_ascii_case(letter))?;
            Some(Self {
                lang: lang.parse().ok()?,
                source: source.parse().ok()?,
                target: target.parse().ok()?,
                state,
                context,
            })
        };
        read().ok_or_else(|| "its check code is missing or damaged".to_owned())
    }
}
