//! Errors for names that mean nothing where they stand, with the best guess at what was meant.

use super::Resolver;
use crate::base::Scope;
use crate::base::diagnostic::{listing, near_miss};
use crate::base::limits::MAX_DIAGNOSTICS;
use crate::check::names::Symbol;
use crate::check::vocabulary::{BARE_NAMES, FUNCTIONS, SOURCES, built_in_members, function, meaning};
use crate::ir::{BOND, CHARACTER, Namespace, Section, WORLD};
use crate::syntax::expression::{Ast, Word};

/// How messages speak of whatever has things in this scope.
pub(crate) fn holder(scope: Scope) -> &'static str {
    match scope {
        Scope::Entity => "an entity",
        Scope::Character => "a character",
        Scope::Bond => "a bond",
        Scope::World => "the world",
    }
}

impl Resolver<'_> {
    /// How a definition is read from here.
    fn spelling(&self, namespace: Namespace, symbol: Symbol, name: &str) -> Option<String> {
        Some(match (namespace, symbol.kind) {
            (Namespace::Of(Scope::Character), _) => format!("{}.{name}", self.context.someone()),
            (Namespace::Of(Scope::Bond), _) if self.context.has_bond => format!("bond.{name}"),
            (Namespace::Of(Scope::Bond), _) => format!("bond({}, y).{name}", self.context.someone()),
            (Namespace::Of(Scope::World), _) => format!("world.{name}"),
            (Namespace::Events, _) => format!("since({name})"),
            (Namespace::Rules | Namespace::Categories, _) => return None,
            (Namespace::Entities, _) => format!("count(all({name}))"),
            (_, Section::Tables) => format!("{name}(...)"),
            (_, Section::Bands) => format!("{name}(x)"),
            (_, Section::Spaces) => format!("gap({name})"),
            _ => name.to_owned(),
        })
    }

    /// How to read what has this name after a dot, if that can be written here just as it stands.
    fn full_spelling(&self, name: &str) -> Option<String> {
        let (namespace, symbol, _) = self.names.anywhere(name).filter(|_| !self.context.is_constant)?;
        let has_owner = match namespace {
            Namespace::Of(Scope::Character) => !self.context.characters.is_empty(),
            Namespace::Of(Scope::Bond) => self.context.has_bond,
            _ => namespace == WORLD,
        };
        self.spelling(namespace, symbol, name).filter(|_| has_owner)
    }

    /// What has this name elsewhere, and how to write that.
    fn elsewhere(&self, name: &str) -> Option<String> {
        let (namespace, symbol, _) = self.names.anywhere(name)?;
        let spelling = self.spelling(namespace, symbol, name)?;
        let whose = if let Namespace::Of(scope) = namespace { format!(" of {}", holder(scope)) } else { String::new() };
        let advice = if self.context.is_constant && !matches!(symbol.kind, Section::Bands | Section::Tables) {
            "but only values can be read here".to_owned()
        } else {
            format!("so write `{spelling}`")
        };
        Some(format!("`{name}` is {}{whose}, {advice}", symbol.kind.a_noun()))
    }

    /// The spelling of a near miss among the things that follow a dot.
    fn near_member(&self, name: &str) -> Option<String> {
        if self.context.is_constant || self.report.error_count() > MAX_DIAGNOSTICS {
            return None;
        }
        [CHARACTER, BOND, WORLD].into_iter().find_map(|namespace| {
            let meant = near_miss(name, self.names.all(namespace).map(|(name, _)| name))?;
            self.spelling(namespace, self.names.get(namespace, meant)?, meant)
        })
    }

    pub(super) fn not_a_number<T>(&mut self, Word { text, span }: Word) -> Option<T> {
        let (what, member) = match text {
            _ if self.context.mood.as_deref() == Some(text) => (self.visited_kind().a_noun(), "value"),
            "bond" => ("a bond".to_owned(), "NAME"),
            "world" => ("the world".to_owned(), "NAME"),
            _ => (self.a_kind(self.variable(text).and_then(|var| self.type_of(var)).unwrap_or_default()), "NAME"),
        };
        let error = self.report.error(span, format!("`{text}` is {what}, not a number or a condition"));
        error.help(format!("say what to read from it: `{text}.{member}`"));
        None
    }

    pub(super) fn unknown_name<T>(&mut self, name: Word) -> Option<T> {
        let Word { text, span } = name;
        match text {
            _ if self.context.is_incomplete => return None,
            "bond" | "world" => return self.not_a_number(name),
            "self" | "other" => return self.unknown_character(name),
            _ => {}
        }
        let is_source = meaning(&SOURCES, text).is_some() || self.context.group.as_deref() == Some(text);
        let hint = match text {
            "period" => Some("`period` is known only in a rule that runs every so many ticks".into()),
            "change" => Some("`change` is known only in the `changes` of a score".into()),
            _ if is_source => Some(format!("`{text}` is a source of characters; to count one, write `count(SOURCE)`")),
            _ => self
                .option_hint(text)
                .or_else(|| self.elsewhere(text))
                .or_else(|| function(text).map(|(_, usage)| format!("write {usage}"))),
        };
        let candidates = || {
            let fixed = BARE_NAMES.into_iter().chain(["true", "false"]);
            self.context.number_names().chain(self.names.of_kind(Section::Values)).chain(fixed)
        };
        let is_shown = self.report.error_count() <= MAX_DIAGNOSTICS;
        let member = (is_shown && near_miss(text, candidates()).is_none()).then(|| self.near_member(text)).flatten();
        let meant = if hint.is_some() { Some(text) } else { member.as_deref().and_then(|it| it.rsplit('.').next()) };
        let meant = meant.and_then(|meant| self.full_spelling(meant));
        let error = self.report.error(span, format!("unknown name `{text}`"));
        if !self.names.explain_deletion(text, error) {
            if let Some(meant) = meant {
                error.respell(text, &meant);
            }
            match hint.or(member.map(|spelling| format!("did you mean `{spelling}`?"))) {
                Some(hint) => error.help(hint),
                None => error.label("no value has this name").suggest(text, candidates()),
            };
        }
        None
    }

    pub(super) fn unknown_character<T>(&mut self, Word { text, span }: Word) -> Option<T> {
        let context = &self.context;
        if context.is_incomplete {
            return None;
        }
        let error = self.report.error(span, format!("there is nobody called `{text}` in {}", context.place));
        match &context.characters[..] {
            [] => error.label("no character is in scope here"),
            [one] => error.label(format!("the only character here is `{}`", one.name)),
            all => error.label(format!("the characters here are {}", listing(all, "and"))),
        };
        match text {
            _ if context.is_constant => error,
            _ if context.group.as_deref() == Some(text) => {
                error.help(format!("`{text}` is a group; go through it with `x in {text}`"))
            }
            "self" | "other" if context.place.contains("event") => error.help("an event names its own `participants`"),
            "other" if context.place.contains("stat") => error.help("a stat about two characters needs `of: Bond`"),
            "other" if context.place.contains("rule") => {
                error.help("`other` comes with a trigger for pairs, such as `Nearby` or `Bonds`")
            }
            _ => error.suggest(text, context.characters.iter().map(AsRef::as_ref).chain(["bond", "world"])),
        };
        None
    }

    pub(super) fn unknown_member<T>(&mut self, owner: &Ast, Word { text, span }: Word) -> Option<T> {
        let scope = owner.owner_scope();
        // A misspelt `bond` or `world` has its own error, and what follows it may well be right.
        let is_stranger = scope == Scope::Character && owner.word().is_none_or(|it| self.variable(it.text).is_none());
        if is_stranger && (self.names.anywhere(text).is_some() || built_in_members(Scope::Bond).any(|it| it.0 == text))
        {
            return None;
        }
        let built_in = built_in_members(scope).map(|(name, _)| name);
        let is_local = self.context.number_names().any(|name| name == text);
        let hint = if is_local { Some(format!("write `{text}` alone")) } else { self.elsewhere(text) };
        let ty = owner.word().and_then(|it| self.type_of(self.variable(it.text)?));
        let whose = ty.map_or(holder(scope).to_owned(), |ty| self.a_kind(ty));
        let error = self.report.error(span, format!("{whose} has no `{text}`"));
        if !self.names.explain_deletion(text, error) {
            let candidates = self.names.all(Namespace::Of(scope)).map(|(name, _)| name).chain(built_in);
            match hint {
                Some(hint) => error.help(hint),
                None => error.suggest_or_list(text, candidates),
            };
        }
        None
    }

    /// For something that should have been `owner.name`.
    pub(super) fn lacks_owner<T>(&mut self, ast: &Ast, wanted: &str, kinds: &[Section]) -> Option<T> {
        let hint = self.names.anywhere(ast.text).filter(|(_, symbol, _)| kinds.contains(&symbol.kind));
        let hint = hint.and_then(|(namespace, symbol, _)| self.spelling(namespace, symbol, ast.text));
        let meant = self.full_spelling(ast.text);
        match hint {
            Some(spelling) => {
                let error = self.report.error(ast.span, format!("whose `{}` is meant?", ast.text));
                error.help(format!("write `{spelling}`"));
                if let Some(meant) = meant { error.respell(ast.text, &meant) } else { error }
            }
            None => self
                .report
                .error(ast.span, format!("expected {wanted}, found `{}`", ast.text))
                .help("write whose it is, a dot, and its name"),
        };
        None
    }

    pub(super) fn unknown_function<T>(&mut self, name: Word) -> Option<T> {
        let Word { text, span } = name;
        let hint = match (text, meaning(&SOURCES, text)) {
            ("bond", _) => return self.not_a_number(Word { text: "bond", span }),
            ("all", _) if self.defs.entities.is_empty() => {
                Some("write `not any(x in SOURCE where not CONDITION)`".into())
            }
            (_, Some(usage)) => {
                let error = self.report.error(span, format!("`{text}` is a source, not a number or a condition"));
                error.help(format!("write `count({usage})` or `any({usage})`"));
                return None;
            }
            ("average" | "avg", _) => Some("write `mean(NUMBER for x in SOURCE)`".into()),
            ("log", _) => Some("the natural logarithm is `ln(x)`".into()),
            _ => self.elsewhere(text),
        };
        let error = self.report.error(span, format!("unknown function or band `{text}`"));
        if !self.names.explain_deletion(text, error) {
            match hint {
                Some(hint) => error.help(hint),
                None => error.suggest(
                    text,
                    self.names
                        .of_kind(Section::Bands)
                        .chain(self.names.of_kind(Section::Tables))
                        .chain(FUNCTIONS.map(|it| it.0)),
                ),
            };
        }
        None
    }
}
