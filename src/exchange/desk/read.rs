//! The file that the desk saves. Version 2 lists what the reviewer did, and version 1 how each segment was left.

use std::sync::Arc;

use serde::Deserialize;

use super::super::check_code::{CheckCode, TextHash, composed};
use super::super::reply::{Decision, Reply, ReviewerAction, ReviewerAnswer};
use crate::course::{EventKind, TermWordings, Timestamp};
use crate::source::{Diagnostic, SourceFile};

const VERSION: u32 = 2;

#[derive(Deserialize)]
struct FileVersion {
    wana_review: u32,
}

#[derive(Deserialize)]
struct SavedFile {
    reviewer: String,
    course: Option<SavedCourse>,
    events: Option<Vec<SavedEvent>>,
    answers: Option<Vec<SavedAnswer>>,
}

#[derive(Deserialize)]
struct SavedCourse {
    id: Option<String>,
}

#[derive(Deserialize)]
struct SavedEvent {
    event: String,
    kind: EventKind,
    at: Timestamp,
    id: String,
    check: String,
    source: String,
    target: String,
    /// The translations that an edit started from. For a draft of wana 0.1, the check code tells one more.
    #[serde(default)]
    was: Vec<String>,
    #[serde(default)]
    text: String,
    terms: Option<TermWordings>,
    #[serde(default)]
    all: bool,
}

#[derive(Deserialize)]
struct SavedAnswer {
    id: String,
    check: String,
    source: Option<String>,
    target: String,
    #[serde(rename = "verdict")]
    decision: Option<Decision>,
    #[serde(default)]
    comment: String,
    #[serde(default)]
    avoid: Vec<String>,
    #[serde(default)]
    sent: Vec<String>,
}

pub fn read(file: &Arc<SourceFile>) -> Result<Reply, Diagnostic> {
    let refuse = |reason: &dyn std::fmt::Display| {
        Diagnostic::error(format!("cannot import {}: {reason}", file.path().display()))
    };
    let damaged = |error: serde_json::Error| refuse(&error).hint("ask for the file as the desk's Save button made it");
    let FileVersion { wana_review: version } = serde_json::from_str(file.text()).map_err(damaged)?;
    if !(1..=VERSION).contains(&version) {
        return Err(refuse(&format!("it has version {version}, and this wana reads versions up to {VERSION}")));
    }
    let SavedFile { reviewer, course, events, answers } = serde_json::from_str(file.text()).map_err(damaged)?;
    if events.is_none() && answers.is_none() {
        return Err(refuse(&"it holds no work").hint("ask for the file as the desk's Save button made it"));
    }
    let code = |check: String, place: &str| check.parse().map_err(|reason| refuse(&format!("{place}: {reason}")));
    let action = |(SavedEvent { event, kind, at, id, check, source, target, was, text, terms, all }, number)| {
        let place = format!("event {number}");
        let check: CheckCode = code(check, &place)?;
        if matches!(kind, EventKind::Resolve | EventKind::Receipt) || event.is_empty() {
            return Err(refuse(&format!("{place} is nothing that a desk records")));
        }
        let sent = (was.is_empty() || check.context.is_none()).then_some(check.target);
        let (replaces, target) = (was.iter().map(|was| TextHash::of(was)).chain(sent).collect(), composed(&target));
        let source_hash = check.source;
        Ok(ReviewerAction {
            place,
            event,
            kind,
            at,
            id,
            check,
            source,
            source_hash,
            target,
            replaces,
            text,
            terms,
            is_for_all: all,
        })
    };
    let answer = |(SavedAnswer { id, check, source, target, decision, comment, avoid, sent }, number)| {
        let place = format!("answer {number}");
        let check = code(check, &place)?;
        Ok(ReviewerAnswer {
            source,
            decision,
            comments: vec![comment],
            avoid,
            sent_before: sent,
            ..ReviewerAnswer::new(place, &id, check, &target)
        })
    };
    Ok(Reply {
        reviewer,
        is_from_desk: true,
        course: course.and_then(|course| course.id),
        actions: events.into_iter().flatten().zip(1..).map(action).collect::<Result<_, Diagnostic>>()?,
        answers: answers.into_iter().flatten().zip(1..).map(answer).collect::<Result<_, Diagnostic>>()?,
        ..Reply::default()
    })
}
