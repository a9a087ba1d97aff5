//! What fits where a formula holds an editor's cursor. Each method does nothing if the cursor is elsewhere.

mod members;

use super::Resolver;
use crate::base::{CURSOR, CompletionKind, Offer};
use crate::check::vocabulary::{Builtin, FUNCTIONS, NO_OPTION, SOURCES};
use crate::check::word_usage;
use crate::ir::{Section, Type, VarType, WORLD};
use crate::syntax::expression::{Ast, Form, Word};

/// A built-in function or source. Its detail is the first way to write it.
fn function(group: &'static str, name: &str) -> Offer {
    let usage = word_usage(group, name).unwrap_or_default();
    let detail = usage.lines().next().unwrap_or(name).to_owned();
    Offer { detail, ..Offer::word(name, CompletionKind::Function, group) }
}

impl Resolver<'_> {
    fn offer(&mut self, offers: Vec<Offer>) {
        self.report.offer(CURSOR, || offers);
    }

    /// Whether `ast` is the cursor, or a call whose name is.
    fn is_cursor(&self, ast: &Ast) -> bool {
        matches!(ast.form, Form::Name(text) | Form::Call(Word { text, .. }, _) if self.report.is_cursor(text))
    }

    /// Lets a call whose later values aren't typed yet be read as far as the cursor.
    pub(super) fn fill_out(&self, ast: &mut Ast) {
        if !(self.report.is_recovering() && ast.text.contains(CURSOR)) {
            return;
        }
        ast.fill_out_calls(&|name, given| {
            if let Some(table) = self.table(name) {
                return self.defs.tables.get(table.index).map_or(given, |table| table.def.keys.len());
            }
            let forms = word_usage("function", name).or_else(|| word_usage("source", name)).unwrap_or_default();
            let counts = forms.lines().filter(|form| !form.ends_with("()")).map(|form| form.split(',').count());
            counts.chain((name == "bond").then_some(2)).find(|count| *count >= given).unwrap_or(given)
        });
    }

    /// For any part of a formula that gives a number, a truth or an option.
    pub(super) fn offer_in_formula(&mut self, ast: &Ast, want: Option<Type>) {
        if !self.report.is_recovering() {
            return;
        }
        let category = want.filter(|ty| matches!(ty, Type::Category(_)));
        let offers = match &ast.form {
            Form::Name(CURSOR) if category.is_some() => {
                let holders = self.in_full(|this, owner| this.readable_members(owner, category));
                holders.into_iter().chain(keywords().into_iter().filter(|it| it.name == "if")).collect()
            }
            Form::Name(CURSOR) => [self.bare_names(), self.owners(), self.functions(), keywords()].concat(),
            Form::Call(Word { text: CURSOR, .. }, _) | Form::Loop(Word { text: CURSOR, .. }, ..) => self.functions(),
            Form::Member(owner, _) if self.is_cursor(owner) => self.owners(),
            Form::Member(owner, Word { text: CURSOR, .. }) => self.readable_members(owner, category),
            _ => return self.offer_in_bond(ast),
        };
        self.offer(offers);
    }

    /// For the characters of a `bond(a, b)` that has no dot after it yet.
    fn offer_in_bond(&mut self, ast: &Ast) {
        if let Form::Call(Word { text: "bond", .. }, arguments) = &ast.form {
            arguments.iter().filter_map(Ast::word).for_each(|name| _ = self.offer_characters(name, None));
        }
    }

    /// For the values of a call that has the wrong ones so far, as `sum(x.` has.
    pub(super) fn offer_in_arguments(&mut self, ast: &Ast) {
        if let Form::Call(_, arguments) = &ast.form
            && self.report.is_recovering()
            && let Some(typed) = arguments.iter().find(|argument| argument.text.contains(CURSOR))
        {
            self.typed(typed, None);
        }
    }

    /// For a place that takes a character or an entity, of the type `want` if any. Returns whether the cursor is there.
    pub(super) fn offer_characters(&mut self, name: Word, want: Option<VarType>) -> bool {
        let is_cursor = self.report.is_cursor(name.text);
        if is_cursor {
            self.offer(self.characters(want));
        }
        is_cursor
    }

    pub(super) fn offer_bonds(&mut self, ast: &Ast) {
        if self.is_cursor(ast) {
            self.offer(self.bonds());
        }
    }

    /// Only an aggregate can go through moods or memories, which are `copies`.
    pub(super) fn offer_sources(&mut self, ast: &Ast, allows_copies: bool) {
        if !self.is_cursor(ast) {
            return;
        }
        let fits = |name: &&str| match *name {
            "moods" | "memories" => allows_copies && self.context.mood.is_none(),
            "sample" => self.context.rolls.is_some(),
            "all" => !self.defs.entities.is_empty(),
            _ => true,
        };
        let group = self.context.group.iter().map(|group| Offer::variable(group, "the group of this event"));
        let sources = SOURCES.iter().map(|source| source.0).filter(fits).map(|name| function("source", name));
        self.offer(group.chain(sources).collect());
    }

    /// The options of a category, and the names in scope that hold one.
    pub(super) fn offer_options(&mut self, name: &str, category: u16) {
        if !self.report.is_cursor(name) {
            return;
        }
        let ty = Type::Category(category);
        let options = self.defs.categories[usize::from(category)].def.iter().map(|option| &option.info);
        let options = options.map(|it| Offer::name(&it.name, CompletionKind::Option, self.a_type(ty), it.span));
        let none = Offer { detail: "no option".into(), ..Offer::word(NO_OPTION, CompletionKind::Option, "name") };
        self.offer(options.chain([none]).chain(self.locals(Some(ty))).collect());
    }

    /// The parameters, `Let` names and blanks in scope, of the type `want` if any.
    fn locals(&self, want: Option<Type>) -> Vec<Offer> {
        let context = &self.context;
        let locals = context.locals.iter().rev().filter(|_| !context.is_constant).map(|(name, ty)| (name, *ty));
        let blanks = context.blanks.iter().map(|(name, blank)| (name, blank.map(|(_, ty)| ty)));
        let fitting = locals.chain(blanks).filter(|(_, ty)| want.is_none() || *ty == want);
        fitting.map(|(name, ty)| Offer::variable(name, ty.map(|ty| self.a_type(ty)).unwrap_or_default())).collect()
    }

    /// All that gives a value by its name alone.
    fn bare_names(&self) -> Vec<Offer> {
        let context = &self.context;
        let changes = !context.is_constant;
        let built_in =
            [("tick", changes), ("period", context.period.is_some()), ("change", changes && context.has_change)];
        let built_in =
            built_in.into_iter().filter(|(_, is_known)| *is_known).map(|(name, _)| Offer::variable(name, "a number"));
        let values = self.names.offers(Section::Values.spec().namespace, CompletionKind::Value);
        let values = values.filter(|(symbol, _)| symbol.kind == Section::Values).map(|(symbol, offer)| {
            match self.defs.values.get(symbol.index).filter(|_| !self.names.unusable.contains(&symbol)) {
                Some(value) => Offer { detail: format!("value = {}", value.def.value), ..offer },
                None => offer,
            }
        });
        self.locals(None).into_iter().chain(built_in).chain(values).collect()
    }

    fn characters(&self, want: Option<VarType>) -> Vec<Offer> {
        let fitting = self.context.characters.iter().filter(|it| want.zip(it.ty).is_none_or(|(want, ty)| want == ty));
        fitting.map(|it| Offer::variable(&it.name, it.ty.map(|ty| self.a_kind(ty)).unwrap_or_default())).collect()
    }

    fn bonds(&self) -> Vec<Offer> {
        let own = self.context.has_bond.then(|| Offer::variable("bond", "a bond"));
        let between = Offer { detail: "bond(a, b)".into(), ..Offer::word("bond", CompletionKind::Function, "name") };
        own.into_iter().chain((self.context.characters.len() > 1).then_some(between)).collect()
    }

    /// All that can stand before a dot.
    fn owners(&self) -> Vec<Offer> {
        if self.context.is_constant {
            return Vec::new();
        }
        let copy = self.context.mood.iter().map(|name| Offer::variable(name, self.visited_kind().a_noun()));
        let world = self.names.all(WORLD).next().map(|_| Offer::variable("world", "the world"));
        copy.chain(self.characters(None)).chain(self.bonds()).chain(world).collect()
    }

    /// The bands, tables and built-in functions that can be called here.
    fn functions(&self) -> Vec<Offer> {
        let context = &self.context;
        let fits = |builtin: Builtin| match builtin {
            _ if context.is_constant => builtin.is_maths(),
            Builtin::Random | Builtin::Chance | Builtin::Roll => context.rolls.is_some(),
            Builtin::About => context.mood.is_some(),
            _ => true,
        };
        let own = self.names.offers(Section::Bands.spec().namespace, CompletionKind::Function);
        let own = own.filter_map(|(symbol, offer)| {
            let keys = match symbol.kind {
                Section::Bands => "x".to_owned(),
                Section::Tables => self.shown_keys(&self.defs.tables.get(symbol.index)?.def.keys),
                _ => return None,
            };
            Some(Offer { detail: format!("{}({keys})", offer.name), ..offer })
        });
        own.chain(FUNCTIONS.iter().filter(|it| fits(it.1)).map(|it| function("function", it.0))).collect()
    }
}

/// The keywords that can start a formula.
fn keywords() -> Vec<Offer> {
    ["if", "not", "true", "false"].map(|word| Offer::word(word, CompletionKind::Keyword, "keyword")).into()
}
