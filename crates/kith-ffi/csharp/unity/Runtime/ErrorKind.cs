namespace Kith
{
    /// <summary>Why Kith turned a call down. A later release may add kinds.</summary>
    public enum ErrorKind
    {
        /// <summary>The C library got a bad pointer, text or handle. This package checks those first.</summary>
        Argument = 1,

        /// <summary>The C library got too short a buffer. This package sizes them itself.</summary>
        ShortBuffer = 2,

        /// <summary>A request is malformed, or has a field that is unknown or out of range.</summary>
        Request = 3,

        /// <summary>Nobody has that id, or has it any longer.</summary>
        UnknownCharacter = 4,

        /// <summary>The rules in force have nothing of that name that would do here.</summary>
        UnknownName = 5,

        /// <summary>The rules don't allow it: for example, a number is out of range, or an event has the wrong participants.</summary>
        Rejected = 6,

        /// <summary>The rules don't load. The message has every error with its excerpt, for the modder.</summary>
        Rules = 7,

        /// <summary>The bytes are no save, or are damaged or from a newer release.</summary>
        Save = 8,

        /// <summary>A recording can't be written, or folders can't be watched.</summary>
        File = 9,

        /// <summary>Kith has met a bug of its own, and the society refuses all calls. Dispose of it, and load a save in a new one.</summary>
        Broken = 10,
    }
}
