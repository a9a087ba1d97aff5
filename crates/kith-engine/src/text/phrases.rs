//! The engine's own few words, which a translation gives in messages named `kith-...`.

use super::pattern::{Pattern, Piece, visit_variables};
use super::tag::fallbacks;

pub(crate) struct Phrase {
    pub(super) id: &'static str,
    /// A variable's name stands between braces.
    english: &'static str,
    /// The English for a `count` of 1, where that differs.
    singular: Option<&'static str>,
    /// What a translator needs to know.
    pub(super) note: &'static str,
}

const fn phrase(id: &'static str, english: &'static str, note: &'static str) -> Phrase {
    Phrase { id, english, singular: None, note }
}

/// What stands before the last name of a list, where no translation says. These are model-translated.
const LIST_ENDS: [(&str, &str); 22] = [
    ("ar", " و"),
    ("bg ru sr", " и "),
    ("ca hr pl", " i "),
    ("cs sk", " a "),
    ("da nb nn no is", " og "),
    ("de", " und "),
    ("el", " και "),
    ("es", " y "),
    ("et fi", " ja "),
    ("fr", " et "),
    ("hu", " és "),
    ("id ms", " dan "),
    ("it pt", " e "),
    ("ja", "、"),
    ("ko", " 및 "),
    ("nl", " en "),
    ("ro", " și "),
    ("sv", " och "),
    ("tr", " ve "),
    ("uk", " і "),
    ("vi", " và "),
    ("zh", "和"),
];
const LIST_COMMAS: [(&str, &str); 2] = [("ar", " و"), ("ja zh", "、")];

impl Phrase {
    pub const LANGUAGE: Self = phrase("kith-language", "English", "This language's name for itself, for a menu.");
    pub const COMMA: Self = phrase("kith-list-comma", ", ", "Between the names of a list.");
    pub const AND: Self = phrase("kith-list-and", " and ", "Before the last name of a list.");
    pub const NOBODY: Self = phrase("kith-nobody", "nobody", "An empty list of names.");
    pub const SOMEONE: Self = phrase("kith-someone", "someone", "A character who isn't known.");
    pub const NONE: Self = phrase("kith-none", "none", "No option.");
    pub const POINT: Self = phrase("kith-decimal-mark", ".", "Between a number's whole part and its fraction.");
    pub const LINE: Self = phrase("kith-line", "{label} {value}", "A tooltip's heading, or one of its lines.");
    pub const TIMED: Self = phrase("kith-line-timed", "{label} {value}, {left}", "A line for what will end.");
    pub const ABOUT: Self = phrase("kith-about", "{label} for {about}", "A mood or memory that is about someone.");
    pub const DAYS: Self =
        Self { singular: Some("{count} day left"), ..phrase("kith-days-left", "{count} days left", "Time left.") };
    pub const TODAY: Self = phrase("kith-under-a-day-left", "less than a day left", "Time left.");
    pub const TICKS: Self = Self {
        singular: Some("{count} tick left"),
        ..phrase("kith-ticks-left", "{count} ticks left", "Time left, in rules that have no day.")
    };
    pub const BASE: Self = phrase("kith-base", "Base", "The line for what a number starts from.");
    pub const OTHER: Self = phrase("kith-other", "Other", "The line for all that is hidden.");
    pub const LIMIT: Self = phrase("kith-limit", "Limit", "The line for what a number's range cuts off.");
    pub const PENDING: Self = phrase("kith-pending", "Not yet counted", "The line for what has changed since a check.");

    pub(super) const ALL: [Self; 17] = [
        Self::LANGUAGE,
        Self::COMMA,
        Self::AND,
        Self::NOBODY,
        Self::SOMEONE,
        Self::NONE,
        Self::POINT,
        Self::LINE,
        Self::TIMED,
        Self::ABOUT,
        Self::DAYS,
        Self::TODAY,
        Self::TICKS,
        Self::BASE,
        Self::OTHER,
        Self::LIMIT,
        Self::PENDING,
    ];

    pub fn is(&self, other: &Self) -> bool {
        self.id == other.id
    }

    /// Its words where no translation has them: English, but for lists in the languages above.
    pub(super) fn built_in(&self, tag: &str) -> Pattern {
        let table = match self.id {
            id if id == Self::AND.id => &LIST_ENDS[..],
            id if id == Self::COMMA.id => &LIST_COMMAS,
            _ => &[],
        };
        let own = table.iter().find(|(tags, _)| tags.split(' ').any(|it| Some(it) == fallbacks(tag).last()));
        let plural = pattern(own.map_or(self.english, |(_, words)| words));
        let Some(singular) = self.singular else { return plural };
        let variants = vec![("one".to_owned(), pattern(singular)), ("other".to_owned(), plural)];
        vec![Piece::Select { selector: Box::new(Piece::Variable("count".to_owned())), variants, default: 1 }]
    }

    pub(super) fn variables(&self) -> Vec<String> {
        let mut names = Vec::new();
        visit_variables(&pattern(self.english), false, &mut |name, _| names.push(name.to_owned()));
        names
    }
}

fn pattern(english: &str) -> Pattern {
    let pieces = english.split(['{', '}']).enumerate().filter(|(_, text)| !text.is_empty());
    pieces.map(|(at, text)| if at % 2 == 0 { Piece::Text(text.into()) } else { Piece::Variable(text.into()) }).collect()
}
