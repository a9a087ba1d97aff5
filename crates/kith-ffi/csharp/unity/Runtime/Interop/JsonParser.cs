using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Kith.Interop
{
    /// <summary>Reads the JSON that the C library writes, which is well formed and has no spaces. It is for no other text.</summary>
    internal sealed class JsonParser
    {
        private static readonly char[] ValueEnds = { ',', ']', '}' };

        private readonly string text;
        private int next;

        private JsonParser(string text) => this.text = text;

        public static Json Parse(string text) => new JsonParser(text).ReadValue();

        private Json ReadValue() => new(Skip('{') ? ReadObject() : Skip('[') ? ReadList() : Skip('"') ? ReadText() : ReadWord());

        private Dictionary<string, Json> ReadObject()
        {
            var fields = new Dictionary<string, Json>();
            for (; !Skip('}'); Skip(','))
            {
                string key = ReadValue().Text;
                Skip(':');
                fields[key] = ReadValue();
            }
            return fields;
        }

        private List<Json> ReadList()
        {
            var items = new List<Json>();
            for (; !Skip(']'); Skip(','))
            {
                items.Add(ReadValue());
            }
            return items;
        }

        private string ReadText()
        {
            var read = new StringBuilder();
            while (!Skip('"'))
            {
                read.Append(Skip('\\') ? ReadEscape() : text[next++]);
            }
            return read.ToString();
        }

        private char ReadEscape() => text[next++] switch
        {
            'b' => '\b',
            'f' => '\f',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => (char)int.Parse(Take(4), NumberStyles.HexNumber, CultureInfo.InvariantCulture),
            char itself => itself,
        };

        private object? ReadWord() => Take(text.IndexOfAny(ValueEnds, next) - next) switch
        {
            "null" => null,
            "true" => true,
            "false" => false,
            string digits => new Json.Numeral(digits),
        };

        private string Take(int length)
        {
            next += length;
            return text.Substring(next - length, length);
        }

        private bool Skip(char expected)
        {
            bool isThere = text[next] == expected;
            next += isThere ? 1 : 0;
            return isThere;
        }
    }
}
