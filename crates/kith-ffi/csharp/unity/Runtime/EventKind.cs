namespace Kith
{
    /// <summary>What an event reports, which also says what its name is. A later release may add kinds.</summary>
    public enum EventKind
    {
        /// <summary>The named event of the rules fired.</summary>
        Fired = 0,

        /// <summary>The named event was fired, but a requirement turned it down.</summary>
        Refused = 1,

        /// <summary>A bond formed. The name is its origin, if it has one.</summary>
        BondFormed = 2,

        /// <summary>The cap took a bond.</summary>
        BondEvicted = 3,

        /// <summary>A bond entered the named tier.</summary>
        TierEntered = 4,

        /// <summary>A bond left the named tier.</summary>
        TierLeft = 5,

        /// <summary>A bond gained the named affix.</summary>
        AffixBegan = 6,

        /// <summary>A bond lost the named affix.</summary>
        AffixEnded = 7,

        /// <summary>A character gained the named trait.</summary>
        TraitBegan = 8,

        /// <summary>A character lost the named trait.</summary>
        TraitEnded = 9,

        /// <summary>A character got its first copy of the named mood.</summary>
        MoodBegan = 10,

        /// <summary>A character's last copy of the named mood ended.</summary>
        MoodEnded = 11,

        /// <summary>A bond got its first copy of the named memory.</summary>
        MemoryBegan = 12,

        /// <summary>A bond's last copy of the named memory ended.</summary>
        MemoryEnded = 13,

        /// <summary>A rule removed a character, or an entity of the named kind. Any later call with its id fails.</summary>
        Removed = 14,

        /// <summary>A character went away.</summary>
        Away = 15,

        /// <summary>A character came back.</summary>
        Back = 16,

        /// <summary>A character retired.</summary>
        Retired = 17,

        /// <summary>A rule created an entity of the named kind.</summary>
        Created = 18,
    }
}
