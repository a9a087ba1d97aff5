using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>All that is known of something that happened.</summary>
    public sealed class EventDetails
    {
        internal EventDetails(Json json)
        {
            Tick = json["tick"].Count;
            Kind = (EventKind)json["kind"].IndexIn(
                "event", "refused", "bond_formed", "bond_evicted", "tier_entered", "tier_left", "affix_began", "affix_ended",
                "trait_began", "trait_ended", "mood_began", "mood_ended", "memory_began", "memory_ended", "removed", "away",
                "back", "retired", "created");
            Name = json["name"].OptionalText;
            Characters = json["characters"].Ids;
            Parameters = json["parameters"].Values;
            Refusal = json["requirement"].OptionalText;
            About = json["about"].OptionalId;
            RemovedName = json["removed_name"].OptionalText;
            Story = json["story"].OptionalText;
            StoryParts = json["story_parts"].List(item => new StoryPart(item));
        }

        /// <summary>When it happened.</summary>
        public ulong Tick { get; }

        /// <summary>What happened.</summary>
        public EventKind Kind { get; }

        /// <summary>The event, tier, mood or other definition that it is about.</summary>
        public string? Name { get; }

        /// <summary>All of its characters, in order.</summary>
        public IReadOnlyList<CharacterId> Characters { get; }

        /// <summary>The number or option of each parameter.</summary>
        public IReadOnlyDictionary<string, Value> Parameters { get; }

        /// <summary>For <see cref="EventKind.Refused"/>, the requirement that failed, or <c>cooldown</c> or <c>absent</c>.</summary>
        public string? Refusal { get; }

        /// <summary>Whom a mood or a memory is about.</summary>
        public CharacterId? About { get; }

        /// <summary>For <see cref="EventKind.Removed"/>, the name of whoever is gone.</summary>
        public string? RemovedName { get; }

        /// <summary>A sentence for the player, if the rules have one. It is a modder's text, so escape it.</summary>
        public string? Story { get; }

        /// <summary>The story in pieces, for a game that names or links characters itself.</summary>
        public IReadOnlyList<StoryPart> StoryParts { get; }
    }

    /// <summary>A piece of a story: either words, or a character.</summary>
    public sealed class StoryPart
    {
        internal StoryPart(Json json)
        {
            Text = json.IsText ? json.Text : null;
            Character = json.IsText ? null : json.OptionalId;
        }

        /// <summary>The words, or null.</summary>
        public string? Text { get; }

        /// <summary>The character, or null.</summary>
        public CharacterId? Character { get; }
    }

    /// <summary>All that came of firing an event.</summary>
    public sealed class FireReport
    {
        internal FireReport(Json json)
        {
            Fired = json["refusal"].IsNull;
            Refusal = json["refusal"].OptionalText;
            Changes = json["changes"].List(item => new Change(item));
            Events = json["events"].List(item => new EventDetails(item));
        }

        /// <summary>Whether it fired.</summary>
        public bool Fired { get; }

        /// <summary>The requirement that turned it down, or <c>cooldown</c> or <c>absent</c>. It is null if the event fired.</summary>
        public string? Refusal { get; }

        /// <summary>The values that it changed.</summary>
        public IReadOnlyList<Change> Changes { get; }

        /// <summary>What happened, which also stays queued.</summary>
        public IReadOnlyList<EventDetails> Events { get; }
    }

    /// <summary>A value that an event changed.</summary>
    public sealed class Change
    {
        internal Change(Json json)
        {
            Subject = Subject.Of(json["subject"].Ids);
            Name = json["name"].Text;
            Before = json["before"].Number;
            After = json["after"].Number;
            OptionBefore = json["option_before"].OptionalText;
            OptionAfter = json["option_after"].OptionalText;
        }

        /// <summary>Whose it is.</summary>
        public Subject Subject { get; }

        /// <summary>Which value.</summary>
        public string Name { get; }

        /// <summary>The number before. It is 1 or 0 for a flag, and the number of copies for a mood or a memory.</summary>
        public double Before { get; }

        /// <summary>The same, afterwards.</summary>
        public double After { get; }

        /// <summary>The option before, if it holds options and had one.</summary>
        public string? OptionBefore { get; }

        /// <summary>The option after, if it holds options and has one.</summary>
        public string? OptionAfter { get; }
    }

    /// <summary>An event that one character could start with another.</summary>
    public sealed class Choice
    {
        internal Choice(Json json)
        {
            Event = json["event"].Text;
            Label = json["label"].Text;
            Target = json["target"].Id;
            Weight = json["weight"].Number;
            Refusal = json["refusal"].OptionalText;
            RefusalLabel = json["refusal_label"].OptionalText;
        }

        /// <summary>Its name.</summary>
        public string Event { get; }

        /// <summary>Its name for a player.</summary>
        public string Label { get; }

        /// <summary>With whom.</summary>
        public CharacterId Target { get; }

        /// <summary>How much the actor would like to.</summary>
        public double Weight { get; }

        /// <summary>The requirement that closes it, or null if it is open.</summary>
        public string? Refusal { get; }

        /// <summary>That requirement, for a player.</summary>
        public string? RefusalLabel { get; }
    }
}
