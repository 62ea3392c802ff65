//! Replaces, adds and removes the twins of headings, paragraphs and list items.

use std::collections::BTreeMap;

use super::lines::{
    content, indentation, indented, line_prefix, lines_above, lone_marker, marker_line, removal, with_gap_above,
};
use super::{EditRefusal, NewTwins};
use crate::language::Lang;
use crate::lesson::{Layout, Text, Version};
use crate::source::{Edit, SourceFile, Span};

/// Adds the edits that give `text` these `twins`. What stands in a `dissolved` span counts as gone.
pub(super) fn push_edits(
    file: &SourceFile,
    text: &Text,
    twins: &BTreeMap<Lang, String>,
    dissolved: &[Span],
    edits: &mut Vec<Edit>,
) {
    let stays = |twin: &&Version| !dissolved.iter().any(|span| span.contains(&twin.span.start));
    for (lang, markdown) in twins {
        match (text.version(lang).filter(stays), markdown.is_empty()) {
            (Some(twin), false) => edits.push(replacement(file, twin, markdown)),
            (Some(twin), true) => edits.extend(whole_twin(file, twin).map(removal)),
            (None, false) => edits.push(addition(file, text, lang, markdown)),
            (None, true) => {}
        }
    }
}

fn replacement(file: &SourceFile, twin: &Version, markdown: &str) -> Edit {
    let text = indented(markdown, &indentation(file, twin.span.start));
    // On the marker's own line, text such as "1. First" starts no list.
    let needs_marker = !markdown.starts_with(|first: char| first.is_alphabetic() || "[{".contains(first));
    match marker_line(file, twin).filter(|_| needs_marker && content(line_prefix(file, twin.span.start)).is_empty()) {
        Some(marker) => Edit { span: marker.end..twin.span.end, text: format!(" {text}") },
        None => Edit { span: twin.span.clone(), text },
    }
}

/// A twin with its marker, from the end of the line before.
fn whole_twin(file: &SourceFile, twin: &Version) -> Option<Span> {
    marker_line(file, twin).map(|marker| with_gap_above(file, &marker, twin.span.end))
}

/// A new twin goes under the source, and under the twins that follow that directly.
fn addition(file: &SourceFile, text: &Text, lang: &Lang, markdown: &str) -> Edit {
    let source = text.source();
    let mut end = last_line(file, source).end;
    for twin in &text.versions[1..] {
        end = whole_twin(file, twin).filter(|whole| whole.start == end).map_or(end, |whole| whole.end);
    }
    let indentation = indentation(file, source.span.start);
    let mut added = format!("\n{indentation}@{lang} {}", indented(markdown, &indentation));
    // A heading ends by itself, but its twin would run on into the line below.
    let below = file.text()[end..].split('\n').nth(1).map(content).unwrap_or_default();
    if source.layout == Layout::Heading && !below.is_empty() && !below.starts_with(['@', ':']) {
        added.extend(["\n", indentation.trim_end()]);
    }
    Edit { span: end..end, text: added }
}

/// The last line of a source, which for an underlined heading is the underline.
fn last_line(file: &SourceFile, source: &Version) -> Span {
    let line = file.line_around(source.span.end);
    let is_underlined = source.layout == Layout::Heading && !line_prefix(file, source.span.start).contains(['#', '<']);
    if is_underlined { file.line_around((line.end + 1).min(file.text().len())) } else { line }
}

/// The spans of the twin lists that lose a twin. Their other twins are added to `wanted`.
///
/// A twin list has an item for each of its source's, so it cannot lose just one. The whole list is removed instead, and
/// each twin that stays moves under its own item.
pub(super) fn dissolve(
    file: &SourceFile,
    prose: &[&Text],
    lang: &Lang,
    wanted: &mut NewTwins,
) -> Result<Vec<Span>, EditRefusal> {
    let mut dissolved: Vec<Span> = Vec::new();
    for text in prose {
        let is_emptied =
            wanted.get(&text.source().span.start).and_then(|twins| twins.get(lang)).is_some_and(String::is_empty);
        let Some(twin) = text.version(lang).filter(|_| is_emptied) else { continue };
        if dissolved.iter().any(|span| span.contains(&twin.span.start)) || marker_line(file, twin).is_some() {
            continue;
        }
        let span = twin_list(file, twin, prose).ok_or(EditRefusal::ChangesStructure)?;
        let mut comments = file.text()[span.clone()].matches("<!--").count();
        for text in prose {
            for twin in text.versions.iter().filter(|twin| span.contains(&twin.span.start)) {
                comments = comments.saturating_sub(twin.markdown.matches("<!--").count());
                let twins = wanted.entry(text.source().span.start).or_default();
                twins.entry(twin.lang.clone()).or_insert_with(|| twin.markdown.clone());
            }
        }
        // A comment between the items would be lost with the list.
        if comments > 0 {
            return Err(EditRefusal::ChangesStructure);
        }
        dissolved.push(span);
    }
    Ok(dissolved)
}

/// The twin list that holds `twin`, with its marker, from the end of the line before.
fn twin_list(file: &SourceFile, twin: &Version, prose: &[&Text]) -> Option<Span> {
    let is_marker =
        |line: &Span| lone_marker(file, line).is_some_and(|code| code.eq_ignore_ascii_case(twin.lang.code()));
    let marker = lines_above(file, twin.span.start).find(is_marker)?;
    let above = prose.iter().filter(|text| text.source().span.start < marker.start);
    let end = above.filter_map(|text| text.version(&twin.lang)).map(|twin| twin.span.end).max()?;
    Some(with_gap_above(file, &marker, end))
}
