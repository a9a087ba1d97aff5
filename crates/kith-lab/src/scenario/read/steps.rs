//! Reads steps.

use kith::Section;
use kith::tooling::{Fields, Node, NodeKind, Span, Text};

use super::values::Receiver;
use super::{ScenarioReader, Wanted};
use crate::scenario::limits::{MAX_STEPS, MAX_TICKS};
use crate::scenario::{Fate, Gift, PlaceSpec, Step, StepAction, Value, Who};

/// Each step's name, and the names of its arguments in order.
const STEPS: [(&str, &[&str]); 28] = [
    ("Run", &["ticks"]),
    ("Expect", &["who", "that"]),
    ("Spawn", &[]),
    ("Populate", &[]),
    ("Remove", &["who"]),
    ("Away", &["who"]),
    ("Back", &["who"]),
    ("Retire", &["who"]),
    ("Forget", &["who"]),
    ("Move", &["who", "to", "zone"]),
    ("LeaveMap", &["who"]),
    ("Activity", &["who", "activity"]),
    ("Set", &["who", "what", "to"]),
    ("Add", &["who", "what", "amount"]),
    ("SetScore", &["owner", "other", "score", "to"]),
    ("Give", &["who", "what", "scale", "about", "ticks", "stack"]),
    ("Clear", &["who", "what", "about"]),
    ("Fire", &["event", "with", "parameters"]),
    ("Routine", &["who", "routine"]),
    ("Place", &["who", "name", "at"]),
    ("Repeat", &["times", "steps"]),
    ("Reload", &["mods"]),
    ("SaveAndLoad", &[]),
    ("ExpectClose", &["who", "value", "to", "within"]),
    ("ExpectGone", &["who"]),
    ("ExpectEvent", &["kind", "name", "characters", "count", "overall"]),
    ("ExpectNoEvent", &["kind", "name", "characters", "overall"]),
    ("ExpectRefused", &["event", "characters", "requirement", "overall"]),
];

/// Adds to a total, and tells whether that is what took it past `limit`.
fn passes(total: &mut u64, more: u64, limit: u64) -> bool {
    let before = *total;
    *total = before.saturating_add(more);
    before <= limit && *total > limit
}

impl ScenarioReader<'_> {
    /// Reads steps that will be played `times` times.
    pub(super) fn steps(&mut self, list: &Node, times: u64) -> Vec<Step> {
        self.each(list, |reader, step| reader.step(step, times))
    }

    fn step(&mut self, node: &Node, times: u64) -> Option<Step> {
        let name = self.variant(node, "step", &STEPS.map(|(name, _)| name))?;
        let span = node.name()?.span;
        self.count_steps(times, span);
        let action = if matches!(name, "Spawn" | "Populate") {
            if times > 1 {
                self.report
                    .error(span, format!("`{name}` can't be repeated"))
                    .help("names are unique within a scenario");
            }
            StepAction::Spawn(if name == "Spawn" { self.character(node) } else { self.population(node) }?.into())
        } else {
            let (_, parameters) = STEPS.iter().find(|(known, _)| *known == name)?;
            let call = node.call(parameters, &mut self.report)?;
            match name {
                "Run" => self.run(&call, times),
                "Repeat" => self.repeat(&call, times),
                "Fire" => self.fire(&call),
                "SetScore" => self.set_score(&call),
                "Reload" => self.reload(&call),
                "SaveAndLoad" => Some(StepAction::SaveAndLoad),
                _ if name.starts_with("Expect") => self.expectation(name, &call).map(StepAction::Expect),
                _ => self.change(name, &call),
            }?
        };
        Some(Step { span, action })
    }

    fn count_steps(&mut self, more: u64, span: Span) {
        if passes(&mut self.steps, more, MAX_STEPS) {
            self.report.error(span, format!("too many steps: the limit is {MAX_STEPS}, repeats included"));
        }
    }

    fn run(&mut self, call: &Fields, times: u64) -> Option<StepAction> {
        let node = call.require("ticks", &mut self.report)?;
        let ticks = self.count(node, 0)?;
        if passes(&mut self.ticks, ticks.saturating_mul(times), MAX_TICKS) {
            self.report.error(node.span, format!("too many ticks: the limit is {MAX_TICKS}, repeats included"));
        }
        Some(StepAction::Run(ticks))
    }

    fn repeat(&mut self, call: &Fields, outer: u64) -> Option<StepAction> {
        let times = self.required(call, "times", |reader, times| reader.count(times, 0));
        let in_all = outer.saturating_mul(times.unwrap_or(1));
        let before = self.mods.clone();
        let steps = self.required(call, "steps", |reader, steps| Some(reader.steps(steps, in_all)))?;
        if times == Some(0) {
            self.use_mods(before);
        }
        Some(StepAction::Repeat(times.unwrap_or(0), steps.into()))
    }

    fn reload(&mut self, call: &Fields) -> Option<StepAction> {
        let mods = self.required(call, "mods", Self::texts)?;
        self.mentions.iter_mut().for_each(|mentions| mentions.reloads.push(mods.clone()));
        self.use_mods(mods.clone());
        Some(StepAction::Reload(mods))
    }

    fn use_mods(&mut self, mods: Vec<Text>) {
        self.mods = mods;
        self.in_force = None;
        self.constants.clear();
    }

    fn fire(&mut self, call: &Fields) -> Option<StepAction> {
        let event = self.required(call, "event", Self::event);
        call.get("with").into_iter().for_each(|with| self.want_words(with, &["Everyone"]));
        self.want(call.get("with"), || Wanted::Character);
        let with = match call.get("with") {
            Some(with) if with.is_word("Everyone") => Some(None),
            Some(with) => self.texts(with).map(Some),
            None => Some(Some(Vec::new())),
        };
        let receiver = Receiver::ParameterOf(event.as_deref().unwrap_or_default());
        let parameters = call.get("parameters").map(|map| self.values(map, receiver)).unwrap_or_default();
        Some(StepAction::Fire { event: event?, with: with?, parameters })
    }

    fn set_score(&mut self, call: &Fields) -> Option<StepAction> {
        let [owner, other, score] = ["owner", "other", "score"].map(|name| self.required(call, name, Self::text));
        self.note_name(score.as_ref(), &[Section::Scores]);
        ["owner", "other"].into_iter().for_each(|end| self.want(call.get(end), || Wanted::Character));
        let to = self.required(call, "to", Self::amount);
        Some(StepAction::Set { who: Who::Bond(owner?, other?), what: score?, to: Value::Number(to?) })
    }

    /// Reads a step that changes its `who`.
    fn change(&mut self, name: &str, call: &Fields) -> Option<StepAction> {
        let who = self.required(call, "who", |reader, who| reader.who(who, false));
        Some(match name {
            "Remove" => StepAction::Remove(who?),
            "Away" => StepAction::Fate(who?, Fate::Away),
            "Back" => StepAction::Fate(who?, Fate::Back),
            "Retire" => StepAction::Fate(who?, Fate::Retire),
            "Forget" => StepAction::Forget(who?),
            "LeaveMap" => StepAction::Move { who: who?, to: PlaceSpec::Nowhere, zone: None },
            "Move" => {
                let to = self.required(call, "to", Self::place);
                let zone = self.optional(call, "zone", Self::zone);
                StepAction::Move { who: who?, to: to?, zone }
            }
            "Activity" => {
                let activity = self.required(call, "activity", Self::activity);
                StepAction::Activity(who?, activity?)
            }
            "Routine" => {
                let routine = call.get("routine").map_or(Some(None), |name| self.routine_name(name).map(Some));
                StepAction::Routine(who?, routine?)
            }
            "Place" => {
                let name = self.required(call, "name", Self::text);
                let at = self.required(call, "at", Self::place);
                self.place_names.extend(name.as_deref().map(str::to_owned));
                StepAction::Place { who: who?, name: name?, at: at? }
            }
            _ => return self.change_of_state(name, call, who),
        })
    }

    fn change_of_state(&mut self, name: &str, call: &Fields, who: Option<Who>) -> Option<StepAction> {
        let what = self.required(call, "what", Self::text);
        self.want_state(name, who.as_ref(), call.get("what"));
        self.want(call.get("about"), || Wanted::Character);
        self.note_state(name, who.as_ref(), what.as_ref());
        Some(match name {
            "Set" => {
                let name = what.as_deref().unwrap_or_default();
                let to = self.required(call, "to", |reader, to| {
                    reader.note_value(to, name, Receiver::State);
                    reader.value(to, name, Receiver::State)
                });
                StepAction::Set { who: who?, what: what?, to: to? }
            }
            "Add" => StepAction::Add { amount: self.required(call, "amount", Self::amount)?, who: who?, what: what? },
            "Give" => {
                let gift = Gift {
                    scale: self.optional(call, "scale", Self::number),
                    about: self.optional(call, "about", Self::text),
                    ticks: self.optional(call, "ticks", |reader, ticks| reader.count(ticks, 1)),
                    stacks: call.get("stack").and_then(|stack| stack.bool(&mut self.report)).unwrap_or(false),
                };
                StepAction::Give { who: who?, what: what?, gift }
            }
            _ => StepAction::Clear { about: self.optional(call, "about", Self::text), who: who?, what: what? },
        })
    }

    pub(super) fn who(&mut self, node: &Node, may_be_anyone: bool) -> Option<Who> {
        let words = &["World", "Everyone", "Anyone"][..2 + usize::from(may_be_anyone)];
        self.want(node, || Wanted::Subject);
        self.want_words(node, words);
        match &node.kind {
            NodeKind::Word(word) if word.as_str() == "World" => Some(Who::World),
            NodeKind::Word(word) if word.as_str() == "Everyone" => Some(Who::Everyone),
            NodeKind::Word(word) if word.as_str() == "Anyone" && may_be_anyone => Some(Who::Anyone),
            NodeKind::Word(word) => {
                let error = node.mismatch("a character, a bond, `World` or `Everyone`", &mut self.report);
                error.suggest(word, words).help(format!("a character's name stands in quotes: \"{word}\""));
                None
            }
            _ => self.text(node).map(Who::Named),
        }
    }
}
