//! `review.toml`: what was approved, by whom and against which text, and what reviewers said.
//!
//! Each entry is one line, the lines are sorted, and a repeated line is harmless. So two copies of the file can always
//! be merged by keeping the lines of both.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Context;
use crate::disk::{Replacement, replace_together};
use crate::language::Lang;
use crate::source::{Diagnostic, SourceFile};

pub const REVIEW_FILE: &str = "review.toml";
const VERSION: u32 = 1;
const HEADER: &str = "# Written by `wana translations`. To settle a merge conflict, keep the lines of both sides.\n";

#[derive(Debug, Clone, Default)]
pub struct Review {
    pub approvals: Vec<Approval>,
    pub comments: Vec<Comment>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Approval {
    pub lang: Lang,
    /// The segment's id when it was approved.
    pub id: String,
    /// The day, as `2027-01-31`.
    pub on: String,
    pub by: String,
    pub source: String,
    pub target: String,
    /// How each term that it uses read then, in the source language and in `lang`.
    #[serde(default)]
    pub terms: BTreeMap<String, [String; 2]>,
}

/// It is open for as long as it is in the record.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Comment {
    pub lang: Lang,
    pub id: String,
    pub on: String,
    pub by: String,
    pub text: String,
    /// The segment as it read then, by which the comment follows it through an edit.
    pub source: String,
    pub target: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredReview {
    version: u32,
    #[serde(default)]
    approvals: Vec<Approval>,
    #[serde(default)]
    comments: Vec<Comment>,
}

#[derive(Deserialize)]
struct RecordVersion {
    version: u32,
}

impl Review {
    pub(super) fn parse(file: &Arc<SourceFile>) -> Result<Self, Diagnostic> {
        let other_version = |version: u32| {
            Diagnostic::error(format!("this record has version {version}, and this wana reads version {VERSION}"))
                .at(file, 0..0)
                .hint("install the wana that wrote it")
        };
        match file.toml() {
            Ok(StoredReview { version: VERSION, approvals, comments }) => Ok(Self { approvals, comments }),
            Ok(StoredReview { version, .. }) => Err(other_version(version)),
            Err(error) => Err(match file.toml() {
                Ok(RecordVersion { version }) if version != VERSION => other_version(version),
                _ if file.text().contains("\n<<<<<<<") => {
                    error.hint("remove the marks of the merge conflict, and keep the lines of both sides")
                }
                _ => error,
            }),
        }
    }

    /// The text of the file. Equal records give equal text, whatever their order.
    fn to_toml(&self) -> String {
        let (approvals, comments) = (lines(&self.approvals, approval_fields), lines(&self.comments, comment_fields));
        format!("{HEADER}version = {VERSION}\n\napprovals = [\n{approvals}]\n\ncomments = [\n{comments}]\n")
    }

    /// The change that puts this record in place of the one that `context` read.
    pub fn replacement(&self, context: &Context) -> Replacement {
        let old = context.review.file.as_ref().map(|file| file.bytes());
        Replacement { path: context.lessons_folder().join(REVIEW_FILE), old, new: self.to_toml().into_bytes() }
    }

    /// Refuses if the record has changed since `context` read it.
    pub fn save(&self, context: &Context) -> Result<(), Diagnostic> {
        replace_together(context.folder(), &[self.replacement(context)])
    }
}

fn lines<T: Ord>(entries: &[T], fields: fn(&T) -> String) -> String {
    let entries: BTreeSet<&T> = entries.iter().collect();
    entries.into_iter().map(|entry| format!("  {{ {} }},\n", fields(entry))).collect()
}

fn approval_fields(Approval { lang, id, on, by, source, target, terms }: &Approval) -> String {
    let texts =
        fields(&[("lang", lang.code()), ("id", id), ("on", on), ("by", by), ("source", source), ("target", target)]);
    let term =
        |(id, [from, to]): (&String, &[String; 2])| format!("{} = [{}, {}]", quoted(id), quoted(from), quoted(to));
    let terms: Vec<String> = terms.iter().map(term).collect();
    if terms.is_empty() { texts } else { format!("{texts}, terms = {{ {} }}", terms.join(", ")) }
}

fn comment_fields(Comment { lang, id, on, by, text, source, target }: &Comment) -> String {
    fields(&[
        ("lang", lang.code()),
        ("id", id),
        ("on", on),
        ("by", by),
        ("text", text),
        ("source", source),
        ("target", target),
    ])
}

fn fields(texts: &[(&str, &str)]) -> String {
    texts.iter().map(|(key, text)| format!("{key} = {}", quoted(text))).collect::<Vec<_>>().join(", ")
}

/// TOML writers spread text with line ends over several lines. A JSON string stays on one, and is TOML but for DEL.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7F}', "\\u007F")
}

/// A record as it was read, with the look-ups that pages need.
#[derive(Debug, Default)]
pub struct IndexedReview {
    pub record: Review,
    pub file: Option<Arc<SourceFile>>,
    index: OnceLock<ApprovalIndex>,
}

/// Indices of approvals, by the hash of a text.
type ApprovalIndex = [FxHashMap<u64, Vec<usize>>; 3];

/// What an approval is looked up by.
#[derive(Debug, Clone, Copy)]
pub enum ApprovalKey {
    Source,
    Target,
    /// The part of its id before the last `:`: a twin's lesson, or the kind of any other segment.
    Origin,
}

impl Approval {
    pub fn key(&self, key: ApprovalKey) -> &str {
        match key {
            ApprovalKey::Source => &self.source,
            ApprovalKey::Target => &self.target,
            ApprovalKey::Origin => self.id.rsplit_once(':').map_or(&self.id, |(origin, _)| origin),
        }
    }
}

impl IndexedReview {
    pub fn new(record: Review, file: Option<Arc<SourceFile>>) -> Self {
        Self { record, file, index: OnceLock::new() }
    }

    /// The approvals in `lang` whose `key` is `text`.
    pub fn with<'a, 'b>(
        &'a self,
        lang: &'b Lang,
        key: ApprovalKey,
        text: &'b str,
    ) -> impl Iterator<Item = &'a Approval> + use<'a, 'b> {
        let hash = |text: &str| std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, text);
        let index = self.index.get_or_init(|| {
            [ApprovalKey::Source, ApprovalKey::Target, ApprovalKey::Origin].map(|key| {
                let mut index: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
                for (at, approval) in self.record.approvals.iter().enumerate() {
                    index.entry(hash(approval.key(key))).or_default().push(at);
                }
                index
            })
        });
        let approvals =
            index[key as usize].get(&hash(text)).into_iter().flatten().map(|&at| &self.record.approvals[at]);
        approvals.filter(move |approval| approval.lang == *lang && approval.key(key) == text)
    }
}
