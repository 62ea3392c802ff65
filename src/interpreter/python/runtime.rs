//! The functions that rewritten code calls, and the builtins that take the place of Starlark's.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use starlark::collections::SmallMap;
use starlark::environment::{Globals, GlobalsBuilder, LibraryExtension};
use starlark::eval::Evaluator;
use starlark::starlark_module;
use starlark::values::dict::DictMut;
use starlark::values::list::ListRef;
use starlark::values::tuple::UnpackTuple;
use starlark::values::{FrozenValue, Heap, StringValue, Value};

use super::equality::{contains, equals, joined_keys, key_in, position};
use super::numbers::{floor_div, modulo};
use super::text::{self, interpolate, shown, shown_as_code};
use crate::interpreter::result::CellError;

type Named<'v> = SmallMap<StringValue<'v>, Value<'v>>;

/// Each operator that is replaced, with its function.
pub const OPERATORS: [(&str, &str); 9] = [
    ("==", "__python_equal"),
    ("!=", "__python_unequal"),
    ("in", "__python_in"),
    ("not in", "__python_not_in"),
    ("//", "__python_floor_div"),
    ("%", "__python_percent"),
    ("|", "__python_or"),
    ("&", "__python_and"),
    ("^", "__python_xor"),
];

/// The methods whose first argument is a key of a dict or an item of a set.
pub const KEYED_METHODS: [&str; 5] = ["get", "pop", "setdefault", "add", "discard"];
/// The methods of a set that take other collections.
const SET_METHODS: [&str; 7] =
    ["union", "intersection", "difference", "symmetric_difference", "issubset", "issuperset", "update"];
const OTHER_METHODS: [&str; 8] = ["format", "popitem", "index", "remove", "isdigit", "split", "rsplit", "splitlines"];

pub fn is_replaced_method(name: &str) -> bool {
    KEYED_METHODS.contains(&name) || SET_METHODS.contains(&name) || OTHER_METHODS.contains(&name)
}

/// The names of `library`, with the functions of this module.
pub fn extend(library: &'static Globals) -> Globals {
    let mut globals = GlobalsBuilder::new();
    library.iter().for_each(|(name, value)| globals.set(name, value));
    globals.with(operators).with(builtins).build()
}

/// Starlark's own function of this name, or `call_method`.
fn original<'v>(name: &str) -> Value<'v> {
    use LibraryExtension::{Filter, Partial, SetType};
    static ORIGINALS: LazyLock<Globals> =
        LazyLock::new(|| GlobalsBuilder::extended_by(&[Filter, Partial, SetType]).with(methods).build());
    static BY_NAME: LazyLock<FxHashMap<&str, FrozenValue>> = LazyLock::new(|| ORIGINALS.iter().collect());
    BY_NAME[name].to_value()
}

fn call<'v>(
    function: Value<'v>,
    given: &[Value<'v>],
    named: &Named<'v>,
    eval: &mut Evaluator<'v, '_, '_>,
) -> starlark::Result<Value<'v>> {
    let named: Vec<(&str, Value<'v>)> = named.iter().map(|(name, value)| (name.as_str(), *value)).collect();
    eval.eval_function(function, given, &named)
}

/// A new dict or set, with one key where Python has one.
fn joined<'v>(container: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Value<'v>> {
    match joined_keys(container, eval.heap())? {
        Some(dict) if container.get_type() == "set" => eval.eval_function(original("set"), &[dict], &[]),
        other => Ok(other.unwrap_or(container)),
    }
}

/// `other`, with its keys written as the set or dict `owner` writes them.
fn keyed_like<'v>(owner: Value<'v>, other: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Value<'v>> {
    let heap = eval.heap();
    match (owner.get_type(), other.get_type()) {
        ("set", "set" | "list" | "tuple" | "dict") => {
            let items: Vec<Value<'v>> = other.iterate(heap)?.map(|item| key_in(owner, item, heap)).collect();
            let set = eval.eval_function(original("set"), &[heap.alloc(items)], &[])?;
            joined(set, eval)
        }
        ("dict", "dict") => {
            let pairs = other.iterate(heap)?.map(|key| Ok((key_in(owner, key, heap), other.at(key, heap)?)));
            Ok(heap.alloc(starlark::values::dict::AllocDict(pairs.collect::<starlark::Result<Vec<_>>>()?)))
        }
        _ => Ok(other),
    }
}

/// The right side of `|`, `&` or `^`.
fn operand<'v>(a: Value<'v>, b: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Value<'v>> {
    if a.get_type() == b.get_type() { keyed_like(a, b, eval) } else { Ok(b) }
}

#[starlark_module]
fn operators(globals: &mut GlobalsBuilder) {
    fn __python_equal<'v>(
        #[starlark(require = pos)] a: Value<'v>,
        #[starlark(require = pos)] b: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<bool> {
        equals(a, b, heap)
    }

    fn __python_unequal<'v>(
        #[starlark(require = pos)] a: Value<'v>,
        #[starlark(require = pos)] b: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<bool> {
        Ok(!equals(a, b, heap)?)
    }

    fn __python_in<'v>(
        #[starlark(require = pos)] a: Value<'v>,
        #[starlark(require = pos)] b: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<bool> {
        contains(b, a, heap)
    }

    fn __python_not_in<'v>(
        #[starlark(require = pos)] a: Value<'v>,
        #[starlark(require = pos)] b: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<bool> {
        Ok(!contains(b, a, heap)?)
    }

    fn __python_floor_div<'v>(
        #[starlark(require = pos)] a: Value<'v>,
        #[starlark(require = pos)] b: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        floor_div(a, b, heap)
    }

    fn __python_percent<'v>(
        #[starlark(require = pos)] a: Value<'v>,
        #[starlark(require = pos)] b: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        a.unpack_str().map_or_else(|| modulo(a, b, heap), |format| interpolate(format, b, heap))
    }

    fn __python_or<'v>(a: Value<'v>, b: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Value<'v>> {
        a.bit_or(operand(a, b, eval)?, eval.heap())
    }

    fn __python_and<'v>(a: Value<'v>, b: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Value<'v>> {
        a.bit_and(operand(a, b, eval)?, eval.heap())
    }

    fn __python_xor<'v>(a: Value<'v>, b: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Value<'v>> {
        a.bit_xor(operand(a, b, eval)?, eval.heap())
    }

    /// A field of an f-string.
    fn __python_shown<'v>(#[starlark(require = pos)] value: Value<'v>, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
        Ok(shown(value, heap))
    }

    /// A field of an f-string with `!r`.
    fn __python_shown_as_code<'v>(
        #[starlark(require = pos)] value: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        Ok(shown_as_code(value, heap))
    }

    /// The `key` of `owner[key] = …` or `owner.get(key)`.
    fn __python_key<'v>(
        #[starlark(require = pos)] owner: Value<'v>,
        #[starlark(require = pos)] key: Value<'v>,
        heap: Heap<'v>,
    ) -> starlark::Result<Value<'v>> {
        Ok(key_in(owner, key, heap))
    }

    fn __python_keys<'v>(keys: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Value<'v>> {
        eval.eval_function(original("set"), &[keys], &[])
    }

    fn __python_items<'v>(items: Value<'v>, eval: &mut Evaluator<'v, '_, '_>) -> starlark::Result<Value<'v>> {
        eval.eval_function(original("dict"), &[items], &[])
    }

    /// A dict that is written in braces.
    fn __python_dict<'v>(
        #[starlark(require = pos)] dict: Value<'v>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        joined(dict, eval)
    }

    /// `owner.name`, where that may be a method that differs from Python's.
    fn __python_method<'v>(
        owner: Value<'v>,
        name: StringValue<'v>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        attribute(owner, name, eval)
    }
}

fn attribute<'v>(
    owner: Value<'v>,
    name: StringValue<'v>,
    eval: &mut Evaluator<'v, '_, '_>,
) -> starlark::Result<Value<'v>> {
    let own = owner.get_attr_error(name.as_str(), eval.heap())?;
    if !is_replaced_method(name.as_str()) || !matches!(owner.get_type(), "string" | "list" | "dict" | "set") {
        return Ok(own);
    }
    eval.eval_function(original("partial"), &[original("call_method"), owner, name.to_value()], &[])
}

#[starlark_module]
fn methods(globals: &mut GlobalsBuilder) {
    fn call_method<'v>(
        #[starlark(require = pos)] owner: Value<'v>,
        #[starlark(require = pos)] name: &str,
        #[starlark(args)] given: UnpackTuple<Value<'v>>,
        #[starlark(kwargs)] named: SmallMap<StringValue<'v>, Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        method(owner, name, given.items, named, eval)
    }
}

/// Calls Starlark's method with arguments for which it gives Python's result, or else does the work itself.
fn method<'v>(
    owner: Value<'v>,
    name: &str,
    mut given: Vec<Value<'v>>,
    mut named: Named<'v>,
    eval: &mut Evaluator<'v, '_, '_>,
) -> starlark::Result<Value<'v>> {
    static DIGITS: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^[\d²³¹⁰⁴-⁹₀-₉①-⑨]+$").expect("valid"));
    static RARE_LINE_END: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[\v\f\x1c-\x1e\x85\u2028\u2029]").expect("valid"));
    let (heap, text) = (eval.heap(), owner.unpack_str().unwrap_or_default());
    match (owner.get_type(), name, &mut given[..]) {
        ("string", "format", given) => {
            given.iter_mut().chain(named.values_mut()).for_each(|value| *value = shown(*value, heap))
        }
        ("string", "isdigit", []) => return Ok(Value::new_bool(DIGITS.is_match(text))),
        ("string", "split" | "rsplit", [separator, ..]) if separator.unpack_str() == Some("") => {
            return Err(CellError::new("the separator is empty").hint("write `list(text.elems())`").into());
        }
        ("string", "splitlines", _) if RARE_LINE_END.is_match(text) => {
            let error = CellError::new("this text has a rare kind of line end, such as a form feed");
            return Err(error.hint("write `text.split(\"\\n\")`").into());
        }
        ("dict", "popitem", []) if let Some(last) = owner.iterate(heap)?.last() => {
            let value = DictMut::from_value(owner)?.aref.remove_hashed(last.get_hashed()?);
            return Ok(heap.alloc((last, value.unwrap_or_default())));
        }
        ("list", "index" | "remove", [wanted, range @ ..]) => {
            let items = owner.slice(range.first().copied(), range.get(1).copied(), None, heap)?;
            let items = ListRef::from_value(items).map_or(&[][..], ListRef::content);
            *wanted = position(items, *wanted, heap)?.map_or(*wanted, |place| items[place]);
        }
        (_, _, given) if SET_METHODS.contains(&name) => {
            for other in given {
                *other = keyed_like(owner, *other, eval)?;
            }
        }
        (_, _, [key, ..]) => *key = key_in(owner, *key, heap),
        _ => {}
    }
    call(owner.get_attr_error(name, heap)?, &given, &named, eval)
}

#[starlark_module]
fn builtins(globals: &mut GlobalsBuilder) {
    fn str<'v>(#[starlark(require = pos)] value: Option<Value<'v>>, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
        Ok(match value {
            Some(value) if value.unpack_str().is_some() => value,
            other => heap.alloc(other.map(text::repr).unwrap_or_default()),
        })
    }

    fn getattr<'v>(
        #[starlark(require = pos)] owner: Value<'v>,
        #[starlark(require = pos)] name: StringValue<'v>,
        #[starlark(require = pos)] default: Option<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        default.filter(|_| !owner.has_attr(name.as_str(), eval.heap())).map_or_else(|| attribute(owner, name, eval), Ok)
    }

    fn repr<'v>(#[starlark(require = pos)] value: Value<'v>) -> starlark::Result<String> {
        Ok(text::repr(value))
    }

    fn filter<'v>(
        #[starlark(require = pos)] test: Value<'v>,
        #[starlark(require = pos)] items: Value<'v>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        eval.eval_function(original("filter"), &[if test.is_none() { original("bool") } else { test }, items], &[])
    }

    fn dict<'v>(
        #[starlark(args)] given: UnpackTuple<Value<'v>>,
        #[starlark(kwargs)] named: SmallMap<StringValue<'v>, Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        joined(call(original("dict"), &given.items, &named, eval)?, eval)
    }

    fn set<'v>(
        #[starlark(args)] given: UnpackTuple<Value<'v>>,
        eval: &mut Evaluator<'v, '_, '_>,
    ) -> starlark::Result<Value<'v>> {
        joined(eval.eval_function(original("set"), &given.items, &[])?, eval)
    }
}
