using System;
using System.Globalization;

namespace Kith
{
    /// <summary>
    /// A number, a truth, or a text such as the name of an option. The default is none of them, which stands for no
    /// option, or for a number that isn't finite.
    /// </summary>
    public readonly struct Value : IEquatable<Value>
    {
        internal Value(double? number, bool? truth, string? text)
        {
            Number = number;
            Truth = truth;
            Text = text;
        }

        /// <summary>The number, if it is one.</summary>
        public double? Number { get; }

        /// <summary>The truth, if it is one.</summary>
        public bool? Truth { get; }

        /// <summary>The text or the option's name, if it is one.</summary>
        public string? Text { get; }

        /// <summary>A number.</summary>
        public static implicit operator Value(double number) => new(number, null, null);

        /// <summary>An option, by its name. Null is no option.</summary>
        public static implicit operator Value(string? option) => new(null, null, option);

        /// <summary>Whether both hold the same.</summary>
        public static bool operator ==(Value left, Value right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Value left, Value right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Value other) => Number.Equals(other.Number) && Truth == other.Truth && Text == other.Text;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Value other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Number ?? 0, Truth == true, Text);

        /// <summary>The value as a rule file would write it.</summary>
        public override string ToString() =>
            Number?.ToString(CultureInfo.InvariantCulture) ?? Text ?? Truth switch { true => "true", false => "false", null => "none" };
    }
}
