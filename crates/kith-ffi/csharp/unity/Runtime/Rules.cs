using System;
using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>Says which rules to load: a pack, its mods, and how. A society keeps no link to this object.</summary>
    public sealed class Rules
    {
        /// <summary>The rules of one pack, with no mods yet.</summary>
        public Rules(Pack pack) => Pack = pack ?? throw new ArgumentNullException(nameof(pack));

        /// <summary>The game's own rules.</summary>
        public Pack Pack { get; }

        /// <summary>The mods, in the player's order.</summary>
        public IList<Pack> Mods { get; } = new List<Pack>();

        /// <summary>A tag such as <c>de</c>, for labels and stories.</summary>
        public string? Language { get; set; }

        /// <summary>Whether to spread the work of periodic rules evenly over their ticks.</summary>
        public bool Spread { get; set; }

        /// <summary>The names that the game's code uses. Rules that lack one don't load.</summary>
        public IList<string> GameUses { get; } = new List<string>();

        /// <summary>Whether to load without the mods that have errors. <see cref="Ruleset.Skipped"/> lists them.</summary>
        public bool SkipBrokenMods { get; set; }

        /// <summary>Finds all that <c>kith check</c> would. It doesn't throw for rules that don't load.</summary>
        public CheckReport Check() => new(Society.AskAny(JsonObject.Request("check").Add("rules", ToJson())));

        /// <summary>Loads the rules only to describe them, such as for a menu of mods.</summary>
        /// <exception cref="KithException">They don't load.</exception>
        public Ruleset Describe() => new(Society.AskAny(JsonObject.Request("rules").Add("rules", ToJson())));

        internal JsonObject ToJson() => new JsonObject()
            .Add("pack", Pack.Json)
            .AddList("mods", Mods, mod => mod.Json.ToString())
            .AddIfGiven("language", Language)
            .Add("spread", Spread)
            .Add("game_uses", GameUses)
            .Add("skip_broken_mods", SkipBrokenMods);
    }
}
