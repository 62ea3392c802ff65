//! The review record: every edit, approval, withdrawal, comment and resolution, as a set of events.
//!
//! Events are only ever added. What stands follows from the set alone, and not from the order of lines or of imports.
//! So two records merge by keeping the events of both.

mod event;
mod lines;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

pub use event::{Event, EventKind, TermWordings, Timestamp, event_id};

use super::Context;
use crate::disk::{Replacement, replace_together};
use crate::language::Lang;
use crate::source::{Diagnostic, SourceFile};

pub const REVIEW_FILE: &str = "review.toml";

#[derive(Debug, Clone, Default)]
pub struct Review {
    /// By their own ids.
    events: BTreeMap<String, Event>,
}

impl Review {
    pub(super) fn parse(file: &Arc<SourceFile>) -> Result<Self, Diagnostic> {
        let mut record = Self::default();
        lines::parse(file)?.into_iter().for_each(|event| record.add(event));
        Ok(record)
    }

    /// Two branches may have imported one event at different times. The earlier counts, since the later could undo a
    /// withdrawal between them.
    pub fn add(&mut self, event: Event) {
        if self.events.get(&event.event).is_none_or(|known| (event.at, &event) < (known.at, known)) {
            self.events.insert(event.event.clone(), event);
        }
    }

    pub fn get(&self, id: &str) -> Option<&Event> {
        self.events.get(id)
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.events.values()
    }

    /// The time of the last event in `lang`.
    pub fn latest(&self, lang: &Lang) -> Timestamp {
        self.events().filter(|event| event.lang == *lang).map(|event| event.at).max().unwrap_or_default()
    }

    /// The approvals that no withdrawal has ended.
    pub fn approvals(&self) -> impl Iterator<Item = &Event> {
        // A twin's approval holds wherever its words stand, and so does a withdrawal.
        fn words(event: &Event) -> (&Lang, [&str; 3]) {
            (&event.lang, [if event.is_about_twin() { "" } else { &event.id }, &event.source, &event.target])
        }
        let mut withdrawals: FxHashMap<_, Vec<&Event>> = FxHashMap::default();
        for withdrawal in self.of_kind(EventKind::Withdraw) {
            withdrawals.entry(words(withdrawal)).or_default().push(withdrawal);
        }
        self.of_kind(EventKind::Approve).filter(move |approval| {
            let ends = |withdrawal: &&Event| {
                (withdrawal.by == approval.by && approval.at <= withdrawal.at) || Some(approval.at) <= withdrawal.until
            };
            !withdrawals.get(&words(approval)).is_some_and(|all| all.iter().any(ends))
        })
    }

    /// The comments in `lang` that are not resolved, oldest first.
    pub fn open_comments(&self, lang: &Lang) -> Vec<&Event> {
        let closed: FxHashSet<&str> = self.of_kind(EventKind::Resolve).map(|resolution| &*resolution.text).collect();
        let is_open = |comment: &&Event| comment.lang == *lang && !closed.contains(&*comment.event);
        let mut open: Vec<&Event> = self.of_kind(EventKind::Comment).filter(is_open).collect();
        open.sort_by_key(|comment| comment.at);
        open
    }

    /// By its id, how each term that has been edited read in `lang` before. Files of wana 0.1 showed these words.
    pub fn first_terms(&self, lang: &Lang) -> BTreeMap<&str, &str> {
        let mut edits: Vec<&Event> = self.of_kind(EventKind::Edit).filter(|edit| edit.lang == *lang).collect();
        edits.sort_by_key(|edit| std::cmp::Reverse(edit.at));
        edits.into_iter().filter_map(|edit| Some((edit.id.strip_prefix("term:")?, &*edit.text))).collect()
    }

    fn of_kind(&self, kind: EventKind) -> impl Iterator<Item = &Event> {
        self.events().filter(move |event| event.kind == kind)
    }

    /// The text of a record with the events that `keep` accepts. Equal sets give equal text.
    pub fn to_toml_where(&self, keep: impl Fn(&Event) -> bool) -> String {
        lines::write(self.events().filter(|event| keep(event)).collect::<BTreeSet<_>>().into_iter())
    }

    /// The change that puts this record in place of the one that `context` read.
    pub fn replacement(&self, context: &Context) -> Replacement {
        let old = context.review.file.as_ref().map(|file| file.bytes());
        let new = self.to_toml_where(|_| true).into_bytes();
        Replacement { path: context.lessons_folder().join(REVIEW_FILE), old, new }
    }

    /// Refuses if the record has changed since `context` read it.
    pub fn save(&self, context: &Context) -> Result<(), Diagnostic> {
        replace_together(context.folder(), &[self.replacement(context)])
    }
}

/// A record as it was read, with the look-ups that pages need.
#[derive(Debug, Default)]
pub struct IndexedReview {
    pub record: Review,
    pub file: Option<Arc<SourceFile>>,
    /// The approvals that stand, newest first.
    approvals: Vec<Event>,
    index: OnceLock<ApprovalIndex>,
}

/// Indices of approvals, by the hash of a text.
type ApprovalIndex = [FxHashMap<u64, Vec<usize>>; 5];

/// What an approval is looked up by.
#[derive(Debug, Clone, Copy)]
pub enum ApprovalKey {
    Source,
    Target,
    Id,
    /// See [`Event::origin`].
    Origin,
    /// The hash of its lesson's title, which outlasts a new name for the file.
    Title,
}

impl ApprovalKey {
    pub fn of(self, approval: &Event) -> &str {
        match self {
            Self::Source => &approval.source,
            Self::Target => &approval.target,
            Self::Id => &approval.id,
            Self::Origin => approval.origin(),
            Self::Title => approval.near.get(..4).unwrap_or_default(),
        }
    }
}

impl IndexedReview {
    pub fn new(record: Review, file: Option<Arc<SourceFile>>) -> Self {
        let mut approvals: Vec<Event> = record.approvals().cloned().collect();
        approvals.sort_by_key(|approval| std::cmp::Reverse(approval.at));
        Self { record, file, approvals, index: OnceLock::new() }
    }

    pub fn has_approvals(&self) -> bool {
        !self.approvals.is_empty()
    }

    /// The approvals in `lang` that stand and whose `key` is `text`, newest first.
    pub fn with<'a, 'b>(
        &'a self,
        lang: &'b Lang,
        key: ApprovalKey,
        text: &'b str,
    ) -> impl Iterator<Item = &'a Event> + use<'a, 'b> {
        let hash = |text: &str| std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, text);
        let index = self.index.get_or_init(|| {
            use ApprovalKey::{Id, Origin, Source, Target, Title};
            [Source, Target, Id, Origin, Title].map(|key| {
                let mut index: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
                for (at, approval) in self.approvals.iter().enumerate() {
                    index.entry(hash(key.of(approval))).or_default().push(at);
                }
                index
            })
        });
        let approvals = index[key as usize].get(&hash(text)).into_iter().flatten().map(|&at| &self.approvals[at]);
        approvals.filter(move |approval| approval.lang == *lang && key.of(approval) == text)
    }
}
