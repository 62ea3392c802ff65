//! What a page tells its readers about the review of its translations.

use rustc_hash::FxHashSet;

use super::resolver::{Pair, StateResolver};
use super::{ReviewState, SegmentOrigin};
use crate::course::{Context, Page, Term};
use crate::language::Lang;
use crate::lesson::Version;

#[derive(Debug, Default)]
pub struct PageReview {
    /// The languages with a translation here that is not approved.
    pub awaiting: Vec<Lang>,
    /// Where each stale twin starts.
    stale: FxHashSet<usize>,
}

impl PageReview {
    pub fn of(context: &Context, page: &Page) -> Self {
        let mut review = Self::default();
        let lesson = &page.lesson;
        for lang in &lesson.languages[1..] {
            let is_open = if !context.review.has_approvals() {
                lesson.texts().any(|text| text.version(lang).is_some())
            } else {
                review.find_stale(StateResolver { context, source_lang: lesson.source_language(), lang }, page)
            };
            review.awaiting.extend(is_open.then(|| lang.clone()));
        }
        review
    }

    /// Notes the stale twins, and tells whether anything needs review.
    fn find_stale(&mut self, resolver: StateResolver<'_, '_>, page: &Page) -> bool {
        let mut is_open = false;
        for (text, _, state) in resolver.twins(page) {
            is_open |= state.needs_review();
            if let (ReviewState::Stale(..), Some(twin)) = (state, text.version(resolver.lang)) {
                self.stale.insert(twin.span.start);
            }
        }
        let from = &resolver.context.settings.languages[0];
        let resolver = StateResolver { source_lang: from, ..resolver };
        let needs_review = |term: &Term| {
            let (source, Some(target)) = (term.shown(from).1, term.entries.get(resolver.lang)) else { return false };
            let sides = [
                (SegmentOrigin::Term(term), &source.term, &target.term),
                (SegmentOrigin::Definition(term), &source.definition, &target.definition),
            ];
            sides.into_iter().filter(|(_, source, _)| !source.trim().is_empty()).any(|(origin, source, target)| {
                let pair = Pair { source: source.into(), target: target.into() };
                resolver.entry(&origin.id(source), &pair).needs_review()
            })
        };
        is_open || (from != resolver.lang && defined_terms(resolver.context, page).any(needs_review))
    }

    /// Whether `twin` was approved, and it or its source or a term has changed since.
    pub fn is_stale(&self, twin: &Version) -> bool {
        self.stale.contains(&twin.span.start)
    }
}

/// The terms whose glossary entries the `definition` blocks of `page` show.
pub fn defined_terms<'a>(context: &'a Context, page: &'a Page) -> impl Iterator<Item = &'a Term> {
    page.lesson.all_blocks().filter_map(|block| context.glossary.get(&block.defined_term()?.value))
}
