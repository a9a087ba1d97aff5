//! What each `$` hole of a pattern stands for.

use super::scope::Scope;
use super::{Table, Writer, definitions, effects, expressions};

/// More loops inside one another would often pass the limit, as the stats that they read have loops too.
const MOST_LOOPS: usize = 2;

impl Writer {
    /// Returns `None` where the scope doesn't allow the hole.
    pub(super) fn fill(&mut self, hole: &str, argument: &str, scope: &mut Scope) -> Option<String> {
        Some(match hole {
            "number" => self.expression(expressions::NUMBERS, expressions::PLAIN_NUMBERS, scope),
            "truth" => self.expression(expressions::TRUTHS, expressions::PLAIN_TRUTHS, scope),
            // A condition that the rest of the pattern may repeat.
            "condition" => {
                let condition = self.fill("truth", "", scope)?;
                // A repeated loop would bind a name that may be taken there.
                scope.truths.extend((!condition.contains(" in ")).then(|| condition.clone()));
                condition
            }
            "hue" => self.expression(expressions::HUES, expressions::PLAIN_HUES, scope),
            "if_order" => if self.allows_order { argument } else { "" }.to_owned(),
            "named_hue" => self.one_of(&scope.hues)?,
            "clan" => self.one_of(&scope.clans)?,
            "new_clan" => scope.bind_clan(),
            "clan_bond" => {
                let mut ends = [self.character(scope)?, self.one_of(&scope.clans)?];
                ends.rotate_left(self.below(2));
                format!("bond({})", ends.join(", "))
            }
            // A mutual score can have no standing.
            "standing" if self.mutual[argument] => String::new(),
            "standing" => self.draw(definitions::STANDINGS, scope),
            "named_number" => self.one_of(&scope.numbers)?,
            "known_truth" => self.one_of(&scope.truths)?,
            "stat" => format!("{argument}{}", (scope.stats > 0).then(|| self.below(scope.stats))?),
            "who" => self.character(scope)?,
            "bond" => self.two_characters(scope).map(|[owner, partner]| format!("bond({owner}, {partner})"))?,
            "two" => self.two_characters(scope).map(|[first, second]| format!(r#"["{first}", "{second}"]"#))?,
            "both" => self.two_characters(scope)?.join(", "),
            // A bond to the character that the innermost loop binds.
            "bond_to_member" => {
                let (member, outer) = scope.characters.split_last()?;
                format!("bond({}, {member})", self.one_of(outer)?)
            }
            "source" => {
                (scope.loops == 0 || !scope.characters.is_empty()).then(|| self.draw(expressions::SOURCES, scope))?
            }
            "query" => scope.query.clone(),
            "mark" => self.character(scope).map(|_| self.draw(effects::MARKS, scope))?,
            "effects" => self.effects(scope),
            "rules" => self.rules(),
            "stats" => self.stats(),
            "filler_moods" => definitions::filler_moods(),
            "requirement" => self.draw(definitions::REQUIREMENT_FIELDS, scope),
            "common" => self.draw(definitions::COMMON_FIELDS, scope),
            "mutual" => {
                let drawn = self.allows_mutual && self.below(2) == 0;
                self.mutual.entry(argument.to_owned()).or_insert(drawn).to_string()
            }
            _ => self.direct(hole, argument, scope).map(|()| String::new())?,
        })
    }

    /// The holes that write nothing, and change or test the scope.
    fn direct(&mut self, hole: &str, argument: &str, scope: &mut Scope) -> Option<()> {
        let words = argument.split_whitespace().map(str::to_owned);
        match hole {
            // Starts a scope afresh, with these characters.
            "sees" => {
                *scope = Scope { characters: words.collect(), expression_depth: 2, effect_depth: 1, ..Scope::default() }
            }
            "knows" => scope.numbers.extend(words),
            "knows_hue" => scope.hues.extend(words),
            "knows_clan" => scope.clans.extend(words),
            "allow" => scope.allowed.extend(words),
            "need" => scope.allows(argument).then_some(())?,
            "need_order" => self.allows_order.then_some(())?,
            "need_not" => (!scope.allows(argument)).then_some(())?,
            "reads_stats" => scope.stats = definitions::STATS,
            "inside_loops" => scope.loops = argument.parse().unwrap(),
            "effect_depth" => scope.effect_depth = argument.parse().unwrap(),
            "need_fewer_loops" => (scope.loops < argument.parse().unwrap()).then_some(())?,
            // Opens a loop that binds one character, two with `$loop[pairs]`, or an entity with `$loop[clans]`.
            // `$query` then writes its head.
            "loop" if argument == "clans" => self.open_clan_loop(scope)?,
            "loop" => self.open_loop(1 + usize::from(argument == "pairs"), scope)?,
            _ => panic!("unknown hole `${hole}`"),
        }
        Some(())
    }

    fn expression(&mut self, nested: Table, plain: Table, scope: &Scope) -> String {
        match scope.expression_depth.checked_sub(1).filter(|_| self.below(4) > 0) {
            Some(expression_depth) => self.draw(nested, &Scope { expression_depth, ..scope.clone() }),
            None => self.draw(plain, scope),
        }
    }

    fn open_loop(&mut self, variables: usize, scope: &mut Scope) -> Option<()> {
        if scope.loops + variables > MOST_LOOPS {
            return None;
        }
        let source = self.fill("source", "", scope)?;
        let names: Vec<String> = (0..variables).map(|_| scope.bind()).collect();
        scope.loops += variables;
        let filter_scope = Scope { expression_depth: scope.expression_depth.min(1), ..scope.clone() };
        let filter = self.draw(expressions::FILTERS, &filter_scope);
        scope.query = format!("{} in {source}{filter}", names.join(", "));
        Some(())
    }

    fn open_clan_loop(&mut self, scope: &mut Scope) -> Option<()> {
        let source = (scope.loops < MOST_LOOPS).then(|| self.draw(expressions::CLAN_SOURCES, scope))?;
        let name = scope.bind_clan();
        scope.loops += 1;
        let filter = self.draw(&[(1, "`| where $truth`")], &Scope { expression_depth: 0, ..scope.clone() });
        scope.query = format!("{name} in {source}{filter}");
        Some(())
    }

    /// Mostly the first character, as real rules have it.
    fn character(&mut self, scope: &Scope) -> Option<String> {
        if self.below(2) == 0 { scope.characters.first().cloned() } else { self.one_of(&scope.characters) }
    }

    /// Two different characters, mostly the first and the last.
    fn two_characters(&mut self, scope: &Scope) -> Option<[String; 2]> {
        let count = Some(scope.characters.len()).filter(|&count| count >= 2)?;
        let first = if self.below(3) == 0 { self.below(count) } else { 0 };
        let back = if self.below(3) == 0 { 1 + self.below(count - 1) } else { 1 };
        Some([first, (first + count - back) % count].map(|at| scope.characters[at].clone()))
    }
}
