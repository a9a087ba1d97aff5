using System.Collections.Generic;
using System.Globalization;
using Kith.Interop;

namespace Kith
{
    /// <summary>What came of loading a pack and its mods.</summary>
    public sealed class Ruleset
    {
        internal Ruleset(Json json)
        {
            Name = json["name"].Text;
            Fingerprint = ulong.Parse(json["fingerprint"].Text, NumberStyles.HexNumber, CultureInfo.InvariantCulture);
            TicksPerDay = json["ticks_per_day"].OptionalCount;
            DefaultActivity = json["default_activity"].OptionalText;
            Language = json["language"].OptionalText;
            Languages = json["languages"].List(item => (item["tag"].Text, item["name"].Text));
            Mods = json["mods"].List(item => new PackManifest(item));
            Conflicts = json["conflicts"].List(item => new Conflict(item));
            Skipped = json["skipped"].List(item => new SkippedMod(item));
            Warnings = Diagnostic.ListIn(json);
        }

        /// <summary>The name of the pack.</summary>
        public string Name { get; }

        /// <summary>A hash of the rules, for peers to compare.</summary>
        public ulong Fingerprint { get; }

        /// <summary>How many ticks make a day, if the rules say.</summary>
        public ulong? TicksPerDay { get; }

        /// <summary>What a new character is doing.</summary>
        public string? DefaultActivity { get; }

        /// <summary>The tag of the language in use, or null for the rules' own words.</summary>
        public string? Language { get; }

        /// <summary>The languages that there are translations for.</summary>
        public IReadOnlyList<(string Tag, string Name)> Languages { get; }

        /// <summary>The mods, in the order that they were applied.</summary>
        public IReadOnlyList<PackManifest> Mods { get; }

        /// <summary>The values that more than one mod sets.</summary>
        public IReadOnlyList<Conflict> Conflicts { get; }

        /// <summary>The mods that <see cref="Rules.SkipBrokenMods"/> left out.</summary>
        public IReadOnlyList<SkippedMod> Skipped { get; }

        /// <summary>The warnings from loading.</summary>
        public IReadOnlyList<Diagnostic> Warnings { get; }
    }

    /// <summary>What a <c>pack.ron</c> says.</summary>
    public sealed class PackManifest
    {
        internal PackManifest(Json json)
        {
            Name = json["name"].Text;
            Version = json["version"].OptionalText;
            Label = json["label"].OptionalText;
            Doc = json["doc"].OptionalText;
            Base = json["base"].OptionalText;
            Needs = json["needs"].List(item => (item["name"].Text, item["version"].OptionalText));
            Follows = json["follows"].Texts;
            Meta = json["meta"].Values;
        }

        /// <summary>The name of the pack or mod.</summary>
        public string Name { get; }

        /// <summary>Its version.</summary>
        public string? Version { get; }

        /// <summary>Its name for a player.</summary>
        public string? Label { get; }

        /// <summary>What it says about itself.</summary>
        public string? Doc { get; }

        /// <summary>The pack that it builds on.</summary>
        public string? Base { get; }

        /// <summary>The mods that it needs.</summary>
        public IReadOnlyList<(string Name, string? Version)> Needs { get; }

        /// <summary>The mods that it is applied after, if they are there.</summary>
        public IReadOnlyList<string> Follows { get; }

        /// <summary>The numbers and texts that it attaches for the game.</summary>
        public IReadOnlyDictionary<string, Value> Meta { get; }
    }

    /// <summary>A mod in a folder of mods.</summary>
    public sealed class FoundMod
    {
        internal FoundMod(Json json)
        {
            Folder = json["folder"].Text;
            Manifest = json["manifest"].IsNull ? null : new PackManifest(json["manifest"]);
            Diagnostics = Diagnostic.ListIn(json);
        }

        /// <summary>Its folder, for <see cref="Pack.Folder"/>.</summary>
        public string Folder { get; }

        /// <summary>Its manifest, or null if that is broken.</summary>
        public PackManifest? Manifest { get; }

        /// <summary>What is wrong with the manifest.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
    }

    /// <summary>A value that more than one mod sets.</summary>
    public sealed class Conflict
    {
        internal Conflict(Json json)
        {
            Path = json["path"].Text;
            Winner = json["winner"].Text;
            Losers = json["losers"].Texts;
        }

        /// <summary>Such as <c>tiers.friend.at_least</c>.</summary>
        public string Path { get; }

        /// <summary>The mod whose value holds.</summary>
        public string Winner { get; }

        /// <summary>The others.</summary>
        public IReadOnlyList<string> Losers { get; }
    }

    /// <summary>A mod that was left out.</summary>
    public sealed class SkippedMod
    {
        internal SkippedMod(Json json)
        {
            Index = json["index"].OptionalInt;
            Name = json["name"].Text;
            Needs = json["needs"].OptionalText;
            Diagnostics = Diagnostic.ListIn(json);
        }

        /// <summary>Its index in <see cref="Rules.Mods"/>.</summary>
        public int? Index { get; }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>The skipped mod that it needs, if that is why.</summary>
        public string? Needs { get; }

        /// <summary>Its errors.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
    }
}
