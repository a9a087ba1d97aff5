using System;
using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>A character or an entity to spawn. What is left out takes the rules' default.</summary>
    public sealed class Character
    {
        /// <summary>Starts one with its name, which need not be unique.</summary>
        public Character(string name) => Name = name ?? throw new ArgumentNullException(nameof(name));

        /// <summary>What stories call it.</summary>
        public string Name { get; }

        /// <summary>The kind of entity to make, or null for a character.</summary>
        public string? Entity { get; set; }

        /// <summary>Where it is, or null to be near nobody.</summary>
        public Place? Place { get; set; }

        /// <summary>What it is doing.</summary>
        public string? Activity { get; set; }

        /// <summary>A number or an option for each attribute.</summary>
        public IDictionary<string, Value> Attributes { get; } = new Dictionary<string, Value>();

        /// <summary>The traits that it starts with.</summary>
        public IList<string> Traits { get; } = new List<string>();

        internal JsonObject AddTo(JsonObject json) => json
            .Add("name", Name)
            .AddIfGiven("entity", Entity)
            .AddIfGiven("place", Place?.ToJson())
            .AddIfGiven("activity", Activity)
            .Add("attributes", Attributes)
            .Add("traits", Traits);
    }
}
