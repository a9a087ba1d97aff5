using System;
using System.Collections.Generic;
using System.Linq;
using static Kith.Checks.Expect;
using static Kith.Checks.Village;

namespace Kith.Checks
{
    /// <summary>Each request about the society, with its typed answer.</summary>
    internal static class RequestTests
    {
        public static void Characters()
        {
            using Society society = Start();
            var place = new Place(int.MinValue, int.MaxValue, uint.MaxValue);
            var wanted = new Character("Cyd") { Place = place, Activity = "working", Traits = { "kind" } };
            wanted.Attributes["charm"] = 0.8;
            wanted.Attributes["faith"] = "moon";
            Items(society.Preview(wanted, "regard"), (Ada, 0), (Ben, 0));
            CharacterId cyd = society.Spawn(wanted);
            CharacterState state = society.GetCharacter(cyd);
            Equal((cyd, "Cyd", null, place, "working"), (state.Id, state.Name, state.Entity, state.Place, state.Activity));
            Items(new[] { state.Attributes["charm"], state.Attributes["faith"], state.Stats["morale"] }, 0.8, "moon", 50);
            Items(state.Traits, "kind");

            CharacterId house = society.Spawn(new Character("Tor") { Entity = "house" });
            Equal(("house", null), (society.GetCharacter(house).Entity, society.GetCharacter(house).Place));
            Items(society.GetEntities().Concat(society.GetEntities("house")), house, house);
            society.SendAway(Ben);
            society.Retire(cyd);
            Items(society.GetAbsent(), Ben, cyd);
            Items(new[] { Ada, Ben, cyd }.Select(id => society.GetCharacter(id).Presence), Presence.Present, Presence.Away, Presence.Retired);
            society.BringBack(Ben);
            Items(society.GetCharacters(), Ada, Ben);
        }

        public static void TextAndNumbersCrossUnchanged()
        {
            using Society society = Start();
            foreach (string name in new[] { "", "\"a\\b\", {c}: [d]", "\0\b\f\n\r\t\u001b\u007f", "\u00c9owa \U0001f332 \u202e\U000e0041" })
            {
                society.Rename(Ada, name);
                Equal((name, name), (society.GetCharacter(Ada).Name, society.GetCharacter(society.Spawn(name)).Name));
            }
            foreach (double number in new[] { 0.1 + 0.2, -0.6822871999174, 0.84551240822557006, 1e-300, -123456789.125, 1.0 / 3 })
            {
                society.Set(Subject.World, "harvest", 0);
                society.Add(Subject.World, "harvest", number);
                Equal(number, society.Get(Subject.World, "harvest"));
                // Mono's double.Parse misses the second of these by its last bit, as the manual warns.
                double read = society.GetWorld().Attributes["harvest"].Number!.Value;
                long miss = Math.Abs(BitConverter.DoubleToInt64Bits(read) - BitConverter.DoubleToInt64Bits(number));
                Require(miss <= (Type.GetType("Mono.Runtime") == null ? 0 : 1), $"{number:G17} was read as {read:G17}");
            }
            Equal(ulong.MaxValue, society.GetStatus().Seed);
        }

        public static void TheMap()
        {
            using Society society = Start();
            society.MoveTo(Ben, new Place(1, 0, zone: 1));
            Items(society.GetNearby(Ada, 5));
            society.SetZonesOpen(0, 1, true);
            Equal((true, false), (society.AreZonesOpen(1, 0), society.AreZonesOpen(1, 2)));
            Items(society.GetNearby(Ada, 5), Ben);
            society.LeaveMap(Ben);
            Items(society.GetNearby(Ada, 5));
        }

        public static void OptionsMoodsAndExpressions()
        {
            using Society society = Start();
            society.SetOption(Ben, "faith", "sun");
            Equal("sun", society.GetOption(Ben, "faith"));
            Equal("sun", society.Evaluate("other.faith", (Ada, Ben)).Text);
            society.SetOption(Ben, "faith", null);
            Equal((null, default), (society.GetOption(Ben, "faith"), society.GetCharacter(Ben).Attributes["faith"]));

            society.Give(Ada, "cheered", scale: 2, about: Ben, ticks: 30);
            society.Give(Ada, "cheered", stack: true);
            Items(society.GetMoods(Ada).Select(it => (it.Value, it.TicksLeft, it.About)), (5.0, 100ul, null), (10.0, 30ul, Ben));
            Equal(15, society.GetCharacter(Ada).Moods["cheered"]);
            society.Clear(Ada, "cheered", about: Ben);
            Equal(56, society.Evaluate("self.morale + 1", Ada).Number);
            society.Clear(Ada, "cheered");
            Equal(false, society.Evaluate("self.cheered", Ada).Truth);

            society.TrackFirings("praise");
            society.Fire("praise", Ada, Ben);
            society.Tick();
            Equal(1, society.EvaluateAmong("since(praise, a, b)", new Dictionary<string, CharacterId> { ["a"] = Ada, ["b"] = Ben }).Number);
        }

        public static void Bonds()
        {
            using Society society = Start();
            society.Tick();
            society.Give((Ada, Ben), "helped");
            Bond bond = society.GetBonds(Ada, tier: "stranger").Single();
            Equal((Ada, Ben, 1ul, 2.0, 2.0), (bond.Owner, bond.Other, bond.Formed, bond.Scores["regard"], bond.Memories["helped"]));
            Items(society.GetBond(Ada, Ben)!.Tiers, "stranger");
            Items(society.GetBonds(Ada, tier: "friend"));
            Items(society.GetMemories(Ada, Ben).Select(it => (it.Name, it.TicksLeft)), ("helped", null));
            society.Forget(Ada, Ben);
            Equal(null, society.GetBond(Ada, Ben));

            CharacterId house = society.Spawn(new Character("Tor") { Entity = "house" });
            society.Give((Ada, house), "member");
            Items(society.GetBonds(Ada).Single().Affixes, "member");
            Items(society.GetRelated(Ada, "member").Concat(society.GetRelatedTo(house, "member")), house, Ada);
        }

        public static void EventsAndChoices()
        {
            using Society society = Start();
            FireReport report = society.FireWithArguments("praise", new[] { Ada, Ben }, new Dictionary<string, Value> { ["warmth"] = 0.5 });
            Items(report.Changes.Select(it => (it.Subject, it.Name, it.Before, it.After)), ((Ben, Ada), "regard", 0, 5));
            Items(report.Events.Select(it => it.Kind), EventKind.Fired, EventKind.BondFormed);
            Change change = society.FireWithArguments("convert", new[] { Ada }, new Dictionary<string, Value> { ["to"] = "moon" }).Changes.Single();
            Equal((Ada, "moon"), (change.Subject, change.OptionAfter));
            FireReport refused = society.FireWithArguments("confide", new[] { Ada, Ben });
            Equal((true, false, "close"), (report.Fired, refused.Fired, refused.Refusal));

            var events = new SocietyEvent[8];
            int count = society.DrainEvents(events);
            Items(society.GetEvents().Select(it => it.Kind), events.Take(count).Select(it => it.Kind).ToArray());
            EventDetails praise = society.GetEvent(0);
            Equal(("Ada praises Ben.", 0.5), (praise.Story, praise.Parameters["warmth"].Number));
            Items(praise.StoryParts.Select(it => (it.Text, it.Character)), (null, Ada), (" praises ", null), (null, Ben), (".", null));

            Items(society.GetChoices(Ada, Ben).Select(it => (it.Event, it.Refusal)), ("praise", null), ("confide", "close"));
            Items(society.GetChoicesNearby(Ada, "talk", 5).Select(it => (it.Event, it.Target, it.Weight)), ("praise", Ben, 1));
            society.SetEventLimit(0);
            society.Fire("confide", Ada, Ben);
            society.Tick();
            Equal(1ul, society.GetStatus().EventsDropped);
        }

        public static void Explanations()
        {
            using Society society = Start();
            society.Give(Ada, "cheered", about: Ben);
            Tooltip tooltip = society.GetTooltip(Ada, "morale");
            Equal(("morale 55", 55.0), (tooltip.Heading, tooltip.Value));
            Items(tooltip.Lines.Select(it => (it.Value, it.About)), (50, null), (5, Ben));
            Contains("Base +50", tooltip);

            ExplanationLine root = society.Why(Ada, "morale").Root;
            Equal(("morale", 55, Ada, "village"), (root.Name, root.Value.Number, root.Subject, root.Location?.Pack));
            Items(root.Parts.Select(it => it.Name), "base", "cheer");
            Contains("close", society.WhyNot("confide", new[] { Ada, Ben }));
            Contains("warmth = 2", society.WhyNot("praise", new[] { Ada, Ben }, new Dictionary<string, Value> { ["warmth"] = 2 }));

            bool HasHistory(CharacterId id)
            {
                society.Tick();
                return society.Why(id, "charm").Root.Parts.SelectMany(it => it.Parts).Any(it => it.Times > 0);
            }
            society.KeepHistory(new[] { Ada });
            Equal((true, false), (HasHistory(Ada), HasHistory(Ben)));
            society.KeepHistory();
            Equal(true, HasHistory(Ben));
            society.StopHistory();
            Equal(false, HasHistory(Ben));
        }

        public static void WarningsAndProfiles()
        {
            using Society society = Start();
            society.StartProfile();
            Equal(null, society.GetProfile().WorstTick);
            society.Set(Subject.World, "harvest", 0);
            society.Tick();
            Profile profile = society.StopProfile();
            Equal((1ul, 2, "village"), (profile.Ticks, profile.Population, profile.Packs.Single().Name));
            Cost cost = profile.Costs.Single(it => it.Name == "practise");
            Equal(("rule", "village/rules.ron", 1ul), (cost.Kind, cost.File, profile.WorstTick!.Tick));
            Throws<KithException>(() => society.GetProfile());
            Warnings warnings = society.DrainWarnings();
            Equal(Severity.Warning, warnings.Diagnostics.Single().Severity);
            Contains("world.harvest", warnings);
            Items(society.DrainWarnings().Diagnostics);
        }
    }
}
