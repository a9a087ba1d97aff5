using System;
using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>Characters, all that they feel, and the rules that they live by.</summary>
    /// <remarks>
    /// A call that Kith turns down throws a <see cref="KithException"/> and changes nothing. Any thread may call, and
    /// calls on one society take turns.
    /// </remarks>
    public sealed unsafe partial class Society : IDisposable
    {
        // A call locks this while it uses the caches, or copies what the library has lent.
        private readonly SocietyHandle handle;
        private readonly NameCache names;

        /// <summary>Makes a society with nobody in it. The same rules, seed and calls always give the same play.</summary>
        /// <exception cref="KithException">The rules don't load.</exception>
        public Society(Rules rules, ulong seed)
            : this((rules ?? throw new ArgumentNullException(nameof(rules))).ToJson().ToString(), seed)
        {
        }

        private Society(string rules, ulong seed)
        {
            byte[] text = NativeText.Utf8.GetBytes(rules);
            fixed (byte* data = text)
            {
                KithException.Check(Native.kith_new(new NativeText(data, text.Length), seed, out IntPtr society));
                handle = new SocietyHandle(society);
            }
            names = new NameCache(handle);
        }

        private SocietyHandle Live => handle.IsClosed ? throw new ObjectDisposedException(nameof(Society)) : handle;

        /// <summary>Makes a society from a description of its rules in JSON, which is the same in every language.</summary>
        /// <exception cref="KithException">The description is malformed, or the rules don't load.</exception>
        public static Society FromJson(string rules, ulong seed) => new(rules ?? throw new ArgumentNullException(nameof(rules)), seed);

        /// <summary>Frees the society. Any other call then throws an <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose()
        {
            lock (handle)
            {
                handle.Dispose();
            }
        }

        /// <summary>Saves the whole state. The rules are not in it.</summary>
        public byte[] Save()
        {
            lock (handle)
            {
                // The first call only learns the length. The library keeps the save that it made for the second.
                Status status = Native.kith_save(Live, null, 0, out nuint length);
                KithException.Check((ErrorKind)status == ErrorKind.ShortBuffer ? Status.Ok : status);
                byte[] save = new byte[length];
                fixed (byte* buffer = save)
                {
                    KithException.Check(Native.kith_save(Live, buffer, length, out _));
                }
                return save;
            }
        }

        /// <summary>Replaces the state with a save's, under the rules in force. That ends a recording, history and profile.</summary>
        /// <returns>How the save was fitted to the rules.</returns>
        public ReloadReport Load(ReadOnlySpan<byte> save)
        {
            lock (handle)
            {
                fixed (byte* data = save.Plain())
                {
                    KithException.Check(Native.kith_load(Live, data, (nuint)save.Length, out NativeText report));
                    return new ReloadReport(JsonParser.Parse(report.Copy()));
                }
            }
        }

        /// <summary>A hash of the whole state, for peers in lockstep to compare. It costs about as much as a save.</summary>
        public ulong GetStateHash()
        {
            lock (handle)
            {
                KithException.Check(Native.kith_state_hash(Live, out ulong hash));
                return hash;
            }
        }

        /// <summary>Sends a request in JSON, and gives the answer in JSON. Each request also has a typed method.</summary>
        public string Request(string json)
        {
            byte[] text = NativeText.Utf8.GetBytes(json ?? throw new ArgumentNullException(nameof(json)));
            lock (handle)
            {
                fixed (byte* data = text)
                {
                    KithException.Check(Native.kith_request(Live, new NativeText(data, text.Length), out NativeText answer));
                    return answer.Copy();
                }
            }
        }

        /// <summary>Sends a request whose answer doesn't depend on the society, to one with no rules.</summary>
        internal static Json AskAny(JsonObject request)
        {
            var files = new Dictionary<string, string> { ["pack.ron"] = "(base: None)", ["rules.ron"] = "()" };
            using var society = new Society(new Rules(Pack.FromFiles("empty", files)), seed: 0);
            return society.Ask(request);
        }

        private Json Ask(JsonObject request) => JsonParser.Parse(Request(request.ToString()));

        private Json Ask(string request) => Ask(JsonObject.Request(request));
    }
}
