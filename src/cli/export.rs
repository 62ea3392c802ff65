//! `wana export`

use std::fs::File;
use std::path::PathBuf;

use super::{CourseArgument, RunOptions, Status, report, selection};
use crate::build::{self, Built, OutputFolder};
use crate::course::Course;
use crate::export::single::OneFileBackend;
use crate::export::{self, ExportPath};
use crate::html::{Backend, SiteBackend};
use crate::language::Lang;
use crate::source::Diagnostic;

#[derive(clap::Subcommand)]
pub enum ExportCommand {
    /// The site as a zip file
    Zip(Common),
    /// The course as one HTML file, to send in a messaging app
    Html {
        #[command(flatten)]
        common: Common,
        /// Only this lesson, with the glossary
        #[arg(long, value_name = "FILE")]
        lesson: Option<PathBuf>,
    },
    /// Every quiz as a question bank in Moodle XML
    Moodle {
        #[command(flatten)]
        common: Common,
        /// Only the questions in this language [default: each of the course's]
        #[arg(long, value_name = "CODE")]
        lang: Option<Lang>,
    },
    /// The course with each lesson as a Jupyter notebook, in a folder
    Ipynb(Common),
}

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    course: CourseArgument,
    /// Where the export goes
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Also replace what is no earlier export, and replace or remove notebooks that were edited since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: RunOptions,
}

impl ExportCommand {
    pub fn run(self) -> Status {
        match self {
            Self::Zip(common) => common.export_file(
                export::zip::is_export,
                Some(&SiteBackend),
                |_| Ok(()),
                |built, ()| export::zip::archive(built),
            ),
            Self::Html { common, lesson } => common.export_file(
                export::single::is_export,
                Some(&OneFileBackend),
                |course| lesson.map(|file| selection::page(course, &file)).transpose(),
                export::single::page,
            ),
            Self::Moodle { common, lang } => common.export_file(
                export::moodle::is_export,
                None,
                |course| languages_of(course, lang),
                export::moodle::bank,
            ),
            Self::Ipynb(common) => match OutputFolder::new(&common.out, &common.course.root) {
                Ok(_) => common.export(|built| export::ipynb::write(built, &common.out, common.force)),
                Err(refusal) => report::wrong_call(&refusal),
            },
        }
    }
}

impl Common {
    /// Builds the course and, if it has no error, calls `write`.
    fn export(&self, write: impl FnOnce(&Built) -> Result<(), Diagnostic>) -> Status {
        self.build(None).map_or(Status::FaultInCourse, |built| self.report(write(&built)))
    }

    /// Writes the one file that `make` gives. `choose` finds in the course what the call names.
    fn export_file<Choice>(
        &self,
        is_export: fn(File) -> bool,
        backend: Option<&'static (dyn Backend + Sync)>,
        choose: impl FnOnce(&Course) -> Result<Choice, Diagnostic>,
        make: impl FnOnce(&Built, Choice) -> Result<Vec<u8>, Diagnostic>,
    ) -> Status {
        let export = |destination: ExportPath| {
            let Some(built) = self.build(backend) else { return Ok(Status::FaultInCourse) };
            let bytes = make(&built, choose(&built.course)?);
            Ok(self.report(bytes.and_then(|bytes| destination.write(&built, &bytes))))
        };
        let allowed = |path: ExportPath| if self.force { Ok(path) } else { path.replacing_only(is_export) };
        let status = ExportPath::new(&self.out, &self.course.root).and_then(allowed).and_then(export);
        status.unwrap_or_else(|refusal| report::wrong_call(&refusal))
    }

    fn build(&self, backend: Option<&'static (dyn Backend + Sync)>) -> Option<Built> {
        let built = build::compile_for(&self.course.root, &self.options.with_cache(true), backend);
        (report::diagnostics(&built.diagnostics) == Status::Success).then_some(built)
    }

    fn report(&self, written: Result<(), Diagnostic>) -> Status {
        report::outcome(written, &format!("Wrote {}", self.out.display()))
    }
}

fn languages_of(course: &Course, wanted: Option<Lang>) -> Result<Vec<Lang>, Diagnostic> {
    let known: Vec<&str> = course.locales.iter().map(|locale| locale.lang.code()).collect();
    match wanted {
        None => Ok(course.context.settings.languages.clone()),
        Some(lang) if known.contains(&lang.code()) => Ok(vec![lang]),
        Some(lang) => Err(Diagnostic::error(format!("the course has no language `{lang}`"))
            .hint(format!("it has {}", known.join(", ")))),
    }
}
