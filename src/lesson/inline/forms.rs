//! Recognises a term, a code span or an address at the start of a text, and gives its length.

use std::sync::LazyLock;

use regex::Regex;

use crate::lesson::is_gap;

/// The `(address "title")` of a link, or an `<address>`.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let address = r"<[^<>\n]*>|(?:[^ \t\n()]|\([^ \t\n()]*\))*";
    let link = format!(r#"\]\([ \t\n]*(?:{address})(?:[ \t\n]+(?:"[^"]*"|'[^']*'))?[ \t\n]*\)"#);
    Regex::new(&format!(r"^(?:{link}|<[a-zA-Z][a-zA-Z0-9+.-]+:[^ \t\n<>]*>|<[-a-zA-Z0-9._+]+@[-a-zA-Z0-9.]+>)"))
        .expect("a valid pattern")
});

pub fn address_length(text: &str) -> Option<usize> {
    ADDRESS.find(text).map(|address| address.len())
}

/// The `(my map.png)` of what would be a link, if Markdown allowed the spaces.
pub fn spaced_file_name(text: &str) -> Option<&str> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let ending = "png|jpe?g|gif|svg|webp|md|ipynb|py|csv|txt|pdf|zip|docx|xlsx|pptx|mp[34]";
        Regex::new(&format!(r"^\]\(([^()\n]+\.(?i:{ending})(?:#[^()\s]*)?)\)")).expect("a valid pattern")
    });
    Some(NAME.captures(text)?.get(1)?.as_str())
}

/// The scheme of an address in lower case, read as a browser reads it. The `C:` of a Windows path is none.
pub fn scheme_of(address: &str) -> Option<String> {
    let scheme = address.split_once(':')?.0.replace(|sign: char| sign <= ' ', "").to_lowercase();
    let is_scheme = scheme.len() > 1
        && scheme.starts_with(|first: char| first.is_ascii_alphabetic())
        && scheme.chars().all(|sign| sign.is_ascii_alphanumeric() || "+-.".contains(sign));
    is_scheme.then_some(scheme)
}

fn is_id_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '-' || letter == '_'
}

/// `8-puzzle` is an id, and `1` is not.
pub fn is_term_id(id: &str) -> bool {
    id.chars().all(is_id_letter) && id.starts_with(char::is_alphanumeric) && id.contains(char::is_alphabetic)
}

/// The length, id and wording of `[[id|wording]]`.
pub fn term_at(text: &str) -> Option<(usize, &str, Option<&str>)> {
    let inside = text.strip_prefix("[[")?;
    let inside = &inside[..inside.find(['[', ']'])?];
    let length = inside.len() + 4;
    let (id, wording) = match inside.split_once('|') {
        Some((id, wording)) => {
            (id.trim_end_matches('\\').trim_matches(is_gap), Some(wording.trim()).filter(|words| !words.is_empty()))
        }
        None => (inside.trim_matches(is_gap), None),
    };
    (text[length - 2..].starts_with("]]") && is_term_id(id)).then_some((length, id, wording))
}

/// The letters that join the word before them.
pub fn suffix_of(text: &str) -> &str {
    &text[..text.find(|letter: char| !letter.is_alphabetic() && letter != '\u{200C}').unwrap_or(text.len())]
}

/// The length of the backticks that start `text`, and of the whole code span if they open one.
pub fn code_span(text: &str) -> (usize, Option<usize>) {
    let run = |from: usize| text[from..].bytes().take_while(|&byte| byte == b'`').count();
    let opening = run(0);
    let mut from = opening;
    while let Some(gap) = text[from..].find('`') {
        let closing = run(from + gap);
        from += gap + closing;
        if closing == opening {
            return (opening, Some(from));
        }
    }
    (opening, None)
}
