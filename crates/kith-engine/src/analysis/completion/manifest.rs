//! The names that the fields of a `pack.ron` take.

use super::inherited::definitions;
use super::place::Place;
use crate::base::{CompletionKind, Offer, Span};
use crate::ir::Section;
use crate::load::{Merged, Pack};

/// `file` is the `pack.ron`, among the sources of `merged`.
pub(super) fn offers(merged: &Merged, file: u32, place: &Place, other_mods: &[String]) -> Vec<Offer> {
    let own = merged.layer_of(Span::new(file, 0..0));
    let is_mod = own.is_some_and(|own| own >= merged.packs);
    let pack = |name: &str, detail: &str| Offer::name(name, CompletionKind::Definition, detail, Span::default());
    let built_in = Pack::builtin_names().map(|name| pack(name, "built-in pack"));
    match &place.path[..] {
        [field] if field == "base" && is_mod => [pack(&merged.pack, "pack")].into_iter().chain(built_in).collect(),
        [field] if field == "base" => built_in.chain([Offer::word("None", CompletionKind::Word, "")]).collect(),
        [field] if field == "needs" || field == "follows" => {
            let mods = merged.layers.iter().enumerate().skip(merged.packs).filter(|(at, _)| Some(*at) != own);
            mods.map(|(_, name)| &**name)
                .chain(other_mods.iter().map(String::as_str))
                .map(|name| pack(name, "mod"))
                .collect()
        }
        [field] if field == "game_uses" => Section::ALL.iter().flat_map(|it| definitions(merged, *it)).collect(),
        _ => Vec::new(),
    }
}
