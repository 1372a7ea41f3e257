//! The controller, loose bodies and crowds, played as a game would play them.
//!
//! Lengths are in pixels. The ground's top is at y = 0, so a height is a negative y.

mod kit;

mod bad_input;
mod crates;
mod dashing;
mod doorways;
mod interference;
mod jumping;
mod ladders;
mod ledges;
mod lifts;
mod loose;
mod meetings;
mod moving_scenery;
mod plank_casts;
mod platforms;
mod riders;
mod running;
mod touch;
mod turning;
