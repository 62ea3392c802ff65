//! The source keeps to the table of modules in `docs/architecture.md`, and has no import cycle.

use std::collections::BTreeSet;

use regex::Regex;

use crate::imports::Sources;

struct Row {
    module: &'static str,
    layer: &'static str,
    may_import: Vec<&'static str>,
}

fn table() -> Vec<Row> {
    let row = |line: &'static str| {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let may_import = cells[4].split([',', ' ']).filter(|name| !name.is_empty()).collect();
        Row { module: cells[1].trim_matches('`'), layer: cells[2], may_import }
    };
    include_str!("../../docs/architecture.md").lines().filter(|line| line.starts_with("| `")).map(row).collect()
}

fn core() -> BTreeSet<&'static str> {
    table().iter().filter(|row| row.layer == "Core").map(|row| row.module).collect()
}

fn top_level(module: &str) -> &str {
    module.split("::").next().unwrap()
}

#[test]
fn the_table_names_every_module_and_allows_no_cycle() {
    let mut above = BTreeSet::new();
    for Row { module, may_import, .. } in table() {
        assert!(may_import.iter().all(|import| above.contains(import)), "`{module}` imports from below");
        above.insert(module);
    }
    let declaration = Regex::new(r#"(#\[cfg\(feature = "os"\)\]\s+)?(?:pub )?mod (\w+);"#).unwrap();
    let declared = || declaration.captures_iter(include_str!("../../src/lib.rs"));
    assert_eq!(above, declared().map(|found| found.get(2).unwrap().as_str()).collect());
    let always_built = declared().filter(|found| found.get(1).is_none());
    assert_eq!(core(), always_built.map(|found| found.get(2).unwrap().as_str()).collect());
}

#[test]
fn each_module_imports_only_what_the_table_allows() {
    let table = table();
    let mut imports = Sources::of_crate().imports();
    imports.retain(|(from, to)| {
        let row = table.iter().find(|row| row.module == top_level(from)).unwrap();
        top_level(to) != row.module && !row.may_import.contains(&top_level(to))
    });
    assert!(imports.is_empty(), "the table does not allow {imports:#?}");
}

/// All of these compile for WebAssembly, and then fail or panic there, or embed what a host should pass in.
#[test]
fn the_core_uses_no_operating_system_and_embeds_no_file() {
    let system = Regex::new(r"^std::(env|fs|net|os|process|thread|time|io::std(in|out|err)|path::absolute)\b").unwrap();
    let calls = r"\b(include_(dir|str|bytes)|e?print(ln)?!)|\.(canonicalize|exists|is_dir|is_file|metadata|read_dir)\(";
    let (calls, core, sources) = (Regex::new(calls).unwrap(), core(), Sources::of_crate());
    let mut found = Vec::new();
    for (name, module) in sources.0.iter().filter(|(name, _)| core.contains(top_level(name))) {
        let paths = module.paths.iter().map(|path| &*path.written).filter(|path| system.is_match(path));
        found.extend(paths.chain(calls.find_iter(&module.code).map(|call| call.as_str())).map(|used| (name, used)));
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn no_modules_import_each_other_in_a_cycle() {
    let cycles = Sources::of_crate().cycles();
    assert!(cycles.is_empty(), "these imports form cycles: {cycles:#?}");
}

#[test]
fn a_cycle_is_found_through_re_exports_and_at_any_depth() {
    let sources = |last: &'static str| {
        Sources::new([
            ("a", "mod b; mod c; mod d; pub use b::B; pub use self::c::*; pub struct Own;"),
            ("a::b", "use super::{Own, C as Renamed}; pub struct B;"),
            ("a::c", "pub struct C; fn f() { crate::a::d::e::g() }"),
            ("a::d", "pub mod e;"),
            ("a::d::e", last),
        ])
    };
    assert_eq!(sources("use crate::a::{B, Own};").cycles(), ["a::b -> a::c", "a::c -> a::d", "a::d -> a::b"]);
    assert!(sources("use crate::a::Own; // crate::a::B\nconst TEXT: &str = \"crate::a::B\";").cycles().is_empty());
}
