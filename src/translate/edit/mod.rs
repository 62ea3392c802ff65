//! Changes twins and TOML entries in place, and leaves every other byte as it was saved.
//!
//! A translator's text is never trusted. `screen` parses each new twin on its own, and refuses code or blocks in it.
//! `prose` and `tables` work out the edits. `verify` then parses the edited lesson, and accepts it only if
//! nothing but those twins has changed. `entries` does the same for TOML.

mod entries;
mod lines;
mod prose;
mod screen;
mod tables;
mod verify;

use std::collections::BTreeMap;

pub use entries::{EntryChange, rewrite_entries};

use crate::course::Context;
use crate::ipynb::decode_lesson;
use crate::language::Lang;
use crate::lesson::{Layout, Lesson, Text};

/// Why a text cannot be written. Each message completes "the translation …".
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum EditRefusal {
    #[error("adds a code fence")]
    AddsFence,
    #[error("adds a block, such as another paragraph, a list, a heading or a twin")]
    AddsBlock,
    #[error("adds the value `{0}`, which its source lacks")]
    AddsValue(String),
    #[error("adds a script: {0}")]
    AddsScript(String),
    #[error("adds a link to the file `{0}`, which its source lacks")]
    AddsFile(String),
    #[error("has `{0}` outside a term; write a term as `[[id]]`")]
    BreaksTerm(&'static str),
    #[error("adds a waiver")]
    AddsWaiver,
    #[error("holds the control character U+{:04X}", u32::from(*.0))]
    Control(char),
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("would change the structure of its file")]
    ChangesStructure,
    #[error("has no heading to follow, since the title comes from the front matter or the file's name")]
    NoHeading,
}

/// A new twin for one text of a lesson. Empty Markdown removes the twin.
#[derive(Debug, Clone, Copy)]
pub struct TwinChange<'a> {
    pub text: &'a Text,
    pub markdown: &'a str,
}

/// A lesson after its changes: the bytes to save, and the lesson parsed from them.
pub struct Rewritten {
    pub bytes: Vec<u8>,
    pub lesson: Lesson,
}

/// Twins as they are to be written, by the start of their source and then by language. Empty for none.
type NewTwins = BTreeMap<usize, BTreeMap<Lang, String>>;

/// Applies `changes` to a lesson that has no error, or gives the index of each change that is refused.
/// `context` must have `lang` among its languages, unless the lesson names its own.
pub fn rewrite_twins(
    context: &Context,
    lesson: &Lesson,
    lang: &Lang,
    changes: &[TwinChange<'_>],
) -> Result<Rewritten, Vec<(usize, EditRefusal)>> {
    let (mut checked, mut refused) = (Vec::new(), Vec::new());
    for (index, change) in changes.iter().enumerate() {
        match screen::checked_markdown(context, lesson, lang, change) {
            Ok(markdown) => checked.push(CheckedChange { index, text: change.text, markdown }),
            Err(refusal) => refused.push((index, refusal)),
        }
    }
    let attempt = |changes: &[CheckedChange<'_>]| attempt(context, lesson, lang, changes);
    match attempt(&checked) {
        Ok(rewritten) if refused.is_empty() => return Ok(rewritten),
        Ok(_) => {}
        Err(refusal) => blame(&checked, refusal, &attempt, &mut refused),
    }
    Err(refused)
}

/// A change that `screen` has accepted. `index` is its place among all the changes.
struct CheckedChange<'a> {
    index: usize,
    text: &'a Text,
    markdown: String,
}

fn attempt(
    context: &Context,
    lesson: &Lesson,
    lang: &Lang,
    changes: &[CheckedChange<'_>],
) -> Result<Rewritten, EditRefusal> {
    let mut wanted = NewTwins::new();
    for CheckedChange { text, markdown, .. } in changes {
        wanted.entry(text.source().span.start).or_default().insert(lang.clone(), markdown.clone());
    }
    let mut edits = tables::edits(lesson, lang, &wanted);
    let mut prose = lesson.texts_in_file_order();
    prose.retain(|text| text.source().layout != Layout::Cell);
    let dissolved = prose::dissolve(&lesson.file, &prose, lang, &mut wanted)?;
    for text in prose {
        if let Some(twins) = wanted.get(&text.source().span.start) {
            prose::push_edits(&lesson.file, text, twins, &dissolved, &mut edits);
        }
    }
    edits.extend(dissolved.into_iter().map(lines::removal));

    edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
    if edits.windows(2).any(|pair| pair[0].span.end > pair[1].span.start) {
        return Err(EditRefusal::ChangesStructure);
    }
    let bytes = lesson.file.edited(edits);
    let unreadable = |message: &str| EditRefusal::Unreadable(message.to_owned());
    let file = decode_lesson(lesson.file.path(), &bytes).map_err(|error| unreadable(&error.message))?;
    let mut diagnostics = Vec::new();
    let edited = context.parse_lesson(&file, &mut diagnostics);
    if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        return Err(unreadable(&error.message));
    }
    verify::is_as_wanted(lesson, &edited, &wanted)
        .then_some(Rewritten { bytes, lesson: edited })
        .ok_or(EditRefusal::ChangesStructure)
}

/// Finds by halving which of `changes` made them fail together. If each half passes, all are to blame.
fn blame(
    changes: &[CheckedChange<'_>],
    refusal: EditRefusal,
    attempt: &impl Fn(&[CheckedChange<'_>]) -> Result<Rewritten, EditRefusal>,
    refused: &mut Vec<(usize, EditRefusal)>,
) {
    let known = refused.len();
    if changes.len() > 1 {
        for half in <[_; 2]>::from(changes.split_at(changes.len() / 2)) {
            if let Err(refusal) = attempt(half) {
                blame(half, refusal, attempt, refused);
            }
        }
    }
    if refused.len() == known {
        refused.extend(changes.iter().map(|change| (change.index, refusal.clone())));
    }
}

/// Whether two texts differ in nothing but their wrapping and spacing.
pub fn same_words(one: &str, other: &str) -> bool {
    one.split_ascii_whitespace().eq(other.split_ascii_whitespace())
}

/// Refuses the characters that no lesson, and no XML file, can hold.
pub fn refuse_controls(text: &str) -> Result<(), EditRefusal> {
    let control = text.chars().find(|sign| sign.is_control() && !matches!(sign, '\n' | '\r' | '\t'));
    control.map_or(Ok(()), |control| Err(EditRefusal::Control(control)))
}
