//! Runs a notebook cell, and sends what it shows as Jupyter outputs.

use std::cell::LazyCell;
use std::path::PathBuf;
use std::slice;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::history::{History, HistoryEntry};
use super::message::ClientRequest;
use crate::course::Context;
use crate::interpreter::CellResult;
use crate::ipynb::Magics;
use crate::jupyter_output;
use crate::language::Lang;
use crate::lesson::python_options;
use crate::runner::Session;
use crate::source::{Cell, CellKind, Diagnostic, Excerpt, SourceFile};
use crate::view::View;

pub struct Executor<'n> {
    pub session: Session<'n>,
    pub history: History,
    root: PathBuf,
    /// What `%lang` chose.
    lang: Option<Lang>,
}

/// What a cell gave, ready to send.
#[derive(Default)]
struct Outputs {
    /// The kind and content of each message.
    shown: Vec<(&'static str, Value)>,
    /// The last value, by media type.
    result: Option<Value>,
    diagnostics: Vec<Diagnostic>,
}

impl<'n> Executor<'n> {
    pub fn new(session: Session<'n>, root: PathBuf) -> Self {
        Self { session, history: History::default(), root, lang: None }
    }

    fn count(&self) -> usize {
        self.history.0.len()
    }

    /// Gives the reply. If the cell's failure should stop those that wait, `stop_others` is called before any client
    /// hears of it.
    pub fn execute(&mut self, request: &ClientRequest, stop_others: impl FnOnce()) -> Value {
        let (code, silent) = (request.code(), request.flag("silent", false));
        let is_counted = !silent && request.flag("store_history", true);
        let count = self.count() + usize::from(is_counted);
        let broadcast = |kind: &str, content| {
            if !silent {
                request.broadcast(kind, content);
            }
        };
        broadcast("execute_input", json!({ "code": code, "execution_count": count }));
        let help = help_topic(code).and_then(|topic| self.session.inspect(topic, topic.len()));
        let outputs = if help.is_some() { Outputs::default() } else { self.run(code, count) };
        let error = error(&outputs.diagnostics);
        if error.is_some() && !silent && request.flag("stop_on_error", true) {
            stop_others();
        }
        if is_counted {
            let output = outputs.result.as_ref().and_then(|data| data["text/plain"].as_str()).map(str::to_owned);
            self.history.0.push(HistoryEntry { code: code.to_owned(), output });
        }
        outputs.shown.into_iter().for_each(|(kind, content)| broadcast(kind, content));
        for warning in outputs.diagnostics.iter().filter(|diagnostic| !diagnostic.is_error()) {
            broadcast("stream", stream("stderr", &(warning.render(false) + "\n")));
        }
        if let Some(data) = outputs.result {
            broadcast("execute_result", json!({ "execution_count": count, "data": data, "metadata": {} }));
        }
        let mut reply = error.inspect(|error| broadcast("error", error.clone())).map_or_else(
            || {
                let pages = help.iter().map(|help| json!({ "source": "page", "data": help_bundle(help), "start": 0 }));
                let expressions = self.user_expressions(request);
                json!({ "status": "ok", "payload": pages.collect::<Vec<_>>(), "user_expressions": expressions })
            },
            with_error_status,
        );
        reply["execution_count"] = count.into();
        reply
    }

    fn user_expressions(&mut self, request: &ClientRequest) -> Map<String, Value> {
        let asked = request.content["user_expressions"].as_object().into_iter().flatten();
        let evaluate = |(name, code): (&String, &Value)| {
            let outputs = self.run(code.as_str().unwrap_or_default(), self.count());
            let data = outputs.result.unwrap_or(json!({ "text/plain": "None" }));
            let found = || json!({ "status": "ok", "data": data, "metadata": {} });
            (name.clone(), error(&outputs.diagnostics).map_or_else(found, with_error_status))
        };
        asked.map(evaluate).collect()
    }

    fn run(&mut self, code: &str, count: usize) -> Outputs {
        let file = SourceFile::new(format!("In [{count}]"), code);
        let (lang, cell) = match read_cell(&file) {
            Ok(read) => read,
            Err(error) => return Outputs { diagnostics: vec![error], ..Outputs::default() },
        };
        self.lang = lang.or(self.lang.take());
        let result = self.session.run(&file, slice::from_ref(&cell)).remove(0);
        let mut outputs = self.draw(&result);
        outputs.diagnostics.extend(result.diagnostics.iter().map(|found| self.session.diagnostic(found)));
        if result.is_failure() && !outputs.diagnostics.iter().any(Diagnostic::is_error) {
            let error = Diagnostic::error("this cell needs the output of a program that failed");
            outputs.diagnostics.push(error.at(&file, cell.code.whole_span()).hint("fix it, and run it again"));
        }
        outputs
    }

    fn draw(&self, result: &CellResult) -> Outputs {
        // The course is read afresh, so that an edit of its names or wording shows in the next output.
        let course = LazyCell::new(|| {
            let mut faults = Vec::new();
            let context = Context::read(&self.root, &mut faults);
            let locale = context.locale(self.lang.as_ref().unwrap_or(&context.settings.languages[0]), &mut faults);
            (context, locale, faults)
        });
        let bundle = |view: &View| match view {
            View::Printed(text) => json!({ "text/plain": text.trim_end_matches('\n') }),
            _ => {
                let (context, locale, _) = &*course;
                jupyter_output::bundle(view, locale, &context.templates)
            }
        };
        let (last, others) = result.last.split_last().map_or((None, &[][..]), |(last, others)| (Some(last), others));
        let shown = result.views.iter().chain(others).map(|view| jupyter_output::output(view, || bundle(view)));
        let mut outputs = Outputs { shown: shown.collect(), result: last.map(bundle), diagnostics: Vec::new() };
        // A fault in the course's files is not this cell's, so it is shown and fails nothing.
        let faults = LazyCell::get(&course).into_iter().flat_map(|(_, _, faults)| faults);
        outputs.shown.extend(faults.map(|fault| ("stream", stream("stderr", &(fault.render(false) + "\n")))));
        outputs
    }
}

/// The language that a notebook cell asks for, and its code.
fn read_cell(file: &Arc<SourceFile>) -> Result<(Option<Lang>, Cell), Diagnostic> {
    let Magics { lang, python, code_start, error } = Magics::parse(file);
    error.map_or(Ok(()), Err)?;
    let kind = python.map_or(Ok(CellKind::Search), |(_, options)| python_options(file, options))?;
    Ok((lang, Cell { kind, code: Excerpt::new(&file.text()[code_start..], code_start) }))
}

fn stream(name: &str, text: &str) -> Value {
    json!({ "name": name, "text": text })
}

/// All the errors among `diagnostics` as one Jupyter error.
fn error(diagnostics: &[Diagnostic]) -> Option<Value> {
    let errors: Vec<&Diagnostic> = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).collect();
    let traceback: Vec<String> = errors.iter().map(|error| error.render(true)).collect();
    Some(json!({ "ename": "Error", "evalue": errors.first()?.message, "traceback": traceback }))
}

fn with_error_status(mut error: Value) -> Value {
    error["status"] = "error".into();
    error
}

/// The `astar` of a cell that is `astar?` or `?astar`.
pub fn help_topic(code: &str) -> Option<&str> {
    let topic = code.trim().trim_matches('?');
    let is_name = topic.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
    (is_name && !topic.is_empty() && topic != code.trim()).then_some(topic)
}

pub fn help_bundle(markdown: &str) -> Value {
    let plain: Vec<&str> = markdown.lines().filter(|line| !line.starts_with("```")).collect();
    json!({ "text/plain": plain.join("\n"), "text/markdown": markdown })
}
