//! Fills the blanks of an event, from its own fields and those of its templates.

use std::collections::BTreeMap;

use super::Declared;
use crate::base::limits::MAX_BLANKS;
use crate::check::body::Body;
use crate::check::names::check_name;
use crate::check::notes::Binding;
use crate::check::resolve::{Resolver, Setting};
use crate::check::vocabulary::{BLANK_FIELDS, HIDEABLE_EVENT_FIELDS};
use crate::ir::{FORMERLY, Section, Type};
use crate::syntax::Node;

/// Also checks the names of the fields, which blanks add to. Returns whether they are all known.
pub(super) fn fill(resolver: &mut Resolver, declared: &Declared, body: &Body) -> bool {
    let fields = Section::Templates.spec().fields();
    let mut blanks = BTreeMap::new();
    // The type of each blank so far. It is unknown after an error.
    let mut types: BTreeMap<&str, Option<Type>> = BTreeMap::new();
    let mut is_sound = true;
    for (depth, layer) in body.layers.iter().enumerate() {
        for (name, blank) in Body::new(layer, None).entries("blanks", Some("default"), resolver.report) {
            let may_hide = HIDEABLE_EVENT_FIELDS.contains(&name.as_str()) || name.as_str() == FORMERLY;
            if fields.contains(&name.as_str()) && !may_hide {
                let error = resolver.report.error(name.span, format!("a blank can't be called `{name}`"));
                error.help("events have a field of this name");
                continue;
            }
            if types.len() >= MAX_BLANKS {
                resolver.report.error(name.span, format!("too many blanks: the limit is {MAX_BLANKS}"));
                return false;
            }
            check_name(name.into(), resolver.report);
            let is_known = blank.check(&format!("the blank `{name}`"), &BLANK_FIELDS, resolver.report);
            let inherited = types.get(name.as_str()).copied().filter(|_| blank.get("category").is_none());
            let ty = inherited.unwrap_or_else(|| resolver.declared_type(&blank)).filter(|_| is_known);
            let value = match (blank.get("default"), ty) {
                (Some(node), _) => setting(resolver, node, ty),
                (None, Some(Type::Number)) => {
                    resolver.report.error(name.span, format!("the blank `{name}` needs a number, or a `category`"));
                    None
                }
                (None, _) => ty.map(|ty| ((resolver.empty_value(ty), name.span), ty)),
            };
            resolver.note_binding(name.into(), Binding::Blank);
            types.insert(name, ty);
            blanks.insert(name.to_string(), value);
        }
        for field in layer.entries() {
            if types.contains_key(field.key.as_str()) {
                resolver.note_local((&field.key).into(), Binding::Blank);
            }
            match types.get(field.key.as_str()) {
                Some(_) if field.value.is_word("None") => {}
                Some(&ty) => _ = blanks.insert(field.key.to_string(), setting(resolver, &field.value, ty)),
                // A template's unknown field has been reported under its own name.
                None => is_sound &= depth + 1 == body.layers.len() || fields.contains(&field.key.as_str()),
            }
        }
    }
    resolver.context.blanks = blanks;
    let mut known = declared.symbol.kind.spec().fields();
    known.extend(types.into_keys());
    !resolver.context.is_incomplete && declared.body.check(&declared.title(), &known, resolver.report) && is_sound
}

fn setting(resolver: &mut Resolver, node: &Node, ty: Option<Type>) -> Option<(Setting, Type)> {
    let constant = resolver.constant_of(node, ty?)?;
    Some(((constant.value, constant.expr.span), ty?))
}
