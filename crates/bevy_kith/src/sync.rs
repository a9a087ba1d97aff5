//! Keeps the society in step with the entities, and the game in step with the society.

use std::collections::HashSet;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use kith::{CharacterId, Place, Presence, Society};
use log::{error, warn};

use crate::place::{Locator, Placement};
use crate::{Activity, Character, Kith, KithEvent, RulesLoaded};

/// The most unknown activities that are logged and remembered, so that made-up names can't fill the memory.
const MAX_LOGGED: usize = 256;

/// What it takes to let an entity join the society.
#[derive(SystemParam)]
pub(crate) struct Admission<'w, 's> {
    locator: Locator<'w, 's>,
    components: Query<'w, 's, (&'static Character, Option<&'static Activity>), Allow<Disabled>>,
}

impl Admission<'_, '_> {
    /// Lets a waiting entity join. If it can't, it goes on waiting.
    fn admit(&self, entity: Entity, kith: &mut Kith) {
        let (Some(society), Ok((character, activity))) = (&mut kith.society, self.components.get(entity)) else {
            return;
        };
        let placement = self.locator.locate(entity);
        let joined = match character.claim() {
            None => spawn(character, placement, activity, society).map_err(|error| error.to_string()),
            Some(id) => match (society.name(id), kith.roster.entity(id)) {
                (Err(error), _) => Err(error.to_string()),
                (_, Some(owner)) => Err(format!("character {id} is entity {owner} already")),
                _ => Ok(id),
            },
        };
        match joined {
            Ok(id) => kith.roster.link(entity, id, placement, activity.is_some()),
            Err(cause) => error!("entity {entity} can't join the society: {cause}"),
        }
    }
}

/// Spawns a character with its place and activity, so that the rules that run on `Spawned` see them.
fn spawn(
    character: &Character,
    placement: Placement,
    activity: Option<&Activity>,
    society: &mut Society,
) -> Result<CharacterId, kith::Error> {
    let mut start = character.start();
    if start.is_entity() {
        return society.spawn(start);
    }
    if let Placement::At(place) = placement {
        start = start.at(place.x, place.y).in_zone(place.zone);
    }
    // An unknown activity doesn't stop the character from joining. The next sync logs it.
    let is_known = |it: &&Activity| society.rules().definition(kith::Section::Activities, &it.0).is_some();
    if let Some(activity) = activity.filter(is_known) {
        start = start.doing(&*activity.0);
    }
    society.spawn(start)
}

/// Whether a character can have a place and an activity. The retired and the rules' own entities can't, and one that
/// was removed since the last publish is still linked.
fn can_act(society: &Society, id: CharacterId) -> bool {
    society.entity_kind(id) == Ok(None) && society.presence(id) != Ok(Presence::Retired)
}

pub(crate) fn join(inserted: On<Insert<Character>>, admission: Admission, mut kith: ResMut<Kith>) {
    let entity = inserted.entity;
    let Some(id) = kith.id_after_events(entity) else {
        kith.roster.enqueue(entity);
        return admission.admit(entity, &mut kith);
    };
    if admission.components.get(entity).is_ok_and(|(character, _)| character.claim() != Some(id)) {
        warn!("entity {entity} is a character already, and stays that one; remove its `Character` to make it another");
    }
}

pub(crate) fn leave(removed: On<Remove<Character>>, mut kith: ResMut<Kith>) {
    let id = kith.id_after_events(removed.entity);
    kith.roster.forget(removed.entity);
    if let (Some(id), Some(society)) = (id, &mut kith.society)
        // The absent outlast their entities: a game despawns the dead, and the rules still know whose parents they were.
        && society.presence(id) == Ok(Presence::Present)
        && let Err(error) = society.remove(id)
    {
        error!("entity {} can't leave the society: {error}", removed.entity);
    }
}

pub(crate) fn admit_waiting(mut loads: MessageReader<RulesLoaded>, admission: Admission, mut kith: ResMut<Kith>) {
    if loads.read().count() > 0 {
        kith.roster.queue().into_iter().for_each(|entity| admission.admit(entity, &mut kith));
    }
}

pub(crate) fn sync_places(locator: Locator, mut kith: ResMut<Kith>, mut moves: Local<Vec<(CharacterId, Place)>>) {
    if !locator.tiles.is_valid() {
        if locator.tiles.is_changed() {
            error!("the tile size must be a finite number above 0, but is {}; nobody moves", locator.tiles.size());
        }
        return;
    }
    let Kith { society: Some(society), roster, .. } = &mut *kith else { return };
    moves.clear();
    let mut result = Ok(());
    for (id, link) in roster.links() {
        let (true, Ok(place)) = (can_act(society, id), society.place(id)) else { continue };
        let now = locator.locate(link.entity);
        let before = std::mem::replace(&mut link.placement, now);
        if now == Placement::OutOfRange && before != now {
            warn!("entity {} is off the map: its position isn't finite, or is past the last tile", link.entity);
        }
        match now {
            Placement::At(now) if place != Some(now) => moves.push((id, now)),
            Placement::At(_) => {}
            Placement::NoTransform if before == now => {}
            _ if place.is_some() => result = result.and(society.leave_map(id)),
            _ => {}
        }
    }
    if !moves.is_empty() {
        result = result.and(society.move_all(&moves));
    }
    if let Err(error) = result {
        error!("characters can't move: {error}");
    }
}

pub(crate) fn sync_activities(
    activities: Query<Ref<Activity>, Allow<Disabled>>,
    mut kith: ResMut<Kith>,
    mut logged: Local<HashSet<Activity>>,
) {
    let Kith { society: Some(society), roster, .. } = &mut *kith else { return };
    let rules = society.rules().clone();
    for (id, link) in roster.links() {
        if !can_act(society, id) {
            continue;
        }
        let activity = activities.get(link.entity).ok();
        let had_activity = std::mem::replace(&mut link.had_activity, activity.is_some());
        let Some(activity) = activity else {
            if had_activity && let Some(default) = rules.default_activity() {
                // This can't fail: the character can act, and the rules have their own default.
                society.set_activity(id, default).ok();
            }
            continue;
        };
        let was_synced = std::mem::replace(&mut link.is_activity_synced, true);
        if (was_synced && !activity.is_changed()) || !society.activity(id).is_ok_and(|now| now != Some(&activity.0)) {
            continue;
        }
        if let Err(error) = society.set_activity(id, &*activity.0)
            && logged.len() < MAX_LOGGED
            && logged.insert(Activity::clone(&activity))
        {
            error!("entity {} keeps its last activity: {error}", link.entity);
        }
    }
}

pub(crate) fn publish(mut kith: ResMut<Kith>, mut events: MessageWriter<KithEvent>, mut commands: Commands) {
    // Publishing changes nothing that a game could read, so it must not mark the resource as changed.
    let kith = kith.bypass_change_detection();
    kith.collect_events();
    events.write_batch(kith.pending_events.drain(..));
    kith.society.iter_mut().flat_map(Society::drain_warnings).for_each(|warning| warn!("{warning}"));
    for entity in kith.roster.released.drain(..) {
        commands.queue(move |world: &mut World| {
            // By now the game may have made it a character again.
            if !world.get_resource::<Kith>().is_some_and(|kith| kith.roster.is_linked_or_waiting(entity))
                && let Ok(mut entity) = world.get_entity_mut(entity)
            {
                entity.remove::<Character>();
            }
        });
    }
}
