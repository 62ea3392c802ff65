//! TeX to MathML. What MathJax takes and math-core lacks is first rewritten into what math-core has.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::macros::Macros;
use super::tokens::{self, Input, Lexeme, TexFault, Token, inserted};
use crate::language::{Direction, bidi, grouped, is_rtl_letter};

const TEXT_COMMANDS: [&str; 10] =
    ["text", "textrm", "textbf", "textit", "textsf", "texttt", "textsc", "textnormal", "mbox", "hbox"];
/// These take a `\tag` in each row.
const NUMBERED: [&str; 7] = ["align", "alignat", "flalign", "equation", "gather", "multline", "eqnarray"];
/// math-core refuses many signs in text. Each passes as the private-use character this far above it.
const SHELTER: u32 = 0xF_0000;
/// Commands whose lines the style sheet draws, each with a private-use character that marks its group in the MathML.
const DRAWN: [(&str, char); 3] = [("boxed", '\u{10FFFD}'), ("overline", '\u{10FFFC}'), ("underline", '\u{10FFFB}')];

static SHIMS: LazyLock<Macros> = LazyLock::new(|| {
    let drawn = DRAWN.map(|(name, mark)| format!("\\def\\{name}#1{{{{\\text{{{mark}}}{{#1}}}}}}"));
    let others = r"\def\fbox#1{\boxed{\text{#1}}} \def\substack#1{\begin{subarray}{c}#1\end{subarray}}
        \def\textcolor#1#2{{\color{#1}#2}} \def\displaylines#1{\begin{gathered}#1\end{gathered}}
        \def\mathnormal#1{{#1}} \def\ensuremath#1{{#1}} \def\mathclap#1{{#1}} \def\mathds{\mathbb}
        \def\nobreak{} \def\allowbreak{} \def\hfill{} \def\cr{\\}
        \def\require#1{} \def\smash#1{{#1}} \def\pmb{\boldsymbol} \def\cancelto#1#2{\cancel{#2}^{#1}}
        \def\dotsc{\ldots} \def\dotso{\ldots} \def\dotsb{\cdots} \def\dotsm{\cdots} \def\lparen{(} \def\rparen{)}";
    Macros::defined_by(&(drawn.concat() + others))
});

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    // This allows `\widetilde`.
    let config = MathCoreConfig { allow_unreliable_rendering: true, ..MathCoreConfig::default() };
    LatexToMathML::new(config).expect("there is no macro to be faulty")
});

pub struct Typeset {
    pub portable_tex: String,
    pub mathml: String,
    pub has_unknown_label: bool,
}

/// `values` has the text for each slot, or is empty if they are not known yet.
pub fn typeset(tokens: &[Token], values: &[String], is_display: bool) -> Result<Typeset, TexFault> {
    let portable = with_words_as_text(with_tags_placed(with_rows_gathered(tokens))?, values)?;
    let tex = tokens::write(&for_converter(portable.clone())?);
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    let converted = CONVERTER
        .convert_with_local_state(tex.text(), display)
        .map_err(|error| TexFault { span: tex.span(error.0.clone()), message: error.error_message() })?;
    let mathml = for_styles(&converted.mathml);
    if let Some((name, _)) = DRAWN.iter().find(|(_, mark)| mathml.contains(*mark)) {
        return Err(TexFault {
            span: tex.whole_span(),
            message: format!("`\\{name}` cannot stand inside text or a name"),
        });
    }
    Ok(Typeset {
        portable_tex: unsheltered(tokens::write(&portable).text(), push_tex),
        mathml,
        has_unknown_label: converted.warnings.has_undefined_references(),
    })
}

/// math-core's MathML with the attributes that `styles/math.css` asks for, and each sheltered sign restored.
fn for_styles(mathml: &str) -> String {
    let mut mathml = mathml.replacen("<math", "<math dir=\"ltr\"", 1);
    if mathml.is_ascii() {
        return mathml;
    }
    for (name, mark) in DRAWN {
        mathml = mathml.replace(&format!("<mrow><mtext>{mark}</mtext>"), &format!("<mrow class=\"{name}\">"));
    }
    for prime in ["′", "″", "‴"] {
        mathml = mathml.replace(&format!(">{prime}</mo>"), &format!(" data-prime=\"\">{prime}</mo>"));
    }
    // The combining arrow of `\vec` has no width, so Chromium would set it beside its letter.
    let mathml = mathml.replace(">\u{20D7}</mo>", " data-arrow=\"\">→</mo>");
    unsheltered(&mathml, |sign, html| html.push_str(&html_escape::encode_text(&sign.to_string())))
}

/// Fills the slots, and puts right-to-left words into `\text`, where their letters join and keep their order.
fn with_words_as_text(tokens: Vec<Token>, values: &[String]) -> Result<Vec<Token>, TexFault> {
    let (mut output, mut input) = (Vec::with_capacity(tokens.len()), Input::new(tokens));
    let is_rtl = |token: &Token| token.sign().is_some_and(is_rtl_letter);
    while let Some(token) = input.take() {
        match &token.lexeme {
            Lexeme::Command(name) if TEXT_COMMANDS.contains(&&**name) => {
                let name = if matches!(&**name, "mbox" | "hbox" | "textnormal") { "text" } else { name };
                let mut words = Input::new(input.argument(&token)?);
                // `$…$` inside text is math again.
                let (before, inner) = (words.until('$'), words.until('$'));
                let rest: Vec<Token> = words.ahead().cloned().collect();
                match (before, inner) {
                    (Some(before), Some(inner)) => {
                        push_text(name, &before, values, token.at, &mut output);
                        let reopened = inserted(&format!("\\{name}{{"), token.at).chain(rest);
                        input.put_back(inner.into_iter().chain(reopened).chain(inserted("}", token.at)).collect());
                    }
                    (Some(before), None) => {
                        let whole: Vec<Token> = before.into_iter().chain(inserted("$", token.at)).chain(rest).collect();
                        push_text(name, &whole, values, token.at, &mut output);
                    }
                    (None, _) => push_text(name, &rest, values, token.at, &mut output),
                }
            }
            Lexeme::Slot(index) => {
                let is_base = input.ahead().find(|next| !next.is_space()).is_some_and(|next| next.is('^'));
                output.extend(inserted("{", token.at));
                match values.get(*index).and_then(|value| number_tex(value, is_base)) {
                    Some(number) => output.extend(inserted(&number, token.at)),
                    None => push_text("text", std::slice::from_ref(&token), values, token.at, &mut output),
                }
                output.extend(inserted("}", token.at));
            }
            _ if is_rtl(&token) => {
                let continues =
                    |next: &&Token| is_rtl(next) || next.sign().is_some_and(|sign| " \u{200C}\u{200D}".contains(sign));
                let mut words: Vec<Token> =
                    [&token].into_iter().chain(input.ahead().take_while(continues)).cloned().collect();
                words.truncate(words.iter().rposition(is_rtl).map_or(1, |last| last + 1));
                (1..words.len()).for_each(|_| drop(input.take()));
                output.extend(inserted("{", token.at));
                push_text("text", &words, values, token.at, &mut output);
                output.extend(inserted("}", token.at));
            }
            _ => output.push(token),
        }
    }
    Ok(output)
}

/// Appends the command `name` with `words`, in which every sign stands for itself.
fn push_text(name: &str, words: &[Token], values: &[String], at: usize, output: &mut Vec<Token>) {
    let mut text = Vec::new();
    let sign = |sign| Token { lexeme: Lexeme::Sign(sign), at };
    for token in words {
        match &token.lexeme {
            Lexeme::Slot(index) => {
                text.extend(values.get(*index).map_or("…", String::as_str).chars().map(sheltered).map(sign));
            }
            Lexeme::Command(name) if name.len() == 1 && "_%&#${}".contains(&**name) => {
                text.extend(name.chars().map(sheltered).map(sign));
            }
            &Lexeme::Sign(plain) if !plain.is_ascii() || "_^&#$".contains(plain) => text.push(sign(sheltered(plain))),
            _ => text.push(token.clone()),
        }
    }
    let plain: Option<String> = text.iter().map(|token| token.sign().filter(|sign| !"{}".contains(*sign))).collect();
    let plain = plain.map(|plain| unsheltered(&plain, |sign, plain| plain.push(sign)));
    if let Some(plain) = plain.filter(|plain| Direction::of_text(plain) == Some(Direction::Rtl)) {
        // The spaces at its ends part it from the formula, so they stay outside the isolate.
        let isolated = format!("\u{2067}{}\u{2069}", bidi::isolate(plain.trim(), Direction::Rtl));
        let needs_isolate = plain.contains(|sign: char| !is_rtl_letter(sign) && !" \u{200C}".contains(sign));
        if needs_isolate {
            text = plain.replacen(plain.trim(), &isolated, 1).chars().map(sheltered).map(sign).collect();
        }
    }
    output.extend(inserted(&format!("\\{name}{{"), at).chain(text).chain(inserted("}", at)));
}

/// A computed number. As the base of a power, one with a sign or an exponent needs brackets.
fn number_tex(value: &str, is_base: bool) -> Option<String> {
    let number: f64 = value.replace('∞', "inf").parse().ok().filter(|number: &f64| !number.is_nan())?;
    let tex = match value.split_once('e') {
        _ if !value.contains(|sign: char| sign.is_ascii_digit()) => {
            if number < 0.0 { "-\\infty" } else { "\\infty" }.to_owned()
        }
        Some((digits, exponent)) => format!("{digits}\\times10^{{{}}}", exponent.parse::<i32>().ok()?),
        None => grouped(value.to_owned()).replace('\u{202F}', "\\,"),
    };
    Some(if is_base && value.contains(['-', 'e']) { format!("({tex})") } else { tex })
}

fn sheltered(sign: char) -> char {
    let is_safe = sign.is_alphanumeric() || sign == ' ' || u32::from(sign) > 0xFFFD;
    char::from_u32(SHELTER + u32::from(sign)).filter(|_| !is_safe).unwrap_or(sign)
}

fn unsheltered(text: &str, push: impl Fn(char, &mut String)) -> String {
    let mut plain = String::with_capacity(text.len());
    for sign in text.chars() {
        match u32::from(sign).checked_sub(SHELTER).filter(|&code| code <= 0xFFFD).and_then(char::from_u32) {
            Some(sign) => push(sign, &mut plain),
            None => plain.push(sign),
        }
    }
    plain
}

/// Appends a sign inside `\text`, as MathJax reads it there.
fn push_tex(sign: char, tex: &mut String) {
    tex.extend("{}$\\".contains(sign).then_some('\\'));
    tex.push(sign);
}

/// math-core ignores a `\\` outside any environment, and would run the rows together.
fn with_rows_gathered(tokens: &[Token]) -> Vec<Token> {
    let mut depth = 0;
    let row_end = tokens.iter().find(|token| {
        depth += i32::from(token.is('{') || matches!(token.command(), Some("begin" | "left")));
        depth -= i32::from(token.is('}') || matches!(token.command(), Some("end" | "right")));
        depth == 0 && matches!(token.command(), Some("\\" | "newline"))
    });
    let Some(&Token { at, .. }) = row_end else { return tokens.to_vec() };
    inserted("\\begin{gathered}", at).chain(tokens.iter().cloned()).chain(inserted("\\end{gathered}", at)).collect()
}

/// Outside an environment with numbered rows, a `\tag` becomes text at the end of the formula.
fn with_tags_placed(tokens: Vec<Token>) -> Result<Vec<Token>, TexFault> {
    let is_numbering = |token: &Token| matches!(token.command(), Some("tag" | "tag*" | "label" | "notag" | "nonumber"));
    if !tokens.iter().any(is_numbering) {
        return Ok(tokens);
    }
    let written = tokens::write(&tokens);
    if NUMBERED
        .iter()
        .flat_map(|name| [format!("{{{name}}}"), format!("{{{name}*}}")])
        .any(|name| written.text().contains(&name))
    {
        return Ok(tokens);
    }
    let (mut input, mut output, mut tags) = (Input::new(tokens), Vec::new(), Vec::new());
    while let Some(token) = input.take() {
        match token.command() {
            Some("tag" | "tag*") if !tags.is_empty() => {
                return Err(
                    token.fault("it has a second `\\tag`; only `align` and `gather` number each row".to_owned())
                );
            }
            Some(name @ ("tag" | "tag*")) => {
                let [opening, closing] =
                    if name == "tag" { ["\\qquad\\text{(", ")}"] } else { ["\\qquad\\text{", "}"] };
                tags.extend(
                    inserted(opening, token.at).chain(input.argument(&token)?).chain(inserted(closing, token.at)),
                );
            }
            Some("label") => drop(input.argument(&token)?),
            Some("notag" | "nonumber") => {}
            _ => output.push(token),
        }
    }
    output.extend(tags);
    Ok(output)
}

fn for_converter(tokens: Vec<Token>) -> Result<Vec<Token>, TexFault> {
    // As in Jupyter and on GitHub, a row has no number unless the author asks for one.
    let has_label = tokens.iter().any(|token| token.command() == Some("label"));
    let (mut output, mut input) = (Vec::with_capacity(tokens.len()), Input::new(tokens));
    while let Some(token) = input.take() {
        match token.command() {
            Some(edge @ ("begin" | "end")) => {
                let written = tokens::write(&input.argument(&token)?);
                let written = written.text().trim();
                let (base, begins) = (written.trim_end_matches('*'), edge == "begin");
                if begins && matches!(base, "alignat" | "alignedat") {
                    input.argument(&token)?;
                }
                let star = if has_label && base == written { "" } else { "*" };
                let name = match base {
                    "split" | "alignedat" => "aligned".to_owned(),
                    "smallmatrix" => "matrix".to_owned(),
                    "eqnarray" => if begins { "darray}{rcl" } else { "darray" }.to_owned(),
                    "align" | "alignat" | "flalign" => format!("align{star}"),
                    "gather" | "multline" => format!("gather{star}"),
                    "equation" => format!("equation{star}"),
                    _ => written.to_owned(),
                };
                output.extend(inserted(&format!("\\{edge}{{{name}}}"), token.at));
            }
            // The extra space of `\\[2pt]` is dropped.
            Some("\\") => {
                let option: String =
                    input.ahead().take(12).map_while(Token::sign).take_while(|&sign| sign != ']').collect();
                if option.starts_with('[') && ["pt", "em", "ex", "mm", "cm"].iter().any(|unit| option.ends_with(unit)) {
                    input.optional();
                }
                output.push(token);
            }
            Some(name @ ("tag*" | "hspace*")) => {
                output.extend(inserted(&format!("\\{}", name.trim_end_matches('*')), token.at))
            }
            _ if SHIMS.replace(&token, &mut input)?.is_some() => {}
            _ => output.push(token),
        }
    }
    Ok(output)
}
