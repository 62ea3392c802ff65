//! Drawings as image files. Inline SVG would lack its styles in Moodle, whose editor may also drop it.

use std::sync::LazyLock;

use html_escape::{encode_double_quoted_attribute as attribute, encode_text};
use regex::Regex;

use super::field::Field;
use crate::export::markup::tags;
use crate::source::Diagnostic;
use crate::templates::Templates;

const IMAGE_STYLE: &str = "max-width: 100%; height: auto; margin: 0 0.2em; vertical-align: middle";

static DRAWING: LazyLock<Regex> = LazyLock::new(|| Regex::new("(?s)<svg .*?</svg>").expect("the pattern is valid"));

/// The HTML of a figure, with an image in place of each drawing. The box around it already describes it in words.
pub(super) fn attached(html: &str, templates: &Templates, field: &mut Field) -> Result<String, Diagnostic> {
    let styles = templates.text("styles/figure.css")?;
    let replace = |drawing: &regex::Captures| {
        let (size, file) = standing_alone(&drawing[0], styles.text());
        let url = field.attach("svg", file.into_bytes());
        format!("<img src=\"{}\" alt=\"\"{size} style=\"{IMAGE_STYLE}\">", attribute(&url))
    };
    // The entries of a legend rely on the styles to stand apart.
    Ok(DRAWING.replace_all(html, replace).replace("</span><span>", "</span> &nbsp; <span>"))
}

/// The attributes that give a drawing's size, and the drawing as a file on white.
fn standing_alone(drawing: &str, styles: &str) -> (String, String) {
    let given = |name| tags(drawing).next().and_then(|(_, tag)| tag.get(name));
    let width = given("width").unwrap_or_default();
    let height = given("height").unwrap_or_else(|| width.clone());
    let size = format!(" width=\"{width}\" height=\"{height}\"");
    let file = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"fig\" viewBox=\"0 0 {width} {height}\"{size} \
         style=\"margin: 0; background: #fff\"><style>{}</style>{drawing}</svg>",
        encode_text(&styles.split_inclusive('\n').filter(|line| may_apply(line, drawing)).collect::<String>())
    );
    (size, file)
}

/// False for a line that is a whole rule for classes which the drawing lacks.
fn may_apply(line: &str, drawing: &str) -> bool {
    static CLASS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\.[\w-]+").expect("the pattern is valid"));
    let is_whole = line.trim_end().ends_with('}') && line.matches(['{', '}']).count() == 2;
    let Some((selector, _)) = line.split_once('{').filter(|_| is_whole && line.starts_with('.')) else { return true };
    let classes = CLASS.find_iter(selector).map(|class| &class.as_str()[1..]).filter(|&class| class != "fig");
    classes.map(|class| drawing.contains(class)).reduce(|one, other| one || other).unwrap_or(true)
}
