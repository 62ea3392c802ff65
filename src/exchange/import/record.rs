//! Adds a reviewer's approvals and comments to the review record.

use std::collections::BTreeSet;

use super::super::reply::Decision;
use super::Import;
use super::request::{ChangeRequest, subject};
use crate::source::Diagnostic;
use crate::translate::{Catalogue, Signature};

/// `edited` is the catalogue of the course as it will be, and `old` is the one that `requests` refer to.
pub(super) fn add(
    edited: &Catalogue<'_>,
    old: &Catalogue<'_>,
    requests: &[ChangeRequest<'_>],
    signature: &Signature,
    import: &mut Import,
) -> Result<(), Diagnostic> {
    let context = &edited.course.context;
    let mut record = context.review.record.clone();
    let judged = |decision| {
        let ids: BTreeSet<&str> = requests
            .iter()
            .filter(|request| request.decision == Some(decision))
            .map(|request| &*request.segment.id)
            .collect();
        edited.segments.iter().filter(move |segment| ids.contains(&*segment.id))
    };
    let withdrawn: BTreeSet<_> = judged(Decision::Reopen)
        .filter(|segment| segment.state.is_approved())
        .map(|segment| (&*segment.source, &*segment.target))
        .collect();
    record.approvals.retain(|approval| {
        approval.lang != edited.lang || !withdrawn.contains(&(&*approval.source, &*approval.target))
    });
    import.reopened = withdrawn.len();
    if signature.by.is_empty() {
        import.unsigned = judged(Decision::Approve).filter(|segment| segment.state.needs_review()).count();
    } else {
        import.approved = edited.approve(judged(Decision::Approve), signature, &mut record);
    }
    for ChangeRequest { segment, comment, .. } in requests.iter().filter(|request| !request.comment.is_empty()) {
        let is_new = match edited.find(&segment.id) {
            Some(segment) => edited.comment(segment, comment, signature, &mut record),
            None => old.comment(segment, comment, signature, &mut record),
        };
        import.comments.extend(is_new.then(|| (subject(segment, &edited.lang), comment.clone())));
    }
    if import.approved + import.reopened + import.comments.len() > 0 {
        import.files.push(record.replacement(context));
    }
    Ok(())
}
