//! Compares each answer with what was sent out, and with what the course says now.

use std::collections::HashMap;

use super::super::reply::{Answer, Reply};
use super::super::ticket::{Print, composed, printable};
use super::{Request, refusal};
use crate::source::Diagnostic;
use crate::translate::{Catalogue, Segment};

pub(super) fn requests<'a>(
    catalogue: &'a Catalogue<'a>,
    reply: &'a Reply,
    refused: &mut Vec<Diagnostic>,
) -> Vec<Request<'a>> {
    let mut requests = Vec::new();
    let mut answered: HashMap<&str, &Answer> = HashMap::new();
    for answer in reply.answers.iter().filter(|answer| changes_something(answer) || !comment_of(answer).is_empty()) {
        let Some(segment) = catalogue.find(&answer.id).or_else(|| catalogue.find(&composed(&answer.id))) else {
            refused.push(refusal(reply, answer, None, "its source has changed, or is gone, since the export"));
            continue;
        };
        let remark = Request { answer, segment, target: None, verdict: None, avoid: &[], comment: comment_of(answer) };
        let earlier = changes_something(answer).then(|| answered.insert(&segment.id, answer)).flatten();
        let target = match earlier {
            Some(earlier) if Print::of(&earlier.target) != Print::of(&answer.target) => {
                Err(format!("{} translates it in another way", earlier.place))
            }
            Some(_) => Ok(None),
            None => new_target(answer, segment).map_err(str::to_owned),
        };
        requests.push(match target {
            Ok(target) => Request { target, verdict: answer.verdict, avoid: &answer.avoid, ..remark },
            Err(reason) => {
                refused.push(refusal(reply, answer, Some(segment), &reason));
                remark
            }
        });
    }
    requests
}

fn changes_something(answer: &Answer) -> bool {
    let is_edited = Print::of(&answer.target) != answer.ticket.target || !answer.sent_before.is_empty();
    is_edited || answer.verdict.is_some() || !answer.avoid.is_empty()
}

/// An edit of the source is never imported, but it is something that the reviewer wanted to say.
fn comment_of(answer: &Answer) -> String {
    let source =
        answer.source.as_ref().filter(|source| !source.trim().is_empty() && Print::of(source) != answer.ticket.source);
    let source = source.map(|source| format!("\nIn place of the source: {source}")).unwrap_or_default();
    printable(&format!("{}{source}", answer.comment)).trim().to_owned()
}

/// The text to write, unless it is there already.
fn new_target<'a>(answer: &'a Answer, segment: &Segment<'_>) -> Result<Option<&'a str>, &'static str> {
    let now = Print::of(&segment.target);
    if !changes_something(answer) {
        Ok(None)
    } else if Print::of(&segment.source) != answer.ticket.source {
        Err("its source has changed since the export")
    } else if now == Print::of(&answer.target) {
        Ok(None)
    } else if now == answer.ticket.target || answer.sent_before.iter().any(|sent| Print::of(sent) == now) {
        Ok(Some(&answer.target))
    } else {
        Err("its translation has changed in the course since the export")
    }
}
