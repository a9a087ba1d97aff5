//! Choosing the language that labels, docs and stories come in.

use std::sync::Arc;

use super::ruleset::Ruleset;
use super::society::Society;
use crate::text::{TranslatorFile, extend_file};

impl Ruleset {
    /// The same rules, with their labels, docs and stories in the language `tag`, such as `"de"` or `"pt-BR"`.
    ///
    /// A text that isn't translated falls back through `pt-BR`, `pt` and the rules' own words. The tag `""` gives
    /// those words. The rules are shared and not copied.
    ///
    /// ```
    /// use kith::{Loader, Pack, Section};
    ///
    /// let rules = r#"(traits: {"kind": (label: "Kind")})"#;
    /// let files = [("pack.ron", "(base: None)"), ("rules.ron", rules), ("lang/pt.ftl", "traits-kind = Gentil")];
    /// let rules = Loader::new(Pack::from_files("game", files)).load()?;
    /// # #[cfg(feature = "translations")]
    /// assert_eq!(rules.in_language("pt-BR").label(Section::Traits, "kind"), "Gentil");
    /// assert_eq!(rules.in_language("fi").label(Section::Traits, "kind"), "Kind");
    /// # Ok::<(), kith::Diagnostics>(())
    /// ```
    #[must_use]
    pub fn in_language(&self, tag: &str) -> Self {
        if self.language().unwrap_or_default() == tag {
            return self.clone();
        }
        Self(self.0.clone(), Arc::new(self.1.switched(tag, self.written())))
    }

    /// The language that was chosen, whether or not anything is translated into it. `None` for the rules' own words.
    pub fn language(&self) -> Option<&str> {
        self.1.tag.as_deref()
    }

    /// Each language that the pack or a mod has a file for, sorted by tag, with its name for itself:
    /// `("de", "Deutsch")`. Where no file gives that name, it is the tag.
    pub fn languages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.1.names.iter().map(|(tag, name)| (tag.as_str(), name.as_str()))
    }

    /// Brings up to date the file `old`, which translates the pack or mod that is shown as `folder` into `tag`.
    /// `None` if no such folder is loaded.
    #[doc(hidden)]
    pub fn translator_file(&self, folder: &str, tag: &str, old: &str) -> Option<TranslatorFile> {
        let merged = self.0.merged();
        let layer = merged.translations.iter().rposition(|layer| layer.shown == folder)?;
        let takes_the_rest = merged.translations[layer].is_pack || !merged.translations[layer].has_rules;
        Some(extend_file(old, tag, (layer, takes_the_rest), (merged, self.written(), &self.1.translations)))
    }
}

impl Society {
    /// Puts its [`rules`](Self::rules) and [tooltips](Self::tooltip) into a language, as [`Ruleset::in_language`] does.
    ///
    /// A society starts in the language of its rules, and keeps its own through reloads. The language changes no
    /// result, and is not saved or recorded.
    pub fn set_language(&mut self, tag: &str) {
        self.rules = self.rules.in_language(tag);
    }
}
