using System;
using System.Collections.Generic;
using System.Linq;

namespace Kith.Checks
{
    /// <summary>Assertions, as the tests take no package but Kith.</summary>
    internal static class Expect
    {
        public static void Equal<T>(T expected, T found) =>
            Require(EqualityComparer<T>.Default.Equals(expected, found), $"expected {expected}, found {found}");

        public static void Items<T>(IEnumerable<T> found, params T[] expected) =>
            Require(found.SequenceEqual(expected), $"expected [{string.Join(", ", expected)}], found [{string.Join(", ", found)}]");

        public static void Contains(string part, object? found) =>
            Require($"{found}".Contains(part, StringComparison.Ordinal), $"expected `{part}` in `{found}`");

        public static T Throws<T>(Action call)
            where T : Exception
        {
            try
            {
                call();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name}");
        }

        public static void Require(bool holds, string otherwise)
        {
            if (!holds)
            {
                throw new InvalidOperationException(otherwise);
            }
        }
    }
}
