//! Search cells against Python itself.

use super::*;

/// Each line is an expression.
const EXPRESSIONS: &str = include_str!("like_python.txt");

const STATEMENTS: &str = "
counts = {1: 'one'}
counts[True] = 'true'
counts.update({1.0: 'float', False: 0})
seen = set([(True, 0)])
seen.add((1, False))
other = struct(items=[True, 1, 2])
other.items.remove(1)
def shares(total: float, cells: list[int], unused: dict[str, set[int]] = {1: 2}) -> tuple:
    total //= 0.1
    cells[0 + 0] //= (0.05) + (0.05)
    text: str = '%s km'
    text %= 2500000.5
    return total, cells, text, total == True
print(counts, counts.get(0), len(seen), other.items, shares(1, [1]), counts.pop(True), counts.popitem())
loop = [1e7]
loop.append(loop)
print(loop)
";

#[test]
fn expressions_and_statements_give_what_python_gives() {
    let code: String =
        EXPRESSIONS.lines().map(|expression| format!("print({expression})\n")).collect::<String>() + STATEMENTS;
    let imports = "from types import SimpleNamespace as struct";
    let python = run(&lesson(&fence("python run", &format!("{imports}\n{code}")))).exits(0).stdout;
    let ours = star(&code).exits(0).stdout;
    assert_eq!(ours.lines().count(), python.lines().count());
    for ((ours, python), code) in ours.lines().zip(python.lines()).zip(EXPRESSIONS.lines().chain(std::iter::repeat("")))
    {
        assert_eq!(ours.replace('"', "'"), python.replace('"', "'"), "{code}");
    }
}

#[test]
fn an_error_keeps_its_place_in_code_that_was_rewritten() {
    let code = "d = {1: f'{1.5}'}.get(1) + missing";
    assert_eq!(error_places(&star(code).exits(1).reports("`missing` is not defined")), ["1:28"]);
    let finished = star("print(f'{0.5}', '{}'.format(1), 1 // 0)").exits(1);
    assert_eq!(error_places(&finished), ["1:33"]);
    assert!(!finished.stderr.contains("__python"), "{}", finished.stderr);
    star("{}.popitem()").exits(1).reports("empty");
    star("(5).format()").exits(1).reports("has no `format`");
}

#[test]
fn expect_forgives_only_the_error_of_a_calculation() {
    star("expect([0.1 + 0.2, 3 * sqrt(2), True], [0.3, sqrt(18), 1])").exits(0);
    for code in ["expect(1e-20, 2e-20)", "expect(1 / 3, 0.333333)", "expect(1e-30, 0)", "expect(1.000000000001, 1)"] {
        star(code).exits(1).reports("expected");
    }
}
