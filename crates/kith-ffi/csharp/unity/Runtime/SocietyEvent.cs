using Kith.Interop;

namespace Kith
{
    // It isn't called Event, as UnityEngine has one.
    /// <summary>Something that happened. <see cref="Society.GetEvent"/> gives its story, its parameters and all of its characters.</summary>
    public readonly struct SocietyEvent
    {
        internal SocietyEvent(in NativeEvent drained, string? name)
        {
            Tick = drained.Tick;
            Kind = drained.Kind;
            Name = name;
            First = drained.First;
            Second = drained.Second;
            Count = (int)drained.Count;
        }

        /// <summary>When it happened.</summary>
        public ulong Tick { get; }

        /// <summary>What happened.</summary>
        public EventKind Kind { get; }

        /// <summary>The event, tier, mood or other definition that it is about, if any.</summary>
        public string? Name { get; }

        /// <summary>Its first character, such as the owner of a bond, or <see cref="CharacterId.Nobody"/>.</summary>
        public CharacterId First { get; }

        /// <summary>Its second character, or <see cref="CharacterId.Nobody"/>.</summary>
        public CharacterId Second { get; }

        /// <summary>How many characters it has in all.</summary>
        public int Count { get; }
    }

    /// <summary>Whether an event fired. A requirement that fails is no error.</summary>
    public readonly struct Outcome
    {
        internal Outcome(string? refusal) => Refusal = refusal;

        /// <summary>Whether it fired.</summary>
        public bool Fired => Refusal == null;

        /// <summary>The requirement that turned it down, or <c>cooldown</c> or <c>absent</c>. It is null if the event fired.</summary>
        public string? Refusal { get; }
    }
}
