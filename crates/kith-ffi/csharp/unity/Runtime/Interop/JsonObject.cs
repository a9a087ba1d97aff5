using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Kith.Interop
{
    /// <summary>Writes a request, or an object within one. A null is the caller's mistake, except in <c>AddIfGiven</c>.</summary>
    internal sealed class JsonObject
    {
        private readonly StringBuilder fields = new();

        public static JsonObject Request(string name) => new JsonObject().Add("request", name);

        public JsonObject Add(string key, string text) => AddRaw(key, Quote(Required(key, text)));

        public JsonObject Add(string key, bool truth) => AddRaw(key, truth ? "true" : "false");

        public JsonObject Add(string key, CharacterId id) => AddRaw(key, Digits(id));

        public JsonObject Add(string key, JsonObject inner) => AddRaw(key, inner.ToString());

        public JsonObject Add(string key, Subject subject) => Add(key, subject.ToArray());

        public JsonObject Add(string key, IEnumerable<CharacterId> ids) => AddList(key, ids, Digits);

        public JsonObject Add(string key, IEnumerable<string> texts) => AddList(key, texts, Quote);

        public JsonObject Add(string key, double number)
        {
            if (!double.IsFinite(number))
            {
                throw new KithException(ErrorKind.Rejected, $"`{key}` must be a finite number");
            }
            // Mono's shorter format "R" loses the last bit of some numbers.
            return AddRaw(key, number.ToString("G17", CultureInfo.InvariantCulture));
        }

        /// <summary>Adds numbers and options by name.</summary>
        public JsonObject Add(string key, IEnumerable<KeyValuePair<string, Value>>? values)
        {
            var inner = new JsonObject();
            foreach ((string name, Value value) in values ?? Enumerable.Empty<KeyValuePair<string, Value>>())
            {
                _ = value.Number is double number ? inner.Add(name, number)
                    : value.Truth is bool truth ? inner.Add(name, truth)
                    : inner.Add(name, value.Text ?? "none");
            }
            return Add(key, inner);
        }

        public JsonObject AddIfGiven(string key, string? text) => text == null ? this : Add(key, text);

        public JsonObject AddIfGiven(string key, double? number) => number == null ? this : Add(key, number.Value);

        public JsonObject AddIfGiven(string key, CharacterId? id) => id == null ? this : Add(key, id.Value);

        public JsonObject AddIfGiven(string key, JsonObject? inner) => inner == null ? this : Add(key, inner);

        /// <summary>Adds a list, with the JSON that <paramref name="write"/> gives for each item.</summary>
        public JsonObject AddList<T>(string key, IEnumerable<T> items, Func<T, string> write) =>
            AddRaw(key, $"[{string.Join(",", Required(key, items).Select(item => write(Required(key, item))))}]");

        public override string ToString() => $"{{{fields}}}";

        private static T Required<T>(string key, T value) => value ?? throw new ArgumentNullException(key);

        private static string Digits(CharacterId id) => id.Bits.ToString(CultureInfo.InvariantCulture);

        private static string Quote(string text)
        {
            StringBuilder quoted = new StringBuilder(text.Length + 2).Append('"');
            foreach (char letter in text)
            {
                _ = letter is < ' ' or '"' or '\\'
                    ? quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture))
                    : quoted.Append(letter);
            }
            return quoted.Append('"').ToString();
        }

        private JsonObject AddRaw(string key, string json)
        {
            fields.Append(fields.Length == 0 ? "" : ",").Append(Quote(Required(nameof(key), key))).Append(':').Append(json);
            return this;
        }
    }
}
