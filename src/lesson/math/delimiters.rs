//! Tells a formula from the prices and escaped brackets that share its delimiters.

use std::sync::LazyLock;

use regex::Regex;

use super::LONGEST_FORMULA;
use crate::language::is_rtl_letter;

const ENVIRONMENTS: &str = "align alignat aligned array bmatrix Bmatrix cases dcases eqnarray equation flalign gather \
                            gathered matrix multline pmatrix rcases smallmatrix split vmatrix Vmatrix";
/// Jupyter's Markdown needs the backslash doubled.
const BRACKETS: [[&str; 2]; 4] = [["\\(", "\\)"], ["\\[", "\\]"], ["\\\\(", "\\\\)"], ["\\\\[", "\\\\]"]];

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

static VALUE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{\{ .*?\}\}"));
/// What only TeX has: a command, a power or an index.
static TEX: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\\[a-zA-Z]{2}|(?:^|[^\\])\^|_\{|(?:^|[^a-zA-Z\\])[a-zA-Z]_[a-zA-Z0-9]"));
/// A sign between two operands, or a call such as `max(a, b)`.
static OPERATION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[^ \n=<>+]\s*(?:[=<>]=?|[+≤≥≠≈×→]| [-*/] )\s*[^ \n=<>+]|[a-zA-Z]\([a-zA-Z0-9]"));
/// Two words in a row, or Markdown, such as an escape that TeX lacks.
static PROSE: LazyLock<Regex> = LazyLock::new(|| {
    let letter = r"[a-zA-Z\u{C0}-\u{24F}\u{620}-\u{6D5}]";
    pattern(&format!(
        r"{letter}{{3}}[,.:]?\s+{letter}{{2}}|{letter}{{2}}[,.:]?\s+{letter}{{3}}|\*\*|\]\(|://|\[\[|\\[-+*=<.?/]"
    ))
});
static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[a-zA-Z]{3}|[a-z]\.[a-z]\.|[\u{620}-\u{6D5}]"));
/// TeX up to its closing `$`, past those of a formula inside words, as in `\text{if $x$ is even}`.
static NESTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s)^(?:\\(?:text[a-z]*|[fhm]box) *\{[^{}$\\]*(?:\$[^$]+\$[^{}$\\]*)+\}|\\.|[^$\\])*\$")
});

/// A formula at the start of a text.
pub struct Delimited {
    /// Both are empty for an environment, whose `\begin` and `\end` are part of its TeX.
    pub delimiters: [&'static str; 2],
    pub is_display: bool,
    /// With the delimiters.
    pub length: usize,
}

/// What the text between two delimiters looks like.
struct Evidence {
    is_tex: bool,
    has_operation: bool,
    is_prose: bool,
    has_word: bool,
    is_padded: bool,
}

impl Evidence {
    fn of(written: &str) -> Self {
        let text = VALUE.replace_all(written, "x");
        let is_tex = TEX.is_match(&text);
        let has_operation = OPERATION.is_match(&text);
        let is_padded = text.starts_with(char::is_whitespace) && text.ends_with(char::is_whitespace);
        let is_math = is_tex || is_padded && has_operation;
        Self {
            is_tex,
            has_operation,
            is_prose: text.trim().is_empty() || text.contains('`') || (!is_math && PROSE.is_match(&text)),
            has_word: WORD.is_match(&text),
            is_padded,
        }
    }
}

/// The formula that starts `text`, which follows `before`.
pub fn formula_at(before: &str, text: &str) -> Option<Delimited> {
    let found = |delimiters: [&'static str; 2], is_display, tex: &str| {
        Some(Delimited { delimiters, is_display, length: delimiters[0].len() + tex.len() + delimiters[1].len() })
    };
    if let Some(rest) = text.strip_prefix("$$") {
        return found(["$$"; 2], true, &rest[..rest.find("$$")?]);
    }
    if let Some((tex, after)) = text.strip_prefix("$`").and_then(|rest| rest.split_once('`'))
        && after.starts_with('$')
    {
        return found(["$`", "`$"], false, tex);
    }
    if text.starts_with('$') {
        let (tex, after) = between_dollars(text)?;
        return found(["$"; 2], false, tex).filter(|_| is_dollar_formula(before, tex, after));
    }
    if let Some(closing) = environment_closing(text) {
        return found([""; 2], true, &text[..environment_length(text, &closing)?]);
    }
    let delimiters = BRACKETS.into_iter().find(|[opening, _]| text.starts_with(opening))?;
    let rest = &text[delimiters[0].len()..];
    let (tex, after) = rest.split_at(closing_bracket(rest, delimiters)?);
    let after = &after[delimiters[1].len()..];
    let (is_display, seen) = (delimiters[0].ends_with('['), Evidence::of(tex));
    let is_attached = before.ends_with(|last: char| last.is_ascii_alphanumeric() || "])".contains(last));
    let is_formula = if is_display {
        // Brackets are often escaped only to keep them from being a link, as in `\[1\]` or `a\[i + 1\]`.
        let stands_alone =
            (before.is_empty() || before.ends_with('\n')) && (after.is_empty() || after.starts_with('\n'));
        seen.is_padded && (seen.has_operation || stands_alone || seen.is_tex)
            || !is_attached && (seen.is_tex || seen.has_operation && (stands_alone || tex.contains('=')))
    } else {
        seen.is_tex || !is_attached && (seen.has_operation || !seen.has_word)
    };
    // Nobody escapes round brackets and then puts spaces inside them.
    let is_certain = !is_display && seen.is_padded && !tex.trim().is_empty();
    found(delimiters, is_display, tex).filter(|_| is_certain || is_formula && !seen.is_prose)
}

/// The search ends at the next opening bracket of the same kind, so that a text is read only once.
fn closing_bracket(text: &str, [opening, closing]: [&str; 2]) -> Option<usize> {
    let is_whole = |at: usize| !text[..at].ends_with('\\');
    let is_bracket = |&at: &usize| is_whole(at) && (text[at..].starts_with(opening) || text[at..].starts_with(closing));
    // A row's `\\` may touch the closing bracket.
    let closes_row = |&at: &usize| text[..at].ends_with("\\\\") && text[at..].starts_with(closing);
    let near = &text.as_bytes()[..text.len().min(2 * LONGEST_FORMULA)];
    let first = memchr::memchr_iter(b'\\', near).find(|at| is_bracket(at) || closes_row(at))?;
    text[first..].starts_with(closing).then_some(first)
}

/// What stands between the `$` that starts `text` and the one that closes it, and what follows that.
fn between_dollars(text: &str) -> Option<(&str, &str)> {
    let rest = &text[1..];
    let is_escaped = |at: usize| (at - rest[..at].trim_end_matches('\\').len()) % 2 == 1;
    let (mut length, _) = rest.match_indices('$').find(|&(at, _)| !is_escaped(at))?;
    if rest[..length].matches('{').count() > rest[..length].matches('}').count() {
        length = NESTED.find(rest)?.len() - 1;
    }
    Some((&rest[..length], &rest[length + 1..]))
}

/// A `$` that touches a number, or stands one space from it, is more likely that of a price.
fn is_dollar_formula(before: &str, tex: &str, after: &str) -> bool {
    let opens_price = after.starts_with(|next: char| next.is_ascii_digit()) && !tex.starts_with('\\');
    if tex.contains('`') || opens_price || tex.starts_with('ـ') {
        return false;
    }
    let ends_in_number = |text: &str| text.ends_with(char::is_numeric) || text.ends_with(" }}");
    let starts_with_number = |text: &str| text.starts_with(char::is_numeric) || text.starts_with("{{ ");
    let is_tight = tex.trim().len() == tex.len();
    if is_tight && !ends_in_number(before) && !starts_with_number(tex) && !tex.starts_with(is_rtl_letter) {
        return true;
    }
    let seen = Evidence::of(tex);
    let is_math = seen.is_tex || seen.has_operation;
    let has_words = !is_math && tex.contains(' ') && (seen.has_word || tex.contains(" or ") || tex.contains(" to "));
    if is_tight {
        let first_is_price =
            ends_in_number(before) && (ends_in_number(tex) || tex.starts_with(is_rtl_letter) || seen.is_prose);
        let is_range = starts_with_number(tex) && starts_with_number(after);
        // As in "6$" or "US$", and not in "$2 log n$".
        let may_end_price = ends_in_number(tex) || tex.bytes().rev().take(2).all(|letter| letter.is_ascii_uppercase());
        let is_sentence = has_words
            && (may_end_price || seen.is_prose || tex.contains(is_rtl_letter))
            && (starts_with_number(tex) || after.starts_with(is_rtl_letter));
        return seen.is_tex || !(first_is_price || is_range || is_sentence);
    }
    let is_price = ends_in_number(before.trim_end()) && ends_in_number(tex.trim_end())
        || starts_with_number(tex.trim_start()) && starts_with_number(after.trim_start());
    if seen.is_padded {
        // In "depth 3 $ d + 1 $" the numbers are no prices.
        let first_word = tex.split_whitespace().next().unwrap_or_default();
        let is_algebra =
            seen.has_operation && !seen.has_word && matches!(first_word.as_bytes(), [b'A'..=b'Z' | b'a'..=b'z']);
        !seen.is_prose && (seen.is_tex || is_algebra || !is_price && (seen.has_operation || !seen.has_word))
    } else {
        // In "$5, and $x^2$" the second sign opens the formula.
        let touches = ends_in_number(before)
            || starts_with_number(tex)
            || after.starts_with(|next: char| next.is_ascii_alphabetic() || next == '\\');
        !seen.is_prose
            && !is_price
            && !touches
            && (is_math || tex.trim().len() == 1 && tex.contains(char::is_alphabetic))
    }
}

/// The length of the `$ cost $` that starts `text`: one word, which may have been meant as a formula.
pub fn spaced_word_length(before: &str, text: &str) -> Option<usize> {
    let (tex, after) = between_dollars(text)?;
    let word = tex.strip_prefix(' ')?.strip_suffix(' ')?;
    let is_name = word.starts_with(|first: char| first.is_ascii_alphabetic()) && !word.contains(' ') && word != "and";
    let is_price = before.trim_end().ends_with(char::is_numeric) || after.trim_start().starts_with(char::is_numeric);
    (is_name && !is_price).then_some(tex.len() + 2)
}

/// The `\end{…}` for the math environment that starts `text`.
fn environment_closing(text: &str) -> Option<String> {
    let rest = text.strip_prefix("\\begin{")?;
    let name = &rest[..rest.bytes().take(16).position(|byte| byte == b'}')?];
    ENVIRONMENTS.split(' ').any(|known| known == name.trim_end_matches('*')).then(|| format!("\\end{{{name}}}"))
}

fn environment_length(text: &str, closing: &str) -> Option<usize> {
    let (opening, mut depth) = (closing.replacen("end", "begin", 1), 0);
    let near = &text.as_bytes()[..text.len().min(2 * LONGEST_FORMULA)];
    let end = memchr::memchr_iter(b'\\', near).find(|&at| {
        depth += i32::from(text[at..].starts_with(&opening)) - i32::from(text[at..].starts_with(closing));
        depth == 0
    });
    end.map(|end| end + closing.len())
}

/// What closes the display formula that starts or ends `line`, if it goes on in later lines.
pub fn display_closing(line: &str) -> Option<String> {
    if line.trim_end().ends_with(" \\[") {
        return Some("\\]".to_owned());
    } else if line.trim_end().strip_suffix(" $$").is_some_and(|words| !words.contains("$$")) {
        return Some("$$".to_owned());
    }
    let pair = [["$$", "$$"], BRACKETS[1], BRACKETS[3]].into_iter().find(|[opening, _]| line.starts_with(opening));
    let closing = pair.map(|[_, closing]| closing.to_owned()).or_else(|| environment_closing(line))?;
    (!line[2..].contains(&closing)).then_some(closing)
}
