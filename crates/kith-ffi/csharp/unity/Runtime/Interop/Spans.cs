using System;
using System.Runtime.InteropServices;

namespace Kith.Interop
{
    internal static class Spans
    {
        /// <summary>
        /// The same memory as a plain span, only to be read. Mono 6 declares the indexer and the pinning of a
        /// <see cref="ReadOnlySpan{T}"/> unlike .NET Standard, so code that uses either fails there.
        /// </summary>
        public static Span<T> Plain<T>(this ReadOnlySpan<T> span) => MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(span), span.Length);
    }
}
