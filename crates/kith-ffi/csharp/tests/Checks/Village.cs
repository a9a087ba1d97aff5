using System.Collections.Generic;
using System.IO;

namespace Kith.Checks
{
    /// <summary>Small rules with one of everything.</summary>
    internal static class Village
    {
        public const string Text = @"(
    categories: {""faith"": [""sun"", ""moon""]},
    attributes: {
        ""faith"": (category: ""faith""),
        ""charm"": (min: 0, max: 1, meta: {""icon"": ""star"", ""order"": 2}),
        ""harvest"": (of: World, default: 1),
    },
    traits: {""kind"": ()},
    activities: {""idle"": (), ""working"": ()},
    settings: (default_activity: ""idle""),
    entities: {""house"": ()},
    affixes: {""member"": (to: ""house"")},
    scores: {""regard"": (min: 0, max: 100)},
    tiers: {""stranger"": (score: ""regard""), ""friend"": (score: ""regard"", at_least: 10)},
    moods: {""cheered"": (label: ""Cheered"", value: 5, ticks: 100, stacks: 3, given_by_game: true)},
    memories: {""helped"": (score: ""regard"", value: 2, given_by_game: true)},
    stats: {""morale"": (terms: {""base"": 50, ""cheer"": ""value_of(self.cheered)""})},
    templates: {""talk"": (participants: [""actor"", ""target""])},
    events: {
        ""praise"": (
            like: ""talk"",
            story: ""{actor} praises {target}."",
            parameters: {""warmth"": (default: 1)},
            then: [Add(""bond(target, actor).regard"", ""10 * warmth"")],
        ),
        ""confide"": (like: ""talk"", requires: {""close"": ""bond.friend""}),
        ""convert"": (participants: [""who""], parameters: {""to"": (category: ""faith"")}, then: [Set(""who.faith"", ""to"")]),
    },
    rules: {""practise"": (on: Each(every: 1), then: [Add(""self.charm"", ""0.125 / world.harvest"")])},
)";

        public static readonly CharacterId Ada = new(1);
        public static readonly CharacterId Ben = new(2);

        public static Rules Describe(params Pack[] mods)
        {
            var rules = new Rules(Pack.FromFiles("village", new Dictionary<string, string> { ["pack.ron"] = "(base: None)", ["rules.ron"] = Text }));
            foreach (Pack mod in mods)
            {
                rules.Mods.Add(mod);
            }
            return rules;
        }

        /// <summary>Ada and Ben, side by side.</summary>
        public static Society Start(params Pack[] mods)
        {
            var society = new Society(Describe(mods), seed: ulong.MaxValue);
            society.Spawn("Ada", new Place(0, 0));
            society.Spawn("Ben", new Place(1, 0));
            return society;
        }

        public static Pack Mod(string name, string text) => Pack.FromFiles(name, new Dictionary<string, string> { ["a.ron"] = text });

        /// <summary>The text of a mod that moves the tier <c>friend</c>.</summary>
        public static string FriendsAt(int regard) => $"(tiers: {{\"friend\": (at_least: {regard})}})";

        /// <summary>Replaces a file at one stroke, so that a watcher never reads half of it.</summary>
        public static void Write(string path, string text)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(path)!);
            File.WriteAllText("draft", text);
            if (File.Exists(path))
            {
                File.Replace("draft", path, null);
            }
            else
            {
                File.Move("draft", path);
            }
        }
    }
}
