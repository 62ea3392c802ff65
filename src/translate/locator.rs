//! Finds the segment that a reviewer meant, after the author has moved, renamed or reworded things.
//!
//! A twin is known by its words and its neighbours. Its id only settles a tie. `templates/desk/locate.js` follows the
//! same rules, for the work that a browser kept from an earlier desk.

use rustc_hash::{FxHashMap, FxHashSet};

use super::neighbours::{Neighbours, neighbours};
use super::segment::{Segment, SegmentOrigin};
use super::text_hash::{TextHash, composed};
use crate::language::Lang;

/// What is known of a segment from when it was seen.
pub struct SeenSegment<'a> {
    pub id: &'a str,
    pub source_hash: TextHash,
    /// Empty if only its hash is known.
    pub source: &'a str,
    /// The translations that it may have by now.
    pub targets: &'a [TextHash],
    pub near: Option<Neighbours>,
}

struct Twin {
    at: usize,
    source: TextHash,
    target: TextHash,
    near: Neighbours,
}

#[derive(PartialEq, Eq, Hash)]
enum TwinKey {
    Source(TextHash),
    Target(TextHash),
    Before(u16),
    After(u16),
}

#[derive(Default)]
pub(super) struct Locator {
    entries: FxHashMap<String, usize>,
    twins: Vec<Twin>,
    near: FxHashMap<String, Neighbours>,
    /// Indices of `twins`.
    index: FxHashMap<TwinKey, Vec<usize>>,
}

/// What a twin has in common with the one that was seen, with the strongest sign first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    question: bool,
    before: bool,
    after: bool,
    translated_question: bool,
    lesson: bool,
    target: bool,
    id: bool,
}

impl Locator {
    pub fn new(segments: &[Segment<'_>], lang: &Lang) -> Self {
        let (mut locator, mut lessons) = (Self::default(), FxHashMap::default());
        for (at, segment) in segments.iter().enumerate() {
            let SegmentOrigin::Twin { index, page, text } = segment.origin else {
                locator.entries.insert(composed(&segment.id), at);
                continue;
            };
            let span = &text.source().span;
            let near = lessons.entry(index).or_insert_with(|| neighbours(&page.lesson, lang))[&(span.start, span.end)];
            let [source, target] = [&segment.source, &segment.target].map(|text| TextHash::of(text));
            let keys = [
                Some(TwinKey::Source(source)),
                (!segment.target.is_empty()).then_some(TwinKey::Target(target)),
                (near.before != 0).then_some(TwinKey::Before(near.before)),
                (near.after != 0).then_some(TwinKey::After(near.after)),
            ];
            keys.into_iter().flatten().for_each(|key| locator.index.entry(key).or_default().push(locator.twins.len()));
            locator.twins.push(Twin { at, source, target, near });
            locator.near.insert(segment.id.clone(), near);
        }
        locator
    }

    pub fn neighbours(&self, id: &str) -> Option<Neighbours> {
        self.near.get(id).copied()
    }

    /// The index in `segments`, unless the text is gone or several fit equally well.
    pub fn find(&self, segments: &[Segment<'_>], seen: &SeenSegment<'_>) -> Option<usize> {
        if !seen.id.starts_with('/') {
            return self.entries.get(&composed(seen.id)).copied();
        }
        let near = seen.near.unwrap_or_default();
        let with = |key: TwinKey| self.index.get(&key).into_iter().flatten().map(|&twin| &self.twins[twin]);
        let compared = |twin: &Twin| {
            let same = |old: u16, new: u16| old != 0 && old == new;
            let id = &segments[twin.at].id;
            let [old_lesson, lesson] = [seen.id, id].map(|id| id.rsplit_once(':').map(|(lesson, _)| lesson));
            Likeness {
                question: same(near.question[0], twin.near.question[0]),
                before: same(near.before, twin.near.before),
                after: same(near.after, twin.near.after),
                translated_question: same(near.question[1], twin.near.question[1]),
                lesson: old_lesson == lesson || same(near.title, twin.near.title),
                target: seen.targets.contains(&twin.target),
                id: id == seen.id,
            }
        };
        let equal: Vec<_> = with(TwinKey::Source(seen.source_hash)).map(|twin| (compared(twin), twin.at)).collect();
        // What is left of two equal texts may be the other one, so a repeated text needs a neighbour.
        let is_in_place = |(like, _): &(Likeness, usize)| {
            let is_beside = like.question || like.before || like.after || like.translated_question;
            is_beside || (like.lesson && (!near.is_repeated || (like.id && seen.near == self.neighbours(seen.id))))
        };
        let reworded = || {
            let keys = [TwinKey::Before(near.before), TwinKey::After(near.after)];
            let twins = keys.into_iter().chain(seen.targets.iter().copied().map(TwinKey::Target)).flat_map(with);
            // A neighbour of that time is not the text itself.
            let is_new = |twin: &&Twin| {
                twin.source != seen.source_hash && ![near.before, near.after].contains(&twin.source.short())
            };
            best(twins.filter(is_new).map(|twin| (compared(twin), twin.at)).filter(|(like, at)| {
                let keeps_twin = like.target && !segments[*at].target.is_empty();
                let keeps_words = || shared_words(seen.source, &segments[*at].source) >= 0.5;
                if like.before || like.after { keeps_twin || keeps_words() } else { keeps_twin && keeps_words() }
            }))
        };
        let moved =
            || best(equal.iter().copied().filter(|(like, _)| !near.is_repeated && (equal.len() == 1 || like.target)));
        best(equal.iter().copied().filter(is_in_place)).or_else(reworded).or_else(moved)
    }
}

fn best(twins: impl Iterator<Item = (Likeness, usize)>) -> Option<usize> {
    let twins: Vec<_> = twins.collect();
    let &(most, at) = twins.iter().max()?;
    twins.iter().all(|&(like, other)| like < most || other == at).then_some(at)
}

/// The share of the longer text's words that both have.
pub(super) fn shared_words(one: &str, other: &str) -> f32 {
    let [one, other]: [FxHashSet<&str>; 2] = [one, other].map(|text| text.split_ascii_whitespace().collect());
    one.intersection(&other).count() as f32 / one.len().max(other.len()).max(1) as f32
}
