using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>What a reload, or loading a save, has changed.</summary>
    public sealed class ReloadReport
    {
        private readonly string text;

        internal ReloadReport(Json json)
        {
            IsEmpty = json["is_empty"].Truth;
            RuleChanges = json["changes"].List(item => new RuleChange(item));
            StateChanges = json["state"].Texts;
            PackChanges = json["packs"].Texts;
            SavedPacks = json["saved_packs"].List(item => (item["name"].Text, item["version"].OptionalText));
            text = json["message"].Text;
        }

        /// <summary>Whether nothing changed.</summary>
        public bool IsEmpty { get; }

        /// <summary>How the rules differ.</summary>
        public IReadOnlyList<RuleChange> RuleChanges { get; }

        /// <summary>What that did to the society.</summary>
        public IReadOnlyList<string> StateChanges { get; }

        /// <summary>How the mods differ from a save's.</summary>
        public IReadOnlyList<string> PackChanges { get; }

        /// <summary>The pack and the mods that a save was made under.</summary>
        public IReadOnlyList<(string Name, string? Version)> SavedPacks { get; }

        /// <summary>All changes, for a log.</summary>
        public override string ToString() => text;
    }

    /// <summary>A value of the rules that a reload has changed.</summary>
    public sealed class RuleChange
    {
        private readonly string text;

        internal RuleChange(Json json)
        {
            Path = json["path"].Text;
            Old = json["old"].OptionalText;
            New = json["new"].OptionalText;
            Location = json["location"].IsNull ? null : new Location(json["location"]);
            text = json["message"].Text;
        }

        /// <summary>Such as <c>tiers.friend.at_least</c>.</summary>
        public string Path { get; }

        /// <summary>The value before, or null if it is new.</summary>
        public string? Old { get; }

        /// <summary>The value after, or null if it is gone.</summary>
        public string? New { get; }

        /// <summary>Where the new rules set it.</summary>
        public Location? Location { get; }

        /// <summary>Such as <c>tiers.friend.at_least 10 -> 4</c>.</summary>
        public override string ToString() => text;
    }
}
