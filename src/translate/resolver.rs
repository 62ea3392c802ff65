//! Finds each segment's review state from the approvals on record.
//!
//! An approval belongs to a pair of texts, not to a place, so it holds wherever that pair moves. When no text of a
//! lesson matches an approval any more, the twin that is most like it counts as stale.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::author_comments::without_comments;
use super::locator::shared_words;
use super::neighbours::title_hash;
use super::segment::{is_segment, lesson_id, unwrapped};
use super::state::{Change, ReviewState};
use crate::course::{ApprovalKey, Context, Event, Glossary, Page};
use crate::language::Lang;
use crate::lesson::{Lesson, Text, Version};

/// A text of this many words is not repeated by chance, so it is recognised in another lesson.
const DISTINCTIVE_WORDS: usize = 6;
/// The share of its words that a twin must keep to be recognised when both sides were edited.
const LIKENESS: f32 = 0.6;
/// Bounds the work for a lesson that was rewritten whole.
const MOST_COMPARED: usize = 200;

/// A source and its translation, which is empty if there is none.
pub(super) struct Pair<'a> {
    pub source: Cow<'a, str>,
    pub target: Cow<'a, str>,
}

impl<'a> Pair<'a> {
    pub fn of(lesson: &Lesson, text: &'a Text, lang: &Lang) -> Self {
        let markdown = |version: &'a Version| match without_comments(lesson, version) {
            Cow::Borrowed(markdown) => unwrapped(markdown),
            Cow::Owned(markdown) => Cow::Owned(unwrapped(&markdown).into_owned()),
        };
        Self { source: markdown(text.source()), target: text.version(lang).map(markdown).unwrap_or_default() }
    }
}

/// Finds the states of the segments in one language.
#[derive(Clone, Copy)]
pub(super) struct StateResolver<'a, 'l> {
    pub context: &'a Context,
    pub source_lang: &'l Lang,
    pub lang: &'l Lang,
}

impl<'a> StateResolver<'a, '_> {
    /// The state of a segment that is not a twin.
    pub fn entry(self, id: &str, pair: &Pair<'_>) -> ReviewState<'a> {
        self.best(pair, self.context.review.with(self.lang, ApprovalKey::Id, id))
    }

    /// Each text of `page` that is a segment, with its state.
    pub fn twins(self, page: &'a Page) -> Vec<(&'a Text, Pair<'a>, ReviewState<'a>)> {
        let review = &self.context.review;
        let exact = |text: &'a Text| {
            let pair = Pair::of(&page.lesson, text, self.lang);
            let same =
                review.with(self.lang, ApprovalKey::Source, &pair.source).filter(|old| old.target == pair.target);
            let state = self.best(&pair, same.filter(|old| old.is_about_twin()));
            (text, pair, state)
        };
        let mut twins: Vec<_> = page.lesson.texts().filter(|text| is_segment(text, self.lang)).map(exact).collect();
        if twins.iter().all(|(.., state)| !matches!(state, ReviewState::Awaiting)) {
            return twins;
        }
        // An approval of a text that has been approved again since is no sign of another text.
        let in_use: FxHashSet<&str> = twins
            .iter()
            .filter_map(|(.., state)| state.approval())
            .flat_map(|old| [&*old.source, &*old.target])
            .collect();
        let (origin, title) = (lesson_id(page), format!("{:04x}", title_hash(&page.lesson)));
        let lesson = [(ApprovalKey::Origin, &*origin), (ApprovalKey::Title, &*title)];
        let is_left = |old: &&Event| !in_use.contains(&*old.source) || !in_use.contains(&*old.target);
        let is_unused = |old: &&Event| !in_use.contains(&*old.source) && !in_use.contains(&*old.target);
        let unused = |&(key, text)| review.with(self.lang, key, text).filter(is_unused).take(MOST_COMPARED);
        let mut left: Vec<&Event> = lesson.iter().flat_map(unused).collect();
        left.sort_by_key(|old| &old.event);
        left.dedup_by_key(|old| &old.event);
        for (_, pair, state) in twins.iter_mut().filter(|(.., state)| matches!(state, ReviewState::Awaiting)) {
            let sharing = [(ApprovalKey::Source, &*pair.source), (ApprovalKey::Target, &*pair.target)]
                .into_iter()
                .flat_map(|(key, text)| {
                    let is_distinctive = text.split(' ').nth(DISTINCTIVE_WORDS - 1).is_some();
                    review.with(self.lang, key, text).filter(move |old| {
                        lesson.iter().any(|(key, text)| key.of(old) == *text) || (is_distinctive && old.is_about_twin())
                    })
                });
            *state = self.best(pair, sharing.filter(is_left));
            if matches!(state, ReviewState::Awaiting) {
                *state = self.best(pair, most_alike(pair, &left).into_iter());
            }
        }
        twins
    }

    /// The state against the approval that `pair` differs from least, and of those the latest.
    fn best(self, pair: &Pair<'_>, approvals: impl Iterator<Item = &'a Event>) -> ReviewState<'a> {
        if pair.target.is_empty() {
            return ReviewState::Untranslated;
        }
        let mut compared: Vec<_> = approvals.map(|approval| (approval, self.changes(approval, pair))).collect();
        compared.sort_by_key(|(approval, _)| (approval.at, &approval.by));
        let mut reviewers = FxHashSet::default();
        let exact = compared.iter().filter(|(approval, changes)| changes.is_empty() && reviewers.insert(&approval.by));
        let exact: Vec<&Event> = exact.map(|(approval, _)| *approval).collect();
        match compared.into_iter().max_by_key(|(_, changes)| std::cmp::Reverse(changes.len())) {
            None => ReviewState::Awaiting,
            Some((approval, changes)) if exact.is_empty() => ReviewState::Stale(approval, changes),
            Some(_) => ReviewState::Approved(exact),
        }
    }

    fn changes(self, approval: &Event, pair: &Pair<'_>) -> Vec<Change> {
        let texts = [("source", &approval.source, &*pair.source), ("target", &approval.target, &*pair.target)];
        let terms = approval.terms.iter().filter_map(|(id, old)| {
            let new = term_wording(&self.context.glossary, id, self.source_lang, self.lang)?;
            Some([("term", &old[0], new[0]), ("term", &old[1], new[1])])
        });
        let changed = texts.into_iter().chain(terms.flatten()).filter(|(_, old, new)| old != new);
        changed.map(|(of, old, new)| Change { of, old: old.clone(), new: new.to_owned() }).collect()
    }
}

/// How a term reads in both languages. A side that has no entry is empty.
pub fn term_wording<'a>(glossary: &'a Glossary, id: &str, from: &Lang, to: &Lang) -> Option<[&'a str; 2]> {
    let term = glossary.get(id)?;
    Some([from, to].map(|lang| term.entries.get(lang).map_or("", |entry| &entry.term)))
}

fn most_alike<'a>(pair: &Pair<'_>, approvals: &[&'a Event]) -> Option<&'a Event> {
    approvals.first()?;
    let new = format!("{} {}", pair.source, pair.target);
    let likeness = |old: &&'a Event| (shared_words(&format!("{} {}", old.source, old.target), &new), *old);
    let alike = approvals.iter().map(likeness).filter(|(likeness, _)| *likeness >= LIKENESS);
    alike.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, approval)| approval)
}
