//! Evaluates parsed code with the files that it loads, and turns what goes wrong into reports.

use std::collections::HashMap;

use starlark::ErrorKind;
use starlark::environment::{FrozenModule, Module};
use starlark::eval::{CallStack, Evaluator, ReturnFileLoader};
use starlark::syntax::AstModule;
use starlark::values::Value;
use starlark_syntax::syntax::ast::{Load, Stmt};
use starlark_syntax::syntax::top_level_stmts::top_level_stmts;

use super::names::{self, Statement};
use super::sources::{Code, Sources};
use super::{GLOBALS, habits, help, host};
use crate::runner::complaint::Complaint;
use crate::runner::context::{self, Finding};
use crate::runner::protocol::{Answer, Question, Refusal};
use crate::runner::report::{Halt, Origin, Report, Spot};
use crate::source::did_you_mean;

/// As deep as Python lets functions call each other.
const CALL_DEPTH: usize = 1000;

/// Code that ended early.
#[derive(Debug)]
pub struct Stop {
    pub halt: Halt,
    /// There is none if the cause was reported elsewhere.
    pub report: Option<Box<Report>>,
    /// An offset in the statement that was running. Those before it are done.
    pub reached: usize,
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self { halt, report: None, reached: 0 }
    }
}

impl From<Box<Report>> for Stop {
    fn from(report: Box<Report>) -> Self {
        Self { report: Some(report), ..Halt::Failed.into() }
    }
}

fn refuse(complaint: Complaint, at: Spot) -> Stop {
    Box::new(Report::error(complaint, at)).into()
}

#[derive(Default)]
pub struct Runner {
    pub sources: Sources,
    /// Each file runs once in a session, whether or not it succeeds.
    files: HashMap<Origin, Result<FrozenModule, Halt>>,
    /// The files that are being loaded, the outermost first, each under the name that its `load` gave.
    loading: Vec<(Origin, String)>,
}

impl Runner {
    pub fn forget_files(&mut self) {
        self.files.clear();
    }

    pub fn evaluate<'v>(
        &mut self,
        module: &Module<'v>,
        ast: AstModule,
        statements: &[Statement],
        origin: &Origin,
    ) -> Result<Value<'v>, Stop> {
        let loaded = self.load_all(&ast, origin)?;
        let modules = loaded.iter().map(|(name, module)| (name.as_str(), module)).collect();
        let loader = ReturnFileLoader { modules: &modules };
        seed_shadowed_builtins(module, statements);
        let mut eval = Evaluator::new(module);
        eval.set_loader(&loader);
        eval.set_max_callstack_size(CALL_DEPTH).expect("the evaluator is new");
        eval.set_check_cancelled(Box::new(context::must_stop));
        if matches!(top_level_stmts(ast.statement())[..], [only] if matches!(only.node, Stmt::Expression(_))) {
            // Each `{{ }}` of the lesson would otherwise start by collecting the whole heap.
            eval.disable_gc();
        }
        let outcome = eval.eval_module(ast, &GLOBALS);
        outcome.map_err(|error| {
            // A name that is not found leaves the module short of slots, and reading it would then panic.
            let nothing = AstModule::parse("", String::new(), &super::sources::DIALECT);
            let _ = nothing.and_then(|nothing| eval.eval_module(nothing, &GLOBALS));
            self.stop(&error, Spot { origin: origin.clone(), span: 0..0 })
        })
    }

    /// `fallback` is the place for an error that has none.
    pub fn stop(&self, error: &starlark::Error, fallback: Spot) -> Stop {
        let at = error.span().and_then(|span| self.sources.spot(span));
        let mut spots: Vec<Spot> = at.into_iter().chain(self.sources.calls(error.call_stack())).collect();
        let has_started = !matches!(error.kind(), ErrorKind::Scope(_));
        let reached = spots.last().filter(|_| has_started).map_or(0, |outermost| outermost.span.start);
        let cause = match error.kind() {
            ErrorKind::Native(cause) | ErrorKind::Other(cause) | ErrorKind::Value(cause) => Some(cause),
            _ => None,
        };
        if let Some(&halt) = cause.and_then(|cause| cause.downcast_ref::<Halt>()) {
            return Stop { halt, report: None, reached };
        }
        let complaint = cause.and_then(|cause| cause.downcast_ref::<Complaint>()).cloned().unwrap_or_else(|| {
            habits::runtime(&error.without_diagnostic().to_string(), error.span().map_or("", |at| at.source_span()))
        });
        let mut report = Report::error(complaint, if spots.is_empty() { fallback } else { spots.remove(0) });
        spots.into_iter().for_each(|spot| report.see(spot, "called from here"));
        Stop { reached, ..Box::new(report).into() }
    }

    pub fn report_finding(&self, ((stack, _), finding): ((CallStack, Option<String>), Finding)) -> Option<Report> {
        let calls: Vec<Spot> = self.sources.calls(&stack).collect();
        // Only a place in the lesson can waive a warning.
        let in_lesson = calls.iter().position(|call| finding.rule.is_some() && matches!(call.origin, Origin::Cell(_)));
        let main = in_lesson.unwrap_or(0);
        let mut report = Report::error(finding.complaint, calls.get(main)?.clone());
        report.rule = finding.rule.map(str::to_owned);
        for (index, call) in calls.into_iter().enumerate() {
            report.see(call, if index < main { "it comes from here" } else { "called from here" });
        }
        finding.related.into_iter().for_each(|(spot, label)| report.see(spot, label));
        Some(report)
    }

    /// The files that `ast` loads, each by the name that it gives.
    fn load_all(&mut self, ast: &AstModule, origin: &Origin) -> Result<Vec<(String, FrozenModule)>, Stop> {
        let loads = top_level_stmts(ast.statement()).into_iter().filter_map(|statement| match &statement.node {
            Stmt::Load(load) => Some(load),
            _ => None,
        });
        loads.map(|load| Ok((load.module.node.clone(), self.load(load, ast, origin)?))).collect()
    }

    fn load(&mut self, load: &Load, ast: &AstModule, origin: &Origin) -> Result<FrozenModule, Stop> {
        let spot = |span| self.sources.spot(&ast.file_span(span)).expect("parsed code is registered");
        let at = spot(load.module.span);
        let wanted: Vec<(&str, Spot)> =
            load.args.iter().map(|name| (name.their.as_str(), spot(name.their.span))).collect();
        let name = &load.module.node;
        let from = if let Origin::File(path) = origin { Some(path.clone()) } else { None };
        let answer = host::ask(Question::Load { from, name: name.clone() }).map_err(|refusal| match refusal {
            Refusal::Wrong(complaint) => refuse(complaint, at.clone()),
            Refusal::Halted(halt) => halt.into(),
        })?;
        let module = self.module_of(name, answer, &at)?;
        for (symbol, at) in wanted {
            if module.get(symbol).is_err() {
                return Err(refuse(missing_symbol(name, symbol, &module), at));
            }
        }
        Ok(module)
    }

    fn module_of(&mut self, name: &str, file: Answer, at: &Spot) -> Result<FrozenModule, Stop> {
        let origin = file.source.origin;
        if let Some(known) = self.files.get(&origin) {
            return Ok(known.clone()?);
        }
        if let Some(first) = self.loading.iter().position(|(open, _)| *open == origin) {
            let circle: Vec<&str> = self.loading[first..].iter().map(|(_, name)| name.as_str()).chain([name]).collect();
            let complaint = Complaint::new(format!("these files load each other in a circle: {}", circle.join(" → ")));
            return Err(refuse(complaint.hint("move what they share to a file that loads neither"), at.clone()));
        }
        self.loading.push((origin.clone(), name.to_owned()));
        let outcome = self.run_file(&origin, &file.text);
        self.loading.pop();
        self.files.insert(origin, outcome.as_ref().cloned().map_err(|stop| stop.halt));
        outcome.map_err(|mut stop| {
            stop.report.iter_mut().for_each(|report| report.see(at.clone(), "loaded here"));
            Stop { reached: 0, ..stop }
        })
    }

    fn run_file(&mut self, origin: &Origin, text: &str) -> Result<FrozenModule, Stop> {
        let ast = self.sources.parse(Code { origin, before: "", text, after: "" })?;
        let statements = names::statements(&ast);
        Module::with_temp_heap(|module| {
            self.evaluate(&module, ast, &statements, origin)?;
            module.freeze().map_err(|error| self.stop(&error.into(), Spot { origin: origin.clone(), span: 0..0 }))
        })
    }
}

/// Lets `route = route(run)` call the builtin, as in Python. Starlark would find the name not yet assigned.
fn seed_shadowed_builtins(module: &Module<'_>, statements: &[Statement]) {
    for name in statements.iter().flat_map(|statement| &statement.bound) {
        if let Some(builtin) = help::builtin(name)
            && module.get(name).is_none()
        {
            module.set(name, builtin.to_value());
        }
    }
}

fn missing_symbol(file: &str, symbol: &str, module: &FrozenModule) -> Complaint {
    if symbol.starts_with('_') {
        return Complaint::new(format!("`{symbol}` is private to {file}")).hint("remove the `_` from its name");
    }
    let names: Vec<&str> = module.names().map(|name| name.as_str()).collect();
    Complaint::new(format!("{file} does not define `{symbol}`"))
        .maybe_hint((!names.is_empty()).then(|| format!("it defines {}", names.join(", "))))
        .maybe_hint(did_you_mean(symbol, names))
}
