//! Tells punctuation that belongs to English words inside right-to-left text from that of the sentence around them.
//!
//! Each decision looks at only a few words on either side.

use super::Script;

const NEAR_WORDS: usize = 6;
const NEAR_BYTES: usize = 200;
const ABBREVIATIONS: &str =
    "al approx cf ch co dr ed eds eq etc fig figs inc jr mr mrs ms no p pp prof sec sr st vol vs";

fn tokens(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|sign: char| sign.is_whitespace() || sign == '—').filter(|token| !token.is_empty())
}

fn without_opening(token: &str) -> &str {
    token.trim_start_matches(['"', '\'', '“', '‘', '('])
}

fn without_closing(token: &str) -> &str {
    token.trim_end_matches(['"', '\'', '”', '’', ')', '.', ',', ':', ';', '!', '?', '…'])
}

/// A word, as against a symbol such as `G`, `OPEN`, `A*` or `h(n)`.
fn is_word(token: &str) -> bool {
    let word = without_closing(without_opening(token));
    let is_letter = |letter| Script::of(letter) == Some(Script::Latin) || "-'’".contains(letter);
    word.len() > 1 && word.contains(char::is_lowercase) && word.chars().all(is_letter)
}

/// Two tokens in a row, of which one is a word and the other at least a name or a number.
fn is_phrase(first: &str, second: &str) -> bool {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|sign| sign.is_alphanumeric() || "*-'’\u{FFFC}".contains(sign))
    };
    let opening = without_opening(first);
    (is_word(first) || is_word(second)) && is_name(opening) && is_name(without_closing(second))
        || is_word(second)
            && opening.strip_suffix(',').is_some_and(|word| is_word(word) && second.starts_with(char::is_lowercase))
}

fn any_phrase<'a>(tokens: impl Iterator<Item = &'a str> + Clone) -> bool {
    tokens.clone().zip(tokens.skip(1)).any(|(first, second)| is_phrase(first, second))
}

/// Whether `text` has running words, and not only names and symbols.
pub(super) fn has_phrase(text: &str) -> bool {
    text.contains(' ') && any_phrase(text.split_whitespace())
}

/// Whether a full stop after `before` ends an abbreviation, such as "vs." or "e.g.".
pub(super) fn ends_in_abbreviation(before: &str) -> bool {
    let last = before.rsplit(char::is_whitespace).next().map_or("", without_opening);
    let is_dotted =
        last.contains('.') && last.split('.').all(|part| part.len() == 1 && part.as_bytes()[0].is_ascii_alphabetic());
    is_dotted || (last.len() > 1 || before.ends_with(" p") || before == "p") && is_word_of(ABBREVIATIONS, last)
}

/// A name in capitals, such as `ST`, is none of them.
fn is_word_of(words: &str, word: &str) -> bool {
    word.contains(char::is_lowercase) && words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether the full stop, colon or dash `mark` stands inside English. `before` and `after` reach to the nearest
/// right-to-left text, and `beyond` is what follows there.
pub(super) fn joins(before: &str, mark: char, after: &str, beyond: &str) -> bool {
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(NEAR_BYTES))..];
    let after = &after[..after.floor_char_boundary(NEAR_BYTES)];
    let mut left: Vec<&str> = tokens(before).rev().take(NEAR_WORDS).collect();
    left.reverse();
    let right: Vec<&str> = tokens(after).take(NEAR_WORDS).collect();
    let (Some(&last), Some(&next)) = (left.last(), right.first()) else { return false };
    let (left_phrase, right_phrase) = (any_phrase(left.iter().copied()), any_phrase(right.iter().copied()));
    let (left_words, right_words) = (left_phrase || is_word(last), right_phrase || is_word(next));
    if mark == '.' {
        let goes_on = next.starts_with(char::is_lowercase) || next.ends_with(['.', '!', '?']);
        return ends_in_abbreviation(before) || left_words && right_words && (left_phrase || right_phrase || goes_on);
    }
    // After a colon, a name may be the first of a right-to-left list.
    let starts_list = right.len() == 1 && (beyond.starts_with('،') || beyond.starts_with("و "));
    right_phrase || !starts_list && (left_phrase || left_words && right_words)
}

/// The length of the punctuation at the start of `after` that ends the English `run`, which follows `before`.
pub(super) fn own_ending(before: &str, run: &str, after: &str) -> usize {
    let ending = &after[..after.len() - after.trim_start_matches(['.', '!', '?', '…']).len()];
    if ending.is_empty()
        || after[ending.len()..].starts_with(|next: char| !next.is_whitespace() && !"»)\"،".contains(next))
    {
        return 0;
    }
    let before = before.trim_end();
    let starts_sentence = before.is_empty() || before.ends_with(['.', '!', '؟', '«']);
    let is_quoted = before.ends_with('«') && after[ending.len()..].starts_with('»');
    let is_own = match ending {
        "." if ends_in_abbreviation(run) => true,
        _ if is_quoted || before.is_empty() && after == ending => is_word(run) || has_phrase(run),
        "." => {
            has_phrase(run)
                && (starts_sentence
                    || run.split(". ").skip(1).any(has_phrase)
                        && has_phrase(run.split(". ").next().unwrap_or_default()))
        }
        _ => has_phrase(run),
    };
    if is_own { ending.len() } else { 0 }
}
