using Kith.Interop;

namespace Kith
{
    // Warnings, profiles and recordings.
    public sealed partial class Society
    {
        /// <summary>The tick, the seed and the population.</summary>
        public SocietyStatus GetStatus() => new(Ask("status"));

        /// <summary>Takes the warnings that running rules have raised, such as for a division by 0.</summary>
        public Warnings DrainWarnings() => new(Ask("drain_warnings"));

        /// <summary>Starts to count the work of each rule and mod.</summary>
        public void StartProfile() => Ask("start_profile");

        /// <summary>The counts since <see cref="StartProfile"/>.</summary>
        public Profile GetProfile() => new(Ask("profile"));

        /// <summary>Gives the counts, and stops counting.</summary>
        public Profile StopProfile() => new(Ask("stop_profile"));

        /// <summary>Starts a recording for <c>kith watch --follow</c>. It overwrites the file. Without one, call <see cref="TakeRecording"/> often.</summary>
        public void StreamRecording(string? file = null) => Ask(JsonObject.Request("stream_recording").AddIfGiven("file", file));

        /// <summary>Writes the calls since the last tick to the recording, and throws if any write has failed.</summary>
        public void FlushRecording() => Ask("flush_recording");

        /// <summary>Marks the recording's end. Without a file, call <see cref="TakeRecording"/> once more afterwards.</summary>
        public void StopRecording() => Ask("stop_recording");
    }
}
