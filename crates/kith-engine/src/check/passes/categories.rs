//! Defines the categories with their options, and the kinds of entity.

use super::{Declarations, Declared};
use crate::base::diagnostic::Report;
use crate::base::limits::MAX_OPTIONS;
use crate::check::Checker;
use crate::check::names::check_name;
use crate::check::vocabulary::OPTION_FIELDS;
use crate::ir::{DefList, Defined, Section};

pub(crate) fn define(checker: &mut Checker, declarations: &Declarations) {
    checker.defs.entities = declarations.of(Section::Entities).iter().map(|declared| declared.entry(())).collect();
    for declared in declarations.of(Section::Categories) {
        let before = checker.report.error_count();
        let options = options(declared, &mut checker.report);
        if !declared.is_sound || checker.report.error_count() > before {
            checker.names.unusable.insert(declared.symbol);
        }
        checker.defs.categories.push(declared.entry(options));
    }
    checker.names.add_options(&checker.defs.categories);
}

/// There may be none: a pack may leave a category for mods to fill.
fn options(declared: &Declared, report: &mut Report) -> DefList<()> {
    let mut options = Vec::new();
    for (name, body) in declared.body.entries("options", None, report) {
        if options.len() == MAX_OPTIONS {
            report.error(name.span, format!("{} has too many options: the limit is {MAX_OPTIONS}", declared.title()));
            break;
        }
        check_name(name.into(), report);
        body.check(&format!("the option `{name}`"), &OPTION_FIELDS, report);
        options.push(Defined { info: body.info_with_meta(name, report), def: () });
    }
    options
}
