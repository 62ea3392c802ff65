//! A formula for another program's page, whose editor may drop MathML.

use html_escape::encode_text;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::language::bidi::unbroken_style;
use crate::language::is_rtl_letter;
use crate::lesson::Math;

/// Signs that stand between their operands, and so get a space on each side.
const INFIX: &str = "=<>≤≥≠≈≡∼≪≫+−±×·⋅∗÷→←↔⇒⇐⇔⟹⟺↦∈∉⊂⊆⊃⊇∪∩∖∧∨∣≔:";

/// HTML where `<sup>` and `<sub>` are enough, and otherwise TeX for that program's MathJax.
pub(super) fn html(math: &Math) -> String {
    let tex = encode_text(&math.portable_tex);
    match simple_html(&math.mathml) {
        Some(SimpleHtml { html, width, .. }) => {
            format!("<span dir=\"ltr\"{}>{}</span>", unbroken_style(width), html.trim())
        }
        // MathJax numbers the rows of display math only.
        None if tex.contains("\\tag") => format!("<span dir=\"ltr\">\\[{tex}\\]</span>"),
        None => {
            let style = if math.is_display { "\\displaystyle " } else { "" };
            format!("<span dir=\"ltr\"{}>\\({style}{tex}\\)</span>", unbroken_style(0))
        }
    }
}

#[derive(Default)]
struct SimpleHtml {
    html: String,
    /// In characters.
    width: usize,
    /// How many scripts are open. Signs get no spaces there.
    scripts: usize,
}

/// `None` if the formula needs more than a line of text with scripts, as a fraction, a root or a table does.
fn simple_html(mathml: &str) -> Option<SimpleHtml> {
    let (mut reader, mut simple) = (Reader::from_str(mathml), SimpleHtml::default());
    simple.element(&mut reader, mathml)?.then_some(simple)
}

impl SimpleHtml {
    /// Writes the next element. False if its parent ends instead.
    fn element(&mut self, reader: &mut Reader<&[u8]>, mathml: &str) -> Option<bool> {
        let tag = match reader.read_event().ok()? {
            Event::Start(tag) => tag,
            Event::Empty(space) => {
                self.push(if attribute(&space, "width").is_some() { "\u{A0}" } else { "" });
                return Some(true);
            }
            _ => return Some(false),
        };
        let name = tag.name().into_inner().to_owned();
        let scripts: &[&str] = match &*name {
            _ if ["style", "class"].iter().any(|key| attribute(&tag, key).is_some()) => return None,
            "math" | "mrow" => &[],
            "msup" => &["sup"],
            "msub" => &["sub"],
            "msubsup" => &["sub", "sup"],
            "mi" | "mn" | "mo" | "mtext" => {
                let span = reader.read_to_end(tag.name()).ok()?;
                return self.token(&name, &tag, mathml.get(span.start as usize..span.end as usize)?).map(|()| true);
            }
            _ => return None,
        };
        if !scripts.is_empty() {
            self.element(reader, mathml)?;
            // The space after `\log` belongs after its scripts.
            let base_end = self.html.trim_end().len();
            let gap = self.html.split_off(base_end);
            for script in scripts {
                let start = self.html.len();
                self.scripts += 1;
                self.element(reader, mathml)?;
                self.scripts -= 1;
                // A prime is raised already.
                if !self.html[start..].chars().all(|sign| "′″‴".contains(sign)) {
                    self.html.insert_str(start, &format!("<{script}>"));
                    self.html.extend(["</", script, ">"]);
                }
            }
            self.html.push_str(&gap);
        }
        while self.element(reader, mathml)? {}
        Some(true)
    }

    /// `content` is escaped.
    fn token(&mut self, name: &str, tag: &BytesStart, content: &str) -> Option<()> {
        if content.contains('<') {
            return None;
        }
        let text = html_escape::decode_html_entities(content).replace('∗', "*").replace('\u{2061}', "");
        let is_single = text.chars().count() == 1;
        let is_variable =
            text.starts_with(|letter: char| letter.is_ascii_alphabetic() || ('α'..='ω').contains(&letter));
        let is_spaced = |side, by_default| attribute(tag, side).map_or(by_default, |space| space != "0");
        match name {
            "mi" if is_single && is_variable && attribute(tag, "mathvariant").is_none() => {
                self.html.push_str("<i>");
                self.push(&text);
                self.html.push_str("</i>");
            }
            "mo" => {
                let is_infix = self.scripts == 0 && is_single && (INFIX.contains(&text) || text == "*");
                let is_comma = self.scripts == 0 && matches!(&*text, "," | ";");
                self.push(if is_spaced("lspace", is_infix) { " " } else { "" });
                self.push(&text);
                self.push(if is_spaced("rspace", is_infix || is_comma) { " " } else { "" });
            }
            // Digits after right-to-left words would otherwise move to their left.
            "mtext" if text.contains(is_rtl_letter) => {
                self.html.push_str("<bdi dir=\"ltr\">");
                self.push(&text);
                self.html.push_str("</bdi>");
            }
            _ => self.push(&text),
        }
        Some(())
    }

    fn push(&mut self, text: &str) {
        if text != " " || !self.html.ends_with(' ') {
            self.width += text.chars().count();
            self.html.push_str(&encode_text(text));
        }
    }
}

fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    Some(tag.try_get_attribute(key).ok()??.value.into_owned())
}
