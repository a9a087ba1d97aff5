using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using static Kith.Checks.Expect;
using static Kith.Checks.Village;

namespace Kith.Checks
{
    /// <summary>Packs, mods, reloads and recordings.</summary>
    internal static class RulesTests
    {
        public static void Definitions()
        {
            using Society society = Start();
            Definition charm = society.GetDefinitions(Section.Attributes, "charm").Single();
            Equal((Scope.Character, 0, 1, 0), (charm.Scope, charm.Min, charm.Max, charm.Default.Number));
            Equal(("star", 2, "village/rules.ron:5:9"), (charm.Meta["icon"].Text, charm.Meta["order"].Number, charm.Location?.ToString()));
            Equal(Scope.World, society.GetDefinitions(Section.Attributes, "harvest").Single().Scope);
            Items(society.GetDefinitions(Section.Affixes).Single().Ends!, null, "house");
            Items(society.GetDefinitions(Section.Events, "praise").Single().Parameters.Select(it => it.Name), "warmth");
            Items(society.Dump("traits").Values.Select(it => (it.Path, it.Value)), ("traits.kind", "()"));
            Contains("practise", society.Dump());
        }

        public static void AllThatTheBuiltInPacksDefineCanBeRead()
        {
            foreach (string name in new[] { "elves", "lifesim" })
            {
                using var society = new Society(new Rules(Pack.Builtin(name)) { Spread = true }, seed: 1);
                int count = Enum.GetValues(typeof(Section)).Cast<Section>().Sum(section => society.GetDefinitions(section).Count);
                Require(count > 30, $"{name} has only {count} definitions");
            }
        }

        public static void Languages()
        {
            using var society = new Society(new Rules(Pack.Builtin("elves")) { Language = "de" }, seed: 1);
            string Label() => society.GetDefinitions(Section.Tiers, "friend").Single().Label;
            Items(society.GetRules().Languages, ("de", "Deutsch"));
            Contains("Freund", Label());
            society.SetLanguage(null);
            Equal(("friend", null), (Label().ToLowerInvariant(), society.GetRules().Language));
        }

        public static void ModsAreDescribedAndCheckedWithoutASociety()
        {
            Rules rules = Describe(Mod("slow", FriendsAt(80)), Mod("quick", FriendsAt(4)), Mod("torn", "("));
            CheckReport check = rules.Check();
            Equal((false, "torn/a.ron"), (check.IsOk, check.Diagnostics[0].File));
            Contains("--> torn/a.ron", check);
            rules.SkipBrokenMods = true;
            Ruleset loaded = rules.Describe();
            Items(loaded.Mods.Select(it => it.Name), "slow", "quick");
            Items(loaded.Conflicts.Select(it => (it.Path, it.Winner, it.Losers.Single())), ("tiers.friend.at_least", "quick", "slow"));
            Items(loaded.Skipped.Select(it => (it.Index, it.Name)), (2, "torn"));
            Require(loaded.Fingerprint != Describe().Describe().Fingerprint, "mods change the fingerprint");

            Rules plain = Describe();
            Equal(true, plain.Check().IsOk);
            plain.GameUses.Add("luck");
            Equal(false, plain.Check().IsOk);
        }

        public static void ModsAreFoundInAFolder()
        {
            Write("mods/l\u00e4ute/pack.ron", "(name: \"lutes\", version: \"1.2\", needs: [\"songs\"])");
            Write("mods/torn/pack.ron", "(");
            IReadOnlyList<FoundMod> found = Pack.FindIn("mods");
            Items(found.Select(it => (it.Manifest?.Version, it.Diagnostics.Count)), ("1.2", 0), (null, 1));
            Pack lutes = Pack.Folder(found[0].Folder);
            Items(lutes.ReadManifest().Needs, ("songs", null));
            Items(lutes.ReadFiles().Keys, "pack.ron");
        }

        public static void FilesInMemoryMayBeSavedInAnyEncoding()
        {
            const string Edited = "(moods: {\r\n\"cheered\": (label: \"Fr\u00f6hlich\")})\r\n";
            foreach (Encoding encoding in new[] { new UTF8Encoding(false), Encoding.UTF8, Encoding.Unicode, Encoding.BigEndianUnicode })
            {
                byte[] bytes = encoding.GetPreamble().Concat(encoding.GetBytes(Edited)).ToArray();
                using Society society = Start(Pack.FromFiles("saved", new Dictionary<string, byte[]> { ["a.ron"] = bytes }));
                Equal("Fr\u00f6hlich", society.GetDefinitions(Section.Moods).Single().Label);
            }
        }

        public static void AReloadFromMemoryKeepsTheState()
        {
            using Society society = Start();
            society.Set((Ada, Ben), "regard", 5);
            ReloadReport report = society.Reload(Describe(Mod("easy", FriendsAt(4))));
            Items(report.RuleChanges.Select(it => (it.Path, it.Old, it.New)), ("tiers.friend.at_least", "10", "4"));
            Items(report.StateChanges, "1 bond left stranger", "1 bond entered friend");
            Equal(true, society.Has((Ada, Ben), "friend"));
        }

        public static void EditsOfAFolderAreTakenUp()
        {
            Write("live/a.ron", FriendsAt(20));
            using Society society = Start(Pack.Folder("live"));
            society.Set((Ada, Ben), "regard", 5);
            Write("live/a.ron", FriendsAt(30));
            Contains("20 -> 30", society.Reload());

            society.Watch();
            Write("live/a.ron", FriendsAt(4));
            Contains("30 -> 4", WaitForChange(society));
            Write("live/a.ron", "(tiers: ");
            Equal(ErrorKind.Rules, Throws<KithException>(() => WaitForChange(society)).Kind);
            Equal(true, society.Has((Ada, Ben), "friend"));
            Write("live/a.ron", FriendsAt(6));
            Contains("4 -> 6", WaitForChange(society));
            society.Watch(false);
            Equal(null, society.PollWatcher());
        }

        /// <summary>.ci/hosts/csharp then replays the file with <c>kith</c>.</summary>
        public static void ARecordingStreamsToAFileOrToTheGame()
        {
            byte[] Record(string? file)
            {
                using Society society = Start();
                society.StreamRecording(file);
                society.Fire("praise", Ada, Ben);
                society.Tick();
                society.FlushRecording();
                byte[] start = society.TakeRecording();
                society.Reload(Describe(Mod("hard", FriendsAt(40))));
                society.Tick();
                society.StopRecording();
                return start.Concat(society.TakeRecording()).ToArray();
            }
            Items(Record("streamed.kith"));
            Items(Record(null), File.ReadAllBytes("streamed.kith"));
        }

        private static ReloadReport WaitForChange(Society society)
        {
            for (var clock = Stopwatch.StartNew(); clock.Elapsed.TotalSeconds < 60; Thread.Sleep(10))
            {
                if (society.PollWatcher() is { IsEmpty: false } report)
                {
                    return report;
                }
            }
            throw new TimeoutException("the watcher saw no edit");
        }
    }
}
