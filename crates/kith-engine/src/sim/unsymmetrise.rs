//! Takes back what `symmetrise` did to affixes and memories, and the bonds that it formed, when other rules follow
//! before the next tick. What the game has written since is left as it is.

use crate::eval::dice::mix;
use crate::state::modifiers::{self, Instance};
use crate::state::names::Kind;
use crate::state::shelf::Displaced;
use crate::state::{Row, State};

/// The state must still have the names and the layout of the rules that it was made symmetric under.
pub(super) fn unsymmetrise(state: &mut State) {
    let is_ours = |kind: Kind| matches!(kind, Kind::Affix | Kind::Memory | Kind::Origin);
    let mut items: Vec<_> = state.shelf.extract_if(.., |item| is_ours(item.kind)).collect();
    // A formed bond is known by all that it holds, so it goes before any of that is taken back.
    items.sort_by_key(|item| item.kind != Kind::Origin);
    for item in &items {
        let Some((owner, partner)) = item.rows(state) else { continue };
        let Ok(offset) = state.bonds.seek(owner, partner) else { continue };
        match (&item.what, state.names.index(item.kind, &item.name)) {
            (&Displaced::Absence { digest }, _) if digest == digest_of(state, owner, partner) => {
                state.bonds.delete(owner, &[offset]);
                state.bonds.unlink(owner, partner);
            }
            (Displaced::Number { .. }, Some(affix)) => {
                let layout = state.bonds.layout;
                layout.set_affix(state.bonds.at_mut(owner, offset), affix, false);
            }
            (Displaced::Copies { was, moved_to }, Some(memory)) => {
                let list = state.bonds.memories_mut(owner);
                let own = modifiers::copies_of(list, partner, memory);
                if list[own.clone()].iter().map(Instance::shelved).eq(moved_to.iter().copied()) {
                    list.splice(own, was.iter().map(|&copy| Instance { partner, kind: memory as u16, ..copy }));
                }
            }
            _ => {}
        }
    }
    if !items.is_empty() {
        // A bond may form again in this tick, and must not inherit what the deleted one had on the shelf.
        let mut shelf = std::mem::take(&mut state.shelf);
        shelf.retain(|item| item.rows(state).is_some());
        state.shelf = shelf;
    }
}

/// Notes what each bond that was just formed holds, now that it has been fitted.
pub(super) fn seal_formed(state: &mut State) {
    for at in 0..state.shelf.len() {
        if let (Displaced::Absence { digest: 0 }, Some((a, b))) = (&state.shelf[at].what, state.shelf[at].rows(state)) {
            state.shelf[at].what = Displaced::Absence { digest: digest_of(state, a, b) };
        }
    }
}

/// Never 0. It leaves out the partner's row, which may change.
fn digest_of(state: &State, owner: Row, partner: Row) -> u64 {
    let (bonds, count) = (&state.bonds, |kind: Kind| 0..state.names.of(kind).len());
    let (bond, layout) = (bonds.get(owner, partner).unwrap_or_default(), bonds.layout);
    let numbers = (count(Kind::Score).map(|at| layout.score(bond, at)))
        .chain(count(Kind::BondAttribute).map(|at| layout.attribute(bond, at)));
    (numbers.filter(|number| !number.is_nan()).map(f64::to_bits))
        .chain(count(Kind::Affix).map(|at| layout.affix(bond, at).into()))
        .chain(bonds.memories_of(owner, partner).iter().flat_map(|it| [it.kind.into(), it.began, it.scale.to_bits()]))
        .fold(0, mix)
        | 1
}
