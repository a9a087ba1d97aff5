//! Plays the script. Only its JSON goes through the shared core: each typed call uses the engine's own API, so that
//! the other languages are held against that.

use std::error::Error;
use std::fmt::Write;
use std::str::{FromStr, Split};

use kith::{Character, CharacterId, Place, Society, Subject};
use kith_lab::host::Host;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The society at the end of the script, and what the calls have printed.
pub fn play(script: &str) -> Result<(Host, String)> {
    let mut host = start(script)?;
    let mut output = String::new();
    for line in calls(script).skip(1) {
        let result = match line.strip_prefix("request ") {
            Some(request) => host.request(request).map(drop).map_err(Into::into),
            None => call(host.society_mut(), Words(line.split(' ')), &mut output),
        };
        result.map_err(|error| format!("{line}: {error}"))?;
    }
    Ok((host, output))
}

pub fn open(script: &str, save: &[u8]) -> Result<Host> {
    let mut host = start(script)?;
    let society = host.society_mut();
    *society = Society::load(society.rules().clone(), save)?.0;
    (0..100).for_each(|_| society.tick());
    Ok(host)
}

fn calls(script: &str) -> impl Iterator<Item = &str> {
    script.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn start(script: &str) -> Result<Host> {
    let first = calls(script).next().and_then(|line| line.strip_prefix("new ")?.split_once(' '));
    let (seed, rules) = first.ok_or("the first call must be `new SEED RULES`")?;
    Ok(Host::new(rules, seed.parse()?)?)
}

fn call(society: &mut Society, mut words: Words, output: &mut String) -> Result<()> {
    match words.word()? {
        "spawn" => {
            let mut character = Character::new(words.word()?);
            if words.has_more() {
                character = character.at(words.number()?, words.number()?).in_zone(words.number()?);
            }
            writeln!(output, "{}", society.spawn(character)?.to_bits())?;
        }
        "move" => society.move_all(&words.rest(|words| Ok((words.id()?, words.place()?)))?)?,
        "activity" => society.set_activity(words.id()?, words.word()?)?,
        "remove" => society.remove(words.id()?)?,
        "set" => society.set(words.subject()?, words.word()?, words.number()?)?,
        "get" => writeln!(output, "{}", (society.get(words.subject()?, words.word()?)? * 1000.0).floor() as i64)?,
        "has" => writeln!(output, "{}", u8::from(society.has(words.subject()?, words.word()?)?))?,
        "tick" => {
            (0..words.number::<u64>()?).for_each(|_| society.tick());
            writeln!(output, "{}", society.now())?;
        }
        "fire" => {
            let event = words.word()?;
            let characters: Vec<_> = (0..words.number::<u32>()?).map(|_| words.id()).collect::<Result<_>>()?;
            let parameters = words.rest(|words| Ok((words.word()?, words.number()?)))?;
            match society.fire_with(event, &characters, &parameters)?.refusal() {
                Some(refusal) => writeln!(output, "refused {refusal}")?,
                None => writeln!(output, "fired")?,
            }
        }
        "drain" => {
            let mut events = Vec::new();
            kith::tooling::drain_at_most(society, words.number()?, &mut events);
            for event in events {
                let name = if event.name().is_empty() { "-" } else { event.name() };
                let [first, second] = [0, 1].map(|at| event.characters().get(at).map_or(0, |id| id.to_bits()));
                let count = event.characters().len();
                writeln!(output, "{} {} {name} {first} {second} {count}", event.tick(), event.kind() as u32)?;
            }
        }
        "save_and_load" => *society = Society::load(society.rules().clone(), &society.save())?.0,
        _ => return Err("there is no such call".into()),
    }
    Ok(())
}

/// The words of a line that are still to be read.
struct Words<'a>(Split<'a, char>);

impl<'a> Words<'a> {
    fn has_more(&self) -> bool {
        self.0.clone().next().is_some()
    }

    fn word(&mut self) -> Result<&'a str> {
        Ok(self.0.next().ok_or("the line ends too soon")?)
    }

    fn number<T: FromStr<Err: Error + 'static>>(&mut self) -> Result<T> {
        Ok(self.word()?.parse()?)
    }

    fn id(&mut self) -> Result<CharacterId> {
        self.number().map(CharacterId::from_bits)
    }

    fn place(&mut self) -> Result<Place> {
        Ok(Place::new(self.number()?, self.number()?).in_zone(self.number()?))
    }

    fn subject(&mut self) -> Result<Subject> {
        let ids = [self.id()?, self.id()?];
        Ok(match ids.map(CharacterId::to_bits) {
            [0, 0] => Subject::World,
            [_, 0] => Subject::Character(ids[0]),
            _ => Subject::Bond(ids[0], ids[1]),
        })
    }

    /// Reads items until the line ends.
    fn rest<T>(&mut self, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        std::iter::from_fn(|| self.has_more().then(|| read(self))).collect()
    }
}
