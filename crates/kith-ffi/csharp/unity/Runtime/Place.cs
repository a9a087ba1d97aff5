using System;
using System.Runtime.InteropServices;
using Kith.Interop;

namespace Kith
{
    /// <summary>Where a character is.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Place : IEquatable<Place>
    {
        /// <summary>A tile. Leave out the zone if the game has only one.</summary>
        public Place(int x, int y, uint zone = 0)
        {
            X = x;
            Y = y;
            Zone = zone;
        }

        /// <summary>In tiles.</summary>
        public int X { get; }

        /// <summary>In tiles.</summary>
        public int Y { get; }

        /// <summary>The room, floor or map.</summary>
        public uint Zone { get; }

        /// <summary>Whether both are the same tile.</summary>
        public static bool operator ==(Place left, Place right) => left.Equals(right);

        /// <summary>Whether they are different tiles.</summary>
        public static bool operator !=(Place left, Place right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Place other) => X == other.X && Y == other.Y && Zone == other.Zone;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Place other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Zone);

        /// <summary>Such as <c>(3, 4) in zone 0</c>.</summary>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}) in zone {Zone}");

        internal static Place Read(Json json) => new(json["x"].Int, json["y"].Int, (uint)json["zone"].Count);

        internal JsonObject ToJson() => new JsonObject().Add("x", X).Add("y", Y).Add("zone", Zone);
    }

    /// <summary>One character's part of <see cref="Society.MoveAll"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Move
    {
        /// <summary>Says who moves where.</summary>
        public Move(CharacterId id, Place place)
        {
            Id = id;
            Place = place;
        }

        /// <summary>Who moves.</summary>
        public CharacterId Id { get; }

        /// <summary>Where to.</summary>
        public Place Place { get; }
    }
}
