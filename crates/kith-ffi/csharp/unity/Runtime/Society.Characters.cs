using System;
using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    // Who is in the society, and where.
    public sealed partial class Society
    {
        /// <summary>Adds a character or an entity, with its attributes and traits.</summary>
        public CharacterId Spawn(Character character) => Ask(Describe(character, JsonObject.Request("spawn")))["id"].Id;

        /// <summary>The characters who are present, in spawn order.</summary>
        public IReadOnlyList<CharacterId> GetCharacters() => Ask("characters")["characters"].Ids;

        /// <summary>The characters who are away or have retired, in spawn order.</summary>
        public IReadOnlyList<CharacterId> GetAbsent() => Ask("characters")["absent"].Ids;

        /// <summary>All entities, in spawn order.</summary>
        public IReadOnlyList<CharacterId> GetEntities() => Ask("characters")["entities"].Ids;

        /// <summary>The entities of one kind, in spawn order.</summary>
        public IReadOnlyList<CharacterId> GetEntities(string kind) =>
            Ask(JsonObject.Request("entities_of").Add("kind", kind))["ids"].Ids;

        /// <summary>All that a character or an entity holds and isn't hidden, but for its bonds.</summary>
        public CharacterState GetCharacter(CharacterId id) => new(Ask(JsonObject.Request("character").Add("id", id)));

        /// <summary>Renames a character or an entity.</summary>
        public void Rename(CharacterId id, string name) => Ask(JsonObject.Request("rename").Add("id", id).Add("name", name));

        /// <summary>A bond stat or score of a candidate toward everyone, without spawning it. It copies the whole state.</summary>
        public IReadOnlyList<(CharacterId Id, double Value)> Preview(Character character, string name) =>
            Ask(JsonObject.Request("preview")
                .Add("character", Describe(character, new JsonObject()))
                .Add("name", name))["toward"]
                .List(item => (item["id"].Id, item["value"].Number));

        /// <summary>Takes a character out of every rule, with all that it has.</summary>
        public void SendAway(CharacterId id) => Ask(JsonObject.Request("send_away").Add("id", id));

        /// <summary>Returns a character who was sent away.</summary>
        public void BringBack(CharacterId id) => Ask(JsonObject.Request("bring_back").Add("id", id));

        /// <summary>Marks a character who has died or left for good.</summary>
        public void Retire(CharacterId id) => Ask(JsonObject.Request("retire").Add("id", id));

        /// <summary>Makes a character near nobody, until it is moved.</summary>
        public void LeaveMap(CharacterId id) => Ask(JsonObject.Request("leave_map").Add("id", id));

        /// <summary>The others within that many tiles.</summary>
        public IReadOnlyList<CharacterId> GetNearby(CharacterId id, double reach) =>
            Ask(JsonObject.Request("nearby").Add("id", id).Add("reach", reach))["ids"].Ids;

        /// <summary>Opens two zones onto each other, or closes them.</summary>
        public void SetZonesOpen(uint zone, uint other, bool open) =>
            Ask(JsonObject.Request("set_zones_open").Add("zone", zone).Add("other", other).Add("open", open));

        /// <summary>Whether two zones are open onto each other.</summary>
        public bool AreZonesOpen(uint zone, uint other) =>
            Ask(JsonObject.Request("are_zones_open").Add("zone", zone).Add("other", other))["open"].Truth;

        private static JsonObject Describe(Character character, JsonObject json) =>
            (character ?? throw new ArgumentNullException(nameof(character))).AddTo(json);
    }
}
