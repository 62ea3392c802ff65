use serde_json::{Value, json};
use wana::source::Edit;

use crate::support::Course;

const AWKWARD: &str = r#"+++
languages = ["en"]
+++
# Nested <!-- SECRET -->

<!-- allow: arithmetic (SECRET) -->
1 + 1 = 10

1. A step.

   ```search echo
   x = 1  # <1>

   print("```")
   ```
   ::: notes
   1. One.
   :::

   Still the step, {{ x }}.
2. ```python run raises=TypeError
   1 + "a"
   ```

> Quoted.
> ```python run
> 2 + 2
> ```
> Still quoted. ![A dot](../pictures/dot.svg)

| a |
|---|
| b |
## Straight after a table

```python
not_run()
```
"#;

fn notebook(language: &str, cells: Value) -> String {
    json!({ "cells": cells, "metadata": { "kernelspec": { "language": language } }, "nbformat": 4, "nbformat_minor": 5 }).to_string()
}

#[test]
fn exported_notebooks_build_the_same_site() {
    let course = Course::sample();
    course
        .write("lessons/nested.md", AWKWARD)
        .write("pictures/dot.svg", "<svg/>")
        .write("lessons/SECRET.md", "---\ndraft: true\n---");
    course.wana(&["build", "--strict"]).exits(0);
    course.wana(&["export", "ipynb", "--out", "out"]).exits(0);
    for (name, bytes) in course.files("out") {
        assert!(
            !name.ends_with(".md") && !format!("{name}{}", String::from_utf8_lossy(&bytes)).contains("SECRET"),
            "{name}"
        );
    }
    let exported = course.read("out/lessons/1-search/1-cheapest.ipynb");
    assert!(
        exported.contains("minutes: 9\\n")
            && exported.contains("<table")
            && exported.contains("%%python file=minutes.py")
    );
    course.wana(&["build", "--strict", "out"]).exits(0);
    assert_eq!(course.read("out/site/nested.html"), course.read("site/nested.html"));
    assert!(course.files("out/site") == course.files("site"));
}

#[test]
fn an_export_overwrites_no_edited_notebook() {
    let course = Course::with_lesson("# A");
    course.wana(&["export", "ipynb", "--out", "out"]).exits(0);
    course.write("out/lessons/a.ipynb", "mine").wana(&["export", "ipynb", "--out", "out"]).exits(1).reports("--force");
    assert_eq!(course.read("out/lessons/a.ipynb"), "mine");
    course.wana(&["export", "ipynb", "--out", "out", "--force"]).exits(0);
    course.wana(&["export", "ipynb", "--out", "."]).exits(2);
}

#[test]
fn a_notebook_is_run_again_and_its_faults_name_the_cell() {
    let stale = json!([{ "output_type": "stream", "name": "stdout", "text": "STALE" }]);
    let pasted = json!({ "a b.png": { "image/png": ["AAAA\n", "BBBB"] } });
    let cells = json!([
        { "cell_type": "markdown", "source": "# Title", "metadata": {} },
        { "cell_type": "markdown", "source": ["@ckb ناونیشان\n", "\n", "![](attachment:a%20b.png)"], "attachments": pasted },
        { "cell_type": "code", "source": ["%lang ckb\n", "x = 6\n", "print(x * 7)"], "outputs": stale },
        { "cell_type": "code", "source": "%%python\ny = 1\nprint(y + 99)", "outputs": [] },
    ]);
    let course = Course::empty();
    course
        .write("lessons/a.ipynb", format!("\u{FEFF}{}", notebook("starlark", cells)))
        .wana(&["build", "--strict"])
        .exits(0);
    let page = course.read("site/a.html");
    assert!(
        page.contains("42")
            && page.contains("100")
            && page.contains("data:image/png;base64,AAAABBBB")
            && !page.contains("STALE")
    );
    course.replace("lessons/a.ipynb", "x * 7", "z * 7").replace("lessons/a.ipynb", "y + 99", "y / 0");
    course.wana(&["build"]).exits(1).reports("lessons/a.ipynb:cell 3:3:7").reports("lessons/a.ipynb:cell 4:3:");
    course
        .write("lessons/a.ipynb", "{\n \"cells\": [,]}")
        .wana(&["build"])
        .exits(1)
        .reports("not a Jupyter notebook")
        .reports("a.ipynb:2:12");
}

#[test]
fn the_cells_of_a_python_notebook_are_python() {
    let course = Course::empty();
    course.write("a.ipynb", notebook("python", json!([{ "cell_type": "code", "source": "2 ** 10" }])));
    course.wana(&["run", "a.ipynb"]).exits(0).prints("1024");
}

#[test]
fn an_edit_of_a_notebook_changes_only_that_cell() {
    let saved = "{\r\n \"cells\": [\r\n  {\r\n   \"cell_type\": \"markdown\",\r\n   \"source\": [\r\n    \"one\"\r\n   ]\r\n  },\r\n  {\"cell_type\": \"markdown\", \"source\": \"two\"}\r\n ]\r\n}";
    let file = wana::ipynb::decode_lesson("a.ipynb".as_ref(), saved.as_bytes()).unwrap();
    assert_eq!(file.text(), "one\n\ntwo\n");
    let edited = file.edited(vec![Edit { span: 3..3, text: "\n@ckb \"یەک\"".to_owned() }]);
    assert_eq!(str::from_utf8(&edited).unwrap(), saved.replace("\"one\"", "\"one\\n\",\r\n    \"@ckb \\\"یەک\\\"\""));
}

fn with_cell(source: &str) -> Course {
    let cells = json!([{ "cell_type": "markdown", "source": "# Title" }, { "cell_type": "code", "source": source }]);
    let course = Course::empty();
    course.write("lessons/course.toml", "languages = [\"en\"]").write("lessons/a.ipynb", notebook("starlark", cells));
    course
}

/// The kernel's tests run the same cells.
#[test]
fn a_build_reads_magic_lines_as_the_kernel_does() {
    let cases: Value = serde_json::from_str(include_str!("../jupyter/magics.json")).unwrap();
    for source in cases["print_1024"].as_array().unwrap() {
        let course = with_cell(source.as_str().unwrap());
        course.wana(&["build", "--strict"]).exits(0);
        assert!(course.read("site/a.html").contains(">\n1024"), "{source}");
    }
    for (source, place) in cases["fail_at"].as_object().unwrap() {
        with_cell(source)
            .wana(&["build", "--strict"])
            .exits(1)
            .reports(&format!("a.ipynb:cell 2:{}", place.as_str().unwrap()));
    }
}

#[test]
fn an_error_shows_the_line_as_the_notebook_has_it() {
    with_cell("%%python file=a\n1").wana(&["build"]).exits(1).reports("1 | %%python file=a");
    with_cell("%time 1").wana(&["build"]).exits(1).reports("can start with `%lang CODE`");
}
