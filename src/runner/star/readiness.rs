//! Whether what has been typed in a console can run yet.

use starlark::syntax::AstModule;

use super::sources::{Brackets, DIALECT};

/// The parser recurses, so it is not given more than this. Such code is left for the worker to judge.
const MOST_NESTING: usize = 32;
const MOST_BYTES: usize = 4000;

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
