//! Faults that users have met, each as it was reported.

#[rustfmt::skip]
mod contact;
