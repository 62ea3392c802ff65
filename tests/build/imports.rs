//! Finds which modules name items of which, from the text of the source. Unit tests do not count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use petgraph::algo::has_path_connecting;
use petgraph::graphmap::DiGraphMap;
use regex::Regex;
use walkdir::WalkDir;

static COMMENT_OR_LITERAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r##"(?s)//[^\n]*|\br#".*?"#|\br"[^"]*"|'(\\.|[^'\\])'|"(\\.|[^"\\])*""##).unwrap());
static USE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\buse ([^;]*);").unwrap());
static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b\w+(::\w+)+").unwrap());
static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"as \w+|[\w:*]+|[{},]").unwrap());

/// Modules by their path without `crate::`.
pub struct Sources(pub BTreeMap<String, Module>);

pub struct Module {
    /// Without comments, literals and unit tests.
    pub code: String,
    pub paths: Vec<ItemPath>,
}

pub struct ItemPath {
    pub written: String,
    /// The name that a `use` gives it, or `*`.
    binds: Option<String>,
}

impl Module {
    fn parse(text: &str) -> Self {
        let code = COMMENT_OR_LITERAL.replace_all(text.split("#[cfg(test)]\nmod tests {").next().unwrap(), " ");
        let mut paths: Vec<ItemPath> = USE.captures_iter(&code).flat_map(|tree| flatten(&tree[1])).collect();
        let rest = USE.replace_all(&code, " ");
        paths.extend(PATH.find_iter(&rest).map(|path| ItemPath { written: path.as_str().to_owned(), binds: None }));
        Self { code: code.into_owned(), paths }
    }

    fn defines(&self, name: &str) -> bool {
        let words: Vec<&str> = self.code.split(|sign: char| !sign.is_alphanumeric() && sign != '_').collect();
        let keywords = ["struct", "enum", "trait", "type", "fn", "const", "static"];
        words.windows(2).any(|pair| pair[1] == name && keywords.contains(&pair[0]))
    }
}

/// `a::{b, c as d}` as `a::b` and `a::c`.
fn flatten(tree: &str) -> Vec<ItemPath> {
    let (mut paths, mut prefixes, mut last) = (Vec::<ItemPath>::new(), Vec::new(), "");
    for token in TOKEN.find_iter(tree).map(|token| token.as_str()) {
        match token {
            "{" => prefixes.push(std::mem::take(&mut last)),
            "}" => drop(prefixes.pop()),
            "," => {}
            _ if token.starts_with("as ") => paths.last_mut().unwrap().binds = Some(token[3..].to_owned()),
            _ if token.ends_with("::") => last = token,
            _ => {
                let written = (prefixes.concat() + token).trim_end_matches("::self").to_owned();
                paths.push(ItemPath { binds: written.rsplit("::").next().map(str::to_owned), written });
            }
        }
    }
    paths
}

fn child(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}::{name}") }
}

impl Sources {
    pub fn new<N: Into<String>, T: AsRef<str>>(files: impl IntoIterator<Item = (N, T)>) -> Self {
        Self(files.into_iter().map(|(name, text)| (name.into(), Module::parse(text.as_ref()))).collect())
    }

    pub fn of_crate() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        Self::new(WalkDir::new(&root).into_iter().filter_map(|file| {
            let path = file.unwrap().into_path();
            let name = path.strip_prefix(&root).unwrap().to_str()?.strip_suffix(".rs")?.replace(['/', '\\'], "::");
            let is_module = name != "lib" && name != "main" && !name.ends_with("::tests");
            is_module.then(|| (name.trim_end_matches("::mod").to_owned(), fs::read_to_string(&path).unwrap()))
        }))
    }

    /// The module that defines what `path` means in `module`, after following each `use` on the way.
    fn definer(&self, module: &str, path: &str) -> String {
        let mut at = module.to_owned();
        for name in path.split("::") {
            at = match name {
                "crate" => String::new(),
                "self" => at,
                "super" => at.rsplit_once("::").map_or("", |(parent, _)| parent).to_owned(),
                _ if self.0.contains_key(&child(&at, name)) => child(&at, name),
                _ => return self.imported_from(&at, name).unwrap_or(at),
            };
        }
        at
    }

    /// Where `name` is defined, if `module` has it from a `use`.
    fn imported_from(&self, module: &str, name: &str) -> Option<String> {
        // In `use name::name`, the first is another crate.
        let paths = self
            .0
            .get(module)?
            .paths
            .iter()
            .filter(|path| path.written.split("::").next() != Some(name) && name != "*");
        let bound = |name| paths.clone().filter(move |path| path.binds.as_deref() == Some(name));
        let mut globbed = bound("*").filter(|path| self.0.contains_key(&child(module, first_module(&path.written))));
        match bound(name).next() {
            Some(path) => Some(self.definer(module, &path.written)),
            None => globbed
                .find_map(|path| Some(self.definer(module, &path.written)).filter(|from| self.0[from].defines(name))),
        }
    }

    /// Each module with each other module whose items it names.
    pub fn imports(&self) -> BTreeSet<(String, String)> {
        let of_module = |(name, module): (&String, &Module)| {
            module.paths.iter().map(|path| (name.clone(), self.definer(name, &path.written))).collect::<Vec<_>>()
        };
        self.0.iter().flat_map(of_module).filter(|(from, to)| from != to && !to.is_empty()).collect()
    }

    /// The imports between siblings that lie on a cycle. A module's imports include those of its descendants.
    pub fn cycles(&self) -> Vec<String> {
        let between_siblings = |(from, to): (String, String)| {
            let depth = from.split("::").zip(to.split("::")).position(|(one, other)| one != other)?;
            Some([from, to].map(|name| name.split("::").take(depth + 1).collect::<Vec<_>>().join("::")))
        };
        let edges: BTreeSet<[String; 2]> = self.imports().into_iter().filter_map(between_siblings).collect();
        let graph: DiGraphMap<&str, ()> = edges.iter().map(|[from, to]| (&**from, &**to)).collect();
        let on_cycles = edges.iter().filter(|[from, to]| has_path_connecting(&graph, to, from, None));
        on_cycles.map(|[from, to]| format!("{from} -> {to}")).collect()
    }
}

fn first_module(path: &str) -> &str {
    path.trim_start_matches("self::").split("::").next().unwrap()
}
