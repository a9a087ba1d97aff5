using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>Whether a character takes part in the rules.</summary>
    public enum Presence
    {
        /// <summary>It is here, as every entity is.</summary>
        Present,

        /// <summary>It keeps all that it has, and can come back.</summary>
        Away,

        /// <summary>It has died or left for good.</summary>
        Retired,
    }

    /// <summary>What a character or an entity held when it was asked for.</summary>
    public sealed class CharacterState
    {
        internal CharacterState(Json json)
        {
            Id = json["id"].Id;
            Name = json["name"].Text;
            Entity = json["entity"].OptionalText;
            Presence = (Presence)json["presence"].IndexIn("present", "away", "retired");
            Place = json["place"].IsNull ? null : Kith.Place.Read(json["place"]);
            Activity = json["activity"].OptionalText;
            Attributes = json["attributes"].Values;
            Stats = json["stats"].Values;
            Traits = json["traits"].Texts;
            Moods = json["moods"].Numbers;
        }

        /// <summary>Its id.</summary>
        public CharacterId Id { get; }

        /// <summary>What stories call it.</summary>
        public string Name { get; }

        /// <summary>Its kind of entity, or null for a character.</summary>
        public string? Entity { get; }

        /// <summary>Whether it takes part in the rules.</summary>
        public Presence Presence { get; }

        /// <summary>Where it is, or null if it is near nobody.</summary>
        public Place? Place { get; }

        /// <summary>What it is doing.</summary>
        public string? Activity { get; }

        /// <summary>The number or option of each attribute.</summary>
        public IReadOnlyDictionary<string, Value> Attributes { get; }

        /// <summary>The number or option of each stat.</summary>
        public IReadOnlyDictionary<string, Value> Stats { get; }

        /// <summary>Its traits.</summary>
        public IReadOnlyList<string> Traits { get; }

        /// <summary>The total of each mood that it has.</summary>
        public IReadOnlyDictionary<string, double> Moods { get; }
    }

    /// <summary>What the world held when it was asked for.</summary>
    public sealed class WorldState
    {
        internal WorldState(Json json)
        {
            Attributes = json["attributes"].Values;
            Stats = json["stats"].Values;
        }

        /// <summary>The number or option of each attribute.</summary>
        public IReadOnlyDictionary<string, Value> Attributes { get; }

        /// <summary>The number or option of each stat.</summary>
        public IReadOnlyDictionary<string, Value> Stats { get; }
    }
}
