//! What the name of a lesson's file or folder says.

use crate::language::{ascii_digit, ascii_digits};

/// Splits `6-a-star` into its leading number and the rest. A name that is only a number keeps it.
pub fn split_number(name: &str) -> (Option<u64>, &str) {
    let after_digits = name.trim_start_matches(|digit| ascii_digit(digit).is_some());
    let number = ascii_digits(&name[..name.len() - after_digits.len()]).parse().ok();
    let rest = after_digits.trim_start_matches(['-', '_', '.', ' ']);
    match number {
        Some(_) if rest.is_empty() => (number, name),
        Some(_) if rest.len() < after_digits.len() => (number, rest),
        _ => (None, name),
    }
}

/// `2-local-search` as "Local search".
pub fn name_in_words(name: &str) -> String {
    let words = split_number(name).1.replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
