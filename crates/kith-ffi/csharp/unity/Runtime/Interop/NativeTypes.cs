using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Kith.Interop
{
    /// <summary>What a function of the C library returns. Any other number is an <see cref="ErrorKind"/>.</summary>
    internal enum Status : uint
    {
        Ok = 0,
    }

    /// <summary>UTF-8 that one side lends to the other.</summary>
    [StructLayout(LayoutKind.Sequential)]
    internal readonly unsafe struct NativeText
    {
        /// <summary>Throws on half of a surrogate pair, where the usual encoding would change the text in silence.</summary>
        public static readonly UTF8Encoding Utf8 = new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

        public readonly byte* Data;
        public readonly nuint Length;

        public NativeText(byte* data, int length)
        {
            Data = data;
            Length = (nuint)length;
        }

        public string Copy() => Utf8.GetString(Data, checked((int)Length));
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeParameter
    {
        public uint Name;
        public double Value;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEvent
    {
        public ulong Tick;
        public CharacterId First;
        public CharacterId Second;
        public uint Count;
        public EventKind Kind;
        public uint Name;
    }

    /// <summary>Owns a society of the C library, and frees it even if the game forgets to.</summary>
    internal sealed class SocietyHandle : SafeHandle
    {
        public SocietyHandle(IntPtr society) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(society);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.kith_free(handle);
            return true;
        }
    }
}
