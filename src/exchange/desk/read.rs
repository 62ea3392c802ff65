//! The file that the desk saves.

use std::sync::Arc;

use serde::Deserialize;

use super::super::reply::{Decision, Reply, ReviewerAnswer};
use crate::source::{Diagnostic, SourceFile};

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct FileVersion {
    wana_review: u32,
}

#[derive(Deserialize)]
struct SavedFile {
    reviewer: String,
    answers: Vec<SavedAnswer>,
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
    if version != VERSION {
        return Err(refuse(&format!("it has version {version}, and this wana reads version {VERSION}")));
    }
    let SavedFile { reviewer, answers } = serde_json::from_str(file.text()).map_err(damaged)?;
    let answer = |(SavedAnswer { id, check, source, target, decision, comment, avoid, sent }, number)| {
        let place = format!("answer {number}");
        let check = check.parse().map_err(|reason| refuse(&format!("{place}: {reason}")))?;
        Ok(ReviewerAnswer {
            source,
            decision,
            comment,
            avoid,
            sent_before: sent,
            ..ReviewerAnswer::new(place, &id, check, &target)
        })
    };
    Ok(Reply {
        reviewer,
        answers: answers.into_iter().zip(1..).map(answer).collect::<Result<_, _>>()?,
        ..Reply::default()
    })
}
