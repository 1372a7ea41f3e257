/// Where the camera looks from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum View {
    /// A platformer: there are floors, walls and ceilings.
    #[default]
    Side,
    /// Top-down: there are no floors, and a one-way platform blocks only if it has a
    /// [`facing`](crate::Body::facing).
    Top,
}
