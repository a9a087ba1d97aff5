using System.Collections.Generic;
using System.Globalization;
using Kith.Interop;

namespace Kith
{
    /// <summary>A society in a few numbers.</summary>
    public sealed class SocietyStatus
    {
        internal SocietyStatus(Json json)
        {
            Tick = json["tick"].Count;
            Seed = ulong.Parse(json["seed"].Text, CultureInfo.InvariantCulture);
            Population = json["population"].Int;
            EventsDropped = json["events_dropped"].Count;
        }

        /// <summary>How many ticks have been played.</summary>
        public ulong Tick { get; }

        /// <summary>The seed that it started with.</summary>
        public ulong Seed { get; }

        /// <summary>How many characters are present.</summary>
        public int Population { get; }

        /// <summary>How many events were dropped, because nobody drained them.</summary>
        public ulong EventsDropped { get; }
    }

    /// <summary>The work that the rules have done. It is counted in steps, which are the same on every machine.</summary>
    public sealed class Profile
    {
        internal Profile(Json json)
        {
            Ticks = json["ticks"].Count;
            Population = json["population"].Int;
            Steps = json["steps"].Count;
            Costs = json["rules"].List(item => new Cost(item));
            Packs = json["packs"].List(item => new PackCost(item));
            WorstTick = json["worst_tick"].IsNull ? null : new TickCost(json["worst_tick"]);
            Hints = json["hints"].Texts;
            Diagnostics = Diagnostic.ListIn(json);
        }

        /// <summary>How many ticks were counted.</summary>
        public ulong Ticks { get; }

        /// <summary>How many characters are present.</summary>
        public int Population { get; }

        /// <summary>All steps.</summary>
        public ulong Steps { get; }

        /// <summary>Every part of the rules that took any steps, costliest first.</summary>
        public IReadOnlyList<Cost> Costs { get; }

        /// <summary>The pack and each mod.</summary>
        public IReadOnlyList<PackCost> Packs { get; }

        /// <summary>The costliest tick, or null if none was played.</summary>
        public TickCost? WorstTick { get; }

        /// <summary>Sentences about what takes most of the work.</summary>
        public IReadOnlyList<string> Hints { get; }

        /// <summary>Notes on costly rules.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
    }

    /// <summary>The work of one part of the rules.</summary>
    public sealed class Cost
    {
        internal Cost(Json json)
        {
            Name = json["name"].Text;
            Kind = json["kind"].Text;
            Pack = json["pack"].Text;
            Steps = json["steps"].Count;
            Share = json["share"].Number;
            ChangedBy = json["changed_by"].Texts;
            File = json["file"].OptionalText;
            Line = json["line"].OptionalInt;
            Column = json["column"].OptionalInt;
        }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>Such as <c>rule</c> or <c>event</c>.</summary>
        public string Kind { get; }

        /// <summary>The pack or mod that defined it.</summary>
        public string Pack { get; }

        /// <summary>Its steps.</summary>
        public ulong Steps { get; }

        /// <summary>Its share of all steps, from 0 to 1.</summary>
        public double Share { get; }

        /// <summary>The mods that have changed it.</summary>
        public IReadOnlyList<string> ChangedBy { get; }

        /// <summary>The file that defines it.</summary>
        public string? File { get; }

        /// <summary>The line, from 1.</summary>
        public int? Line { get; }

        /// <summary>The column, from 1.</summary>
        public int? Column { get; }
    }

    /// <summary>The work of one pack or mod.</summary>
    public sealed class PackCost
    {
        internal PackCost(Json json)
        {
            Name = json["name"].Text;
            Steps = json["steps"].Count;
            ChangedSteps = json["changed_steps"].Count;
        }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>The steps of what it defines.</summary>
        public ulong Steps { get; }

        /// <summary>The steps of what it has changed in others.</summary>
        public ulong ChangedSteps { get; }
    }

    /// <summary>The work of one tick.</summary>
    public sealed class TickCost
    {
        internal TickCost(Json json)
        {
            Tick = json["tick"].Count;
            Steps = json["steps"].Count;
            Costs = json["rules"].List(item => new Cost(item));
        }

        /// <summary>Which tick.</summary>
        public ulong Tick { get; }

        /// <summary>Its steps.</summary>
        public ulong Steps { get; }

        /// <summary>The parts of the rules that took them.</summary>
        public IReadOnlyList<Cost> Costs { get; }
    }
}
