//! `wana export`

use std::path::PathBuf;

use super::{CourseArgument, RunOptions, Status, report, selection};
use crate::build::{self, Built, OutputFolder};
use crate::course::Course;
use crate::disk::write_new_files;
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
    Ipynb {
        #[command(flatten)]
        common: Common,
        /// Overwrite files that differ, such as notebooks edited since the last export
        #[arg(long)]
        force: bool,
    },
}

#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    course: CourseArgument,
    /// Where the export goes
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    options: RunOptions,
}

impl ExportCommand {
    pub fn run(self) -> Status {
        match self {
            Self::Zip(common) => {
                common.export_file(&["zip"], Some(&SiteBackend), |_| Ok(()), |built, ()| export::zip::archive(built))
            }
            Self::Html { common, lesson } => common.export_file(
                &["html", "htm"],
                Some(&OneFileBackend),
                |course| lesson.map(|file| selection::page(course, &file)).transpose(),
                export::single::page,
            ),
            Self::Moodle { common, lang } => {
                common.export_file(&["xml"], None, |course| languages_of(course, lang), export::moodle::bank)
            }
            Self::Ipynb { common, force } => match OutputFolder::new(&common.out, &common.course.root) {
                Ok(_) => common.export(|built| write_new_files(&common.out, export::ipynb::files(built)?, force)),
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
        endings: &[&str],
        backend: Option<&'static (dyn Backend + Sync)>,
        choose: impl FnOnce(&Course) -> Result<Choice, Diagnostic>,
        make: impl FnOnce(&Built, Choice) -> Result<Vec<u8>, Diagnostic>,
    ) -> Status {
        let export = |destination: ExportPath| {
            let Some(built) = self.build(backend) else { return Ok(Status::FaultInCourse) };
            let bytes = make(&built, choose(&built.course)?);
            Ok(self.report(bytes.and_then(|bytes| destination.write(&built, &bytes))))
        };
        let status = ExportPath::new(&self.out, &self.course.root, endings).and_then(export);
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
