//! Finds the actions in a reply that the record does not have yet.

use rustc_hash::FxHashMap;

use super::super::check_code::{CheckCode, TextHash, composed};
use super::super::reply::{Reply, ReviewerAction};
use crate::course::{Event, EventKind, Review, Timestamp, event_id};
use crate::language::Lang;
use crate::translate::{Catalogue, SegmentOrigin, Signature, author_comments, unwrapped};

/// The events of one language, by what they answer.
pub(super) struct History<'a> {
    pub record: &'a Review,
    by_sent: FxHashMap<&'a str, Vec<&'a Event>>,
    /// Entries from wana 0.1 do not say what they answer, so they go by their source.
    undated: FxHashMap<TextHash, Vec<&'a Event>>,
    last_undated: Timestamp,
}

/// Names one segment of one export.
pub(super) fn sent(id: &str, check: &CheckCode) -> String {
    event_id(&(composed(id), check.to_string()))
}

impl<'a> History<'a> {
    pub fn new(record: &'a Review, lang: &Lang) -> Self {
        let mut events: Vec<&Event> = record.events().filter(|event| event.lang == *lang).collect();
        events.sort_by_key(|event| event.at);
        let (by_sent, undated) = Default::default();
        let mut history = Self { record, by_sent, undated, last_undated: Timestamp::default() };
        for event in events {
            if event.at.has_time() {
                history.by_sent.entry(&event.sent).or_default().push(event);
            } else {
                history.undated.entry(TextHash::of(&event.source)).or_default().push(event);
                history.last_undated = event.at;
            }
        }
        history
    }

    /// Oldest first.
    pub fn answering(&self, sent: &str) -> &[&'a Event] {
        self.by_sent.get(sent).map_or(&[], Vec::as_slice)
    }

    /// The events that may have come from an answer to this check code, oldest first.
    pub fn of(&self, id: &str, check: &CheckCode) -> Vec<&'a Event> {
        let undated = self.undated.get(&check.source).filter(|_| check.context.is_none());
        undated.into_iter().flatten().chain(self.answering(&sent(id, check))).copied().collect()
    }

    /// The time of the last event that the export with this check code knew of.
    pub fn latest(&self, check: &CheckCode) -> Timestamp {
        check.context.as_ref().map_or(self.last_undated, |context| context.latest)
    }
}

/// The new events of a desk's file, oldest first.
pub(super) fn of_desk(history: &History<'_>, reply: &Reply, signature: &Signature) -> Vec<ReviewerAction> {
    // The desk gives ids to the drafts of wana 0.1, which may have come in a file of that version before.
    let came_before = |action: &ReviewerAction| {
        let is_same = |event: &&Event| {
            event.kind == action.kind
                && match action.kind {
                    EventKind::Comment | EventKind::Avoid => TextHash::of(&event.text) == TextHash::of(&action.text),
                    _ => event.by == signature.by && TextHash::of(&event.target) == TextHash::of(&action.target),
                }
        };
        action.check.context.is_none() && history.of(&action.id, &action.check).iter().any(is_same)
    };
    let is_idle =
        |action: &ReviewerAction| action.kind == EventKind::Edit && action.replaces == [TextHash::of(&action.target)];
    let is_new = |action: &&ReviewerAction| {
        history.record.get(&action.event).is_none() && !came_before(action) && !is_idle(action)
    };
    let mut actions: Vec<ReviewerAction> = reply.actions.iter().filter(is_new).cloned().collect();
    actions.sort_by_key(|action| action.at);
    // A clock that runs ahead must not put an event after all that is still to come.
    let mut previous = Timestamp::default();
    for action in &mut actions {
        action.at = action.at.min(signature.at).after(previous.max(history.latest(&action.check)));
        previous = action.at;
    }
    actions
}

/// wana 0.1 sent the author's comments out as part of the text. This takes them out of its replies.
pub(super) fn drop_author_comments(catalogue: &Catalogue<'_>, actions: &mut [ReviewerAction]) {
    let (mut bare, mut comments) = (FxHashMap::default(), Vec::new());
    for segment in &catalogue.segments {
        let SegmentOrigin::Twin { page, text, .. } = segment.origin else { continue };
        for (version, words) in
            [(Some(text.source()), &segment.source), (text.version(&catalogue.lang), &segment.target)]
        {
            let Some(version) = version else { continue };
            for comment in author_comments(&page.lesson, version) {
                bare.insert(TextHash::of(&version.markdown), TextHash::of(words));
                comments.push(unwrapped(comment));
            }
        }
    }
    for action in actions.iter_mut().filter(|action| action.check.context.is_none()) {
        action.source_hash = bare.get(&action.source_hash).copied().unwrap_or(action.source_hash);
        action.replaces.iter_mut().for_each(|hash| *hash = bare.get(hash).copied().unwrap_or(*hash));
        for text in [&mut action.source, &mut action.target].into_iter().filter(|text| text.contains("<!--")) {
            *text = comments.iter().fold(unwrapped(text).into_owned(), |text, comment| text.replace(&**comment, ""));
        }
    }
}
