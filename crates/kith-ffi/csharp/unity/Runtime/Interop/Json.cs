using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Kith.Interop
{
    /// <summary>A value in an answer of the C library. .NET Standard 2.1 has no JSON reader of its own.</summary>
    internal readonly struct Json
    {
        /// <summary>Null, a bool, a string, a <see cref="Numeral"/>, or a list or dictionary of further values.</summary>
        private readonly object? content;

        public Json(object? content) => this.content = content;

        public bool IsNull => content == null;

        public bool Truth => (bool)content!;

        public string Text => OptionalText!;

        public string? OptionalText => (string?)content;

        /// <summary>JSON has null in place of a number that isn't finite.</summary>
        public double Number => OptionalNumber ?? double.NaN;

        public double? OptionalNumber => IsNull ? null : double.Parse(Digits, NumberStyles.Float, CultureInfo.InvariantCulture);

        public int Int => int.Parse(Digits, CultureInfo.InvariantCulture);

        public int? OptionalInt => IsNull ? null : Int;

        public ulong Count => ulong.Parse(Digits, CultureInfo.InvariantCulture);

        public ulong? OptionalCount => IsNull ? null : Count;

        public CharacterId Id => new(Count);

        public CharacterId? OptionalId => IsNull ? null : Id;

        public IReadOnlyList<CharacterId> Ids => List(item => item.Id);

        public IReadOnlyList<string> Texts => List(item => item.Text);

        public IReadOnlyDictionary<string, double> Numbers => Map(item => item.Number);

        public IReadOnlyDictionary<string, Value> Values => Map(item => item.Value);

        public Value Value => content is Numeral ? Number : new Value(null, content as bool?, content as string);

        public bool IsText => content is string;

        private string Digits => ((Numeral)content!).Digits;

        public Json this[string key] => ((Dictionary<string, Json>)content!)[key];

        public IReadOnlyList<T> List<T>(Func<Json, T> read) => ((List<Json>)content!).Select(read).ToArray();

        public IReadOnlyDictionary<string, T> Map<T>(Func<Json, T> read) =>
            ((Dictionary<string, Json>)content!).ToDictionary(entry => entry.Key, entry => read(entry.Value));

        /// <summary>The place of this text among words that are in the order of an enum's members.</summary>
        public int IndexIn(params string[] words) => Array.IndexOf(words, Text);

        /// <summary>A number as it was written, since a double would round a large id or count.</summary>
        internal sealed class Numeral
        {
            public Numeral(string digits) => Digits = digits;

            public string Digits { get; }
        }
    }
}
