//! Puts a member's history into words.

use super::Explanation;
use super::explanation::figure;
use super::member::Question;
use super::render::{TraceRenderer, counted};
use crate::base::limits::{EXPLANATION_ITEMS, EXPLANATION_PARTS};
use crate::history::record::{ChangeSource, Record, RecordedChange, SourceTotal, TierMove};
use crate::history::stored::{PRESENCE, Stored, slot_name};
use crate::history::trace::ExplanationKind as Kind;
use crate::ir::{Action, Effect, Fate, Info, Slot, SlotKind, find, visit_effects};

impl TraceRenderer<'_> {
    pub(super) fn source(&self, source: &ChangeSource) -> String {
        match source {
            ChangeSource::Rule(name) => format!("rule {name}"),
            ChangeSource::Event(name) => format!("event {name}"),
            ChangeSource::Game => "the game".into(),
            ChangeSource::Time => "time".into(),
            ChangeSource::Reload => "a reload".into(),
            ChangeSource::Clamping => "clamping".into(),
            ChangeSource::Ceiling => "the ceiling".into(),
            ChangeSource::Floor => "the floor".into(),
            ChangeSource::AtMost(affix) => format!("{affix}.at_most"),
            ChangeSource::Keep(tag) => format!("{tag}.keep"),
            ChangeSource::Refit => "a refit".into(),
            ChangeSource::Forget => "Forget".into(),
            ChangeSource::Retirement(id) => format!("the retirement of {}", self.name(*id)),
            ChangeSource::Unrecorded => "not recorded".into(),
        }
    }

    /// The rules and events that led to a change, in the order they ran.
    pub(super) fn chain(&self, change: &RecordedChange) -> Option<String> {
        let chain: Vec<_> = change.chain.iter().rev().map(|it| self.source(it)).collect();
        (!chain.is_empty()).then(|| format!("after {}", chain.join(", then ")))
    }
}

fn shown(stored: &Stored) -> String {
    match stored {
        Stored::Number(number) => figure(*number),
        Stored::Name(name) => name.to_string(),
    }
}

fn times(count: u64) -> String {
    if count == 1 { "once".into() } else { format!("{count} times") }
}

impl Question<'_, '_> {
    /// The member's record, brought up to date.
    pub fn record(&mut self, slot: Slot) -> Option<Record> {
        let name = &slot_name(self.tracer.written, slot);
        let mut record = self.history?.ledger.get(self.state, self.subject, slot, name)?.clone();
        record.catch_up(
            slot,
            Stored::read(self.tracer.walker, self.owner, slot),
            ChangeSource::Unrecorded,
            self.state.tick,
        );
        Some(record)
    }

    /// What has moved a member and how it last changed, or else what could.
    pub fn past(&mut self, slot: Slot) -> Vec<Explanation> {
        let Some(record) = self.record(slot).filter(|record| !record.tallies.is_empty()) else {
            return vec![self.no_past(slot)];
        };
        let mut tallies: Vec<&SourceTotal> = record.tallies.iter().collect();
        let is_number = !slot.kind.is_flag() && matches!(record.seen, Stored::Number(_));
        let weight = |tally: &SourceTotal| if is_number { tally.total.abs() } else { tally.times as f64 };
        tallies.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        let recorder = self.history;
        let mut history = Explanation::new(Kind::History, "moved by");
        history.tick = recorder.map(|recorder| recorder.since);
        if !slot.kind.is_flag() {
            history = history.noting(format!("from {}", shown(&record.first)));
        }
        history = history.with(tallies.iter().take(EXPLANATION_PARTS).map(|tally| self.cause(slot, tally, is_number)));
        if let Some(rest) = tallies.get(EXPLANATION_PARTS..).filter(|rest| !rest.is_empty()) {
            history.parts.push(Explanation::new(Kind::Note, format!("and {} more", rest.len())));
        }
        let latest = record.latest.as_ref().map(|latest| self.change("latest, by", slot, latest));
        // What did most to a number is worth a breakdown too, though something else came after it.
        let heaviest = tallies.iter().find(|tally| !tally.source.is_bound()).filter(|_| is_number);
        let heaviest = heaviest.and_then(|tally| tally.change.as_deref()).filter(|it| it.source != ChangeSource::Game);
        let heaviest = heaviest.map(|change| self.change("earlier, by", slot, change));
        [self.since(history)].into_iter().chain(latest).chain(heaviest).collect()
    }

    /// Adds how far back history goes, where that is not to the start.
    fn since(&self, line: Explanation) -> Explanation {
        match self.history {
            Some(it) if it.ledger.has_forgotten => line.noting("history ran out of room, so this may not be all"),
            Some(it) if it.since > 0 => line.noting(format!("history may go back only to tick {}", it.since)),
            _ => line,
        }
    }

    fn no_past(&self, slot: Slot) -> Explanation {
        let is_kept = self.history.is_some_and(|it| it.whose.covers(self.subject));
        let line = match is_kept {
            true => self.since(Explanation::new(Kind::Note, "nothing has changed it")),
            false => Explanation::new(Kind::Note, "its history is not kept"),
        };
        let defs = self.tracer.written;
        let score_of =
            |slot: Slot| Some(SlotKind::Score.at(defs.memories[slot.index_if(SlotKind::Memory)?].def.score?));
        let writers = self.able_to(|effect| {
            let moves = matches!(effect.action, Action::SetFate { to, .. } if to != Fate::Remove);
            moves && slot == PRESENCE
                || effect.target().is_some_and(|it| it.slot == slot || score_of(it.slot) == Some(slot))
        });
        let lifetime = defs.modifier(slot).and_then(|modifier| modifier.ticks);
        let note = match (writers.is_empty(), lifetime) {
            (true, None) => "only the game can change it",
            (true, Some(_)) => "only the game gives it",
            (false, _) => "besides the game, these can change it",
        };
        line.noting(note).with(writers)
    }

    /// A line for each rule and event that has such an effect.
    pub fn able_to(&self, is_such: impl Fn(&Effect) -> bool) -> Vec<Explanation> {
        let defs = self.tracer.written;
        let rules = defs.rules.iter().map(|rule| ("rule", &rule.info, &rule.def.effects));
        let events = defs.events.iter().map(|event| ("event", &event.info, &event.def.effects));
        let able = rules.chain(events).filter_map(|(noun, info, effects): (_, &Info, _)| {
            let mut place = None;
            visit_effects(effects, &mut |effect| place = place.or(is_such(effect).then_some(effect.span)));
            Some((noun, &info.name, place?))
        });
        let mut able: Vec<_> = able.collect();
        able.dedup_by_key(|&mut (noun, name, _)| (noun, name));
        let left_out = able.len().saturating_sub(EXPLANATION_ITEMS);
        let lines = able.iter().take(EXPLANATION_ITEMS).map(|(noun, name, place)| {
            Explanation::new(Kind::Note, format!("{noun} {name}")).at(self.renderer.locate(*place))
        });
        lines.chain((left_out > 0).then(|| Explanation::new(Kind::Note, format!("and {left_out} more")))).collect()
    }

    fn cause(&self, slot: Slot, tally: &SourceTotal, is_number: bool) -> Explanation {
        let defs = self.tracer.written;
        let place = match &tally.source {
            ChangeSource::Rule(name) => find(&defs.rules, name).map(|at| defs.rules[at].info.span),
            ChangeSource::Event(name) => find(&defs.events, name).map(|at| defs.events[at].info.span),
            ChangeSource::Ceiling => Some(self.tracer.place(&["scores", &slot_name(defs, slot), "ceiling"])),
            ChangeSource::Floor => Some(self.tracer.place(&["scores", &slot_name(defs, slot), "floor"])),
            ChangeSource::AtMost(affix) => Some(self.tracer.place(&["affixes", affix, "at_most"])),
            ChangeSource::Keep(tag) => Some(self.tracer.place(&["tags", tag, "keep"])),
            _ => None,
        };
        let mut line = Explanation::new(Kind::Cause, self.renderer.source(&tally.source))
            .at(place.and_then(|it| self.renderer.locate(it)));
        (line.times, line.tick) = (Some(tally.times), Some(tally.last));
        let when = format!("{}at tick {}", if tally.times == 1 { "" } else { "last " }, tally.last);
        if !slot.kind.is_flag() {
            let line = if is_number { line.worth(tally.total) } else { line };
            return line.noting(format!("{}, {when}", times(tally.times)));
        }
        let ended = tally.total as u64;
        let is_by_copy = slot.kind.has_copies() && matches!(tally.source, ChangeSource::Keep(_));
        let taking = if is_by_copy { "took from it" } else { "ended it" };
        let verbs = [("gave it", tally.times - ended), (taking, ended)].into_iter().filter(|&(_, count)| count > 0);
        let verbs: Vec<_> = verbs.map(|(verb, count)| format!("{verb} {}", times(count))).collect();
        line.noting(format!("{}, {when}", verbs.join(" and ")))
    }

    pub fn change(&self, which: &str, slot: Slot, latest: &RecordedChange) -> Explanation {
        let line = Explanation::new(Kind::Change, format!("{which} {}", self.renderer.source(&latest.source)));
        let moved = latest.after.since(&latest.before);
        let what = match (slot.kind.is_flag(), latest.is_loss) {
            (false, _) => format!("{} to {}", shown(&latest.before), shown(&latest.after)),
            (true, true) if latest.source == ChangeSource::Time => "ran out".into(),
            (true, true) if latest.after.is_zero() => "ended".into(),
            (true, true) => format!("lost {} of {} copies", -moved.unwrap_or(0.0), shown(&latest.before)),
            (true, false) => if latest.before.is_zero() { "given" } else { "given again" }.into(),
        };
        let line = moved.filter(|_| !slot.kind.is_flag()).into_iter().fold(line, Explanation::worth);
        let mut line = line.noting(format!("{what} at tick {}", latest.tick));
        if !latest.event_rows.is_empty() {
            let names: Vec<_> =
                latest.event_rows.iter().take(EXPLANATION_ITEMS).map(|&id| self.renderer.name(id)).collect();
            let more = if names.len() < latest.event_rows.len() { " and more" } else { "" };
            line = line.noting(format!("with {}{more}", names.join(", ")));
        }
        line = self.renderer.chain(latest).into_iter().fold(line, Explanation::noting);
        if latest.writes > 1 {
            line = line.noting(format!("the last of {} is shown", counted(latest.writes as u64, "write")));
        }
        let (mut line, breakdown) = self.breakdown(line, latest);
        line.tick = Some(latest.tick);
        line.with(breakdown)
    }

    /// The breakdown of a change, and `line` with a note if the rules are no longer the same.
    pub fn breakdown(&self, line: Explanation, latest: &RecordedChange) -> (Explanation, Vec<Explanation>) {
        let Some((rules, traces)) = &latest.breakdown else { return (line, Vec::new()) };
        let earlier =
            (!rules.is(self.tracer.rules)).then(|| TraceRenderer::new(rules, self.tracer.written, self.state));
        let renderer = earlier.as_ref().unwrap_or(&self.renderer);
        let mut lines: Vec<_> = traces.iter().map(|trace| renderer.render(trace, self.subject)).collect();
        if let (ChangeSource::Game, Some(call)) = (&latest.source, lines.first_mut()) {
            call.location = None;
        }
        (if earlier.is_some() { line.noting("under the rules before a reload") } else { line }, lines)
    }

    /// A bond's last few changes of tier, latest first.
    pub fn tier_moves(&mut self, score: usize) -> Vec<Explanation> {
        let moves = self.record(SlotKind::Score.at(score)).map(|record| record.moves).unwrap_or_default();
        let score = &self.tracer.written.scores[score].info.name;
        let render = |TierMove { tick, tier, source, score: value }: TierMove| {
            let note =
                format!("at tick {tick}, by {}, with {score} at {}", self.renderer.source(&source), figure(value));
            Explanation { tick: Some(tick), ..Explanation::new(Kind::Change, format!("entered {tier}")).noting(note) }
        };
        moves.into_iter().rev().map(render).collect()
    }
}
