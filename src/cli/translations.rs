//! `wana translations`

use std::collections::BTreeSet;

use super::exchange::{ExportArgs, ImportArgs};
use super::report::{self, counted};
use super::selection::{SelectionArgs, among};
use super::status::StatusArgs;
use super::{CourseArgument, Status};
use crate::build::reportable;
use crate::course::{Course, Drafts, Event, Review};
use crate::disk::replace_together;
use crate::language::Lang;
use crate::translate::{Repairs, Signature, repairs, resolution};

#[derive(clap::Subcommand)]
pub enum TranslationsCommand {
    /// Show what is translated, approved and stale, and what reviewers said
    Status(StatusArgs),
    /// Repair the look-alike letters that can only mean one thing
    Fix(FixArgs),
    /// Record that a reviewer approves the translations as they read now
    Approve(ApproveArgs),
    /// Close reviewers' comments
    Resolve(ResolveArgs),
    /// Write the review desk, or a PO, XLSX or TBX file, for a translator
    Export(ExportArgs),
    /// Write a translator's work back into the lessons and the glossary
    Import(ImportArgs),
}

#[derive(clap::Args)]
pub struct FixArgs {
    #[command(flatten)]
    course: CourseArgument,
    /// Only this language
    #[arg(long, value_name = "CODE")]
    lang: Option<Lang>,
    /// Tell what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

#[derive(clap::Args)]
pub struct ApproveArgs {
    #[command(flatten)]
    course: CourseArgument,
    /// The name of the reviewer
    #[arg(long, visible_alias = "reviewer", value_name = "NAME", value_parser = name)]
    by: String,
    #[command(flatten)]
    selection: SelectionArgs,
}

#[derive(clap::Args)]
pub struct ResolveArgs {
    #[command(flatten)]
    course: CourseArgument,
    /// Who closes them, for the record
    #[arg(long, value_name = "NAME", value_parser = name)]
    by: Option<String>,
    #[command(flatten)]
    selection: SelectionArgs,
}

fn name(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("a reviewer needs a name") } else { Ok(text.to_owned()) }
}

impl TranslationsCommand {
    pub fn run(self) -> Status {
        let ended = match self {
            Self::Status(status) => status.run(),
            Self::Fix(fix) => fix.run(),
            Self::Approve(approve) => approve.run(),
            Self::Resolve(resolve) => resolve.run(),
            Self::Export(export) => export.run(),
            Self::Import(import) => import.run(),
        };
        ended.unwrap_or_else(|status| status)
    }
}

impl FixArgs {
    /// Drafts are repaired too. A file with an error or a stray marker is left alone: its code could be taken for
    /// prose, or its Persian for Kurdish.
    fn run(self) -> Result<Status, Status> {
        let mut errors = Vec::new();
        let course = Course::read(&self.course.root, Drafts::Shown, &mut errors);
        errors.retain(|fault| fault.is_error() || fault.rule.as_deref() == Some("stray-marker"));
        let errors = reportable(errors, course.pages.iter().map(|page| &*page.lesson), false);
        if let Some(lang) = &self.lang {
            let known: Vec<Lang> = course.locales.iter().map(|locale| locale.lang.clone()).collect();
            among(lang, &known).map_err(|error| report::wrong_call(&error))?;
        }
        let faulty: BTreeSet<_> =
            errors.iter().flat_map(|error| &error.place).map(|place| place.file.path().to_owned()).collect();
        let mut all = repairs(&course, self.lang.as_ref());
        all.retain(|repairs| !faulty.contains(repairs.file.path()));
        if !self.dry_run {
            let files: Vec<_> = all.iter().map(Repairs::replacement).collect();
            replace_together(course.context.folder(), &files).map_err(report::failure)?;
        }
        if all.is_empty() {
            report::tell("Found nothing that is safe to repair.");
        }
        let verb = if self.dry_run { "Would repair" } else { "Repaired" };
        for Repairs { file, edits } in all {
            report::tell(&format!("{verb} {} in {}.", counted(edits.len(), "letter"), file.path().display()));
        }
        faulty.iter().for_each(|path| report::tell(&format!("Left {} alone until it is fixed.", path.display())));
        Ok(report::diagnostics(&errors))
    }
}

impl ApproveArgs {
    fn run(self) -> Result<Status, Status> {
        let course = self.course.read_with_labels()?;
        let selection = self.selection.select(&course)?;
        let signature = Signature::today(&self.by);
        let mut record = course.context.review.record.clone();
        let mut lines = Vec::new();
        for catalogue in &selection.catalogues {
            let approved = catalogue.approve(selection.segments(catalogue), &signature, &mut record);
            let (lang, by) = (&catalogue.lang, &signature.by);
            lines.extend((approved > 0).then(|| format!("{by} approved {} in {lang}.", counted(approved, "segment"))));
        }
        if lines.is_empty() {
            report::tell("Nothing awaits review.");
            return Ok(Status::Success);
        }
        save(&record, &course, &lines.join("\n"))
    }
}

impl ResolveArgs {
    fn run(self) -> Result<Status, Status> {
        let course = self.course.read_with_labels()?;
        let selection = self.selection.select(&course)?;
        let mut closed: BTreeSet<&Event> = BTreeSet::new();
        for catalogue in &selection.catalogues {
            closed.extend(selection.segments(catalogue).flat_map(|segment| &segment.comments));
            closed.extend(catalogue.orphaned_comments.iter().filter(|_| selection.is_whole()));
        }
        if closed.is_empty() {
            report::tell("No comment is open.");
            return Ok(Status::Success);
        }
        let mut record = course.context.review.record.clone();
        let signature = Signature::today(self.by.as_deref().unwrap_or_default());
        closed.iter().for_each(|comment| record.add(resolution(comment, &signature)));
        save(&record, &course, &format!("Closed {}.", counted(closed.len(), "comment")))
    }
}

fn save(record: &Review, course: &Course, done: &str) -> Result<Status, Status> {
    record.save(&course.context).map_err(report::failure)?;
    report::tell(done);
    Ok(Status::Success)
}
