//! Decides which stars are emphasis and which belong to a name such as `A*`.
//!
//! The rules are CommonMark's with two changes. A star directly after a Latin letter or a digit never opens emphasis.
//! And emphasis may close between punctuation and a letter, where Kurdish attaches its suffixes.

use super::atoms::{Atom, AtomKind};
use crate::language::Script;
use crate::lesson::Markup;
use crate::source::Span;

const OPENING_SIGNS: &str = "([{«“‘";

/// Stars in a row.
struct DelimiterRun {
    /// The stars that are not yet emphasis.
    rest: Span,
    can_open: bool,
    can_close: bool,
    /// Between punctuation and a letter, where CommonMark would not close.
    before_suffix: bool,
    /// After a Latin letter or a digit.
    attached: bool,
    /// After a single letter, capitals or a number, which a star is likely to be part of.
    after_name: bool,
}

impl DelimiterRun {
    fn new(text: &str, range: Span) -> Self {
        let before = &text[..range.start];
        let previous = before.chars().next_back().unwrap_or(' ');
        let next = text[range.end..].chars().next().unwrap_or(' ');
        let is_latin = |letter: char| letter.is_numeric() || Script::of(letter) == Some(Script::Latin);
        let attached = is_latin(previous) || (range.len() == 1 && ")]}′".contains(previous));
        let word = &before[before.trim_end_matches(is_latin).len()..];
        let opens_sign = !previous.is_alphanumeric() || OPENING_SIGNS.contains(next) || "`$\"".contains(next);
        Self {
            can_open: !attached && !next.is_whitespace() && (next.is_alphanumeric() || opens_sign),
            can_close: !previous.is_whitespace() && !OPENING_SIGNS.contains(previous),
            before_suffix: !previous.is_alphanumeric() && next.is_alphanumeric(),
            attached: is_latin(previous),
            after_name: word.len() == 1 || (!word.is_empty() && !word.contains(char::is_lowercase)),
            rest: range,
        }
    }

    /// How many of the stars belong to the name before them. `open` counts all open stars, `innermost` the last run's.
    fn own_stars(&self, open: usize, innermost: usize, next: Option<&Self>) -> usize {
        let length = self.rest.len();
        // In `*the A* search*`, the last star is the one that closes.
        let closes_later = |next: &Self| next.can_close && !next.after_name && next.rest.len() + length - 1 == open;
        match () {
            () if !self.attached => 0,
            () if length > open => length - open,
            () if length == 1 && innermost == 2 => 1,
            () => usize::from(self.after_name && length % 2 == 1 && next.is_some_and(closes_later)),
        }
    }

    fn closes(&self, innermost: usize) -> bool {
        let opens_instead =
            self.can_open && self.rest.len() != innermost && (self.before_suffix || self.rest.len() + innermost == 3);
        self.can_close && !opens_instead
    }
}

/// Replaces each [`AtomKind::Stars`].
pub fn resolve(text: &str, mut atoms: Vec<Atom>) -> Vec<Atom> {
    let stars = atoms.extract_if(.., |atom| matches!(atom.kind, AtomKind::Stars));
    let mut runs = stars.map(|atom| DelimiterRun::new(text, atom.range)).collect::<Vec<_>>().into_iter().peekable();
    if runs.peek().is_none() {
        return atoms;
    }
    let literal = |range: Span| (!range.is_empty()).then_some(Atom { range, kind: AtomKind::Literal });
    let mut openers: Vec<Span> = Vec::new();
    let mut open = 0;
    while let Some(mut run) = runs.next() {
        if let Some(innermost) = openers.last().map(Span::len).filter(|&innermost| run.closes(innermost)) {
            let own = run.rest.start..run.rest.start + run.own_stars(open, innermost, runs.peek());
            run.rest.start = own.end;
            atoms.extend(literal(own));
            while let Some(opener) = openers.last_mut().filter(|_| !run.rest.is_empty()) {
                let (length, markup) =
                    if opener.len().min(run.rest.len()) >= 2 { (2, Markup::Strong) } else { (1, Markup::Emphasis) };
                atoms.push(Atom { range: opener.end - length..opener.end, kind: AtomKind::OpenEmphasis(markup) });
                atoms.push(Atom { range: run.rest.start..run.rest.start + length, kind: AtomKind::CloseEmphasis });
                opener.end -= length;
                run.rest.start += length;
                open -= length;
                openers.pop_if(|opener| Span::is_empty(opener));
            }
        }
        if run.can_open && !run.rest.is_empty() {
            open += run.rest.len();
            openers.push(run.rest);
        } else {
            atoms.extend(literal(run.rest));
        }
    }
    atoms.extend(openers.into_iter().filter_map(literal));
    atoms.sort_by_key(|atom| atom.range.start);
    atoms
}
