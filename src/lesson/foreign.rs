//! The Markdown of other tools, such as Pandoc, Quarto, MyST and MkDocs, which would reach students as raw text.

use std::sync::LazyLock;

use regex::{Regex, RegexSet};

use super::{Parser, is_gap};
use crate::source::{Diagnostic, Excerpt, Severity, Span};

const RULE: &str = "foreign-syntax";
const CALL_OUT: &str = "write `::: note`, `::: tip` or `::: warning`, then the text with no indentation, then `:::`";
const CITATION: &str = "wana has no citations; name the work in the text, and list it in a `::: references` block";
const FIGURE: &str = "write `![description](map.png)`, inside `::: figure` if it has a caption";
const REFERENCE: &str = "link to a heading, as in `[the proof](#id)`; nothing else can be referred to";
const NO_TABS: &str = "wana has no tabs or columns; put the parts one below the other, each under a heading";
const INCLUDE: &str = "wana includes no files; paste the text, or link to the file";
/// No form is longer, so a line of openers is not read again and again.
const LONGEST_FORM: usize = 300;

/// A pattern, what it is, and how wana says the same.
type Form = (&'static str, &'static str, &'static str);

/// These start a line.
const LINE_FORMS: [Form; 7] = [
    (
        r#"(?:!!!|\?\?\?\+?|///) ?[a-zA-Z-]+(?: inline(?: end)?)?(?: +".*"| \| .*)? *$"#,
        "a call-out of MkDocs",
        CALL_OUT,
    ),
    (r#"===[+!]? +".*" *$"#, "a tab of MkDocs", NO_TABS),
    (r"--8<--", "an include of MkDocs", INCLUDE),
    (r"\([a-zA-Z][-a-zA-Z0-9_:]*\)= *$", "a label of MyST", "end the heading with `{#id}`"),
    (r"(?i:\[toc\]|\[\[_toc_\]\]) *$", "a table of contents", "remove it; each lesson lists its headings by itself"),
    (r"\*\[[^\]]+\]: ", "an abbreviation", "add the term to glossary.toml, and write `[[term]]`"),
    (r": +[^ ]", "a definition list or a table's caption", "write a `::: definition` or a `::: figure` block"),
];

/// These start at a `{`, `[`, `@` or `\`.
const INLINE_FORMS: [Form; 11] = [
    (r"\{ *#eq[-:][^{}]*\}", "a formula's label", "number the formula with `\\tag{1}`, and write (1) in the text"),
    (
        r"\{:? *(?:[#.][a-zA-Z][^ {},]* +)*(?:width|height) *=[^{}]*\}",
        "an image's size",
        "write `<img src=\"map.png\" alt=\"…\" width=\"200\">`",
    ),
    (
        r#"\{:? *(?:[#.][a-zA-Z][-a-zA-Z0-9_:.]*|(?:target|style|class|align|fig-[a-z]+|tbl-[a-z]+)=(?:"[^"]*"|[^ {}]+))(?: +[^ {},=]+(?:=(?:"[^"]*"|[^ {}]+))?)* *\}|\{-\} *$"#,
        "a list of attributes",
        "wana has none; only a heading takes an id, as in `## Proof {#id}`",
    ),
    (r"\{(?:math)\}`[^`]*`", "a role of MyST", "write `$…$`"),
    (
        r"\{[a-z]{2,}(?::[a-z]+)?\}`[^`]*`",
        "a role of MyST",
        "wana has no roles; write a link, `[[term]]` or plain text",
    ),
    (r"\{%-? *[a-z]+[^{}]*%\}|\{\{[<%] *[a-z]+[^{}]*[>%]\}\}", "a template tag", INCLUDE),
    (
        r"\[![a-zA-Z]+\]",
        "an alert",
        "put `[!NOTE]`, `[!TIP]`, `[!IMPORTANT]`, `[!WARNING]` or `[!CAUTION]` alone on a quotation's first line",
    ),
    (r"\[(?:[^\[\]@]* )?-?@[a-zA-Z][^\[\]]*\]", "a citation", CITATION),
    (
        r"@(?i:sec|fig|tbl|eq|lst|thm|lem|cor|prp|def|exm|exr)[-:][a-zA-Z0-9][-a-zA-Z0-9_]*",
        "a cross-reference",
        REFERENCE,
    ),
    (r"@[a-zA-Z][-a-zA-Z_:]+(?:19|20)[0-9]{2}[a-z]*(?-u:\b)", "a citation", CITATION),
    (
        r"\\(?:(?:begin|cite[pt]?|ref|eqref|label|(?:sub)*section|text(?:bf|it)|emph|footnote|includegraphics)\{[^{}]*\}|(?:re)?newcommand|newpage)",
        "LaTeX outside a formula",
        "write Markdown for text; a formula stands between `$` signs, and has no blank line inside",
    ),
];

/// Forms, each anchored at the start of a text.
struct Forms {
    forms: &'static [Form],
    any: RegexSet,
}

static LINES: LazyLock<Forms> = LazyLock::new(|| Forms::new(&LINE_FORMS));
static INLINES: LazyLock<Forms> = LazyLock::new(|| Forms::new(&INLINE_FORMS));
static INLINE_PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    INLINES.any.patterns().iter().map(|pattern| Regex::new(pattern).expect("a valid pattern")).collect()
});

impl Forms {
    fn new(forms: &'static [Form]) -> Self {
        let patterns = forms.iter().map(|(pattern, ..)| format!("^(?:{pattern})"));
        Self { forms, any: RegexSet::new(patterns).expect("valid patterns") }
    }

    /// The index of the first form that starts `text`.
    fn find(&self, text: &str) -> Option<usize> {
        self.any.matches(text).iter().next()
    }
}

impl Parser<'_> {
    pub(super) fn warn_of_foreign(&mut self, span: Span, message: &str, hint: &str) {
        self.report(span, Diagnostic::warning(RULE, message).hint(hint));
    }

    fn warn_of_form(&mut self, markdown: &Excerpt, range: Span, (_, name, hint): Form) {
        let message = format!("`{}` is {name}, which wana shows as plain text", &markdown.text()[range.clone()]);
        self.warn_of_foreign(markdown.span(range), &message, hint);
    }

    /// Warns if the line at `start` is a block of another tool.
    pub(super) fn foreign_line(&mut self, markdown: &Excerpt, start: usize) {
        let rest = &markdown.text()[start..];
        if ["!!!", "???", "///", "===", "--8", "(", "[", "*[", ": "].iter().any(|opening| rest.starts_with(opening)) {
            let line = rest.lines().next().unwrap_or_default().trim_end_matches(is_gap);
            // The cheap test spares most builds the cost of compiling the patterns.
            let may_be_form = !line.starts_with(['(', '[']) || line.ends_with(['=', ']']);
            if let Some(index) = may_be_form.then(|| LINES.find(line)).flatten() {
                self.warn_of_form(markdown, start..start + line.len(), LINES.forms[index]);
            }
        }
    }

    /// Warns if a form of another tool stands at `start`, and tells whether one does.
    pub(super) fn foreign_inline(&mut self, markdown: &Excerpt, start: usize) -> bool {
        let (before, rest) = markdown.text().split_at(start);
        let near = &rest[..rest.floor_char_boundary(LONGEST_FORM)];
        let label = near.strip_prefix('[').and_then(|inside| inside.split_once(']'));
        if let Some((note, _)) = label.filter(|(note, _)| before.ends_with('^') && note.split(' ').count() > 2) {
            let form = ("", "an inline footnote", "write `[^1]` here, and `[^1]: The note.` on a line of its own");
            self.warn_of_form(markdown, start - 1..start + note.len() + 2, form);
            return true;
        }
        let may_be_form = match (near.as_bytes()[0], label) {
            // Not the words of a link.
            (b'[', Some((label, after))) => {
                (label.starts_with('!') || label.contains('@'))
                    && !after.starts_with(['(', '['])
                    && !self.links.contains_key(&label.to_lowercase())
            }
            (b'[', None) => false,
            // Not part of an address, or of a citation in brackets.
            (b'@', _) => {
                let is_bracketed =
                    || before.bytes().rev().take(LONGEST_FORM).find(|byte| b"[]".contains(byte)) == Some(b'[');
                (before.is_empty() || before.ends_with(is_gap) || before.ends_with('(')) && !is_bracketed()
            }
            _ => true,
        };
        let Some(index) = may_be_form.then(|| INLINES.find(near)).flatten() else { return false };
        let length = INLINE_PATTERNS[index].find(near).map_or(1, |form| form.len());
        self.warn_of_form(markdown, start..start + length, INLINES.forms[index]);
        true
    }

    /// Warns if a fence with the first `word` is one that another tool runs or draws, and tells whether it is.
    pub(super) fn foreign_fence(&mut self, word: &str, language: &str, info: Span) -> bool {
        let is_directive = word.starts_with('{') && !word.starts_with("{.") && !language.is_empty();
        let hint = match language {
            "mermaid" | "plantuml" => {
                "draw a graph with `figure(…)` in a `search` cell, or save the diagram as an image"
            }
            _ if !is_directive => return false,
            "search" => return false,
            "python" if self.source(info.clone()).split(is_gap).any(|option| option == "run") => return false,
            "python" | "code-cell" => "write `python run` to run the code, or `python` only to show it",
            "code" | "code-block" => "write the language alone after the backticks, as in `python`",
            "r" | "julia" | "ojs" | "bash" => {
                "wana runs only `search` and `python run` fences; without the braces, the code is shown"
            }
            name => spelling_of_block(name),
        };
        self.warn_of_foreign(info, &format!("wana shows a `{word}` fence as plain code"), hint);
        true
    }

    /// Refuses `::: {.name}` and `:::{name}`, and gives the name. Such a block may hide its text from students, so
    /// a warning would not do.
    pub(super) fn foreign_block(&mut self, span: Span) -> Option<String> {
        let words = self.source(span.clone()).trim_start_matches(':').trim_matches(is_gap);
        let inside = words.strip_prefix('{')?.split('}').next().unwrap_or_default();
        let class = inside.split(' ').find_map(|word| word.strip_prefix('.')).or(inside.split(' ').next());
        let name = class.unwrap_or_default().trim_start_matches("callout-");
        let hint = match self.is_block_name(name) {
            true => format!("write `::: {name}`, with no braces; a title is a heading on the next line"),
            false => spelling_of_block(name).to_owned(),
        };
        let warning = Diagnostic::warning(
            RULE,
            format!("`{words}` is a block of Pandoc, Quarto or MyST, which wana does not read"),
        );
        self.report(span, Diagnostic { severity: Severity::Error, ..warning }.hint(hint));
        Some(name.to_owned())
    }
}

fn spelling_of_block(name: &str) -> &'static str {
    match name {
        "note" | "tip" | "warning" | "important" | "caution" | "admonition" | "attention" | "danger" | "seealso" => {
            CALL_OUT
        }
        "hint" | "dropdown" | "solution" | "exercise" => {
            "write `::: exercise`, with an inner `::: hint` or `::: answer`"
        }
        "figure" | "image" => FIGURE,
        _ if name.starts_with("#fig-") => FIGURE,
        "column" | "columns" | "panel-tabset" | "tab-set" | "tab-item" | "grid" => NO_TABS,
        "include" | "literalinclude" => INCLUDE,
        "bibliography" => CITATION,
        _ => "wana has no such block; docs/lessons.md lists those that it has",
    }
}
