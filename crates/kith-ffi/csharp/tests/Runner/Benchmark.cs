using System;
using System.Diagnostics;
using System.IO;
using System.Runtime.InteropServices;

namespace Kith.Runner
{
    /// <summary>Times ticks of 10,000 moving elves, for .ci/hosts/bench. It prepares the folder, and reads what this prints.</summary>
    internal static class Benchmark
    {
        private const int Population = 10_000;

        public static void Run(string folder)
        {
            Play(folder, TextWriter.Null);
            Play(folder, Console.Out);
        }

        private static void Play(string folder, TextWriter output)
        {
            using var society = new Society(new Rules(Pack.Builtin("elves")), seed: 7);
            society.Load(File.ReadAllBytes(Path.Combine(folder, "start.save")));
            Span<short> places = MemoryMarshal.Cast<byte, short>(File.ReadAllBytes(Path.Combine(folder, "places.bin")).AsSpan());
            var moves = new Move[Population];
            var events = new SocietyEvent[1024];
            long[] times = new long[places.Length / (2 * Population)];
            long eventCount = 0;
            for (int tick = 0; tick < times.Length; tick++)
            {
                for (int i = 0; i < Population; i++)
                {
                    int at = 2 * ((tick * Population) + i);
                    moves[i] = new Move(new CharacterId((ulong)i + 1), new Place(places[at], places[at + 1]));
                }
                long start = Stopwatch.GetTimestamp();
                eventCount += PlayFrame(society, moves, events);
                times[tick] = Stopwatch.GetTimestamp() - start;
            }
            foreach (long time in times)
            {
                output.WriteLine((long)(time * 1e9 / Stopwatch.Frequency));
            }
            output.WriteLine($"{eventCount} {society.GetStateHash():x16}");
        }

        private static int PlayFrame(Society society, Move[] moves, SocietyEvent[] events)
        {
            society.MoveAll(moves);
            society.Tick();
            int total = 0;
            int count;
            do
            {
                count = society.DrainEvents(events);
                total += count;
            }
            while (count == events.Length);
            return total;
        }
    }
}
