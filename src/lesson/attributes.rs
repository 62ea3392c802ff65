//! The `key=value` words after `:::` or a code fence.

use std::sync::LazyLock;

use regex::Regex;

use super::{Attribute, Parser};
use crate::source::{Diagnostic, Span, did_you_mean};

static WORD: LazyLock<Regex> = LazyLock::new(|| {
    // Invisible characters separate words as spaces do, except the joiners, which belong to a word.
    let gap = r"[\s\p{Cf}--\p{Join_Control}]";
    let value = format!(r#""(.*?)"(?:{gap}|$)|'(.*?)'(?:{gap}|$)|([^{gap}]*)"#);
    Regex::new(&format!("([^{gap}=]+)(?:{gap}*={gap}*(?:{value}))?")).expect("a valid pattern")
});

impl Parser<'_> {
    pub(super) fn attributes(&mut self, span: Span) -> Vec<Attribute> {
        let mut attributes: Vec<Attribute> = Vec::new();
        for word in WORD.captures_iter(self.source(span.clone())) {
            let value = word.iter().skip(2).flatten().next();
            let range = value.unwrap_or(word.get_match()).range();
            let place = span.start + range.start..span.start + range.end;
            let key = word[1].to_lowercase();
            let bare = word.get(4).map_or("", |bare| bare.as_str());
            if let Some(quote) = bare.chars().next().filter(|first| "\"'“”‘«".contains(*first)) {
                let is_paired = quote.is_ascii() && self.source(place.start + 1..span.end).contains(quote);
                let (message, hint) = if is_paired {
                    (
                        format!("other text touches the closing quote of `{key}`"),
                        "part the options with spaces alone".to_owned(),
                    )
                } else {
                    (format!("the value of `{key}` is not in a pair of straight quotes"), format!("write {key}=\"…\""))
                };
                self.error(place, message, hint);
                break;
            }
            attributes.push(Attribute { key, value: value.map_or("", |value| value.as_str()).to_owned(), span: place });
        }
        attributes
    }

    /// Reports the first attribute whose key is not `known`, with the message and severity that `fault` gives.
    pub(super) fn refuse_unknown(
        &mut self,
        attributes: &[Attribute],
        known: &[&str],
        fault: impl Fn(&str) -> Diagnostic,
    ) {
        if let Some(unknown) = attributes.iter().find(|attribute| !known.contains(&attribute.key.as_str())) {
            let hint = did_you_mean(&unknown.key, known.iter().copied());
            self.report(unknown.span.clone(), fault(&unknown.key).maybe_hint(hint));
        }
    }
}
