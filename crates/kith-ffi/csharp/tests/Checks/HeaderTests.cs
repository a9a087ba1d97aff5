using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using static Kith.Checks.Expect;

namespace Kith.Checks
{
    /// <summary>Holds the package's native declarations against kith.h.</summary>
    internal static class HeaderTests
    {
        private const BindingFlags Fields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly Assembly Package = typeof(Society).Assembly;

        private static readonly string Header =
            Regex.Replace(File.ReadAllText(Path.Combine(Program.Repository, "crates/kith-ffi/include/kith.h")), @"(//|#).*|\bconst ", "");

        /// <summary>The C type that each C# type is passed as.</summary>
        private static readonly Dictionary<string, string> CTypes = new()
        {
            ["Void"] = "void",
            ["Byte"] = "uint8_t",
            ["Int32"] = "int32_t",
            ["UInt32"] = "uint32_t",
            ["UInt64"] = "uint64_t",
            ["UIntPtr"] = "size_t",
            ["Double"] = "double",
            ["IntPtr"] = "KithSociety*",
            ["SocietyHandle"] = "KithSociety*",
            ["CharacterId"] = "uint64_t",
            ["Status"] = "KithStatus",
            ["EventKind"] = "KithEventKind",
            ["NativeText"] = "KithText",
            ["NativeEvent"] = "KithEvent",
            ["NativeParameter"] = "KithParameter",
            ["Place"] = "KithPlace",
            ["Move"] = "KithMove",
        };

        public static void FunctionsHaveTheSameParameters()
        {
            // The package reads an error's message from its JSON, and knows the length of its text.
            string[] unused = { "kith_error_message", "kith_text" };
            IEnumerable<string> inC = Find(@"(\w+) (kith_\w+)\(([^)]*)\);")
                .Where(parts => !unused.Contains(parts[2]))
                .Select(parts => $"{parts[2]}({Declarations(parts[3])}) {parts[1]}");
            IEnumerable<string> inCSharp = Package.GetType("Kith.Interop.Native")!.GetMethods(BindingFlags.Public | BindingFlags.Static)
                .Select(method => $"{method.Name}({Declarations(method.GetParameters().Select(it => (it.ParameterType, it.Name!)))}) {InC(method.ReturnType)}");
            Items(inCSharp.OrderBy(line => line), inC.OrderBy(line => line).ToArray());
        }

        public static void StructsHaveTheSameFields()
        {
            string[][] structs = Find(@"typedef struct \{([^}]*)\} (\w+);");
            Equal(5, structs.Length);
            foreach (string[] parts in structs)
            {
                Type type = Package.GetTypes().Single(it => CTypes.GetValueOrDefault(it.Name) == parts[2]);
                Require(type.IsLayoutSequential, $"{type} may be laid out in any order");
                // A property's field is called <Name>k__BackingField.
                IEnumerable<(Type, string)> fields = type.GetFields(Fields)
                    .OrderBy(field => field.MetadataToken)
                    .Select(field => (field.FieldType, Regex.Match(field.Name, @"\w+").Value));
                Equal(Declarations(parts[1]), Declarations(fields));
            }
            Items(typeof(CharacterId).GetFields(Fields).Select(field => field.FieldType), typeof(ulong));
        }

        public static void EnumsHaveTheSameMembers()
        {
            foreach ((Type type, string prefix) in new[] { (typeof(ErrorKind), "STATUS"), (typeof(EventKind), "EVENT_KIND") })
            {
                Items(
                    Enum.GetValues(type).Cast<Enum>().Select(member => Plain($"{member}={member:D}")),
                    Find($@"KITH_{prefix}_(?!OK\b)(\w+) = (\d+)").Select(parts => Plain($"{parts[1]}={parts[2]}")).ToArray());
            }
        }

        public static void ThePackageNeedsNothingButTheStandard() => Items(Package.GetReferencedAssemblies().Select(it => it.Name), "netstandard");

        private static string[][] Find(string pattern) =>
            Regex.Matches(Header, pattern).Select(match => match.Groups.Cast<Group>().Select(group => group.Value).ToArray()).ToArray();

        private static string Plain(string name) => name.Replace("_", "", StringComparison.Ordinal).ToLowerInvariant();

        private static string InC(Type type) => type.HasElementType ? InC(type.GetElementType()!) + "*" : CTypes[type.Name];

        private static string Declarations(IEnumerable<(Type Type, string Name)> items) =>
            string.Join(", ", items.Select(item => $"{InC(item.Type)} {Plain(item.Name)}"));

        /// <summary>Lists C's parameters or fields in the same form, with the header's own aliases resolved.</summary>
        private static string Declarations(string text)
        {
            var aliases = Find(@"typedef (\w+) (KithId|KithHandle);").ToDictionary(parts => parts[2], parts => parts[1]);
            aliases["bool"] = aliases["char"] = "uint8_t";
            string Resolve(string type) => aliases.GetValueOrDefault(type, type);
            return string.Join(", ", Regex.Matches(text, @"(\w+) (\**)(\w+)")
                .Select(match => $"{Resolve(match.Groups[1].Value)}{match.Groups[2].Value} {Plain(match.Groups[3].Value)}"));
        }
    }
}
