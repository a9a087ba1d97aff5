using System;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Kith
{
    /// <summary>A character or an entity. An id is never reused, and stays good across reloads and saves.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct CharacterId : IEquatable<CharacterId>
    {
        /// <summary>Makes an id again from its <see cref="Bits"/>.</summary>
        public CharacterId(ulong bits) => Bits = bits;

        /// <summary>The id that nobody has, which is also the default.</summary>
        public static CharacterId Nobody => default;

        /// <summary>The id as a number, for the game's own saves.</summary>
        public ulong Bits { get; }

        /// <summary>Whether both are the same character.</summary>
        public static bool operator ==(CharacterId left, CharacterId right) => left.Equals(right);

        /// <summary>Whether they are different characters.</summary>
        public static bool operator !=(CharacterId left, CharacterId right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(CharacterId other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is CharacterId other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <summary>The id as Kith's messages write it, such as <c>#3</c>.</summary>
        public override string ToString() => "#" + Bits.ToString(CultureInfo.InvariantCulture);
    }
}
