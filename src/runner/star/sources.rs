//! Parses cells and files, and maps Starlark's places back to them.

use std::collections::HashMap;
use std::sync::LazyLock;

use starlark::codemap::{CodeMap, FileSpan};
use starlark::eval::CallStack;
use starlark::syntax::{AstModule, Dialect, DialectTypes};
use starlark_syntax::lexer::{Lexer, Token};

use super::habits;
use crate::limits::Limits;
use crate::runner::complaint::Complaint;
use crate::runner::context;
use crate::runner::report::{Origin, Report, Spot};

pub static DIALECT: LazyLock<Dialect> = LazyLock::new(|| Dialect {
    enable_top_level_stmt: true,
    enable_f_strings: true,
    enable_keyword_only_arguments: true,
    enable_positional_only_arguments: true,
    enable_types: DialectTypes::ParseOnly,
    ..Dialect::Standard
});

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
pub struct Sources(HashMap<String, Spot>);

impl Sources {
    pub fn parse(&mut self, code: Code<'_>) -> Result<AstModule, Box<Report>> {
        let name = match code.origin {
            Origin::Cell(id) => format!("<cell {}>", id + 1),
            Origin::File(path) => path.clone(),
        };
        let span = code.before.len()..code.before.len() + code.text.len();
        self.0.insert(name.clone(), Spot { origin: code.origin.clone(), span });
        let at = |span| Spot { origin: code.origin.clone(), span };
        let limit = context::limits().nesting;
        let brackets = Brackets::of(code.text, limit);
        if let Brackets::TooDeep(offset) = brackets {
            let complaint = Complaint::new(format!("brackets are nested deeper than the limit of {limit}"));
            return Err(Report::error(complaint.hint(Limits::hint("nesting")), at(offset..offset + 1)).into());
        }
        AstModule::parse(&name, [code.before, code.text, code.after].concat(), &DIALECT).map_err(|error| {
            let span = error.span().and_then(|span| self.spot(span)).map_or(0..0, |spot| spot.span);
            let message = error.without_diagnostic().to_string();
            // A tab in an indentation is reported at the end of the line before.
            let tab = code.text.get(span.start..).and_then(|rest| rest.find('\t')).filter(|_| message.contains("tabs"));
            let span = tab.map_or(span.clone(), |tab| span.start + tab..span.start + tab + 1);
            let mut report = Report::error(habits::syntax(&message, code.text, span.clone()), at(span.clone()));
            if let Brackets::Open(offset) = brackets {
                let never_closed = Complaint::new("this bracket is never closed");
                if span.start >= code.text.trim_end().len() {
                    report = Report::error(never_closed, at(offset..offset + 1));
                } else if offset < span.start {
                    report.see(at(offset..offset + 1), never_closed);
                }
            }
            report.into()
        })
    }

    pub fn spot(&self, place: &FileSpan) -> Option<Spot> {
        let Spot { origin, span: code } = self.0.get(place.filename())?;
        let inside = |offset: u32| (offset as usize).clamp(code.start, code.end) - code.start;
        Some(Spot { origin: origin.clone(), span: inside(place.span.begin().get())..inside(place.span.end().get()) })
    }

    /// The places of the calls that are under way, the innermost first.
    pub fn calls(&self, stack: &CallStack) -> impl Iterator<Item = Spot> {
        stack.frames.iter().rev().filter_map(|frame| self.spot(frame.location.as_ref()?))
    }
}

/// The tokens of `code` with their spans, up to the first that is wrong.
pub fn tokens(code: &str) -> impl Iterator<Item = (usize, Token, usize)> {
    Lexer::new(code, &DIALECT, CodeMap::new(String::new(), code.to_owned())).map_while(Result::ok)
}

/// What is wrong with the brackets of some code, and the offset of the bracket.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Brackets {
    Fine,
    Open(usize),
    /// The parser recurses on brackets, and aborts if there are thousands.
    TooDeep(usize),
}

impl Brackets {
    pub fn of(code: &str, limit: usize) -> Self {
        let mut open = Vec::new();
        let mut lexed = 0;
        for (start, token, end) in tokens(code) {
            match token {
                Token::OpeningRound | Token::OpeningSquare | Token::OpeningCurly => open.push(start),
                Token::ClosingRound | Token::ClosingSquare | Token::ClosingCurly => drop(open.pop()),
                _ => {}
            }
            if open.len() > limit {
                return Self::TooDeep(start);
            }
            lexed = end;
        }
        // After a wrong token, nothing is known of the brackets that follow.
        let is_whole = code.get(lexed..).is_some_and(|rest| rest.trim().is_empty());
        open.pop().filter(|_| is_whole).map_or(Self::Fine, Self::Open)
    }
}
