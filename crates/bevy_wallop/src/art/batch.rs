//! Cuts a layer's pictures to a chunk, and joins them into as few meshes as their order allows.

use bevy_asset::RenderAssetUsages;
use bevy_math::{Affine2, Rect, Vec2};
use bevy_mesh::{Indices, Mesh, PrimitiveTopology};
use wallop_import::Picture;

use crate::shape::flip;

/// A picture with its image's true size. Here y points down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quad {
    pub(super) image: usize,
    /// In the image's pixels.
    pub(super) source: Rect,
    /// From the corner of `source` to the level.
    pub(super) place: Affine2,
    image_size: Vec2,
    opacity: f32,
}

/// Keeps a neighbouring tile of the image from showing along an edge. In the image's pixels.
const INSET: f32 = 1.0 / 64.0;

impl Quad {
    pub(super) fn new(picture: &Picture, image_size: Vec2) -> Self {
        let wallop::Rect { x, y, w, h } = picture.source(image_size);
        let (source, place) =
            (Rect::new(x, y, x + w, y + h), Affine2::from_cols_array(&picture.transform));
        Self { image: picture.image, source, place, image_size, opacity: picture.opacity }
    }

    fn corners(&self) -> [Corner; 4] {
        let shown = self.source.inflate(-INSET);
        [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|share| Corner {
            at: self.place.transform_point2(share * self.source.size()),
            uv: (shown.min + share * shown.size()) / self.image_size,
        })
    }

    pub(super) fn bounds(&self) -> Rect {
        self.corners().iter().fold(Rect::EMPTY, |bounds, it| bounds.union_point(it.at))
    }

    /// Itself, and its copies that reach into `area` along the axes on which it `repeats`.
    pub(super) fn repeated(self, repeats: [bool; 2], area: Rect) -> impl Iterator<Item = Self> {
        let bounds = self.bounds();
        let steps = move |axis: usize| {
            let step = |edge: Vec2| (edge[axis] - bounds.min[axis]) / bounds.size()[axis];
            let is_repeated = repeats[axis] && bounds.size()[axis] >= 1.0;
            if is_repeated {
                step(area.min).floor() as i32..step(area.max).ceil() as i32
            } else {
                0..1
            }
        };
        steps(1).flat_map(move |row| {
            steps(0).map(move |column| {
                let by = Vec2::new(column as f32, row as f32) * bounds.size();
                Self { place: Affine2::from_translation(by) * self.place, ..self }
            })
        })
    }
}

#[derive(Clone, Copy)]
struct Corner {
    at: Vec2,
    uv: Vec2,
}

/// Sutherland and Hodgman's clipping. As no chunk reaches into another, the order in which chunks are
/// drawn does not matter, even where tiles overhang their cells.
fn clip(mut corners: Vec<Corner>, area: Rect) -> Vec<Corner> {
    for (axis, edge, inward) in
        [(0, area.min.x, 1.0), (0, area.max.x, -1.0), (1, area.min.y, 1.0), (1, area.max.y, -1.0)]
    {
        let depth = |corner: &Corner| (corner.at[axis] - edge) * inward;
        if corners.iter().all(|it| depth(it) >= 0.0) {
            continue;
        }
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let kept = sides.flat_map(|(from, to)| {
            let crossing = (depth(from) * depth(to) < 0.0).then(|| {
                let share = depth(from) / (depth(from) - depth(to));
                let mut at = from.at.lerp(to.at, share);
                at[axis] = edge;
                Corner { at, uv: from.uv.lerp(to.uv, share) }
            });
            (depth(from) >= 0.0).then_some(*from).into_iter().chain(crossing)
        });
        corners = kept.collect();
    }
    corners
}

/// Triangles that all show one image.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) image: usize,
    covered: Vec<Rect>,
    positions: Vec<[f32; 3]>,
    uvs: Vec<Vec2>,
    colors: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

impl Batch {
    /// From back to front. A quad joins an earlier batch of its image, unless it overlaps a later one.
    pub(super) fn all(quads: impl Iterator<Item = Quad>, area: Rect) -> Vec<Self> {
        let mut batches: Vec<Self> = Vec::new();
        for quad in quads {
            let (corners, bounds) = (clip(quad.corners().into(), area), quad.bounds());
            if corners.len() < 3 {
                continue;
            }
            let is_under = |it: &Self| it.covered.iter().any(|it| !it.intersect(bounds).is_empty());
            let own = batches.iter().rposition(|it| it.image == quad.image);
            let index =
                own.filter(|&own| !batches[own + 1..].iter().any(is_under)).unwrap_or_else(|| {
                    batches.push(Self { image: quad.image, ..Self::default() });
                    batches.len() - 1
                });
            batches[index].push(&corners, bounds, quad.opacity);
        }
        batches
    }

    fn push(&mut self, corners: &[Corner], bounds: Rect, opacity: f32) {
        let (first, count) = (self.positions.len() as u32, corners.len() as u32);
        self.indices.extend((first + 1..first + count - 1).flat_map(|it| [first, it, it + 1]));
        self.positions.extend(corners.iter().map(|it| flip(it.at).extend(0.0).to_array()));
        self.uvs.extend(corners.iter().map(|it| it.uv));
        self.colors.extend(corners.iter().map(|_| [1.0, 1.0, 1.0, opacity]));
        self.covered.push(bounds);
    }

    pub(super) fn into_mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.uvs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}
