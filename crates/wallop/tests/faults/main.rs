//! Faults that users have met, each as it was reported.

#[rustfmt::skip]
mod contact;
#[rustfmt::skip]
#[allow(clippy::unnecessary_mut_passed)]
mod moving;
