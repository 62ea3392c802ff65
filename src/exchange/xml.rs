//! An XML file as a tree of elements. No entity but XML's own is expanded, and nothing is fetched.

use std::sync::Arc;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::source::{Diagnostic, SourceFile};

const DEEPEST: usize = 64;

#[derive(Default)]
pub struct XmlElement {
    /// Without its namespace prefix. The names of attributes lose theirs too.
    pub name: String,
    pub start: usize,
    attributes: Vec<(String, String)>,
    /// Includes the text of inline markup, such as `<hi>`.
    pub text: String,
    pub children: Vec<XmlElement>,
}

impl XmlElement {
    fn new(tag: &BytesStart<'_>, start: usize) -> quick_xml::Result<Self> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push((attribute.key.local_name().to_string(), value.into_owned()));
        }
        Ok(Self { name: tag.local_name().to_string(), start, attributes, ..Self::default() })
    }

    /// Empty if there is none.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|(known, _)| known == name).map_or("", |(_, value)| value)
    }

    /// The outermost elements of this `name` inside this one.
    pub fn all(&self, name: &str) -> Vec<&Self> {
        self.children.iter().flat_map(|child| if child.name == name { vec![child] } else { child.all(name) }).collect()
    }
}

/// `root` is the name of an element that the file must have.
pub fn parse(file: &Arc<SourceFile>, root: &str) -> Result<XmlElement, Diagnostic> {
    let mut reader = Reader::from_str(file.text());
    reader.config_mut().expand_empty_elements = true;
    let (mut outer, mut element) = (Vec::<XmlElement>::new(), XmlElement::default());
    loop {
        let start = file.text().floor_char_boundary(reader.buffer_position() as usize);
        let fault =
            |reason: &dyn std::fmt::Display| Diagnostic::error(format!("bad XML: {reason}")).at(file, start..start);
        match reader.read_event().map_err(|error| fault(&error))? {
            Event::Start(_) if outer.len() == DEEPEST => {
                return Err(fault(&format!("it is nested deeper than {DEEPEST}")));
            }
            Event::Start(tag) => {
                let inner = XmlElement::new(&tag, start).map_err(|error| fault(&error))?;
                outer.push(std::mem::replace(&mut element, inner));
            }
            Event::End(_) => {
                let inner = std::mem::replace(&mut element, outer.pop().unwrap_or_default());
                if ["hi", "foreign", "ph"].contains(&inner.name.as_str()) {
                    element.text += &inner.text;
                }
                element.children.push(inner);
            }
            Event::Text(text) => element.text += &text,
            Event::CData(text) => element.text += &text,
            Event::GeneralRef(name) => {
                element.text +=
                    &quick_xml::escape::unescape(&format!("&{};", &*name)).map_err(|error| fault(&error))?;
            }
            Event::Eof if !outer.is_empty() => {
                return Err(fault(&format!("the file ends inside `<{}>`", element.name)));
            }
            Event::Eof if element.all(root).is_empty() => {
                return Err(fault(&format!("there is no `<{root}>`")));
            }
            Event::Eof => return Ok(element),
            _ => {}
        }
    }
}
