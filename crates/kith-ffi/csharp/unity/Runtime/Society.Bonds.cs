using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    // Bonds and relations.
    public sealed partial class Society
    {
        /// <summary>A character's bonds, or those in one tier.</summary>
        public IReadOnlyList<Bond> GetBonds(CharacterId id, string? tier = null) =>
            Ask(JsonObject.Request("bonds").Add("id", id).AddIfGiven("tier", tier))["bonds"].List(item => new Bond(item));

        /// <summary>What the owner feels about the other, or null if there is no bond.</summary>
        public Bond? GetBond(CharacterId owner, CharacterId other) =>
            Ask(Between("bond", owner, other))["bond"] is { IsNull: false } bond ? new Bond(bond) : null;

        /// <summary>Each copy of a bond's memories.</summary>
        public IReadOnlyList<Modifier> GetMemories(CharacterId owner, CharacterId other) =>
            Ask(Between("memories", owner, other))["memories"].List(item => new Modifier(item));

        /// <summary>Those to whom a character has an affix, a derived affix or a tier.</summary>
        public IReadOnlyList<CharacterId> GetRelated(CharacterId id, string relation) =>
            Ask(JsonObject.Request("related").Add("id", id).Add("relation", relation))["ids"].Ids;

        /// <summary>Those who have an affix, a derived affix or a tier to a character.</summary>
        public IReadOnlyList<CharacterId> GetRelatedTo(CharacterId id, string relation) =>
            Ask(JsonObject.Request("related_to").Add("id", id).Add("relation", relation))["ids"].Ids;

        /// <summary>Takes a whole bond away.</summary>
        public void Forget(CharacterId owner, CharacterId other) => Ask(Between("forget", owner, other));

        private static JsonObject Between(string request, CharacterId owner, CharacterId other) =>
            JsonObject.Request(request).Add("owner", owner).Add("other", other);
    }
}
