//! A digest of all that is mutual, so that a reload can tell whether both ends of a bond still agree.

use super::stored_name::StoredName;
use crate::base::{hash_name, mix};
use crate::ir::{Definitions, Slot, SlotKind, Type};

/// It is 0 where nothing is mutual.
pub(super) fn digest(rules: &Definitions) -> u64 {
    let kinds = [SlotKind::Score, SlotKind::BondAttribute, SlotKind::Affix, SlotKind::Memory];
    let slots = kinds.into_iter().flat_map(|kind| rules.slots(kind)).map(|(slot, _)| slot);
    slots
        .filter(|&slot| rules.is_mutual(slot))
        .fold(0, |digest, slot| mix(mix(digest, hash_name(&StoredName::text(rules, slot))), blank(rules, slot)) | 1)
}

/// What a bond must hold if its reverse doesn't exist. The options count too, as they give the numbers their meaning.
fn blank(rules: &Definitions, slot: Slot) -> u64 {
    let Some(attribute) = rules.attribute(slot) else {
        return slot.index_if(SlotKind::Score).map_or(0, |score| rules.scores[score].def.default.to_bits());
    };
    let options = match attribute.ty {
        Type::Category(category) => &rules.categories[usize::from(category)].def[..],
        Type::Number | Type::Truth => &[],
    };
    options.iter().map(|option| hash_name(&option.info.name)).fold(attribute.default.to_bits(), mix)
}
