using System;
using System.Collections.Generic;

namespace Kith
{
    /// <summary>
    /// Whose a value is: the <see cref="World"/>'s, a character's or a bond's. An id converts to a subject, and so does
    /// the pair <c>(owner, other)</c>, for what the owner feels about the other.
    /// </summary>
    public readonly struct Subject : IEquatable<Subject>
    {
        /// <summary>Throws for an id that was never set, which the C library would take for another kind of subject.</summary>
        private Subject(CharacterId first, CharacterId? second)
        {
            if (first == CharacterId.Nobody || second == CharacterId.Nobody)
            {
                throw new KithException(ErrorKind.UnknownCharacter, "a subject can't be `CharacterId.Nobody`; was the id ever set?");
            }
            First = first;
            Second = second ?? CharacterId.Nobody;
        }

        /// <summary>The world, which is also the default.</summary>
        public static Subject World => default;

        /// <summary>The character, or the owner of the bond. For the world it is <see cref="CharacterId.Nobody"/>.</summary>
        public CharacterId First { get; }

        /// <summary>The other end of the bond, or else <see cref="CharacterId.Nobody"/>.</summary>
        public CharacterId Second { get; }

        /// <summary>A character or an entity.</summary>
        public static implicit operator Subject(CharacterId id) => new(id, null);

        /// <summary>What the owner feels about the other.</summary>
        public static implicit operator Subject((CharacterId Owner, CharacterId Other) bond) => new(bond.Owner, bond.Other);

        /// <summary>Whether both are the same subject.</summary>
        public static bool operator ==(Subject left, Subject right) => left.Equals(right);

        /// <summary>Whether they are different subjects.</summary>
        public static bool operator !=(Subject left, Subject right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Subject other) => First == other.First && Second == other.Second;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Subject other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(First.Bits, Second.Bits);

        /// <summary>Such as <c>world</c>, <c>#1</c> or <c>#1 -> #2</c>.</summary>
        public override string ToString() => this == World ? "world" : string.Join(" -> ", ToArray());

        internal static Subject Of(IReadOnlyList<CharacterId> ids) =>
            ids.Count == 0 ? World : new Subject(ids[0], ids.Count == 1 ? null : ids[1]);

        internal CharacterId[] ToArray() => Array.FindAll(new[] { First, Second }, id => id != CharacterId.Nobody);
    }
}
