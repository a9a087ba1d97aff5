using System;
using Kith.Interop;

namespace Kith
{
    // What a game calls on every frame. But for Spawn, these allocate only for a new name, or a longer span than before.
    public sealed unsafe partial class Society
    {
        private NativeEvent[] eventBuffer = Array.Empty<NativeEvent>();
        private NativeParameter[] parameterBuffer = Array.Empty<NativeParameter>();

        /// <summary>How many ticks have been played.</summary>
        public ulong Now
        {
            get
            {
                lock (handle)
                {
                    KithException.Check(Native.kith_now(Live, out ulong tick));
                    return tick;
                }
            }
        }

        /// <summary>Plays one tick. A tick is game time, so call this at a fixed rate.</summary>
        public void Tick()
        {
            lock (handle)
            {
                KithException.Check(Native.kith_tick(Live));
            }
        }

        /// <summary>Adds a character. Without a place, it is near nobody.</summary>
        public CharacterId Spawn(string name, Place? place = null)
        {
            byte[] text = NativeText.Utf8.GetBytes(name ?? throw new ArgumentNullException(nameof(name)));
            Place tile = place.GetValueOrDefault();
            lock (handle)
            {
                fixed (byte* data = text)
                {
                    var lent = new NativeText(data, text.Length);
                    KithException.Check(Native.kith_spawn(Live, lent, place.HasValue ? &tile : null, out ulong id));
                    return new CharacterId(id);
                }
            }
        }

        /// <summary>Takes a character or an entity out in silence. For the others to react, fire an event that removes it.</summary>
        public void Remove(CharacterId id)
        {
            lock (handle)
            {
                KithException.Check(Native.kith_remove(Live, id.Bits));
            }
        }

        /// <summary>Moves one character.</summary>
        public void MoveTo(CharacterId id, Place place) => MoveAll(stackalloc[] { new Move(id, place) });

        /// <summary>Moves many characters, or none if one of them can't move. It is quickest with everyone, in spawn order.</summary>
        public void MoveAll(ReadOnlySpan<Move> moves)
        {
            lock (handle)
            {
                fixed (Move* first = moves.Plain())
                {
                    KithException.Check(Native.kith_move_all(Live, first, (nuint)moves.Length));
                }
            }
        }

        /// <summary>Says what a character is doing, until you say otherwise.</summary>
        public void SetActivity(CharacterId id, string name)
        {
            lock (handle)
            {
                KithException.Check(Native.kith_set_activity(Live, id.Bits, names.HandleOf(name)));
            }
        }

        /// <summary>Reads an attribute, a stat or a score.</summary>
        public double Get(Subject subject, string name)
        {
            lock (handle)
            {
                KithException.Check(Native.kith_get(Live, subject.First.Bits, subject.Second.Bits, names.HandleOf(name), out double value));
                return value;
            }
        }

        /// <summary>Whether a subject has a trait, activity, mood, tier, affix, origin, memory or tag.</summary>
        public bool Has(Subject subject, string name)
        {
            lock (handle)
            {
                KithException.Check(Native.kith_has(Live, subject.First.Bits, subject.Second.Bits, names.HandleOf(name), out byte has));
                return has != 0;
            }
        }

        /// <summary>Writes an attribute or a score. The rules react at once.</summary>
        public void Set(Subject subject, string name, double value)
        {
            lock (handle)
            {
                KithException.Check(Native.kith_set(Live, subject.First.Bits, subject.Second.Bits, names.HandleOf(name), value));
            }
        }

        /// <summary>Fires an event of the rules for its participants in order, and then the members of its group.</summary>
        public Outcome Fire(string name, params CharacterId[] characters) =>
            Fire(name, new ReadOnlySpan<CharacterId>(characters ?? throw new ArgumentNullException(nameof(characters))));

        /// <summary>Fires an event with numbers for its parameters. Unlike the overload with an array, it allocates nothing.</summary>
        public Outcome Fire(string name, ReadOnlySpan<CharacterId> characters, ReadOnlySpan<(string Name, double Value)> parameters = default)
        {
            lock (handle)
            {
                SocietyHandle society = Live;
                uint fired = names.HandleOf(name);
                Reserve(ref parameterBuffer, parameters.Length);
                for (int i = 0; i < parameters.Length; i++)
                {
                    (string parameter, double value) = parameters.Plain()[i];
                    parameterBuffer[i] = new NativeParameter { Name = names.HandleOf(parameter), Value = value };
                }
                fixed (CharacterId* ids = characters.Plain())
                fixed (NativeParameter* numbers = parameterBuffer)
                {
                    KithException.Check(
                        Native.kith_fire(society, fired, ids, (nuint)characters.Length, numbers, (nuint)parameters.Length, out uint refusal));
                    return new Outcome(names.NameOf(refusal));
                }
            }
        }

        /// <summary>Moves what has happened into <paramref name="events"/>, oldest first. What doesn't fit stays queued.</summary>
        /// <returns>How many were written.</returns>
        public int DrainEvents(Span<SocietyEvent> events)
        {
            lock (handle)
            {
                Reserve(ref eventBuffer, events.Length);
                fixed (NativeEvent* drained = eventBuffer)
                {
                    KithException.Check(Native.kith_drain_events(Live, drained, (nuint)events.Length, out nuint count));
                    for (int i = 0; i < (int)count; i++)
                    {
                        events[i] = new SocietyEvent(drained[i], names.NameOf(drained[i].Name));
                    }
                    return (int)count;
                }
            }
        }

        /// <summary>After <see cref="Watch"/>, swaps in any edit of the rules' folders. It never waits, so call it between any two ticks.</summary>
        /// <returns>What changed, or null if nothing was edited. The first report is of the rules as they stand, and is empty.</returns>
        /// <exception cref="KithException">An edit doesn't load. It is thrown once, and the last good rules run on.</exception>
        public ReloadReport? PollWatcher()
        {
            lock (handle)
            {
                KithException.Check(Native.kith_poll_watcher(Live, out NativeText report));
                return report.Length == 0 ? null : new ReloadReport(JsonParser.Parse(report.Copy()));
            }
        }

        /// <summary>After <see cref="StreamRecording"/> without a file, takes the bytes that are new since the last call.</summary>
        public byte[] TakeRecording()
        {
            lock (handle)
            {
                KithException.Check(Native.kith_take_recording(Live, out byte* bytes, out nuint length));
                return new ReadOnlySpan<byte>(bytes, checked((int)length)).ToArray();
            }
        }

        private static void Reserve<T>(ref T[] buffer, int length) => buffer = buffer.Length < length ? new T[length] : buffer;
    }
}
