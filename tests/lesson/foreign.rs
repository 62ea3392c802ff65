use crate::sketch::{assert_sketches, parse};

#[test]
fn an_alert_is_a_call_out() {
    assert_sketches(&[
        ("> [!NOTE]\n> a\n> @ckb ب", "note alert=[!NOTE][](a @ب)"),
        ("> [!caution]\n>\n> a\n>\n> - b", "warning alert=[!caution][](a; -(b))"),
        ("> [!TIP]\n> a\n\n@ckb ب", "tip alert=[!TIP][](a @ب)"),
    ]);
    let (lesson, _) = parse("::: quiz\nWhich?\n- [x] a\n  > [!TIP]\n  > Because.\n- [ ] b\n:::");
    let wana::lesson::BlockKind::Quiz(quiz) = &lesson.blocks[0].kind else { panic!("no quiz") };
    assert_eq!((quiz.choices[0].label.len(), quiz.choices[0].feedback.len()), (1, 1));
}

#[test]
fn each_form_of_another_tool_gets_one_warning_with_our_spelling() {
    for (markdown, hint) in [
        ("$$ x $$ {#eq-v}", "\\tag{1}"),
        ("![a](a.svg){width=50%}", "<img"),
        ("![a](a.svg){#fig-a height=\"2in\"}", "<img"),
        ("## Proof {.unnumbered}", "{#id}"),
        ("## Proof {#p .unlisted}", "{#id}"),
        ("[a]{.mark}", "has none"),
        ("See [@russell2020, ch. 5].", "::: references"),
        ("See [also @a; @b].", "::: references"),
        ("As @russell2020 says.", "::: references"),
        ("@sec-minimax shows it.", "(#id)"),
        ("a\n@ckb بڕوانە (@fig-map)", "(#id)"),
        ("!!! note \"Ties\"\n\n    First in.", "::: note"),
        ("a\n??? tip", "::: tip"),
        ("=== \"Tab\"", "no tabs"),
        ("```{python}\n1\n```", "python run"),
        ("```{r setup, echo=FALSE}\n1\n```", "runs only"),
        ("```{figure} map.png\n```", "::: figure"),
        ("```{note}\na\n```", "::: note"),
        ("```mermaid\ngraph TD\n```", "figure("),
        ("See {ref}`proof`.", "no roles"),
        ("(proof)=", "{#id}"),
        ("A claim.^[This is why.]", "[^1]"),
        ("> [!INFO]\n> a", "[!NOTE]"),
        ("{{< include a.md >}}", "includes no files"),
        ("{% include a.md %}", "includes no files"),
        ("\\[\nx\n\ny", "blank line"),
        ("$$\nx", "blank line"),
        ("[TOC]", "remove it"),
        ("\\section{Proof}", "Markdown"),
        ("::: {.column width=\"50%\"}\na\n:::", "no tabs or columns"),
        ("::: {.callout-note title=\"A b\"}\na\n:::", "`::: note`"),
        (":::{tip}\na\n:::", "`::: tip`"),
    ] {
        let (lesson, faults) = parse(markdown);
        let [fault] = &faults[..] else { panic!("{markdown}: {faults:?}") };
        assert_eq!(fault.rule.as_deref(), Some("foreign-syntax"), "{markdown}");
        assert!(fault.hint.as_ref().unwrap().contains(hint), "{markdown}: {:?}", fault.hint);
        assert!(!lesson.waives_own(fault));
        let (lesson, faults) = parse(&format!("<!-- allow: foreign-syntax -->\n{markdown}"));
        assert_eq!(lesson.waives_own(&faults[0]), !markdown.starts_with(":::"), "{markdown}");
    }
}

#[test]
fn ordinary_text_and_code_get_no_warning() {
    for markdown in [
        "Write to sec-x@uni.edu, [ali2020@uni.edu], <a@b.org> or [@ali](https://a.org/@ali2020).",
        "Use @property. The sets {S, A}, {x=1}, {.5, .7} and {#} hold x^[2].",
        "`[@key]` `{#eq-v}` `!!! note` \\[@key] \\{width=50%} \\@sec-x $a {.b}$",
        "## Proof {#proof}\n@ckb سەلماندن {#proof}",
        "!!! This is important !!!\n\n(a) first\n\n[1] A book",
        "```text\n!!! note\n[@key]\n```\n\n```{.python}\n1\n```\n\n    === \"Tab\"",
        "<!-- [@key] {#eq-v} -->",
    ] {
        assert!(parse(markdown).1.is_empty(), "{markdown}: {:?}", parse(markdown).1);
    }
}

#[test]
fn a_message_about_quotes_is_true() {
    let message = |options: &str| parse(&format!("::: aside {options}\na\n:::")).1[0].message.to_string();
    assert_eq!(message("by=\"a b\", x=1"), "other text touches the closing quote of `by`");
    assert_eq!(message("by=“a”"), "the value of `by` is not in a pair of straight quotes");
}
