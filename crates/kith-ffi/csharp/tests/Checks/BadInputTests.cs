using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using static Kith.Checks.Expect;
using static Kith.Checks.Village;

namespace Kith.Checks
{
    /// <summary>A bad call throws with a message, and changes nothing.</summary>
    internal static class BadInputTests
    {
        public static void KithSaysWhatIsWrong()
        {
            using Society society = Start();
            CharacterId gone = society.Spawn("Cyd");
            society.Remove(gone);
            byte[] save = society.Save();
            (ErrorKind Kind, string Words, Action Call)[] cases =
            {
                (ErrorKind.UnknownCharacter, "#3", () => society.Get(gone, "charm")),
                (ErrorKind.UnknownCharacter, "#3", () => society.MoveAll(new Move[] { new(Ada, new Place(9, 9)), new(gone, default) })),
                (ErrorKind.UnknownCharacter, "#3", () => society.GetBonds(gone)),
                (ErrorKind.UnknownCharacter, "", () => society.MoveAll(new Move[1])),
                (ErrorKind.UnknownCharacter, "", () => society.Remove(new CharacterId(ulong.MaxValue))),
                (ErrorKind.UnknownCharacter, "Nobody", () => society.Get(CharacterId.Nobody, "harvest")),
                (ErrorKind.UnknownCharacter, "Nobody", () => society.Set((Ada, CharacterId.Nobody), "charm", 1)),
                (ErrorKind.UnknownName, "did you mean `charm`", () => society.Get(Ada, "chram")),
                (ErrorKind.UnknownName, "wrmth", () => society.Fire("praise", new[] { Ada, Ben }, new[] { ("wrmth", 1.0) })),
                (ErrorKind.UnknownName, "", () => society.SetActivity(Ada, "")),
                (ErrorKind.Rejected, "praise", () => society.Fire("praise")),
                (ErrorKind.Rejected, "charm", () => society.Set(Ada, "charm", double.NaN)),
                (ErrorKind.Rejected, "`amount` must be a finite number", () => society.Add(Ada, "charm", double.PositiveInfinity)),
                (ErrorKind.Rejected, "last drain", () => society.GetEvent(0)),
                (ErrorKind.Request, "`index`", () => society.GetEvent(-1)),
                (ErrorKind.Request, "`section`", () => society.GetDefinitions((Section)99)),
                (ErrorKind.Request, "JSON", () => society.Request("{\"request\": ")),
                (ErrorKind.Request, "JSON", () => society.Request("")),
                (ErrorKind.Request, "did you mean `bonds`", () => society.Request("{\"request\": \"bnods\"}")),
                (ErrorKind.Request, "did you mean `mods`", () => Society.FromJson("{\"mod\": []}", 0).Dispose()),
                (ErrorKind.Save, "", () => society.Load(default)),
                (ErrorKind.Save, "", () => society.Load(save.AsSpan(0, save.Length / 2))),
                (ErrorKind.Rules, "torn/a.ron", () => society.Reload(Describe(Mod("torn", "(")))),
                (ErrorKind.File, "nowhere", () => society.StreamRecording("nowhere/game.kith")),
            };
            foreach ((ErrorKind kind, string words, Action call) in cases)
            {
                KithException error = Throws<KithException>(call);
                Equal((kind, error.Message), (error.Kind, error.Message));
                Require(error.Message.Length > 0, "the message is empty");
                Contains(words, error.Message);
                Items(society.Save(), save);
            }
        }

        public static void NullsAndBrokenTextAreArgumentErrors()
        {
            using Society society = Start();
            ulong hash = society.GetStateHash();
            Action[] nulls =
            {
                () => new Society(null!, 0).Dispose(),
                () => society.Spawn((string)null!),
                () => society.Spawn((Character)null!),
                () => society.Spawn(new Character("Cyd") { Traits = { null! } }),
                () => society.Get(Ada, null!),
                () => society.Fire("praise", null!),
                () => society.Fire("praise", new[] { Ada, Ben }, new (string, double)[1]),
                () => society.Rename(Ada, null!),
                () => society.Request(null!),
                () => society.KeepHistory(null!),
                () => society.Reload(Describe(new Pack[1])),
                () => Pack.Folder(null!),
                () => Mod("empty", null!),
                () => Pack.FromFiles("empty", new Dictionary<string, byte[]> { ["a.ron"] = null! }),
            };
            Array.ForEach(nulls, call => Throws<ArgumentNullException>(call));
            // Half of a surrogate pair has no UTF-8.
            Throws<ArgumentException>(() => society.Spawn("\ud83c"));
            Throws<ArgumentException>(() => society.Rename(Ada, "\ud83c"));
            Throws<ArgumentException>(() => society.Get(Ada, "\ud83c"));
            Equal(hash, society.GetStateHash());
        }

        public static void RulesThatDontLoadNameThePlace()
        {
            KithException error = Throws<KithException>(() => Start(Mod("typo", "(\n  trait: {})")).Dispose());
            Diagnostic found = error.Diagnostics.Single();
            Equal((ErrorKind.Rules, Severity.Error, "did you mean `traits`?"), (error.Kind, found.Severity, found.Help));
            Equal("typo/a.ron:2:3: unknown section `trait`", found.ToString());
            Contains("nowhere", Throws<KithException>(() => new Rules(Pack.Folder("nowhere")).Describe()).Diagnostics.Single());
        }

        public static void EveryMethodOfADisposedSocietyThrows()
        {
            Society society = Start();
            society.Dispose();
            society.Dispose();
            Throws<ObjectDisposedException>(() => society.MoveAll(default));
            Throws<ObjectDisposedException>(() => society.DrainEvents(default));
            Throws<ObjectDisposedException>(() => society.Load(default));
            object?[] samples =
            {
                "charm", new Character("Cyd"), new[] { Ada }, new Dictionary<string, CharacterId>(), new Dictionary<string, Value>(), Describe(),
            };
            object? Sample(Type type) => type.IsValueType ? Activator.CreateInstance(type) : samples.First(type.IsInstanceOfType);
            MethodInfo[] methods = typeof(Society).GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly)
                .Where(method => method.Name != "Dispose" && !method.GetParameters().Any(it => it.ParameterType.IsByRefLike))
                .ToArray();
            Require(methods.Length > 60, "too few methods were found");
            foreach (MethodInfo method in methods)
            {
                object?[] arguments = method.GetParameters().Select(it => Sample(it.ParameterType)).ToArray();
                Exception? error = Throws<TargetInvocationException>(() => method.Invoke(society, arguments)).InnerException;
                Equal((method.Name, "Society"), (method.Name, (error as ObjectDisposedException)?.ObjectName));
            }
        }

        public static void DisposingWaitsForAnotherThreadsCall()
        {
            Society society = Start();
            var started = new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);
            Task reader = Task.Run(() => Throws<ObjectDisposedException>(() =>
            {
                while (true)
                {
                    started.TrySetResult(true);
                    Equal("Ada", society.GetCharacter(Ada).Name);
                }
            }));
            started.Task.Wait();
            society.Dispose();
            reader.Wait();
        }
    }
}
