using System;
using System.Linq;
using System.Threading.Tasks;
using static Kith.Checks.Expect;
using static Kith.Checks.Village;

namespace Kith.Checks
{
    /// <summary>The calls of every frame.</summary>
    internal static class FrameTests
    {
        public static void AQuietFrameAllocatesNothing() => Equal((0L, 0), PlayFrames(isQuiet: true));

        public static void NorDoesAFrameWithEventsThatWereSeenBefore() => Equal((0L, 200), PlayFrames(isQuiet: false));

        public static void EventsThatDontFitStayQueued()
        {
            using Society society = Start();
            Equal(true, society.Fire("praise", Ada, Ben).Fired);
            Equal(0, society.DrainEvents(default));
            var events = new SocietyEvent[8];
            Equal(1, society.DrainEvents(events.AsSpan(0, 1)));
            SocietyEvent first = events[0];
            Equal((0ul, EventKind.Fired, "praise", Ada, Ben, 2), (first.Tick, first.Kind, first.Name, first.First, first.Second, first.Count));
            int count = society.DrainEvents(events);
            Items(events.Take(count).Select(it => it.Kind), EventKind.BondFormed, EventKind.TierLeft, EventKind.TierEntered);
            Items(events.Take(count).Select(it => it.Name), null, "stranger", "friend");
        }

        public static void ARefusalIsNoError()
        {
            using Society society = Start();
            Outcome outcome = society.Fire("confide", Ada, Ben);
            Equal((false, "close"), (outcome.Fired, outcome.Refusal));
        }

        public static void EachKindOfSubjectIsReadAndWritten()
        {
            using Society society = Start();
            society.Set(Subject.World, "harvest", -2.5);
            society.Set(Ada, "charm", 0.25);
            society.Fire("praise", new[] { Ada, Ben }, new[] { ("warmth", 1.5) });
            Equal((-2.5, 0.25, 15.0), (society.Get(Subject.World, "harvest"), society.Get(Ada, "charm"), society.Get((Ben, Ada), "regard")));
            Equal((true, false), (society.Has((Ben, Ada), "friend"), society.Has((Ada, Ben), "friend")));
        }

        public static void NamesStayGoodAcrossALoadAndAReload()
        {
            using Society society = Start();
            society.Set(Ada, "charm", 0.5);
            ulong hash = society.GetStateHash();
            byte[] save = society.Save();
            society.Tick();
            ReloadReport report = society.Load(save);
            Equal((true, hash, 0ul), (report.IsEmpty, society.GetStateHash(), society.Now));
            Items(report.SavedPacks, ("village", null));
            society.Reload(Describe(Mod("more", "(attributes: {\"age\": (default: 3)})")));
            Equal((0.5, 3.0), (society.Get(Ada, "charm"), society.Get(Ada, "age")));
            society.Reload(Describe());
            Equal(ErrorKind.UnknownName, Throws<KithException>(() => society.Get(Ada, "age")).Kind);
        }

        public static void ThreadsGetTheirOwnAnswersAndErrors()
        {
            using Society society = Start();
            Parallel.For(0, 400, i =>
            {
                CharacterId id = society.Spawn($"elf {i}");
                Equal($"elf {i}", society.GetCharacter(id).Name);
                Contains($"lack_{i}`", Throws<KithException>(() => society.Get(id, $"lack_{i}")).Message);
            });
            Equal(402, society.GetStatus().Population);
        }

        /// <summary>The bytes that 100 frames allocate after a first few, and how many events they drain.</summary>
        private static (long Bytes, int Events) PlayFrames(bool isQuiet)
        {
            using Society society = Start();
            society.Set((Ben, Ada), "regard", 50);
            var events = new SocietyEvent[16];
            Move[] moves = { new(Ada, new Place(2, 2)), new(Ben, new Place(2, 3)) };
            (string, double)[] parameters = { ("warmth", 0.1) };
            long before = 0;
            int count = 0;
            for (int frame = -3; frame < 100; frame++)
            {
                if (frame == 0)
                {
                    // This also shows that the runtime's counter sees a small allocation.
                    long start = GC.GetAllocatedBytesForCurrentThread();
                    GC.KeepAlive(new object());
                    before = GC.GetAllocatedBytesForCurrentThread();
                    Require(before > start, "allocations aren't counted");
                    count = 0;
                }
                society.PollWatcher();
                society.MoveAll(moves);
                society.MoveTo(Ada, new Place(frame, 0));
                society.SetActivity(Ada, "working");
                society.Set(Ada, "charm", society.Get((Ben, Ada), "regard") / 100);
                society.Set(Subject.World, "harvest", society.Has(Ada, "kind") ? 1 : society.Now + 1);
                if (!isQuiet)
                {
                    Fire(society, parameters);
                }
                society.Tick();
                count += society.DrainEvents(events);
                society.TakeRecording();
            }
            return (GC.GetAllocatedBytesForCurrentThread() - before, count);
        }

        private static void Fire(Society society, (string, double)[] parameters)
        {
            society.Fire("praise", stackalloc[] { Ada, Ben }, parameters);
            society.Fire("confide", stackalloc[] { Ada, Ben });
        }
    }
}
