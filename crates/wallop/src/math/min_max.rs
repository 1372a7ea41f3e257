//! The lesser and the greater of two floats. Those of `std` may give either zero.

/// The lesser, with the same bits on every platform.
#[inline]
pub(crate) fn lesser<T: PartialOrd>(a: T, b: T) -> T {
    if b < a { b } else { a }
}

/// The greater, with the same bits on every platform.
#[inline]
pub(crate) fn greater<T: PartialOrd>(a: T, b: T) -> T {
    if b > a { b } else { a }
}
