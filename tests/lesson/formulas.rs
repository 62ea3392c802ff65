use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wana::lesson::{BlockKind, InlineKind};

use crate::sketch::{assert_sketches, parse, sketch};

#[test]
fn the_delimiters_of_jupyter_and_github_give_formulas() {
    assert_sketches(&[
        (
            r"a \( h \le h^* \), \(x\), \(h(n)\), \\(y_1\\), 10\(^6\)",
            r"a math‹h \le h^*›, math‹x›, math‹h(n)›, math‹y_1›, 10math‹^6›",
        ),
        (
            r"a $ h \le h^* $, $ x $, $ a + b$, $`y`$, 2$\times$3",
            r"a math‹h \le h^*›, math‹x›, math‹a + b›, math‹y›, 2math‹\times›3",
        ),
        (r"\[ f_1 = \max\{g, h\} \]", r"math(f_1 = \max\{g, h\})"),
        ("\\[\na\n- b\n=\nc\n\\]", "math(a\n- b\n=\nc)"),
        ("\\begin{align*}\na &= b \\\\\n+ c\n\\end{align*}", "math(\\begin{align*}\na &= b \\\\\n+ c\n\\end{align*})"),
        (r"\(cost(n)\), \( max depth \), $ total cost = 5 $", "math‹cost(n)›, math‹max depth›, math‹total cost = 5›"),
        ("So $$\na\n- b\n$$ holds.", "So math‹a\n- b› holds."),
        ("```math\na\n\n+ b\n```", "math(a\n\n+ b)"),
        ("\\[a = b\\]\n@ckb \\[a = b\\]", "math‹a = b› @math‹a = b›"),
        ("$کۆست$ و $f = کۆست + h$ـە", "math‹کۆست› و math‹f = کۆست + h›ـە"),
        (
            r"$f = \text{if $x_{1}$ or $y$} + 1$, $\mbox{a $b$}$, $z$",
            r"math‹f = \text{if $x_{1}$ or $y$} + 1›, math‹\mbox{a $b$}›, math‹z›",
        ),
        (r"$ max(a, b) $, \(min(1, h)\), depth 3 $ d + 1 $", "math‹max(a, b)›, math‹min(1, h)›, depth 3 math‹d + 1›"),
        (r"\[O(bd)\]", "math(O(bd))"),
        ("$2 log n$, $10 min$ و $n log n$ەکە", "math‹2 log n›, math‹10 min› و math‹n log n›ەکە"),
        ("a $ cost $ b", "a $ cost $ b !1:3 this is no formula, because of the spaces inside its `$` signs"),
    ]);
}

#[test]
fn prices_and_escaped_brackets_stay_text() {
    let texts = [
        "یەکێکیان 3$ـە و دووان 12$ـن.",
        "یەکێکیان ٣$ە و دووان ١٢$ن.",
        "لە $3ەوە بۆ 12$ دەڕوات",
        "5$, 6$ or 7$/8$",
        "5 $ or 6 $, and $ 5 or $ 6",
        "$5 + $6 = $11, from $5-$6, $5 or 6$",
        "$5 or US$",
        "5 $ or 3 + 4 $",
        "the $ sign and the $ key",
        r"\[1\], \[x\], \[ \], \[a, b\], \[snake_case\], \[see page 3\], a\[i + 1\], \[0, n+1\]",
        r"\(see below\), \(optional\), \(ئارەزوومەندانە\), word\(s\), h\(n\), \(e.g.\)",
    ];
    for text in texts {
        assert_eq!(sketch(text), text.replace('\\', ""));
    }
    assert_sketches(&[
        ("3$ـە و $x$ـە", "3$ـە و math‹x›ـە"),
        ("$5, and $x^2$", "$5, and math‹x^2›"),
        ("${{ a }} or ${{ b }}, \\[{{ c }}\\]", "$0‹a› or $1‹b›, [2‹c›]"),
    ]);
}

#[test]
fn a_value_in_a_formula_is_a_cell_that_twins_share() {
    let (lesson, faults) =
        parse("$g = {{ a }} + x^{{2}} + {{ \\pi }}$ {{ b }}\n@ckb {{ b }} $\\frac{{{ a }}}{2}$\n\n$${{ c }}$$");
    assert!(faults.is_empty(), "{faults:?}");
    assert_eq!(lesson.cells.iter().map(|cell| cell.code.text()).collect::<Vec<_>>(), ["a", "b", "c"]);
    let values: Vec<Vec<_>> = lesson.versions().skip(1).map(|version| version.values().collect()).collect();
    assert_eq!(values, [[0, 1], [1, 0]]);
}

fn mathml(markdown: &str) -> String {
    let (lesson, faults) = parse(markdown);
    assert!(faults.is_empty(), "{markdown}: {faults:?}");
    let inline =
        lesson.inlines().filter_map(|inline| if let InlineKind::Math(math) = &inline.kind { Some(math) } else { None });
    let display =
        lesson.all_blocks().filter_map(|block| if let BlockKind::Math(math) = &block.kind { Some(math) } else { None });
    inline.chain(display).map(|math| &*math.mathml).collect()
}

#[test]
fn a_macro_reads_as_its_body_in_later_formulas() {
    for (definition, call, meaning) in [
        (r"\newcommand{\opt}{h^*}", r"h \le \opt", r"h \le h^*"),
        (r"\newcommand\pair[2]{(#1, #2)}", r"\pair a{b+c}", "(a, b+c)"),
        (r"\newcommand{\lg}[2][2]{\log_{#1} #2}", r"\lg n + \lg[b]{m}", r"\log_2 n + \log_b m"),
        (r"\def\a#1{\alpha#1} \renewcommand{\beta}{\a x}", r"\beta", r"\alpha x"),
        (r"\newcommand{\a}{x} \providecommand{\a}{y}", r"\a", "x"),
        (r"\DeclareMathOperator*{\best}{best}", r"\best_a", r"\operatorname*{best}_a"),
    ] {
        assert_eq!(mathml(&format!("$${definition}$$\n\nSo ${call}$.")), mathml(&format!("So ${meaning}$.")));
    }
    assert_sketches(&[
        (r"$\def\a{\a\a} \a$", r"math‹\def\a{\a\a} \a› !1:15 bad formula: this macro calls itself, or grows too long"),
        ("$\\def\\a{\\no}$\n\nb $\\a$", "b math‹\\a› !3:4 bad formula: Unknown command \"\\no\"."),
        ("a\n@ckb ب $\\def\\a{1}$\n\n$\\a$", "a @ب ; math‹\\a› !4:2 bad formula: Unknown command \"\\a\"."),
    ]);
}

#[test]
fn what_mathjax_takes_is_typeset() {
    for (tex, part) in [
        (r"\boxed{8}", r#"<mrow class="boxed"><mn>8</mn></mrow>"#),
        (r"\overline{AB}", r#"<mrow class="overline"><mrow><mi>A</mi>"#),
        (r"\sum_{\substack{a\\b}}", "</mtr><mtr>"),
        (r"x \tag{1.2}", "<mtext>(1.2)</mtext>"),
        (r"x \tag*{A}", "<mtext>A</mtext>"),
        (r"\begin{align}a \tag{7}\\[2pt] b\end{align}", "<mtext>(7)</mtext>"),
        (r"\begin{equation}\begin{split}a &= b\end{split}\label{e}\end{equation}", "<mtext>(1)</mtext>"),
        (r"\mbox{if $x$ is}", "<mtext>if\u{A0}</mtext><mi>x</mi><mtext>\u{A0}is</mtext>"),
        (r"\text{open_list ≤ a & b}", "open_list\u{A0}≤\u{A0}a\u{A0}&amp;\u{A0}b"),
        (r"\textcolor{red}{x} y", "<mi>x</mi></mrow>"),
        (r"a \\ b", "</mtr><mtr>"),
        ("50% + 1", "<mn>1</mn>"),
        ("f = کۆستی ڕێگا + h", "<mtext>کۆستی\u{A0}ڕێگا</mtext><mo>+</mo>"),
    ] {
        let mathml = mathml(&format!("$${tex}$$"));
        assert!(mathml.contains(part), "{tex} gives {mathml}");
    }
    assert!(!mathml(r"\begin{align}a\\b\end{align}").contains("(1)"));
    assert!(sketch(r"$$a \tag{1} \\ b \tag{2}$$").contains("a second `\\tag`"));
    assert!(sketch(r"$\eqref{far}$").contains("`\\eqref` finds only a label of its own formula"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1500, ..ProptestConfig::default() })]

    #[test]
    fn any_tex_is_typeset_or_refused_inside_its_file(pieces in prop::collection::vec(prop::sample::select(vec![
        "$", "$$", r"\(", r"\)", r"\[", r"\]", "{", "}", "{{ x }}", r"\def\a#1", r"\newcommand", r"\a", "#1", "[1]", r"\text", r"\boxed",
        r"\tag", r"\begin{align}", r"\end{align}", r"\\", "\\", "^", "_", "%", "&", "ک", " ", "\n", "x", "3", r"\overline", r"\mathbf",
    ]), 0..14)) {
        let markdown = format!("a $${}$$ ک", pieces.concat());
        let (lesson, faults) = parse(&markdown);
        for fault in &faults {
            prop_assert!(markdown.get(fault.place.as_ref().unwrap().span.clone()).is_some());
        }
        for inline in lesson.inlines().filter(|_| faults.is_empty()) {
            if let InlineKind::Math(math) = &inline.kind {
                let filled = math.filled(|_| Some("-4".to_owned()));
                prop_assert!(filled.values.is_empty() && !filled.mathml.contains(|sign| sign >= '\u{F0000}'), "{}", filled.mathml);
            }
        }
    }
}
