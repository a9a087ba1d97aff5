//! A number and what makes it up, in words for a player.

use std::fmt;

use super::name::Name;
use super::society::Society;
use super::tooltip_rows::{Row, Rows, Source};
use crate::base::limits::TOOLTIP_LINES;
use crate::base::{CharacterId, Error, Owner, Subject};
use crate::eval::walker::Walker;
use crate::explain::rounded;
use crate::ir::{Info, Member, Part, Reading, SlotKind, Type};
use crate::sim::told::told_options;
use crate::text::{Phrase, Scene, StoryPart, Value, as_label, joined};

/// What a player is told of a stat, a score or the like. Get one from [`Society::tooltip`].
///
/// Its `Display` is the heading and then each line. All its texts are plain: escape them for whatever shows them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tooltip {
    /// The label with the value, such as "Morale 45".
    pub heading: String,
    /// The label alone.
    pub label: String,
    /// Its description.
    pub doc: Option<String>,
    /// The number. A flag or an option gives 1 if there is one, and else 0.
    pub value: f64,
    /// What is added, then the factors, and then what the range cuts off. What has no effect is left out.
    pub lines: Vec<TooltipLine>,
}

/// One term, factor, mood or memory of a [`Tooltip`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TooltipLine {
    /// The whole line, such as "Grieving for Maeve -5, 2 days left".
    pub text: String,
    /// Its first part, such as "Grieving for Maeve".
    pub label: String,
    /// What it adds, or for a factor what it multiplies by.
    pub value: f64,
    /// Whether it multiplies the lines before it.
    pub is_factor: bool,
    /// For a mood or memory that will end.
    pub ticks_left: Option<u64>,
    /// Whom a mood or memory is about. That character may be gone.
    pub about: Option<CharacterId>,
}

impl fmt::Display for Tooltip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.heading)?;
        self.lines.iter().try_for_each(|line| write!(f, "\n{}", line.text))
    }
}

/// A difference smaller than this comes of rounding.
const NEGLIGIBLE: f64 = 1e-9;

impl Society {
    /// Tells a player of anything that the subject has, in the society's [language](Self::set_language).
    ///
    /// A stat or a computed attribute lists its terms and factors, with a sum of moods or memories opened into those.
    /// A score lists its memories and its standing part. What is hidden is gathered in one line. It needs no history.
    ///
    /// ```
    /// use kith::{Character, Ruleset, Society};
    ///
    /// let mut society = Society::new(Ruleset::builtin("elves")?, 7);
    /// let ada = society.spawn(Character::new("Ada"))?;
    /// society.give(ada, "grieving")?;
    /// assert_eq!(society.tooltip(ada, "morale")?.to_string(), "Morale 45\nBase +50\nGrieving -5, 2 days left");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown, or the name is hidden; if it gives no finite number; or if the answer
    /// takes more work than the limits allow.
    pub fn tooltip(&self, subject: impl Into<Subject>, name: impl Name) -> Result<Tooltip, Error> {
        let expected = [
            "attribute, stat, trait, activity or mood",
            "score, tier, affix, origin, memory, bond attribute or bond stat",
            "world attribute or stat",
        ];
        let (owner, defs, language) = (self.locate(subject.into())?, self.rules.written(), &*self.rules.1);
        let (member, info) = self.member(owner.scope(), name.key(), expected, |it| Some((it, self.info_of(it)?)))?;
        self.check_owner(owner, member)?;
        if info.hidden {
            return Err(self.wrong_use(name.key(), "is hidden, and so has no tooltip"));
        }
        let (value, rows) = self.ask(owner, |walker| self.take_apart(walker, owner, member))?;
        if !value.is_finite() {
            return Err(Error::NotFinite { name: info.name.to_string() });
        }
        let label = self.label_for(owner, info, None);
        let has_worth = member.slot().is_some_and(|slot| slot.kind.has_copies());
        let (shown, value) = match defs.type_of(member) {
            ty @ Type::Category(_) => match defs.option(ty, value) {
                Some(option) => (Some(language.label(option).to_owned()), 1.0),
                None => (Some(language.word(&Phrase::NONE)), 0.0),
            },
            Type::Truth if !has_worth => (None, value),
            _ => (Some(self.number_for_players(value)), value + 0.0),
        };
        let heading = shown.map_or_else(|| label.clone(), |shown| self.line_text(&label, &shown, None));
        let doc = language.doc(info).map(str::to_owned);
        Ok(Tooltip { heading, label, doc, value, lines: self.lines(owner, rows) })
    }

    fn info_of(&self, member: Member) -> Option<&Info> {
        match member {
            Member::Slot(slot) => self.rules.written().info(slot),
            Member::Stat(stat) => Some(&self.rules.written().stats[stat].info),
        }
    }

    fn take_apart(&self, walker: &mut Walker<'_>, owner: Owner, member: Member) -> (f64, Vec<Row<'_>>) {
        let defs = self.rules.written();
        let (value, stat) = match member {
            Member::Stat(stat) => (walker.stat(stat, owner), Some(stat)),
            Member::Slot(slot) => {
                let reading = if slot.kind.has_copies() { Reading::Value } else { Reading::Plain };
                (walker.read(owner, slot, reading), defs.attribute(slot).and_then(|it| it.formula))
            }
        };
        let mut rows = Rows { defs, walker, rows: Vec::new() };
        if let Some(stat) = stat.filter(|_| defs.type_of(member) == Type::Number).map(|stat| &defs.stats[stat].def) {
            rows.terms(&stat.formula, 1.0);
            rows.factors(&stat.formula);
            let whole = rows.walker.formula(&stat.formula);
            let bounds = member.slot().and_then(|slot| defs.attribute(slot)).map_or(stat.bounds, |it| it.bounds);
            rows.add(&Phrase::LIMIT, bounds.limit(whole) - whole);
            rows.add(&Phrase::PENDING, value - bounds.limit(whole));
        } else if let Some(slot) = member.slot().filter(|slot| slot.kind.has_copies()) {
            rows.copies(owner, 1.0, None, |it| it == slot);
        } else if let Some(slot) = member.slot().filter(|slot| slot.kind == SlotKind::Score) {
            let (score, stored) = (&defs.scores[slot.index()].def, rows.walker.read(owner, slot, Reading::Stored));
            rows.add(&Phrase::BASE, stored);
            rows.copies(owner, 1.0, None, |it| defs.memories[it.index()].def.score == Some(slot.index()));
            let (standing, product) = (rows.walker.standing(owner, slot.index()), rows.product(&score.standing));
            if standing != 0.0 && score.standing.terms.is_empty() {
                rows.add(&Phrase::OTHER, standing);
            } else if standing != 0.0 {
                rows.terms(&score.standing, product);
            }
            let whole: f64 = rows.rows.iter().map(|row| row.value).sum();
            rows.add(&Phrase::LIMIT, score.bounds.clamp(whole) - whole);
        }
        (value, rows.rows)
    }

    /// Leaves out what has no effect, and gathers what has no label that a player may see.
    fn lines(&self, owner: Owner, mut rows: Vec<Row<'_>>) -> Vec<TooltipLine> {
        let is_factor = |row: &Row| matches!(row.source, Source::Factor(_));
        let effect = |row: &Row| (row.value - f64::from(is_factor(row))).abs();
        rows.retain(|row| row.value.is_finite() && effect(row) > NEGLIGIBLE);
        if let [Row { source: Source::Term(Part { is_unnamed: true, .. }) | Source::Phrase(_), .. }] = rows[..] {
            return Vec::new();
        }
        let mut strongest: Vec<usize> = (0..rows.len()).collect();
        strongest.sort_by(|&a, &b| effect(&rows[b]).total_cmp(&effect(&rows[a])));
        strongest.truncate(TOOLTIP_LINES);

        let language = &*self.rules.1;
        let [mut terms, mut factors, mut last] = [const { Vec::new() }; 3];
        let (mut hidden_sum, mut hidden_product) = (0.0, 1.0);
        for (at, row) in rows.iter().enumerate() {
            let (label, ticks_left, about) = match row.source {
                Source::Phrase(phrase) => (Some(language.word(phrase)), None, None),
                _ if !strongest.contains(&at) => (None, None, None),
                Source::Term(part) | Source::Factor(part) => (self.part_label(owner, part), None, None),
                Source::Copy { slot, owner, about, ticks_left } => {
                    let info = self.rules.written().info(slot).filter(|info| !info.hidden);
                    (info.map(|info| self.label_for(owner, info, about)), ticks_left, about)
                }
            };
            let list = match row.source {
                Source::Factor(_) => &mut factors,
                Source::Phrase(phrase) if phrase.is(&Phrase::LIMIT) || phrase.is(&Phrase::PENDING) => &mut last,
                _ => &mut terms,
            };
            match label {
                Some(label) => {
                    list.push(TooltipLine { about, ..self.line(label, row.value, is_factor(row), ticks_left) })
                }
                None if is_factor(row) => hidden_product *= row.value,
                None => hidden_sum += row.value,
            }
        }
        let other = |value, is_factor| self.line(language.word(&Phrase::OTHER), value, is_factor, None);
        terms.extend((f64::abs(hidden_sum) > NEGLIGIBLE).then(|| other(hidden_sum, false)));
        factors.extend((f64::abs(hidden_product - 1.0) > NEGLIGIBLE).then(|| other(hidden_product, true)));
        [terms, factors, last].concat()
    }

    /// A part with no label goes by that of the member which it is named after, or else by its name.
    fn part_label(&self, owner: Owner, part: &Part) -> Option<String> {
        if part.hidden || part.is_unnamed {
            return (!part.hidden).then(|| self.rules.1.word(&Phrase::BASE));
        }
        self.translated(owner, part, None).or_else(|| part.label.clone()).or_else(|| {
            let namesake =
                self.rules.program().bindings.get(part.name.as_str()).and_then(|it| it.member(owner.scope()));
            match namesake.and_then(|member| self.info_of(member)) {
                Some(info) => (!info.hidden).then(|| self.label_for(owner, info, None)),
                None => Some(as_label(&part.name)),
            }
        })
    }

    /// A definition's label for this owner. Of someone who is gone, it says nothing.
    fn label_for(&self, owner: Owner, info: &Info, about: Option<CharacterId>) -> String {
        let language = &*self.rules.1;
        let own = || info.label.clone().unwrap_or_else(|| info.name.replace('_', " "));
        let translated = self.translated(owner, info, None);
        let Some((about, name)) = about.and_then(|id| Some((id, self.name(id).ok()?))) else {
            return translated.unwrap_or_else(own);
        };
        self.translated(owner, info, Some(about)).unwrap_or_else(|| match (translated, &info.label_about) {
            (None, Some(pieces)) => self.in_scene(owner, Some(about), |scene| self.named(&scene.own_words(pieces))),
            (label, _) => {
                let label = label.unwrap_or_else(own);
                self.in_scene(owner, Some(about), |scene| {
                    language.say(&Phrase::ABOUT, &|variable| match variable {
                        "label" => Some(Value::text(&label)),
                        "about" => Some(Value::text(name)),
                        _ => scene.variable(variable).filter(|_| variable.starts_with("about_")),
                    })
                })
            }
        })
    }

    /// The translated label of an `Info` or a `Part`, or with `about` its attribute of that name.
    fn translated<T>(&self, owner: Owner, item: &T, about: Option<CharacterId>) -> Option<String> {
        let attribute = if about.is_some() { "about" } else { "" };
        let parts =
            self.in_scene(owner, about, |scene| self.rules.1.translated(item, attribute, &|it| scene.variable(it)));
        Some(self.named(&parts?))
    }

    fn in_scene<T>(&self, owner: Owner, about: Option<CharacterId>, tell: impl FnOnce(&Scene) -> T) -> T {
        let characters: Vec<CharacterId> = owner.characters().map(|row| self.state.id(row)).collect();
        let options = told_options(&self.state, &self.outbox.told_attributes, &characters, about.as_slice());
        let mut scene = Scene::new(&self.rules.1, self.rules.written(), characters.len(), about.is_some());
        scene.characters = &characters;
        scene.about = about;
        scene.options = options.as_ref();
        tell(&scene)
    }

    fn named(&self, parts: &[StoryPart]) -> String {
        joined(parts, |id| self.name(id).unwrap_or_default())
    }

    fn line(&self, label: String, value: f64, is_factor: bool, ticks_left: Option<u64>) -> TooltipLine {
        let sign = match (is_factor, value > 0.0) {
            (true, _) => "×",
            (false, true) => "+",
            (false, false) => "",
        };
        let text = self.line_text(&label, &format!("{sign}{}", self.number_for_players(value)), ticks_left);
        TooltipLine { text, label, value, is_factor, ticks_left, about: None }
    }

    fn line_text(&self, label: &str, value: &str, ticks_left: Option<u64>) -> String {
        let language = &*self.rules.1;
        let counted =
            |phrase, count: u64| language.say(phrase, &|name| (name == "count").then(|| Value::number(count as f64)));
        let left = ticks_left.map(|ticks| match self.rules.ticks_per_day() {
            Some(day) if ticks < day => language.word(&Phrase::TODAY),
            Some(day) => counted(&Phrase::DAYS, (ticks + day / 2) / day.max(1)),
            None => counted(&Phrase::TICKS, ticks),
        });
        language.say(if left.is_some() { &Phrase::TIMED } else { &Phrase::LINE }, &|name| match name {
            "label" => Some(Value::text(label)),
            "value" => Some(Value::text(value)),
            "left" => left.as_ref().map(Value::text),
            _ => None,
        })
    }

    /// To two decimals, unless that would leave nothing of it.
    fn number_for_players(&self, value: f64) -> String {
        let short = libm::round(value * 100.0) / 100.0;
        self.rules.1.with_decimal_mark(&rounded(if short == 0.0 || !short.is_finite() { value } else { short }))
    }
}
