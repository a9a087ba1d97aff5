using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    // Why a number is what it is, and why something doesn't happen.
    public sealed partial class Society
    {
        /// <summary>Takes a number apart for a player, with labels in the society's language.</summary>
        public Tooltip GetTooltip(Subject subject, string name) => new(Ask(About("tooltip", subject, name)));

        /// <summary>Takes a number apart for a modder.</summary>
        public Explanation Why(Subject subject, string name) => new(Ask(About("why", subject, name)));

        /// <summary>Explains whether a rule applies to these characters, or an event is open to them.</summary>
        public Explanation WhyNot(
            string name, IEnumerable<CharacterId> characters, IReadOnlyDictionary<string, Value>? parameters = null) =>
            new(Ask(JsonObject.Request("why_not").Add("name", name).Add("characters", characters).Add("parameters", parameters)));

        /// <summary>Notes what moves everyone's numbers from now on, for <see cref="Why"/>. Ask again after a load.</summary>
        public void KeepHistory() => Ask(JsonObject.Request("keep_history").Add("of", "everyone"));

        /// <summary>Notes what moves the numbers of only these characters.</summary>
        public void KeepHistory(IEnumerable<CharacterId> of) => Ask(JsonObject.Request("keep_history").Add("of", of));

        /// <summary>Stops keeping a history.</summary>
        public void StopHistory() => Ask(JsonObject.Request("keep_history").Add("of", "off"));
    }
}
