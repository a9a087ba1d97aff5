using System.Collections.Generic;
using Kith.Interop;

namespace Kith
{
    /// <summary>How much a diagnostic matters.</summary>
    public enum Severity
    {
        /// <summary>It can't be right, and the load fails.</summary>
        Error,

        /// <summary>It is probably wrong, but loads.</summary>
        Warning,

        /// <summary>It may surprise.</summary>
        Note,
    }

    /// <summary>A problem in the rules.</summary>
    public sealed class Diagnostic
    {
        internal Diagnostic(Json json)
        {
            Severity = (Severity)json["severity"].IndexIn("error", "warning", "note");
            File = json["file"].OptionalText;
            Line = json["line"].OptionalInt;
            Column = json["column"].OptionalInt;
            Message = json["message"].Text;
            Help = json["help"].OptionalText;
            Related = json["related"].List(item => new RelatedPlace(item));
        }

        /// <summary>How much it matters.</summary>
        public Severity Severity { get; }

        /// <summary>The file, if it is in one.</summary>
        public string? File { get; }

        /// <summary>The line, from 1.</summary>
        public int? Line { get; }

        /// <summary>The column, from 1.</summary>
        public int? Column { get; }

        /// <summary>What is wrong.</summary>
        public string Message { get; }

        /// <summary>How to mend it.</summary>
        public string? Help { get; }

        /// <summary>Other places that bear on it.</summary>
        public IReadOnlyList<RelatedPlace> Related { get; }

        /// <summary>The file, the line, the column and the message.</summary>
        public override string ToString() => File == null ? Message : $"{File}:{Line}:{Column}: {Message}";

        internal static IReadOnlyList<Diagnostic> ListIn(Json answer) => answer["diagnostics"].List(item => new Diagnostic(item));
    }

    /// <summary>A further place that bears on a diagnostic.</summary>
    public sealed class RelatedPlace
    {
        internal RelatedPlace(Json json)
        {
            File = json["file"].Text;
            Line = json["line"].Int;
            Column = json["column"].Int;
            Message = json["message"].Text;
        }

        /// <summary>The file.</summary>
        public string File { get; }

        /// <summary>The line, from 1.</summary>
        public int Line { get; }

        /// <summary>The column, from 1.</summary>
        public int Column { get; }

        /// <summary>What is there.</summary>
        public string Message { get; }
    }

    /// <summary>A place in a rule file.</summary>
    public sealed class Location
    {
        internal Location(Json json)
        {
            Pack = json["pack"].Text;
            File = json["file"].Text;
            Line = json["line"].Int;
            Column = json["column"].Int;
        }

        /// <summary>The pack or mod.</summary>
        public string Pack { get; }

        /// <summary>The file.</summary>
        public string File { get; }

        /// <summary>The line, from 1.</summary>
        public int Line { get; }

        /// <summary>The column, from 1.</summary>
        public int Column { get; }

        /// <summary>The file, the line and the column.</summary>
        public override string ToString() => $"{File}:{Line}:{Column}";
    }

    /// <summary>What a check of some rules found.</summary>
    public sealed class CheckReport
    {
        private readonly string text;

        internal CheckReport(Json json)
        {
            IsOk = json["ok"].Truth;
            Diagnostics = Diagnostic.ListIn(json);
            text = json["text"].Text;
        }

        /// <summary>Whether they load, with no mod skipped.</summary>
        public bool IsOk { get; }

        /// <summary>The errors, warnings and notes.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }

        /// <summary>All diagnostics with their excerpts, as <c>kith check</c> prints them.</summary>
        public override string ToString() => text;
    }

    /// <summary>What running rules have warned of.</summary>
    public sealed class Warnings
    {
        private readonly string text;

        internal Warnings(Json json)
        {
            Diagnostics = Diagnostic.ListIn(json);
            text = json["text"].Text;
        }

        /// <summary>Each warning.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }

        /// <summary>All warnings with their excerpts.</summary>
        public override string ToString() => text;
    }
}
