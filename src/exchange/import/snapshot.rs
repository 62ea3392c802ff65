//! Works out what a reviewer did from a file that only shows how each segment was left, such as a PO file or a sheet.
//!
//! A reviewer may send several copies of one export, and they may be imported in any order. So each import leaves a
//! receipt in the record. A later copy takes back what it no longer has, and an older one approves nothing.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use super::super::check_code::{SentState, TextHash, printable};
use super::super::reply::{Decision, Reply, ReviewerAction, ReviewerAnswer};
use super::Import;
use super::actions::{History, sent};
use super::old_notes::OldNotes;
use super::request::{refusal, remark};
use crate::course::{Event, EventKind, Timestamp, event_id};
use crate::language::Lang;
use crate::source::Diagnostic;
use crate::translate::{Catalogue, Signature};

/// Where a file stands among the copies of its export that the same reviewer has sent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CopyOrder {
    Newest,
    /// It is the newest, and has been imported before.
    Repeated,
    Older,
}

struct Snapshot<'a> {
    history: &'a History<'a>,
    receipt: Event,
    order: CopyOrder,
    /// The times of the other copies, which their events have too.
    copies: Vec<Timestamp>,
    /// The other reviewers whose words the file has, and so who had it before.
    passed_on_by: BTreeSet<&'a str>,
    /// How many approvals are theirs.
    inherited: usize,
    /// By its id, how each term reads in the file.
    terms: BTreeMap<&'a str, TextHash>,
    actions: Vec<ReviewerAction>,
    /// The undoing of what another copy had, and this one lacks.
    implied: Vec<ReviewerAction>,
    /// Whether it has some of the work of another copy, and so was not begun afresh from the export.
    goes_on: bool,
    has_work: bool,
}

/// The actions that the record lacks, and the receipt if it lacks that too.
pub(super) fn actions(
    history: &History<'_>,
    catalogue: &Catalogue<'_>,
    reply: &Reply,
    signature: &Signature,
    import: &mut Import,
) -> (Vec<ReviewerAction>, Option<Event>) {
    let mut snapshot = Snapshot::new(history, &catalogue.lang, reply, signature);
    let old_notes = LazyCell::new(|| OldNotes::new(catalogue));
    for answer in &reply.answers {
        let remarks = (!answer.old_notes.is_empty()).then(|| old_notes.remarks(reply, answer, &mut import.warnings));
        snapshot.read(answer, remarks);
    }
    let Snapshot { receipt, order, mut actions, implied, goes_on, has_work, passed_on_by, inherited, .. } = snapshot;
    import.warnings.extend((inherited > 0).then(|| {
        let (file, names) = (reply.path.display(), Vec::from_iter(passed_on_by).join(" and "));
        let message =
            format!("{file} has work by {names}, whose approvals in it are not recorded for {}", signature.by);
        Diagnostic::warning("passed-on", printable(&message)).hint("give each reviewer an export of their own")
    }));
    let is_plain = |action: &ReviewerAction| goes_on || (implied.len() == 1 && action.kind == EventKind::Withdraw);
    for action in &implied {
        if is_plain(action) {
            actions.push(action.clone());
        } else {
            let lost = if action.kind == EventKind::Edit { "edit" } else { "approval" };
            let reason = format!("an earlier copy of this file had an {lost} here, and this one has none of its work");
            import.refused.push(refusal(reply, action, None, &reason));
        }
    }
    actions.retain(|action| history.record.get(&action.event).is_none());
    for action in actions.iter().filter(|_| order == CopyOrder::Older) {
        let words = match action.kind {
            EventKind::Approve => "its approval is left out, since a later copy of this file does not have it",
            EventKind::Edit => "a later copy of this file does not have this edit",
            _ => continue,
        };
        import.warnings.push(remark(reply, action, None, "older-copy", words));
    }
    actions.retain(|action| order != CopyOrder::Older || action.kind != EventKind::Approve);
    let is_signed = !reply.reviewer.trim().is_empty() && !reply.is_from_desk;
    let is_due = (has_work || is_signed || !implied.is_empty()) && history.record.get(&receipt.event).is_none();
    (actions, (is_due && !reply.answers.is_empty()).then_some(receipt))
}

/// Whether `comment` holds the `earlier` one. A single word, such as "good", may be in anyone's sentence.
fn quotes(comment: &str, earlier: &str) -> bool {
    if earlier.contains(char::is_whitespace) {
        comment.contains(earlier)
    } else {
        comment.lines().any(|line| line.trim() == earlier)
    }
}

impl<'a> Snapshot<'a> {
    fn new(history: &'a History<'a>, lang: &Lang, reply: &'a Reply, signature: &Signature) -> Self {
        let origin = |answer: &ReviewerAnswer| {
            answer.export.map_or_else(|| sent(&answer.id, &answer.check), |export| export.to_string())
        };
        let codes: BTreeSet<String> = reply.answers.iter().map(origin).collect();
        let is_po = reply.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("po"));
        let export = event_id(&(codes, is_po, reply.is_from_desk));
        let id = event_id(&(&reply.hash, &signature.by));
        let copies = history.answering(&export).iter().filter(|copy| copy.by == signature.by && copy.event != id);
        let known = history.record.get(&id);
        let receipt = known.cloned().unwrap_or_else(|| {
            let saved = reply.saved.unwrap_or(reply.modified).min(signature.at);
            // A PO file gives only the minute, and some programs never change that.
            let modified = reply.modified.to_string();
            let earlier = copies.clone().filter(|copy| (copy.until, &copy.text) <= (Some(saved), &modified));
            let exported = reply.answers.iter().map(|answer| history.latest(&answer.check));
            let at = saved.after(earlier.map(|copy| copy.at).chain(exported).max().unwrap_or_default());
            let receipt = Event::new(lang, EventKind::Receipt, &signature.by, at);
            Event { event: id.clone(), until: Some(saved), text: modified, sent: export.clone(), ..receipt }
        });
        let rank = |copy: &Event| (copy.until, copy.text.clone(), copy.at);
        let order = match known {
            _ if copies.clone().any(|copy| rank(copy) > rank(&receipt)) => CopyOrder::Older,
            Some(_) => CopyOrder::Repeated,
            None => CopyOrder::Newest,
        };
        let copies = copies.map(|copy| copy.at).collect();
        let writers = reply.answers.iter().flat_map(|answer| {
            let is_in_file = |event: &&Event| match event.kind {
                EventKind::Edit => TextHash::of(&event.target) == TextHash::of(&answer.target),
                EventKind::Comment => answer.comments.iter().any(|comment| quotes(comment, &event.text)),
                _ => false,
            };
            history.of(&answer.id, &answer.check).into_iter().filter(is_in_file).map(|event| &*event.by)
        });
        let passed_on_by = writers.filter(|by| !by.is_empty() && *by != signature.by && !reply.is_from_desk).collect();
        let term = |answer: &'a ReviewerAnswer| Some((answer.id.strip_prefix("term:")?, TextHash::of(&answer.target)));
        let terms = reply.answers.iter().filter_map(term).collect();
        Self {
            history,
            receipt,
            order,
            copies,
            passed_on_by,
            inherited: 0,
            terms,
            actions: Vec::new(),
            implied: Vec::new(),
            goes_on: false,
            has_work: false,
        }
    }

    fn read(&mut self, answer: &ReviewerAnswer, remarks: Option<String>) {
        let earlier = self.history.of(&answer.id, &answer.check);
        if !answer.is_left_out {
            self.read_target(answer, &earlier);
        }
        if answer.can_decide {
            self.read_decision(answer, &earlier);
        }
        // An edit of the source is never imported, but it is something that the reviewer wanted to say.
        let source =
            answer.source.iter().filter(|text| !text.trim().is_empty() && TextHash::of(text) != answer.check.source);
        let comments = answer
            .comments
            .iter()
            .cloned()
            .chain(remarks)
            .chain(source.map(|text| format!("In place of the source: {text}")));
        let texts = comments.map(|text| (EventKind::Comment, text));
        for (kind, text) in texts.chain(answer.avoid.iter().map(|form| (EventKind::Avoid, form.clone()))) {
            let text = printable(&text);
            if text.trim().is_empty() {
                continue;
            }
            // A reviewer may add lines to a comment that has been dealt with.
            let known = earlier.iter().filter(|event| event.kind == kind).flat_map(|event| event.text.lines());
            let known: Vec<TextHash> = known.map(TextHash::of).collect();
            let lines = text.trim().lines().filter(|line| !known.contains(&TextHash::of(line)));
            let text = lines.collect::<Vec<_>>().join("\n").trim().to_owned();
            self.has_work = true;
            if text.is_empty() {
                self.goes_on |= earlier.iter().any(|event| event.kind == kind && self.is_from_copy(event));
            } else {
                let action = self.action(answer, kind, &TextHash::of(&text).to_string());
                self.actions.push(ReviewerAction { text, ..action });
            }
        }
    }

    fn read_target(&mut self, answer: &ReviewerAnswer, earlier: &[&Event]) {
        let target = TextHash::of(&answer.target);
        let is_edited = target != answer.check.target || !answer.sent_before.is_empty();
        let edits = || earlier.iter().copied().filter(|event| event.kind == EventKind::Edit);
        if !is_edited && edits().next().is_none() {
            return;
        }
        let by = &self.receipt.by;
        let is_own = |edit: &&Event| edit.by == *by || edit.by.is_empty();
        let is_same = |edit: &Event| TextHash::of(&edit.target) == target;
        let last = edits().rfind(is_own);
        let mut action = self.action(answer, EventKind::Edit, &format!("{target} {}", edits().filter(is_own).count()));
        match last {
            Some(last) => action.replaces = vec![TextHash::of(&last.target)],
            None => action.replaces.extend(answer.sent_before.iter().map(|text| TextHash::of(text))),
        }
        let is_newest = self.order == CopyOrder::Newest;
        let is_known = match last {
            Some(last) => is_same(last) || self.order == CopyOrder::Older || (!is_newest && edits().any(is_same)),
            None => edits().any(is_same),
        };
        self.has_work |= is_edited;
        if is_known {
            self.goes_on |= is_edited && last.is_some_and(|last| self.is_from_copy(last));
        } else if is_edited {
            self.actions.push(action);
        } else if last.is_some_and(|last| self.is_from_copy(last)) {
            self.implied.push(action);
        }
    }

    fn read_decision(&mut self, answer: &ReviewerAnswer, earlier: &[&Event]) {
        let is_decision = |event: &&Event| matches!(event.kind, EventKind::Approve | EventKind::Withdraw);
        let own: Vec<&Event> =
            earlier.iter().copied().filter(is_decision).filter(|event| event.by == self.receipt.by).collect();
        let (kind, last) = match (answer.decision, own.last()) {
            (Some(Decision::Approve), last) => (EventKind::Approve, last),
            (Some(Decision::Reopen), last) => (EventKind::Withdraw, last),
            (None, Some(last)) if last.kind == EventKind::Approve && self.is_from_copy(last) => {
                let action = self.action(answer, EventKind::Withdraw, &last.event);
                let action = ReviewerAction { target: last.target.clone(), ..action };
                return self.implied.extend((self.order != CopyOrder::Older).then_some(action));
            }
            (None, _) => return,
        };
        self.has_work = true;
        let target = TextHash::of(&answer.target);
        // An approval from wana 0.1 may be of an earlier export, which had other words for a term.
        let has_terms = |event: &Event| {
            let is_as_in_file = |(id, [_, words]): (&String, &[String; 2])| {
                self.terms.get(&**id).is_none_or(|in_file| *in_file == TextHash::of(words))
            };
            event.at.has_time() || event.terms.iter().all(is_as_in_file)
        };
        let is_same = |event: &&Event| event.kind == kind && TextHash::of(&event.target) == target && has_terms(event);
        if last.is_some_and(is_same) || (self.order != CopyOrder::Newest && own.iter().any(is_same)) {
            self.goes_on |= last.is_some_and(|last| self.is_from_copy(last));
            return;
        }
        if kind == EventKind::Approve
            && earlier.iter().any(|event| is_same(event) && self.passed_on_by.contains(&*event.by))
        {
            self.inherited += 1;
            return;
        }
        let turns = own.iter().filter(|event| event.kind != kind).count();
        let action = self.action(answer, kind, &format!("{target} {turns} {}", self.receipt.by));
        self.actions.push(ReviewerAction { is_for_all: answer.check.state == SentState::Approved, ..action });
    }

    fn is_from_copy(&self, event: &Event) -> bool {
        self.copies.contains(&event.at)
    }

    /// `detail` sets the action apart from others of its kind that answer the same check code.
    fn action(&self, answer: &ReviewerAnswer, kind: EventKind, detail: &str) -> ReviewerAction {
        let ReviewerAnswer { place, id, check, .. } = answer.clone();
        ReviewerAction {
            place,
            event: event_id(&(sent(&id, &check), kind, detail)),
            kind,
            at: self.receipt.at,
            id,
            source: answer.sent_source().unwrap_or_default().to_owned(),
            source_hash: check.source,
            target: answer.target.clone(),
            replaces: vec![check.target],
            check,
            text: String::new(),
            terms: None,
            is_for_all: false,
        }
    }
}
