using System;
using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>A call that Kith turned down. It has changed nothing.</summary>
    public sealed class KithException : Exception
    {
        internal KithException(ErrorKind kind, string message, IReadOnlyList<Diagnostic>? diagnostics = null) : base(message)
        {
            Kind = kind;
            Diagnostics = diagnostics ?? Array.Empty<Diagnostic>();
        }

        /// <summary>What sort of thing went wrong.</summary>
        public ErrorKind Kind { get; }

        /// <summary>For <see cref="ErrorKind.Rules"/>, each problem with its file and line. The message shows them all.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }

        /// <summary>Throws this thread's last error, if the call that has just returned failed.</summary>
        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                Json error = JsonParser.Parse(Native.kith_error_json().Copy());
                throw new KithException((ErrorKind)status, error["message"].Text, Diagnostic.ListIn(error));
            }
        }
    }
}
