use super::Point;

/// An affine map, built up step by step: each method acts after those before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    x_axis: Point,
    y_axis: Point,
    origin: Point,
}

impl Transform {
    pub(crate) const IDENTITY: Self =
        Self { x_axis: [1.0, 0.0], y_axis: [0.0, 1.0], origin: [0.0, 0.0] };

    /// From the pixels in which Tiled places objects on isometric tiles of this size to the screen's.
    pub(crate) fn isometric([width, height]: Point) -> Self {
        let across = width / height / 2.0;
        Self { x_axis: [across, 0.5], y_axis: [-across, 0.5], ..Self::IDENTITY }
    }

    pub(crate) fn moved(self, [x, y]: Point) -> Self {
        Self { origin: [self.origin[0] + x, self.origin[1] + y], ..self }
    }

    pub(crate) fn scaled(self, [x, y]: Point) -> Self {
        self.then(Self { x_axis: [x, 0.0], y_axis: [0.0, y], ..Self::IDENTITY })
    }

    /// Swaps x and y.
    pub(crate) fn transposed(self) -> Self {
        self.then(Self { x_axis: [0.0, 1.0], y_axis: [1.0, 0.0], ..Self::IDENTITY })
    }

    /// Turns clockwise about the origin. Quarter turns are exact.
    pub(crate) fn turned(self, degrees: f64) -> Self {
        let (sin, cos) = match degrees.rem_euclid(360.0) {
            0.0 => return self,
            90.0 => (1.0, 0.0),
            180.0 => (0.0, -1.0),
            270.0 => (-1.0, 0.0),
            degrees => libm::sincos(degrees.to_radians()),
        };
        self.then(Self { x_axis: [cos, sin], y_axis: [-sin, cos], ..Self::IDENTITY })
    }

    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            x_axis: next.apply_to_vector(self.x_axis),
            y_axis: next.apply_to_vector(self.y_axis),
            origin: next.apply(self.origin),
        }
    }

    pub(crate) fn apply(self, point: Point) -> Point {
        let [x, y] = self.apply_to_vector(point);
        [x + self.origin[0], y + self.origin[1]]
    }

    pub(crate) fn to_matrix(self) -> [f32; 6] {
        let Self { x_axis: [a, b], y_axis: [c, d], origin: [e, f] } = self;
        [a, b, c, d, e, f].map(|it| it as f32)
    }

    pub(crate) fn apply_to_vector(self, [x, y]: Point) -> Point {
        [0, 1].map(|axis| x * self.x_axis[axis] + y * self.y_axis[axis])
    }

    /// Whether an upright box stays upright.
    pub(super) fn is_upright(self) -> bool {
        let ([a, b], [c, d]) = (self.x_axis, self.y_axis);
        (b == 0.0 && c == 0.0) || (a == 0.0 && d == 0.0)
    }

    /// The least and the most that it stretches any length. They are equal if circles stay circles.
    pub(crate) fn stretch(self) -> [f64; 2] {
        let ([a, b], [c, d]) = (self.x_axis, self.y_axis);
        let (turning, mirroring) = (libm::hypot(a + d, b - c), libm::hypot(a - d, b + c));
        [(turning - mirroring).abs() / 2.0, (turning + mirroring) / 2.0]
    }
}
