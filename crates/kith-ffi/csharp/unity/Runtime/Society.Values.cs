using System;
using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    // Reads and writes what Get, Has and Set don't reach.
    public sealed partial class Society
    {
        /// <summary>The world's attributes and stats.</summary>
        public WorldState GetWorld() => new(Ask("world"));

        /// <summary>The option that an attribute or a stat holds, or null for none.</summary>
        public string? GetOption(Subject subject, string name) => Ask(About("option", subject, name))["option"].OptionalText;

        /// <summary>Sets an attribute to an option, or with null to none.</summary>
        public void SetOption(Subject subject, string name, string? option) =>
            Ask(About("set_option", subject, name).Add("option", option ?? "none"));

        /// <summary>Adds to an attribute or a score. The result is clamped.</summary>
        public void Add(Subject subject, string name, double amount) => Ask(About("add", subject, name).Add("amount", amount));

        /// <summary>Gives a trait, mood, affix or memory. A mood or memory can be scaled, be about someone, last its own time, and stack.</summary>
        public void Give(Subject subject, string name, double? scale = null, CharacterId? about = null, ulong? ticks = null, bool stack = false) =>
            Ask(About("give", subject, name)
                .AddIfGiven("scale", scale)
                .AddIfGiven("about", about)
                .AddIfGiven("ticks", ticks)
                .Add("stack", stack));

        /// <summary>Takes away a trait, mood, affix or memory, or all that have a tag. It can be limited to the copies about someone.</summary>
        public void Clear(Subject subject, string name, CharacterId? about = null) =>
            Ask(About("clear", subject, name).AddIfGiven("about", about));

        /// <summary>Each copy of a character's moods.</summary>
        public IReadOnlyList<Modifier> GetMoods(CharacterId id) =>
            Ask(JsonObject.Request("moods").Add("id", id))["moods"].List(item => new Modifier(item));

        /// <summary>Evaluates an expression. It is compiled at each call, so for every frame define a stat.</summary>
        public Value Evaluate(string expression, Subject subject) =>
            Ask(JsonObject.Request("evaluate").Add("expression", expression).Add("subject", subject))["value"].Value;

        /// <summary>Keeps when an event fires from now on, so that an expression may ask <c>since</c> of it.</summary>
        public void TrackFirings(string name) => Ask(JsonObject.Request("track_firings").Add("event", name));

        /// <summary>Evaluates an expression to a number or a truth, over up to eight characters under names of your own.</summary>
        public Value EvaluateAmong(string expression, IEnumerable<KeyValuePair<string, CharacterId>> characters)
        {
            var named = new JsonObject();
            foreach ((string name, CharacterId id) in characters ?? throw new ArgumentNullException(nameof(characters)))
            {
                named.Add(name, id);
            }
            return Ask(JsonObject.Request("evaluate_among").Add("expression", expression).Add("characters", named))["value"].Value;
        }

        private static JsonObject About(string request, Subject subject, string name) =>
            JsonObject.Request(request).Add("subject", subject).Add("name", name);
    }
}
