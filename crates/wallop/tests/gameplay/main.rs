//! The controller, loose bodies and crowds, played as a game would play them.
//!
//! Lengths are in pixels. The ground's top is at y = 0, so a height is a negative y.

mod kit;

mod bad_input;
mod crates;
mod dashing;
mod doorways;
mod gravity;
mod grips;
mod interference;
mod jumping;
mod ladders;
mod ledges;
mod lifts;
mod loose;
mod meetings;
mod moving_scenery;
mod own_moves;
mod plank_casts;
mod platforms;
mod ramps;
mod riders;
mod round;
mod running;
mod swimming;
mod touch;
mod turning;
