//! [`Vec2`](super::Vec2) to and from other libraries' vectors. No axis is flipped.

macro_rules! convert {
    ($($feature:literal: $vector:ty),+ $(,)?) => {$(
        #[cfg(feature = $feature)]
        impl From<$vector> for super::Vec2 {
            fn from(vector: $vector) -> Self {
                Self::new(vector.x, vector.y)
            }
        }

        #[cfg(feature = $feature)]
        impl From<super::Vec2> for $vector {
            fn from(vector: super::Vec2) -> Self {
                [vector.x, vector.y].into()
            }
        }
    )+};
}

convert! {
    "glam027": glam027::Vec2,
    "glam030": glam030::Vec2,
    "glam032": glam032::Vec2,
    "glam033": glam033::Vec2,
    "glam034": glam034::Vec2,
    "mint": mint::Vector2<f32>,
    "mint": mint::Point2<f32>,
}

#[cfg(feature = "mint")]
impl mint::IntoMint for super::Vec2 {
    type MintType = mint::Vector2<f32>;
}
