//! Finds the end of a `{{ value }}`, in prose or in a formula.

/// The highest `nesting` that a course may set. Without it, each `{{` in a line of braces would scan to its end.
const MOST_BRACES: usize = 256;

pub struct Unclosed;

/// The length of `{{ … }}`, or `None` if the braces close apart, as in the set `{{S}, {A}}`.
pub fn value_end(text: &str) -> Result<Option<usize>, Unclosed> {
    let mut bytes = text.bytes().enumerate().skip(2);
    let mut depth = 0;
    let mut quote = None;
    while let Some((at, byte)) = bytes.next() {
        match (byte, quote) {
            (b'\\', Some(_)) => drop(bytes.next()),
            (_, Some(opening)) => quote = quote.filter(|_| byte != opening),
            (b'"' | b'\'', None) => quote = Some(byte),
            (b'{', None) if depth == MOST_BRACES => break,
            (b'{', None) => depth += 1,
            (b'}', None) if depth > 0 => depth -= 1,
            (b'}', None) => return Ok(text[at..].starts_with("}}").then_some(at + 2)),
            _ => {}
        }
    }
    Err(Unclosed)
}
