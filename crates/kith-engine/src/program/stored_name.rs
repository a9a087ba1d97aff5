//! The name that a slot's state is kept under.

use std::sync::Arc;

use crate::ir::{Definitions, Slot, Type, VarType};

/// A slot's name with its type, so that a definition that changes its type finds none of the old state.
///
/// As text it is `name:category:first:second`, or the name alone where the other parts are empty. Saves hold that text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredName<'a> {
    pub name: &'a str,
    /// The category of an attribute.
    pub category: Option<&'a str>,
    /// The kind of entity that has an attribute, or the kinds at the two ends of an affix. `None` is a character.
    pub entities: [Option<&'a str>; 2],
}

impl<'a> StoredName<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut parts = text.splitn(4, ':');
        let mut next = || parts.next().filter(|part| !part.is_empty());
        Self { name: next().unwrap_or_default(), category: next(), entities: [next(), next()] }
    }

    /// The text for a slot that the rules define. It is empty for any other slot.
    pub fn text(rules: &Definitions, slot: Slot) -> Arc<str> {
        let Some(info) = rules.info(slot) else { return Arc::default() };
        let attribute = rules.attribute(slot);
        let category: &str = match attribute.map(|attribute| attribute.ty) {
            Some(Type::Category(category)) => &rules.categories[usize::from(category)].info.name,
            _ => "",
        };
        let types = attribute.map_or(rules.ends(slot), |attribute| [attribute.of, VarType::Character]);
        let [first, second] = types.map(|ty| match ty {
            VarType::Character => "",
            VarType::Entity(kind) => &rules.entities[usize::from(kind)].info.name,
        });
        if [category, first, second] == [""; 3] {
            info.name.clone()
        } else {
            format!("{}:{category}:{first}:{second}", info.name).into()
        }
    }
}
