//! `wana translations status`

use indexmap::IndexMap;
use serde::Serialize;

use super::report::{self, Format, counted};
use super::selection::{Selection, SelectionArgs};
use super::{CourseArgument, Status};
use crate::course::Event;
use crate::language::Lang;
use crate::translate::{Catalogue, Change, ReviewState, Segment, SegmentOrigin};

#[derive(clap::Args)]
pub struct StatusArgs {
    #[command(flatten)]
    course: CourseArgument,
    #[command(flatten)]
    selection: SelectionArgs,
    /// With `json`, every segment is listed
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct StatusReport<'a> {
    languages: Vec<LanguageStatus<'a>>,
}

#[derive(Serialize)]
struct LanguageStatus<'a> {
    lang: &'a Lang,
    counts: StateCounts,
    /// The counts of each file. All wording files are counted together.
    parts: IndexMap<String, StateCounts>,
    comments: Vec<CommentStatus<'a>>,
    segments: Vec<SegmentStatus<'a>>,
}

#[derive(Default, Serialize)]
struct StateCounts {
    total: usize,
    approved: usize,
    awaiting: usize,
    stale: usize,
    untranslated: usize,
}

#[derive(Serialize)]
struct SegmentStatus<'a> {
    id: &'a str,
    kind: &'static str,
    place: String,
    state: &'static str,
    source: &'a str,
    target: &'a str,
    terms: Vec<&'a str>,
    approved_by: Option<&'a str>,
    approved_on: Option<String>,
    /// All who approve it as it reads now.
    approvers: Vec<&'a str>,
    changes: &'a [Change],
}

#[derive(Serialize)]
struct CommentStatus<'a> {
    id: &'a str,
    /// `None` if the text is gone.
    place: Option<String>,
    by: &'a str,
    on: String,
    text: &'a str,
    /// The source as the reviewer saw it.
    source: &'a str,
}

impl StatusArgs {
    pub fn run(self) -> Result<Status, Status> {
        let course = self.course.read_with_labels()?;
        let selection = self.selection.select(&course)?;
        let languages: Vec<_> =
            selection.catalogues.iter().map(|catalogue| LanguageStatus::new(catalogue, &selection)).collect();
        match self.format {
            Format::Json => report::print_json(&StatusReport { languages }),
            Format::Text if languages.is_empty() => report::print("The course has one language.\n"),
            Format::Text => report::print(&languages.iter().map(LanguageStatus::text).collect::<Vec<_>>().join("\n")),
        }
        Ok(Status::Success)
    }
}

impl<'a> LanguageStatus<'a> {
    fn new(catalogue: &'a Catalogue<'a>, selection: &Selection<'a>) -> Self {
        let lang = &catalogue.lang;
        let (mut counts, mut parts) = (StateCounts::default(), IndexMap::<String, StateCounts>::new());
        let (mut comments, mut segments) = (Vec::new(), Vec::new());
        for segment in selection.segments(catalogue) {
            let row = SegmentStatus::new(segment, catalogue);
            let is_wording = matches!(segment.origin, SegmentOrigin::Wording(_));
            let part = if is_wording { "interface wording".to_owned() } else { segment.origin.file(lang) };
            counts.add(&segment.state);
            parts.entry(part).or_default().add(&segment.state);
            comments
                .extend(segment.comments.iter().map(|comment| CommentStatus::new(comment, Some(row.place.clone()))));
            segments.push(row);
        }
        let orphaned = catalogue.orphaned_comments.iter().filter(|_| selection.is_whole());
        comments.extend(orphaned.map(|comment| CommentStatus::new(comment, None)));
        Self { lang, counts, parts, comments, segments }
    }

    fn text(&self) -> String {
        let StateCounts { total, approved, untranslated, .. } = self.counts;
        let mut lines = vec![
            format!(
                "{}: {} of {} translated, {approved} approved",
                self.lang,
                total - untranslated,
                counted(total, "segment")
            ),
            "  approved  awaiting  stale  untranslated".to_owned(),
        ];
        lines.extend(self.parts.iter().map(|(part, StateCounts { approved, awaiting, stale, untranslated, .. })| {
            format!("  {approved:>8}  {awaiting:>8}  {stale:>5}  {untranslated:>12}  {part}")
        }));
        for row in &self.segments {
            let (Some(by), Some(on), [_, ..]) = (row.approved_by, &row.approved_on, row.changes) else { continue };
            lines.push(format!("\n{}: stale since {by} approved it on {on}", row.place));
            lines.extend(row.changes.iter().map(|change| format!("  {}: {}", change.of, marked_up(change))));
        }
        for CommentStatus { place, by, on, text, source, .. } in &self.comments {
            let place = place.clone().unwrap_or_else(|| format!("a text that is gone (\"{source}\")"));
            lines.push(format!("\n{place}: comment by {by} on {on}"));
            lines.extend(text.lines().map(|line| format!("  {line}")));
        }
        // A reviewer's words must not steer the author's terminal.
        lines.join("\n").replace(|sign: char| sign.is_control() && sign != '\n', " ") + "\n"
    }
}

impl StateCounts {
    fn add(&mut self, state: &ReviewState<'_>) {
        self.total += 1;
        match state {
            ReviewState::Untranslated => self.untranslated += 1,
            ReviewState::Awaiting => self.awaiting += 1,
            ReviewState::Approved(_) => self.approved += 1,
            ReviewState::Stale(..) => self.stale += 1,
        }
    }
}

impl<'a> SegmentStatus<'a> {
    fn new(segment: &'a Segment<'a>, catalogue: &Catalogue<'_>) -> Self {
        let place = match segment.origin {
            SegmentOrigin::Twin { page, text, .. } => {
                page.lesson.file.place(text.shown(&catalogue.lang).span.clone()).to_string()
            }
            _ => format!(
                "{} ({})",
                catalogue.course.context.root.join(segment.origin.file(&catalogue.lang)).display(),
                segment.id
            ),
        };
        Self {
            id: &segment.id,
            kind: segment.origin.kind(),
            place,
            state: segment.state.name(),
            source: &segment.source,
            target: &segment.target,
            terms: segment.terms.iter().map(|term| term.id.as_str()).collect(),
            approved_by: segment.state.approval().map(|approval| approval.by.as_str()),
            approved_on: segment.state.approval().map(|approval| approval.at.day()),
            approvers: segment.state.approvals().iter().map(|approval| approval.by.as_str()).collect(),
            changes: if let ReviewState::Stale(_, changes) = &segment.state { changes } else { &[] },
        }
    }
}

impl<'a> CommentStatus<'a> {
    fn new(Event { id, by, at, text, source, .. }: &'a Event, place: Option<String>) -> Self {
        Self { id, place, by, on: at.day(), text, source }
    }
}

/// The new text, with `[-removed-]` and `{+added+}` words as git marks them.
fn marked_up(change: &Change) -> String {
    let [old, new] = [&change.old, &change.new].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let mut pieces = Vec::new();
    for step in similar::capture_diff_slices(similar::Algorithm::Myers, &old, &new) {
        let (removed, added) = (old[step.old_range()].join(" "), new[step.new_range()].join(" "));
        if removed == added {
            pieces.push(added);
            continue;
        }
        pieces.extend((!removed.is_empty()).then(|| format!("[-{removed}-]")));
        pieces.extend((!added.is_empty()).then(|| format!("{{+{added}+}}")));
    }
    pieces.join(" ")
}
