//! Works out what a reply does to a course, without writing anything.
//!
//! `request` keeps the answers that say something new, and refuses those whose text the author has changed since the
//! export. `edited` edits the files in memory and reads the course again from them, with `entries` for the TOML.
//! `record` then adds the approvals and comments, against the text as it will be.

mod edited;
mod entries;
mod record;
mod request;

use std::collections::BTreeMap;

use super::check_code::printable;
use super::reply::{Reply, ReviewerAnswer};
use crate::course::Course;
use crate::disk::Replacement;
use crate::language::Lang;
use crate::source::Diagnostic;
use crate::translate::{Catalogue, Signature, unwrapped};
use request::{ChangeRequest, refusal, subject};

/// What a reply does, leaving out what is `refused`.
#[derive(Default)]
pub struct Import {
    pub files: Vec<Replacement>,
    pub refused: Vec<Diagnostic>,
    pub edits: Vec<TranslationEdit>,
    /// The language, if the course did not have it.
    pub added_language: Option<Lang>,
    pub approved: usize,
    pub reopened: usize,
    /// Approvals that are not recorded, since nobody is named.
    pub unsigned: usize,
    /// What each new comment is about, and its text.
    pub comments: Vec<(String, String)>,
}

pub struct TranslationEdit {
    pub subject: String,
    /// Either is empty if there is no translation.
    pub old: String,
    pub new: String,
}

/// `course` must have no error.
pub fn import(course: &Course, reply: &Reply, signature: &Signature) -> Result<Import, Diagnostic> {
    let Some(lang) = language_of(reply)? else { return Ok(Import::default()) };
    let catalogue = Catalogue::new(course, lang);
    let mut import = Import::default();
    let mut requests = request::requests(&catalogue, reply, &mut import.refused);
    // Refused requests are dropped and the rest tried again, so that one run reports every refusal.
    let edited = loop {
        match edited::EditedCourse::new(&catalogue, &requests)? {
            Ok(edited) => break edited,
            Err(refusals) => {
                for (index, reason) in refusals.into_iter().collect::<BTreeMap<_, _>>() {
                    let request = &mut requests[index];
                    import.refused.push(refusal(
                        reply,
                        request.answer,
                        Some(request.segment),
                        &format!("its translation {reason}"),
                    ));
                    (request.target, request.decision, request.avoid) = (None, None, &[]);
                }
            }
        }
    };
    let edit = |request: &ChangeRequest<'_>| {
        let (old, new) = (printable(&request.segment.target), printable(&unwrapped(request.target?)));
        Some(TranslationEdit { subject: subject(request.segment, lang), old, new })
    };
    import.edits = requests.iter().filter_map(edit).collect();
    import.added_language = edited.adds_language.then(|| lang.clone());
    import.files = edited.files;
    record::add(&Catalogue::new(&edited.course, lang), &catalogue, &requests, signature, &mut import)?;
    Ok(import)
}

fn language_of(reply: &Reply) -> Result<Option<&Lang>, Diagnostic> {
    let Some(lang) = reply.answers.first().map(|answer| &answer.check.lang) else { return Ok(None) };
    match reply.answers.iter().find(|answer| answer.check.lang != *lang) {
        None => Ok(Some(lang)),
        Some(ReviewerAnswer { place, check, .. }) => {
            let message = format!("{} is in `{lang}`, but its {place} is in `{}`", reply.path.display(), check.lang);
            Err(Diagnostic::error(message).hint("import each language from a file of its own"))
        }
    }
}
