//! Works out what a reply does to a course, without writing anything.
//!
//! `compare` keeps the answers that say something new, and refuses those that the course has moved on from. `draft`
//! edits the files in memory and reads the course again from them, with `entries` for the TOML. `record` then adds the
//! approvals and comments, against the text as it will be.

mod compare;
mod draft;
mod entries;
mod record;

use std::collections::BTreeMap;

use super::reply::{Answer, Reply, Verdict};
use super::ticket::printable;
use crate::course::Course;
use crate::disk::Replacement;
use crate::language::Lang;
use crate::source::Diagnostic;
use crate::translate::{Catalogue, Home, Segment, Signature, unwrapped};

/// What a reply does, leaving out what is `refused`.
#[derive(Default)]
pub struct Import {
    pub files: Vec<Replacement>,
    pub refused: Vec<Diagnostic>,
    pub edits: Vec<Edited>,
    /// The language, if the course did not have it.
    pub added_language: Option<Lang>,
    pub approved: usize,
    pub reopened: usize,
    /// Approvals that are not recorded, since nobody is named.
    pub unsigned: usize,
    /// What each new comment is about, and its text.
    pub comments: Vec<(String, String)>,
}

pub struct Edited {
    pub subject: String,
    /// Either is empty if there is no translation.
    pub old: String,
    pub new: String,
}

/// What a reviewer wants done with one segment.
struct Request<'a> {
    answer: &'a Answer,
    segment: &'a Segment<'a>,
    /// `None` leaves the translation as it is.
    target: Option<&'a str>,
    verdict: Option<Verdict>,
    avoid: &'a [String],
    comment: String,
}

/// `course` must have no error.
pub fn import(course: &Course, reply: &Reply, signature: &Signature) -> Result<Import, Diagnostic> {
    let Some(lang) = language_of(reply)? else { return Ok(Import::default()) };
    let catalogue = Catalogue::new(course, lang);
    let mut import = Import::default();
    let mut requests = compare::requests(&catalogue, reply, &mut import.refused);
    // Each round takes out what it refuses, so that one run names it all.
    let draft = loop {
        match draft::Draft::new(&catalogue, &requests)? {
            Ok(draft) => break draft,
            Err(refusals) => {
                for (index, reason) in refusals.into_iter().collect::<BTreeMap<_, _>>() {
                    let request = &mut requests[index];
                    import.refused.push(refusal(
                        reply,
                        request.answer,
                        Some(request.segment),
                        &format!("its translation {reason}"),
                    ));
                    (request.target, request.verdict, request.avoid) = (None, None, &[]);
                }
            }
        }
    };
    let edited = |request: &Request<'_>| {
        let (old, new) = (printable(&request.segment.target), printable(&unwrapped(request.target?)));
        Some(Edited { subject: subject(request.segment, lang), old, new })
    };
    import.edits = requests.iter().filter_map(edited).collect();
    import.added_language = draft.adds_language.then(|| lang.clone());
    import.files = draft.files;
    record::add(&Catalogue::new(&draft.course, lang), &catalogue, &requests, signature, &mut import)?;
    Ok(import)
}

fn language_of(reply: &Reply) -> Result<Option<&Lang>, Diagnostic> {
    let Some(lang) = reply.answers.first().map(|answer| &answer.ticket.lang) else { return Ok(None) };
    match reply.answers.iter().find(|answer| answer.ticket.lang != *lang) {
        None => Ok(Some(lang)),
        Some(Answer { place, ticket, .. }) => {
            let message = format!("{} is in `{lang}`, but its {place} is in `{}`", reply.path.display(), ticket.lang);
            Err(Diagnostic::error(message).hint("import each language from a file of its own"))
        }
    }
}

/// A segment as its author finds it: by its file, and its line or its id.
fn subject(segment: &Segment<'_>, lang: &Lang) -> String {
    let file = segment.home.file(lang);
    printable(&match segment.home {
        Home::Twin { page, text, .. } => format!("{file}:{}", page.lesson.file.position(text.source().span.start).line),
        _ => format!("{file} ({})", segment.id),
    })
}

/// Names the segment, and quotes the reviewer, whose words would otherwise be lost to the author.
fn refusal(reply: &Reply, answer: &Answer, segment: Option<&Segment<'_>>, reason: &str) -> Diagnostic {
    const QUOTED: usize = 400;
    let quoted = |text: &str| format!("“{}”", printable(&unwrapped(text)).chars().take(QUOTED).collect::<String>());
    let mut hint = format!("{} of {} has {}", answer.place, reply.path.display(), quoted(&answer.target));
    let parts = [("for the source", answer.source.as_deref()), ("with the comment", Some(&*answer.comment))];
    for (label, text) in
        parts.into_iter().filter_map(|(label, text)| Some((label, text.filter(|text| !text.trim().is_empty())?)))
    {
        hint += &format!("\n{label} {}", quoted(text));
    }
    let error = Diagnostic::error(printable(&format!("refused `{}`: {reason}", answer.id))).hint(hint);
    match segment.map(|segment| &segment.home) {
        Some(Home::Twin { page, text, .. }) => {
            error.at(&page.lesson.file, text.shown(&answer.ticket.lang).span.clone())
        }
        _ => error,
    }
}
