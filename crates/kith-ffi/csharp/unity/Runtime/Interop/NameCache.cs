using System;
using System.Collections.Generic;

namespace Kith.Interop
{
    /// <summary>
    /// The handles that one society has given to names. They outlast reloads and loads, so each name crosses the
    /// boundary once, and a frame can use strings without allocating.
    /// </summary>
    internal sealed unsafe class NameCache
    {
        private readonly SocietyHandle society;
        private readonly Dictionary<string, uint> handles = new();
        private readonly Dictionary<uint, string?> names = new() { [0] = null };

        public NameCache(SocietyHandle society) => this.society = society;

        public uint HandleOf(string name)
        {
            if (!handles.TryGetValue(name ?? throw new ArgumentNullException(nameof(name)), out uint handle))
            {
                byte[] text = NativeText.Utf8.GetBytes(name);
                fixed (byte* data = text)
                {
                    KithException.Check(Native.kith_handle(society, new NativeText(data, text.Length), out handle));
                }
                handles.Add(name, handle);
            }
            return handle;
        }

        public string? NameOf(uint handle)
        {
            if (!names.TryGetValue(handle, out string? name))
            {
                KithException.Check(Native.kith_handle_name(society, handle, out NativeText text));
                name = text.Copy();
                names.Add(handle, name);
            }
            return name;
        }
    }
}
