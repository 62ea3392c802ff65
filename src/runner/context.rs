//! What a builtin can reach while a cell runs: the limits, the cell's outputs and warnings, and cancellation.
//!
//! A worker process runs one cell at a time on one thread, so this is ambient state, which attribute getters and
//! callbacks can reach without an evaluator.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};

use indexmap::IndexMap;
use starlark::eval::{CallStack, Evaluator};

use super::clock;
use super::complaint::Complaint;
use super::report::{Spot, append};
use crate::limits::Limits;
use crate::view::View;

static CANCELLED: AtomicBool = AtomicBool::new(false);
static TOLD_TO_STOP: AtomicBool = AtomicBool::new(false);

thread_local! {
    static CURRENT: RefCell<Effects> = RefCell::default();
    static LIMITS: std::cell::Cell<Limits> = std::cell::Cell::default();
}

/// What a cell has produced so far.
#[derive(Debug, Default)]
pub struct Effects {
    pub views: Vec<View>,
    /// Bytes of text.
    printed: usize,
    /// A loop may repeat a finding, so each is kept once: by its calls, and for a warning also its message.
    pub findings: IndexMap<(CallStack, Option<String>), Finding>,
}

/// A warning, or an error that does not stop the cell.
#[derive(Debug)]
pub struct Finding {
    /// The rule of a warning.
    pub rule: Option<&'static str>,
    pub complaint: Complaint,
    pub related: Option<(Spot, String)>,
}

pub fn limits() -> Limits {
    LIMITS.get()
}

/// Whether the cell ran out of time or was interrupted.
pub fn is_cancelled() -> bool {
    CANCELLED.load(Ordering::Relaxed)
}

/// A long loop asks this now and then, and if so returns any error: the session words the real one.
///
/// It is true only once. Starlark asks again as the error passes, and would replace it with one that has no place.
pub fn must_stop() -> bool {
    is_cancelled() && !TOLD_TO_STOP.swap(true, Ordering::Relaxed)
}

/// Adds an output to the running cell.
pub fn show(view: View) -> Result<(), Complaint> {
    count_output(&view)?;
    CURRENT.with_borrow_mut(|effects| append(&mut effects.views, view));
    Ok(())
}

/// Holds the text that a cell prints to its limit.
pub fn count_output(view: &View) -> Result<(), Complaint> {
    match view {
        View::Printed(text) | View::Download { text, .. } => count_bytes(text.len()),
        _ => Ok(()),
    }
}

/// Like [`count_output`], for output that is no view.
pub fn count_bytes(bytes: usize) -> Result<(), Complaint> {
    let printed = CURRENT.with_borrow_mut(|effects| {
        effects.printed += bytes;
        effects.printed
    });
    clock::check_output(printed, limits().search_output_mb, "search_output_mb")
}

/// Warns at the place of the running call. `rule` is the name that `<!-- allow: RULE -->` waives.
pub fn warn(eval: &Evaluator<'_, '_, '_>, rule: &'static str, complaint: Complaint) {
    find(eval, Finding { rule: Some(rule), complaint, related: None });
}

/// Reports at the place of the running call, and lets the cell go on.
pub fn find(eval: &Evaluator<'_, '_, '_>, finding: Finding) {
    let key = (eval.call_stack(), finding.rule.map(|_| finding.complaint.message.clone()));
    CURRENT.with_borrow_mut(|effects| {
        effects.findings.entry(key).or_insert(finding);
    });
}

/// Whether an error is already reported at the place of the running call.
pub fn has_failed_here(eval: &Evaluator<'_, '_, '_>) -> bool {
    CURRENT.with_borrow(|effects| effects.findings.contains_key(&(eval.call_stack(), None)))
}

pub fn set_limits(limits: Limits) {
    LIMITS.set(limits);
}

pub fn set_cancelled(cancelled: bool) {
    TOLD_TO_STOP.store(false, Ordering::Relaxed);
    CANCELLED.store(cancelled, Ordering::Relaxed);
}

pub fn take_effects() -> Effects {
    CURRENT.take()
}
