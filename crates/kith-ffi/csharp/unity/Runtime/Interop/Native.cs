using System;
using System.Runtime.InteropServices;

namespace Kith.Interop
{
    /// <summary>The functions of kith.h, which documents them. A test holds these declarations against the header.</summary>
    internal static unsafe class Native
    {
        private const string Library = "kith_ffi";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_new(NativeText rules, ulong seed, out IntPtr society);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern void kith_free(IntPtr society);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_handle(SocietyHandle society, NativeText name, out uint handle);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_handle_name(SocietyHandle society, uint handle, out NativeText name);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern NativeText kith_error_json();

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_spawn(SocietyHandle society, NativeText name, Place* place, out ulong id);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_remove(SocietyHandle society, ulong id);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_move_all(SocietyHandle society, Move* moves, nuint count);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_set_activity(SocietyHandle society, ulong id, uint activity);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_tick(SocietyHandle society);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_now(SocietyHandle society, out ulong tick);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_get(SocietyHandle society, ulong first, ulong second, uint name, out double value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_has(SocietyHandle society, ulong first, ulong second, uint name, out byte has);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_set(SocietyHandle society, ulong first, ulong second, uint name, double value);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_fire(
            SocietyHandle society,
            uint @event,
            CharacterId* characters,
            nuint characterCount,
            NativeParameter* parameters,
            nuint parameterCount,
            out uint refusal);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_drain_events(SocietyHandle society, NativeEvent* events, nuint capacity, out nuint count);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_request(SocietyHandle society, NativeText request, out NativeText answer);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_poll_watcher(SocietyHandle society, out NativeText report);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_save(SocietyHandle society, byte* buffer, nuint capacity, out nuint length);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_load(SocietyHandle society, byte* save, nuint length, out NativeText report);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_state_hash(SocietyHandle society, out ulong hash);

        [DllImport(Library, CallingConvention = Cdecl, ExactSpelling = true)]
        public static extern Status kith_take_recording(SocietyHandle society, out byte* bytes, out nuint length);
    }
}
