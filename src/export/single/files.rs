//! The one-file back end: a link to a page becomes a link to an id, and any other file stands in its link as data.

use std::collections::{HashMap, HashSet};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use html_escape::encode_double_quoted_attribute as attribute;
use indexmap::IndexSet;

use crate::build::OutputFile;
use crate::course::{INDEX, relative_url};
use crate::html::{Backend, LinkRole};
use crate::source::Diagnostic;

/// Twins share their pictures and files. A page holds one of more than this size once, and a script passes it on.
const LARGEST_REPEATED_BYTES: u64 = 6000;
/// Starts a slot, whose fields each end with a NUL. No text can be taken for it, because its `<` is always escaped.
const SLOT: &str = "<\0";
const ROLES: [LinkRole; 4] = [LinkRole::Anchor, LinkRole::Download, LinkRole::Source, LinkRole::Resource];

/// Leaves a slot in place of each link, for [`OneFile::fill_slots`]. Only the finished pages show which files there
/// are, and which use of a file comes first.
pub struct OneFileBackend;

impl Backend for OneFileBackend {
    fn link(&self, _from: &str, role: LinkRole, address: &str, fragment: &str) -> String {
        let role = ROLES.iter().position(|known| *known == role).expect("the list has every role");
        let [address, fragment] = [address, fragment].map(|field| field.replace('\0', ""));
        format!("{SLOT}{role}\0{address}\0{fragment}\0")
    }

    fn id_prefix(&self, address: &str) -> String {
        format!("{address}/")
    }
}

pub(super) struct OneFile<'a> {
    /// The addresses of the pages that the file holds, in order.
    pub pages: IndexSet<&'a str>,
    /// The files that those pages may show or link to.
    files: HashMap<&'a str, OutputFile<'a>>,
}

impl<'a> OneFile<'a> {
    pub fn new(pages: IndexSet<&'a str>, files: impl Iterator<Item = OutputFile<'a>>) -> Self {
        Self { pages, files: files.map(|file| (file.address, file)).collect() }
    }

    pub fn has(&self, address: &str) -> bool {
        self.files.contains_key(address)
    }

    fn get(&self, address: &str) -> Result<&OutputFile<'a>, Diagnostic> {
        self.files
            .get(address)
            .ok_or_else(|| Diagnostic::error(format!("a page needs {address}, which the site lacks")))
    }

    pub fn text(&self, address: &str) -> Result<String, Diagnostic> {
        Ok(String::from_utf8_lossy(&self.get(address)?.bytes()?).into_owned())
    }

    pub fn data_url(&self, address: &str) -> Result<String, Diagnostic> {
        let media_type = mime_guess::from_path(address).first_or_octet_stream();
        Ok(format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(self.get(address)?.bytes()?)))
    }

    /// `page` with the attributes of each link in its slot.
    pub fn fill_slots(&self, page: &str) -> Result<String, Diagnostic> {
        let mut pieces = page.split(SLOT);
        let (mut filled, mut held) = (String::with_capacity(page.len()), HashSet::new());
        filled.extend(pieces.next());
        for piece in pieces {
            let mut fields = piece.splitn(4, '\0');
            let [role, address, fragment, rest] = [(); 4].map(|()| fields.next().unwrap_or_default());
            let role = role.parse::<usize>().ok().and_then(|at| ROLES.get(at)).ok_or_else(|| {
                Diagnostic::error("a template has changed a link in its content").hint("insert the content as it is")
            })?;
            self.push_link(*role, address, fragment, &mut held, &mut filled)?;
            filled.push_str(rest);
        }
        Ok(filled)
    }

    /// `held` has the large files whose data the page already holds.
    fn push_link<'p>(
        &self,
        role: LinkRole,
        address: &'p str,
        fragment: &str,
        held: &mut HashSet<&'p str>,
        html: &mut String,
    ) -> Result<(), Diagnostic> {
        if self.pages.contains(address) {
            let slash = if fragment.is_empty() { "" } else { "/" };
            html.push_str(&role.with_url(&format!("#{}{slash}{fragment}", relative_url(INDEX, address))));
            return Ok(());
        }
        let Some(file) = self.files.get(address) else {
            html.push_str(" data-absent=\"\"");
            return Ok(());
        };
        let is_large = file.size() > LARGEST_REPEATED_BYTES;
        if !is_large || held.insert(address) {
            html.extend([" ", role.attribute(), "=\"", &self.data_url(address)?, "\""]);
        }
        // Browsers open no `data:` link, but they save one.
        if role == LinkRole::Anchor {
            html.extend([" download=\"", &attribute(address.rsplit('/').next().unwrap_or_default()), "\""]);
        }
        if is_large {
            html.extend([" data-file=\"", &attribute(address), "\""]);
        }
        Ok(())
    }
}
