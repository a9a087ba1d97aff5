//! Asking a society why, and keeping history for the answers.

use super::fire::wrong_participants;
use super::name::{Name, unknown_name};
use super::society::Society;
use crate::base::limits::{CHAINS_OF_WORK_PER_EXPLANATION, EXPLANATION_PARTS, WORK_PER_CROWDED_PAIR};
use crate::base::{CharacterId, Error, Owner, Row, Scope, Subject};
use crate::eval::budget::WorkBudget;
use crate::eval::walker::{Pool, Walker};
use crate::explain::Explanation;
use crate::explain::member::Question;
use crate::explain::render::TraceRenderer;
use crate::history::History;
use crate::history::recorder::HistoryRecorder;
use crate::history::tracer::Tracer;
use crate::ir::{Defined, Rule, SlotKind, Trigger, find};

/// What can be asked of any character, unless the rules have these names for something of their own.
const PRESENCE_WORDS: [(&str, SlotKind); 2] = [("present", SlotKind::Present), ("retired", SlotKind::Retired)];

impl Society {
    /// Explains anything that the subject has, hidden or not, or one of the rules' values.
    ///
    /// A stat is broken down as it is now. What is stored also tells what has moved it, and how it last changed, if
    /// its [history is kept](Self::keep_history). So do a character's `present` and `retired`.
    ///
    /// ```
    /// use kith::{Character, Loader, Pack, Society};
    ///
    /// let rules = r#"(stats: {"pace": (terms: {"base": 4}, factors: {"load": 0.5})})"#;
    /// let pack = Pack::from_files("game", [("pack.ron", "(base: None)"), ("rules.ron", rules)]);
    /// let mut society = Society::new(Loader::new(pack).load()?, 7);
    /// let ada = society.spawn(Character::new("Ada"))?;
    ///
    /// let why = society.why(ada, "pace")?;
    /// let tooltip: Vec<String> = why.lines().map(|(_, line)| line.headline()).collect();
    /// assert_eq!(tooltip, ["pace = 2", "+ base = 4", "× load = 0.5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the subject or the name is unknown, the subject is of a kind that can't have it, or the answer takes more
    /// work than the limits allow.
    pub fn why(&self, subject: impl Into<Subject>, name: impl Name) -> Result<Explanation, Error> {
        let (subject, defs, name) = (subject.into(), self.rules.written(), self.symbols.text(name.key()));
        let (rows, bindings) = (self.locate(subject)?, &self.rules.program().bindings);
        let scope = rows.scope();
        if let Some(member) = bindings.get(name).and_then(|bindings| bindings.member(scope)) {
            self.check_owner(rows, member)?;
            return self.answer(&mut Pool::default(), subject, rows, |question| question.member(member));
        }
        let built_in = PRESENCE_WORDS.iter().filter(|_| scope == Scope::Character);
        if let Some(&(name, kind)) = built_in.clone().find(|it| it.0 == name && find(&defs.values, name).is_none()) {
            return self.answer(&mut Pool::default(), subject, rows, |question| question.presence(name, kind));
        }
        let Some(Defined { info, def }) = find(&defs.values, name).map(|at| &defs.values[at]) else {
            let members = bindings.iter().filter(|(_, it)| it.member(scope).is_some()).map(|(name, _)| &**name);
            let expected = [
                "value, attribute, stat, trait, activity or mood",
                "value, score, tier, affix, origin, memory, bond attribute or bond stat",
                "value, world attribute or world stat",
            ];
            let candidates = members.chain(defs.values.iter().map(|it| &*it.info.name)).chain(built_in.map(|it| it.0));
            return Err(unknown_name(name, expected[scope as usize], candidates));
        };
        self.answer(&mut Pool::default(), subject, rows, |question| {
            let trace = question.tracer.constant(&info.name, def);
            question.render(&trace)
        })
    }

    /// Explains whether a rule applies to these characters, or an event is open to them, as things stand.
    ///
    /// The conditions that fail come first. If none does, the parts show what it would do, with the branches that it
    /// would skip and the amounts that come to zero. A rule takes its `self` and `other`, as far as it has them; an
    /// event, and a rule on one, take what [`fire`](Self::fire) does. Where a rule and an event share a name and both
    /// fit, the event's explanation is the last part of the rule's. A character who is absent, or of the wrong kind,
    /// makes a condition that fails.
    ///
    /// # Errors
    ///
    /// If the name is unknown; if the characters are too few, too many, repeated or gone; or if the answer takes more
    /// work than the limits allow.
    pub fn why_not(&self, rule_or_event: impl Name, characters: &[CharacterId]) -> Result<Explanation, Error> {
        let (defs, name, given) = (self.rules.written(), self.symbols.text(rule_or_event.key()), characters.len());
        let fits = |rule: &Rule| match rule.trigger {
            Trigger::Event(event) => defs.events[event].def.takes(given),
            _ => rule.trigger.scope().map(Scope::characters) == Some(given),
        };
        let named = defs.rules.iter().enumerate().filter(|(_, rule)| *rule.info.name == *name);
        let rules: Vec<usize> = named.filter(|(_, rule)| fits(&rule.def)).map(|(index, _)| index).collect();
        let event = find(&defs.events, name).filter(|&event| defs.events[event].def.takes(given));
        let rows = characters.iter().map(|&id| self.row(id)).collect::<Result<Vec<Row>, _>>()?;
        let mut sorted = characters.to_vec();
        sorted.sort_unstable();
        if let Some(twice) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::RepeatedCharacter(twice[0]));
        }
        let first_two = Owner::of(&rows);
        let subject = self.state.subject(first_two);
        let judge = |rule: Option<usize>, event: Option<usize>| {
            let mut event_rows = rows.clone();
            event.into_iter().for_each(|event| event_rows[defs.events[event].def.participants.len()..].sort_unstable());
            self.answer(&mut Pool::default(), subject, first_two, |question| {
                question.tracer.is_forecast = true;
                match rule {
                    Some(rule) => question.rule(rule, &event_rows),
                    None => question.event(event.unwrap_or_default(), &event_rows),
                }
            })
        };
        // A rule on a template is one rule for each of its events. The one that is nearest to applying is told.
        let mut found: Option<Explanation> = None;
        for &rule in rules.iter().take(EXPLANATION_PARTS) {
            let on = if let Trigger::Event(event) = defs.rules[rule].def.trigger { Some(event) } else { None };
            let line = judge(Some(rule), on)?;
            let failing = |line: &Explanation| line.parts().iter().take_while(|it| it.holds() == Some(false)).count();
            let rank = |line: &Explanation| (line.holds() == Some(false)).then(|| failing(line));
            if found.as_ref().is_none_or(|best| rank(&line) < rank(best)) {
                found = Some(line);
            }
        }
        if rules.len() > 1 {
            found = found.map(|line| line.noting(format!("judged for one of its {} events", rules.len())));
        }
        match (found, event.map(|event| judge(None, Some(event))).transpose()?) {
            (Some(rule), event) => Ok(rule.with(event)),
            (None, Some(event)) => Ok(event),
            (None, None) => Err(self.unfit(name, given)),
        }
    }

    fn unfit(&self, name: &str, given: usize) -> Error {
        let defs = self.rules.written();
        let trigger = find(&defs.rules, name).map(|rule| &defs.rules[rule].def.trigger);
        let (event, expected) = match (find(&defs.events, name), trigger) {
            (Some(event), _) | (None, Some(&Trigger::Event(event))) => (event, None),
            (None, Some(trigger)) => (0, trigger.scope().map(Scope::characters)),
            (None, None) => {
                let names = defs.rules.iter().map(|it| &it.info).chain(defs.events.iter().map(|it| &it.info));
                return unknown_name(name, "rule or event", names.map(|info| &*info.name));
            }
        };
        let Some(count) = expected else { return wrong_participants(&defs.events[event], given) };
        let expected = ["no characters", "1 character (`self`)", "2 characters (`self` and `other`)"][count].into();
        Error::WrongParticipants { event: name.into(), expected, given }
    }

    /// Chooses whose history is kept from now on. What is known of those who stay chosen is kept.
    ///
    /// History changes no result and is not saved. It slows ticks down, least if it is kept for a few characters, and
    /// costs nothing when it is off, as it is at first. Past 64 MiB it forgets those who have gone unchanged longest.
    pub fn keep_history(&mut self, mut history: History) {
        if let History::Of(chosen) = &mut history {
            chosen.sort_unstable();
        }
        match &mut self.history {
            kept if history == History::Off => *kept = None,
            Some(recorder) => recorder.choose(history, self.state.tick),
            kept => *kept = Some(Box::new(HistoryRecorder::new(history, self.rules.0.clone(), &self.state))),
        }
    }

    fn answer<'a>(
        &'a self,
        pool: &'a mut Pool,
        subject: Subject,
        owner: Owner,
        answer: impl FnOnce(&mut Question<'_, 'a>) -> Explanation,
    ) -> Result<Explanation, Error> {
        let mut budget = WorkBudget::new(&self.state);
        budget
            .allow_pairs((CHAINS_OF_WORK_PER_EXPLANATION - 1) * WorkBudget::usual(&self.state) / WORK_PER_CROWDED_PAIR);
        let mut walker = Walker::new(self.rules.program(), &self.state, pool, budget);
        (walker.who[0], walker.who[1]) = (owner.first, owner.second);
        let (tracer, renderer) = (
            Tracer::new(&mut walker, &self.rules.0),
            TraceRenderer::new(&self.rules.0, self.rules.written(), &self.state),
        );
        let history = self.history.as_deref();
        let explanation = answer(&mut Question { state: &self.state, history, subject, owner, tracer, renderer });
        if walker.is_spent() { Err(Error::Limit { on: "the work of one explanation" }) } else { Ok(explanation) }
    }
}
