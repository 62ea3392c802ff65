//! Style sheets, which a course may replace, read with a CSS parser.

use cssparser::{ParseError, Parser, Token};

/// A top-level rule of a style sheet.
pub(super) struct Rule<'a> {
    pub text: &'a str,
    /// For each of its selectors, the classes that it names outside brackets. An at-rule has one with none.
    selectors: Vec<Vec<String>>,
}

impl Rule<'_> {
    /// False if each selector needs a class that is not in use.
    pub fn may_apply(&self, is_used: impl Fn(&str) -> bool) -> bool {
        self.selectors.iter().any(|classes| classes.iter().all(|class| is_used(class)))
    }
}

pub(super) fn rules(css: &str) -> Vec<Rule<'_>> {
    let (mut parser, mut rules) = (Parser::new(css), Vec::new());
    while !parser.is_exhausted() {
        parser.skip_whitespace();
        let start = parser.position();
        let (mut selectors, mut classes, mut after_dot) = (Vec::new(), Vec::new(), false);
        while let Ok(token) = parser.next().cloned() {
            match &token {
                Token::Ident(class) if after_dot => classes.push(class.to_string()),
                Token::Comma => selectors.push(std::mem::take(&mut classes)),
                Token::Semicolon => break,
                Token::CurlyBracketBlock => {
                    // This fails unless the block is empty, and moves to its end either way.
                    let _ = parser.parse_nested_block(|_| Ok::<_, ParseError<()>>(()));
                    break;
                }
                _ => {}
            }
            after_dot = token == Token::Delim('.');
        }
        let text = parser.slice_from(start);
        selectors.push(if text.starts_with('@') { Vec::new() } else { classes });
        rules.push(Rule { text, selectors });
    }
    rules
}

/// `css` with each `url(…)` for which `replace` gives another.
pub(super) fn replace_urls<E>(
    css: &str,
    mut replace: impl FnMut(&str) -> Result<Option<String>, E>,
) -> Result<String, E> {
    let mut urls = Vec::new();
    find_urls(&mut Parser::new(css), &mut urls);
    let (mut replaced, mut done) = (String::new(), 0);
    for (span, url) in urls {
        if let Some(url) = replace(&url)? {
            replaced.extend([&css[done..span.start], "url(\"", &url, "\")"]);
            done = span.end;
        }
    }
    Ok(replaced + &css[done..])
}

fn find_urls(parser: &mut Parser, urls: &mut Vec<(std::ops::Range<usize>, String)>) {
    while !parser.is_exhausted() {
        parser.skip_whitespace();
        let start = parser.position().byte_index();
        if let Ok(url) = parser.try_parse(Parser::expect_url) {
            urls.push((start..parser.position().byte_index(), url.to_string()));
        } else if let Ok(Token::Function(_) | Token::ParenthesisBlock | Token::CurlyBracketBlock) = parser.next() {
            let _ = parser.parse_nested_block(|inner| {
                find_urls(inner, urls);
                Ok::<_, ParseError<()>>(())
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_applies_if_one_of_its_selectors_can() {
        let css = "/* .b {} */ .a .b {\n content: '}' }\n.b, p.a:not(.c) { x: 1.5 } @media print { .b { } } .c{}";
        let rules = rules(css);
        let kept = rules.iter().filter(|rule| rule.may_apply(|class| class == "a")).map(|rule| rule.text);
        assert_eq!(kept.collect::<Vec<_>>(), [".b, p.a:not(.c) { x: 1.5 }", "@media print { .b { } }"]);
    }

    #[test]
    fn urls_are_found_at_any_depth_and_not_in_text() {
        let css =
            |one: &str, two: &str| format!("/* url(a) */ @media x {{ p {{ a: {one} 'url(b)' f({two}) url(#c) }} }}");
        let replaced = replace_urls(&css("url( a )", "URL('b (1)')"), |url| {
            Ok::<_, ()>((url != "#c").then(|| url.to_uppercase()))
        });
        assert_eq!(replaced.unwrap(), css("url(\"A\")", "url(\"B (1)\")"));
    }
}
