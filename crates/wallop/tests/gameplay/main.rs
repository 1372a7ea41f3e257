//! The controller, loose bodies and crowds, played as a game would play them.
//!
//! Lengths are in pixels. The ground's top is at y = 0, so a height is a negative y.

mod kit;

mod bad_input;
mod dashing;
mod jumping;
mod ladders;
mod lifts;
mod loose;
mod running;
mod touch;
