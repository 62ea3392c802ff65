//! `expect`, and how a failed one explains itself.

use std::cell::RefCell;

use indexmap::IndexSet;
use starlark::codemap::FileSpan;
use starlark::environment::GlobalsBuilder;
use starlark::eval::Evaluator;
use starlark::starlark_module;
use starlark::values::Value;
use starlark::values::none::NoneType;

use super::operands;
use crate::runner::complaint::Complaint;
use crate::runner::context::{self, Finding};
use crate::runner::protocol::Answer;
use crate::runner::report::Spot;
use crate::runner::shown;

/// The most characters of a value that a message shows.
const LONGEST_VALUE: usize = 1000;

/// A call of `output` in this session.
struct Output {
    call: Option<FileSpan>,
    file: String,
    answer: Answer,
}

thread_local! {
    static OUTPUTS: RefCell<Vec<Output>> = const { RefCell::new(Vec::new()) };
}

pub fn remember_output(eval: &Evaluator<'_, '_, '_>, file: &str, answer: &Answer) {
    let output = Output { call: eval.call_stack_top_location(), file: file.to_owned(), answer: answer.clone() };
    OUTPUTS.with_borrow_mut(|outputs| outputs.push(output));
}

pub fn forget_outputs() {
    OUTPUTS.take();
}

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    /// Fails the build unless `actual` equals `wanted`.
    ///
    /// The error shows both values. With one argument, that must be `True`: `expect(run.cost < 10)`. The cell goes
    /// on after a failure, so one build reports them all.
    fn expect<'v>(
        actual: Value<'v>,
        wanted: Option<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<NoneType> {
        let complaint = match (wanted, actual.unpack_bool()) {
            (Some(wanted), _) if actual.equals(wanted)? => return Ok(NoneType),
            (Some(wanted), _) => difference(actual, wanted),
            (None, Some(true)) => return Ok(NoneType),
            // In a loop only the first failure is reported, so only that is worth explaining.
            (None, Some(false)) if context::has_failed_here(eval) => return Ok(NoneType),
            (None, Some(false)) => {
                Complaint::new("expected this to be True, but it is False").maybe_hint(known_operands(eval))
            }
            (None, None) => Complaint::new(format!("`expect` needs True or False here, but got {}", brief(actual)))
                .hint("say what the value should be: `expect(actual, wanted)`"),
        };
        let related = listing_involved(eval, [Some(actual), wanted]);
        context::find(eval, Finding { rule: None, complaint, related });
        Ok(NoneType)
    }
}

/// The listing whose output was read inside this call, or else holds one of its strings.
fn listing_involved(eval: &Evaluator<'_, '_, '_>, values: [Option<Value<'_>>; 2]) -> Option<(Spot, String)> {
    let own = eval.call_stack_top_location()?;
    let is_inside = |call: &FileSpan| call.filename() == own.filename() && own.span.contains(call.span.begin());
    let texts: Vec<&str> = values.iter().filter_map(|value| (*value)?.unpack_str()).collect();
    let was_printed = |output: &&Output| texts.iter().any(|text| !text.is_empty() && output.answer.text.contains(text));
    OUTPUTS.with_borrow(|outputs| {
        let read_here = outputs.iter().rfind(|output| output.call.as_ref().is_some_and(is_inside));
        let output = read_here.or_else(|| outputs.iter().rfind(was_printed))?;
        Some((output.answer.source.clone(), format!("this listing, {}, disagrees", output.file)))
    })
}

fn known_operands(eval: &Evaluator<'_, '_, '_>) -> Option<String> {
    let operands = operands::of_running_call(eval)?.into_iter();
    let told: IndexSet<String> = operands.map(|(code, value)| format!("`{code}` is {}", brief(value))).collect();
    (!told.is_empty()).then(|| Vec::from_iter(told).join(", and "))
}

fn brief(value: Value<'_>) -> String {
    shown::brief(value, LONGEST_VALUE)
}

fn difference<'v>(actual: Value<'v>, wanted: Value<'v>) -> Complaint {
    let (got, expected) = (brief(actual), brief(wanted));
    let separator = if got.len() + expected.len() > 60 { "\n " } else { ", " };
    Complaint::new(format!("expected {expected}{separator}but got {got}")).maybe_hint(where_they_differ(actual, wanted))
}

fn where_they_differ<'v>(actual: Value<'v>, wanted: Value<'v>) -> Option<String> {
    if let (Some(got), Some(expected)) = (actual.unpack_str(), wanted.unpack_str()) {
        if got.trim() == expected.trim() {
            return Some("they differ only in spaces or line ends at their edges, which `.strip()` removes".to_owned());
        }
        let line = got.lines().zip(expected.lines()).take_while(|(got, expected)| got == expected).count();
        return (line > 0).then(|| format!("they first differ on line {}", line + 1));
    }
    let kinds = [actual.get_type(), wanted.get_type()];
    if kinds[0] != kinds[1] && !kinds.iter().all(|kind| ["int", "float"].contains(kind)) {
        return Some(format!("their types differ: expected `{}`, but got `{}`", kinds[1], kinds[0]));
    }
    let (got, expected) = (shown::sequence(actual)?, shown::sequence(wanted)?);
    let index = got.iter().zip(expected).take_while(|(got, expected)| got.equals(**expected).unwrap_or(false)).count();
    Some(match (got.get(index), expected.get(index)) {
        (Some(got), Some(expected)) => {
            format!("they first differ at index {index}: expected {}, but got {}", brief(*expected), brief(*got))
        }
        _ => format!("their lengths differ: expected {}, but got {}", expected.len(), got.len()),
    })
}
