using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    // The rules in force, and how to change them in play.
    public sealed partial class Society
    {
        /// <summary>Describes the rules in force, with their mods and warnings.</summary>
        public Ruleset GetRules() => new(Ask("rules"));

        /// <summary>The definitions of a section, hidden ones too, or only those of one name.</summary>
        public IReadOnlyList<Definition> GetDefinitions(Section section, string? name = null) =>
            Ask(JsonObject.Request("definitions")
                .Add("section", section.ToString().ToLowerInvariant())
                .AddIfGiven("name", name))["definitions"]
                .List(item => new Definition(item));

        /// <summary>The merged rules, or a part of them, as <c>kith dump</c> gives them.</summary>
        public Dump Dump(string? name = null) => new(Ask(JsonObject.Request("dump").AddIfGiven("name", name)));

        /// <summary>Switches labels, docs, stories and tooltips. Null gives the rules' own words.</summary>
        public void SetLanguage(string? language) => Ask(JsonObject.Request("set_language").Add("language", language ?? ""));

        /// <summary>Swaps in other rules, or else reads the present folders again. It keeps the state, and throws if they don't load.</summary>
        public ReloadReport Reload(Rules? rules = null) =>
            new(Ask(JsonObject.Request("reload").AddIfGiven("rules", rules?.ToJson())));

        /// <summary>Follows the folders of the pack and its mods on a thread of its own, or stops. <see cref="PollWatcher"/> takes up each edit.</summary>
        public void Watch(bool on = true) => Ask(JsonObject.Request("watch").Add("on", on));
    }
}
