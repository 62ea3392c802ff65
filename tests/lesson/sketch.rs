//! Writes a tree on one line, so that each expectation stands beside its input.

use wana::lesson::{self, Block, BlockKind, InlineKind, Lesson, Markup, Text, Version};
use wana::source::{Diagnostic, SourceFile};

pub fn parse(markdown: &str) -> (Lesson, Vec<Diagnostic>) {
    let languages = ["en", "ckb", "fa"].map(|code| code.parse().unwrap());
    let rules = lesson::ParseOptions { languages: &languages, custom_blocks: &["aside"], nesting: 64 };
    let mut diagnostics = Vec::new();
    (lesson::parse(&SourceFile::new("a.md", markdown), &rules, &mut diagnostics), diagnostics)
}

/// The blocks, then each diagnostic as ` !line:column message`.
pub fn sketch(markdown: &str) -> String {
    let (lesson, diagnostics) = parse(markdown);
    let faults = diagnostics.iter().map(|diagnostic| {
        let position = diagnostic.place.as_ref().unwrap().position();
        format!(" !{}:{} {}", position.line, position.column, diagnostic.message)
    });
    let footnotes = lesson.footnotes.iter().map(|note| format!(" note({})", blocks(&lesson, &note.blocks)));
    blocks(&lesson, &lesson.blocks) + &footnotes.chain(faults).collect::<String>()
}

#[track_caller]
pub fn assert_sketches(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter(|(markdown, expected)| sketch(markdown) != *expected);
    let wrong: Vec<_> =
        wrong.map(|(markdown, expected)| format!("{markdown:?}\n  is {}\n not {expected}", sketch(markdown))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn joined<T>(items: &[T], between: &str, write: impl Fn(&T) -> String) -> String {
    items.iter().map(write).collect::<Vec<_>>().join(between)
}

fn blocks(lesson: &Lesson, blocks: &[Block]) -> String {
    joined(blocks, "; ", |one| block(lesson, one))
}

fn block(lesson: &Lesson, block: &Block) -> String {
    let inner = |inner: &[Block]| blocks(lesson, inner);
    let title = block.heading().map(|title| format!("h{}#{} {}", title.level, title.id, text(lesson, &title.text)));
    let title = title.unwrap_or_default();
    match &block.kind {
        BlockKind::Heading(_) => title,
        BlockKind::Paragraph(paragraph) => text(lesson, paragraph),
        BlockKind::List(list) => joined(&list.items, " ", |item| {
            format!("{}({})", item.number.map_or("-".to_owned(), |number| number.to_string()), inner(&item.blocks))
        }),
        BlockKind::Quote(quoted) => format!("quote({})", inner(quoted)),
        BlockKind::Table(table) => {
            format!("table({})", joined(&table.rows, " // ", |row| joined(row, " | ", |cell| text(lesson, cell))))
        }
        BlockKind::Math(math) => format!("math({})", math.tex),
        BlockKind::Rule => "rule".to_owned(),
        BlockKind::Listing(listing) => {
            let notes =
                joined(&listing.notes, "", |note| format!(" {}{:?}({})", note.number, note.lines, inner(&note.blocks)));
            format!("{}{:?}{notes}", listing.language, listing.code.text())
        }
        BlockKind::Container(container) => {
            let attributes =
                joined(&container.attributes, "", |attribute| format!(" {}={}", attribute.key, attribute.value));
            format!("{}{attributes}[{title}]({})", container.kind.name(), inner(&container.blocks))
        }
        BlockKind::Quiz(quiz) => {
            let choices = joined(&quiz.choices, " ", |choice| {
                format!(
                    "{}({} > {})",
                    if choice.correct { "x" } else { "o" },
                    inner(&choice.label),
                    inner(&choice.feedback)
                )
            });
            format!("quiz({} ? {choices} : {})", inner(&quiz.question), inner(&quiz.explanation))
        }
        BlockKind::Element(element) => {
            let summary = element.summary.as_ref().map(|summary| text(lesson, summary)).unwrap_or_default();
            format!("{}{}[{summary}]({})", element.tag.name, element.tag.attributes, inner(&element.blocks))
        }
    }
}

pub fn text(lesson: &Lesson, text: &Text) -> String {
    joined(&text.versions, " @", |version| words(lesson, version))
}

fn words(lesson: &Lesson, version: &Version) -> String {
    joined(&version.inlines, "", |inline| match &inline.kind {
        InlineKind::Text(words) => words.clone(),
        InlineKind::Code(code) => format!("code‹{code}›"),
        InlineKind::Math(math) => format!("math‹{}›", math.tex),
        InlineKind::Value(cell) => format!("{cell}‹{}›", lesson.cells[*cell].code.text()),
        InlineKind::Term(term) => {
            format!("term‹{},{},{}›", term.id, term.wording.as_deref().unwrap_or(""), term.suffix)
        }
        InlineKind::Footnote(number) => format!("note‹{number}›"),
        InlineKind::LineBreak => "⏎".to_owned(),
        InlineKind::Open(markup) => match &**markup {
            Markup::Emphasis => "i‹".to_owned(),
            Markup::Strong => "b‹".to_owned(),
            Markup::Strikethrough => "s‹".to_owned(),
            Markup::Link(target) => format!("link {}‹", target.address),
            Markup::Image(target) => format!("image {}{}‹", target.address, target.attributes),
            Markup::Html(tag) => format!("{}{}‹", tag.name, tag.attributes),
        },
        InlineKind::Close => "›".to_owned(),
    })
}
