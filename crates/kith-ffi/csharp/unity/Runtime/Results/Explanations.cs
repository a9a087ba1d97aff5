using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>A number or a decision, taken apart for a modder.</summary>
    public sealed class Explanation
    {
        private readonly string text;

        internal Explanation(Json json)
        {
            Root = new ExplanationLine(json["explanation"]);
            text = json["text"].Text;
        }

        /// <summary>The first line, which holds all the others.</summary>
        public ExplanationLine Root { get; }

        /// <summary>The tree as <c>kith why</c> prints it.</summary>
        public override string ToString() => text;
    }

    /// <summary>One line of an explanation, and the lines behind it.</summary>
    public sealed class ExplanationLine
    {
        internal ExplanationLine(Json json)
        {
            Kind = json["kind"].Text;
            Name = json["name"].Text;
            Value = json["value"].Value;
            Formula = json["formula"].OptionalText;
            Note = json["note"].OptionalText;
            Subject = json["characters"].IsNull ? default(Subject?) : Kith.Subject.Of(json["characters"].Ids);
            Times = json["times"].OptionalCount;
            Tick = json["tick"].OptionalCount;
            Odds = json["odds"].OptionalNumber;
            Location = json["location"].IsNull ? null : new Location(json["location"]);
            Parts = json["parts"].List(item => new ExplanationLine(item));
        }

        /// <summary>Such as <c>term</c>, <c>condition</c> or <c>cause</c>. A later release may add kinds.</summary>
        public string Kind { get; }

        /// <summary>A name from the rules, a piece of an expression, or a few words.</summary>
        public string Name { get; }

        /// <summary>What it comes to.</summary>
        public Value Value { get; }

        /// <summary>The expression, as it is written.</summary>
        public string? Formula { get; }

        /// <summary>A remark in English, whose wording may change.</summary>
        public string? Note { get; }

        /// <summary>Whose it is.</summary>
        public Subject? Subject { get; }

        /// <summary>How often a cause acted.</summary>
        public ulong? Times { get; }

        /// <summary>When something happened, or is due.</summary>
        public ulong? Tick { get; }

        /// <summary>How likely a pick or a chance is to come up, from 0 to 1.</summary>
        public double? Odds { get; }

        /// <summary>Where the rules say so.</summary>
        public Location? Location { get; }

        /// <summary>The lines behind it.</summary>
        public IReadOnlyList<ExplanationLine> Parts { get; }
    }

    /// <summary>A number, taken apart for a player.</summary>
    public sealed class Tooltip
    {
        private readonly string text;

        internal Tooltip(Json json)
        {
            Heading = json["heading"].Text;
            Label = json["label"].Text;
            Doc = json["doc"].OptionalText;
            Value = json["value"].Number;
            Lines = json["lines"].List(item => new TooltipLine(item));
            text = json["text"].Text;
        }

        /// <summary>The label and the value, in the society's language.</summary>
        public string Heading { get; }

        /// <summary>The number's name for a player.</summary>
        public string Label { get; }

        /// <summary>What the rules say about it.</summary>
        public string? Doc { get; }

        /// <summary>The number.</summary>
        public double Value { get; }

        /// <summary>What makes it up.</summary>
        public IReadOnlyList<TooltipLine> Lines { get; }

        /// <summary>The heading and the lines, as plain text.</summary>
        public override string ToString() => text;
    }

    /// <summary>One part of a tooltip.</summary>
    public sealed class TooltipLine
    {
        internal TooltipLine(Json json)
        {
            Text = json["text"].Text;
            Label = json["label"].Text;
            Value = json["value"].Number;
            IsFactor = json["is_factor"].Truth;
            TicksLeft = json["ticks_left"].OptionalCount;
            About = json["about"].OptionalId;
        }

        /// <summary>The whole line, in the society's language.</summary>
        public string Text { get; }

        /// <summary>The part's name for a player.</summary>
        public string Label { get; }

        /// <summary>What it adds, or multiplies by.</summary>
        public double Value { get; }

        /// <summary>Whether it multiplies.</summary>
        public bool IsFactor { get; }

        /// <summary>How long a mood or a memory lasts.</summary>
        public ulong? TicksLeft { get; }

        /// <summary>Whom a mood or a memory is about.</summary>
        public CharacterId? About { get; }
    }
}
