//! The two sides of a segment as plain words, with the terms that each uses.

use super::{Passage, PlainText, Segment, SegmentOrigin};
use crate::course::Glossary;
use crate::language::Lang;

impl Segment<'_> {
    /// What `read` makes of the source, and of the translation into `lang`, which may be empty.
    pub fn read_passages<'g, T>(
        &self,
        glossary: &'g Glossary,
        lang: &Lang,
        read: impl Fn(&Passage<'_, 'g>) -> T,
    ) -> [T; 2] {
        [(&self.source_lang, &self.source), (lang, &self.target)].map(|(lang, words)| match &self.origin {
            SegmentOrigin::Twin { text, .. } if let Some(version) = text.version(lang) => {
                read(&Passage::of(&PlainText::new(version, glossary), glossary))
            }
            _ => read(&Passage::plain(&without_placeholders(words), lang, glossary)),
        })
    }
}

/// The names of placeholders are not words.
pub(super) fn without_placeholders(sentence: &str) -> String {
    sentence.split(['{', '}']).step_by(2).collect::<Vec<_>>().join("|")
}
