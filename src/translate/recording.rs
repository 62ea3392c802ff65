//! The events that commands add to the review record, and the part of the record that may leave with a course.

use rustc_hash::{FxHashMap, FxHashSet};

use super::resolver::term_wording;
use super::segment::lesson_id;
use super::{Catalogue, Segment, SegmentOrigin};
use crate::course::{Course, Event, EventKind, Review, TermWordings, Timestamp};

/// Who reviewed, and when.
#[derive(Debug, Clone)]
pub struct Signature {
    pub by: String,
    pub at: Timestamp,
}

impl Signature {
    pub fn today(by: &str) -> Self {
        let by = super::composed(&super::printable(by));
        Self { by: by.split_whitespace().collect::<Vec<_>>().join(" "), at: Timestamp::now() }
    }
}

impl<'a> Catalogue<'a> {
    /// How the terms of `segment` read now. An approval holds only while they read so.
    pub fn wordings(&self, segment: &Segment<'_>) -> TermWordings {
        let terms = segment.terms.iter().filter(|_| !matches!(segment.origin, SegmentOrigin::Term(_)));
        let wordings = terms.filter_map(|term| {
            let wording = term_wording(&self.course.context.glossary, &term.id, &segment.source_lang, &self.lang)?;
            Some((term.id.clone(), wording.map(str::to_owned)))
        });
        wordings.collect()
    }

    /// Records that those of `segments` which need review are approved as they read now, and gives their number.
    pub fn approve<'s>(
        &self,
        segments: impl IntoIterator<Item = &'s Segment<'a>>,
        signature: &Signature,
        record: &mut Review,
    ) -> usize
    where
        'a: 's,
    {
        let at = signature.at.after(record.latest(&self.lang));
        let approval = |segment: &Segment<'_>| Event {
            id: segment.id.clone(),
            source: segment.source.clone(),
            target: segment.target.clone(),
            terms: self.wordings(segment),
            near: self.neighbours(segment).map(|near| near.to_string()).unwrap_or_default(),
            ..Event::new(&self.lang, EventKind::Approve, &signature.by, at)
        };
        let open: Vec<_> = segments.into_iter().filter(|segment| segment.state.needs_review()).collect();
        open.iter().for_each(|segment| record.add(approval(segment).identified()));
        open.len()
    }
}

/// The event that closes `comment`.
pub fn resolution(comment: &Event, signature: &Signature) -> Event {
    let (by, at, text) = (signature.by.clone(), signature.at.after(comment.at), comment.event.clone());
    Event { kind: EventKind::Resolve, by, at, text, sent: String::new(), ..comment.clone() }.identified()
}

/// The text of the record without comments, and without what it says of drafts and of texts that are gone.
/// `course` must hide its drafts.
pub fn published_record(course: &Course) -> String {
    let catalogues: Vec<_> = Catalogue::languages(course).iter().map(|lang| Catalogue::new(course, lang)).collect();
    let lessons: FxHashSet<String> = course.pages.iter().map(lesson_id).collect();
    let is_published = |event: &&Event| lessons.contains(event.origin());
    // The id of the twin that has these words, or had them when a published lesson was reviewed.
    let mut twins = FxHashMap::default();
    let mut entries = FxHashSet::default();
    for catalogue in &catalogues {
        for segment in &catalogue.segments {
            if segment.origin.page().is_none() {
                entries.insert(&*segment.id);
                continue;
            }
            let earlier = segment.state.approval().into_iter().chain(segment.comments.iter().copied());
            let earlier = earlier.filter(is_published).map(|event| [&*event.source, &*event.target]);
            for words in earlier.chain([[&*segment.source, &*segment.target]]) {
                twins.insert((&catalogue.lang, words), &segment.id);
            }
        }
    }
    let twin_of = |event: &Event| twins.get(&(&event.lang, [&*event.source, &*event.target])).map(|id| (*id).clone());
    let mut record = Review::default();
    let is_comment = |event: &&Event| matches!(event.kind, EventKind::Comment | EventKind::Resolve);
    for event in course.context.review.record.events().filter(|event| !is_comment(event)) {
        // An approval holds wherever its words stand, but the name of the lesson that it was given in may be secret.
        let is_decision = matches!(event.kind, EventKind::Approve | EventKind::Withdraw);
        let moved = (is_decision && event.is_about_twin() && !is_published(&event)).then(|| twin_of(event)).flatten();
        record.add(Event { id: moved.unwrap_or_else(|| event.id.clone()), ..event.clone() });
    }
    record.to_toml_where(|event| entries.contains(&*event.id) || (is_published(&event) && twin_of(event).is_some()))
}
