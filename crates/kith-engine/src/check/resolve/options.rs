//! The options of categories, and looking them up in tables.

use super::Resolver;
use crate::base::diagnostic::Report;
use crate::base::{Bounds, Owner};
use crate::check::body::Body;
use crate::check::names::Symbol;
use crate::check::notes::{Meaning, note};
use crate::check::vocabulary::NO_OPTION;
use crate::ir::{Expr, Namespace, Op, Section, Type};
use crate::load::deleted_options;
use crate::syntax::expression::{self, Ast, Word};
use crate::syntax::{Node, NodeKind};

impl<'a> Resolver<'a> {
    fn category_name(&self, category: u16) -> &'a str {
        &self.defs.categories[usize::from(category)].info.name
    }

    /// "a number", "a condition" or "an option of `faith`".
    pub(super) fn a_type(&self, ty: Type) -> String {
        match ty {
            Type::Number => "a number".to_owned(),
            Type::Truth => "a condition".to_owned(),
            Type::Category(category) => format!("an option of `{}`", self.category_name(category)),
        }
    }

    /// The type that the field `category` gives. Without that field it is a number.
    pub(crate) fn declared_type(&mut self, body: &Body) -> Option<Type> {
        let Some(node) = body.get("category") else { return Some(Type::Number) };
        for (field, number) in ["min", "max", "terms", "factors"].iter().filter_map(|it| Some((it, body.get(it)?))) {
            self.report
                .error(number.span, format!("`{field}` is for numbers, but this holds an option"))
                .also(node.span, "it has a category");
        }
        Some(Type::Category(self.named(node, &[Section::Categories])?.index as u16))
    }

    /// The bounds and the `default` of what holds a value of this type. The type is unknown after an error.
    pub(crate) fn range_of(&mut self, ty: Option<Type>, body: &Body) -> (Bounds, Option<f64>) {
        let default = body.get("default");
        match ty {
            Some(ty @ Type::Category(category)) => {
                let max = self.defs.categories[usize::from(category)].def.len() as f64;
                (Bounds { min: 0.0, max }, default.map(|node| self.constant_of(node, ty).map_or(0.0, |it| it.value)))
            }
            Some(_) => self.range(body, false),
            None => (Bounds::OPEN, default.map(|_| 0.0)),
        }
    }

    /// What stands for a value that is left out: 0, or the option that the word `none` means.
    pub(crate) fn empty_value(&self, ty: Type) -> f64 {
        let Type::Category(category) = ty else { return 0.0 };
        self.names.option(category, NO_OPTION).map_or(0.0, f64::from)
    }

    pub(super) fn may_be_option(&self, ast: &Ast) -> bool {
        let is_variable =
            |name: &str| self.context.locals.iter().any(|it| it.0 == name) || self.context.blanks.contains_key(name);
        self.names.may_be_option(ast, &is_variable)
    }

    /// Whether a field holds what can't be checked without knowing its category.
    pub(super) fn names_an_option(&self, node: &Node) -> bool {
        let NodeKind::Text(text) = &node.kind else { return false };
        expression::parse(text, &mut Report::new()).is_some_and(|ast| self.may_be_option(&ast))
    }

    /// The number of the option of this name.
    pub(crate) fn option(&mut self, category: u16, Word { text, span }: Word) -> Option<u16> {
        self.offer_options(text, category);
        let found = self.names.option(category, text);
        if let Some(number) = found {
            note(self.notes, Word { text, span }, || match number {
                0 => Meaning::BuiltIn("name"),
                _ => Meaning::Option(self.defs.categories[usize::from(category)].info.name.clone()),
            });
        }
        let symbol = Symbol { kind: Section::Categories, index: category.into() };
        if found.is_some() || self.names.unusable.contains(&symbol) || self.context.is_incomplete {
            return found;
        }
        let name = self.category_name(category);
        let elsewhere = self.names.category_with(text).map(|other| self.category_name(other));
        let error = self.report.error(span, format!("`{text}` is no option of the category `{name}`"));
        if let Some(deletion) = self.names.deleted.get(&(deleted_options(name), text.to_owned())) {
            error.label(format!("a mod or pack deleted the option `{text}`")).also(*deletion, "deleted here");
            error.help("take out that `Delete`, or also change or delete what uses the name here");
            return None;
        }
        if let Some(other) = elsewhere {
            error.label(format!("it is an option of `{other}`"));
        }
        let options = self.defs.categories[usize::from(category)].def.iter().map(|option| &*option.info.name);
        let ty = Some(Type::Category(category));
        let locals = self.context.locals.iter().filter(|local| local.1 == ty).map(|local| local.0.as_str());
        error.suggest_or_list(text, options.chain(locals).chain([NO_OPTION]));
        None
    }

    /// What to say of an option's name that stands where no category is expected.
    pub(super) fn option_hint(&self, name: &str) -> Option<String> {
        let category = self.category_name(self.names.category_with(name)?);
        Some(format!(
            "`{name}` is an option of `{category}`, but nothing here expects one; compare it with, or store it in, something that has `category: \"{category}\"`"
        ))
    }

    /// Reports an option where something else goes, or the reverse.
    pub(super) fn misplaced_option(&mut self, ast: &Ast, found: Type, want: Type) {
        let message = format!("expected {}, found {}", self.a_type(want), self.a_type(found));
        let error = self.report.error(ast.span, message);
        match (found, want) {
            (Type::Category(_), Type::Number) => error.help(
                "options are only compared with `==` and `!=`, stored and looked up; a table gives a number for each",
            ),
            (Type::Category(_), Type::Truth) => {
                error.help(format!("compare it with an option: `{} != none`", ast.text))
            }
            (Type::Category(_), _) => {
                error.help("options of different categories don't mix, even where they share a name")
            }
            _ => error.help("an option is written by its name"),
        };
    }

    pub(super) fn table(&self, name: &str) -> Option<Symbol> {
        self.names.get(Namespace::Bare, name).filter(|symbol| symbol.kind == Section::Tables)
    }

    /// What stands between the brackets in an example of a table's use.
    pub(super) fn shown_keys(&self, keys: &[Option<u16>]) -> String {
        let shown =
            |(key, who): (&Option<u16>, &str)| key.map_or(who.to_owned(), |it| self.category_name(it).to_uppercase());
        keys.iter().zip(["a", "b"]).map(shown).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn look_up(&mut self, ast: &Ast, name: Word, table: Symbol, arguments: &[Ast]) -> Option<Expr> {
        self.note(name, Meaning::Definition(Section::Tables));
        self.totals.read.insert(table);
        let keys = &self.defs.tables.get(table.index).filter(|_| !self.names.unusable.contains(&table))?.def.keys;
        if arguments.len() != keys.len() {
            return self.misused(ast, name, &format!("`{}({})`", name.text, self.shown_keys(keys)));
        }
        let op = if keys.contains(&None) {
            self.changing(ast.span, ast.text)?;
            Op::TraitSum(table.index, Owner::of(&self.each(arguments, Self::character)?))
        } else {
            let options =
                self.each(arguments.iter().zip(keys), |this, (it, key)| this.typed(it, key.map(Type::Category)));
            Op::Lookup(table.index, options?.into())
        };
        Some(Expr::number(op, ast.span))
    }
}
