//! Python's `==` and `in`, under which `True` is 1 and `False` is 0, also as keys.

use starlark::values::dict::{AllocDict, DictRef};
use starlark::values::list::ListRef;
use starlark::values::tuple::{AllocTuple, TupleRef};
use starlark::values::{Heap, Value};

use super::numbers::{float, numeric};

/// Below this depth Starlark's own test decides. It refuses a value that holds itself.
const DEEPEST: usize = 100;

/// What `type` gives for a value, and the builtin that makes such a value.
const TYPES: [(&str, &str); 9] = [
    ("string", "str"),
    ("int", "int"),
    ("float", "float"),
    ("bool", "bool"),
    ("list", "list"),
    ("tuple", "tuple"),
    ("dict", "dict"),
    ("set", "set"),
    ("range", "range"),
];

pub fn equals<'v>(a: Value<'v>, b: Value<'v>, heap: Heap<'v>) -> starlark::Result<bool> {
    match (a.unpack_i32(), b.unpack_i32()) {
        (Some(a), Some(b)) => Ok(a == b),
        _ if is_ordinary(b) => a.equals(b),
        _ => equals_by(a, b, heap, |a, b| a == b),
    }
}

/// Whether Starlark's faster test agrees with Python's, whatever the value is compared with.
fn is_ordinary(value: Value<'_>) -> bool {
    !has_part(value, &|part| match (part.unpack_str(), part.unpack_i32()) {
        (Some(text), _) => TYPES.iter().any(|&(name, _)| name == text),
        (_, Some(number)) => number == 0 || number == 1,
        _ => !part.is_none(),
    })
}

/// `same` compares a float with another number.
pub fn equals_by<'v>(a: Value<'v>, b: Value<'v>, heap: Heap<'v>, same: fn(f64, f64) -> bool) -> starlark::Result<bool> {
    Comparer { heap, same }.equals(a, b, 0)
}

struct Comparer<'v> {
    heap: Heap<'v>,
    same: fn(f64, f64) -> bool,
}

impl<'v> Comparer<'v> {
    fn equals(&self, a: Value<'v>, b: Value<'v>, depth: usize) -> starlark::Result<bool> {
        let (a, b) = (numeric(a, self.heap), numeric(b, self.heap));
        let inner = |a: Value<'v>, b| if a.ptr_eq(b) { Ok(true) } else { self.equals(a, b, depth + 1) };
        match (a.get_type(), b.get_type()) {
            _ if depth > DEEPEST => a.equals(b),
            ("float", "float" | "int") | ("int", "float") => {
                Ok(exact_float(a).zip(exact_float(b)).is_some_and(|(a, b)| (self.same)(a, b)))
            }
            ("list", "list") | ("tuple", "tuple") => {
                let (a, b) = (items(a).unwrap_or_default(), items(b).unwrap_or_default());
                Ok(a.len() == b.len() && all(a.iter().zip(b).map(|(&a, &b)| inner(a, b)))?)
            }
            (kind @ ("dict" | "set"), other) if kind == other => {
                let matches = |own| {
                    let theirs = key_in(b, own, self.heap);
                    Ok(b.is_in(theirs)? && (kind == "set" || inner(a.at(own, self.heap)?, b.at(theirs, self.heap)?)?))
                };
                Ok(a.length()? == b.length()? && all(a.iterate(self.heap)?.map(matches))?)
            }
            ("string", "function") => Ok(names_type(a, b)),
            ("function", "string") => Ok(names_type(b, a)),
            _ => a.equals(b),
        }
    }
}

fn all(mut tests: impl Iterator<Item = starlark::Result<bool>>) -> starlark::Result<bool> {
    tests.find(|test| !matches!(test, Ok(true))).unwrap_or(Ok(true))
}

fn items<'v>(value: Value<'v>) -> Option<&'v [Value<'v>]> {
    ListRef::from_value(value).map(ListRef::content).or_else(|| TupleRef::from_value(value).map(TupleRef::content))
}

/// `None` for a whole number that no float equals.
fn exact_float(number: Value<'_>) -> Option<f64> {
    float(number).or(number.unpack_i32().map(f64::from)).or_else(|| {
        let digits = number.to_str();
        digits.parse().ok().filter(|float: &f64| format!("{float:.0}") == digits)
    })
}

/// For `type(x) == int`, since Starlark's `type` gives a name.
fn names_type(name: Value<'_>, function: Value<'_>) -> bool {
    TYPES.iter().any(|&(known, builtin)| name.unpack_str() == Some(known) && function.to_str() == builtin)
}

pub fn contains<'v>(container: Value<'v>, item: Value<'v>, heap: Heap<'v>) -> starlark::Result<bool> {
    match items(container) {
        Some(items) => Ok(position(items, item, heap)?.is_some()),
        None if container.get_type() == "range" => container.is_in(numeric(item, heap)),
        None => Ok(container.is_in(item)? || !key_in(container, item, heap).ptr_eq(item)),
    }
}

/// The place of the first item that equals `wanted`.
pub fn position<'v>(items: &[Value<'v>], wanted: Value<'v>, heap: Heap<'v>) -> starlark::Result<Option<usize>> {
    let is_ordinary = is_ordinary(wanted);
    for (place, &item) in items.iter().enumerate() {
        if if is_ordinary { item.equals(wanted)? } else { item.ptr_eq(wanted) || equals(item, wanted, heap)? } {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

/// The key of a dict or set that differs from `key` only in `True` for 1 or `False` for 0. Otherwise `key`.
pub fn key_in<'v>(container: Value<'v>, key: Value<'v>, heap: Heap<'v>) -> Value<'v> {
    if !has_part(key, &|part| truth(part).is_some()) || !matches!(container.get_type(), "dict" | "set") {
        return key;
    }
    // The tuples that key one dict have their bools in the same places, so the first shows where.
    let model = match TupleRef::from_value(key) {
        Some(_) => container.iterate(heap).ok().and_then(|mut keys| keys.next()).filter(|&first| has_bool(first)),
        None => Some(Value::new_bool(true)),
    };
    let models = model.into_iter().chain(has_bool(key).then(Value::new_none));
    models
        .map(|model| shaped_like(model, key, heap))
        .find(|&twin| container.is_in(twin).unwrap_or(false))
        .unwrap_or(key)
}

/// The items of a dict or set, where keys that Python takes for one are joined. `None` if there are no such keys.
pub fn joined_keys<'v>(container: Value<'v>, heap: Heap<'v>) -> starlark::Result<Option<Value<'v>>> {
    if !matches!(container.get_type(), "dict" | "set") || !container.iterate(heap)?.any(has_bool) {
        return Ok(None);
    }
    let mut joined = starlark::collections::SmallMap::new();
    let dict = DictRef::from_value(container);
    for key in container.iterate(heap)? {
        let value = dict.as_ref().map(|dict| dict.get(key)).transpose()?.flatten().unwrap_or(key);
        let plain = shaped_like(Value::new_none(), key, heap).get_hashed()?;
        joined.entry_hashed(plain).or_insert((key, value)).1 = value;
    }
    Ok((joined.len() as i32 != container.length()?).then(|| heap.alloc(AllocDict(joined.into_values()))))
}

fn truth(value: Value<'_>) -> Option<bool> {
    let number = value.unpack_i32().map(f64::from).or_else(|| float(value));
    value.unpack_bool().or(number.filter(|&number| number == 0.0 || number == 1.0).map(|number| number == 1.0))
}

fn has_bool(key: Value<'_>) -> bool {
    has_part(key, &|part| part.unpack_bool().is_some())
}

fn has_part<'v>(key: Value<'v>, test: &impl Fn(Value<'v>) -> bool) -> bool {
    TupleRef::from_value(key).map_or_else(|| test(key), |tuple| tuple.iter().any(|part| has_part(part, test)))
}

/// `key` with bools where `model` has them, and numbers elsewhere.
fn shaped_like<'v>(model: Value<'v>, key: Value<'v>, heap: Heap<'v>) -> Value<'v> {
    let Some(tuple) = TupleRef::from_value(key) else {
        return model.unpack_bool().and(truth(key)).map_or_else(|| numeric(key, heap), Value::new_bool);
    };
    let models = items(model).unwrap_or_default().iter().copied().chain(std::iter::repeat(Value::new_none()));
    let parts: Vec<Value<'v>> = tuple.iter().zip(models).map(|(part, model)| shaped_like(model, part, heap)).collect();
    heap.alloc(AllocTuple(parts))
}
