//! Rewrites code to call the functions of [`runtime`](super::runtime).
//!
//! Starlark lets a host replace binary operators in a parsed module, and nothing else. So the other changes are edits
//! of the text, which is then parsed again.

use std::ops::Range;

use starlark::codemap::Span;
use starlark::syntax::AstModule;
use starlark_syntax::lexer::Token;
use starlark_syntax::syntax::ast::{
    Argument, AssignOp, AssignTarget, AstAssignTarget, AstExpr, AstLiteral, AstNoPayload, BinOp, Expr, Stmt,
};
use starlark_syntax::syntax::module::AstModuleFields;
use starlark_syntax::syntax::uniplate::Visit;

use super::runtime::{KEYED_METHODS, OPERATORS, is_replaced_method};
use crate::interpreter::syntax::{DIALECT, tokens};

/// Where each edit stands in the new text, and what it replaced in the old, in order.
#[derive(Debug, Default)]
pub struct Edits(Vec<(Range<usize>, Range<usize>)>);

impl Edits {
    /// The offset in the old text of one in the new.
    pub fn original(&self, offset: usize) -> usize {
        match self.0[..self.0.partition_point(|(new, _)| new.start < offset)].last() {
            Some((new, old)) => old.end + offset.saturating_sub(new.end),
            None => offset,
        }
    }
}

pub fn rewrite(mut ast: AstModule) -> starlark::Result<(AstModule, Edits)> {
    let source = ast.codemap().source();
    let mut rewriter = Rewriter { source, brackets: None, changes: Vec::new() };
    rewriter.visit(Visit::Stmt(ast.statement()));
    let (mut changes, mut edits) = (rewriter.changes, Edits::default());
    if !changes.is_empty() {
        // The sort is stable, and an outer expression was opened before those inside it and closed after them.
        changes.sort_by_key(|(old, _)| old.start);
        let (mut text, mut kept_from) = (String::new(), 0);
        for (old, new) in changes {
            text.extend([&source[kept_from..old.start], &new]);
            kept_from = old.end;
            edits.0.push((text.len() - new.len()..text.len(), old));
        }
        ast = AstModule::parse(ast.codemap().filename(), text + &source[kept_from..], &DIALECT)?;
    }
    ast.replace_binary_operators(&OPERATORS.iter().map(|&(sign, name)| (sign.to_owned(), name.to_owned())).collect());
    Ok((ast, edits))
}

struct Rewriter<'a> {
    source: &'a str,
    /// The offset of each round bracket, and whether it opens. Most code needs none.
    brackets: Option<Vec<(usize, bool)>>,
    changes: Vec<(Range<usize>, String)>,
}

impl Rewriter<'_> {
    fn visit(&mut self, node: Visit<'_, AstNoPayload>) {
        match node {
            Visit::Expr(expression) => self.expression(expression),
            Visit::Stmt(statement) => match &statement.node {
                Stmt::Assign(assign) => {
                    self.target(&assign.lhs);
                    assign.ty.iter().for_each(|annotation| self.drop_annotation(annotation.span));
                    self.expression(&assign.rhs);
                }
                Stmt::AssignModify(target, operator, value) => self.update(target, *operator, value),
                Stmt::Def(def) => {
                    for parameter in &def.params {
                        let (_, annotation, default) = parameter.node.split();
                        annotation.into_iter().for_each(|annotation| self.drop_annotation(annotation.span));
                        default.into_iter().for_each(|default| self.expression(default));
                    }
                    def.return_type.iter().for_each(|annotation| self.drop_annotation(annotation.span));
                    self.visit(Visit::Stmt(&def.body));
                }
                _ => self.children(node),
            },
        }
    }

    /// Annotations have no effect, and Starlark would refuse the replaced `dict` or `str` as a type.
    fn drop_annotation(&mut self, annotation: Span) {
        let whole = self.extent(annotation);
        self.changes.push((whole, "None".to_owned()));
    }

    fn children(&mut self, node: Visit<'_, AstNoPayload>) {
        node.visit_children(|child| self.visit(child));
    }

    fn expression(&mut self, expression: &AstExpr) {
        match &expression.node {
            Expr::FString(text) => {
                for field in &text.expressions {
                    let after = self.source[range(field.span).end..].trim_start_matches([')', ' ']);
                    let call = if after.starts_with("!r") { "__python_shown_as_code(" } else { "__python_shown(" };
                    self.wrap(field, call, Self::expression);
                }
            }
            Expr::Dict(pairs) if pairs.iter().all(|(key, _)| is_text(key)) => self.children(Visit::Expr(expression)),
            Expr::Dict(_) | Expr::DictComprehension(..) => {
                self.wrap(expression, "__python_dict(", |this, dict| this.children(Visit::Expr(dict)));
            }
            // These are the commonest calls in a loop, and this way is the faster.
            Expr::Call(callee, arguments)
                if let Expr::Dot(owner, name) = &callee.node
                    && KEYED_METHODS.contains(&name.as_str())
                    && is_plain(owner) =>
            {
                for (place, argument) in arguments.args.iter().enumerate() {
                    match &argument.node {
                        Argument::Positional(key) if place == 0 => self.key(owner, key),
                        other => self.expression(other.expr()),
                    }
                }
            }
            Expr::Dot(owner, name) if is_replaced_method(name) => {
                let whole = self.extent(expression.span);
                self.insert(whole.start, "__python_method(");
                self.expression(owner);
                let dot = self.source[..range(name.span).start].rfind('.').unwrap_or_default();
                self.changes.push((dot..whole.end, format!(", \"{}\")", name.node)));
            }
            // Starlark's views of a dict are lists, in which order counts.
            Expr::Op(left, BinOp::Equal | BinOp::NotEqual, right)
                if let Some(call) = unordered(left).filter(|&call| Some(call) == unordered(right)) =>
            {
                [left, right].into_iter().for_each(|side| self.wrap(side, call, Self::expression));
            }
            Expr::Literal(AstLiteral::String(_)) => self.raw_text(range(expression.span)),
            _ => self.children(Visit::Expr(expression)),
        }
    }

    fn target(&mut self, target: &AstAssignTarget) {
        match &target.node {
            AssignTarget::Index(parts) if is_plain(&parts.0) => self.key(&parts.0, &parts.1),
            other => other.visit_expr(|inner| self.expression(inner)),
        }
    }

    /// `x //= y` becomes `x = x // (y)`, and likewise `%=`.
    fn update(&mut self, target: &AstAssignTarget, operator: AssignOp, value: &AstExpr) {
        self.target(target);
        let mut can_repeat = matches!(operator, AssignOp::FloorDivide | AssignOp::Percent);
        target.node.visit_expr(|part| can_repeat &= has_no_call(part));
        if !can_repeat {
            return self.expression(value);
        }
        let (written, sign) = (self.extent(target.span), if operator == AssignOp::Percent { "%" } else { "//" });
        let at = written.end + self.source[written.end..].find(sign).unwrap_or_default();
        self.changes.push((at..at + sign.len() + 1, format!("= {} {sign}", &self.source[written])));
        self.wrap(value, "(", Self::expression);
    }

    fn key(&mut self, owner: &AstExpr, key: &AstExpr) {
        if is_text(key) {
            return self.expression(key);
        }
        let owner = &self.source[self.extent(owner.span)];
        self.wrap(key, &format!("__python_key({owner}, "), Self::expression);
    }

    /// Python keeps the backslash of `\"` in a raw string.
    fn raw_text(&mut self, literal: Range<usize>) {
        let Some(quoted) = self.source[literal.clone()].strip_prefix('r') else { return };
        if quoted.contains("\\\"") || quoted.contains("\\'") {
            let ends = if quoted.starts_with("\"\"\"") || quoted.starts_with("'''") { 3 } else { 1 };
            let escaped =
                quoted[ends..quoted.len() - ends].replace('\\', "\\\\").replace('"', "\\\"").replace('\'', "\\'");
            self.changes.push((literal, [&quoted[..ends], &escaped, &quoted[..ends]].concat()));
        }
    }

    /// Makes `expression` the last argument of `call`. The second pair of brackets keeps a tuple whole.
    fn wrap(&mut self, expression: &AstExpr, call: &str, inside: fn(&mut Self, &AstExpr)) {
        let whole = self.extent(expression.span);
        self.insert(whole.start, &format!("{call}("));
        inside(self, expression);
        self.insert(whole.end, "))");
    }

    fn insert(&mut self, at: usize, text: &str) {
        self.changes.push((at..at, text.to_owned()));
    }

    /// The parser leaves the brackets at the ends of an expression out of its span, as in `a + b) * (c`.
    fn extent(&mut self, span: Span) -> Range<usize> {
        let (source, Range { start, end }) = (self.source, range(span));
        let bracket = |(at, token, _)| match token {
            Token::OpeningRound => Some((at, true)),
            Token::ClosingRound => Some((at, false)),
            _ => None,
        };
        let brackets = self.brackets.get_or_insert_with(|| tokens(source).filter_map(bracket).collect());
        let [first, after] = [start, end].map(|offset| brackets.partition_point(|&(at, _)| at < offset));
        let (mut unopened, mut unclosed) = (0, 0);
        for &(_, opens) in &brackets[first..after] {
            match unclosed {
                _ if opens => unclosed += 1,
                0 => unopened += 1,
                _ => unclosed -= 1,
            }
        }
        let start = if unopened > 0 { brackets[first - unopened].0 } else { start };
        start..if unclosed > 0 { brackets[after + unclosed - 1].0 + 1 } else { end }
    }
}

fn range(span: Span) -> Range<usize> {
    span.begin().get() as usize..span.end().get() as usize
}

/// For `d.keys()`, `d.items()` or `set(…)`, the call that gives the same items with no order.
fn unordered(expression: &AstExpr) -> Option<&'static str> {
    let Expr::Call(callee, _) = &expression.node else { return None };
    match &callee.node {
        Expr::Dot(_, name) if name.node == "items" => Some("__python_items("),
        Expr::Dot(_, name) if name.node == "keys" => Some("__python_keys("),
        Expr::Identifier(name) if name.ident == "set" => Some("__python_keys("),
        _ => None,
    }
}

fn is_text(expression: &AstExpr) -> bool {
    matches!(expression.node, Expr::Literal(AstLiteral::String(_)))
}

/// Whether it only names a value, so that it can be written twice and needs no edit.
fn is_plain(expression: &AstExpr) -> bool {
    match &expression.node {
        Expr::Identifier(_) => true,
        Expr::Dot(owner, _) => is_plain(owner),
        Expr::Index(parts) => is_plain(&parts.0) && (is_plain(&parts.1) || matches!(parts.1.node, Expr::Literal(_))),
        _ => false,
    }
}

fn has_no_call(expression: &AstExpr) -> bool {
    let mut is_free = !matches!(expression.node, Expr::Call(..));
    expression.visit_expr(|inner| is_free &= has_no_call(inner));
    is_free
}
