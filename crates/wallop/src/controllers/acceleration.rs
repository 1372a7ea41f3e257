/// Changes `speed` toward `goal` at `rate` for `time`, and returns the distance covered.
///
/// The distance is exact, so it does not depend on how time is cut into ticks.
#[inline(always)]
pub(crate) fn approach(speed: &mut f32, goal: f32, rate: f32, time: f32) -> f32 {
    let (start, gap) = (*speed, goal - *speed);
    if gap.abs() >= rate * time {
        *speed += (rate * time).copysign(gap);
        return (start + *speed) / 2.0 * time;
    }
    *speed = goal;
    goal * time - gap / 2.0 * (gap.abs() / rate)
}
