//! Python's arithmetic.

use starlark::values::float::{StarlarkFloat, UnpackFloat};
use starlark::values::{Heap, UnpackValue, Value, ValueLike};

/// `True` and `False` as 1 and 0, and any other value as it is.
pub fn numeric<'v>(value: Value<'v>, heap: Heap<'v>) -> Value<'v> {
    value.unpack_bool().map_or(value, |truth| heap.alloc(i32::from(truth)))
}

pub fn float(value: Value<'_>) -> Option<f64> {
    value.downcast_ref::<StarlarkFloat>().map(|float| float.0)
}

pub fn floor_div<'v>(a: Value<'v>, b: Value<'v>, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
    float_divmod(a, b).map_or_else(|| a.floor_div(b, heap), |(quotient, _)| Ok(heap.alloc(quotient)))
}

pub fn modulo<'v>(a: Value<'v>, b: Value<'v>, heap: Heap<'v>) -> starlark::Result<Value<'v>> {
    float_divmod(a, b).map_or_else(|| a.percent(b, heap), |(_, remainder)| Ok(heap.alloc(remainder)))
}

/// The quotient comes from the exact remainder: `a / b` may have been rounded up to a whole number.
///
/// `None` unless both are numbers, one is a float, and `b` is not 0.
fn float_divmod<'v>(a: Value<'v>, b: Value<'v>) -> Option<(f64, f64)> {
    float(a).or(float(b))?;
    let [a, b] = [a, b].map(|value| Some(UnpackFloat::unpack_value(value).ok()??.0));
    let (a, b) = (a?, b.filter(|&b| b != 0.0)?);
    let (mut quotient, mut remainder) = (((a - a % b) / b).round(), a % b);
    if remainder != 0.0 && (remainder < 0.0) != (b < 0.0) {
        (quotient, remainder) = (quotient - 1.0, remainder + b);
    }
    Some((quotient.copysign(a / b), remainder.copysign(b)))
}
