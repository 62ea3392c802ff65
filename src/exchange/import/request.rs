//! Turns answers into change requests, by comparing each with what was sent out and with what the course says now.

use std::collections::HashMap;

use super::super::check_code::{TextHash, composed, printable};
use super::super::reply::{Decision, Reply, ReviewerAnswer};
use crate::language::Lang;
use crate::source::Diagnostic;
use crate::translate::{Catalogue, Segment, SegmentOrigin, unwrapped};

/// What a reviewer wants done with one segment.
pub(super) struct ChangeRequest<'a> {
    pub answer: &'a ReviewerAnswer,
    pub segment: &'a Segment<'a>,
    /// `None` leaves the translation as it is.
    pub target: Option<&'a str>,
    pub decision: Option<Decision>,
    pub avoid: &'a [String],
    pub comment: String,
}

/// The index of each request that cannot be met, with words that complete "its translation …". Never empty.
pub(super) type Refusals = Vec<(usize, String)>;

/// The answers that say something new. Those that conflict with a later edit of the course go to `refused`.
pub(super) fn requests<'a>(
    catalogue: &'a Catalogue<'a>,
    reply: &'a Reply,
    refused: &mut Vec<Diagnostic>,
) -> Vec<ChangeRequest<'a>> {
    let mut requests = Vec::new();
    let mut answered: HashMap<&str, &ReviewerAnswer> = HashMap::new();
    for answer in reply.answers.iter().filter(|answer| changes_something(answer) || !comment_of(answer).is_empty()) {
        let Some(segment) = catalogue.find(&answer.id).or_else(|| catalogue.find(&composed(&answer.id))) else {
            refused.push(refusal(reply, answer, None, "its source has changed, or is gone, since the export"));
            continue;
        };
        let remark =
            ChangeRequest { answer, segment, target: None, decision: None, avoid: &[], comment: comment_of(answer) };
        let earlier = changes_something(answer).then(|| answered.insert(&segment.id, answer)).flatten();
        let target = match earlier {
            Some(earlier) if TextHash::of(&earlier.target) != TextHash::of(&answer.target) => {
                Err(format!("{} translates it in another way", earlier.place))
            }
            Some(_) => Ok(None),
            None => new_target(answer, segment).map_err(str::to_owned),
        };
        requests.push(match target {
            Ok(target) => ChangeRequest { target, decision: answer.decision, avoid: &answer.avoid, ..remark },
            Err(reason) => {
                refused.push(refusal(reply, answer, Some(segment), &reason));
                remark
            }
        });
    }
    requests
}

fn changes_something(answer: &ReviewerAnswer) -> bool {
    let is_edited = TextHash::of(&answer.target) != answer.check.target || !answer.sent_before.is_empty();
    is_edited || answer.decision.is_some() || !answer.avoid.is_empty()
}

/// An edit of the source is never imported, but it is something that the reviewer wanted to say.
fn comment_of(answer: &ReviewerAnswer) -> String {
    let source = answer
        .source
        .as_ref()
        .filter(|source| !source.trim().is_empty() && TextHash::of(source) != answer.check.source);
    let source = source.map(|source| format!("\nIn place of the source: {source}")).unwrap_or_default();
    printable(&format!("{}{source}", answer.comment)).trim().to_owned()
}

/// The text to write, unless it is there already.
fn new_target<'a>(answer: &'a ReviewerAnswer, segment: &Segment<'_>) -> Result<Option<&'a str>, &'static str> {
    let now = TextHash::of(&segment.target);
    if !changes_something(answer) {
        Ok(None)
    } else if TextHash::of(&segment.source) != answer.check.source {
        Err("its source has changed since the export")
    } else if now == TextHash::of(&answer.target) {
        Ok(None)
    } else if now == answer.check.target || answer.sent_before.iter().any(|sent| TextHash::of(sent) == now) {
        Ok(Some(&answer.target))
    } else {
        Err("its translation has changed in the course since the export")
    }
}

/// A segment as its author finds it: by its file, and its line or its id.
pub(super) fn subject(segment: &Segment<'_>, lang: &Lang) -> String {
    let file = segment.origin.file(lang);
    printable(&match segment.origin {
        SegmentOrigin::Twin { page, text, .. } => {
            format!("{file}:{}", page.lesson.file.position(text.source().span.start).line)
        }
        _ => format!("{file} ({})", segment.id),
    })
}

/// Names the segment, and quotes the reviewer, whose words would otherwise be lost to the author.
pub(super) fn refusal(
    reply: &Reply,
    answer: &ReviewerAnswer,
    segment: Option<&Segment<'_>>,
    reason: &str,
) -> Diagnostic {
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
    match segment.map(|segment| &segment.origin) {
        Some(SegmentOrigin::Twin { page, text, .. }) => {
            error.at(&page.lesson.file, text.shown(&answer.check.lang).span.clone())
        }
        _ => error,
    }
}
