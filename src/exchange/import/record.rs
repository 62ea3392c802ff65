//! Makes an event of each action, with the words that the reviewer saw. These need not be the course's.

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::check_code::{TextHash, printable, wording_hash};
use super::super::reply::{Reply, ReviewerAction, ReviewerAnswer};
use super::Import;
use super::actions::{History, sent};
use super::request::{ChangeRequest, remark, subject};
use crate::course::{Event, EventKind, Review, TermWordings};
use crate::translate::{Catalogue, Segment, Signature, unwrapped};

pub(super) struct Recorder<'a> {
    /// The course as it is, and as it will be.
    pub old: &'a Catalogue<'a>,
    pub edited: &'a Catalogue<'a>,
    pub history: &'a History<'a>,
    pub reply: &'a Reply,
    pub signature: &'a Signature,
}

impl Recorder<'_> {
    /// The record with the actions of `requests` and those whose text is `gone`. `None` if there are none.
    pub fn record(
        &self,
        requests: &[ChangeRequest<'_>],
        gone: &[&ReviewerAction],
        receipt: Option<Event>,
        import: &mut Import,
    ) -> Option<Review> {
        let edited: FxHashMap<&str, &Segment<'_>> = self.edited.segments.iter().map(|new| (&*new.id, new)).collect();
        let terms = SeenTerms::new(self.old, self.reply);
        let (mut events, mut stale): (Vec<Event>, _) = (receipt.into_iter().collect(), Vec::new());
        let placed =
            requests.iter().flat_map(|request| request.actions.iter().map(move |action| (*action, Some(request))));
        for (action, request) in placed.chain(gone.iter().map(|action| (*action, None))) {
            let segment = request.map(|request| edited.get(&*request.segment.id).copied().unwrap_or(request.segment));
            let mut event = self.event(action, request.zip(segment));
            match action.kind {
                EventKind::Approve if self.signature.by.is_empty() => {
                    import.unsigned += 1;
                    continue;
                }
                EventKind::Approve if event.target.is_empty() => continue,
                EventKind::Comment if event.text.is_empty() => continue,
                EventKind::Approve => {
                    let now = segment.map(|segment| self.edited.wordings(segment));
                    event.terms = terms.of(action, now.as_ref());
                    let holds = segment.is_some_and(|new| new.source == event.source && new.target == event.target)
                        && event.terms.iter().all(|(id, seen)| now.as_ref().and_then(|now| now.get(id)) == Some(seen));
                    let is_last =
                        |request: &ChangeRequest<'_>| request.actions.iter().all(|other| other.at <= action.at);
                    if !holds && request.is_none_or(is_last) {
                        stale.push((action, request.map(|request| request.segment)));
                    }
                }
                EventKind::Withdraw => event.until = action.is_for_all.then(|| self.history.latest(&action.check)),
                EventKind::Comment => {
                    let place = request.map(|request| subject(request.segment, &self.old.lang));
                    import
                        .comments
                        .push((place.unwrap_or_else(|| "a text that is gone".to_owned()), event.text.clone()));
                }
                _ => {}
            }
            events.push(event);
        }
        events.first()?;
        let mut record = self.history.record.clone();
        events.into_iter().for_each(|event| record.add(event));
        let [before, after]: [FxHashSet<&str>; 2] =
            [self.history.record, &record].map(|record| record.approvals().map(|approval| &*approval.event).collect());
        (import.approved, import.reopened) = (after.difference(&before).count(), before.difference(&after).count());
        for (action, segment) in stale.into_iter().filter(|(action, _)| after.contains(&*action.event)) {
            let words = "this was approved, but it or one of its terms has changed since, so it needs review again";
            import.warnings.push(remark(self.reply, action, segment, "stale-approval", words));
        }
        Some(record)
    }

    /// `place` has the request, and its segment as it will be.
    fn event(&self, action: &ReviewerAction, place: Option<(&ChangeRequest<'_>, &Segment<'_>)>) -> Event {
        let plain =
            |text: &str| printable(&if action.id.starts_with('/') { unwrapped(text) } else { text.trim().into() });
        let mut event = Event {
            id: action.id.clone(),
            event: action.event.clone(),
            source: plain(&action.source),
            target: plain(&action.target),
            text: printable(&action.text).trim().to_owned(),
            near: action.check.near().map(|near| near.to_string()).unwrap_or_default(),
            sent: sent(&action.id, &action.check),
            ..Event::new(&self.old.lang, action.kind, &self.signature.by, action.at)
        };
        let Some((request, new)) = place else { return event };
        let (old, target) = (request.segment, TextHash::of(&action.target));
        event.id.clone_from(&new.id);
        event.near = self.edited.neighbours(new).map(|near| near.to_string()).unwrap_or_default();
        // The course may write the same words in another way, such as with `\|` in a table.
        if TextHash::of(&new.source) == action.source_hash {
            event.source.clone_from(&new.source);
        }
        if action.kind == EventKind::Edit {
            event.text.clone_from(&old.target);
        } else if request.target.map(TextHash::of) == Some(target) {
            event.target.clone_from(&new.target);
        } else if TextHash::of(&old.target) == target {
            event.target.clone_from(&old.target);
        }
        event
    }
}

/// Works out how the terms read in the reviewer's file.
struct SeenTerms<'a> {
    /// By the id of each term: its row in the file, and its wording in the course before the import.
    rows: FxHashMap<&'a str, &'a ReviewerAnswer>,
    current: TermWordings,
    /// How each term that an import has changed read before.
    first: FxHashMap<&'a str, &'a str>,
}

impl<'a> SeenTerms<'a> {
    fn new(old: &'a Catalogue<'a>, reply: &'a Reply) -> Self {
        let row = |answer: &'a ReviewerAnswer| Some((answer.id.strip_prefix("term:")?, answer));
        let wording = |term: &Segment<'_>| {
            Some((term.id.strip_prefix("term:")?.to_owned(), [term.source.clone(), term.target.clone()]))
        };
        Self {
            rows: reply.answers.iter().filter_map(row).collect(),
            current: old.segments.iter().filter_map(wording).collect(),
            first: old.course.context.review.record.first_terms(&old.lang).into_iter().collect(),
        }
    }

    /// For the terms that the text has `now`. One whose words the reviewer cannot have seen is given as empty.
    fn of(&self, action: &ReviewerAction, now: Option<&TermWordings>) -> TermWordings {
        let sent = action.check.context.as_ref().map(|context| &context.terms);
        let Some(now) = now else {
            // The text is gone, but may come back with another branch.
            let known = self.current.iter().filter(|(id, _)| is_linked(action, id));
            let unknown = || known.map(|(id, _)| (id.clone(), Default::default())).collect();
            return action.terms.clone().unwrap_or_else(unknown);
        };
        let is_sent =
            |id: &str, wording: &[String; 2]| sent.is_some_and(|sent| sent.contains(&wording_hash(id, wording)));
        let seen = |id: &str, now: &[String; 2]| {
            // The course may write the same term with other spaces, or with its letters composed.
            let as_now = |text: &str, now: &String| {
                if TextHash::of(text) == TextHash::of(now) { now.clone() } else { text.to_owned() }
            };
            if let Some(terms) = &action.terms {
                return terms.get(id).map(|[source, target]| [as_now(source, &now[0]), as_now(target, &now[1])]);
            } else if let Some(row) = self.rows.get(id) {
                let source = if row.check.source == TextHash::of(&now[0]) {
                    now[0].as_str()
                } else {
                    row.sent_source().unwrap_or_default()
                };
                return Some([source.to_owned(), as_now(row.target.trim(), &now[1])]);
            }
            let current = self.current.get(id)?;
            let first = self.first.get(id).map(|target| [current[0].clone(), (*target).to_owned()]);
            let current = [now[0].clone(), current[1].clone()];
            first.into_iter().chain([current]).find(|wording| sent.is_none() || is_sent(id, wording))
        };
        let found: Vec<_> = now.iter().map(|(id, wording)| (id, seen(id, wording))).collect();
        // A term that joined the glossary after the export is no change to a text that does not link it.
        let is_short = action.terms.is_none()
            && found.iter().filter(|(_, seen)| seen.is_some()).count() < sent.map_or(0, Vec::len);
        let wording = |(id, seen): (&String, Option<[String; 2]>)| {
            Some((id.clone(), seen.or_else(|| (is_short || is_linked(action, id)).then(Default::default))?))
        };
        found.into_iter().filter_map(wording).collect()
    }
}

fn is_linked(action: &ReviewerAction, id: &str) -> bool {
    let links = action.target.split("[[").skip(1).filter_map(|rest| rest.split([']', '|']).next());
    links.map(str::trim).any(|link| link.eq_ignore_ascii_case(id))
}
