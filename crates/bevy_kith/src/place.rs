//! From transforms to tiles.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use kith::Place;

/// The most ancestors that are followed. Past that, the parents must form a cycle, which Bevy doesn't prevent.
const MAX_DEPTH: usize = 1024;

/// How a position in the world becomes a tile. The default is `Tiles::xy(1.0)`.
///
/// Square tile 0 runs from 0 up to the size, and tile -1 ends at 0. While the size isn't a finite number above 0, which is
/// logged, nobody moves.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
pub struct Tiles {
    size: f32,
    is_xz: bool,
    shape: TileShape,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
enum TileShape {
    Square,
    PointyHexagon,
    FlatHexagon,
}

impl Tiles {
    /// Square tiles of this size in world units, on the XY plane, as in a 2D game.
    pub const fn xy(size: f32) -> Self {
        Self { size, is_xz: false, shape: TileShape::Square }
    }

    /// Square tiles of this size in world units, on the XZ plane, as on the ground of a 3D game.
    pub const fn xz(size: f32) -> Self {
        Self { size, is_xz: true, shape: TileShape::Square }
    }

    /// Makes the tiles hexagons with a point at the top, in rows along x, for rules with `distance: Hex`.
    ///
    /// Tiles have axial coordinates, and (0, 0) is centred on the origin. With a size of 1, tile (1, 0) is centred on
    /// (1, 0) and tile (0, 1) on (0.5, 0.87).
    pub const fn pointy_hexagons(self) -> Self {
        Self { shape: TileShape::PointyHexagon, ..self }
    }

    /// Makes the tiles hexagons with a flat top: [pointy ones](Self::pointy_hexagons) with the two axes swapped.
    pub const fn flat_hexagons(self) -> Self {
        Self { shape: TileShape::FlatHexagon, ..self }
    }

    /// The distance between the centres of tiles that share a side, in world units.
    pub const fn size(self) -> f32 {
        self.size
    }

    pub(crate) fn is_valid(self) -> bool {
        self.size.is_finite() && self.size > 0.0
    }

    fn tile(self, [x, y, z]: [f32; 3]) -> Option<Place> {
        let [x, y] = [x, if self.is_xz { z } else { y }].map(|at| f64::from(at / self.size));
        let (x, y) = match self.shape {
            TileShape::Square => (x.floor(), y.floor()),
            TileShape::PointyHexagon => nearest_hexagon(x, y),
            TileShape::FlatHexagon => {
                let (y, x) = nearest_hexagon(y, x);
                (x, y)
            }
        };
        // A position out of range has no tile. Clamping it would put all far-away characters on one tile.
        let index = |at: f64| (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&at).then_some(at as i32);
        Some(Place::new(index(x)?, index(y)?))
    }
}

/// The axial coordinates of the pointy hexagon that holds a position, where centres are 1 apart.
fn nearest_hexagon(x: f64, y: f64) -> (f64, f64) {
    let r = y * 2.0 / 3.0_f64.sqrt();
    let q = x - r / 2.0;
    // The three cube coordinates must sum to 0, so the one that rounding moves furthest follows from the other two.
    let [(q, q_error), (r, r_error), (s, s_error)] = [q, r, -q - r].map(|at| (at.round(), (at.round() - at).abs()));
    if q_error > r_error.max(s_error) {
        (-r - s, r)
    } else if r_error > s_error {
        (q, -q - s)
    } else {
        (q, r)
    }
}

impl Default for Tiles {
    fn default() -> Self {
        Self::xy(1.0)
    }
}

/// The floor, map or room that an entity and its descendants are in. Characters in different zones are not near,
/// unless a [`Door`](crate::Door) between them is open.
///
/// The nearest one up the hierarchy counts. Without any, the zone is 0.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Hash)]
pub struct Zone(pub u32);

/// Keeps an entity and its descendants off the map, near nobody, whatever their transforms say.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct OffMap;

/// Where the components of an entity put it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Placement {
    /// The entity has no transform, so the game may place it by hand.
    NoTransform,
    At(Place),
    OffMap,
    /// The entity's position isn't finite or is past the last tile, or its parents form a cycle.
    OutOfRange,
}

type PlacementComponents =
    (Option<&'static Transform>, Option<&'static ChildOf>, Option<&'static Zone>, Has<OffMap>, Has<Disabled>);

/// Finds the tile that an entity is on.
#[derive(SystemParam)]
pub(crate) struct Locator<'w, 's> {
    pub tiles: Res<'w, Tiles>,
    entities: Query<'w, 's, PlacementComponents, Allow<Disabled>>,
}

impl Locator<'_, '_> {
    /// Walks up the hierarchy, because `GlobalTransform` is a frame old in `FixedUpdate`, and unset in a new entity.
    pub(crate) fn locate(&self, entity: Entity) -> Placement {
        let mut position = None;
        let mut zone = None;
        let mut next = Some(entity);
        for depth in 0..MAX_DEPTH {
            let Some((transform, parent, own_zone, is_off_map, is_disabled)) =
                next.and_then(|entity| self.entities.get(entity).ok())
            else {
                let Some(position) = position.filter(|_| self.tiles.is_valid()) else { return Placement::NoTransform };
                let tile = self.tiles.tile(position);
                return tile.map_or(Placement::OutOfRange, |tile| Placement::At(tile.in_zone(zone.unwrap_or(0))));
            };
            if is_off_map || is_disabled {
                return Placement::OffMap;
            }
            if let Some(transform) = transform {
                position = match position {
                    Some(within) => Some(transform.transform_point(<_>::from(within)).to_array()),
                    None => (depth == 0).then(|| transform.translation.to_array()),
                };
            }
            zone = zone.or(own_zone.map(|zone| zone.0));
            next = parent.map(ChildOf::parent);
        }
        Placement::OutOfRange
    }
}
