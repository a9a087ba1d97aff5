//! Asking a society why, and keeping history for the answers.

use super::name::{Name, unknown_name};
use super::society::Society;
use crate::base::limits::{CHAINS_OF_WORK_PER_EXPLANATION, WORK_PER_CROWDED_PAIR};
use crate::base::{Error, Owner, Scope, Subject};
use crate::eval::budget::WorkBudget;
use crate::eval::walker::{Pool, Walker};
use crate::explain::Explanation;
use crate::explain::member::Question;
use crate::explain::render::TraceRenderer;
use crate::history::History;
use crate::history::recorder::HistoryRecorder;
use crate::history::tracer::Tracer;
use crate::ir::{Defined, SlotKind, find};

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

    pub(super) fn answer<'a>(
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
