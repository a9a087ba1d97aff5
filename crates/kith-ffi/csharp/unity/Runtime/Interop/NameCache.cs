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
        // By handle. Those count up from 1, and 0 stands for no name.
        private string?[] names = new string?[1];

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

        public string? NameOf(uint handle) => handle == 0 ? null : (handle < names.Length ? names[handle] : null) ?? Fetch(handle);

        private string Fetch(uint handle)
        {
            KithException.Check(Native.kith_handle_name(society, handle, out NativeText text));
            if (handle >= names.Length)
            {
                Array.Resize(ref names, 2 * (int)handle);
            }
            return names[handle] = text.Copy();
        }
    }
}
