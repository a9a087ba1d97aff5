using System;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Kith.Runner
{
    /// <summary>C#'s side of what all languages are compared on: tests/hosts/calls.txt, and the benchmark.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            Console.Out.NewLine = "\n";
            try
            {
                switch (arguments.FirstOrDefault(), arguments.Length)
                {
                    case ("play", 3):
                        Script.Play(arguments[1], arguments[2]);
                        return 0;
                    case ("open", 3):
                        Script.Open(arguments[1], arguments[2]);
                        return 0;
                    case ("bench", 2):
                        Benchmark.Run(arguments[1]);
                        return 0;
                    default:
                        Console.Error.WriteLine("usage: Runner play SCRIPT OUT.save | open SCRIPT IN.save | bench FOLDER");
                        return 2;
                }
            }
            catch (Exception error) when (error is KithException or IOException or FormatException)
            {
                Console.Error.WriteLine($"error: {error.Message}");
                return 1;
            }
        }
    }
}
