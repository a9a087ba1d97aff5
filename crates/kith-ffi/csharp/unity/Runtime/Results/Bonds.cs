using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>What one character felt about another when it was asked for.</summary>
    public sealed class Bond
    {
        internal Bond(Json json)
        {
            Owner = json["owner"].Id;
            Other = json["other"].Id;
            Formed = json["formed"].Count;
            Origin = json["origin"].OptionalText;
            Scores = json["scores"].Numbers;
            Tiers = json["tiers"].Texts;
            Affixes = json["affixes"].Texts;
            Attributes = json["attributes"].Values;
            Stats = json["stats"].Values;
            Memories = json["memories"].Numbers;
        }

        /// <summary>Who feels it.</summary>
        public CharacterId Owner { get; }

        /// <summary>About whom.</summary>
        public CharacterId Other { get; }

        /// <summary>The tick at which it formed.</summary>
        public ulong Formed { get; }

        /// <summary>What formed it.</summary>
        public string? Origin { get; }

        /// <summary>Each score.</summary>
        public IReadOnlyDictionary<string, double> Scores { get; }

        /// <summary>The tiers that it is in.</summary>
        public IReadOnlyList<string> Tiers { get; }

        /// <summary>Its affixes.</summary>
        public IReadOnlyList<string> Affixes { get; }

        /// <summary>The number or option of each attribute.</summary>
        public IReadOnlyDictionary<string, Value> Attributes { get; }

        /// <summary>The number or option of each stat.</summary>
        public IReadOnlyDictionary<string, Value> Stats { get; }

        /// <summary>The total of each memory that it has.</summary>
        public IReadOnlyDictionary<string, double> Memories { get; }
    }

    /// <summary>One copy of a mood or a memory.</summary>
    public sealed class Modifier
    {
        internal Modifier(Json json)
        {
            Name = json["name"].Text;
            Value = json["value"].Number;
            TicksLeft = json["ticks_left"].OptionalCount;
            About = json["about"].OptionalId;
        }

        /// <summary>The mood or memory.</summary>
        public string Name { get; }

        /// <summary>What it adds now.</summary>
        public double Value { get; }

        /// <summary>How long it lasts, or null if it has no end.</summary>
        public ulong? TicksLeft { get; }

        /// <summary>Whom it is about.</summary>
        public CharacterId? About { get; }
    }
}
