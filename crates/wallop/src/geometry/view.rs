/// Where the camera looks from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum View {
    /// A platformer: there are floors, walls and ceilings.
    #[default]
    Side,
    /// From above: every surface is alike, and planks are ignored.
    Top,
}
