//! Finds the segment of each action, and what its translation is to be.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::check_code::{TextHash, printable};
use super::super::reply::{Reply, ReviewerAction};
use super::Import;
use super::actions::sent;
use crate::course::{Event, EventKind};
use crate::language::Lang;
use crate::source::Diagnostic;
use crate::translate::{Catalogue, SeenSegment, Segment, SegmentOrigin, Signature, unwrapped};

/// What a reviewer wants done with one segment.
pub(super) struct ChangeRequest<'a> {
    pub segment: &'a Segment<'a>,
    /// Those that are not refused, oldest first.
    pub actions: Vec<&'a ReviewerAction>,
    /// `None` leaves the translation as it is.
    pub target: Option<&'a str>,
    pub avoid: Vec<String>,
}

/// The index of each request that cannot be met, with words that complete "its translation …". Never empty.
pub(super) type Refusals = Vec<(usize, String)>;

/// A request for each segment that `actions` are about, and the actions to record although their text is gone.
pub(super) fn requests<'a>(
    catalogue: &'a Catalogue<'a>,
    reply: &Reply,
    actions: &'a [ReviewerAction],
    signature: &Signature,
    import: &mut Import,
) -> (Vec<ChangeRequest<'a>>, Vec<&'a ReviewerAction>) {
    let mut by_code: IndexMap<String, Vec<&ReviewerAction>> = IndexMap::new();
    actions.iter().for_each(|action| by_code.entry(sent(&action.id, &action.check)).or_default().push(action));
    let (mut requests, mut gone) = (IndexMap::<&str, ChangeRequest<'_>>::new(), Vec::new());
    for mut actions in by_code.into_values() {
        let ReviewerAction { id, source, source_hash, check, .. } = actions[0];
        let targets =
            actions.iter().flat_map(|action| action.replaces.iter().copied().chain([TextHash::of(&action.target)]));
        let targets = &targets.collect::<Vec<_>>();
        let Some(segment) =
            catalogue.find(&SeenSegment { id, source_hash: *source_hash, source, targets, near: check.near() })
        else {
            if let Some(change) = actions.iter().copied().rfind(|action| action.changes_files()) {
                import.refused.push(refusal(reply, change, None, "its source is gone, or cannot be told from another"));
                actions.retain(|action| matches!(action.kind, EventKind::Comment | EventKind::Withdraw));
            }
            gone.extend(actions);
            continue;
        };
        let request = || ChangeRequest { segment, actions: Vec::new(), target: None, avoid: Vec::new() };
        requests.entry(&segment.id).or_insert_with(request).actions.extend(actions);
    }
    let mut edits: FxHashMap<TextHash, Vec<&Event>> = FxHashMap::default();
    for event in catalogue.course.context.review.record.events() {
        if event.kind == EventKind::Edit && event.lang == catalogue.lang {
            edits.entry(TextHash::of(&event.target)).or_default().push(event);
        }
    }
    let in_reply = reply.actions.iter().map(|action| &*action.event).collect();
    let judge = EditJudge { catalogue, reply, signature, edits, in_reply };
    let mut requests: Vec<_> = requests.into_values().collect();
    requests.iter_mut().for_each(|request| judge.settle(request, import));
    (requests, gone)
}

impl ChangeRequest<'_> {
    /// Drops the changes to files, and the approvals of words that the segment will now never have.
    pub fn refuse(&mut self, reply: &Reply, reason: &str) -> Option<Diagnostic> {
        let edit = self.actions.iter().rfind(|action| action.kind == EventKind::Edit);
        let refusal = refusal(reply, edit.or(self.actions.last())?, Some(self.segment), reason);
        let target = self.target.take().map(TextHash::of);
        let approves_it =
            |action: &ReviewerAction| action.kind == EventKind::Approve && Some(TextHash::of(&action.target)) == target;
        self.actions.retain(|action| !action.changes_files() && !approves_it(action));
        self.avoid.clear();
        Some(refusal)
    }
}

struct EditJudge<'a> {
    catalogue: &'a Catalogue<'a>,
    reply: &'a Reply,
    signature: &'a Signature,
    /// The edits on record, by the words that they wrote.
    edits: FxHashMap<TextHash, Vec<&'a Event>>,
    in_reply: FxHashSet<&'a str>,
}

impl EditJudge<'_> {
    /// An edit may replace only words that its reviewer saw, and never a later edit.
    fn settle(&self, request: &mut ChangeRequest<'_>, import: &mut Import) {
        let segment = request.segment;
        request.actions.sort_by_key(|action| action.at);
        let of_kind = |kind| request.actions.iter().copied().filter(move |action| action.kind == kind);
        request.avoid = of_kind(EventKind::Avoid).map(|action| action.text.clone()).collect();
        let now = TextHash::of(&segment.target);
        let near = self.catalogue.neighbours(segment).map(|near| near.to_string());
        let is_here = |edit: &&&Event| edit.id == segment.id || Some(&edit.near) == near.as_ref();
        let writer = self.edits.get(&now).into_iter().flatten().filter(is_here).max_by_key(|edit| edit.at);

        let (mut seen, mut accepted, mut refused) = (vec![now], None::<&ReviewerAction>, Vec::new());
        for edit in of_kind(EventKind::Edit) {
            let target = TextHash::of(&edit.target);
            let later = writer.filter(|writer| writer.at > edit.at && target != now);
            let follows_own = writer.is_some_and(|writer| self.in_reply.contains(&*writer.event));
            if let Some(rival) = accepted.filter(|rival| rival.at == edit.at && TextHash::of(&rival.target) != target) {
                refused.push((edit, format!("{} translates it in another way", rival.place)));
            } else if later.is_some_and(|writer| writer.by == self.signature.by && !writer.by.is_empty()) {
                let words = "this edit is left out, since the same reviewer has made a later one";
                import.warnings.push(remark(self.reply, edit, Some(segment), "older-copy", words));
            } else if later.is_none()
                && (follows_own || target == now || edit.replaces.iter().any(|was| seen.contains(was)))
            {
                // The reviewer has gone on from here, so an earlier conflict is settled.
                refused.retain(|(other, _)| other.at == edit.at);
                seen.push(target);
                accepted = Some(edit);
            } else {
                refused.push((edit, "its translation has changed in the course since the export".to_owned()));
            }
        }
        if let Some((edit, reason)) = refused.last() {
            import.refused.push(refusal(self.reply, edit, Some(segment), reason));
        }
        let accepted = accepted.filter(|edit| TextHash::of(&edit.target) != now);
        if let Some(edit) = accepted.filter(|edit| edit.source_hash != TextHash::of(&segment.source)) {
            let words = "its source has changed since the export, so see that the new translation fits";
            import.warnings.push(remark(self.reply, edit, Some(segment), "changed-source", words));
        }
        request.target = accepted.map(|edit| &*edit.target);
        let lost: Vec<TextHash> = refused.iter().map(|(edit, _)| TextHash::of(&edit.target)).collect();
        request.actions.retain(|action| {
            !matches!(action.kind, EventKind::Edit | EventKind::Approve)
                || !lost.contains(&TextHash::of(&action.target))
        });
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

pub(super) fn refusal(
    reply: &Reply,
    action: &ReviewerAction,
    segment: Option<&Segment<'_>>,
    reason: &str,
) -> Diagnostic {
    quoting(Diagnostic::error(printable(&format!("refused `{}`: {reason}", action.id))), reply, action, segment)
}

pub(super) fn remark(
    reply: &Reply,
    action: &ReviewerAction,
    segment: Option<&Segment<'_>>,
    rule: &'static str,
    words: &str,
) -> Diagnostic {
    quoting(Diagnostic::warning(rule, printable(&format!("`{}`: {words}", action.id))), reply, action, segment)
}

/// Names the segment, and quotes the reviewer, whose words would otherwise be lost to the author.
fn quoting(
    diagnostic: Diagnostic,
    reply: &Reply,
    action: &ReviewerAction,
    segment: Option<&Segment<'_>>,
) -> Diagnostic {
    const QUOTED: usize = 400;
    let quoted = |text: &str| format!("“{}”", printable(&unwrapped(text)).chars().take(QUOTED).collect::<String>());
    let mut hint = format!("{} of {} has {}", action.place, reply.path.display(), quoted(&action.target));
    for (label, text) in [("for the source", &action.source), ("with", &action.text)] {
        hint.extend((!text.trim().is_empty()).then(|| format!("\n{label} {}", quoted(text))));
    }
    match segment.map(|segment| &segment.origin) {
        Some(SegmentOrigin::Twin { page, text, .. }) => {
            diagnostic.hint(hint).at(&page.lesson.file, text.shown(&action.check.lang).span.clone())
        }
        _ => diagnostic.hint(hint),
    }
}
