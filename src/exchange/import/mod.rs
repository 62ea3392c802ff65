//! Works out what a reply does to a course, without writing anything.
//!
//! `actions` and `snapshot` find what the reviewer did that the record lacks. `request` finds the segment of each
//! action, and refuses an edit of words that the reviewer never saw. `edited` edits the files in memory and reads the
//! course again from them, with `entries` for the TOML. `record` then makes an event of each action.

mod actions;
mod edited;
mod entries;
mod old_notes;
mod record;
mod request;
mod snapshot;

use std::collections::BTreeMap;

use super::check_code::printable;
use super::reply::Reply;
use crate::course::Course;
use crate::disk::Replacement;
use crate::language::Lang;
use crate::source::Diagnostic;
use crate::translate::{Catalogue, Signature, unwrapped};
use request::{ChangeRequest, subject};

/// What a reply does, leaving out what is `refused`.
#[derive(Default)]
pub struct Import {
    pub files: Vec<Replacement>,
    pub refused: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub edits: Vec<TranslationEdit>,
    /// The language, if the course did not have it.
    pub added_language: Option<Lang>,
    pub avoided: usize,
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
    if let (Some(theirs), Some(ours)) = (&reply.course, &course.context.settings.id)
        && theirs != ours
    {
        let message = format!("{} is for the course `{theirs}`, and this one is `{ours}`", reply.path.display());
        return Err(Diagnostic::error(printable(&message)).hint("see the `id` in lessons/course.toml"));
    }
    let catalogue = Catalogue::new(course, lang);
    let history = actions::History::new(&course.context.review.record, lang);
    let mut import = Import::default();
    let (mut actions, receipt) = snapshot::actions(&history, &catalogue, reply, signature, &mut import);
    actions.extend(actions::of_desk(&history, reply, signature));
    actions::drop_author_comments(&catalogue, &mut actions);
    let (mut requests, gone) = request::requests(&catalogue, reply, &actions, signature, &mut import);
    // Refused requests are dropped and the rest tried again, so that one run reports every refusal.
    let edited = loop {
        match edited::EditedCourse::new(&catalogue, &requests)? {
            Ok(edited) => break edited,
            Err(refusals) => {
                for (index, reason) in refusals.into_iter().collect::<BTreeMap<_, _>>() {
                    import.refused.extend(requests[index].refuse(reply, &format!("its translation {reason}")));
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
    import.avoided = requests.iter().map(|request| request.avoid.len()).sum();
    let new = Catalogue::new(&edited.course, lang);
    let recorder = record::Recorder { old: &catalogue, edited: &new, history: &history, reply, signature };
    let record = recorder.record(&requests, &gone, receipt, &mut import);
    import.files.extend(record.map(|record| record.replacement(&course.context)));
    Ok(import)
}

fn language_of(reply: &Reply) -> Result<Option<&Lang>, Diagnostic> {
    let Some(lang) = reply.codes().next().map(|(.., check)| &check.lang) else { return Ok(None) };
    match reply.codes().find(|(.., check)| check.lang != *lang) {
        None => Ok(Some(lang)),
        Some((place, _, check)) => {
            let message = format!("{} is in `{lang}`, but its {place} is in `{}`", reply.path.display(), check.lang);
            Err(Diagnostic::error(message).hint("import each language from a file of its own"))
        }
    }
}
