//! Parses cells and files, and maps Starlark's places back to them.

use std::collections::HashMap;

use starlark::codemap::FileSpan;
use starlark::eval::CallStack;
use starlark::syntax::AstModule;

use super::python::{self, Edits};
use super::result::{CellDiagnostic, CellError, CodeSpan, Origin};
use super::syntax::{Brackets, DIALECT};
use super::{context, hints};
use crate::limits::Limits;

/// The author's code, and what wana puts around it before Starlark sees it.
#[derive(Debug, Clone, Copy)]
pub struct Code<'a> {
    pub origin: &'a Origin,
    pub before: &'a str,
    pub text: &'a str,
    pub after: &'a str,
}

/// Where the author's code lies in each text that was parsed, by the name that Starlark knows it under.
#[derive(Debug, Default)]
pub struct Sources(HashMap<String, (CodeSpan, Edits)>);

impl Sources {
    pub fn parse(&mut self, code: Code<'_>) -> Result<AstModule, Box<CellDiagnostic>> {
        let name = match code.origin {
            Origin::Cell(id) => format!("<cell {}>", id + 1),
            Origin::File(path) => path.clone(),
        };
        let span = code.before.len()..code.before.len() + code.text.len();
        self.0.insert(name.clone(), (CodeSpan { origin: code.origin.clone(), span }, Edits::default()));
        let at = |span| CodeSpan { origin: code.origin.clone(), span };
        let limit = context::limits().nesting;
        let brackets = Brackets::of(code.text, limit);
        if let Brackets::TooDeep(offset) = brackets {
            let error = CellError::new(format!("brackets are nested deeper than the limit of {limit}"));
            return Err(CellDiagnostic::error(error.hint(Limits::hint("nesting")), at(offset..offset + 1)).into());
        }
        AstModule::parse(&name, [code.before, code.text, code.after].concat(), &DIALECT).map_err(|error| {
            let span = error.span().and_then(|span| self.code_span(span)).map_or(0..0, |code_span| code_span.span);
            let message = error.without_diagnostic().to_string();
            // A tab in an indentation is reported at the end of the line before.
            let tab = code.text.get(span.start..).and_then(|rest| rest.find('\t')).filter(|_| message.contains("tabs"));
            let span = tab.map_or(span.clone(), |tab| span.start + tab..span.start + tab + 1);
            let mut diagnostic =
                CellDiagnostic::error(hints::syntax(&message, code.text, span.clone()), at(span.clone()));
            if let Brackets::Open(offset) = brackets {
                let never_closed = CellError::new("this bracket is never closed");
                if span.start >= code.text.trim_end().len() {
                    diagnostic = CellDiagnostic::error(never_closed, at(offset..offset + 1));
                } else if offset < span.start {
                    diagnostic.see(at(offset..offset + 1), never_closed);
                }
            }
            diagnostic.into()
        })
    }

    /// The code that was last parsed, made to follow Python's rules.
    pub fn rewrite(&mut self, ast: AstModule) -> starlark::Result<AstModule> {
        let name = ast.file_span(ast.statement().span).filename().to_owned();
        let (ast, edits) = python::rewrite(ast)?;
        self.0.entry(name).and_modify(|(_, old)| *old = edits);
        Ok(ast)
    }

    pub fn code_span(&self, place: &FileSpan) -> Option<CodeSpan> {
        let (CodeSpan { origin, span: code }, edits) = self.0.get(place.filename())?;
        let inside = |offset: u32| edits.original(offset as usize).clamp(code.start, code.end) - code.start;
        Some(CodeSpan {
            origin: origin.clone(),
            span: inside(place.span.begin().get())..inside(place.span.end().get()),
        })
    }

    /// The places of the calls that are under way, the innermost first.
    pub fn calls(&self, stack: &CallStack) -> impl Iterator<Item = CodeSpan> {
        stack.frames.iter().rev().filter_map(|frame| self.code_span(frame.location.as_ref()?))
    }
}
