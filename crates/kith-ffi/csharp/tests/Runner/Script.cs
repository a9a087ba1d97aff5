using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Kith.Runner
{
    /// <summary>Plays tests/hosts/calls.txt, which explains its own lines.</summary>
    internal static class Script
    {
        public static void Play(string script, string save)
        {
            string[] lines = Read(script);
            using Society society = Start(lines[0]);
            foreach (string line in lines.Skip(1))
            {
                Call(society, new Words(line));
            }
            Console.WriteLine($"{society.GetStateHash():x16}");
            File.WriteAllBytes(save, society.Save());
        }

        public static void Open(string script, string save)
        {
            using Society society = Start(Read(script)[0]);
            society.Load(File.ReadAllBytes(save));
            Tick(society, 100);
            Console.WriteLine($"{society.GetStateHash():x16}");
        }

        private static string[] Read(string script) => File.ReadLines(script).Where(line => line.Length > 0 && line[0] != '#').ToArray();

        private static Society Start(string line)
        {
            var words = new Words(line);
            if (words.Text() != "new")
            {
                throw new FormatException("the first call must be `new`");
            }
            ulong seed = words.Whole();
            return Society.FromJson(words.Rest(), seed);
        }

        private static void Call(Society society, Words words)
        {
            switch (words.Text())
            {
                case "request":
                    society.Request(words.Rest());
                    break;
                case "spawn":
                    Console.WriteLine(society.Spawn(words.Text(), words.AreLeft ? words.Place() : null).Bits);
                    break;
                case "move":
                    society.MoveAll(words.Repeat(() => new Move(words.Id(), words.Place())));
                    break;
                case "activity":
                    society.SetActivity(words.Id(), words.Text());
                    break;
                case "remove":
                    society.Remove(words.Id());
                    break;
                case "set":
                    society.Set(words.Subject(), words.Text(), words.Number());
                    break;
                case "get":
                    Console.WriteLine((long)Math.Floor(society.Get(words.Subject(), words.Text()) * 1000));
                    break;
                case "has":
                    Console.WriteLine(society.Has(words.Subject(), words.Text()) ? 1 : 0);
                    break;
                case "tick":
                    Tick(society, words.Whole());
                    Console.WriteLine(society.Now);
                    break;
                case "fire":
                    Fire(society, words);
                    break;
                case "drain":
                    Drain(society, new SocietyEvent[words.Whole()]);
                    break;
                case "save_and_load":
                    society.Load(society.Save());
                    break;
                case string other:
                    throw new FormatException($"there is no call `{other}`");
            }
        }

        private static void Tick(Society society, ulong count)
        {
            for (ulong tick = 0; tick < count; tick++)
            {
                society.Tick();
            }
        }

        private static void Fire(Society society, Words words)
        {
            string name = words.Text();
            CharacterId[] characters = Enumerable.Range(0, (int)words.Whole()).Select(_ => words.Id()).ToArray();
            Outcome outcome = society.Fire(name, characters, words.Repeat(() => (words.Text(), words.Number())));
            Console.WriteLine(outcome.Fired ? "fired" : $"refused {outcome.Refusal}");
        }

        private static void Drain(Society society, Span<SocietyEvent> events)
        {
            foreach (SocietyEvent it in events[..society.DrainEvents(events)])
            {
                Console.WriteLine($"{it.Tick} {(int)it.Kind} {it.Name ?? "-"} {it.First.Bits} {it.Second.Bits} {it.Count}");
            }
        }

        /// <summary>Takes the words of a line, from left to right.</summary>
        private sealed class Words
        {
            private readonly Queue<string> left;

            public Words(string line) => left = new Queue<string>(line.Split(' '));

            public bool AreLeft => left.Count > 0;

            public string Text() => AreLeft ? left.Dequeue() : throw new FormatException("a line ends too soon");

            public string Rest() => string.Join(" ", left);

            public ulong Whole() => ulong.Parse(Text(), CultureInfo.InvariantCulture);

            public double Number() => double.Parse(Text(), CultureInfo.InvariantCulture);

            public CharacterId Id() => new(Whole());

            public Place Place() => new((int)Number(), (int)Number(), (uint)Whole());

            public Subject Subject() => (Id(), Id()) switch
            {
                ({ Bits: 0 }, { Bits: 0 }) => Kith.Subject.World,
                (var id, { Bits: 0 }) => (Subject)id,
                var bond => (Subject)bond,
            };

            public T[] Repeat<T>(Func<T> read)
            {
                var items = new List<T>();
                while (AreLeft)
                {
                    items.Add(read());
                }
                return items.ToArray();
            }
        }
    }
}
