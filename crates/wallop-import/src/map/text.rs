/// What a text object shows, within its [box](crate::Object::size).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// The text itself.
    pub content: String,
    /// The name of the font.
    pub font_family: String,
    /// The size of the font.
    pub pixel_size: f32,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
    /// Its horizontal and vertical alignment.
    pub align: [Align; 2],
    /// Whether long lines are broken.
    pub wrap: bool,
    /// Whether it is bold.
    pub bold: bool,
    /// Whether it is italic.
    pub italic: bool,
    /// Whether it is underlined.
    pub underline: bool,
    /// Whether it is struck out.
    pub strikeout: bool,
    /// Whether it is kerned.
    pub kerning: bool,
}

/// Where a [`Text`] lies in its box, along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// At the left or top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
    /// From side to side.
    Justify,
}
