//! Holds what a Python cell did against what its fence promised, and finds the lesson's lines in a traceback.

use super::Step;
use super::bench::{Execution, Frame, Raised};
use crate::limits::Limits;
use crate::runner::clock::out_of_memory;
use crate::runner::complaint::Complaint;
use crate::runner::report::{Report, Spot};
use crate::source::did_you_mean;

/// What is wrong with a run of a cell whose fence has `raises`, if anything is.
pub fn fault(execution: &Execution, raises: Option<&str>, limits: &Limits) -> Option<Complaint> {
    if let Some(stopped) = &execution.stopped {
        return Some(stopped.clone());
    }
    let Some(raised) = &execution.raised else {
        return raises.map(|kind| {
            Complaint::new(format!("the cell should raise {kind}, but it ran without an error"))
                .hint(format!("remove `raises={kind}`, or put the mistake back"))
        });
    };
    match raises {
        Some(kind) if raised.is(kind) => None,
        _ if raised.is("MemoryError") => Some(out_of_memory(limits.python_memory_mib, "python_memory_mib")),
        Some(kind) => Some(Complaint::new(format!("the cell should raise {kind}, but it raised {}", raised.message))),
        None => Some(Complaint::new(&raised.message).maybe_hint(hint(raised))),
    }
}

fn hint(raised: &Raised) -> Option<String> {
    if raised.is("EOFError") {
        return Some("a lesson's Python has no keyboard: put the value in the code, in place of `input()`".to_owned());
    }
    // Python names a character that it cannot read by its code, as in "invalid character '“' (U+201C)".
    let code = raised.message.rsplit_once("U+").filter(|_| raised.is("SyntaxError"));
    let found = code.and_then(|(_, code)| char::from_u32(u32::from_str_radix(code.trim_end_matches(')'), 16).ok()?));
    if let Some(complaint) = found.and_then(crate::runner::star::character) {
        return complaint.hint;
    }
    let misspelt = raised.message.rsplit('\'').nth(1).unwrap_or_default();
    if let Some(suggestion) = did_you_mean(misspelt, raised.known_names.iter().map(String::as_str)) {
        return Some(suggestion);
    }
    Some(format!(
        "if the lesson means to show this error, add `raises={}` to the cell's opening line",
        raised.kinds.first()?
    ))
}

impl Raised {
    /// `kind` may have its module in front, as in `json.JSONDecodeError`.
    fn is(&self, kind: &str) -> bool {
        self.kinds.iter().any(|own| Some(own.as_str()) == kind.rsplit('.').next())
    }

    /// Whether this error only follows from the failure of one of the `earlier` cells.
    pub fn follows_from(&self, earlier: &[Step]) -> bool {
        let imports_failed_program = self.frames.iter().any(|frame| {
            ["<module>", ""].contains(&&*frame.function) && frame.step(earlier).is_some_and(|step| step.failed)
        });
        let lost_name = self.is("NameError").then(|| self.message.split('\'').nth(1)).flatten().is_some_and(|name| {
            let session = earlier.iter().filter(|step| !step.script.is_program);
            let words = |step: &Step| {
                step.script.code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
            };
            // A cell that is stopped may take the whole session with it.
            let all_lost = session.clone().any(|step| step.execution.stopped.is_some());
            session.filter(|step| step.failed || all_lost).any(words)
        });
        imports_failed_program || lost_name
    }
}

impl Frame {
    fn step<'s>(&self, steps: &'s [Step]) -> Option<&'s Step> {
        steps.iter().rfind(|step| step.script.name == self.file)
    }

    fn spot(&self, steps: &[Step]) -> Option<Spot> {
        let step = self.step(steps)?;
        let lines: Vec<&str> = step.script.code.split('\n').take(self.line?).collect();
        let (line, before) = lines.split_last()?;
        let offset: usize = before.iter().map(|line| line.len() + 1).sum();
        let start = self.start.unwrap_or(line.len() - line.trim_start().len()).min(line.len());
        let end = self.end.unwrap_or(line.len()).clamp(start, line.len());
        Some(Spot::in_cell(step.cell, offset + start..offset + end))
    }
}

/// The error of the last of `steps`, at the innermost line of the lesson that its traceback names.
pub fn report(complaint: Complaint, failed: &Step, steps: &[Step]) -> Report {
    let frames = failed.execution.raised.iter().flat_map(|raised| raised.frames.iter().rev());
    let mut spots = frames.filter_map(|frame| frame.spot(steps));
    let mut report = Report::error(complaint, spots.next().unwrap_or_else(|| failed.spot()));
    spots.for_each(|spot| report.see(spot, "called from here"));
    report
}
