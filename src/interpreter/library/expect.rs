//! `expect`, and how a failed one explains itself.

use indexmap::IndexSet;
use starlark::codemap::{FileSpan, Span};
use starlark::environment::{GlobalsBuilder, Module};
use starlark::eval::Evaluator;
use starlark::starlark_module;
use starlark::syntax::AstModule;
use starlark::values::none::NoneType;
use starlark::values::{Heap, Value};
use starlark_syntax::lexer::TokenInt;
use starlark_syntax::syntax::ast::{Argument, AstExpr, AstLiteral, AstStmt, Expr, Stmt};

use crate::interpreter::context::{self, Finding, ProgramOutput};
use crate::interpreter::display;
use crate::interpreter::python::equals_by;
use crate::interpreter::result::{CellError, CodeSpan};
use crate::interpreter::syntax::DIALECT;
use crate::search::Cost;

/// The most characters of a value that a message shows.
const LONGEST_VALUE: usize = 1000;

#[starlark_module]
pub fn register(globals: &mut GlobalsBuilder) {
    /// Fails the build unless `actual` equals `wanted`.
    ///
    /// The error shows both values. With one argument, that must be `True`: `expect(run.cost < 10)`. The cell goes
    /// on after a failure, so one build reports them all. Calculated floats need agree only to 12 digits, as costs do.
    fn expect<'v>(
        actual: Value<'v>,
        wanted: Option<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<NoneType> {
        let error = match (wanted, actual.unpack_bool()) {
            (Some(wanted), _) if agree(actual, wanted, eval.heap())? => return Ok(NoneType),
            (Some(wanted), _) => difference(actual, wanted, eval.heap()),
            (None, Some(true)) => return Ok(NoneType),
            // In a loop only the first failure is reported, so only that is worth explaining.
            (None, Some(false)) if context::has_failed_here(eval) => return Ok(NoneType),
            (None, Some(false)) => {
                CellError::new("expected this to be True, but it is False").maybe_hint(known_operands(eval))
            }
            (None, None) => CellError::new(format!("`expect` needs True or False here, but got {}", brief(actual)))
                .hint("say what the value should be: `expect(actual, wanted)`"),
        };
        let related = listing_involved(eval, [Some(actual), wanted]);
        context::add_finding(eval, Finding { rule: None, error, related });
        Ok(NoneType)
    }
}

/// The listing whose output was read inside this call, or else holds one of its strings.
fn listing_involved(eval: &Evaluator<'_, '_, '_>, values: [Option<Value<'_>>; 2]) -> Option<(CodeSpan, String)> {
    let own = eval.call_stack_top_location()?;
    let is_inside = |call: &FileSpan| call.filename() == own.filename() && own.span.contains(call.span.begin());
    let texts: Vec<&str> = values.iter().filter_map(|value| (*value)?.unpack_str()).collect();
    let was_printed =
        |output: &&ProgramOutput| texts.iter().any(|text| !text.is_empty() && output.printed.text.contains(text));
    context::with_program_outputs(|outputs| {
        let read_here = outputs.iter().rfind(|output| output.call.as_ref().is_some_and(is_inside));
        let output = read_here.or_else(|| outputs.iter().rfind(was_printed))?;
        Some((output.printed.source.clone(), format!("this listing, {}, disagrees", output.file)))
    })
}

fn known_operands(eval: &Evaluator<'_, '_, '_>) -> Option<String> {
    let operands = operands_of_running_call(eval)?.into_iter();
    let told: IndexSet<String> = operands.map(|(code, value)| format!("`{code}` is {}", brief(value))).collect();
    (!told.is_empty()).then(|| Vec::from_iter(told).join(", and "))
}

fn brief(value: Value<'_>) -> String {
    display::brief(value, LONGEST_VALUE)
}

/// Python's `==`, but two floats may differ by what a calculation adds, as equal costs do.
fn agree<'v>(actual: Value<'v>, wanted: Value<'v>, heap: Heap<'v>) -> starlark::Result<bool> {
    equals_by(actual, wanted, heap, |a, b| a == b || Cost::from_f64(a).is_some_and(|a| Some(a) == Cost::from_f64(b)))
}

fn difference<'v>(actual: Value<'v>, wanted: Value<'v>, heap: Heap<'v>) -> CellError {
    let (got, expected) = (brief(actual), brief(wanted));
    let separator = if got.len() + expected.len() > 60 { "\n " } else { ", " };
    CellError::new(format!("expected {expected}{separator}but got {got}"))
        .maybe_hint(where_they_differ(actual, wanted, heap))
}

fn where_they_differ<'v>(actual: Value<'v>, wanted: Value<'v>, heap: Heap<'v>) -> Option<String> {
    if let (Some(got), Some(expected)) = (actual.unpack_str(), wanted.unpack_str()) {
        if got.trim() == expected.trim() {
            return Some("they differ only in spaces or line ends at their edges, which `.strip()` removes".to_owned());
        }
        let line = got.lines().zip(expected.lines()).take_while(|(got, expected)| got == expected).count();
        return (line > 0).then(|| format!("they first differ on line {}", line + 1));
    }
    let kinds = [actual.get_type(), wanted.get_type()];
    if kinds[0] != kinds[1] && !kinds.iter().all(|kind| ["int", "float"].contains(kind)) {
        return Some(format!("their types differ: expected `{}`, but got `{}`", kinds[1], kinds[0]));
    }
    let (got, expected) = (display::sequence(actual)?, display::sequence(wanted)?);
    let index =
        got.iter().zip(expected).take_while(|(got, expected)| agree(**got, **expected, heap).unwrap_or(false)).count();
    Some(match (got.get(index), expected.get(index)) {
        (Some(got), Some(expected)) => {
            format!("they first differ at index {index}: expected {}, but got {}", brief(*expected), brief(*got))
        }
        _ => format!("their lengths differ: expected {}, but got {}", expected.len(), got.len()),
    })
}

/// The code and the value of each operand that can be read, in the argument of the running call.
///
/// Starlark has already reduced `expect(a < b)` to `False`, and no code may run again. So this reads only a statement
/// outside any function, where each name is the module's, and only operands made of names, attributes, indices and `len`.
fn operands_of_running_call<'v>(eval: &Evaluator<'v, '_, '_>) -> Option<Vec<(String, Value<'v>)>> {
    let call = eval.call_stack_top_location()?;
    let ast = AstModule::parse("", call.file.source().to_owned(), &DIALECT).ok()?;
    let mut operands = Vec::new();
    gather(only_argument(statement_at(ast.statement(), call.span)?)?, &mut operands);
    let read =
        |operand: &AstExpr| Some((call.file.source_span(operand.span).to_owned(), value_of(operand, eval.module())?));
    Some(operands.into_iter().filter_map(read).collect())
}

/// The expression at `span`, if it is a whole statement outside any function.
fn statement_at(statement: &AstStmt, span: Span) -> Option<&AstExpr> {
    let mut found = None;
    match &statement.node {
        Stmt::Expression(expression) if expression.span == span => return Some(expression),
        Stmt::Def(_) => {}
        other => other.visit_stmt(|inner| found = found.or_else(|| statement_at(inner, span))),
    }
    found
}

fn only_argument(call: &AstExpr) -> Option<&AstExpr> {
    let Expr::Call(_, arguments) = &call.node else { return None };
    let [only] = &arguments.args[..] else { return None };
    if let Argument::Positional(argument) = &only.node { Some(argument) } else { None }
}

/// What the operators of `expression` work on, but for literals, whose values are plain to see.
fn gather<'a>(expression: &'a AstExpr, operands: &mut Vec<&'a AstExpr>) {
    match &expression.node {
        Expr::Op(left, _, right) => [left, right].into_iter().for_each(|side| gather(side, operands)),
        Expr::Not(inner) | Expr::Minus(inner) => gather(inner, operands),
        Expr::Literal(_) => {}
        _ => operands.push(expression),
    }
}

fn value_of<'v>(expression: &AstExpr, module: &Module<'v>) -> Option<Value<'v>> {
    let heap = module.heap();
    match &expression.node {
        Expr::Identifier(name) => module.get(&name.ident),
        Expr::Dot(owner, attribute) => value_of(owner, module)?.get_attr(attribute, heap).ok()?,
        Expr::Index(parts) => value_of(&parts.0, module)?.at(value_of(&parts.1, module)?, heap).ok(),
        Expr::Minus(inner) => value_of(inner, module)?.minus(heap).ok(),
        Expr::Literal(AstLiteral::String(text)) => Some(heap.alloc(text.as_str())),
        Expr::Literal(AstLiteral::Int(number)) if let TokenInt::I32(number) = number.node => Some(heap.alloc(number)),
        Expr::Call(callee, _) if matches!(&callee.node, Expr::Identifier(name) if name.ident == "len") => {
            Some(heap.alloc(value_of(only_argument(expression)?, module)?.length().ok()?))
        }
        _ => None,
    }
}
