//! Visits every block or text of a lesson.

use super::{Attribute, Block, BlockKind, Heading, Inline, Layout, Lesson, Text, Version};
use crate::language::Lang;
use crate::source::CellId;

impl Block {
    /// The blocks directly inside this one, in the order of the file.
    pub fn children(&self) -> Vec<&Block> {
        match &self.kind {
            BlockKind::List(list) => list.items.iter().flat_map(|item| &item.blocks).collect(),
            BlockKind::Quote(blocks) => blocks.iter().collect(),
            BlockKind::Listing(listing) => listing.notes.iter().flat_map(|note| &note.blocks).collect(),
            BlockKind::Container(container) => container.blocks.iter().collect(),
            BlockKind::Element(element) => element.blocks.iter().collect(),
            BlockKind::Quiz(quiz) => {
                let choices = quiz.choices.iter().flat_map(|choice| choice.label.iter().chain(&choice.feedback));
                quiz.question.iter().chain(choices).chain(&quiz.explanation).collect()
            }
            BlockKind::Heading(_)
            | BlockKind::Paragraph(_)
            | BlockKind::Table(_)
            | BlockKind::Math(_)
            | BlockKind::Rule => Vec::new(),
        }
    }

    /// The heading that this block is, or has as its title.
    pub fn heading(&self) -> Option<&Heading> {
        match &self.kind {
            BlockKind::Heading(heading) => Some(heading),
            BlockKind::Container(container) => container.title.as_ref(),
            BlockKind::Quiz(quiz) => quiz.title.as_ref(),
            _ => None,
        }
    }

    /// The `term=` of this block, if it is a `definition`.
    pub fn defined_term(&self) -> Option<&Attribute> {
        match &self.kind {
            BlockKind::Container(container) => container.defined_term(),
            _ => None,
        }
    }

    /// The texts of this block itself, not those of its children.
    pub fn own_texts(&self) -> Vec<&Text> {
        match &self.kind {
            BlockKind::Paragraph(text) => vec![text],
            BlockKind::Table(table) => table.rows.iter().flatten().collect(),
            BlockKind::Element(element) => element.summary.iter().collect(),
            _ => self.heading().map(|heading| &heading.text).into_iter().collect(),
        }
    }
}

/// `blocks` and all that they hold, each before its children.
pub fn descendants<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> impl Iterator<Item = &'a Block> {
    depth_first(blocks, Block::children)
}

/// `roots` and all that lies under them, each before its `children`.
pub fn depth_first<'a, T: 'a>(
    roots: impl IntoIterator<Item = &'a T>,
    children: fn(&'a T) -> Vec<&'a T>,
) -> impl Iterator<Item = &'a T> {
    let mut waiting: Vec<&T> = roots.into_iter().collect();
    waiting.reverse();
    std::iter::from_fn(move || {
        let next = waiting.pop()?;
        waiting.extend(children(next).into_iter().rev());
        Some(next)
    })
}

impl Lesson {
    /// The blocks that stand inside no other, those of the footnotes last.
    pub fn outer_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().chain(self.footnotes.iter().flat_map(|footnote| &footnote.blocks))
    }

    /// Every block at any depth, those of the footnotes last.
    pub fn all_blocks(&self) -> impl Iterator<Item = &Block> {
        descendants(self.outer_blocks())
    }

    /// The title and the summary.
    pub fn opening(&self) -> impl Iterator<Item = &Text> {
        std::iter::once(&self.title.text).chain(&self.summary)
    }

    /// The cells whose values stand in the title.
    pub fn title_cells(&self) -> impl Iterator<Item = CellId> {
        let inlines = self.title.text.versions.iter().flat_map(|version| &version.inlines);
        inlines.flat_map(|inline| inline.kind.values())
    }

    /// Every text, starting with the title and the summary.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        self.opening().chain(self.all_blocks().flat_map(Block::own_texts))
    }

    /// Every text in every language that has it.
    pub fn versions(&self) -> impl Iterator<Item = &Version> {
        self.texts().flat_map(|text| &text.versions)
    }

    /// Whether any of its texts is written in `lang`.
    pub fn has_twins(&self, lang: &Lang) -> bool {
        self.texts().any(|text| text.version(lang).is_some())
    }

    pub fn inlines(&self) -> impl Iterator<Item = &Inline> {
        self.versions().flat_map(|version| &version.inlines)
    }

    /// The texts that are written in the file, in an order that no change to a twin can upset.
    pub fn texts_in_file_order(&self) -> Vec<&Text> {
        let mut texts: Vec<&Text> = self.texts().filter(|text| text.source().layout != Layout::Implied).collect();
        texts.sort_by_key(|text| text.source().span.start);
        texts
    }

    /// Every heading, starting with the title.
    pub fn headings(&self) -> impl Iterator<Item = &Heading> {
        std::iter::once(&self.title).chain(self.all_blocks().filter_map(Block::heading))
    }
}
