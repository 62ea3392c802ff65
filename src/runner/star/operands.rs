//! The values on both sides of a failed `expect(a < b)`, which Starlark has reduced to `False` by then.
//!
//! No code runs again. Only a statement outside any function is read, where each name is one of the module's, and only
//! operands made of names, attributes, indices and `len`.

use starlark::codemap::Span;
use starlark::environment::Module;
use starlark::eval::Evaluator;
use starlark::syntax::AstModule;
use starlark::values::Value;
use starlark_syntax::lexer::TokenInt;
use starlark_syntax::syntax::ast::{Argument, AstExpr, AstLiteral, AstStmt, Expr, Stmt};

use super::sources::DIALECT;

/// The code and the value of each operand that can be read, in the argument of the running call.
pub fn of_running_call<'v>(eval: &Evaluator<'v, '_, '_>) -> Option<Vec<(String, Value<'v>)>> {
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
