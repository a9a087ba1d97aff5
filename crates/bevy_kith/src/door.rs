//! Opens zones onto each other.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use log::error;

use crate::Kith;

/// A door between two [`Zone`](crate::Zone)s. While any door between them is open, distances between them count as
/// within one zone.
///
/// The society is told at the next fixed step. Despawning or disabling a door closes it.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[reflect(Component, Clone, Debug, PartialEq, Hash)]
pub struct Door {
    /// The zones on its two sides, in either order.
    pub zones: [u32; 2],
    /// Whether it is open.
    pub is_open: bool,
}

pub(crate) fn sync_doors(doors: Query<&Door>, mut kith: ResMut<Kith>, mut was_refused: Local<bool>) {
    let Kith { society: Some(society), open_doors, .. } = &mut *kith else { return };
    // The pairs are sorted, so that a recording doesn't depend on how Bevy stores its entities.
    let mut pairs: BTreeMap<(u32, u32), bool> = open_doors.drain(..).map(|pair| (pair, false)).collect();
    for &Door { zones: [a, b], is_open } in &doors {
        *pairs.entry((a.min(b), a.max(b))).or_default() |= is_open;
    }
    let mut refusal = None;
    for ((a, b), is_open) in pairs {
        refusal = society.set_zones_open(a, b, is_open).err().or(refusal);
        open_doors.extend(is_open.then_some((a, b)));
    }
    if let Some(error) = refusal.as_ref().filter(|_| !*was_refused) {
        error!("some doors stay closed: {error}");
    }
    *was_refused = refusal.is_some();
}
