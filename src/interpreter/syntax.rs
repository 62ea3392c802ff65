//! The dialect of cells, and what can be told about code without running it.

use std::sync::LazyLock;

use starlark::codemap::CodeMap;
use starlark::syntax::{AstModule, Dialect, DialectTypes};
use starlark_syntax::lexer::{Lexer, Token};

pub static DIALECT: LazyLock<Dialect> = LazyLock::new(|| Dialect {
    enable_top_level_stmt: true,
    enable_f_strings: true,
    enable_keyword_only_arguments: true,
    enable_positional_only_arguments: true,
    enable_types: DialectTypes::ParseOnly,
    ..Dialect::Standard
});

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

/// The parser recurses, and [`readiness`] runs where a crash would not be caught. Code beyond these sizes counts as complete.
const MOST_NESTING: usize = 32;
const MOST_BYTES: usize = 4000;

/// Whether what has been typed in a console can run yet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Readiness {
    Complete,
    /// More is to come, on a line with this indentation.
    Incomplete(String),
    Invalid,
}

pub fn readiness(code: &str) -> Readiness {
    let last_line = code.rsplit('\n').next().unwrap_or_default();
    let indent = &last_line[..last_line.len() - last_line.trim_start().len()];
    let opens_block = code.trim_end().ends_with(':');
    match Brackets::of(code, MOST_NESTING) {
        Brackets::Open(_) => return Readiness::Incomplete(indent.to_owned()),
        Brackets::Fine if code.len() <= MOST_BYTES => {}
        _ => return Readiness::Complete,
    }
    let in_long_string = ["\"\"\"", "'''"].iter().any(|quotes| code.matches(quotes).count() % 2 == 1);
    match AstModule::parse("", code.to_owned(), &DIALECT) {
        // As in Python's console, an empty line ends a block.
        Ok(_) if !indent.is_empty() && !last_line.trim().is_empty() => Readiness::Incomplete(indent.to_owned()),
        Ok(_) => Readiness::Complete,
        Err(_) if in_long_string || code.ends_with('\\') => Readiness::Incomplete(String::new()),
        Err(_) if opens_block => Readiness::Incomplete(format!("{indent}    ")),
        Err(_) => Readiness::Invalid,
    }
}
