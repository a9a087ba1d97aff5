using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;

namespace Kith.Checks
{
    /// <summary>Runs each public method of each class whose name ends in Tests. They write files in the working directory.</summary>
    internal static class Program
    {
        /// <summary>The root of Kith's repository.</summary>
        public static string Repository { get; private set; } = "";

        private static int Main(string[] arguments)
        {
            Repository = Path.GetFullPath(arguments.Single());
            // A player's culture must not reach the JSON.
            var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            culture.NumberFormat.NumberDecimalSeparator = ",";
            culture.NumberFormat.NumberGroupSeparator = ".";
            culture.NumberFormat.NegativeSign = "\u2212";
            CultureInfo.CurrentCulture = culture;

            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} tests passed");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {test.Name}: {failure.InnerException}");
                return false;
            }
        }
    }
}
