using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    // Events in full, and the choices that a character has.
    public sealed partial class Society
    {
        /// <summary>Fires an event whose parameters may be options, and tells all that came of it. Its events also stay queued.</summary>
        public FireReport FireWithArguments(
            string name, IEnumerable<CharacterId> characters, IReadOnlyDictionary<string, Value>? parameters = null) =>
            new(Ask(JsonObject.Request("fire").Add("event", name).Add("characters", characters).Add("parameters", parameters)));

        /// <summary>What one could start with the other: the open events from the heaviest down, and then the closed ones.</summary>
        public IReadOnlyList<Choice> GetChoices(CharacterId actor, CharacterId target) =>
            Ask(JsonObject.Request("choices").Add("actor", actor).Add("target", target))["choices"].List(item => new Choice(item));

        /// <summary>Ranks the open events of one template with everyone in reach.</summary>
        public IReadOnlyList<Choice> GetChoicesNearby(CharacterId actor, string template, double reach) =>
            Ask(JsonObject.Request("choices_nearby")
                .Add("actor", actor)
                .Add("template", template)
                .Add("reach", reach))["choices"]
                .List(item => new Choice(item));

        /// <summary>All of one event, by its index in the last <see cref="DrainEvents"/>.</summary>
        public EventDetails GetEvent(int index) => new(Ask(JsonObject.Request("event").Add("index", index)));

        /// <summary>All of each event of the last <see cref="DrainEvents"/>.</summary>
        public IReadOnlyList<EventDetails> GetEvents() => Ask("events")["events"].List(item => new EventDetails(item));

        /// <summary>Sets how many undrained events are kept when a tick begins. It is 65,536 at first, and after a load.</summary>
        public void SetEventLimit(int limit) => Ask(JsonObject.Request("set_event_limit").Add("limit", limit));
    }
}
