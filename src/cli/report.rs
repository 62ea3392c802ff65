//! What commands print. A closed pipe is no error.

use std::io::{ErrorKind, Write};
use std::sync::OnceLock;

use clap::ValueEnum;

use super::Status;
use crate::source::{Diagnostic, DiagnosticReport, has_errors};

static LOST_OUTPUT: OnceLock<Diagnostic> = OnceLock::new();

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// Prints the diagnostics to standard error, then their count, and gives the status that they amount to.
pub fn diagnostics(diagnostics: &[Diagnostic]) -> Status {
    print_report(&DiagnosticReport::new(diagnostics, true));
    status_of(diagnostics)
}

/// Colours are dropped where standard error takes none.
pub fn print_report(report: &DiagnosticReport) {
    let counts = [(report.errors, "error"), (report.warnings, "warning")];
    let mut stderr = anstream::AutoStream::new(Vec::new(), anstream::AutoStream::choice(&std::io::stderr()));
    for diagnostic in &report.messages {
        let _ = writeln!(stderr, "{diagnostic}\n");
    }
    let counts = counted_if_any(&counts);
    if !counts.is_empty() {
        let _ = writeln!(stderr, "Found {}.", counts.join(" and "));
    }
    let _ = std::io::stderr().write_all(&stderr.into_inner());
}

pub fn status_of(diagnostics: &[Diagnostic]) -> Status {
    if has_errors(diagnostics) { Status::FaultInCourse } else { Status::Success }
}

/// Tells `done`, or the error.
pub fn outcome(result: Result<(), Diagnostic>, done: &str) -> Status {
    diagnostics(result.inspect(|()| tell(done)).err().as_slice())
}

pub fn failure(error: Diagnostic) -> Status {
    diagnostics(&[error])
}

pub fn wrong_call(error: &Diagnostic) -> Status {
    diagnostics(std::slice::from_ref(error));
    Status::WrongCall
}

/// A command's result, on standard output.
pub fn print(text: &str) {
    let mut stdout = std::io::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    if let Some(error) = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        LOST_OUTPUT.get_or_init(|| Diagnostic::error(format!("cannot write to standard output: {error}")));
    }
}

/// The status of a command that ended in `status`, unless what it printed did not arrive.
pub fn finish(status: Status) -> Status {
    LOST_OUTPUT.get().map_or(status, |error| diagnostics(std::slice::from_ref(error)))
}

pub fn print_json(value: &impl serde::Serialize) {
    print(&(serde_json::to_string_pretty(value).expect("reports have only text keys") + "\n"));
}

/// A line on what was done, on standard error.
pub fn tell(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// "1 lesson", "2 lessons".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Those of `counts` that are not 0, each [`counted`].
pub fn counted_if_any(counts: &[(usize, &str)]) -> Vec<String> {
    counts.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)).collect()
}
