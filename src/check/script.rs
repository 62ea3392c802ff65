//! Finds a text that is not written in its language.
//!
//! Names, symbols and short quotations stay in their own script, so only running words count as foreign.

use crate::language::{Direction, Lang, Script, is_rtl_letter, words};
use crate::lesson::{InlineKind, Layout, Lesson, Version};
use crate::source::Diagnostic;

/// A text with some words of its own script is foreign when it has more than this many foreign words for each.
const OUTNUMBERED: usize = 5;
/// A twin in the script of its source is a copy when it repeats this many words.
const COPIED_WORDS: usize = 4;

pub(super) fn wrong_script(version: &Version, source: &Version, lesson: &Lesson) -> Option<Diagnostic> {
    let (lang, is_twin) = (&version.lang, version.lang != source.lang);
    let is_copy = is_twin && version.markdown == source.markdown;
    if lang.script() == Script::Other || (!is_copy && is_plainly_native(&version.markdown, lang.script())) {
        return None;
    }
    let Count { native, foreign, script } = count(version);
    let least = if version.layout == Layout::Cell && is_copy { 3 } else { 1 };
    let (message, hint) = if foreign >= least && foreign > native * OUTNUMBERED {
        let meant = lesson.languages.iter().find(|other| Some(other.script()) == script);
        let hint = match meant {
            Some(meant) if !is_twin => format!("if it is a twin, start it with `@{meant}`"),
            None if script == Some(Script::Arabic) && lang.primary() == "ku" => code_hint(lang),
            _ => format!("translate it into `{lang}`"),
        };
        (format!("this text is not in the script of `{lang}`"), hint)
    } else if is_copy && native >= COPIED_WORDS && lang.script() == source.lang.script() {
        ("this twin only repeats its source".to_owned(), format!("translate it into `{lang}`"))
    } else {
        return None;
    };
    Some(Diagnostic::warning("wrong-script", message).at(&lesson.file, version.span.clone()).hint(hint))
}

/// Finds a lesson whose one language runs left to right, while most of its letters run the other way.
pub(super) fn wrong_direction(lesson: &Lesson) -> Option<Diagnostic> {
    let lang = lesson.source_language();
    if lang.is_rtl()
        || !lesson.versions().any(|version| !version.markdown.is_ascii() && version.markdown.contains(is_rtl_letter))
    {
        return None;
    }
    let texts = || {
        lesson.inlines().filter_map(|inline| {
            if let InlineKind::Text(text) = &inline.kind { Some((&inline.span, text)) } else { None }
        })
    };
    let letters = texts().flat_map(|(_, text)| text.chars().filter_map(Script::of));
    let excess: i64 = letters.map(|script| if script.direction() == Direction::Rtl { 1 } else { -1 }).sum();
    let (first, _) = texts().find(|(_, text)| text.contains(is_rtl_letter)).filter(|_| excess > 0)?;
    let message = format!("this lesson is written right to left, but its language `{lang}` is laid out left to right");
    Some(Diagnostic::warning("wrong-script", message).at(&lesson.file, first.clone()).hint(code_hint(lang)))
}

fn code_hint(lang: &Lang) -> String {
    match lang.primary() {
        "ku" | "kmr" => format!(
            "`{lang}` is Kurdish in Latin letters; for Sorani write `ckb` in `languages`, and for Badini `ku-Arab`"
        ),
        _ => "name its language in `languages`, such as `ckb` for Sorani or `fa` for Persian; any code takes `-Arab`"
            .to_owned(),
    }
}

/// A quick estimate of the bytes outside ASCII, which nearly every text passes.
fn is_plainly_native(markdown: &str, script: Script) -> bool {
    let wide = 2 * (markdown.len() - markdown.chars().count());
    if script == Script::Latin { wide * 4 < markdown.len() } else { wide * 2 > markdown.len() && markdown.len() > 40 }
}

struct Count {
    native: usize,
    foreign: usize,
    /// Of the last foreign word.
    script: Option<Script>,
}

fn count(version: &Version) -> Count {
    let mut count = Count { native: 0, foreign: 0, script: None };
    for inline in &version.inlines {
        let text = match &inline.kind {
            InlineKind::Text(text) => text,
            InlineKind::Term(term) if term.wording.is_none() => {
                count.native += usize::from(!term.suffix.is_ascii());
                continue;
            }
            _ => continue,
        };
        for token in text.split_whitespace().filter(|token| !token.contains(['(', '_', '/', '='])) {
            for word in words(token).map(|word| &token[word]) {
                let script = word.chars().next().and_then(Script::of);
                if script == Some(version.lang.script()) {
                    count.native += 1;
                } else if script.is_some() && word.chars().count() >= 3 && !word.contains(char::is_uppercase) {
                    count.foreign += 1;
                    count.script = script;
                }
            }
        }
    }
    count
}
