//! The glossary, the names and the course's title are spelt cleanly, and definitions avoid what lessons must.

use crate::course::{Context, Glossary};
use crate::language::Lang;
use crate::source::Diagnostic;
use crate::translate::{Misspellings, Occurrence, Passage, TomlText, avoided_warning};

/// The warnings about what all lessons share.
pub fn entries(context: &Context) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for entry in TomlText::all(context) {
        warnings.extend(Misspellings::in_entry(&entry).warnings());
        if entry.keys.get(2).is_some_and(|key| key == "definition") && !entry.waives("avoided-term") {
            warnings
                .extend(avoided_in(&entry, &context.settings.languages[0], &context.glossary).into_iter().flatten());
        }
    }
    warnings
}

fn avoided_in(definition: &TomlText<'_>, from: &Lang, glossary: &Glossary) -> Option<Vec<Diagnostic>> {
    let source = &glossary.get(&definition.keys[0])?.entries.get(from).filter(|_| *from != definition.lang)?.definition;
    let source = Passage::plain(source, from, glossary);
    let twin = Passage::plain(definition.written(), &definition.lang, glossary);
    let start = definition.span.start;
    let warning = |used: &Occurrence<'_>| {
        avoided_warning(&twin, used).at(definition.file, start + used.range.start..start + used.range.end)
    };
    Some(twin.avoided(&source).map(warning).collect())
}
