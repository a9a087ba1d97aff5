using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>A part of the rules that holds definitions.</summary>
    public enum Section
    {
        /// <summary>Named numbers.</summary>
        Values,

        /// <summary>Stored numbers on a character, a bond or the world.</summary>
        Attributes,

        /// <summary>Flags on a character.</summary>
        Traits,

        /// <summary>What a character can be doing.</summary>
        Activities,

        /// <summary>Attributes read as one point.</summary>
        Spaces,

        /// <summary>Tables from number to number.</summary>
        Bands,

        /// <summary>Numbers on a bond that can have tiers and memories.</summary>
        Scores,

        /// <summary>Named stretches of a score.</summary>
        Tiers,

        /// <summary>Flags on a bond.</summary>
        Affixes,

        /// <summary>What can form a bond.</summary>
        Origins,

        /// <summary>Modifiers on a character.</summary>
        Moods,

        /// <summary>Modifiers on a bond's score.</summary>
        Memories,

        /// <summary>Formulas that are computed when read.</summary>
        Stats,

        /// <summary>What the game or a rule can fire.</summary>
        Events,

        /// <summary>What happens by itself.</summary>
        Rules,

        /// <summary>Sets of named options.</summary>
        Categories,

        /// <summary>Tables from options or traits to a number.</summary>
        Tables,

        /// <summary>Groups of traits, moods and memories.</summary>
        Tags,

        /// <summary>Kinds of thing that have state and bonds, but are not characters.</summary>
        Entities,
    }

    /// <summary>Who holds an attribute or a stat.</summary>
    public enum Scope
    {
        /// <summary>Each character.</summary>
        Character,

        /// <summary>Each bond.</summary>
        Bond,

        /// <summary>The world.</summary>
        World,

        /// <summary>Each entity of one kind.</summary>
        Entity,
    }

    /// <summary>Something that the rules define. What doesn't apply to its section is null, false or empty.</summary>
    public sealed class Definition
    {
        internal Definition(Json json)
        {
            Name = json["name"].Text;
            Label = json["label"].Text;
            Doc = json["doc"].OptionalText;
            IsHidden = json["hidden"].Truth;
            Meta = json["meta"].Values;
            Location = json["location"].IsNull ? null : new Location(json["location"]);
            Scope = json["scope"].IsNull ? null : (Scope)json["scope"].IndexIn("character", "bond", "world", "entity");
            Entity = json["entity"].OptionalText;
            Category = json["category"].OptionalText;
            Options = json["options"].List(item => new Definition(item));
            Min = json["min"].OptionalNumber;
            Max = json["max"].OptionalNumber;
            Default = json["default"].Value;
            IsMutual = json["mutual"].Truth;
            Score = json["score"].OptionalText;
            Tags = json["tags"].Texts;
            IsDerived = json["derived"].Truth;
            Ends = json["ends"].IsNull ? null : json["ends"].List(item => item.OptionalText);
            Participants = json["participants"].Texts;
            ParticipantEntities = json["participant_entities"].List(item => item.OptionalText);
            Group = json["group"].OptionalText;
            TakesAbsent = json["takes_absent"].Truth;
            IsOffered = json["offered"].Truth;
            Parameters = json["parameters"].List(item => new Definition(item));
            Requirements = json["requirements"].List(item => new Definition(item));
            Templates = json["templates"].Texts;
        }

        /// <summary>What rules and calls know it by.</summary>
        public string Name { get; }

        /// <summary>Its name for a player.</summary>
        public string Label { get; }

        /// <summary>What the rules say about it.</summary>
        public string? Doc { get; }

        /// <summary>Whether to keep it from the player.</summary>
        public bool IsHidden { get; }

        /// <summary>The numbers and texts that the rules attach for the game, such as an icon.</summary>
        public IReadOnlyDictionary<string, Value> Meta { get; }

        /// <summary>Where it is defined.</summary>
        public Location? Location { get; }

        /// <summary>Who holds it.</summary>
        public Scope? Scope { get; }

        /// <summary>The kind of entity that holds it.</summary>
        public string? Entity { get; }

        /// <summary>The category whose options it holds.</summary>
        public string? Category { get; }

        /// <summary>The options of a category.</summary>
        public IReadOnlyList<Definition> Options { get; }

        /// <summary>The least that it can be, if there is a least.</summary>
        public double? Min { get; }

        /// <summary>The most that it can be, if there is a most.</summary>
        public double? Max { get; }

        /// <summary>The number or option that it starts with.</summary>
        public Value Default { get; }

        /// <summary>Whether both ends of a bond share it.</summary>
        public bool IsMutual { get; }

        /// <summary>The score of a tier or a memory.</summary>
        public string? Score { get; }

        /// <summary>Its tags.</summary>
        public IReadOnlyList<string> Tags { get; }

        /// <summary>Whether an affix is worked out from others.</summary>
        public bool IsDerived { get; }

        /// <summary>The kind of entity at each end of an affix, with null for a character.</summary>
        public IReadOnlyList<string?>? Ends { get; }

        /// <summary>The names of an event's participants.</summary>
        public IReadOnlyList<string> Participants { get; }

        /// <summary>The kind of entity of each participant, with null for a character.</summary>
        public IReadOnlyList<string?> ParticipantEntities { get; }

        /// <summary>The name of an event's group.</summary>
        public string? Group { get; }

        /// <summary>Whether an event takes characters who are absent.</summary>
        public bool TakesAbsent { get; }

        /// <summary>Whether an event is among the choices.</summary>
        public bool IsOffered { get; }

        /// <summary>An event's parameters.</summary>
        public IReadOnlyList<Definition> Parameters { get; }

        /// <summary>An event's requirements.</summary>
        public IReadOnlyList<Definition> Requirements { get; }

        /// <summary>The templates that an event is made from.</summary>
        public IReadOnlyList<string> Templates { get; }
    }

    /// <summary>The merged rules, or a part of them.</summary>
    public sealed class Dump
    {
        private readonly string text;

        internal Dump(Json json)
        {
            Values = json["values"].List(item => new DumpedValue(item));
            text = json["text"].Text;
        }

        /// <summary>Each value.</summary>
        public IReadOnlyList<DumpedValue> Values { get; }

        /// <summary>The rules as <c>kith dump</c> prints them.</summary>
        public override string ToString() => text;
    }

    /// <summary>One value of the merged rules.</summary>
    public sealed class DumpedValue
    {
        internal DumpedValue(Json json)
        {
            Path = json["path"].Text;
            Value = json["value"].Text;
            Locations = json["locations"].List(item => new Location(item));
        }

        /// <summary>Such as <c>tiers.friend.at_least</c>.</summary>
        public string Path { get; }

        /// <summary>The value, as a rule file would write it.</summary>
        public string Value { get; }

        /// <summary>The places that have set it.</summary>
        public IReadOnlyList<Location> Locations { get; }
    }
}
